#include "record/start.h"

#include <string.h>

static const struct {
    const char *names[3];
    bool well_known;
} starts[HANDICAP_COUNT] = {
    [HANDICAP_NONE] = {{"平手", "HIRATE", "Even"}, true},
    [HANDICAP_LANCE] = {{"香落ち", "KY", "Lance"}, true},
    [HANDICAP_RIGHT_LANCE] = {{"右香落ち", "KY_R", "Right Lance"}, true},
    [HANDICAP_BISHOP] = {{"角落ち", "KA", "Bishop"}, true},
    [HANDICAP_ROOK] = {{"飛車落ち", "HI", "Rook"}, true},
    [HANDICAP_ROOK_LANCE] = {{"飛香落ち", "HIKY", "Rook+Lance"}, true},
    [HANDICAP_TWO_PIECES] = {{"二枚落ち", "2", "Two Pieces"}, true},
    [HANDICAP_THREE_PIECES] = {{"三枚落ち", "3", "Three Pieces"}, false},
    [HANDICAP_FOUR_PIECES] = {{"四枚落ち", "4", "Four Pieces"}, true},
    [HANDICAP_FIVE_PIECES] = {{"五枚落ち", "5", "Five Pieces"}, false},
    [HANDICAP_LEFT_FIVE_PIECES] = {{"左五枚落ち", "5_L", "Left Five Pieces"}, false},
    [HANDICAP_SIX_PIECES] = {{"六枚落ち", "6", "Six Pieces"}, true},
    [HANDICAP_LEFT_SEVEN_PIECES] = {{"左七枚落ち", "7_L", "Left Seven Pieces"}, false},
    [HANDICAP_RIGHT_SEVEN_PIECES] = {{"右七枚落ち", "7_R", "Right Seven Pieces"}, false},
    [HANDICAP_EIGHT_PIECES] = {{"八枚落ち", "8", "Eight Pieces"}, true},
    [HANDICAP_TEN_PIECES] = {{"十枚落ち", "10", "Ten Pieces"}, true},
};

const char *start_name(Handicap handicap, StartNames names) {
    return starts[handicap].names[names];
}

Handicap start_parse_name(Word name) {
    for (Handicap handicap = HANDICAP_NONE; handicap < HANDICAP_COUNT; handicap++) {
        for (StartNames names = NAMES_OF_KIF; names <= NAMES_OF_PSN; names++)
            if (word_is_any_case(name, start_name(handicap, names)))
                return handicap;
        // The final ち is often left out.
        Word shorter = word_of(start_name(handicap, NAMES_OF_KIF));
        shorter.length -= handicap == HANDICAP_NONE ? 0 : sizeof "ち" - 1;
        if (word_is_any_case(name, handicap_name(handicap)) ||
            (name.length == shorter.length && memcmp(name.start, shorter.start, name.length) == 0))
            return handicap;
    }
    return HANDICAP_COUNT;
}

bool start_is_well_known(Handicap handicap) {
    return handicap < HANDICAP_COUNT && starts[handicap].well_known;
}

void start_give_rest(Position *position, Color color) {
    for (PieceType type = PAWN; type <= GOLD; type++) {
        int left = type_count_in_set(type) - hand_count(position->hands[BLACK], type) -
                   hand_count(position->hands[WHITE], type);
        for (Square square = 0; square < SQUARE_COUNT; square++)
            left -= type_unpromoted(piece_type(position->board[square])) == type;
        position->hands[color] += hand_one(type) * (Hand)max_int(left, 0);
    }
}

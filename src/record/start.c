#include "record/start.h"

#include "record/scan.h"
#include "shogi/sfen.h"

#include <string.h>

static const struct {
    const char *names[4]; // by StartNames, then any others
    bool well_known;
} starts[HANDICAP_COUNT] = {
    [HANDICAP_NONE] = {{"平手", "HIRATE", "Even", "平|なし|No Handicap|None"}, true},
    [HANDICAP_LANCE] = {{"香落ち", "KY", "Lance", "左香落ち|Left Lance"}, true},
    [HANDICAP_RIGHT_LANCE] = {{"右香落ち", "KY_R", "Right Lance"}, true},
    [HANDICAP_BISHOP] = {{"角落ち", "KA", "Bishop"}, true},
    [HANDICAP_ROOK] = {{"飛車落ち", "HI", "Rook"}, true},
    [HANDICAP_ROOK_LANCE] = {{"飛香落ち", "HIKY", "Rook+Lance", "一丁半"}, true},
    [HANDICAP_TWO_PIECES] = {{"二枚落ち", "2", "Two Pieces", "飛角落ち|Rook+Bishop"}, true},
    [HANDICAP_THREE_PIECES] = {{"三枚落ち", "3", "Three Pieces"}, false},
    [HANDICAP_FOUR_PIECES] = {{"四枚落ち", "4", "Four Pieces"}, true},
    [HANDICAP_FIVE_PIECES] = {{"五枚落ち", "5", "Five Pieces", "右五枚落ち"}, false},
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

// Reduces a name to what tells it from the others: "飛車落ち" to "飛", "Two-Piece Handicap" to "2".
static void reduce(StringView name, Text *key) {
    static const char *const numbers[] = {"二|two",   "三|three", "四|four", "五|five", "六|six",
                                          "七|seven", "八|eight", "九|nine", "十|ten"};
    Text folded = {0};
    text_set(key, name);
    text_append_half_width(&folded, key->data);
    text_clear(key);
    for (const char *at = text_string(&folded); *at;) {
        size_t i = 0;
        while (i < COUNT_OF(numbers) && !scan_any(&at, numbers[i]))
            i++;
        if (i < COUNT_OF(numbers))
            text_format(key, "%zu", i + 2);
        else if (!scan_any(&at, " |-|+|&|・|落ち|落|枚|車|行|戦|上手|piece|pieces|handicap|and"))
            text_append_char(key, *at++);
    }
    text_destroy(&folded);
}

// The names are listed as "a|b".
static bool is_named(const Text *key, const char *names) {
    Text other = {0};
    bool found = false;
    for (const char *at = names; at && *at && !found; at += *at == '|') {
        const StringView name = {at, strcspn(at, "|")};
        reduce(name, &other);
        found = view_is_any_case(view_of(key->data), other.data);
        at += name.length;
    }
    text_destroy(&other);
    return found;
}

static Handicap find_handicap(const Text *key) {
    for (Handicap handicap = HANDICAP_NONE; handicap < HANDICAP_COUNT; handicap++)
        for (size_t i = 0; i < COUNT_OF(starts[0].names); i++)
            if (is_named(key, starts[handicap].names[i]))
                return handicap;
    return HANDICAP_COUNT;
}

Handicap start_parse_name(StringView name) {
    Text key = {0};
    reduce(name, &key);
    const Handicap handicap = find_handicap(&key);
    text_destroy(&key);
    return handicap;
}

bool start_parse(StringView name, Position *start) {
    // White's ranks and hand, in the starts that are named but too rare to be a Handicap.
    static const char *const rare[][3] = {
        {"両香落ち|Both Lances|Two Lances", "1nsgkgsn1/1r5b1/ppppppppp", "-"},
        {"裸玉|Naked King", "4k4/9/9", "-"},
        {"歩三兵|Three Pawns", "4k4/9/9", "3p"},
        {"トンボ|Dragonfly", "4k4/1r5b1/ppppppppp", "-"},
        {"トンボ＋香", "l3k3l/1r5b1/ppppppppp", "-"},
        {"トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"},
    };
    Text key = {0};
    reduce(name, &key);
    const Handicap handicap = find_handicap(&key);
    size_t i = 0;
    while (handicap == HANDICAP_COUNT && i < COUNT_OF(rare) && !is_named(&key, rare[i][0]))
        i++;
    text_clear(&key);
    if (handicap < HANDICAP_COUNT) {
        *start = handicap_position(handicap);
    } else if (i < COUNT_OF(rare)) {
        text_format(&key, "%s/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w %s", rare[i][1], rare[i][2]);
        sfen_parse(key.data, start, &(Error){0});
    }
    text_destroy(&key);
    return i < COUNT_OF(rare);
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

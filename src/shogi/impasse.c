#include "shogi/impasse.h"

#include "shogi/legality.h"

enum { POINTS_IN_SET = 54, POINTS_TO_DRAW = 24 };

const char *const impasse_rule_names[IMPASSE_RULE_COUNT] = {
    "NoEnteringKing", "CSARule24", "CSARule24H", "CSARule27", "CSARule27H", "TryRule"};

bool impasse_rule_parse(StringView name, ImpasseRule *rule) {
    for (ImpasseRule candidate = 0; candidate < IMPASSE_RULE_COUNT; candidate++) {
        if (view_is_any_case(name, impasse_rule_names[candidate])) {
            *rule = candidate;
            return true;
        }
    }
    return false;
}

static bool counts_to_24(ImpasseRule rule) {
    return rule == IMPASSE_24_POINTS || rule == IMPASSE_24_POINTS_HANDICAP;
}

// A rook or a bishop counts five, a king nothing, and any other piece one.
static int points_of(const Position *position, Bitboard pieces, Hand hand) {
    pieces &= ~(bitboard_of(position->kings[BLACK]) | bitboard_of(position->kings[WHITE]));
    const Bitboard major = pieces & (position->movers[BISHOP] | position->movers[ROOK]);
    int points = bitboard_count(pieces) + 4 * bitboard_count(major);
    for (PieceType type = PAWN; type <= GOLD; type++)
        points += hand_count(hand, type) * (type == BISHOP || type == ROOK ? 5 : 1);
    return points;
}

ImpasseCount impasse_count(const Position *position, Color color, ImpasseRule rule) {
    const Bitboard entered = position->by_color[color] & bitboard_promotion_zone(color);
    const bool king_entered = bitboard_has(entered, position->kings[color]);
    ImpasseCount count = {
        .king_entered = king_entered,
        .pieces = bitboard_count(entered) - king_entered,
        .points = points_of(position, entered, position->hands[color]),
        .points_to_win = counts_to_24(rule) ? 31 : 27 + (color == BLACK),
    };
    if (color == WHITE &&
        (rule == IMPASSE_24_POINTS_HANDICAP || rule == IMPASSE_27_POINTS_HANDICAP)) {
        const int in_play = points_of(position, position_occupied(position),
                                      position->hands[BLACK] + position->hands[WHITE]);
        count.points += max_int(POINTS_IN_SET - in_play, 0);
    }
    return count;
}

Declaration impasse_declare(const Position *position, ImpasseRule rule) {
    const Color us = position->side;
    if (!bitboard_has(bitboard_promotion_zone(us), position->kings[us]) ||
        position_in_check(position) || rule == IMPASSE_NO_RULE || rule == IMPASSE_TRY)
        return DECLARATION_LOSES;
    const ImpasseCount count = impasse_count(position, us, rule);
    if (count.pieces < IMPASSE_PIECES_NEEDED)
        return DECLARATION_LOSES;
    if (count.points >= count.points_to_win)
        return DECLARATION_WINS;
    return counts_to_24(rule) && count.points >= POINTS_TO_DRAW ? DECLARATION_DRAWS
                                                                : DECLARATION_LOSES;
}

Move impasse_try_move(const Position *position) {
    const Square king = position->kings[position->side];
    const Square goal = impasse_try_square(position->side);
    if (!bitboard_has(attacks_king(king), goal))
        return NO_MOVE;
    const Move move = move_of(king, goal, false);
    return legality_allows(position, move) ? move : NO_MOVE;
}

#include "record/move_pattern.h"

Bitboard move_origins(const Position *position, PieceType type, Square to) {
    // A piece reaches a square from wherever an enemy piece of its type on that square would reach.
    const Color us = position->side;
    const Bitboard reach =
        attacks_of(piece_of(color_other(us), type), to, position_occupied(position));
    Bitboard origins = 0;
    FOR_EACH_SQUARE (from, reach & position->by_color[us])
        if (piece_type(position->board[from]) == type)
            origins |= bitboard_of(from);
    return origins;
}

static Motion motion_of(Color color, Square from, Square to) {
    const int advance =
        square_rank(square_seen_by(color, from)) - square_rank(square_seen_by(color, to));
    return advance > 0 ? MOTION_UP : advance < 0 ? MOTION_BACK : MOTION_SIDEWAYS;
}

// How many files `square` lies towards that side of `other`.
static int files_towards(Lateral side, Color color, Square square, Square other) {
    const int leftwards = square_file(square) - square_file(other);
    return (side == LATERAL_LEFT) == (color == BLACK) ? leftwards : -leftwards;
}

// Horses and dragons are left or right of each other, and other pieces of the target square.
static Bitboard keep_side(Bitboard origins, Lateral side, Color color, PieceType type, Square to) {
    Bitboard outermost = origins;
    Bitboard beside = 0;
    Bitboard in_line = 0;
    FOR_EACH_SQUARE (from, origins) {
        FOR_EACH_SQUARE (rival, origins)
            if (files_towards(side, color, rival, from) > 0)
                outermost &= ~bitboard_of(from);
        beside |= files_towards(side, color, from, to) > 0 ? bitboard_of(from) : 0;
        in_line |= square_file(from) == square_file(to) ? bitboard_of(from) : 0;
    }
    if (type >= HORSE)
        return outermost;
    // Older texts call a piece that goes straight "left" when its rival stands to the right.
    return beside ? beside : bitboard_has_several(origins) ? in_line & outermost : 0;
}

static Bitboard keep_direction(Bitboard origins, Direction direction, Color color, PieceType type,
                               Square to) {
    const bool straight = direction.side == LATERAL_STRAIGHT;
    const Motion motion = straight ? MOTION_UP : direction.motion;
    FOR_EACH_SQUARE (from, origins)
        if ((motion != MOTION_ANY && motion_of(color, from, to) != motion) ||
            (straight && square_file(from) != square_file(to)))
            origins ^= bitboard_of(from);
    if (direction.side == LATERAL_LEFT || direction.side == LATERAL_RIGHT)
        return keep_side(origins, direction.side, color, type, to);
    return origins;
}

bool move_direction(const Position *position, Move move, Direction *direction) {
    const Square from = move_from(move);
    const Square to = move_to(move);
    const PieceType type = piece_type(position->board[from]);
    const Bitboard origins = move_origins(position, type, to);
    *direction = (Direction){0};
    if (origins == bitboard_of(from))
        return true;

    const Motion motion = motion_of(position->side, from, to);
    const Direction choices[] = {{LATERAL_ANY, motion},      {LATERAL_STRAIGHT, MOTION_ANY},
                                 {LATERAL_LEFT, MOTION_ANY}, {LATERAL_RIGHT, MOTION_ANY},
                                 {LATERAL_LEFT, motion},     {LATERAL_RIGHT, motion}};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (choices[i].side == LATERAL_STRAIGHT && type >= HORSE)
            continue;
        if (keep_direction(origins, choices[i], position->side, type, to) == bitboard_of(from)) {
            *direction = choices[i];
            return true;
        }
    }
    return false;
}

bool move_declines_promotion(const Position *position, Move move) {
    return !move_is_drop(move) && !move_promotes(move) &&
           type_can_promote(piece_type(position->board[move_from(move)])) &&
           bitboard_promotion_zone(position->side) &
               (bitboard_of(move_from(move)) | bitboard_of(move_to(move)));
}

static bool judge(const Position *position, Move meant, Move *move, Error *error) {
    const Foul foul = legality_foul(position, meant);
    *move = foul == FOUL_MALFORMED ? NO_MOVE : meant;
    return foul == FOUL_NONE || FAIL(error, "is illegal: %s", legality_explain(foul));
}

static bool match_drop(const MovePattern *pattern, const Position *position, Move *move,
                       Error *error) {
    if (pattern->type < PAWN || pattern->type > GOLD)
        return FAIL(error, "is illegal: a %s cannot be dropped", tr(type_name(pattern->type)));
    if (pattern->promotes)
        return FAIL(error, "is illegal: a piece cannot promote as it is dropped");
    return judge(position, move_drop(pattern->type, pattern->to), move, error);
}

static bool match_with_origin(const MovePattern *pattern, const Position *position, Move *move,
                              Error *error) {
    const PieceType type = piece_type(position->board[pattern->from]);
    const bool arrives_promoted = pattern->names_arriving_piece && type_can_promote(type) &&
                                  pattern->type == type_promoted(type);
    if (type != NO_TYPE && pattern->type != NO_TYPE && pattern->type != type && !arrives_promoted)
        return FAIL(error, "is illegal: the piece on %s is a %s, not a %s",
                    square_words(pattern->from).text, tr(type_name(type)),
                    tr(type_name(pattern->type)));
    return judge(position,
                 move_of(pattern->from, pattern->to, pattern->promotes || arrives_promoted), move,
                 error);
}

static bool refuse_ambiguous(const MovePattern *pattern, Bitboard origins, Error *error) {
    const Square first = bitboard_first(origins);
    const Square second = bitboard_first(origins & (origins - 1));
    return FAIL(error, "is ambiguous: the %ss on %s and %s can both move to %s",
                tr(type_name(pattern->type)), square_words(first).text, square_words(second).text,
                square_words(pattern->to).text);
}

// No piece on the board can make the move, so names the likeliest mistake.
static bool refuse_unreachable(const MovePattern *pattern, const Position *position, Move *move,
                               Error *error) {
    const Color us = position->side;
    const Piece piece = piece_of(us, pattern->type);
    FOR_EACH_SQUARE (from, attacks_on_empty_board(color_other(us), pattern->type, pattern->to))
        if (position->board[from] == piece)
            return judge(position, move_of(from, pattern->to, pattern->promotes), move, error);
    const bool could_drop = pattern->source == SOURCE_EITHER && pattern->type <= GOLD;
    return FAIL(error, "is illegal: %s has no %s that can move to %s%s", tr(color_name(us)),
                tr(type_name(pattern->type)), square_words(pattern->to).text,
                could_drop && !pattern->promotes ? tr(", and none in hand") : "");
}

static bool match_without_origin(const MovePattern *pattern, const Position *position, Move *move,
                                 Error *error) {
    const Square to = pattern->to;
    const Bitboard origins = move_origins(position, pattern->type, to);
    const bool directed = pattern->direction.side || pattern->direction.motion;
    const Bitboard named =
        directed ? keep_direction(origins, pattern->direction, position->side, pattern->type, to)
                 : origins;
    Bitboard legal = 0;
    FOR_EACH_SQUARE (from, named)
        if (legality_allows(position, move_of(from, to, pattern->promotes)))
            legal |= bitboard_of(from);
    if (bitboard_has_several(legal))
        return refuse_ambiguous(pattern, legal, error);
    if (legal) {
        *move = move_of(bitboard_first(legal), to, pattern->promotes);
        return true;
    }

    // Writers differ on whether a pinned piece makes the word for a drop necessary.
    const bool may_drop = pattern->source == SOURCE_EITHER && !directed && !pattern->promotes &&
                          pattern->type <= GOLD &&
                          hand_count(position->hands[position->side], pattern->type) > 0;
    if (may_drop && (!origins || legality_allows(position, move_drop(pattern->type, to))))
        return match_drop(pattern, position, move, error);
    if (named)
        return judge(position, move_of(bitboard_first(named), to, pattern->promotes), move, error);
    if (origins)
        return FAIL(error, "is illegal: no %s reaches %s from that direction",
                    tr(type_name(pattern->type)), square_words(to).text);
    return refuse_unreachable(pattern, position, move, error);
}

bool move_pattern_match(const MovePattern *pattern, const Position *position, Move previous,
                        Move *move, Error *error) {
    *move = NO_MOVE;
    if (pattern->color != COLOR_COUNT && pattern->color != position->side)
        return FAIL(error, "is illegal: it is %s's turn", tr(color_name(position->side)));
    MovePattern whole = *pattern;
    if (whole.to == NO_SQUARE && previous == NO_MOVE)
        return FAIL(error, "names the square of the previous move, but there is none");
    if (whole.to == NO_SQUARE)
        whole.to = move_to(previous);
    if (whole.source == SOURCE_HAND)
        return match_drop(&whole, position, move, error);
    if (whole.from != NO_SQUARE)
        return match_with_origin(&whole, position, move, error);
    return match_without_origin(&whole, position, move, error);
}

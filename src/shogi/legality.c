#include "shogi/legality.h"

bool legality_pawn_drop_mates(const Position *position, Square to) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Square king = position->kings[them];
    const Bitboard occupied = position_occupied(position) | bitboard_of(to);

    // A piece pinned along the pawn's file is freed by the pawn, and may capture it.
    const Bitboard capturers =
        position_attackers(position, them, to, occupied) & ~bitboard_of(king);
    if (capturers & (~position->derived.blockers[them] | ray_through(king, to)))
        return false;

    FOR_EACH_SQUARE (escape, attacks_king(king) & ~position->by_color[them])
        if (!position_is_attacked(position, us, escape, occupied ^ bitboard_of(king)))
            return false;
    return true;
}

static Foul drop_foul(const Position *position, PieceType type, Square to) {
    const Color us = position->side;
    if (hand_count(position->hands[us], type) == 0)
        return FOUL_NOT_IN_HAND;
    if (position->board[to] != NO_PIECE)
        return FOUL_DROP_ON_PIECE;
    if (bitboard_has(bitboard_dead_ends(us, type), to))
        return FOUL_DEAD_DROP;
    if (type == PAWN && attack_tables.file_mates[to] & position_movers(position, us, PAWN))
        return FOUL_TWO_PAWNS;
    if (!bitboard_has(legality_check_answers(position), to))
        return FOUL_KING_LEFT_IN_CHECK;
    if (type == PAWN &&
        bitboard_has(attacks_step(us, PAWN, to), position->kings[color_other(us)]) &&
        legality_pawn_drop_mates(position, to))
        return FOUL_PAWN_DROP_MATE;
    return FOUL_NONE;
}

static bool keeps_king_safe(const Position *position, Square from, Square to) {
    const Color us = position->side;
    const Square king = position->kings[us];
    if (from == king)
        return !position_is_attacked(position, color_other(us), to,
                                     position_occupied(position) ^ bitboard_of(king));
    if (bitboard_has(position->derived.blockers[us], from) && !on_same_ray(king, from, to))
        return false;
    return bitboard_has(legality_check_answers(position), to);
}

static Foul board_move_foul(const Position *position, Square from, Square to, bool promotes) {
    const Color us = position->side;
    const Piece piece = position->board[from];
    const PieceType type = piece_type(piece);
    if (piece == NO_PIECE)
        return FOUL_NO_PIECE;
    if (piece_color(piece) != us)
        return FOUL_ENEMY_PIECE;
    if (!bitboard_has(attacks_on_empty_board(us, type, from), to))
        return FOUL_CANNOT_REACH;
    if (squares_between(from, to) & position_occupied(position))
        return FOUL_PATH_BLOCKED;
    if (bitboard_has(position->by_color[us], to))
        return FOUL_CAPTURES_OWN;
    if (promotes && !type_can_promote(type))
        return FOUL_CANNOT_PROMOTE;
    if (promotes && !(bitboard_promotion_zone(us) & (bitboard_of(from) | bitboard_of(to))))
        return FOUL_PROMOTES_OUTSIDE_ZONE;
    if (!promotes && bitboard_has(bitboard_dead_ends(us, type), to))
        return FOUL_MUST_PROMOTE;
    return keeps_king_safe(position, from, to) ? FOUL_NONE : FOUL_KING_LEFT_IN_CHECK;
}

Foul legality_foul(const Position *position, Move move) {
    const Square from = move_from(move);
    const Square to = move_to(move);
    if (to >= SQUARE_COUNT || from >= ORIGIN_COUNT || from == to || move >= 2 * MOVE_PROMOTES)
        return FOUL_MALFORMED;
    if (!move_is_drop(move))
        return board_move_foul(position, from, to, move_promotes(move));
    return move_promotes(move) ? FOUL_MALFORMED : drop_foul(position, move_dropped_type(move), to);
}

const char *legality_explain(Foul foul) {
    static const char *const clauses[] = {
        [FOUL_NONE] = TR_LATER("the move is legal"),
        [FOUL_MALFORMED] = TR_LATER("that is not a move"),
        [FOUL_NO_PIECE] = TR_LATER("there is no piece on the starting square"),
        [FOUL_ENEMY_PIECE] = TR_LATER("the piece belongs to the other side"),
        [FOUL_CANNOT_REACH] = TR_LATER("the piece does not move that way"),
        [FOUL_PATH_BLOCKED] = TR_LATER("another piece is in the way"),
        [FOUL_CAPTURES_OWN] = TR_LATER("the target square holds a piece of the same side"),
        [FOUL_CANNOT_PROMOTE] = TR_LATER("the piece cannot promote"),
        [FOUL_PROMOTES_OUTSIDE_ZONE] =
            TR_LATER("promotion needs a move into, in or out of the far three ranks"),
        [FOUL_MUST_PROMOTE] = TR_LATER("the piece must promote, or it could never move again"),
        [FOUL_NOT_IN_HAND] = TR_LATER("the piece is not in hand"),
        [FOUL_DROP_ON_PIECE] = TR_LATER("a drop needs an empty square"),
        [FOUL_DEAD_DROP] = TR_LATER("the dropped piece could never move"),
        [FOUL_TWO_PAWNS] = TR_LATER("two unpromoted pawns would share a file"),
        [FOUL_PAWN_DROP_MATE] = TR_LATER("a pawn may not be dropped to give mate"),
        [FOUL_KING_LEFT_IN_CHECK] = TR_LATER("the king would be in check"),
    };
    return tr(clauses[foul]);
}

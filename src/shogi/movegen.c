#include "shogi/movegen.h"

#include "shogi/legality.h"

typedef enum { EVERY_MOVE, NOISY_MOVES, QUIET_MOVES } MoveGenType;

// `stem` is a move that lacks its target.
static inline Move *add_targets(Move *out, Move stem, Bitboard targets) {
    // Word by word: most pieces have all their targets in one.
    for (uint64_t low = (uint64_t)targets; low; low &= low - 1)
        *out++ = (Move)(stem + __builtin_ctzll(low));
    for (uint64_t high = (uint64_t)(targets >> 64); high; high &= high - 1)
        *out++ = (Move)(stem + 64 + __builtin_ctzll(high));
    return out;
}

// Where a piece that could promote is not generated unpromoted.
static inline Bitboard promotion_assumed(Color us, PieceType type, bool every_move) {
    if (every_move || type == KNIGHT || type == SILVER)
        return bitboard_dead_ends(us, type);
    return type == LANCE ? bitboard_far_ranks(us, 2) : ALL_SQUARES;
}

SPECIALISED Move *add_promotable(Move *out, Color us, PieceType type, Square from, Bitboard targets,
                                 bool every_move) {
    const Bitboard zone = bitboard_promotion_zone(us);
    const Bitboard promoting =
        type >= SILVER && bitboard_has(zone, from) ? targets : targets & zone;
    if (promoting) {
        out = add_targets(out, move_of(from, 0, true), promoting);
        targets &= ~(promoting & promotion_assumed(us, type, every_move));
    }
    return add_targets(out, move_of(from, 0, false), targets);
}

// Pawns move all at once, each from the square behind its target.
SPECIALISED Move *add_pawn_steps(Move *out, Color us, Bitboard targets, bool promotes) {
    const Move stem = (Move)(move_of(0, 0, promotes) + (us == BLACK ? 1 : -1) * (1 << 7));
    for (uint64_t low = (uint64_t)targets; low; low &= low - 1)
        *out++ = (Move)(stem + __builtin_ctzll(low) * move_of(1, 1, false));
    for (uint64_t high = (uint64_t)(targets >> 64); high; high &= high - 1)
        *out++ = (Move)(stem + (64 + __builtin_ctzll(high)) * move_of(1, 1, false));
    return out;
}

SPECIALISED Move *add_pawns(Move *out, Color us, Bitboard pawns, Bitboard targets,
                            bool every_move) {
    const Bitboard reached = attacks_pawns(us, pawns) & targets;
    const Bitboard promoting = reached & bitboard_promotion_zone(us);
    if (promoting)
        out = add_pawn_steps(out, us, promoting, true);
    return add_pawn_steps(out, us, reached & ~(promoting & promotion_assumed(us, PAWN, every_move)),
                          false);
}

// The moves of `pieces` other than pawns and the king.
SPECIALISED Move *add_pieces(Move *out, const Position *position, Color us, Bitboard pieces,
                             Bitboard targets, bool every_move) {
    const Bitboard occupied = position_occupied(position);
    const Bitboard *movers = position->movers;
    FOR_EACH_SQUARE (from, pieces & movers[LANCE])
        out = add_promotable(out, us, LANCE, from, attacks_lance(us, from, occupied) & targets,
                             every_move);
    FOR_EACH_SQUARE (from, pieces & movers[KNIGHT])
        out = add_promotable(out, us, KNIGHT, from, attacks_step(us, KNIGHT, from) & targets,
                             every_move);
    FOR_EACH_SQUARE (from, pieces & movers[SILVER])
        out = add_promotable(out, us, SILVER, from, attacks_step(us, SILVER, from) & targets,
                             every_move);
    FOR_EACH_SQUARE (from, pieces & movers[GOLD])
        out = add_targets(out, move_of(from, 0, false), attacks_step(us, GOLD, from) & targets);
    FOR_EACH_SQUARE (from, pieces & (movers[BISHOP] | movers[ROOK])) {
        const Bitboard reached = attacks_of(position->board[from], from, occupied) & targets;
        if (type_is_promoted(piece_type(position->board[from])))
            out = add_targets(out, move_of(from, 0, false), reached);
        else
            out = add_promotable(out, us, ROOK, from, reached, every_move);
    }
    return out;
}

// Pins are rare, so this one copy serves every colour and selection.
__attribute__((noinline)) static Move *add_pinned(Move *out, const Position *position,
                                                  Bitboard pinned, Bitboard pawn_targets,
                                                  Bitboard targets, bool every_move) {
    const Color us = position->side;
    FOR_EACH_SQUARE (from, pinned) {
        const Bitboard line = ray_through(position->kings[us], from);
        if (piece_type(position->board[from]) == PAWN)
            out = add_pawns(out, us, bitboard_of(from), pawn_targets & line, every_move);
        else
            out = add_pieces(out, position, us, bitboard_of(from), targets & line, every_move);
    }
    return out;
}

SPECIALISED Move *add_king(Move *out, const Position *position, Color us, Bitboard targets) {
    const Square king = position->kings[us];
    const Bitboard without_king = position_occupied(position) ^ bitboard_of(king);
    FOR_EACH_SQUARE (to, attacks_king(king) & targets)
        if (!position_is_attacked(position, color_other(us), to, without_king))
            *out++ = move_of(king, to, false);
    return out;
}

// The knights, silvers and golds that reach none of the targets. Few can capture, and finding them
// all at once is quicker than asking each.
SPECIALISED Bitboard steppers_without(const Position *position, Color us, Bitboard targets) {
    const Color back = color_other(us);
    const Bitboard beside = bitboard_beside(targets);
    const Bitboard behind = bitboard_ahead(back, targets | beside);
    const Bitboard *movers = position->movers;
    return (movers[KNIGHT] & ~bitboard_ahead(back, bitboard_ahead(back, beside))) |
           (movers[SILVER] & ~(behind | bitboard_ahead(us, beside))) |
           (movers[GOLD] & ~(behind | beside | bitboard_ahead(us, targets)));
}

SPECIALISED Move *add_board_moves(Move *out, const Position *position, Color us,
                                  MoveGenType selection) {
    const Bitboard ours = position->by_color[us];
    const Bitboard theirs = position->by_color[color_other(us)];
    const Bitboard zone = bitboard_promotion_zone(us);
    const bool every_move = selection == EVERY_MOVE;

    Bitboard targets = ~ours;
    Bitboard pawn_targets = ~ours;
    if (selection == NOISY_MOVES) {
        targets = theirs;
        pawn_targets &= theirs | zone;
    } else if (selection == QUIET_MOVES) {
        targets &= ~theirs;
        pawn_targets = targets & ~zone;
    }
    out = add_king(out, position, us, targets);

    const Bitboard answers = legality_check_answers(position);
    targets &= answers;
    pawn_targets &= answers;
    const Bitboard pinned = position->derived.blockers[us] & ours;
    if (UNLIKELY(pinned))
        out = add_pinned(out, position, pinned, pawn_targets, targets, every_move);
    out = add_pawns(out, us, ours & ~pinned & position->movers[PAWN], pawn_targets, every_move);
    const Bitboard idle = selection == NOISY_MOVES ? steppers_without(position, us, targets) : 0;
    return add_pieces(out, position, us, ours & ~pinned & ~idle, targets, every_move);
}

static inline Bitboard pawn_drop_squares(const Position *position, Bitboard empty) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Bitboard squares = empty & bitboard_files_without(position_movers(position, us, PAWN)) &
                             ~bitboard_dead_ends(us, PAWN);
    const Bitboard checking = squares & attacks_step(them, PAWN, position->kings[them]);
    if (checking && legality_pawn_drop_mates(position, bitboard_first(checking)))
        return squares ^ checking;
    return squares;
}

static Move *add_drops(Move *out, const Position *position) {
    const Color us = position->side;
    const Hand hand = position->hands[us];
    const Bitboard empty = legality_check_answers(position) & ~position_occupied(position);
    if (hand_count(hand, PAWN))
        out = add_targets(out, move_drop(PAWN, 0), pawn_drop_squares(position, empty));
    for (PieceType type = LANCE; type <= KNIGHT; type++)
        if (hand_count(hand, type))
            out = add_targets(out, move_drop(type, 0), empty & ~bitboard_dead_ends(us, type));
    if (hand < hand_one(SILVER))
        return out;

    // The other types go anywhere, so the squares are listed once for them all.
    Move squares[SQUARE_COUNT];
    const ptrdiff_t count = add_targets(squares, 0, empty) - squares;
    for (PieceType type = SILVER; type <= GOLD; type++)
        if (hand_count(hand, type))
            for (ptrdiff_t i = 0; i < count; i++)
                *out++ = (Move)(move_drop(type, 0) + squares[i]);
    return out;
}

SPECIALISED int board_moves(const Position *position, Move *moves, MoveGenType selection) {
    const Move *end = position->side == BLACK ? add_board_moves(moves, position, BLACK, selection)
                                              : add_board_moves(moves, position, WHITE, selection);
    return (int)(end - moves);
}

int movegen_legal(const Position *position, Move *moves) {
    const int count = board_moves(position, moves, EVERY_MOVE);
    return count + movegen_drops(position, moves + count);
}

int movegen_noisy(const Position *position, Move *moves) {
    return board_moves(position, moves, NOISY_MOVES);
}

int movegen_quiet(const Position *position, Move *moves) {
    return board_moves(position, moves, QUIET_MOVES);
}

int movegen_drops(const Position *position, Move *moves) {
    return position->hands[position->side] ? (int)(add_drops(moves, position) - moves) : 0;
}

bool movegen_is_skipped(const Position *position, Move move) {
    if (move_is_drop(move) || move_promotes(move))
        return false;
    const Color us = position->side;
    const PieceType type = piece_type(position->board[move_from(move)]);
    const Bitboard to = bitboard_of(move_to(move));
    return type_can_promote(type) &&
           bitboard_promotion_zone(us) & (bitboard_of(move_from(move)) | to) &&
           promotion_assumed(us, type, false) & to;
}

bool movegen_has_move(const Position *position) {
    Move moves[MAX_MOVES];
    return movegen_legal(position, moves) > 0;
}

uint64_t perft_count(Position *position, int depth) {
    if (depth == 0)
        return 1;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    if (depth == 1)
        return (uint64_t)count;
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        Undo undo;
        position_make(position, moves[i], &undo);
        total += perft_count(position, depth - 1);
        position_unmake(position, moves[i], &undo);
    }
    return total;
}

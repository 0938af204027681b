#include "shogi/checks.h"

#include <string.h>

typedef struct {
    const Position *position;
    Color us, them;
    Square king;
    Bitboard occupied; // without that king, which cannot hide behind itself
    Bitboard steps;    // where the king could step if nothing attacked it
    Bitboard attacked, attacked_twice;
    Bitboard guarded; // where a checker was found to be capturable
} MateInOneInfo;

static bool king_can_escape(const MateInOneInfo *info, Piece piece, Square from, Square to) {
    const Bitboard occupied = (info->occupied & ~bitboard_of(from)) | bitboard_of(to);
    const Bitboard steps = info->steps | (attacks_king(info->king) & bitboard_of(to));
    FOR_EACH_SQUARE (escape, steps & ~attacks_of(piece, to, occupied))
        if (!(position_attackers(info->position, info->us, escape, occupied) & ~bitboard_of(from)))
            return true;
    return false;
}

static bool checker_can_be_taken(const MateInOneInfo *info, Square from, Square to) {
    const Position *position = info->position;
    const Bitboard king = bitboard_of(info->king);
    const Bitboard occupied = ((info->occupied | king) & ~bitboard_of(from)) | bitboard_of(to);
    const Bitboard snipers = position_snipers(position, info->us, info->king) & ~bitboard_of(from);
    FOR_EACH_SQUARE (guard, position_attackers(position, info->them, to, occupied) & ~king) {
        bool is_pinned = false;
        FOR_EACH_SQUARE (sniper, snipers)
            is_pinned |= !(squares_between(info->king, sniper) & occupied & ~bitboard_of(guard));
        if (!is_pinned)
            return true;
    }
    return false;
}

// `from` is NO_SQUARE for a drop. The check must be one that cannot be blocked.
static inline bool mates(MateInOneInfo *info, Piece piece, Square from, Square to) {
    const Bitboard open = info->steps & ~info->attacked & ~bitboard_of(to);
    if (open & ~attack_tables.on_empty_board[piece][to])
        return false;
    if (checker_can_be_taken(info, from, to)) {
        // Another piece would fare no better there, unless its move uncovered a pin.
        info->guarded |= bitboard_of(to);
        return false;
    }
    return !king_can_escape(info, piece, from, to);
}

// Where the type gives such a check. Next to the king it needs `support`.
static inline Bitboard checking_squares(const MateInOneInfo *info, PieceType type,
                                        Bitboard support) {
    const Bitboard squares = attacks_on_empty_board(info->them, type, info->king) & ~info->guarded;
    return type == KNIGHT ? squares : squares & attacks_king(info->king) & support;
}

static Move find_drop(MateInOneInfo *info) {
    const Hand hand = info->position->hands[info->us];
    for (PieceType type = GOLD; type > PAWN; type--) {
        if (!hand_count(hand, type))
            continue;
        FOR_EACH_SQUARE (to, checking_squares(info, type, info->attacked) & ~info->occupied)
            if (mates(info, piece_of(info->us, type), NO_SQUARE, to))
                return move_drop(type, to);
    }
    return NO_MOVE;
}

static Move find_move_from(MateInOneInfo *info, Square from, Bitboard targets) {
    const Position *position = info->position;
    const Piece piece = position->board[from];
    const PieceType type = piece_type(piece);
    if (bitboard_has(position->derived.blockers[info->us], from))
        targets &= ray_through(position->kings[info->us], from);

    if (type_can_promote(type)) {
        const Bitboard zone = bitboard_promotion_zone(info->us);
        const Bitboard promoting = bitboard_has(zone, from) ? targets : targets & zone;
        FOR_EACH_SQUARE (to, promoting & checking_squares(info, type_promoted(type), targets))
            if (mates(info, piece + PROMOTION, from, to))
                return move_of(from, to, true);
    }
    // A piece that checks has a move, so it is not on a rank where it must promote.
    FOR_EACH_SQUARE (to, targets & checking_squares(info, type, targets))
        if (mates(info, piece, from, to))
            return move_of(from, to, false);
    return NO_MOVE;
}

Move mate_in_one(const Position *position) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Square king = position->kings[them];
    if (king == NO_SQUARE || position_in_check(position))
        return NO_MOVE;

    const Bitboard ours = position->by_color[us];
    const Bitboard ring = attacks_king(king);
    const Bitboard jumps = attacks_step(them, KNIGHT, king);
    const Bitboard *movers = position->movers;
    MateInOneInfo info = {.position = position,
                          .us = us,
                          .them = them,
                          .king = king,
                          .occupied = position_occupied(position) ^ bitboard_of(king),
                          .steps = ring & ~position->by_color[them]};

    Square origins[SQUARE_COUNT];
    Bitboard reach[SQUARE_COUNT];
    int count = 0;
    const Origins *castle = &attack_tables.castle_origins[us][king];
    FOR_EACH_SQUARE (from, position_on_origins(position, us, castle, SLIDERS | STEPPERS)) {
        const Piece piece = position->board[from];
        origins[count] = from;
        reach[count] = attacks_of(piece, from, info.occupied);
        info.attacked_twice |= info.attacked & reach[count];
        info.attacked |= reach[count++];
    }

    // Few checks bar every flight square. A knight's bars none, and a horse or a dragon bars all
    // that any other piece does.
    const unsigned flights = ring_of(king, info.steps & ~info.attacked);
    const uint8_t *closing = &attack_tables.closing_checks[flights][piece_of(us, NO_TYPE)];
    if (flights && !((closing[HORSE] | closing[DRAGON]) & ring_of(king, ring & info.attacked)))
        return NO_MOVE;

    // Most squares by a king are guarded by a gold or a silver that no pin holds.
    const Bitboard free = position->by_color[them] & ring & ~position->derived.blockers[them];
    FOR_EACH_SQUARE (guard, free & (movers[GOLD] | movers[SILVER]))
        info.guarded |= attack_tables.steps[position->board[guard]][guard];

    const Bitboard promising =
        ((ring & info.attacked) | (flights ? 0 : jumps)) & ~ours & ~info.guarded;
    if (!promising)
        return NO_MOVE;
    Hand closing_drops;
    memcpy(&closing_drops, closing, sizeof closing_drops);
    closing_drops &= hand_where_at_least(position->hands[us], HAND_OF_ONES) &
                     HAND_OF_ONES * ring_of(king, promising & ring & ~info.occupied);
    Move move = closing_drops || !flights ? find_drop(&info) : NO_MOVE;
    for (int i = 0; i < count && !move; i++) {
        const Square from = origins[i];
        // A slider behind the piece will support it once it has moved.
        const bool backed = bitboard_has(info.attacked, from);
        const Bitboard targets =
            reach[i] & promising & (jumps | (ring & (backed ? ALL_SQUARES : info.attacked_twice)));
        if (targets && from != position->kings[us])
            move = find_move_from(&info, from, targets);
    }
    return move;
}

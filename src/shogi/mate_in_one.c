#include "shogi/mate_in_one.h"

typedef struct {
    const Position *position;
    Color us, them;
    Square king;
    Bitboard occupied; // without that king, which cannot hide behind itself
    Bitboard steps;    // where the king could step if nothing attacked it
    Bitboard attacked, attacked_twice;
    Bitboard guarded; // where a checker was found to be capturable
} Siege;

// The squares from which a piece that steps can attack the king's neighbours or a knight's check.
static inline Bitboard surroundings(Square king) {
    const int first_file = max_int(square_file(king) - 2, 0);
    const Bitboard five_files = ((Bitboard)1 << 5 * RANK_COUNT) - 1;
    const unsigned nine_ranks = (0x1ffU << square_rank(king) >> 4) & 0x1ff;
    return five_files << first_file * RANK_COUNT & RANK_A * nine_ranks;
}

static bool king_can_escape(const Siege *siege, Piece piece, Square from, Square to) {
    const Bitboard occupied = (siege->occupied & ~bitboard_of(from)) | bitboard_of(to);
    const Bitboard steps = siege->steps | (attacks_king(siege->king) & bitboard_of(to));
    FOR_EACH_SQUARE (escape, steps & ~attacks_of(piece, to, occupied))
        if (!(position_attackers(siege->position, siege->us, escape, occupied) &
              ~bitboard_of(from)))
            return true;
    return false;
}

static bool checker_can_be_taken(const Siege *siege, Square from, Square to) {
    const Position *position = siege->position;
    const Bitboard king = bitboard_of(siege->king);
    const Bitboard occupied = ((siege->occupied | king) & ~bitboard_of(from)) | bitboard_of(to);
    const Bitboard snipers =
        position_snipers(position, siege->us, siege->king) & ~bitboard_of(from);
    FOR_EACH_SQUARE (guard, position_attackers(position, siege->them, to, occupied) & ~king) {
        bool is_pinned = false;
        FOR_EACH_SQUARE (sniper, snipers)
            is_pinned |= !(squares_between(siege->king, sniper) & occupied & ~bitboard_of(guard));
        if (!is_pinned)
            return true;
    }
    return false;
}

// `from` is NO_SQUARE for a drop. The check must be one that cannot be blocked.
static inline bool mates(Siege *siege, Piece piece, Square from, Square to) {
    const Bitboard open = siege->steps & ~siege->attacked & ~bitboard_of(to);
    if (open & ~attack_tables.on_empty_board[piece][to])
        return false;
    if (checker_can_be_taken(siege, from, to)) {
        // Another piece would fare no better there, unless its move uncovered a pin.
        siege->guarded |= bitboard_of(to);
        return false;
    }
    return !king_can_escape(siege, piece, from, to);
}

// Where the type gives such a check. Next to the king it needs `support`.
static inline Bitboard checking_squares(const Siege *siege, PieceType type, Bitboard support) {
    const Bitboard squares =
        attacks_on_empty_board(siege->them, type, siege->king) & ~siege->guarded;
    return type == KNIGHT ? squares : squares & attacks_king(siege->king) & support;
}

static Move find_drop(Siege *siege) {
    const Hand hand = siege->position->hands[siege->us];
    for (PieceType type = GOLD; type > PAWN; type--) {
        if (!hand_count(hand, type))
            continue;
        FOR_EACH_SQUARE (to, checking_squares(siege, type, siege->attacked) & ~siege->occupied)
            if (mates(siege, piece_of(siege->us, type), NO_SQUARE, to))
                return move_drop(type, to);
    }
    return NO_MOVE;
}

static Move find_move_from(Siege *siege, Square from, Bitboard targets) {
    const Position *position = siege->position;
    const Piece piece = position->board[from];
    const PieceType type = piece_type(piece);
    if (bitboard_has(position->derived.blockers[siege->us], from))
        targets &= ray_through(position->kings[siege->us], from);

    if (type_can_promote(type)) {
        const Bitboard zone = bitboard_promotion_zone(siege->us);
        const Bitboard promoting = bitboard_has(zone, from) ? targets : targets & zone;
        FOR_EACH_SQUARE (to, promoting & checking_squares(siege, type_promoted(type), targets))
            if (mates(siege, piece + PROMOTION, from, to))
                return move_of(from, to, true);
    }
    // A piece that checks has a move, so it is not on a rank where it must promote.
    FOR_EACH_SQUARE (to, targets & checking_squares(siege, type, targets))
        if (mates(siege, piece, from, to))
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
    const Bitboard sliders = movers[LANCE] | movers[BISHOP] | movers[ROOK];
    Siege siege = {.position = position,
                   .us = us,
                   .them = them,
                   .king = king,
                   .occupied = position_occupied(position) ^ bitboard_of(king),
                   .steps = ring & ~position->by_color[them]};

    Square origins[SQUARE_COUNT];
    Bitboard reach[SQUARE_COUNT];
    int count = 0;
    FOR_EACH_SQUARE (from, ours & (sliders | surroundings(king))) {
        const Piece piece = position->board[from];
        if (!(attack_tables.on_empty_board[piece][from] & (ring | jumps)))
            continue;
        origins[count] = from;
        reach[count] = attacks_of(piece, from, siege.occupied);
        siege.attacked_twice |= siege.attacked & reach[count];
        siege.attacked |= reach[count++];
    }
    if (siege.steps && !(siege.attacked & ring))
        return NO_MOVE;

    // Most squares by a king are guarded by a gold or a silver that no pin holds.
    const Bitboard free = position->by_color[them] & ring & ~position->derived.blockers[them];
    FOR_EACH_SQUARE (guard, free & (movers[GOLD] | movers[SILVER]))
        siege.guarded |= attack_tables.steps[position->board[guard]][guard];

    const Bitboard promising = ((ring & siege.attacked) | jumps) & ~ours & ~siege.guarded;
    if (!promising)
        return NO_MOVE;
    Move move = find_drop(&siege);
    for (int i = 0; i < count && !move; i++) {
        const Square from = origins[i];
        // A slider behind the piece will support it once it has moved.
        const bool backed = bitboard_has(siege.attacked, from);
        const Bitboard targets =
            reach[i] & promising & (jumps | (ring & (backed ? ALL_SQUARES : siege.attacked_twice)));
        if (targets && from != position->kings[us])
            move = find_move_from(&siege, from, targets);
    }
    return move;
}

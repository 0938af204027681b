#include "shogi/checks.h"

#include "shogi/legality.h"
#include "shogi/movegen.h"

typedef struct {
    const Position *position;
    Square king;
    Bitboard occupied;
    Bitboard checking[TYPE_COUNT]; // where each type would give check
} CheckInfo;

static inline Move *add_targets(Move *out, Move stem, Bitboard targets) {
    FOR_EACH_SQUARE (to, targets)
        *out++ = (Move)(stem + to);
    return out;
}

SPECIALISED void check_info_init(CheckInfo *info, const Position *position, Color them) {
    const Square king = position->kings[them];
    Bitboard *checking = info->checking;
    info->position = position;
    info->king = king;
    info->occupied = position_occupied(position);
    checking[PAWN] = attacks_step(them, PAWN, king);
    checking[KNIGHT] = attacks_step(them, KNIGHT, king);
    checking[SILVER] = attacks_step(them, SILVER, king);
    checking[BISHOP] = attacks_bishop(king, info->occupied);
    checking[ROOK] = attacks_rook(king, info->occupied);
    checking[LANCE] = checking[ROOK] & attacks_on_empty_board(them, LANCE, king);
    checking[GOLD] = checking[TOKIN] = checking[PROMOTED_LANCE] = checking[PROMOTED_KNIGHT] =
        checking[PROMOTED_SILVER] = attacks_step(them, GOLD, king);
    checking[KING] = 0;
    checking[HORSE] = checking[BISHOP] | attacks_king(king);
    checking[DRAGON] = checking[ROOK] | attacks_king(king);
}

// `uncovering` holds the squares that take the piece out of a slider's way to the king.
SPECIALISED Move *add_piece(Move *out, const CheckInfo *info, Color us, Square from,
                            Bitboard uncovering) {
    const Position *position = info->position;
    const Piece piece = position->board[from];
    const PieceType type = piece_type(piece);
    const Bitboard zone = bitboard_promotion_zone(us);
    const Bitboard plain = info->checking[type] | uncovering;
    Bitboard promoting = 0;
    if (type_can_promote(type))
        promoting = (info->checking[type_promoted(type)] | uncovering) &
                    (bitboard_has(zone, from) ? ALL_SQUARES : zone);
    if (!(attack_tables.on_empty_board[piece][from] & (plain | promoting)))
        return out;

    Bitboard reach = attacks_of(piece, from, info->occupied) & ~position->by_color[us];
    if (UNLIKELY(bitboard_has(position->derived.blockers[us], from)))
        reach &= ray_through(position->kings[us], from);
    out = add_targets(out, move_of(from, 0, true), reach & promoting);
    return add_targets(out, move_of(from, 0, false), reach & plain & ~bitboard_dead_ends(us, type));
}

static Move *add_uncovering_king(Move *out, const Position *position, Bitboard uncovering) {
    const Color us = position->side;
    const Square from = position->kings[us];
    const Bitboard occupied = position_occupied(position) ^ bitboard_of(from);
    FOR_EACH_SQUARE (to, attacks_king(from) & uncovering & ~position->by_color[us])
        if (!position_is_attacked(position, color_other(us), to, occupied))
            *out++ = move_of(from, to, false);
    return out;
}

SPECIALISED Move *add_drops(Move *out, const CheckInfo *info, Color us) {
    const Position *position = info->position;
    const Hand hand = position->hands[us];
    if (hand_count(hand, PAWN))
        FOR_EACH_SQUARE (to, checks_drop_squares(position, PAWN))
            if (!legality_pawn_drop_mates(position, to))
                *out++ = move_drop(PAWN, to);
    for (PieceType type = LANCE; type <= GOLD; type++)
        if (hand_count(hand, type))
            out = add_targets(out, move_drop(type, 0), info->checking[type] & ~info->occupied);
    return out;
}

SPECIALISED Move *add_checks(Move *out, const Position *position, Color us) {
    const Color them = color_other(us);
    CheckInfo info;
    check_info_init(&info, position, them);

    const Bitboard ours = position->by_color[us];
    const Bitboard blockers = position->derived.blockers[them] & ours;
    FOR_EACH_SQUARE (from, blockers) {
        const Bitboard uncovering = ~ray_through(info.king, from);
        out = from == position->kings[us] ? add_uncovering_king(out, position, uncovering)
                                          : add_piece(out, &info, us, from, uncovering);
    }
    // Most pawns are too far away to be worth a look each.
    const Bitboard far_pawns = position->movers[PAWN] & ~attacks_pawns(them, info.checking[GOLD]);
    FOR_EACH_SQUARE (from, ours & ~blockers & ~far_pawns)
        out = add_piece(out, &info, us, from, 0);
    return add_drops(out, &info, us);
}

// Answers to a check are few, so it is enough to sift them.
static int counter_checks(const Position *position, Move *moves) {
    const int total = movegen_legal(position, moves);
    int count = 0;
    for (int i = 0; i < total; i++)
        if (position_gives_check(position, moves[i]))
            moves[count++] = moves[i];
    return count;
}

int checks_generate(const Position *position, Move *moves) {
    if (position_in_check(position))
        return counter_checks(position, moves);
    const Move *end = position->side == BLACK ? add_checks(moves, position, BLACK)
                                              : add_checks(moves, position, WHITE);
    return (int)(end - moves);
}

Bitboard checks_drop_squares(const Position *position, PieceType type) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Bitboard occupied = position_occupied(position);
    const Bitboard squares =
        attacks_of(piece_of(them, type), position->kings[them], occupied) & ~occupied;
    if (type == PAWN)
        return squares & bitboard_files_without(position_movers(position, us, PAWN));
    return squares;
}

bool checks_may_mate(const Position *position, Move check) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Square king = position->kings[them];
    const Square to = move_to(check);
    const Bitboard left = bitboard_of(min_int(move_from(check), NO_SQUARE));
    const Bitboard occupied = (position_occupied(position) ^ left) | bitboard_of(to);
    const Bitboard without_king = occupied ^ bitboard_of(king);
    const Bitboard reach = attacks_of(position_arriving_piece(position, check), to, without_king);
    const Bitboard blocked = (position->by_color[them] & ~bitboard_of(to)) | reach;
    FOR_EACH_SQUARE (step, attacks_king(king) & ~blocked)
        if (!(position_attackers(position, us, step, without_king) & ~left))
            return false;

    // A piece that leaves a line to the king may uncover a second check, or a pin.
    if (left & (attacks_on_empty_board(us, ROOK, king) | attacks_on_empty_board(us, BISHOP, king)))
        return true;
    const Bitboard free = ~position->derived.blockers[them] & ~bitboard_of(king);
    return !(position_attackers(position, them, to, occupied) & free);
}

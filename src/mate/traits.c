#include "mate/traits.h"

#include "mate/hands.h"

#include <stdlib.h>

static inline Window window_of(const Survey *survey, Bitboard set) {
    return (Window)(set << 3 * RANK_COUNT >> square_file(survey->king) * RANK_COUNT) & INT64_MAX;
}

// The squares and their neighbours.
static inline Window spread(Window set) {
    const Window top = (Window)RANK_A;
    const Window column = set | (set << 1 & ~top) | (set & ~top) >> 1;
    return column | column << RANK_COUNT | column >> RANK_COUNT;
}

// Written out, since the builtin is a call unless the build is for one processor.
static inline uint8_t count_up_to(Window set, int most) {
    set -= set >> 1 & UINT64_C(0x5555555555555555);
    set = (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
    set = (set + (set >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (uint8_t)min_int((int)(set * UINT64_C(0x0101010101010101) >> 56), most);
}

void survey_take(Survey *survey, const Position *position, Color attacker) {
    const Color defender = color_other(attacker);
    const Square king = position->kings[defender];
    const Bitboard occupied = position_occupied(position) ^ bitboard_of(king);
    Bitboard once[COLOR_COUNT];
    Bitboard twice[COLOR_COUNT];
    for (Color color = BLACK; color <= WHITE; color++) {
        const Bitboard pawns = position_movers(position, color, PAWN);
        once[color] = attacks_pawns(color, pawns);
        twice[color] = 0;
        FOR_EACH_SQUARE (from, occupied & position->by_color[color] & ~pawns) {
            const Bitboard reach = attacks_of(position->board[from], from, occupied);
            twice[color] |= once[color] & reach;
            once[color] |= reach;
        }
    }
    survey->position = position;
    survey->attacker = attacker;
    survey->king = king;
    survey->occupied = occupied;
    survey->attacked = once[attacker];
    survey->attacked_twice = twice[attacker];
    survey->guarded = once[defender];
    survey->guarded_twice = twice[defender];
    survey->board = window_of(survey, ALL_SQUARES);
    survey->attackers = window_of(survey, position->by_color[attacker]);
    survey->defenders = window_of(survey, position->by_color[defender] & occupied);
    survey->rooks = bitboard_count(position_movers(position, attacker, ROOK));
    survey->bishops = bitboard_count(position_movers(position, attacker, BISHOP));
}

// The position after a move, near enough: lines that the move opens are not followed.
typedef struct {
    Square king;
    Window attacked, guarded, attackers, defenders;
    Hand hand;
    int rooks, bishops;
} Sketch;

static inline void describe_king(Traits *traits, const Survey *survey, const Sketch *after) {
    const Window king = window_of(survey, bitboard_of(after->king));
    const Window ring = (spread(king) ^ king) & survey->board;
    const Window area = spread(ring) & survey->board;
    const Window free = survey->board & ~after->attacked & ~after->defenders & ~king;
    const Window steps = ring & free;
    const Window run = spread(steps) & free;
    const int file = square_file(after->king);
    const Window rank = (Window)RANK_A << square_rank(after->king);
    const int above = count_up_to(steps & rank >> 1, 3);
    const int below = count_up_to(steps & rank << 1, 3);

    uint8_t *of = traits->of;
    of[TRAIT_KING_RANK] = (uint8_t)square_rank(square_seen_by(survey->attacker, after->king));
    of[TRAIT_KING_FILE] = (uint8_t)min_int(file, FILE_COUNT - 1 - file);
    of[TRAIT_FREE_STEPS] = count_up_to(steps, 6);
    of[TRAIT_WAYS_OUT] =
        (uint8_t)(survey->attacker == BLACK ? 4 * below + above : 4 * above + below);
    of[TRAIT_FREE_RUN] = count_up_to(run & ~ring, 12);
    of[TRAIT_FREE_FLIGHT] = count_up_to(spread(run) & free & ~area, 14);
    of[TRAIT_ATTACKED_RING] = count_up_to(ring & after->attacked, 7);
    of[TRAIT_WEAK_RING] = count_up_to(ring & after->attacked & ~after->guarded, 6);
    of[TRAIT_ATTACKED_AREA] = count_up_to(area & after->attacked, 19) / 2;
    of[TRAIT_BESIEGERS] = count_up_to(area & after->attackers, 5);
    of[TRAIT_LOOT] = count_up_to(area & after->attacked & after->defenders, 4);
    of[TRAIT_GUARDED_RING] = count_up_to(ring & after->guarded, 7);
}

static inline int held_up_to(Hand hand, PieceType type, int most) {
    return min_int(hand_count(hand, type), most);
}

static inline void describe_forces(Traits *traits, const Sketch *after) {
    const Hand hand = after->hand;
    uint8_t *of = traits->of;
    of[TRAIT_MAJOR_PIECES] = (uint8_t)(3 * min_int(after->rooks, 2) + min_int(after->bishops, 2));
    of[TRAIT_LIGHT_HAND] = (uint8_t)(4 * held_up_to(hand, PAWN, 3) +
                                     2 * held_up_to(hand, LANCE, 1) + held_up_to(hand, KNIGHT, 1));
    of[TRAIT_HEAVY_HAND] = (uint8_t)(3 * held_up_to(hand, GOLD, 2) + held_up_to(hand, SILVER, 2));
    of[TRAIT_MAJOR_HAND] = (uint8_t)(3 * held_up_to(hand, ROOK, 2) + held_up_to(hand, BISHOP, 2));
    of[TRAIT_HAND_AND_STEPS] = (uint8_t)(4 * min_int(hand_size(hand & ~hand_mask(PAWN)), 4) +
                                         min_int(of[TRAIT_FREE_STEPS], 3));
}

static inline uint8_t place_by_king(const Survey *survey, Square square) {
    const int files = abs(square_file(square) - square_file(survey->king));
    const int ranks = square_rank(square) - square_rank(survey->king);
    return (uint8_t)(7 * min_int(files, 3) +
                     clamp_int(survey->attacker == BLACK ? ranks : -ranks, -3, 3) + 3);
}

static inline Traits describe(const Survey *survey, const Sketch *after, Move move) {
    const Position *position = survey->position;
    Traits traits;
    describe_king(&traits, survey, after);
    describe_forces(&traits, after);
    traits.of[TRAIT_MOVER] = piece_type(position_arriving_piece(position, move));
    traits.of[TRAIT_PLACE] = place_by_king(survey, move_to(move));
    traits.of[TRAIT_DROPPED] = move_is_drop(move) ? move_dropped_type(move) : NO_TYPE;
    traits.of[TRAIT_CAPTURED] = piece_type(position->board[move_to(move)]);
    return traits;
}

// What is left of `once` when the piece on the square, if any, is gone.
static inline Bitboard without_piece(const Survey *survey, Bitboard once, Bitboard twice,
                                     Square square) {
    const Piece piece = survey->position->board[square];
    return piece == NO_PIECE ? once : twice | (once & ~attacks_of(piece, square, survey->occupied));
}

typedef enum { CHECK_ADJACENT, CHECK_KNIGHT, CHECK_DISTANT, CHECK_UNCOVERED, CHECK_DOUBLE } Check;

static inline Check kind_of_check(const Survey *survey, Square from, Square to, Bitboard reach) {
    const Bitboard blockers = survey->position->derived.blockers[color_other(survey->attacker)];
    if (!bitboard_has(reach, survey->king))
        return CHECK_UNCOVERED;
    if (bitboard_has(blockers, from) && !on_same_ray(survey->king, from, to))
        return CHECK_DOUBLE;
    if (bitboard_has(attacks_king(survey->king), to))
        return CHECK_ADJACENT;
    return attack_tables.direction[survey->king][to] ? CHECK_DISTANT : CHECK_KNIGHT;
}

Traits traits_of_check(const Survey *survey, Move move) {
    const Position *position = survey->position;
    const Square from = min_int(move_from(move), NO_SQUARE);
    const Square to = move_to(move);
    const Piece piece = position_arriving_piece(position, move);
    const PieceType captured = piece_type(position->board[to]);
    const PieceType dropped = move_is_drop(move) ? move_dropped_type(move) : NO_TYPE;
    const Bitboard reach = attacks_of(piece, to, survey->occupied & ~bitboard_of(from));
    const Check kind = kind_of_check(survey, from, to, reach);

    Bitboard attacked = without_piece(survey, survey->attacked, survey->attacked_twice, from);
    if (kind >= CHECK_UNCOVERED)
        attacked |= ray_through(from, survey->king);
    const Bitboard guarded = without_piece(survey, survey->guarded, survey->guarded_twice, to);
    const Window target = window_of(survey, bitboard_of(to));
    const Hand hand = position->hands[survey->attacker] + hand_one(type_unpromoted(captured));
    const Sketch after = {.king = survey->king,
                          .attacked = window_of(survey, attacked | reach),
                          .guarded = window_of(survey, guarded),
                          .attackers =
                              (survey->attackers & ~window_of(survey, bitboard_of(from))) | target,
                          .defenders = survey->defenders & ~target,
                          .hand = hand_less(hand, hand_one(dropped)) & ~hand_mask(NO_TYPE),
                          .rooks = survey->rooks + (dropped == ROOK),
                          .bishops = survey->bishops + (dropped == BISHOP)};

    Traits traits = describe(survey, &after, move);
    const bool supported = bitboard_has(attacked, to);
    const bool exposed = bitboard_has(guarded, to);
    const bool next_to_king = bitboard_has(attacks_king(survey->king), to);
    traits.of[TRAIT_CONTACT] = (uint8_t)(4 * kind + 2 * supported + exposed);
    traits.of[TRAIT_AT_RISK] =
        exposed || (next_to_king && !supported) ? piece_type(piece) : NO_TYPE;
    return traits;
}

typedef enum { KING_STEPS, KING_TAKES, OTHER_TAKES, BLOCKS_NEAR, BLOCKS_FAR } Evasion;

static inline Evasion kind_of_evasion(const Survey *survey, Square from, Square to) {
    const bool takes = survey->position->board[to] != NO_PIECE;
    if (from == survey->king)
        return takes ? KING_TAKES : KING_STEPS;
    if (takes)
        return OTHER_TAKES;
    return bitboard_has(attacks_king(survey->king), to) ? BLOCKS_NEAR : BLOCKS_FAR;
}

Traits traits_of_evasion(const Survey *survey, Move move) {
    const Position *position = survey->position;
    const Square from = min_int(move_from(move), NO_SQUARE);
    const Square to = move_to(move);
    const Piece piece = position_arriving_piece(position, move);
    const PieceType captured = type_unpromoted(piece_type(position->board[to]));
    const Evasion kind = kind_of_evasion(survey, from, to);
    const Window target = window_of(survey, bitboard_of(to));

    Bitboard attacked = without_piece(survey, survey->attacked, survey->attacked_twice, to);
    Bitboard guarded = survey->guarded;
    Window defenders = survey->defenders;
    if (kind >= BLOCKS_NEAR)
        attacked &= survey->attacked_twice | ~ray_through(to, survey->king);
    if (kind >= OTHER_TAKES) {
        guarded = without_piece(survey, guarded, survey->guarded_twice, from) |
                  attacks_of(piece, to, survey->occupied);
        defenders = (defenders & ~window_of(survey, bitboard_of(from))) | target;
    }
    const Sketch after = {.king = kind >= OTHER_TAKES ? survey->king : to,
                          .attacked = window_of(survey, attacked),
                          .guarded = window_of(survey, guarded),
                          .attackers = survey->attackers & ~target,
                          .defenders = defenders,
                          .hand = position->hands[survey->attacker],
                          .rooks = survey->rooks - (captured == ROOK),
                          .bishops = survey->bishops - (captured == BISHOP)};

    Traits traits = describe(survey, &after, move);
    const bool exposed = bitboard_has(kind >= BLOCKS_NEAR ? survey->attacked_twice : attacked, to);
    traits.of[TRAIT_CONTACT] = (uint8_t)(4 * kind + 2 * exposed + bitboard_has(guarded, to));
    traits.of[TRAIT_AT_RISK] = exposed ? piece_type(piece) : NO_TYPE;
    return traits;
}

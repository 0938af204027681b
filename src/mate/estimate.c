#include "mate/estimate.h"

#include <stdlib.h>

static inline KingWindow window_of(const KingArea *around, Bitboard set) {
    return (KingWindow)(set << 3 * RANK_COUNT >> square_file(around->king) * RANK_COUNT) &
           INT64_MAX;
}

// The squares and their neighbours.
static inline KingWindow spread(KingWindow set) {
    const KingWindow top = (KingWindow)RANK_A;
    const KingWindow column = set | (set << 1 & ~top) | (set & ~top) >> 1;
    return column | column << RANK_COUNT | column >> RANK_COUNT;
}

// Written out, since the builtin is a call unless the build is for one processor.
static inline uint8_t count_up_to(KingWindow set, int most) {
    set -= set >> 1 & UINT64_C(0x5555555555555555);
    set = (set & UINT64_C(0x3333333333333333)) + (set >> 2 & UINT64_C(0x3333333333333333));
    set = (set + (set >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (uint8_t)min_int((int)(set * UINT64_C(0x0101010101010101) >> 56), most);
}

void king_area_init(KingArea *around, const Position *position, Color attacker) {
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
    around->position = position;
    around->attacker = attacker;
    around->king = king;
    around->occupied = occupied;
    around->attacked = once[attacker];
    around->attacked_twice = twice[attacker];
    around->guarded = once[defender];
    around->guarded_twice = twice[defender];
    around->board = window_of(around, ALL_SQUARES);
    around->attackers = window_of(around, position->by_color[attacker]);
    around->defenders = window_of(around, position->by_color[defender] & occupied);
    around->rooks = bitboard_count(position_movers(position, attacker, ROOK));
    around->bishops = bitboard_count(position_movers(position, attacker, BISHOP));
}

// The position after a move, near enough: lines that the move opens are not followed.
typedef struct {
    Square king;
    KingWindow attacked, guarded, attackers, defenders;
    Hand hand;
    int rooks, bishops;
} KingAreaAfter;

static inline void describe_king(MateFeatures *features, const KingArea *around,
                                 const KingAreaAfter *after) {
    const KingWindow king = window_of(around, bitboard_of(after->king));
    const KingWindow ring = (spread(king) ^ king) & around->board;
    const KingWindow area = spread(ring) & around->board;
    const KingWindow free = around->board & ~after->attacked & ~after->defenders & ~king;
    const KingWindow steps = ring & free;
    const KingWindow run = spread(steps) & free;
    const int file = square_file(after->king);
    const KingWindow rank = (KingWindow)RANK_A << square_rank(after->king);
    const int above = count_up_to(steps & rank >> 1, 3);
    const int below = count_up_to(steps & rank << 1, 3);

    uint8_t *of = features->of;
    of[FEATURE_KING_RANK] = (uint8_t)square_rank(square_seen_by(around->attacker, after->king));
    of[FEATURE_KING_FILE] = (uint8_t)min_int(file, FILE_COUNT - 1 - file);
    of[FEATURE_FREE_STEPS] = count_up_to(steps, 6);
    of[FEATURE_WAYS_OUT] =
        (uint8_t)(around->attacker == BLACK ? 4 * below + above : 4 * above + below);
    of[FEATURE_FREE_RUN] = count_up_to(run & ~ring, 12);
    of[FEATURE_FREE_FLIGHT] = count_up_to(spread(run) & free & ~area, 14);
    of[FEATURE_ATTACKED_RING] = count_up_to(ring & after->attacked, 7);
    of[FEATURE_WEAK_RING] = count_up_to(ring & after->attacked & ~after->guarded, 6);
    of[FEATURE_ATTACKED_AREA] = count_up_to(area & after->attacked, 19) / 2;
    of[FEATURE_BESIEGERS] = count_up_to(area & after->attackers, 5);
    of[FEATURE_LOOT] = count_up_to(area & after->attacked & after->defenders, 4);
    of[FEATURE_GUARDED_RING] = count_up_to(ring & after->guarded, 7);
}

static inline int held_up_to(Hand hand, PieceType type, int most) {
    return min_int(hand_count(hand, type), most);
}

static inline void describe_forces(MateFeatures *features, const KingAreaAfter *after) {
    const Hand hand = after->hand;
    uint8_t *of = features->of;
    of[FEATURE_MAJOR_PIECES] = (uint8_t)(3 * min_int(after->rooks, 2) + min_int(after->bishops, 2));
    of[FEATURE_LIGHT_HAND] =
        (uint8_t)(4 * held_up_to(hand, PAWN, 3) + 2 * held_up_to(hand, LANCE, 1) +
                  held_up_to(hand, KNIGHT, 1));
    of[FEATURE_HEAVY_HAND] = (uint8_t)(3 * held_up_to(hand, GOLD, 2) + held_up_to(hand, SILVER, 2));
    of[FEATURE_MAJOR_HAND] = (uint8_t)(3 * held_up_to(hand, ROOK, 2) + held_up_to(hand, BISHOP, 2));
    of[FEATURE_HAND_AND_STEPS] = (uint8_t)(4 * min_int(hand_size(hand & ~hand_mask(PAWN)), 4) +
                                           min_int(of[FEATURE_FREE_STEPS], 3));
}

static inline uint8_t place_by_king(const KingArea *around, Square square) {
    const int files = abs(square_file(square) - square_file(around->king));
    const int ranks = square_rank(square) - square_rank(around->king);
    return (uint8_t)(7 * min_int(files, 3) +
                     clamp_int(around->attacker == BLACK ? ranks : -ranks, -3, 3) + 3);
}

static inline MateFeatures describe(const KingArea *around, const KingAreaAfter *after, Move move) {
    const Position *position = around->position;
    MateFeatures features;
    describe_king(&features, around, after);
    describe_forces(&features, after);
    features.of[FEATURE_MOVER] = piece_type(position_arriving_piece(position, move));
    features.of[FEATURE_PLACE] = place_by_king(around, move_to(move));
    features.of[FEATURE_DROPPED] = move_is_drop(move) ? move_dropped_type(move) : NO_TYPE;
    features.of[FEATURE_CAPTURED] = piece_type(position->board[move_to(move)]);
    return features;
}

// What is left of `once` when the piece on the square, if any, is gone.
static inline Bitboard without_piece(const KingArea *around, Bitboard once, Bitboard twice,
                                     Square square) {
    const Piece piece = around->position->board[square];
    return piece == NO_PIECE ? once : twice | (once & ~attacks_of(piece, square, around->occupied));
}

typedef enum {
    CHECK_ADJACENT,
    CHECK_KNIGHT,
    CHECK_DISTANT,
    CHECK_UNCOVERED,
    CHECK_DOUBLE
} CheckKind;

static inline CheckKind kind_of_check(const KingArea *around, Square from, Square to,
                                      Bitboard reach) {
    const Bitboard blockers = around->position->derived.blockers[color_other(around->attacker)];
    if (!bitboard_has(reach, around->king))
        return CHECK_UNCOVERED;
    if (bitboard_has(blockers, from) && !on_same_ray(around->king, from, to))
        return CHECK_DOUBLE;
    if (bitboard_has(attacks_king(around->king), to))
        return CHECK_ADJACENT;
    return attack_tables.direction[around->king][to] ? CHECK_DISTANT : CHECK_KNIGHT;
}

MateFeatures mate_features_of_check(const KingArea *around, Move move) {
    const Position *position = around->position;
    const Square from = min_int(move_from(move), NO_SQUARE);
    const Square to = move_to(move);
    const Piece piece = position_arriving_piece(position, move);
    const PieceType captured = piece_type(position->board[to]);
    const PieceType dropped = move_is_drop(move) ? move_dropped_type(move) : NO_TYPE;
    const Bitboard reach = attacks_of(piece, to, around->occupied & ~bitboard_of(from));
    const CheckKind kind = kind_of_check(around, from, to, reach);

    Bitboard attacked = without_piece(around, around->attacked, around->attacked_twice, from);
    if (kind >= CHECK_UNCOVERED)
        attacked |= ray_through(from, around->king);
    const Bitboard guarded = without_piece(around, around->guarded, around->guarded_twice, to);
    const KingWindow target = window_of(around, bitboard_of(to));
    const Hand hand = position->hands[around->attacker] + hand_one(type_unpromoted(captured));
    const KingAreaAfter after = {
        .king = around->king,
        .attacked = window_of(around, attacked | reach),
        .guarded = window_of(around, guarded),
        .attackers = (around->attackers & ~window_of(around, bitboard_of(from))) | target,
        .defenders = around->defenders & ~target,
        .hand = hand_less(hand, hand_one(dropped)) & ~hand_mask(NO_TYPE),
        .rooks = around->rooks + (dropped == ROOK),
        .bishops = around->bishops + (dropped == BISHOP)};

    MateFeatures features = describe(around, &after, move);
    const bool supported = bitboard_has(attacked, to);
    const bool exposed = bitboard_has(guarded, to);
    const bool next_to_king = bitboard_has(attacks_king(around->king), to);
    features.of[FEATURE_CONTACT] = (uint8_t)(4 * kind + 2 * supported + exposed);
    features.of[FEATURE_AT_RISK] =
        exposed || (next_to_king && !supported) ? piece_type(piece) : NO_TYPE;
    return features;
}

typedef enum { KING_STEPS, KING_TAKES, OTHER_TAKES, BLOCKS_NEAR, BLOCKS_FAR } EvasionKind;

static inline EvasionKind kind_of_evasion(const KingArea *around, Square from, Square to) {
    const bool takes = around->position->board[to] != NO_PIECE;
    if (from == around->king)
        return takes ? KING_TAKES : KING_STEPS;
    if (takes)
        return OTHER_TAKES;
    return bitboard_has(attacks_king(around->king), to) ? BLOCKS_NEAR : BLOCKS_FAR;
}

MateFeatures mate_features_of_evasion(const KingArea *around, Move move) {
    const Position *position = around->position;
    const Square from = min_int(move_from(move), NO_SQUARE);
    const Square to = move_to(move);
    const Piece piece = position_arriving_piece(position, move);
    const PieceType captured = type_unpromoted(piece_type(position->board[to]));
    const EvasionKind kind = kind_of_evasion(around, from, to);
    const KingWindow target = window_of(around, bitboard_of(to));

    Bitboard attacked = without_piece(around, around->attacked, around->attacked_twice, to);
    Bitboard guarded = around->guarded;
    KingWindow defenders = around->defenders;
    if (kind >= BLOCKS_NEAR)
        attacked &= around->attacked_twice | ~ray_through(to, around->king);
    if (kind >= OTHER_TAKES) {
        guarded = without_piece(around, guarded, around->guarded_twice, from) |
                  attacks_of(piece, to, around->occupied);
        defenders = (defenders & ~window_of(around, bitboard_of(from))) | target;
    }
    const KingAreaAfter after = {.king = kind >= OTHER_TAKES ? around->king : to,
                                 .attacked = window_of(around, attacked),
                                 .guarded = window_of(around, guarded),
                                 .attackers = around->attackers & ~target,
                                 .defenders = defenders,
                                 .hand = position->hands[around->attacker],
                                 .rooks = around->rooks - (captured == ROOK),
                                 .bishops = around->bishops - (captured == BISHOP)};

    MateFeatures features = describe(around, &after, move);
    const bool exposed = bitboard_has(kind >= BLOCKS_NEAR ? around->attacked_twice : attacked, to);
    features.of[FEATURE_CONTACT] = (uint8_t)(4 * kind + 2 * exposed + bitboard_has(guarded, to));
    features.of[FEATURE_AT_RISK] = exposed ? piece_type(piece) : NO_TYPE;
    return features;
}

// In units of 1 / MATE_NETWORK_ONE squared.
static inline int network_log_odds(const MateNetwork *weights, const MateFeatures *features) {
    // Sixteen bytes at a time suit every processor; wider vectors are emulated slowly.
    typedef int16_t Half __attribute__((vector_size(16), aligned(2), may_alias));
    static_assert(2 * sizeof(Half) == sizeof weights->output, "two halves make the accumulator");
    Half low = {0};
    Half high = {0};
#pragma GCC unroll 32
    for (int feature = 0; feature < MATE_FEATURE_COUNT; feature++) {
        const Half *row = (const Half *)weights->rows[feature][features->of[feature]];
        low += row[0];
        high += row[1];
    }
    low &= low > 0;
    high &= high > 0;
    int sum = weights->bias;
    for (int i = 0; i < MATE_NETWORK_WIDTH / 2; i++)
        sum += low[i] * weights->output[i] + high[i] * weights->output[MATE_NETWORK_WIDTH / 2 + i];
    return sum;
}

// By the log-odds z of a quick mate, in quarters from -12 to 4. The curves are
// 16 (1 + exp(1 - z))^0.34 and 1 + 12 (1 + exp(z + 4))^0.43.
enum { CURVE_POINTS = 64, CURVE_ZERO = 48, CURVE_STEP = MATE_NETWORK_ONE * MATE_NETWORK_ONE / 4 };

static const uint16_t proof_curve[CURVE_POINTS] = {
    1330, 1221, 1122, 1030, 946, 869, 798, 733, 674, 619, 568, 522, 479, 440, 404, 372,
    341,  313,  288,  264,  243, 223, 205, 188, 173, 159, 146, 134, 123, 113, 104, 96,
    88,   81,   74,   68,   63,  58,  53,  49,  45,  42,  38,  36,  33,  31,  29,  27,
    25,   24,   22,   21,   20,  19,  19,  18,  18,  17,  17,  17,  17,  17,  16,  16};
static const uint16_t disproof_curve[CURVE_POINTS] = {
    13, 13, 13, 13, 13,  13,  13,  13,  13,  13,  13,  13,  13,  13,  13,  13,
    13, 13, 13, 13, 13,  13,  13,  14,  14,  14,  14,  14,  15,  15,  16,  16,
    17, 18, 19, 21, 22,  24,  26,  28,  31,  34,  37,  41,  46,  50,  56,  62,
    69, 76, 84, 94, 104, 116, 129, 143, 160, 177, 197, 220, 245, 272, 303, 337};

// The proof curve is scaled by these, in sixteenths: a check has all its answers still to come.
enum { CHECK_SCALE = 21, EVASION_SCALE = 13 };

static inline int curve_point(const MateNetwork *weights, const MateFeatures *features) {
    const int sum = CURVE_ZERO * CURVE_STEP + network_log_odds(weights, features);
    return clamp_int(sum, 0, CURVE_POINTS * CURVE_STEP - 1) / CURVE_STEP;
}

static inline void raise_to(ProofNumber *number, int estimate) {
    *number = (ProofNumber)max_int((int)*number, estimate);
}

void estimate_children(const Position *position, bool attacking, MateChild *children, int count) {
    int first = 0;
    while (first < count && children[first].value.work > 0)
        first++;
    if (first == count)
        return;

    KingArea around;
    king_area_init(&around, position, attacking ? position->side : color_other(position->side));
    for (int i = first; i < count; i++) {
        ProofValue *value = &children[i].value;
        if (value->work > 0)
            continue;
        const Move move = children[i].move & ~MOVE_FREE;
        const MateFeatures features = attacking ? mate_features_of_check(&around, move)
                                                : mate_features_of_evasion(&around, move);
        const int point = curve_point(attacking ? &check_network : &evasion_network, &features);
        raise_to(&value->proof,
                 proof_curve[point] * (attacking ? CHECK_SCALE : EVASION_SCALE) / 16);
        raise_to(&value->disproof, disproof_curve[point]);
    }
}

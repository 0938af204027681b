#include "search/threats.h"

#include "search/see.h"

#include <string.h>

typedef struct {
    Bitboard once, twice;
    Bitboard by_pawns, by_minors; // tokins count as pawns, and the second includes the first
} Coverage;

static inline void coverage_add(Coverage *coverage, Bitboard squares) {
    coverage->twice |= coverage->once & squares;
    coverage->once |= squares;
}

// No square is reached twice in one direction, so the pieces that step can all move at once.
static inline Coverage step_coverage(const Position *position, Color color) {
    const Color back = color_other(color);
    const Bitboard golds = position_movers(position, color, GOLD);
    const Bitboard silvers = position_movers(position, color, SILVER);
    const Bitboard knights = position_movers(position, color, KNIGHT);
    const Bitboard ahead = bitboard_ahead(color, golds | silvers);

    // These go a file to the side as well.
    Coverage slanting = {.once = golds};
    coverage_add(&slanting, ahead);
    coverage_add(&slanting, bitboard_ahead(back, silvers));
    coverage_add(&slanting, attacks_pawns(color, attacks_pawns(color, knights)));

    Coverage coverage = {.once = slanting.once >> RANK_COUNT,
                         .twice = bitboard_beside(slanting.twice),
                         .by_pawns = attacks_pawns(color, position_movers(position, color, PAWN))};
    coverage_add(&coverage, slanting.once << RANK_COUNT & ALL_SQUARES);
    coverage_add(&coverage, ahead | coverage.by_pawns);
    coverage_add(&coverage, bitboard_ahead(back, golds));
    FOR_EACH_SQUARE (from, position_movers(position, color, TOKIN))
        coverage.by_pawns |= attacks_step(color, GOLD, from);
    return coverage;
}

// One copy serves both sides.
__attribute__((noinline)) static Coverage coverage_of(const Position *position, Color color) {
    const Bitboard *movers = position->movers;
    const Bitboard pieces = position->by_color[color];
    const Bitboard occupied = position_occupied(position);
    Coverage coverage = step_coverage(position, color);
    FOR_EACH_SQUARE (from, pieces & movers[LANCE])
        coverage_add(&coverage, attacks_lance(color, from, occupied));
    coverage.by_minors = coverage.once;
    coverage_add(&coverage, attacks_king(position->kings[color]));
    FOR_EACH_SQUARE (from, pieces & movers[BISHOP])
        coverage_add(&coverage, attacks_bishop(from, occupied) |
                                    attack_tables.steps[position->board[from]][from]);
    FOR_EACH_SQUARE (from, pieces & movers[ROOK])
        coverage_add(&coverage, attacks_rook(from, occupied) |
                                    attack_tables.steps[position->board[from]][from]);
    return coverage;
}

// What we get back if the piece on `square` is taken.
static inline int recapture_value(const Coverage *ours, const Coverage *theirs, Square square) {
    return !bitboard_has(ours->once, square)         ? 0
           : bitboard_has(theirs->by_pawns, square)  ? see_value(PAWN)
           : bitboard_has(theirs->by_minors, square) ? see_value(SILVER)
                                                     : see_value(ROOK);
}

static inline void find_hanging(Threats *threats, const Position *position, const Coverage *ours,
                                const Coverage *theirs) {
    Square hanging = NO_SQUARE;
    int worst = 0;
    FOR_EACH_SQUARE (square, position->by_color[position->side] & theirs->once) {
        const int loss =
            see_value(piece_type(position->board[square])) - recapture_value(ours, theirs, square);
        hanging = loss > worst ? square : hanging;
        worst = max_int(worst, loss);
    }
    threats->hanging = hanging;
    threats->loss = worst;
}

typedef uint8_t Slice __attribute__((vector_size(SLICE)));

// Unrolled, these loops crowd the rest of the search out of the instruction cache.
// NOLINTBEGIN(bugprone-macro-parentheses): declares the name
#define FOR_EACH_SLICE(first)                                                                      \
    _Pragma("GCC unroll 1") for (int first = 0; (first) < PADDED_SQUARES; (first) += SLICE)
// NOLINTEND(bugprone-macro-parentheses)

static inline Slice slice_at(const uint8_t *bytes) {
    Slice slice;
    memcpy(&slice, bytes, sizeof slice);
    return slice;
}

static inline void slice_store(uint8_t *bytes, Slice slice) {
    memcpy(bytes, &slice, sizeof slice);
}

static inline Slice slices_beside(const uint8_t *bytes) {
    return slice_at(bytes - RANK_COUNT) | slice_at(bytes + RANK_COUNT);
}

// All ones for each square of the set.
static inline Slice slice_of(const Bitboard *set, int first) {
    const uint8_t *bytes = (const uint8_t *)set + (unsigned)first / 8;
    const uint64_t eight_times = 0x0101010101010101;
    const Slice copies = (Slice)(BitboardVector){bytes[0] * eight_times, bytes[1] * eight_times};
    const Slice bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return (Slice)((copies & bits) == bits);
}

// The marks of the squares themselves, with a margin for steps off the board.
typedef struct {
    uint8_t marks[SLICE + PADDED_SQUARES + SLICE];
} Targets;

static inline void mark_targets(Targets *targets, const Position *position, Bitboard attacked) {
    const Color them = color_other(position->side);
    const Bitboard castle = attacks_king(position->kings[them]);
    const Bitboard breaches = attacks_king(position->kings[position->side]) & attacked;
    const Piece their_pawn = piece_of(them, PAWN);
    slice_store(targets->marks, (Slice){0});
    slice_store(targets->marks + SLICE + PADDED_SQUARES, (Slice){0});
    FOR_EACH_SLICE (first) {
        // Their types less PAWN. Anything else comes out too large.
        const Slice types = slice_at(position->board + first) - their_pawn;
        const Slice is_king = (Slice)(types == KING - PAWN);
        const Slice is_prey = (Slice)(types - 1 < DRAGON - PAWN) & ~is_king;
        // The mask drops promotion, and makes a rook a bishop.
        const Slice is_major = (Slice)((types & (PROMOTION - 2)) == BISHOP - PAWN);
        const Slice prey = is_prey & (MARK_PREY + (is_major & 3 * MARK_PREY));
        const Slice loose = prey & ~slice_of(&attacked, first);
        const Slice effects = (is_king & EFFECT_CHECKS) |
                              (slice_of(&castle, first) & EFFECT_BESIEGES) |
                              (slice_of(&breaches, first) & EFFECT_PARRIES);
        slice_store(targets->marks + SLICE + first, prey + loose + effects);
    }
}

// For each side, how many ranks lie ahead of each square.
#define ON_ALL_FILES(...)                                                                          \
    {                                                                                              \
        __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, \
            __VA_ARGS__, __VA_ARGS__                                                               \
    }
static const Plane ranks_ahead[COLOR_COUNT] = {ON_ALL_FILES(0, 1, 2, 3, 4, 5, 6, 7, 8),
                                               ON_ALL_FILES(8, 7, 6, 5, 4, 3, 2, 1, 0)};

static inline void store_marks(Threats *threats, PieceType mover, int first, Slice marks) {
    slice_store(threats->marks[mover - PAWN] + first, marks);
}

static inline void find_marks(Threats *threats, const Targets *targets, Color us) {
    const ptrdiff_t forwards = us == BLACK ? -1 : 1;
    FOR_EACH_SLICE (first) {
        const uint8_t *here = targets->marks + SLICE + first;
        const Slice room = slice_at(ranks_ahead[us] + first);
        const Slice can_advance = (Slice)(room != 0);
        const Slice can_jump = can_advance & (Slice)(room != 1);
        const Slice can_retreat = (Slice)(room != RANK_COUNT - 1);

        // A piece parries on its own square too.
        const Slice own = slice_at(here) & EFFECT_PARRIES;
        const Slice ahead = own | (slice_at(here + forwards) & can_advance);
        const Slice jumps = own | (slices_beside(here + 2 * forwards) & can_jump);
        const Slice slants = slices_beside(here + forwards) & can_advance;
        const Slice diagonal = own | slants | (slices_beside(here - forwards) & can_retreat);
        const Slice straight =
            ahead | slices_beside(here) | (slice_at(here - forwards) & can_retreat);
        store_marks(threats, PAWN, first, ahead);
        store_marks(threats, LANCE, first, ahead);
        store_marks(threats, KNIGHT, first, jumps);
        store_marks(threats, SILVER, first, diagonal | ahead);
        store_marks(threats, BISHOP, first, diagonal);
        store_marks(threats, ROOK, first, straight);
        store_marks(threats, GOLD, first, straight | slants);
        store_marks(threats, KING, first, straight | diagonal);
    }
}

static inline void find_landings(Threats *threats, const Coverage *ours, const Coverage *theirs) {
    const uint8_t step = (uint8_t)tactics_from(FLIGHT_NONE, LANDING_EVEN, AIM_NONE, 0);
    const uint8_t worst = (uint8_t)(LANDING_LOOSE * step);
    FOR_EACH_SLICE (first) {
        const Slice attacked = slice_of(&theirs->once, first);
        const Slice by_less[WORTH_COUNT] = {
            {0}, slice_of(&theirs->by_pawns, first), slice_of(&theirs->by_minors, first)};
        slice_store(threats->attacked + first, attacked & FLIGHT_FROM_ATTACK);
        for (int drops = 0; drops < 2; drops++) {
            // A piece that moves to a square no longer defends it.
            const Slice loose = attacked & ~slice_of(drops ? &ours->once : &ours->twice, first);
            for (Worth worth = WORTH_PAWN; worth < WORTH_COUNT; worth++)
                slice_store(threats->landings[drops][worth] + first,
                            ((attacked & step) + (by_less[worth] & step)) | (loose & worst));
        }
    }
}

void threats_find(Threats *threats, const Position *position) {
    const Color us = position->side;
    const Coverage ours = coverage_of(position, us);
    const Coverage theirs = coverage_of(position, color_other(us));
    Targets targets;
    mark_targets(&targets, position, theirs.once);
    // These come between: a load that spans two recent stores would have to wait for them.
    find_landings(threats, &ours, &theirs);
    find_hanging(threats, position, &ours, &theirs);
    find_marks(threats, &targets, us);
}

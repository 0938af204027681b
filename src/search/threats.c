#include "search/threats.h"

#include "search/see.h"

// A piece reaches its neighbours by direction, and parries on its own square too.
#define ON(reaches) ((reaches)*0xff)
#define FOR_BLACK(jump, slant, ahead, side, back_slant, back)                                      \
    {                                                                                              \
        {                                                                                          \
            {ON(jump), ON(slant), ON(side), ON(back_slant)},                                       \
                {0, ON(ahead), MARK_BREACH, ON(back)}, {                                           \
                ON(jump), ON(slant), ON(side), ON(back_slant)                                      \
            }                                                                                      \
        }                                                                                          \
    }
#define FOR_WHITE(jump, slant, ahead, side, back_slant, back)                                      \
    {                                                                                              \
        {                                                                                          \
            {ON(back_slant), ON(side), ON(slant), ON(jump)},                                       \
                {ON(back), MARK_BREACH, ON(ahead), 0}, {                                           \
                ON(back_slant), ON(side), ON(slant), ON(jump)                                      \
            }                                                                                      \
        }                                                                                          \
    }
// clang-format off
#define REACHES(FOR) {                         \
    [PAWN] = FOR(0, 0, 1, 0, 0, 0),            \
    [LANCE] = FOR(0, 0, 1, 0, 0, 0),           \
    [KNIGHT] = FOR(1, 0, 0, 0, 0, 0),          \
    [SILVER] = FOR(0, 1, 1, 0, 1, 0),          \
    [BISHOP] = FOR(0, 1, 0, 0, 1, 0),          \
    [ROOK] = FOR(0, 0, 1, 1, 0, 1),            \
    [GOLD] = FOR(0, 1, 1, 1, 0, 1),            \
    [KING] = FOR(0, 1, 1, 1, 1, 1),            \
    [TOKIN] = FOR(0, 1, 1, 1, 0, 1),           \
    [PROMOTED_LANCE] = FOR(0, 1, 1, 1, 0, 1),  \
    [PROMOTED_KNIGHT] = FOR(0, 1, 1, 1, 0, 1), \
    [PROMOTED_SILVER] = FOR(0, 1, 1, 1, 0, 1), \
    [HORSE] = FOR(0, 1, 1, 1, 1, 1),           \
    [DRAGON] = FOR(0, 1, 1, 1, 1, 1)}
// clang-format on

const ReachMask reach_masks[COLOR_COUNT][TYPE_COUNT] = {REACHES(FOR_BLACK), REACHES(FOR_WHITE)};

typedef struct {
    Bitboard once, twice;
    Bitboard by_pawns, by_minors; // tokins count as pawns, and the second includes the first
} Coverage;

static inline void coverage_add(Coverage *coverage, Bitboard squares) {
    coverage->twice |= coverage->once & squares;
    coverage->once |= squares;
}

SPECIALISED Coverage coverage_of(const Position *position, Color color) {
    const Bitboard *movers = position->movers;
    const Bitboard pieces = position->by_color[color];
    const Bitboard occupied = position_occupied(position);
    Coverage coverage = {.once = attacks_pawns(color, pieces & movers[PAWN])};
    coverage.by_pawns = coverage.once;
    FOR_EACH_SQUARE (from, pieces & (movers[KNIGHT] | movers[SILVER] | movers[GOLD])) {
        const Bitboard steps = attack_tables.steps[position->board[from]][from];
        coverage_add(&coverage, steps);
        coverage.by_pawns |= piece_type(position->board[from]) == TOKIN ? steps : 0;
    }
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
        threats->marks[mark_index(square)] = MARK_ATTACKED;
    }
    threats->hanging = hanging;
    threats->loss = worst;
}

static inline void mark_targets(Threats *threats, const Position *position, Bitboard attacked) {
    const Color them = color_other(position->side);
    const Square king = position->kings[them];
    FOR_EACH_SQUARE (square, position->by_color[them] & ~position->movers[PAWN]) {
        const bool is_major = worth_of(piece_type(position->board[square])) == WORTH_MAJOR;
        const int prey = MARK_PREY << (!bitboard_has(attacked, square) + 2 * is_major);
        threats->marks[mark_index(square)] = (uint8_t)(square == king ? MARK_KING : prey);
    }
    FOR_EACH_SQUARE (square, attacks_king(king))
        threats->marks[mark_index(square)] |= MARK_CASTLE;
    FOR_EACH_SQUARE (square, attacks_king(position->kings[position->side]) & attacked)
        threats->marks[mark_index(square)] |= MARK_BREACH;
}

static inline void find_landings(Threats *threats, const Coverage *ours, const Coverage *theirs) {
    const Bitboard by_less[WORTH_COUNT] = {0, theirs->by_pawns, theirs->by_minors};
    for (int drops = 0; drops < 2; drops++) {
        // A piece that moves to a square no longer defends it.
        const Bitboard loose = theirs->once & ~(drops ? ours->once : ours->twice);
        for (Worth worth = WORTH_PAWN; worth < WORTH_COUNT; worth++) {
            const Bitboard low = loose | (theirs->once & ~by_less[worth]);
            const Bitboard high = loose | by_less[worth];
            for (int word = 0; word < 2; word++) {
                threats->landings[drops][worth][word][0] = (uint64_t)(low >> 64 * word);
                threats->landings[drops][worth][word][1] = (uint64_t)(high >> 64 * word);
            }
        }
    }
}

void threats_find(Threats *threats, const Position *position) {
    const Coverage ours = coverage_of(position, position->side);
    const Coverage theirs = coverage_of(position, color_other(position->side));
    // In two parts, or compilers choose a string instruction that is slow to start.
    enum { HALF = sizeof threats->marks / 2 };
    memset(threats->marks, 0, HALF);
    memset(threats->marks + HALF, 0, sizeof threats->marks - HALF);
    find_hanging(threats, position, &ours, &theirs);
    mark_targets(threats, position, theirs.once);
    find_landings(threats, &ours, &theirs);
}

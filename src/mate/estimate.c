#include "mate/estimate.h"

#include "mate/weights.h"

// By the log-odds z of a quick mate, in quarters from -12 to 4. The curves are
// 16 (1 + exp(-z))^0.42 and 1 + 12 (1 + exp(z + 3))^0.28.
enum { CURVE_POINTS = 64, CURVE_ZERO = 48, CURVE_STEP = WEIGHT_ONE / 4 };

static const uint16_t proof_curve[CURVE_POINTS] = {
    2376, 2139, 1926, 1734, 1561, 1406, 1266, 1139, 1026, 924, 832, 749, 674, 607, 546, 492,
    443,  399,  359,  323,  291,  262,  236,  213,  191,  172, 155, 140, 126, 114, 102, 92,
    83,   75,   68,   61,   55,   50,   46,   41,   38,   35,  32,  29,  27,  25,  24,  22,
    21,   20,   19,   19,   18,   18,   17,   17,   17,   17,  16,  16,  16,  16,  16,  16};
static const uint16_t disproof_curve[CURVE_POINTS] = {
    13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13,
    13, 13, 13, 13, 13, 13, 13, 14, 14, 14, 14, 14, 15, 15, 16, 16, 17, 18, 19, 20, 21, 22,
    23, 25, 26, 28, 30, 32, 34, 36, 39, 42, 45, 48, 51, 55, 59, 63, 67, 72, 77, 83};

// The proof curve is scaled by these, in sixteenths: a check has all its answers still to come.
enum { CHECK_SCALE = 21, EVASION_SCALE = 13 };

static inline int curve_point(const TraitWeights weights, const Traits *traits) {
    int sum = CURVE_ZERO * CURVE_STEP;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        sum += weights[trait][traits->of[trait]];
    return clamp_int(sum, 0, CURVE_POINTS * CURVE_STEP - 1) / CURVE_STEP;
}

static inline void raise_to(Effort *effort, int estimate) {
    *effort = (Effort)max_int((int)*effort, estimate);
}

void estimate_children(const Position *position, bool attacking, Child *children, int count) {
    int first = 0;
    while (first < count && children[first].value.work > 0)
        first++;
    if (first == count)
        return;

    Survey survey;
    survey_take(&survey, position, attacking ? position->side : color_other(position->side));
    for (int i = first; i < count; i++) {
        Value *value = &children[i].value;
        if (value->work > 0)
            continue;
        const Move move = children[i].move & ~MOVE_FREE;
        const Traits traits =
            attacking ? traits_of_check(&survey, move) : traits_of_evasion(&survey, move);
        const int point = curve_point(attacking ? check_weights : evasion_weights, &traits);
        raise_to(&value->proof,
                 proof_curve[point] * (attacking ? CHECK_SCALE : EVASION_SCALE) / 16);
        raise_to(&value->disproof, disproof_curve[point]);
    }
}

#include "mate/estimate.h"

#include "mate/weights.h"

// By the log-odds z of a quick mate, in quarters from -12 to 4. The curves are
// 16 (1 + exp(1 - z))^0.34 and 1 + 12 (1 + exp(z + 4))^0.43.
enum { CURVE_POINTS = 64, CURVE_ZERO = 48, CURVE_STEP = WEIGHT_ONE * WEIGHT_ONE / 4 };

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

static inline int curve_point(const TraitWeights *weights, const Traits *traits) {
    const int sum = CURVE_ZERO * CURVE_STEP + weights_log_odds(weights, traits);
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
        const int point = curve_point(attacking ? &check_weights : &evasion_weights, &traits);
        raise_to(&value->proof,
                 proof_curve[point] * (attacking ? CHECK_SCALE : EVASION_SCALE) / 16);
        raise_to(&value->disproof, disproof_curve[point]);
    }
}

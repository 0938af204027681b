#include "eval/evaluator.h"

void eval_init(void) {
    shogi_init();
    features_init();
}

static inline const int16_t *row_of(const Weights *weights, Feature feature) {
    return weights->rows + (size_t)feature * (size_t)weights->lanes;
}

// Sums a view's lanes into `out`, and returns the sum of its piece-square values.
static int32_t sum_view(const Weights *weights, const Kernel *kernel, View view,
                        const Feature *features, int count, int16_t *out) {
    const int16_t *rows[MAX_ACTIVE_FEATURES + 1] = {weights->biases};
    int32_t value = 0;
    for (int i = 0; i < count; i++) {
        rows[i + 1] = row_of(weights, view[features[i]]);
        value += weights->values[view[features[i]]];
    }
    kernel->sum_rows(out, rows, count + 1, weights->lanes);
    return value;
}

static inline int combine(const Weights *weights, int32_t value_lead, int32_t activation) {
    const int64_t lanes =
        (int64_t)activation * weights->scale / (LANE_UNIT * LANE_UNIT * OUTPUT_UNIT);
    // Each view values every piece, so their difference counts it twice.
    return clamp_int(weights->tempo + value_lead / (2 * VALUE_UNIT) + (int)lanes, -EVAL_LIMIT,
                     EVAL_LIMIT);
}

static inline int16_t *lanes_at(Evaluator *evaluator, int ply, Color color) {
    return evaluator->lanes + (ply * COLOR_COUNT + (int)color) * evaluator->weights.lanes;
}

static void refresh(Evaluator *evaluator, const Position *position, Color color) {
    EvalPly *now = &evaluator->plies[evaluator->ply];
    Feature features[MAX_ACTIVE_FEATURES];
    const int count = features_list(position, features);
    now->values[color] = sum_view(&evaluator->weights, evaluator->kernel, now->views[color],
                                  features, count, lanes_at(evaluator, evaluator->ply, color));
    now->summed[color] = true;
}

void evaluator_start(Evaluator *evaluator, const Weights *weights, const Kernel *kernel,
                     const Position *position) {
    evaluator->weights = *weights;
    evaluator->kernel = kernel;
    evaluator->ply = 0;
    for (Color color = BLACK; color <= WHITE; color++) {
        evaluator->plies[0].views[color] = features_view(color, position->kings[color]);
        refresh(evaluator, position, color);
    }
}

static inline void apply_change(Evaluator *evaluator, int ply, Color color) {
    const Weights *weights = &evaluator->weights;
    EvalPly *now = &evaluator->plies[ply];
    const View view = now->views[color];
    int16_t *out = lanes_at(evaluator, ply, color);
    const int16_t *in = lanes_at(evaluator, ply - 1, color);

    const Feature added = view[now->added[0]];
    const Feature removed = view[now->removed[0]];
    int32_t value = now[-1].values[color] + weights->values[added] - weights->values[removed];
    if (now->captures) {
        const Feature in_hand = view[now->added[1]];
        const Feature taken = view[now->removed[1]];
        value += weights->values[in_hand] - weights->values[taken];
        evaluator->kernel->replace_two(
            out, in, (const int16_t *[]){row_of(weights, added), row_of(weights, in_hand)},
            (const int16_t *[]){row_of(weights, removed), row_of(weights, taken)}, weights->lanes);
    } else {
        evaluator->kernel->replace_one(out, in, row_of(weights, added), row_of(weights, removed),
                                       weights->lanes);
    }
    now->values[color] = value;
    now->summed[color] = true;
}

static inline void catch_up(Evaluator *evaluator, const Position *position, Color color) {
    const EvalPly *plies = evaluator->plies;
    int ply = evaluator->ply;
    for (; !plies[ply].summed[color]; ply--) {
        if (UNLIKELY(plies[ply].views[color] != plies[ply - 1].views[color])) {
            refresh(evaluator, position, color);
            return;
        }
    }
    while (ply < evaluator->ply)
        apply_change(evaluator, ++ply, color);
}

int evaluator_score(Evaluator *evaluator, const Position *position) {
    catch_up(evaluator, position, BLACK);
    catch_up(evaluator, position, WHITE);
    const Color us = position->side;
    const Color them = color_other(us);
    const Weights *weights = &evaluator->weights;
    const EvalPly *now = &evaluator->plies[evaluator->ply];
    return combine(weights, now->values[us] - now->values[them],
                   evaluator->kernel->activate(lanes_at(evaluator, evaluator->ply, us),
                                               lanes_at(evaluator, evaluator->ply, them),
                                               weights->output, weights->lanes));
}

int eval_without(const Weights *weights, const Position *position, Feature missing) {
    Feature features[MAX_ACTIVE_FEATURES];
    int count = features_list(position, features);
    for (int i = 0; i < count; i++) {
        if (features[i] == missing) {
            features[i] = features[--count];
            break;
        }
    }
    _Alignas(CACHE_LINE) int16_t lanes[COLOR_COUNT][MAX_LANES];
    int32_t values[COLOR_COUNT];
    for (Color color = BLACK; color <= WHITE; color++)
        values[color] =
            sum_view(weights, &kernel_portable, features_view(color, position->kings[color]),
                     features, count, lanes[color]);
    const Color us = position->side;
    const Color them = color_other(us);
    return combine(
        weights, values[us] - values[them],
        kernel_portable.activate(lanes[us], lanes[them], weights->output, weights->lanes));
}

int eval_position(const Weights *weights, const Position *position) {
    return eval_without(weights, position, FEATURE_COUNT);
}

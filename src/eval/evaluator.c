#include "eval/evaluator.h"

static inline int32_t value_change(const Weights *weights, const RowDifference *rows) {
    int32_t change = 0;
    for (int i = 0; weights->values && i < rows->added_count; i++)
        change += weights->values[rows->added[i]];
    for (int i = 0; weights->values && i < rows->removed_count; i++)
        change -= weights->values[rows->removed[i]];
    return change;
}

// YaneuraOu's networks add a bucket's first row for each piece that a handicap has taken away.
static inline void add_out_of_play(const Weights *weights, const Perspective *perspective,
                                   int count, RowDifference *rows) {
    for (int i = 0; i < count && !weights_are_tokins(weights); i++)
        rows->added[rows->added_count++] = perspective->first_row;
}

static inline int32_t finish(const Weights *weights, const Kernel *kernel, const Position *position,
                             const int16_t *ours, const int16_t *theirs, int32_t value_lead) {
    const Shape *shape = &weights->shape;
    const int stack =
        shape->stack_count > 1 ? stack_rule_choose(shape->rule, weights->progress, position) : 0;
    const int32_t sum = kernel->propagate(weights, stack, ours, theirs);
    if (shape->activation != ACTIVATION_SQUARED)
        return (int32_t)((uint32_t)sum + (uint32_t)value_lead);
    // Each side values every piece, so their difference counts it twice.
    return weights->tempo + value_lead / (2 * VALUE_UNIT) +
           (int32_t)((int64_t)sum * weights->scale / (SQUARED_UNIT * SQUARED_UNIT * WEIGHT_UNIT));
}

// HalfKPE9 has a table for each number of attackers of a piece, own and enemy, up to two.
static void add_attack_counts(const Position *position, Color viewer,
                              const FeatureDifference *features, RowDifference *rows) {
    int32_t *row = rows->added;
    for (int i = 0; i < features->added_count && features->added[i] < FIRST_HAND_FEATURE; i++) {
        const Square square = features->added[i] % SQUARE_COUNT;
        if (piece_type(position->board[square]) == KING)
            continue;
        int table = 0;
        for (int turn = 0; turn < COLOR_COUNT; turn++) {
            const Bitboard attackers = position_attackers(position, (Color)((int)viewer ^ turn),
                                                          square, position_occupied(position));
            table = 3 * table + (attackers != 0) + bitboard_has_several(attackers);
        }
        *row++ += table * SQUARE_COUNT * BONA_PIECES;
    }
}

static int32_t output_from_nothing(const Weights *weights, const Kernel *kernel,
                                   const Position *position, Feature missing) {
    const Placement placement = placement_of(position);
    FeatureDifference features;
    placement_compare(&(Placement){0}, &placement, &features);
    const int count = features.added_count;
    features.added_count = 0;
    for (int i = 0; i < count; i++)
        if (features.added[i] != missing)
            features.added[features.added_count++] = features.added[i];
    const int out_of_play = position_pieces_out_of_play(position) + (features.added_count < count);

    _Alignas(CACHE_LINE) int16_t accumulators[COLOR_COUNT][MAX_WIDTH];
    int32_t values[COLOR_COUNT];
    for (Color color = BLACK; color <= WHITE; color++) {
        const Perspective *perspective = weights->map->by_king[color][position->kings[color]];
        RowDifference rows;
        perspective_see(perspective, &features, &rows);
        if (weights->shape.features == FEATURES_HALFKPE9)
            add_attack_counts(position, color, &features, &rows);
        add_out_of_play(weights, perspective, out_of_play, &rows);
        kernel->update(weights, &rows, weights->biases, accumulators[color]);
        values[color] = value_change(weights, &rows);
    }
    const Color us = position->side;
    const Color them = color_other(us);
    return finish(weights, kernel, position, accumulators[us], accumulators[them],
                  values[us] - values[them]);
}

int32_t eval_output(const Weights *weights, const Position *position, Feature missing) {
    return output_from_nothing(weights, kernel_supported(0), position, missing);
}

static inline int16_t *accumulator_at(Evaluator *evaluator, int ply, Color color) {
    return evaluator->accumulators +
           (PERSPECTIVE_COUNT + ply * COLOR_COUNT + (int)color) * evaluator->weights.stride;
}

static void refresh(Evaluator *evaluator, const Position *position, Color color) {
    const Weights *weights = &evaluator->weights;
    EvalPly *now = &evaluator->plies[evaluator->ply];
    const Perspective *perspective = now->perspectives[color];
    AccumulatorCache *cache = &evaluator->caches[perspective->number];
    int16_t *cached = evaluator->accumulators + perspective->number * weights->stride;

    const int out_of_play = position_pieces_out_of_play(position);
    const bool is_fresh = !cache->is_filled || cache->out_of_play != out_of_play;
    if (is_fresh)
        *cache = (AccumulatorCache){.out_of_play = out_of_play, .is_filled = true};
    const Placement placement = placement_of(position);
    FeatureDifference features;
    placement_compare(&cache->placement, &placement, &features);
    RowDifference rows;
    perspective_see(perspective, &features, &rows);
    add_out_of_play(weights, perspective, is_fresh ? out_of_play : 0, &rows);
    evaluator->kernel->update(weights, &rows, is_fresh ? weights->biases : cached, cached);
    cache->placement = placement;
    cache->value += value_change(weights, &rows);

    rows.added_count = rows.removed_count = 0;
    evaluator->kernel->update(weights, &rows, cached,
                              accumulator_at(evaluator, evaluator->ply, color));
    now->values[color] = cache->value;
    now->is_current[color] = true;
}

void evaluator_jump(Evaluator *evaluator, const Position *position) {
    evaluator->ply = 0;
    for (Color color = BLACK; color <= WHITE; color++) {
        evaluator->plies[0].perspectives[color] =
            evaluator->weights.map->by_king[color][position->kings[color]];
        refresh(evaluator, position, color);
    }
}

void evaluator_start(Evaluator *evaluator, const Weights *weights, const Kernel *kernel,
                     const Position *position) {
    evaluator->weights = *weights;
    evaluator->kernel = kernel;
    for (int i = 0; i < PERSPECTIVE_COUNT; i++)
        evaluator->caches[i].is_filled = false;
    evaluator_jump(evaluator, position);
}

void evaluator_prefetch(const Evaluator *evaluator) {
    // The processor's own prefetcher follows a row from there on.
    enum { NUMBERS_PER_LINE = CACHE_LINE / sizeof(int16_t), LEAD = 2 * NUMBERS_PER_LINE };
    const Weights *weights = &evaluator->weights;
    const EvalPly *now = &evaluator->plies[evaluator->ply];
    for (Color color = BLACK; color <= WHITE; color++) {
        int32_t rows[2 * (COUNT_OF(now->added) + COUNT_OF(now->removed)) + 1];
        int count = perspective_rows(now->perspectives[color], now->added, now->changes, rows);
        count +=
            perspective_rows(now->perspectives[color], now->removed, now->changes, rows + count);
        for (int i = 0; i < count; i++)
            for (int at = 0; at < min_int(weights->stride, LEAD); at += NUMBERS_PER_LINE)
                __builtin_prefetch(weights->rows + (ptrdiff_t)rows[i] * weights->stride + at);
    }
}

static inline void apply_move(Evaluator *evaluator, int ply, Color color) {
    EvalPly *now = &evaluator->plies[ply];
    const Perspective *perspective = now->perspectives[color];
    RowDifference rows;
    rows.added_count = perspective_rows(perspective, now->added, now->changes, rows.added);
    rows.removed_count = perspective_rows(perspective, now->removed, now->changes, rows.removed);
    evaluator->kernel->update(&evaluator->weights, &rows, accumulator_at(evaluator, ply - 1, color),
                              accumulator_at(evaluator, ply, color));
    now->values[color] = now[-1].values[color] + value_change(&evaluator->weights, &rows);
    now->is_current[color] = true;
}

static inline void catch_up(Evaluator *evaluator, const Position *position, Color color) {
    const EvalPly *plies = evaluator->plies;
    int ply = evaluator->ply;
    for (; !plies[ply].is_current[color]; ply--) {
        if (UNLIKELY(plies[ply].perspectives[color] != plies[ply - 1].perspectives[color])) {
            refresh(evaluator, position, color);
            return;
        }
    }
    while (ply < evaluator->ply)
        apply_move(evaluator, ++ply, color);
}

int32_t evaluator_output(Evaluator *evaluator, const Position *position) {
    const Weights *weights = &evaluator->weights;
    // A move changes attack counts all over the board.
    if (UNLIKELY(weights->shape.features == FEATURES_HALFKPE9))
        return output_from_nothing(weights, evaluator->kernel, position, NO_FEATURE);
    catch_up(evaluator, position, BLACK);
    catch_up(evaluator, position, WHITE);
    const Color us = position->side;
    const Color them = color_other(us);
    const int ply = evaluator->ply;
    return finish(weights, evaluator->kernel, position, accumulator_at(evaluator, ply, us),
                  accumulator_at(evaluator, ply, them),
                  evaluator->plies[ply].values[us] - evaluator->plies[ply].values[them]);
}

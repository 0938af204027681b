// The forward and backward passes, a run of samples at a time. A kernel defines KERNEL_TARGET and
// VECTOR_BYTES, then includes this file.
#include "os/memory.h"
#include "train/backprop.h"

#include <math.h>

typedef float Floats __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));

enum { FLOATS = VECTOR_BYTES / 4, LONG_TILE = VECTOR_BYTES == 64 ? 16 : 8, NO_PARENT = -1 };

// Positions that differ in so many places have little in common, and their difference has as many
// rows as either.
enum { FARTHEST = 30 };

#define KERNEL_INLINE KERNEL_TARGET SPECIALISED
#define UNROLLED _Pragma("GCC unroll 16")

// What the engine's shifts make of the product of two ones, and of the square of one.
#define PRODUCT_OF_ONES ((float)PAIRWISE_UNIT * PAIRWISE_UNIT / 512 / ACTIVATION_UNIT)

// One side's accumulator is that of the nearest earlier sample, its parent, and some rows. Going
// back, its slopes are added to the parent's, so a row gets the gradient of all that have it.
typedef struct {
    int parent;
    float value; // the sum of the piece-square values; going back, its slope
    RowDifference rows;
    _Alignas(CACHE_LINE) float sums[TOKIN_MAX_WIDTH]; // going back, their slopes
} Link;

// The nearest earlier sample, wherever its kings are.
typedef struct {
    int index, distance;
} Neighbour;

// What the forward pass leaves for the backward one. Matrices have a row for each sample.
typedef struct {
    const Model *model;
    Model *gradient;
    const Sample *samples;
    int count;
    FeatureMap map;
    Link links[RUN_LENGTH][COLOR_COUNT];
    Neighbour neighbours[RUN_LENGTH];
    float logits[RUN_LENGTH]; // going back, their slopes
    _Alignas(CACHE_LINE) float products[RUN_LENGTH * TOKIN_MAX_WIDTH];
    float first_sums[RUN_LENGTH * TOKIN_MAX_HIDDEN];
    float first_out[RUN_LENGTH * 2 * TOKIN_MAX_HIDDEN];
    float second_out[RUN_LENGTH * TOKIN_MAX_HIDDEN];
    float transposed[2][TOKIN_MAX_HIDDEN * TOKIN_MAX_WIDTH]; // the first two layers' weights
} Pass;

KERNEL_INLINE float clip(float number) {
    const float positive = number > 0 ? number : 0;
    return positive < 1 ? positive : 1;
}

KERNEL_INLINE bool is_unclipped(float number) {
    return (number > 0) & (number < 1);
}

// The backward pass takes no notice of the rounding.
KERNEL_INLINE void round_down(const Pass *pass, float *numbers, int count) {
    for (int i = 0; pass->model->rounds && i < count; i++)
        numbers[i] = (float)(int)(numbers[i] * ACTIVATION_UNIT) * (1.0F / ACTIVATION_UNIT);
}

KERNEL_INLINE int distance(const Placement *a, const Placement *b) {
    enum { COMPARED = 96 }; // whole vectors: the board, and one hand to stand for both
    uint8_t count = 0;
    for (int i = 0; i < COMPARED; i++)
        count += ((const uint8_t *)a)[i] != ((const uint8_t *)b)[i];
    return count;
}

KERNEL_INLINE void find_links(Pass *pass, int index) {
    const Sample *samples = pass->samples;
    const Sample *sample = &samples[index];
    int distances[RUN_LENGTH];
    int closest = FARTHEST * RUN_LENGTH;
    for (int i = 0; i < index; i++) {
        distances[i] = distance(&sample->placement, &samples[i].placement);
        closest = min_int(closest, distances[i] * RUN_LENGTH + i);
    }
    pass->neighbours[index] = (Neighbour){closest % RUN_LENGTH, closest / RUN_LENGTH};
    FeatureDifference features;
    for (Color color = BLACK; color <= WHITE; color++) {
        int nearest = FARTHEST * RUN_LENGTH;
        for (int i = 0; i < index; i++)
            nearest = min_int(nearest, samples[i].kings[color] == sample->kings[color]
                                           ? distances[i] * RUN_LENGTH + i
                                           : INT32_MAX);
        Link *link = &pass->links[index][color];
        link->parent = nearest < FARTHEST * RUN_LENGTH ? nearest % RUN_LENGTH : NO_PARENT;
        if (color == BLACK || link->parent != link[-1].parent)
            placement_compare(link->parent == NO_PARENT ? &(Placement){0}
                                                        : &samples[link->parent].placement,
                              &sample->placement, &features);
        perspective_see(pass->map.by_king[color][sample->kings[color]], &features, &link->rows);
    }
}

KERNEL_INLINE void sum_tile(const Model *model, Link *link, const float *from, int first,
                            int length) {
    const ptrdiff_t width = model->shape.width;
    Floats sums[LONG_TILE];
    UNROLLED for (int i = 0; i < length; i++) sums[i] = ((const Floats *)(from + first))[i];
    for (int row = 0; row < link->rows.added_count; row++) {
        const Floats *terms = (const Floats *)(model->rows + link->rows.added[row] * width + first);
        UNROLLED for (int i = 0; i < length; i++) sums[i] += terms[i];
    }
    for (int row = 0; row < link->rows.removed_count; row++) {
        const Floats *terms =
            (const Floats *)(model->rows + link->rows.removed[row] * width + first);
        UNROLLED for (int i = 0; i < length; i++) sums[i] -= terms[i];
    }
    UNROLLED for (int i = 0; i < length; i++)((Floats *)(link->sums + first))[i] = sums[i];
}

KERNEL_INLINE void spread_tile(Model *gradient, const Link *link, float *to, int first,
                               int length) {
    const ptrdiff_t width = gradient->shape.width;
    float *rows = gradient->rows + first;
    const int added = link->rows.added_count;
    const int removed = link->rows.removed_count;
    Floats slopes[LONG_TILE];
    UNROLLED for (int i = 0; i < length; i++) {
        slopes[i] = ((const Floats *)(link->sums + first))[i];
        ((Floats *)(to + first))[i] += slopes[i];
    }
    for (int row = 0; row < added; row++) {
        Floats *sums = (Floats *)(rows + link->rows.added[row] * width);
        UNROLLED for (int i = 0; i < length; i++) sums[i] += slopes[i];
    }
    for (int row = 0; row < removed; row++) {
        Floats *sums = (Floats *)(rows + link->rows.removed[row] * width);
        UNROLLED for (int i = 0; i < length; i++) sums[i] -= slopes[i];
    }
}

// A tile stays in registers while the rows pass. Shorter ones take what the long ones leave.
#define FOR_EACH_TILE(width, call, ...)                                                            \
    do {                                                                                           \
        int first = 0;                                                                             \
        for (; first + LONG_TILE * FLOATS <= (width); first += LONG_TILE * FLOATS)                 \
            call(__VA_ARGS__, first, LONG_TILE);                                                   \
        for (; first + 8 * FLOATS <= (width); first += 8 * FLOATS)                                 \
            call(__VA_ARGS__, first, 8);                                                           \
        for (; first + 4 * FLOATS <= (width); first += 4 * FLOATS)                                 \
            call(__VA_ARGS__, first, 4);                                                           \
        for (; first < (width); first += 2 * FLOATS)                                               \
            call(__VA_ARGS__, first, 2);                                                           \
    } while (false)

KERNEL_TARGET static void accumulate(Pass *pass) {
    const Model *model = pass->model;
    for (int index = 0; index < pass->count; index++)
        find_links(pass, index);
    for (Color color = BLACK; color <= WHITE; color++) {
        for (int index = 0; index < pass->count; index++) {
            Link *link = &pass->links[index][color];
            const Link *parent =
                link->parent == NO_PARENT ? NULL : &pass->links[link->parent][color];
            FOR_EACH_TILE(model->shape.width, sum_tile, model, link,
                          parent ? parent->sums : model->biases);
            float value = parent ? parent->value : 0;
            for (int i = 0; i < link->rows.added_count; i++)
                value += model->values[link->rows.added[i]];
            for (int i = 0; i < link->rows.removed_count; i++)
                value -= model->values[link->rows.removed[i]];
            link->value = value;
        }
    }
}

KERNEL_TARGET static void spread(Pass *pass) {
    Model *gradient = pass->gradient;
    for (Color color = BLACK; color <= WHITE; color++) {
        for (int index = pass->count; index-- > 0;) {
            const Link *link = &pass->links[index][color];
            Link *parent = link->parent == NO_PARENT ? NULL : &pass->links[link->parent][color];
            FOR_EACH_TILE(gradient->shape.width, spread_tile, gradient, link,
                          parent ? parent->sums : gradient->biases);
            const float slope = link->value;
            for (int i = 0; i < link->rows.added_count; i++)
                gradient->values[link->rows.added[i]] += slope;
            for (int i = 0; i < link->rows.removed_count; i++)
                gradient->values[link->rows.removed[i]] -= slope;
            if (parent)
                parent->value += slope;
        }
    }
}

// The mover's for turn 0.
KERNEL_INLINE Link *link_of(Pass *pass, int index, int turn) {
    return &pass->links[index][pass->samples[index].side ^ turn];
}

KERNEL_TARGET static void forward_squared(Pass *pass) {
    const int width = pass->model->shape.width;
    for (int index = 0; index < pass->count; index++) {
        float totals[TOKIN_WIDTH_STEP] = {*pass->model->tempo};
        for (int turn = 0; turn < COLOR_COUNT; turn++) {
            const float *sums = link_of(pass, index, turn)->sums;
            const float *output = pass->model->output + turn * width;
            for (ptrdiff_t first = 0; first < width; first += TOKIN_WIDTH_STEP)
                for (int i = 0; i < TOKIN_WIDTH_STEP; i++)
                    totals[i] += clip(sums[first + i]) * clip(sums[first + i]) * output[first + i];
        }
        UNROLLED for (int half = TOKIN_WIDTH_STEP / 2; half > 0; half /= 2) {
            for (int i = 0; i < half; i++)
                totals[i] += totals[half + i];
        }
        pass->logits[index] = totals[0];
    }
}

KERNEL_TARGET static void backward_squared(Pass *pass) {
    const int width = pass->model->shape.width;
    for (int index = 0; index < pass->count; index++) {
        const float slope = pass->logits[index];
        *pass->gradient->tempo += slope;
        for (int turn = 0; turn < COLOR_COUNT; turn++) {
            float *restrict sums = link_of(pass, index, turn)->sums;
            float *restrict output_gradient = pass->gradient->output + turn * width;
            const float *restrict output = pass->model->output + turn * width;
            for (int i = 0; i < width; i++) {
                const float clipped = clip(sums[i]);
                output_gradient[i] += slope * clipped * clipped;
                sums[i] = (clipped < 1 ? clipped : 0) * 2 * slope * output[i];
            }
        }
    }
}

// A matrix whose rows and columns may lie either way.
typedef struct {
    const float *numbers;
    ptrdiff_t row_step, column_step;
} Matrix;

// out[rows][columns] = start + a[rows][depth] b[depth][columns]. `start` is the same for all rows,
// unless it is `out` itself, and may be NULL. The sizes are multiples of 16.
KERNEL_INLINE void multiply(float *out, const float *start, Matrix a, const float *b, int rows,
                            int depth, ptrdiff_t columns) {
    enum { ROWS = 8 };
    for (ptrdiff_t row = 0; row < rows; row += ROWS) {
        for (ptrdiff_t column = 0; column < columns; column += FLOATS) {
            Floats sums[ROWS];
            UNROLLED for (int i = 0; i < ROWS; i++) sums[i] =
                start ? *(const Floats *)(start + (start == out) * (row + i) * columns + column)
                      : (Floats){0};
            for (ptrdiff_t k = 0; k < depth; k++) {
                const Floats factors = *(const Floats *)(b + k * columns + column);
                UNROLLED for (int i = 0; i < ROWS; i++) sums[i] +=
                    a.numbers[(row + i) * a.row_step + k * a.column_step] * factors;
            }
            UNROLLED for (int i = 0; i < ROWS; i++) *
                (Floats *)(out + (row + i) * columns + column) = sums[i];
        }
    }
}

KERNEL_TARGET static void forward_layer(const Pass *pass, int layer, const float *in, float *out) {
    const int inputs = shape_inputs(pass->model->shape, layer);
    const ModelLayer *at = &pass->model->layers[layer];
    multiply(out, at->biases, (Matrix){in, inputs, 1}, at->weights, RUN_LENGTH, inputs,
             shape_outputs(pass->model->shape, layer));
}

// Replaces the inputs with their slopes.
KERNEL_TARGET static void backward_layer(const Pass *pass, int layer, float *in,
                                         const float *slopes) {
    const int inputs = shape_inputs(pass->model->shape, layer);
    const int outputs = shape_outputs(pass->model->shape, layer);
    const ModelLayer *at = &pass->gradient->layers[layer];
    for (int index = 0; index < RUN_LENGTH; index++)
        for (int i = 0; i < outputs; i += FLOATS)
            *(Floats *)(at->biases + i) += *(const Floats *)(slopes + index * outputs + i);
    multiply(at->weights, at->weights, (Matrix){in, 1, inputs}, slopes, inputs, RUN_LENGTH,
             outputs);
    multiply(in, NULL, (Matrix){slopes, outputs, 1}, pass->transposed[layer], RUN_LENGTH, outputs,
             inputs);
}

KERNEL_TARGET static void forward_layers(Pass *pass) {
    const Shape shape = pass->model->shape;
    const int half = shape.width / 2;
    for (int i = 0; i < COLOR_COUNT * pass->count; i++) {
        const float *restrict sums = link_of(pass, i / COLOR_COUNT, i % COLOR_COUNT)->sums;
        float *restrict products = pass->products + i * half;
        for (int j = 0; j < half; j++)
            products[j] = clip(sums[j]) * clip(sums[half + j]) * PRODUCT_OF_ONES;
        round_down(pass, products, half);
    }
    forward_layer(pass, 0, pass->products, pass->first_sums);
    for (int index = 0; index < RUN_LENGTH; index++) {
        const float *restrict sums = pass->first_sums + index * shape.hidden[0];
        float *restrict out = pass->first_out + index * 2 * shape.hidden[0];
        for (int i = 0; i < shape.hidden[0]; i++) {
            out[i] = clip(sums[i] * sums[i] * PRODUCT_OF_ONES);
            out[shape.hidden[0] + i] = clip(sums[i]);
        }
    }
    round_down(pass, pass->first_out, RUN_LENGTH * 2 * shape.hidden[0]);
    forward_layer(pass, 1, pass->first_out, pass->second_out);
    for (int i = 0; i < RUN_LENGTH * shape.hidden[1]; i++)
        pass->second_out[i] = clip(pass->second_out[i]);
    round_down(pass, pass->second_out, RUN_LENGTH * shape.hidden[1]);
    const ModelLayer *last = &pass->model->layers[LAYER_COUNT - 1];
    for (int index = 0; index < pass->count; index++) {
        float logit = *last->biases;
        for (int i = 0; i < shape.hidden[1]; i++)
            logit += pass->second_out[index * shape.hidden[1] + i] * last->weights[i];
        pass->logits[index] = logit;
    }
}

KERNEL_TARGET static void backward_layers(Pass *pass) {
    const Shape shape = pass->model->shape;
    const float *restrict last_weights = pass->model->layers[LAYER_COUNT - 1].weights;
    const ModelLayer *last = &pass->gradient->layers[LAYER_COUNT - 1];
    for (int index = 0; index < RUN_LENGTH; index++) {
        const float slope = index < pass->count ? pass->logits[index] : 0;
        float *restrict out = pass->second_out + index * shape.hidden[1];
        float *restrict weights = last->weights;
        *last->biases += slope;
        for (int i = 0; i < shape.hidden[1]; i++) {
            weights[i] += slope * out[i];
            out[i] = (float)is_unclipped(out[i]) * slope * last_weights[i];
        }
    }
    backward_layer(pass, 1, pass->first_out, pass->second_out);
    for (int index = 0; index < RUN_LENGTH; index++) {
        float *restrict sums = pass->first_sums + index * shape.hidden[0];
        const float *restrict slopes = pass->first_out + index * 2 * shape.hidden[0];
        for (int i = 0; i < shape.hidden[0]; i++) {
            const float scaled = sums[i] * PRODUCT_OF_ONES;
            sums[i] = (float)(scaled * sums[i] < 1) * 2 * scaled * slopes[i] +
                      (float)is_unclipped(sums[i]) * slopes[shape.hidden[0] + i];
        }
    }
    backward_layer(pass, 0, pass->products, pass->first_sums);
    const int half = shape.width / 2;
    for (int i = 0; i < COLOR_COUNT * pass->count; i++) {
        float *restrict low = link_of(pass, i / COLOR_COUNT, i % COLOR_COUNT)->sums;
        float *restrict high = low + half;
        const float *restrict slopes = pass->products + i * half;
        for (int j = 0; j < half; j++) {
            const float slope = slopes[j] * PRODUCT_OF_ONES;
            const float for_low = slope * clip(high[j]);
            const float for_high = slope * clip(low[j]);
            low[j] = is_unclipped(low[j]) ? for_low : 0;
            high[j] = is_unclipped(high[j]) ? for_high : 0;
        }
    }
}

KERNEL_TARGET static void forward(Pass *pass, const Sample *samples, int count) {
    pass->samples = samples;
    pass->count = count;
    accumulate(pass);
    (model_has_layers(pass->model) ? forward_layers : forward_squared)(pass);
    for (int i = 0; i < count; i++)
        pass->logits[i] += (link_of(pass, i, 0)->value - link_of(pass, i, 1)->value) / 2;
}

// The logits must have been replaced with the slopes of the loss against them.
KERNEL_TARGET static void backward(Pass *pass) {
    if (!pass->gradient)
        return;
    for (int i = 0; i < pass->count; i++) {
        link_of(pass, i, 0)->value = pass->logits[i] / 2;
        link_of(pass, i, 1)->value = -pass->logits[i] / 2;
    }
    (model_has_layers(pass->model) ? backward_layers : backward_squared)(pass);
    spread(pass);
}

// Generalised least squares: a sample counts for the part of its miss that its neighbour's does not
// foretell. Otherwise a miss that a whole game shares would be learnt hundreds of times over.
KERNEL_TARGET static float learn_run(Pass *pass, const Sample *samples, int count,
                                     float correlation) {
    forward(pass, samples, count);
    float loss = 0;
    float predicted[RUN_LENGTH], misses[RUN_LENGTH] = {0}, slopes[RUN_LENGTH] = {0};
    for (int i = 0; i < count; i++) {
        const Neighbour neighbour = pass->neighbours[i];
        const float sign = samples[i].side == samples[neighbour.index].side ? 1 : -1;
        const float shared = sign * correlation * (1 - (float)neighbour.distance / FARTHEST);
        predicted[i] = 1 / (1 + expf(-pass->logits[i]));
        misses[i] = predicted[i] - samples[i].target;
        const float news = misses[i] - shared * misses[neighbour.index];
        const float weighted = news / (1 - shared * shared);
        loss += weighted * news;
        slopes[i] += 2 * weighted;
        slopes[neighbour.index] -= 2 * weighted * shared;
    }
    for (int i = 0; i < count; i++)
        pass->logits[i] = slopes[i] * predicted[i] * (1 - predicted[i]);
    backward(pass);
    return loss;
}

// The loss levels off, so a sacrifice that no evaluation can understand does not drag it along.
KERNEL_TARGET static float learn_preference(Pass *pass, const Preference *preference,
                                            float weight) {
    // The lead, in logits, at which one move is e times likelier to be taken for the better.
    const float scale = 0.1F;
    forward(pass, preference->leaves, preference->count);
    const float sign = preference->leaves[0].side == preference->side ? 1 : -1;
    const float chosen = pass->logits[0];
    float loss = pass->logits[0] = 0;
    for (int i = 1; i < preference->count; i++) {
        const float chance = 1 / (1 + expf(sign * (chosen - pass->logits[i]) / scale));
        loss += weight / MAX_RIVALS * chance;
        pass->logits[i] = sign * weight / MAX_RIVALS * chance * (1 - chance) / scale;
        pass->logits[0] -= pass->logits[i];
    }
    backward(pass);
    return loss;
}

KERNEL_TARGET static BatchLoss learn(const Model *model, const Batch *batch, Model *gradient) {
    Pass *pass = pages_allocate(sizeof *pass);
    if (!pass)
        memory_exhausted();
    pass->model = model;
    pass->gradient = gradient;
    feature_map_init(&pass->map, model->shape.features);
    for (int layer = 0; layer < 2 && model_has_layers(model); layer++) {
        const int inputs = shape_inputs(model->shape, layer);
        const int outputs = shape_outputs(model->shape, layer);
        for (int i = 0; i < inputs * outputs; i++)
            pass->transposed[layer][i % outputs * inputs + i / outputs] =
                model->layers[layer].weights[i];
    }
    BatchLoss loss = {0};
    for (size_t first = 0; first < batch->count; first += RUN_LENGTH)
        loss.samples += learn_run(pass, batch->samples + first,
                                  (int)min_int64((int64_t)(batch->count - first), RUN_LENGTH),
                                  batch->correlation);
    for (size_t i = 0; i < batch->preference_count; i++)
        loss.preferences +=
            learn_preference(pass, &batch->preferences[i], batch->preference_weight);
    pages_free(pass, sizeof *pass);
    return loss;
}

KERNEL_TARGET static void adam(float *restrict parameters, float *restrict gradient,
                               float *restrict means, float *restrict squares, size_t count,
                               AdamStep step) {
    // The tiny terms keep unused parameters and their averages out of the denormals, which are
    // slow.
    for (size_t i = 0; i < count; i++) {
        const float slope = gradient[i] + 1e-15F;
        gradient[i] = 0;
        means[i] = ADAM_MEAN_DECAY * means[i] + (1 - ADAM_MEAN_DECAY) * slope;
        squares[i] = ADAM_SQUARE_DECAY * squares[i] + (1 - ADAM_SQUARE_DECAY) * slope * slope;
        parameters[i] =
            parameters[i] * step.shrink - step.rate * means[i] / (sqrtf(squares[i]) + 1e-3F);
    }
}

KERNEL_TARGET static void add(float *restrict sums, const float *restrict terms, size_t count) {
    for (size_t i = 0; i < count; i++)
        sums[i] += terms[i];
}

KERNEL_TARGET static void round_to_unit(float *numbers, size_t count, float unit, float limit) {
    for (size_t i = 0; i < count; i++) {
        const float scaled = numbers[i] * unit;
        const float low = scaled < limit ? scaled : limit;
        const float bounded = low > -limit ? low : -limit;
        numbers[i] = ((float)(int)(bounded + limit + 0.5F) - limit) * (1 / unit);
    }
}

#define FLOAT_KERNEL                                                                               \
    { learn, adam, add, round_to_unit }

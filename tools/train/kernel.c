#include "train/kernel.h"

#include "os/cpu.h"

#include <math.h>

// What the forward pass leaves for the backward one. The mover's view comes first.
typedef struct {
    int counts[COLOR_COUNT];
    Feature features[COLOR_COUNT][2 * SAMPLE_FEATURES];
    _Alignas(CACHE_LINE) float clipped[COLOR_COUNT * MAX_LANES];
} Trace;

typedef float Octet __attribute__((vector_size(8 * sizeof(float)), aligned(4), may_alias));

// Rows are passed a stretch of octets at a time, whose sums or slopes stay in registers. The short
// stretch takes what the long ones leave.
enum { SHORT_STRETCH = LANE_STEP / 8, LONG_STRETCH = 2 * SHORT_STRETCH };

SPECIALISED void add(Octet *sums, const Octet *terms, int length) {
#pragma GCC unroll 8
    for (int i = 0; i < length; i++)
        sums[i] += terms[i];
}

SPECIALISED void copy(Octet *out, const Octet *in, int length) {
#pragma GCC unroll 8
    for (int i = 0; i < length; i++)
        out[i] = in[i];
}

// Returns the sum of the features' values too, which costs nothing while the rows are awaited.
SPECIALISED float sum_stretch(const Model *model, const Feature *features, int count, int first,
                              int length, float *out) {
    const float *rows = model->rows + first;
    const ptrdiff_t lanes = model->lanes;
    Octet sums[LONG_STRETCH];
    copy(sums, (const Octet *)(model->biases + first), length);
    float value = 0;
    for (int i = 0; i < count; i++) {
        add(sums, (const Octet *)(rows + features[i] * lanes), length);
        value += model->values[features[i]];
    }
    copy((Octet *)(out + first), sums, length);
    return value;
}

// Fills in the sums of the lanes, and returns that of the values.
SPECIALISED float sum_view(const Model *model, const Feature *features, int count, float *sums) {
    int first = 0;
    for (; first + 2 * LANE_STEP < model->lanes; first += 2 * LANE_STEP)
        sum_stretch(model, features, count, first, LONG_STRETCH, sums);
    if (first + LANE_STEP < model->lanes)
        return sum_stretch(model, features, count, first, LONG_STRETCH, sums);
    if (first < model->lanes)
        return sum_stretch(model, features, count, first, SHORT_STRETCH, sums);
    return sum_stretch(model, features, count, first, 0, sums);
}

SPECIALISED float forward(const Model *model, const Sample *sample, Trace *trace) {
    float logit = *model->tempo;
    for (int turn = 0; turn < COLOR_COUNT; turn++) {
        const Color color = (Color)(sample->side ^ turn);
        Feature *seen = trace->features[turn];
        const int total = features_see(features_view(color, sample->kings[color]), sample->features,
                                       sample->count, seen);
        const int count = trace->counts[turn] =
            model->features == FEATURE_COUNT ? total : sample->count;
        const float value = sum_view(model, seen, count, trace->clipped + turn * model->lanes);
        logit += turn == 0 ? value / 2 : -value / 2;
    }

    float *clipped = trace->clipped;
    for (int i = 0; i < COLOR_COUNT * model->lanes; i++) {
        const float positive = clipped[i] > 0 ? clipped[i] : 0;
        clipped[i] = positive < 1 ? positive : 1;
    }
    float total[LANE_STEP] = {0};
    for (ptrdiff_t first = 0; first < COLOR_COUNT * model->lanes; first += LANE_STEP)
        for (int i = 0; i < LANE_STEP; i++)
            total[i] += clipped[first + i] * clipped[first + i] * model->output[first + i];
    for (int i = 0; i < LANE_STEP; i++)
        logit += total[i];
    return logit;
}

SPECIALISED void spread_stretch(Model *gradient, const Feature *features, int count, int first,
                                int length, const float *slopes) {
    float *rows = gradient->rows + first;
    const ptrdiff_t lanes = gradient->lanes;
    Octet held[LONG_STRETCH];
    copy(held, (const Octet *)(slopes + first), length);
    add((Octet *)(gradient->biases + first), held, length);
    for (int i = 0; i < count; i++)
        add((Octet *)(rows + features[i] * lanes), held, length);
}

SPECIALISED void spread_over_view(Model *gradient, const Feature *features, int count,
                                  const float *slopes) {
    int first = 0;
    for (; first + LANE_STEP < gradient->lanes; first += 2 * LANE_STEP)
        spread_stretch(gradient, features, count, first, LONG_STRETCH, slopes);
    if (first < gradient->lanes)
        spread_stretch(gradient, features, count, first, SHORT_STRETCH, slopes);
}

// `slope` is that of the loss against the logit.
SPECIALISED void backward(const Model *model, Trace *trace, float slope, Model *gradient) {
    float *restrict slopes = trace->clipped;
    float *restrict output_gradient = gradient->output;
    const float *restrict output = model->output;
    for (int i = 0; i < COLOR_COUNT * model->lanes; i++) {
        const float clipped = slopes[i];
        output_gradient[i] += slope * clipped * clipped;
        slopes[i] = (clipped < 1 ? clipped : 0) * 2 * slope * output[i];
    }
    *gradient->tempo += slope;
    for (int turn = 0; turn < COLOR_COUNT; turn++) {
        const int count = trace->counts[turn];
        for (int i = 0; i < count; i++)
            gradient->values[trace->features[turn][i]] += turn == 0 ? slope / 2 : -slope / 2;
        spread_over_view(gradient, trace->features[turn], count, slopes + turn * model->lanes);
    }
}

SPECIALISED double loss(const Model *model, const Sample *samples, size_t count, Model *gradient) {
    Trace trace = {0};
    double total = 0;
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        const float predicted = 1 / (1 + expf(-forward(model, sample, &trace)));
        const float miss = predicted - sample->target;
        total += miss * miss;
        if (gradient)
            backward(model, &trace, 2 * miss * predicted * (1 - predicted), gradient);
    }
    return total;
}

// The lead, in logits, at which one move is e times likelier to be taken for the better.
#define PREFERENCE_SCALE 0.1F

SPECIALISED double preference_loss(const Model *model, const Preference *preference, float weight,
                                   Model *gradient) {
    Trace chosen, rival;
    const Sample *leaves = preference->leaves;
    const float sign = leaves[0].side == preference->side ? 1 : -1;
    const float chosen_score = sign * forward(model, &leaves[0], &chosen);
    float total = 0;
    float total_slope = 0;
    for (int i = 1; i < preference->count; i++) {
        const float lead = sign * forward(model, &leaves[i], &rival) - chosen_score;
        const float chance = 1 / (1 + expf(-lead / PREFERENCE_SCALE));
        const float slope = weight / MAX_RIVALS * chance * (1 - chance) / PREFERENCE_SCALE;
        total += weight / MAX_RIVALS * chance;
        total_slope += slope;
        if (gradient)
            backward(model, &rival, sign * slope, gradient);
    }
    if (gradient)
        backward(model, &chosen, -sign * total_slope, gradient);
    return total;
}

typedef struct {
    const Sample *samples;
    size_t count;
    const Preference *preference; // or else the samples
    float weight;
} Work;

SPECIALISED double run(const Model *model, Work work, Model *gradient) {
    return work.preference ? preference_loss(model, work.preference, work.weight, gradient)
                           : loss(model, work.samples, work.count, gradient);
}

#ifdef __x86_64__
#define FOR_AVX512 __attribute__((target("avx512f")))
#define FOR_AVX2 __attribute__((target("avx2")))
#else
#define FOR_AVX512
#define FOR_AVX2
#endif

FOR_AVX512 static double run_avx512(const Model *model, Work work, Model *gradient) {
    return run(model, work, gradient);
}

FOR_AVX2 static double run_avx2(const Model *model, Work work, Model *gradient) {
    return run(model, work, gradient);
}

static double run_fastest(const Model *model, Work work, Model *gradient) {
    if (cpu_has_avx512())
        return run_avx512(model, work, gradient);
    return cpu_has_avx2() ? run_avx2(model, work, gradient) : run(model, work, gradient);
}

double kernel_loss(const Model *model, const Sample *samples, size_t count, Model *gradient) {
    return run_fastest(model, (Work){.samples = samples, .count = count}, gradient);
}

double kernel_preference_loss(const Model *model, const Preference *preference, float weight,
                              Model *gradient) {
    return run_fastest(model, (Work){.preference = preference, .weight = weight}, gradient);
}

float kernel_predict(const Model *model, const Sample *sample) {
    Trace trace = {0};
    return forward(model, sample, &trace);
}

void kernel_adam(float *restrict parameters, const float *restrict gradient, float *restrict means,
                 float *restrict squares, size_t count, AdamStep step) {
    // The tiny terms keep unused parameters and their averages out of the denormals, which are
    // slow.
    for (size_t i = 0; i < count; i++) {
        const float slope = gradient[i] + 1e-15F;
        means[i] = ADAM_MEAN_DECAY * means[i] + (1 - ADAM_MEAN_DECAY) * slope;
        squares[i] = ADAM_SQUARE_DECAY * squares[i] + (1 - ADAM_SQUARE_DECAY) * slope * slope;
        parameters[i] =
            parameters[i] * step.shrink - step.rate * means[i] / (sqrtf(squares[i]) + 1e-3F);
    }
}

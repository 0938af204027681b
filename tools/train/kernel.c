#include "train/kernel.h"

#include "os/cpu.h"

#include <math.h>

// Loops over lanes go by whole steps, which the compiler turns into the target's vectors with no
// remainder. They follow rows rather than columns, which in a wide model share a few cache sets.
#define FOR_EACH_LANE(lane, lanes)                                                                 \
    for (ptrdiff_t step = 0; step < (lanes); step += LANE_STEP)                                    \
        for (ptrdiff_t lane = step; (lane) < step + LANE_STEP; (lane)++)

// What the forward pass leaves for the backward one. The mover's view comes first.
typedef struct {
    int counts[COLOR_COUNT];
    Feature features[COLOR_COUNT][2 * SAMPLE_FEATURES];
    _Alignas(CACHE_LINE) float clipped[COLOR_COUNT * MAX_LANES];
} Trace;

SPECIALISED void add_row(float *restrict sums, const float *restrict row, int lanes) {
    FOR_EACH_LANE (lane, lanes)
        sums[lane] += row[lane];
}

SPECIALISED void sum_view(const Model *model, const Feature *features, int count,
                          float *restrict sums) {
    const int lanes = model->lanes;
    FOR_EACH_LANE (lane, lanes)
        sums[lane] = model->biases[lane];
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        const float *rows[4];
        for (int row = 0; row < 4; row++)
            rows[row] = model->rows + features[i + row] * lanes;
        FOR_EACH_LANE (lane, lanes)
            sums[lane] += (rows[0][lane] + rows[1][lane]) + (rows[2][lane] + rows[3][lane]);
    }
    for (; i < count; i++)
        add_row(sums, model->rows + features[i] * lanes, lanes);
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
        float value = 0;
        for (int i = 0; i < count; i++)
            value += model->values[seen[i]];
        logit += turn == 0 ? value / 2 : -value / 2;
        sum_view(model, seen, count, trace->clipped + turn * model->lanes);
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

SPECIALISED void spread_over_view(Model *gradient, const Feature *features, int count,
                                  const float *slopes) {
    const int lanes = gradient->lanes;
    add_row(gradient->biases, slopes, lanes);
    for (int i = 0; i < count; i++)
        add_row(gradient->rows + features[i] * lanes, slopes, lanes);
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

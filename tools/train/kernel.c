#include "train/kernel.h"

#include "os/cpu.h"

#include <math.h>

// The compiler splits these into whatever vectors the target has.
typedef float Floats __attribute__((vector_size(CACHE_LINE), may_alias));
enum { WIDTH = CACHE_LINE / sizeof(float) };
_Static_assert(LANE_STEP == 2 * WIDTH, "the loops take two vectors at a time");

#define AT(numbers, i) (*(Floats *)((numbers) + (i)))

// What the forward pass leaves for the backward one. The mover's view comes first.
typedef struct {
    int features[COLOR_COUNT][SAMPLE_FEATURES];
    _Alignas(CACHE_LINE) float clipped[COLOR_COUNT * MAX_LANES];
} Trace;

SPECIALISED void sum_view(const Model *model, const int *features, int count, float *sums) {
    const int lanes = model->lanes;
    for (int lane = 0; lane < lanes; lane += LANE_STEP) {
        Floats low = AT(model->biases, lane);
        Floats high = AT(model->biases, lane + WIDTH);
        for (int i = 0; i < count; i++) {
            float *row = model->rows + features[i] * lanes + lane;
            low += AT(row, 0);
            high += AT(row, WIDTH);
        }
        AT(sums, lane) = low;
        AT(sums, lane + WIDTH) = high;
    }
}

SPECIALISED float forward(const Model *model, const Sample *sample, Trace *trace) {
    float logit = *model->tempo;
    for (int turn = 0; turn < COLOR_COUNT; turn++) {
        const Color color = (Color)(sample->side ^ turn);
        const View view = features_view(color, sample->kings[color]);
        float value = 0;
        for (int i = 0; i < sample->count; i++) {
            trace->features[turn][i] = view[sample->features[i]];
            value += model->values[trace->features[turn][i]];
        }
        logit += turn == 0 ? value / 2 : -value / 2;
        sum_view(model, trace->features[turn], sample->count, trace->clipped + turn * model->lanes);
    }

    float *clipped = trace->clipped;
    for (int i = 0; i < COLOR_COUNT * model->lanes; i++) {
        const float positive = clipped[i] > 0 ? clipped[i] : 0;
        clipped[i] = positive < 1 ? positive : 1;
    }
    Floats total = {0};
    for (int i = 0; i < COLOR_COUNT * model->lanes; i += WIDTH)
        total += AT(clipped, i) * AT(clipped, i) * AT(model->output, i);
    for (int i = 0; i < WIDTH; i++)
        logit += total[i];
    return logit;
}

SPECIALISED void spread_over_view(Model *gradient, const int *features, int count,
                                  const float *slopes) {
    const int lanes = gradient->lanes;
    float *rows = gradient->rows;
    for (int lane = 0; lane < lanes; lane += LANE_STEP) {
        const Floats low = *(const Floats *)(slopes + lane);
        const Floats high = *(const Floats *)(slopes + lane + WIDTH);
        AT(gradient->biases, lane) += low;
        AT(gradient->biases, lane + WIDTH) += high;
        for (int i = 0; i < count; i++) {
            float *row = rows + features[i] * lanes + lane;
            AT(row, 0) += low;
            AT(row, WIDTH) += high;
        }
    }
}

// `slope` is that of the loss against the logit.
SPECIALISED void backward(const Model *model, int count, Trace *trace, float slope,
                          Model *gradient) {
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
            backward(model, sample->count, &trace, 2 * miss * predicted * (1 - predicted),
                     gradient);
    }
    return total;
}

#ifdef __x86_64__
#define FOR_AVX512 __attribute__((target("avx512f")))
#define FOR_AVX2 __attribute__((target("avx2")))
#else
#define FOR_AVX512
#define FOR_AVX2
#endif

FOR_AVX512 static double loss_avx512(const Model *model, const Sample *samples, size_t count,
                                     Model *gradient) {
    return loss(model, samples, count, gradient);
}

FOR_AVX2 static double loss_avx2(const Model *model, const Sample *samples, size_t count,
                                 Model *gradient) {
    return loss(model, samples, count, gradient);
}

double kernel_loss(const Model *model, const Sample *samples, size_t count, Model *gradient) {
    if (cpu_has_avx512())
        return loss_avx512(model, samples, count, gradient);
    return cpu_has_avx2() ? loss_avx2(model, samples, count, gradient)
                          : loss(model, samples, count, gradient);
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

// Fits the networks of mate/estimate.h to the examples that mate-label prints.
// Usage: mate-fit < EXAMPLES > src/mate/weights.c
#include "mate/estimate.h"
#include "os/memory.h"
#include "os/random.h"
#include "shogi/sfen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { EPOCHS = 12, HELD_OUT_PART = 20 };
static const float first_rate = 0.01F;
static const float decay = 0.002F;

typedef struct {
    MateFeatures features;
    bool mates;
} MateExample;

typedef struct {
    MateExample *items;
    size_t count, capacity;
} MateExamples;

typedef struct {
    float rows[MATE_FEATURE_COUNT][MATE_FEATURE_VALUES][MATE_NETWORK_WIDTH];
    float output[MATE_NETWORK_WIDTH];
    float bias;
    bool seen[MATE_FEATURE_COUNT][MATE_FEATURE_VALUES];
} FloatNetwork;

static bool read_line(const char *line, MateExamples *checks, MateExamples *evasions) {
    const bool attacking = view_is(word_next(&line), "checks");
    Position position;
    Error error;
    if (!sfen_read(&line, &position, &error))
        return false;
    KingArea around;
    king_area_init(&around, &position, attacking ? position.side : color_other(position.side));
    MateExamples *examples = attacking ? checks : evasions;
    for (StringView word; (word = word_next(&line)).length > 0;) {
        const Move move = sfen_parse_legal_move(&position, word, &error);
        if (move == NO_MOVE)
            return false;
        examples->items = memory_grow(examples->items, &examples->capacity, examples->count + 1,
                                      sizeof(MateExample));
        examples->items[examples->count++] =
            (MateExample){attacking ? mate_features_of_check(&around, move)
                                    : mate_features_of_evasion(&around, move),
                          view_is(word_next(&line), "+")};
    }
    return true;
}

// The chance of a quick mate.
static float predict(const FloatNetwork *model, const MateFeatures *features,
                     float accumulator[MATE_NETWORK_WIDTH]) {
    float sum = model->bias;
    for (int i = 0; i < MATE_NETWORK_WIDTH; i++)
        accumulator[i] = 0;
    for (int feature = 0; feature < MATE_FEATURE_COUNT; feature++)
        for (int i = 0; i < MATE_NETWORK_WIDTH; i++)
            accumulator[i] += model->rows[feature][features->of[feature]][i];
    for (int i = 0; i < MATE_NETWORK_WIDTH; i++)
        sum += (accumulator[i] > 0 ? accumulator[i] : 0) * model->output[i];
    return 1 / (1 + expf(-sum));
}

static void learn(FloatNetwork *model, const MateExample *example, float rate) {
    float accumulator[MATE_NETWORK_WIDTH];
    float slopes[MATE_NETWORK_WIDTH];
    const float miss = predict(model, &example->features, accumulator) - (float)example->mates;
    for (int i = 0; i < MATE_NETWORK_WIDTH; i++) {
        slopes[i] = accumulator[i] > 0 ? miss * model->output[i] : 0;
        model->output[i] -= accumulator[i] > 0 ? rate / 4 * miss * accumulator[i] : 0;
    }
    model->bias -= rate * miss;
    for (int feature = 0; feature < MATE_FEATURE_COUNT; feature++) {
        float *row = model->rows[feature][example->features.of[feature]];
        for (int i = 0; i < MATE_NETWORK_WIDTH; i++)
            row[i] -= rate * (slopes[i] + decay * row[i]);
    }
}

static double mean_loss(const FloatNetwork *model, const MateExample *examples, size_t count) {
    double loss = 0;
    for (size_t i = 0; i < count; i++) {
        float accumulator[MATE_NETWORK_WIDTH];
        const double chance = predict(model, &examples[i].features, accumulator);
        loss -= log(fmax(examples[i].mates ? chance : 1 - chance, 1e-9));
    }
    return loss / (double)count;
}

// Rows that no example uses stay zero.
static void start_model(FloatNetwork *model, const MateExample *examples, size_t count,
                        Random *random) {
    *model = (FloatNetwork){.bias = -3};
    for (int i = 0; i < MATE_NETWORK_WIDTH; i++)
        model->output[i] = i % 2 ? 0.5F : -0.5F;
    for (const MateExample *example = examples; example < examples + count; example++) {
        for (int feature = 0; feature < MATE_FEATURE_COUNT; feature++) {
            const int value = example->features.of[feature];
            for (int i = 0; i < MATE_NETWORK_WIDTH && !model->seen[feature][value]; i++)
                model->rows[feature][value][i] = (float)(random_fraction(random) - 0.5) / 10;
            model->seen[feature][value] = true;
        }
    }
}

static void fit(FloatNetwork *model, const MateExamples *examples, const char *name) {
    const size_t held_out = examples->count / HELD_OUT_PART;
    const size_t count = examples->count - held_out;
    Random random = {1};
    start_model(model, examples->items, count, &random);
    const size_t steps = EPOCHS * count;
    for (size_t step = 0; step < steps; step++)
        learn(model, &examples->items[random_below(&random, count)],
              first_rate * (float)(steps - step) / (float)steps);
    fprintf(stderr, "%s: %zu examples, loss %.4f, held out %.4f\n", name, count,
            mean_loss(model, examples->items, count),
            mean_loss(model, examples->items + count, held_out));
}

static void print_row(const float accumulator[MATE_NETWORK_WIDTH]) {
    for (int i = 0; i < MATE_NETWORK_WIDTH; i++)
        printf("%s%ld", i > 0 ? ", " : "{", lroundf(accumulator[i] * MATE_NETWORK_ONE));
    puts("},");
}

static void print_model(const FloatNetwork *model, const char *name) {
    printf("\nconst MateNetwork %s = {\n", name);
    for (int feature = 0; feature < MATE_FEATURE_COUNT; feature++) {
        for (int value = 0; value < MATE_FEATURE_VALUES; value++) {
            if (model->seen[feature][value]) {
                printf("    .rows[%d][%d] = ", feature, value);
                print_row(model->rows[feature][value]);
            }
        }
    }
    printf("    .output = ");
    print_row(model->output);
    printf("    .bias = %ld,\n};\n", lroundf(model->bias * MATE_NETWORK_ONE * MATE_NETWORK_ONE));
}

int main(void) {
    shogi_init();
    static MateExamples examples[2];
    char line[1000];
    for (int number = 1; fgets(line, sizeof line, stdin); number++) {
        if (!read_line(line, &examples[0], &examples[1])) {
            fprintf(stderr, "mate-fit: line %d is not an example\n", number);
            return 1;
        }
    }
    if (examples[0].count < HELD_OUT_PART || examples[1].count < HELD_OUT_PART) {
        fputs("mate-fit: there are too few examples\n", stderr);
        return 1;
    }
    static const char *const names[] = {"check_network", "evasion_network"};
    puts("// Written by tools/train/mate/fit.c.\n#include \"mate/estimate.h\"");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        static FloatNetwork model;
        fit(&model, &examples[i], names[i]);
        print_model(&model, names[i]);
    }
    return 0;
}

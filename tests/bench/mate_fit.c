// Fits the networks of mate/weights.h to the examples that mate_label prints.
// Usage: mate-fit < EXAMPLES > src/mate/weights.c
#include "mate/weights.h"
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
    Traits traits;
    bool mates;
} Example;

typedef struct {
    Example *items;
    size_t count, capacity;
} Examples;

typedef struct {
    float rows[TRAIT_COUNT][TRAIT_VALUES][WEIGHT_LANES];
    float output[WEIGHT_LANES];
    float bias;
    bool seen[TRAIT_COUNT][TRAIT_VALUES];
} Model;

static bool read_line(const char *line, Examples *checks, Examples *evasions) {
    const bool attacking = word_is(word_next(&line), "checks");
    Position position;
    Error error;
    if (!sfen_read(&line, &position, &error))
        return false;
    Survey survey;
    survey_take(&survey, &position, attacking ? position.side : color_other(position.side));
    Examples *examples = attacking ? checks : evasions;
    for (Word word; (word = word_next(&line)).length > 0;) {
        const Move move = sfen_parse_legal_move(&position, word, &error);
        if (move == NO_MOVE)
            return false;
        examples->items =
            memory_grow(examples->items, &examples->capacity, examples->count + 1, sizeof(Example));
        examples->items[examples->count++] =
            (Example){attacking ? traits_of_check(&survey, move) : traits_of_evasion(&survey, move),
                      word_is(word_next(&line), "+")};
    }
    return true;
}

// The chance of a quick mate.
static float predict(const Model *model, const Traits *traits, float lanes[WEIGHT_LANES]) {
    float sum = model->bias;
    for (int i = 0; i < WEIGHT_LANES; i++)
        lanes[i] = 0;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        for (int i = 0; i < WEIGHT_LANES; i++)
            lanes[i] += model->rows[trait][traits->of[trait]][i];
    for (int i = 0; i < WEIGHT_LANES; i++)
        sum += (lanes[i] > 0 ? lanes[i] : 0) * model->output[i];
    return 1 / (1 + expf(-sum));
}

static void learn(Model *model, const Example *example, float rate) {
    float lanes[WEIGHT_LANES];
    float slopes[WEIGHT_LANES];
    const float miss = predict(model, &example->traits, lanes) - (float)example->mates;
    for (int i = 0; i < WEIGHT_LANES; i++) {
        slopes[i] = lanes[i] > 0 ? miss * model->output[i] : 0;
        model->output[i] -= lanes[i] > 0 ? rate / 4 * miss * lanes[i] : 0;
    }
    model->bias -= rate * miss;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        float *row = model->rows[trait][example->traits.of[trait]];
        for (int i = 0; i < WEIGHT_LANES; i++)
            row[i] -= rate * (slopes[i] + decay * row[i]);
    }
}

static double mean_loss(const Model *model, const Example *examples, size_t count) {
    double loss = 0;
    for (size_t i = 0; i < count; i++) {
        float lanes[WEIGHT_LANES];
        const double chance = predict(model, &examples[i].traits, lanes);
        loss -= log(fmax(examples[i].mates ? chance : 1 - chance, 1e-9));
    }
    return loss / (double)count;
}

// Rows that no example uses stay zero.
static void start_model(Model *model, const Example *examples, size_t count, Random *random) {
    *model = (Model){.bias = -3};
    for (int i = 0; i < WEIGHT_LANES; i++)
        model->output[i] = i % 2 ? 0.5F : -0.5F;
    for (const Example *example = examples; example < examples + count; example++) {
        for (int trait = 0; trait < TRAIT_COUNT; trait++) {
            const int value = example->traits.of[trait];
            for (int i = 0; i < WEIGHT_LANES && !model->seen[trait][value]; i++)
                model->rows[trait][value][i] = (float)(random_fraction(random) - 0.5) / 10;
            model->seen[trait][value] = true;
        }
    }
}

static void fit(Model *model, const Examples *examples, const char *name) {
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

static void print_lanes(const float lanes[WEIGHT_LANES]) {
    for (int i = 0; i < WEIGHT_LANES; i++)
        printf("%s%ld", i > 0 ? ", " : "{", lroundf(lanes[i] * WEIGHT_ONE));
    puts("},");
}

static void print_model(const Model *model, const char *name) {
    printf("\nconst TraitWeights %s = {\n", name);
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        for (int value = 0; value < TRAIT_VALUES; value++) {
            if (model->seen[trait][value]) {
                printf("    .rows[%d][%d] = ", trait, value);
                print_lanes(model->rows[trait][value]);
            }
        }
    }
    printf("    .output = ");
    print_lanes(model->output);
    printf("    .bias = %ld,\n};\n", lroundf(model->bias * WEIGHT_ONE * WEIGHT_ONE));
}

int main(void) {
    shogi_init();
    static Examples examples[2];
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
    static const char *const names[] = {"check_weights", "evasion_weights"};
    puts("// Written by tests/bench/mate_fit.c.\n#include \"mate/weights.h\"");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        static Model model;
        fit(&model, &examples[i], names[i]);
        print_model(&model, names[i]);
    }
    return 0;
}

#include "eval/evaluator.h"
#include "eval/own_format.h"
#include "eval/random_network.h"
#include "eval/weights_file.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <stdlib.h>

static Weights weights;

static int draw(Random *random, int size) {
    return (int)random_below(random, 2 * (uint64_t)size + 1) - size;
}

// Large rows make the sums wrap, which every kernel must do alike.
static void randomise_weights(int width, int hidden, int row_size) {
    Error error;
    const Shape shape = own_shape(FEATURES_TOKIN, width, hidden, hidden ? 80 - hidden : 0);
    CHECK(weights_create(&weights, shape, &error));
    Random random = {(uint64_t)width};
    for (int row = 0; row <= FEATURE_COUNT; row++)
        for (int i = 0; i < width && row != NO_FEATURE; i++)
            weights.rows[row * width + i] = (int16_t)draw(&random, row_size);
    for (int row = 0; row < FEATURE_COUNT; row++)
        weights.values[row] = (int16_t)draw(&random, row == NO_FEATURE ? 0 : row_size);
    for (int i = 0; i < COLOR_COUNT * width && !hidden; i++)
        weights.output[i] = (int16_t)draw(&random, WEIGHT_LIMIT);
    for (int layer = 0; layer < LAYER_COUNT && hidden; layer++) {
        for (int output = 0; output < shape_outputs(shape, layer); output++) {
            weights_layer_biases(&weights, 0, layer)[output] = draw(&random, 4000);
            for (int input = 0; input < shape_inputs(shape, layer); input++)
                *weights_layer_weight(&weights, 0, layer, output, input) =
                    (int8_t)draw(&random, layer == 0 ? 8 : 40);
        }
    }
    weights.scale = hidden ? 1 : 100;
    weights.tempo = hidden ? 0 : 17;
}

// Wanders down and up a tree, and scores only some positions, as a search does.
static void wander(Evaluator *evaluator, Position *position, Random *random, int depth) {
    if (random_below(random, 3) == 0)
        CHECK_THAT(evaluator_output(evaluator, position) ==
                       eval_output(&weights, position, NO_FEATURE),
                   "%s, %s: %s", evaluator->kernel->name, shape_name(weights.shape).text,
                   sfen_of_position(position).text);
    for (int branch = 0; depth > 0 && branch < 1 + (depth % 30 == 0); branch++) {
        const Move move = random_legal_move(position, random);
        if (!move)
            return;
        Undo undo;
        evaluator_push(evaluator, position, move);
        position_make(position, move, &undo);
        wander(evaluator, position, random, depth - 1);
        position_unmake(position, move, &undo);
        evaluator_pop(evaluator);
    }
}

static void wander_with_every_kernel(void) {
    const char *const starts[] = {"startpos", "8k/9/7+R1/9/9/9/9/9/9 b Pr2b4g4s 1",
                                  "4k4/9/9/9/9/9/9/9/4K4 b 3R20P6g6s 1"};
    Evaluator *evaluator = pages_allocate(sizeof *evaluator);
    for (int kernel = 0; kernel_supported(kernel); kernel++) {
        for (size_t start = 0; start < COUNT_OF(starts); start++) {
            Position position = position_from(starts[start]);
            if (start == 0)
                evaluator_start(evaluator, &weights, kernel_supported(kernel), &position);
            else
                evaluator_jump(evaluator, &position);
            wander(evaluator, &position, &(Random){start}, 120);
        }
    }
    pages_free(evaluator, sizeof *evaluator);
    weights_destroy(&weights);
}

TEST(every_kernel_keeps_the_sums_that_the_fastest_makes_afresh) {
    const int shapes[][3] = {
        {0, 0, 500},     {32, 0, 60},   {96, 0, 30000}, {TOKIN_MAX_WIDTH, 0, 100},
        {128, 48, 9000}, {384, 16, 40}, {256, 64, 40}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        randomise_weights(shapes[i][0], shapes[i][1], shapes[i][2]);
        wander_with_every_kernel();
    }
    const char *const names[] = {"kp_200x2_17_5", "halfkpvm_16x2_8_96", "halfkpe9_1x2_8_8",
                                 "SFNN_ka2_1090_7_64_hand4_k3k3_progress4", "SFNN_halfka2_6_24_8"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = check_scratch_path("nn.bin");
        Error error;
        CHECK(random_network_write(names[i], i, path, NULL));
        const WeightsOptions options = {.architecture = i == 3 ? names[i] : NULL};
        CHECK_THAT(weights_load_with(&weights, path, options, &error), "%s", error.message);
        wander_with_every_kernel();
    }
}

static void compare_with_twins(const Position *position) {
    const Position swapped = position_with_colors_swapped(position);
    CHECK_INT(eval_position(&weights, &swapped), eval_position(&weights, position));
    // A king on the middle file mirrors nothing.
    const Position mirrored = position_mirrored(position);
    if (square_file(position->kings[BLACK]) != 4 && square_file(position->kings[WHITE]) != 4)
        CHECK_INT(eval_position(&weights, &mirrored), eval_position(&weights, position));
}

TEST(scores_are_the_same_with_colors_swapped_or_files_mirrored) {
    for (int hidden = 0; hidden <= 16; hidden += 16) {
        randomise_weights(128, hidden, 60);
        visit_random_positions(6, 6, compare_with_twins);
        weights_destroy(&weights);
    }
}

TEST(the_shipped_weights_know_a_handicap_when_they_see_one) {
    const char *const paths[] = {"eval/psq.bin", "eval/tokin.bin"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Error error;
        CHECK_THAT(weights_load(&weights, check_source_path(paths[i]), &error), "%s",
                   error.message);
        CHECK(i == 0 ? weights.shape.width == 0 : weights.shape.width >= 32);
        const Position even = handicap_position(HANDICAP_NONE);
        const Position rook = handicap_position(HANDICAP_ROOK);
        const Position six = handicap_position(HANDICAP_SIX_PIECES);
        CHECK(abs(eval_position(&weights, &even)) < 150);
        CHECK(eval_position(&weights, &rook) < -250);
        CHECK(eval_position(&weights, &six) < eval_position(&weights, &rook) - 400);
        weights_destroy(&weights);
    }
}

static Text read_sample(const char *path) {
    Text bytes = {0};
    Error error;
    CHECK(file_read_whole(check_source_path(path), 2 << 20, &bytes, &error));
    return bytes;
}

static void check_sample(const char *name, int score) {
    Text sample = read_sample(name);
    Error error;
    CHECK(weights_parse(&weights, (uint8_t *)sample.data, sample.length, &error));
    const Position position =
        position_from("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1");
    CHECK_INT(eval_position(&weights, &position), score);

    Text saved = {0};
    const char *path = check_scratch_path("saved.bin");
    CHECK(weights_save(&weights, path, &error) && file_read_whole(path, 2 << 20, &saved, &error));
    CHECK_INT(bytes_checksum((uint8_t *)saved.data, saved.length),
              bytes_checksum((uint8_t *)sample.data, sample.length));
    weights_destroy(&weights);
    text_destroy(&saved);
    text_destroy(&sample);
}

TEST(the_kept_samples_score_as_they_always_have) {
    check_sample("tests/eval/samples/weights-1.bin", -854);
    check_sample("tests/eval/samples/weights-2.bin", -1008);
}

static void check_refused(size_t flipped_at, ptrdiff_t size_change, const char *cause) {
    Text sample = read_sample("tests/eval/samples/weights-1.bin");
    sample.data[flipped_at] ^= size_change == 0 ? 2 : 0;
    Error error;
    CHECK(!weights_parse(&weights, (uint8_t *)sample.data, sample.length + (size_t)size_change,
                         &error));
    CHECK_CONTAINS(error.message, cause);
    text_destroy(&sample);
}

TEST(bad_weights_are_refused_with_the_cause) {
    check_refused(0, 0, "not a Tokin weights file");
    check_refused(8, 0, "version 3");
    check_refused(20, 0, "unsupported shape");
    check_refused(24, 0, "checksum");
    check_refused(5000, 0, "checksum");
    check_refused(0, -1, "truncated");
    check_refused(0, 1, "too long");
}

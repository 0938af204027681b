#include "eval/evaluator.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <stdlib.h>

static Weights weights;

// Large rows make the sums wrap, which every kernel must do alike.
static void randomise_weights(int lanes, int row_size) {
    Error error;
    CHECK(weights_create(&weights, lanes, &error));
    Random random = {(uint64_t)lanes};
    for (int16_t *at = weights.rows; at < weights.values + FEATURE_COUNT; at++) {
        const int size = at >= weights.output && at < weights.values ? OUTPUT_LIMIT : row_size;
        *at = (int16_t)((int)random_below(&random, 2 * (uint64_t)size + 1) - size);
    }
    weights.values[NO_FEATURE] = 0;
    for (int lane = 0; lane < lanes; lane++)
        weights.rows[NO_FEATURE * lanes + lane] = 0;
    weights.scale = 100;
    weights.tempo = 17;
}

// Wanders down and up a tree, and scores only some positions, as a search does.
static void wander(Evaluator *evaluator, Position *position, Random *random, int depth) {
    if (random_below(random, 3) == 0)
        CHECK_THAT(evaluator_score(evaluator, position) == eval_position(&weights, position),
                   "%s, %d lanes: %s", evaluator->kernel->name, weights.lanes,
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

TEST(every_kernel_keeps_the_sums_that_the_portable_one_makes_afresh) {
    const char *const starts[] = {"startpos", "8k/9/7+R1/9/9/9/9/9/9 b Pr2b4g4s 1",
                                  "4k4/9/9/9/9/9/9/9/4K4 b 3R20P6g6s 1"};
    const int shapes[][2] = {{0, 500}, {32, 60}, {96, 30000}, {256, 40}, {MAX_LANES, 100}};
    Evaluator *evaluator = pages_allocate(sizeof *evaluator);
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        randomise_weights(shapes[shape][0], shapes[shape][1]);
        for (int kernel = 0; kernel_supported(kernel); kernel++) {
            for (size_t start = 0; start < COUNT_OF(starts); start++) {
                Position position = position_from(starts[start]);
                evaluator_start(evaluator, &weights, kernel_supported(kernel), &position);
                wander(evaluator, &position, &(Random){start}, 120);
            }
        }
        weights_destroy(&weights);
    }
    pages_free(evaluator, sizeof *evaluator);
}

static Position with_files_mirrored(const Position *position) {
    Position result = *position;
    for (Square square = 0; square < SQUARE_COUNT; square++)
        result.board[square_mirrored(square)] = position->board[square];
    Error error;
    CHECK(position_finish(&result, &error));
    return result;
}

static void compare_with_twins(const Position *position) {
    const Position swapped = position_with_colors_swapped(position);
    CHECK_INT(eval_position(&weights, &swapped), eval_position(&weights, position));
    // A king on the middle file mirrors nothing.
    const Position mirrored = with_files_mirrored(position);
    if (square_file(position->kings[BLACK]) != 4 && square_file(position->kings[WHITE]) != 4)
        CHECK_INT(eval_position(&weights, &mirrored), eval_position(&weights, position));
}

TEST(scores_are_the_same_with_colors_swapped_or_files_mirrored) {
    randomise_weights(32, 60);
    visit_random_positions(6, 6, compare_with_twins);
    weights_destroy(&weights);
}

TEST(the_shipped_weights_know_a_handicap_when_they_see_one) {
    const char *const paths[] = {"eval/psq.bin", "eval/tokin.bin"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Error error;
        CHECK_THAT(weights_load(&weights, check_source_path(paths[i]), &error), "%s",
                   error.message);
        CHECK(i == 0 ? weights.lanes == 0 : weights.lanes >= 32);
        const Position even = handicap_position(HANDICAP_NONE);
        const Position rook = handicap_position(HANDICAP_ROOK);
        const Position six = handicap_position(HANDICAP_SIX_PIECES);
        CHECK(abs(eval_position(&weights, &even)) < 150);
        CHECK(eval_position(&weights, &rook) < -250);
        CHECK(eval_position(&weights, &six) < eval_position(&weights, &rook) - 400);
        weights_destroy(&weights);
    }
}

static Text read_sample(void) {
    Text bytes = {0};
    Error error;
    CHECK(file_read_whole(check_source_path("tests/eval/samples/weights-1.bin"), 1 << 20, &bytes,
                          &error));
    return bytes;
}

TEST(the_kept_sample_of_format_1_scores_as_it_always_has) {
    Text sample = read_sample();
    Error error;
    CHECK(weights_parse(&weights, (uint8_t *)sample.data, sample.length, &error));
    const Position position =
        position_from("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1");
    CHECK_INT(eval_position(&weights, &position), -854);

    Text saved = {0};
    const char *path = check_scratch_path("saved.bin");
    CHECK(weights_save(&weights, path, &error) && file_read_whole(path, 1 << 20, &saved, &error));
    CHECK_INT(bytes_checksum((uint8_t *)saved.data, saved.length),
              bytes_checksum((uint8_t *)sample.data, sample.length));
    weights_destroy(&weights);
    text_destroy(&saved);
    text_destroy(&sample);
}

static void check_refused(size_t flipped_at, ptrdiff_t size_change, const char *cause) {
    Text sample = read_sample();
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

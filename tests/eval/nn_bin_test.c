// YaneuraOu's networks: their values against its own, and what is said of files that cannot be
// used.
#include "eval/evaluator.h"
#include "eval/random_network.h"
#include "eval/weights_file.h"
#include "os/file.h"
#include "os/line_reader.h"
#include "os/memory.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <stdlib.h>

static Weights weights;

static void load(const char *path, WeightsOptions options) {
    Error error;
    weights_destroy(&weights);
    CHECK_THAT(weights_load_with(&weights, path, options, &error), "%s", error.message);
}

static const char *write_network(const char *name, uint64_t seed) {
    CHECK(random_network_write(name, seed, check_scratch_path("nn.bin"), NULL));
    return check_scratch_path("");
}

static void write_file(const char *name, const char *text) {
    Error error;
    CHECK(file_write_whole(check_scratch_path(name), text, strlen(text), &error));
}

static LineReader open_sample(const char *name) {
    Error error;
    LineReader reader = {.file = file_open(check_source_path(name), "rb", &error)};
    CHECK(reader.file);
    return reader;
}

static void close_sample(LineReader *reader) {
    file_close(reader->file);
    line_reader_destroy(reader);
}

// `values` has one for each of the kept positions.
static void check_values(const char *values) {
    Evaluator *evaluator = pages_allocate(sizeof *evaluator);
    LineReader sfens = open_sample("tests/eval/samples/positions.sfen");
    while (line_reader_next(&sfens) == LINE_READ) {
        Position position;
        Error error;
        int64_t expected;
        CHECK(sfen_parse(sfens.line.data, &position, &error) &&
              view_to_int64(word_next(&values), &expected));
        for (int kernel = 0; kernel_supported(kernel); kernel++) {
            evaluator_start(evaluator, &weights, kernel_supported(kernel), &position);
            const int value = eval_value(&weights, evaluator_output(evaluator, &position));
            CHECK_THAT(value == expected, "%s, %s, %s: %d, not %d", shape_name(weights.shape).text,
                       evaluator->kernel->name, sfens.line.data, value, (int)expected);
        }
    }
    CHECK(sfens.number > 40 && word_next(&values).length == 0);
    close_sample(&sfens);
    pages_free(evaluator, sizeof *evaluator);
}

// Each line has an architecture and a seed, or a public network and 0, then what YaneuraOu's `e`
// printed with an FV_SCALE of 4.
static void check_kept_values(bool is_public) {
    static LineReader reader;
    line_reader_destroy(&reader);
    reader = open_sample("tests/eval/samples/yaneuraou-values.txt");
    while (line_reader_next(&reader) == LINE_READ) {
        const char *cursor = reader.line.data;
        char name[100];
        const StringView word = word_next(&cursor);
        snprintf(name, sizeof name, "%.*s", VIEW_ARGS(word));
        int64_t seed;
        CHECK(view_to_int64(word_next(&cursor), &seed));
        if (is_public != (seed == 0))
            continue;
        char path[200];
        snprintf(path, sizeof path, "../shared/data/nets/%s", name);
        load(is_public ? check_source_path(path) : write_network(name, (uint64_t)seed),
             (WeightsOptions){4, is_public ? NULL : name});
        check_values(cursor);
    }
    CHECK(reader.number > 10);
    close_sample(&reader);
    weights_destroy(&weights);
}

TEST(random_networks_of_each_family_have_yaneuraous_values) {
    check_kept_values(false);
}

TEST(the_public_networks_have_yaneuraous_values_and_their_makers_scales) {
    check_open_shared("nets/petite/nn.bin");
    check_kept_values(true);
    load(check_source_path("../shared/data/nets/petite"), (WeightsOptions){0});
    CHECK_INT(weights.fv_scale, 24);
    weights_destroy(&weights);
}

TEST(a_shape_is_found_from_the_file_alone) {
    const char *const cases[][2] = {
        {"kp_256x2_32_32", "K-P 256x2-32-32"},
        {"kp_48x2_8_96", "K-P 48x2-8-96"},
        {"halfkp_2x2_16_64", "HalfKP 2x2-16-64"},
        {"halfkpe9_2x2_16_64", "HalfKPE9 2x2-16-64"},
        {"SFNN_ka2_128_7_64", "SFNN ka2 128-7-64"},
        {"SFNN_ka2_128_8_64_hand4_k3k3", "SFNN ka2 128-8-64 hand4_k3k3"},
        {"SFNN_halfka1_4_15_32_k13k13z", "SFNN halfka1 4-15-32 k13k13z"},
        {"SFNN_halfkahm1_4_16_32_progress3", "SFNN halfkahm1 4-16-32 progress3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(write_network(cases[i][0], 1), (WeightsOptions){0});
        CHECK_STRING(shape_name(weights.shape).text, cases[i][1]);
        CHECK_INT(weights.fv_scale, 16);
    }
    weights_destroy(&weights);
}

static void check_refused(const char *path, const char *architecture, const char *cause) {
    Error error;
    Weights unused;
    CHECK_THAT(!weights_load_with(&unused, path, (WeightsOptions){0, architecture}, &error),
               "read as %s", shape_name(unused.shape).text);
    CHECK_CONTAINS(error.message, cause);
}

TEST(a_stack_rule_that_the_folder_cannot_tell_is_asked_for) {
    const char *folder = write_network("SFNN_ka2_128_7_32_k9k9z", 1);
    check_refused(folder, NULL, "81 layer stacks is chosen (k9k9 or k9k9z); give its name");
    check_refused(folder, "k3k3", "k3k3 does not fit a file with 81 layer stacks");
    check_refused(folder, "k9k8", "'k9k8' is no known part");
    check_refused(folder, "SFNN_ka2_128_15_32_k9k9", "its sizes are not those");
    load(folder, (WeightsOptions){0, "K9K9Z"});
    CHECK_STRING(stack_rule_name(weights.shape.rule).text, "k9k9z");
    weights_destroy(&weights);
    check_refused(write_network("SFNN_ka2_8_7_32", 1), NULL, "layers of several sizes");
    // Its progress.bin may just not have been copied.
    check_refused(write_network("SFNN_ka2_128_7_32_k3k3", 1), NULL, "k3k3 or progress8kpabs or");
    check_refused(write_network("SFNN_ka2_128_7_32_progress8", 1), NULL,
                  "hand4_progress2 or progress8");
}

static void evaluate_kept_positions(int stacks[9], Text *values) {
    LineReader sfens = open_sample("tests/eval/samples/positions.sfen");
    while (line_reader_next(&sfens) == LINE_READ) {
        Position position;
        Error error;
        CHECK(sfen_parse(sfens.line.data, &position, &error));
        stacks[stack_rule_choose(weights.shape.rule, weights.progress, &position)]++;
        text_format(values, "%d ",
                    eval_value(&weights, eval_output(&weights, &position, NO_FEATURE)));
    }
    close_sample(&sfens);
}

TEST(progress_weights_may_lie_beside_the_network) {
    const char *name = "SFNN_ka2_128_8_32_progress8";
    const char *folder = write_network(name, 1);
    const char *path = check_scratch_path("nn.bin");
    const char *progress = check_scratch_path("progress.bin");
    load(folder, (WeightsOptions){0, name});
    int stacks[9] = {0};
    Text values = {0};
    evaluate_kept_positions(stacks, &values);
    CHECK(stacks[0] > 0 && stacks[7] > 0);
    CHECK(random_network_write(name, 1, path, progress));
    load(folder, (WeightsOptions){0});
    check_values(values.data);

    CHECK(random_network_write("SFNN_ka2_128_8_32_progress8kpabs", 1, path, progress));
    check_refused(folder, NULL, "(progress8kpabs or progress8ek)");
    load(folder, (WeightsOptions){0, "progress8kpabs"});
    check_values(values.data);
    load(folder, (WeightsOptions){0, "progress8ek"});
    evaluate_kept_positions(stacks, &values);
    CHECK_INT(stacks[8], 22); // the positions in which both kings have come half way

    write_file("progress.bin", "short");
    check_refused(folder, "progress8ek", "progress.bin: not the 125388 numbers");
    CHECK(file_remove(progress));
    check_refused(folder, "progress8ek", "its progress.bin is not beside it");
    text_destroy(&values);
    weights_destroy(&weights);
}

TEST(eval_options_overrule_the_scale_however_they_are_written) {
    const char *folder = write_network("kp_8x2_8_8", 1);
    const char *const texts[] = {"FV_SCALE 24", "\357\273\277FV_SCALE = 24\r\n",
                                 "# mine\n\nThreads 4\nfv_scale\t24\n",
                                 "option name FV_SCALE type spin default 24 min 1 max 128\n"};
    load(folder, (WeightsOptions){.fv_scale = 40});
    CHECK_INT(weights.fv_scale, 40);
    const Weights at_40 = weights;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_file("eval_options.txt", texts[i]);
        load(i % 2 ? folder : check_scratch_path("nn.bin"), (WeightsOptions){.fv_scale = 40});
        CHECK_INT(weights.fv_scale, 24);
        CHECK(weights.checksum != at_40.checksum && weights.search_scale == at_40.search_scale);
    }
    weights_destroy(&weights);
    write_file("eval_options.txt", "\nFV_SCALE big");
    check_refused(folder, NULL, "eval_options.txt:2: FV_SCALE must be a number");
}

TEST(a_network_cut_off_anywhere_is_refused) {
    const char *const names[] = {"kp_256x2_32_32", "SFNN_ka2_128_7_32_k13k13z"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *folder = write_network(names[i], 1);
        Text whole = {0};
        Error error;
        CHECK(file_read_whole(check_scratch_path("nn.bin"), 1 << 20, &whole, &error));
        for (size_t size = 5; size < whole.length;
             size = size * 2 < whole.length ? size * 2 : (size + whole.length + 1) / 2) {
            CHECK(file_write_whole(check_scratch_path("nn.bin"), whole.data, size, &error));
            check_refused(folder, NULL, "cut short");
        }
        text_destroy(&whole);
    }
}

TEST(other_folders_and_files_are_named_for_what_they_are) {
    const char *folder = check_scratch_path("");
    check_refused(folder, NULL, "no nn.bin in this folder");
    write_file("KPP_synthesized.bin", "");
    check_refused(folder, NULL, "KPPT");
    write_file("nn.bin", "version https://git-lfs.github.com/spec/v1");
    check_refused(folder, NULL, "nor a YaneuraOu NNUE network");
    write_file("nn.bin", "");
    check_refused(folder, NULL, "empty");
}

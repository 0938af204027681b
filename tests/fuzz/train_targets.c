// Weights, and all that the trainer reads.
#include "eval/evaluator.h"
#include "eval/random_network.h"
#include "eval/weights_file.h"
#include "fuzz/target.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "train/checkpoint.h"
#include "train/source.h"
#include "train/spsa.h"

// Weights and checkpoints have their checksum in the same place, and it covers all after it.
enum { CHECKSUM_AT = 12, CHECKED_FROM = 16 };

static void evaluate(const Weights *weights) {
    const Position position = handicap_position(HANDICAP_NONE);
    REQUIRE(abs(eval_position(weights, &position)) <= EVAL_LIMIT);
}

static void seed_weights(Seeds *seeds) {
    seeds_add_sample(seeds, "eval/psq.bin");
    seeds_add_sample(seeds, "tests/eval/samples/weights-1.bin");
}

static void run_weights(Text *input) {
    input_repair(input, CHECKSUM_AT, CHECKED_FROM, input->length);
    Weights weights;
    Error error;
    if (weights_parse(&weights, (const uint8_t *)input->data, input->length, &error)) {
        evaluate(&weights);
        weights_destroy(&weights);
    }
}

TARGET(weights, seed_weights, run_weights, 500)

// An input's first line is the name of the architecture, which may be empty.
static void seed_network(Seeds *seeds) {
    const char *const names[] = {"kp_1x2_8_32", "SFNN_ka2_2_7_8", "SFNN_ka2_2_8_8_hand4",
                                 "SFNN_ka2_2_8_8_progress2"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Text network = {0};
        Text seed = {0};
        Error error;
        REQUIRE(random_network_write(names[i], i, "seed.bin", NULL) &&
                file_read_whole("seed.bin", 1 << 20, &network, &error) && file_remove("seed.bin"));
        text_format(&seed, "%s\n", i == 2 ? names[i] : "");
        text_append_bytes(&seed, network.data, network.length);
        seeds_add(seeds, seed.data, seed.length);
        text_destroy(&seed);
        text_destroy(&network);
    }
}

static void run_network(Text *input) {
    char *cursor = input->data;
    const WeightsOptions options = {.architecture = input_next_line(&cursor)};
    const size_t skipped = options.architecture ? strlen(options.architecture) + 1 : 0;
    if (skipped > input->length)
        return;
    const Text network = {input->data + skipped, .length = input->length - skipped};
    Weights weights;
    Error error;
    if (weights_load_with(&weights, scratch_write("nn.bin", &network), options, &error)) {
        evaluate(&weights);
        weights_destroy(&weights);
    }
}

TARGET(network, seed_network, run_network, 300)

static void seed_eval_options(Seeds *seeds) {
    seeds_add_string(seeds, "FV_SCALE 24\r\n# a remark\r\nEvalArch = k3k3\r\n");
    seeds_add_string(seeds, "option name FV_SCALE type spin default 20 min 1 max 128\n");
}

static bool visit_option(void *context, StringView name, StringView value, Error *error) {
    (void)context, (void)error;
    REQUIRE(name.length > 0 && !memchr(value.start, '\n', value.length));
    return true;
}

static void run_eval_options(Text *input) {
    Error error;
    scratch_write("eval_options.txt", input);
    eval_options_read("nn.bin", visit_option, NULL, &error);
    file_remove("eval_options.txt");
}

TARGET(eval_options, seed_eval_options, run_eval_options, 300)

static void seed_checkpoint(Seeds *seeds) {
    seeds_add_sample(seeds, "tests/train/samples/checkpoint-1");
}

static void run_checkpoint(Text *input) {
    input_repair(input, CHECKSUM_AT, CHECKED_FROM, input->length);
    const uint32_t recipe = input->length < CHECKED_FROM + 4
                                ? 0
                                : (uint32_t)bytes_get((uint8_t *)input->data + CHECKED_FROM, 4);
    static Optimiser optimiser;
    if (!optimiser.shared)
        optimiser_init(&optimiser, model_create(own_shape(FEATURES_PLAIN, 0, 0, 0)));
    int epochs;
    Error error;
    if (!checkpoint_load(scratch_write("checkpoint", input), recipe, &epochs, &optimiser, &error))
        return;
    Model model = model_create(own_shape(FEATURES_PLAIN, 0, 0, 0));
    optimiser_step(&optimiser, &model, 0.002F, 0.05F);
    optimiser_fold(&optimiser, &model);
    Weights weights;
    REQUIRE(epochs >= 0 && model_export(&model, &weights, &error));
    evaluate(&weights);
    weights_destroy(&weights);
    model_destroy(&model);
}

TARGET(checkpoint, seed_checkpoint, run_checkpoint, 200)

static void seed_tuning(Seeds *seeds) {
    seeds_add_sample(seeds, "tests/train/samples/search-1.tune");
}

static void run_tuning(Text *input) {
    Spsa spsa = spsa_start();
    Error error;
    if (spsa_load(&spsa, scratch_write("tuning", input), &error)) {
        Trial trial = spsa_trial(&spsa, &(Random){input->length});
        for (const Tunable *tunable = tunables; tunable->name; tunable++) {
            const int value = *tuning_field(&trial.plus, tunable);
            REQUIRE(value >= tunable->min && value <= tunable->max);
        }
    }
    spsa_destroy(&spsa);
}

TARGET(tuning, seed_tuning, run_tuning, 1000)

static void sample(const LabelledGame *game) {
    require_sound(&game->start);
    float *targets = memory_zeroed(game->length, sizeof *targets);
    sample_targets(game, (TargetRecipe){0.8F, 0.5F}, targets);
    Position position = game->start;
    for (size_t i = 0; i < game->length; i++) {
        REQUIRE(legality_allows(&position, game->labels[i].move));
        if (sample_is_telling(&position, &game->labels[i], game->result)) {
            REQUIRE(targets[i] >= 0 && targets[i] <= 1.001F);
            sample_set(&(Sample){0}, &position, targets[i]);
        }
        position_play(&position, game->labels[i].move);
    }
    free(targets);
}

static void read_source(const char *path) {
    Source source;
    Error error;
    if (!source_open(&source, path, &error))
        return;
    LabelledGame game = {0};
    while (source_next(&source, &game, &error) == READ_GAME)
        sample(&game);
    labelled_game_destroy(&game);
    source_close(&source);
}

static void seed_data(Seeds *seeds) {
    seeds_add_sample(seeds, "tests/train/samples/data-1.games");
}

static void run_data(Text *input) {
    const uint8_t *bytes = (uint8_t *)input->data;
    for (size_t at = DATA_HEADER_SIZE; at + 8 <= input->length;) {
        const size_t end = at + 8 + bytes_get(bytes + at, 4);
        input_repair(input, at + 4, at + 8, end);
        at = end;
    }
    read_source(scratch_write("games", input));

    DataWriter writer;
    Error error;
    if (input->length >= DATA_HEADER_SIZE &&
        data_writer_open(&writer, "games", (uint32_t)bytes_get(bytes + DATA_HEADER_SIZE - 4, 4),
                         &error))
        data_writer_close(&writer);
}

TARGET(training_data, seed_data, run_data, 500)

static void seed_packed(Seeds *seeds) {
    // A middle game, with pieces in both hands and a drop for its move.
    static const uint8_t record[] = {0x23, 0x81, 0x51, 0x0a, 0x86, 0xf5, 0x15, 0xe9, 0x00, 0x47,
                                     0x3c, 0x3e, 0xd5, 0x01, 0x00, 0x20, 0xc5, 0x27, 0x58, 0x53,
                                     0x00, 0x04, 0xcb, 0x48, 0x12, 0x3f, 0xc3, 0xe7, 0xdc, 0x59,
                                     0x49, 0x92, 0x64, 0x00, 0x90, 0x43, 0x5b, 0x00, 0x01, 0x00};
    seeds_add(seeds, record, sizeof record);
}

static void run_packed(Text *input) {
    read_source(scratch_write("games.psv", input));
}

TARGET(packed_sfen, seed_packed, run_packed, 3000)

static void seed_list(Seeds *seeds) {
    seeds_add_string(seeds, "Openings\n# two\nstartpos moves 7g7f 3c3d 8h2b+\t1-0\r\n\n"
                            "sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S 1 moves S*5b 1/2-1/2\n");
    static const char utf16[] = "\xff\xfes\0t\0a\0r\0t\0p\0o\0s\0\n\0#\0\x3d\xd8\0\xde\n";
    seeds_add(seeds, utf16, sizeof utf16);
}

static void run_list(Text *input) {
    read_source(scratch_write("games.txt", input));
}

TARGET(game_list, seed_list, run_list, 2000)

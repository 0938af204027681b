#include "eval/weights_file.h"
#include "os/bytes.h"
#include "os/file.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"
#include "train/calibration.h"
#include "train/checkpoint.h"
#include "train/dataset.h"
#include "train/packed_sfen.h"
#include "train/playouts.h"
#include "train/spsa.h"
#include "train/trainer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_COUNT = 200 };

static Sample samples[SAMPLE_COUNT];
static Position sampled[SAMPLE_COUNT];
static int sample_count, visited;

static void collect(const Position *position) {
    const float target = (float)(visited * 37 % 101) / 200 + 0.25F;
    if (visited++ % 3 == 0 && sample_count < SAMPLE_COUNT &&
        sample_set(&samples[sample_count], position, target))
        sampled[sample_count++] = *position;
}

static Shape shape_of(int width, int hidden) {
    return own_shape(FEATURES_TOKIN, width, hidden, 2 * hidden);
}

// Its neurons are spread over both ends of the activation.
static Model lively_model(int width, int hidden) {
    sample_count = visited = 0;
    visit_random_positions(11, 8, collect);
    CHECK_INT(sample_count, SAMPLE_COUNT);
    Model model = model_create(shape_of(width, hidden));
    model_randomise(&model, &(Random){12});
    for (float *at = model.rows; at < model.values; at++)
        *at *= at >= model.biases && at < model.output ? 2 : 6;
    for (int i = 0; i < FEATURE_COUNT; i++)
        model.values[i] /= 4;
    return model;
}

static double both_losses(const Model *model, Model *gradient) {
    Preference preferences[SAMPLE_COUNT / 5 - 1];
    for (size_t i = 0; i < COUNT_OF(preferences); i++) {
        preferences[i] = (Preference){.side = i % 2, .count = 1 + MAX_RIVALS};
        memcpy(preferences[i].leaves, &samples[5 * i], sizeof preferences[i].leaves);
    }
    const Batch batch = {samples, SAMPLE_COUNT, 0.8F, preferences, COUNT_OF(preferences), 0.5F};
    const BatchLoss loss = backprop(model, &batch, gradient);
    return loss.samples + loss.preferences;
}

TEST(targets_blend_later_scores_and_the_result) {
    LabelledGame game = {.start.side = WHITE, .result = RESULT_BLACK_WINS};
    const int scores[] = {0, SCORE_NONE, -SCORE_WIN};
    for (int i = 0; i < 3; i++)
        labelled_game_add(&game, (Label){NO_MOVE, (int16_t)scores[i], false});
    float targets[3];
    sample_targets(&game, (TargetRecipe){0.5F, 0}, targets);
    CHECK(fabsf(targets[0] - 0.25F) < 1e-6F && targets[1] == 1 && targets[2] < 1e-6F);
    sample_targets(&game, (TargetRecipe){0, 0.2F}, targets);
    CHECK(fabsf(targets[0] - 0.4F) < 1e-6F);
    labelled_game_destroy(&game);
}

static double loss_of_pair(Sample first, Sample second, float correlation) {
    Model even = model_create(shape_of(32, 0));
    const Batch batch = {(Sample[]){first, second}, 2, .correlation = correlation};
    const double loss = backprop(&even, &batch, NULL).samples;
    model_destroy(&even);
    return loss;
}

TEST(a_miss_that_neighbours_share_counts_for_less) {
    const Position start = handicap_position(HANDICAP_NONE);
    Sample high;
    CHECK(sample_set(&high, &start, 0.6F));
    Sample low = high;
    low.target = 0.4F;
    CHECK(fabs(loss_of_pair(high, high, 0) - 0.02) < 1e-6);
    CHECK(fabs(loss_of_pair(high, high, 0.6F) - 0.0125) < 1e-6);
    CHECK(fabs(loss_of_pair(high, low, 0.6F) - 0.05) < 1e-6);
    // For the other side, the same miss has the other sign.
    low.side = WHITE;
    CHECK(fabs(loss_of_pair(high, low, 0.6F) - 0.0125) < 1e-6);
    // A bare board has nothing in common with the start.
    low.placement = (Placement){0};
    CHECK(fabs(loss_of_pair(high, low, 0.6F) - 0.02) < 1e-6);
}

// Checks eight numbers from each of the places.
static void check_gradient(Model *model, float *const *places, size_t count) {
    Model gradient = model_create(model->shape);
    both_losses(model, &gradient);
    for (size_t group = 0; group < count; group++) {
        double miss = 0;
        double size = 0;
        for (float *at = places[group]; at < places[group] + 8; at++) {
            const float kept = *at;
            const float step = 0.0005F;
            *at = kept + step;
            const double above = both_losses(model, NULL);
            *at = kept - step;
            const double below = both_losses(model, NULL);
            *at = kept;
            miss += fabs((above - below) / (2 * step) - gradient.rows[at - model->rows]);
            size += fabsf(gradient.rows[at - model->rows]);
        }
        CHECK_THAT(size > 0.01 && miss < 0.03 * size, "group %zu: off by %g in %g", group, miss,
                   size);
    }
    model_destroy(model);
    model_destroy(&gradient);
}

TEST(the_gradient_is_the_slope_of_the_loss) {
    // The neurons checked lie on both sides of the seam between a long tile and a short one.
    const int pawn = feature_on_board(piece_of(BLACK, PAWN), square_at(0, 6));
    Model model = lively_model(96, 0);
    float *const places[] = {model.rows + 96 * pawn + 60, model.biases + 60,
                             model.output + 60,           model.output + 96 + 60,
                             model.values + pawn - 4,     model.tempo - 7};
    check_gradient(&model, places, COUNT_OF(places));

    model = lively_model(128, 16);
    float *const deeper[] = {model.rows + 128 * pawn + 60,   model.biases + 60,
                             model.values + pawn - 4,        model.layers[0].biases + 4,
                             model.layers[0].weights + 1500, model.layers[1].biases + 12,
                             model.layers[1].weights + 508,  model.layers[2].biases};
    check_gradient(&model, deeper, COUNT_OF(deeper));
}

static Weights exported(const Model *model) {
    Weights weights;
    Error error;
    CHECK(model_export(model, &weights, &error));
    return weights;
}

// The root mean square of the difference in win rate between a model and the engine's weights.
static double disagreement(const Model *model, const Weights *weights) {
    Sample scored[SAMPLE_COUNT];
    for (int i = 0; i < SAMPLE_COUNT; i++)
        sample_set(&scored[i], &sampled[i],
                   sample_win_rate((float)eval_position(weights, &sampled[i])));
    return sqrt(backprop(model, &(Batch){scored, .count = SAMPLE_COUNT}, NULL).samples /
                SAMPLE_COUNT);
}

static Model fresh_model_from(const Weights *weights, int width, int hidden) {
    Model model = model_create(shape_of(width, hidden));
    model_randomise(&model, &(Random){13});
    Error error;
    CHECK_THAT(model_import(&model, weights, &error), "%s", error.message);
    return model;
}

TEST(exported_weights_score_as_the_model_does_and_widen_without_loss) {
    for (int hidden = 0; hidden <= 16; hidden += 16) {
        Model model = lively_model(128, hidden);
        *model.tempo = 0.1F;
        Weights weights = exported(&model);
        CHECK(disagreement(&model, &weights) < (hidden ? 0.02 : 0.004));
        Model wider = fresh_model_from(&weights, 256, 2 * hidden);
        wider.rounds = hidden > 0;
        CHECK(disagreement(&wider, &weights) < 0.0006);
        weights_destroy(&weights);
        model_destroy(&model);
        model_destroy(&wider);
    }
}

// Takes `start` over.
static Trainer *trainer_from(Model start, int width, int threads) {
    const char *path = check_scratch_path("start.bin");
    Weights weights = exported(&start);
    Error error;
    CHECK(weights_save(&weights, path, &error));
    TrainerSettings settings = trainer_settings_default();
    settings.inits = (StringList){&path, .count = 1};
    settings.out = check_scratch_path("out.bin");
    settings.width = width;
    settings.threads = threads;
    settings.rate = 0.003;
    Trainer *trainer = trainer_create(&settings, &error);
    CHECK_THAT(trainer, "%s", error.message);
    weights_destroy(&weights);
    model_destroy(&start);
    return trainer;
}

static double train(Trainer *trainer, int steps) {
    for (int i = 0; i < steps; i++)
        trainer_learn(trainer, &(Batch){.samples = samples, .count = SAMPLE_COUNT}, 0);
    return trainer_measure(trainer, samples, SAMPLE_COUNT);
}

// Every other neuron is empty, and number 7 is the strongest.
static Model half_empty_model(void) {
    enum { WIDTH = 64 };
    Model model = lively_model(WIDTH, 0);
    for (int row = 0; row <= FEATURE_COUNT; row++)
        for (int neuron = 0; neuron < WIDTH; neuron += 2)
            model.rows[row * WIDTH + neuron] = 0;
    model.output[7] = 0.5F;
    return model;
}

TEST(weights_fit_any_width_that_holds_their_neurons_in_use) {
    Model first = half_empty_model();
    Weights weights = exported(&first);
    int neurons[TOKIN_MAX_WIDTH];
    CHECK_INT(neurons_in_use(&weights, neurons), 32);
    CHECK_INT(neurons[0], 7);
    for (int width = 32; width <= 96; width += TOKIN_WIDTH_STEP) {
        Model model = fresh_model_from(&weights, width, 0);
        Weights resized = exported(&model);
        for (int i = 0; i < SAMPLE_COUNT; i++)
            CHECK_INT(eval_position(&resized, &sampled[i]), eval_position(&weights, &sampled[i]));
        weights_destroy(&resized);
        model_destroy(&model);
    }
    weights_destroy(&weights);
    model_destroy(&first);
}

TEST(empty_neurons_learn_again_in_the_next_fit) {
    Trainer *trainer = trainer_from(half_empty_model(), 64, 1);
    train(trainer, 30);
    Weights trained = exported(&trainer->model);
    int neurons[TOKIN_MAX_WIDTH];
    // After so few steps, some output weights still round to zero.
    CHECK(neurons_in_use(&trained, neurons) > 56);
    weights_destroy(&trained);
    trainer_destroy(trainer);
}

TEST(training_lowers_the_loss_alike_on_any_number_of_threads) {
    Trainer *one = trainer_from(lively_model(32, 0), 32, 1);
    Trainer *three = trainer_from(lively_model(32, 0), 32, 3);
    const double before = train(one, 0);
    const double after = train(one, 30);
    CHECK(after < before / 3);
    CHECK(fabs(train(three, 30) - after) < after / 100);
    trainer_destroy(one);
    trainer_destroy(three);
}

TEST(a_checkpoint_goes_on_exactly) {
    Trainer *first = trainer_from(lively_model(128, 16), 128, 1);
    Trainer *second = trainer_from(model_create(shape_of(128, 16)), 128, 1);
    train(first, 3);
    Error error;
    CHECK(trainer_resume(first, "recipe", &error) && trainer_save(first, false, &error));
    int rounds;
    CHECK(!checkpoint_load(first->checkpoint.data, 6, &rounds, &second->optimiser, &error));
    CHECK_CONTAINS(error.message, "other settings");
    CHECK(trainer_resume(second, "recipe", &error) && second->rounds_done == 1);
    CHECK(train(first, 3) == train(second, 3));
    trainer_destroy(first);
    trainer_destroy(second);
}

static Teachers load_teachers(const char *first, const char *second, const char *shares) {
    const char *paths[] = {check_source_path(first), second ? check_source_path(second) : NULL};
    Teachers teachers = {0};
    Error error;
    CHECK_THAT(
        teachers_load(&teachers, &(StringList){paths, .count = 1 + !!second}, shares, &error), "%s",
        error.message);
    return teachers;
}

TEST(teachers_give_their_weighted_mean_on_the_first_ones_scale) {
    Teachers teachers = load_teachers("eval/psq.bin", "tests/eval/samples/weights-1.bin", "3,1");
    const Weights *both = teachers.weights;
    TeacherScorer *scorer = teacher_scorer_create(&teachers);
    Position position = handicap_position(HANDICAP_ROOK);
    const int second = eval_score_to_centipawns(
        &both[0], eval_centipawns_to_score(&both[1], eval_position(&both[1], &position)));
    const float expected = (float)(3 * eval_position(&both[0], &position) + second) / 4;
    float score;
    teacher_scorer_score(scorer, &position, 1, &score);
    CHECK(expected < -200 && fabsf(score - expected) < 2);
    teacher_scorer_destroy(scorer);
    teachers_destroy(&teachers);
}

TEST(playouts_give_the_same_labelled_positions_on_any_number_of_threads) {
    enum { COUNT = 70000 };
    static Sample made[2][COUNT];
    Teachers teachers = load_teachers("eval/psq.bin", NULL, NULL);
    PlayoutSettings settings = {teachers.weights, &teachers,       &(Openings){0},
                                .nodes = 50,      .plies = 20,     .random_plies = 2,
                                .keep = 1,        .handicaps = 0.5};
    Error error;
    for (settings.threads = 1; settings.threads <= 2; settings.threads++)
        CHECK(playouts_fill(&settings, 5, made[settings.threads - 1], COUNT, &error));
    for (int i = 0; i < COUNT; i++)
        CHECK(made[0][i].target == made[1][i].target);
    Model table = model_create(teachers.weights[0].shape);
    CHECK(model_import(&table, teachers.weights, &error));
    *table.tempo += 0.5F;
    CHECK(backprop(&table, &(Batch){made[0], .count = COUNT}, NULL).samples > 1e-3 * COUNT);
    *table.tempo -= 0.5F;
    CHECK(backprop(&table, &(Batch){made[0], .count = COUNT}, NULL).samples < 1e-6 * COUNT);
    model_destroy(&table);
    teachers_destroy(&teachers);
}

// Returns a sum over the samples of one pass, which does not depend on their order.
static uint64_t sum_of_pass(Dataset *dataset, uint64_t seed, int *loads) {
    dataset_rewind(dataset, (Random){seed});
    Error error;
    uint64_t sum = 0;
    for (*loads = 0; dataset_next_load(dataset, &error) && dataset->load_count > 0; ++*loads)
        for (size_t i = 0; i < dataset->load_count; i++)
            sum += bytes_checksum((const uint8_t *)&dataset->load[i], sizeof(Sample));
    return sum;
}

TEST(streaming_in_small_loads_gives_the_same_samples) {
    char *paths[] = {(char *)check_source_path("tests/train/samples/data-1.games")};
    static Dataset whole, streamed;
    Error error;
    CHECK(dataset_open(&whole, (DatasetSettings){paths, 1, 1 << 20, {0.8F, 0.1F}, 0.4}, &error));
    CHECK(dataset_open(&streamed, (DatasetSettings){paths, 1, 4000, {0.8F, 0.1F}, 0.4}, &error));
    int one, several;
    CHECK(sum_of_pass(&whole, 1, &one) == sum_of_pass(&streamed, 2, &several));
    CHECK(one == 1 && several > 2 && whole.validation_count > 0);
    dataset_close(&whole);
    dataset_close(&streamed);
}

static uint32_t order_of_pass(Dataset *dataset, uint64_t seed) {
    dataset_rewind(dataset, (Random){seed});
    Error error;
    CHECK(dataset_next_load(dataset, &error) && dataset->load_count == dataset->training_count);
    return bytes_checksum((const uint8_t *)dataset->load, dataset->load_count * sizeof(Sample));
}

TEST(the_order_of_data_kept_in_memory_depends_only_on_the_seed) {
    char *paths[] = {(char *)check_source_path("tests/train/samples/data-1.games")};
    static Dataset dataset;
    Error error;
    CHECK(dataset_open(&dataset, (DatasetSettings){paths, 1, 1 << 20, {0.8F, 0.1F}, 0}, &error));
    const uint32_t first = order_of_pass(&dataset, 1);
    CHECK(order_of_pass(&dataset, 2) != first);
    CHECK(order_of_pass(&dataset, 1) == first);
    dataset_close(&dataset);
}

typedef struct {
    uint8_t bytes[PACKED_SFEN_SIZE];
    int length;
} Packer;

static void put(Packer *packer, unsigned value, int count) {
    for (int i = 0; i < count; i++, packer->length++)
        packer->bytes[packer->length / 8] |= (uint8_t)((value >> i & 1) << packer->length % 8);
}

// Written from the format's table of codes, where the reader walks a tree.
static void put_piece(Packer *packer, Piece piece, bool in_hand) {
    static const unsigned codes[] = {0, 1, 3, 11, 7, 31, 63, 15};
    static const int lengths[] = {1, 2, 4, 4, 4, 6, 6, 5};
    const PieceType type = type_unpromoted(piece_type(piece));
    put(packer, codes[type] >> in_hand, lengths[type] - in_hand);
    put(packer, type_is_promoted(piece_type(piece)), type != NO_TYPE && type != GOLD);
    put(packer, piece_color(piece), type != NO_TYPE);
}

static Packer pack(const Position *position) {
    Packer packer = {0};
    int counts[KING + 1] = {0};
    put(&packer, position->side | position->kings[BLACK] << 1 | position->kings[WHITE] << 8, 15);
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        counts[type_unpromoted(piece_type(position->board[square]))]++;
        if (piece_type(position->board[square]) != KING)
            put_piece(&packer, position->board[square], false);
    }
    for (PieceType type = PAWN; type <= GOLD; type++) {
        for (Color color = BLACK; color <= WHITE; color++)
            for (int i = 0; i < hand_count(position->hands[color], type); i++, counts[type]++)
                put_piece(&packer, piece_of(color, type), true);
        for (; counts[type] < type_count_in_set(type); counts[type]++) {
            if (type == GOLD)
                put(&packer, 27, 5);
            else
                put_piece(&packer, piece_of(BLACK, type_promoted(type)), true);
        }
    }
    CHECK_INT(packer.length, 256);
    return packer;
}

static void pack_and_read(const Position *position) {
    const Move move = random_legal_move(position, &(Random){position_key(position)});
    if (!move)
        return;
    Packer packer = pack(position);
    put(&packer, (uint16_t)-123, 16);
    put(&packer, (unsigned)move_to(move), 7);
    put(&packer, move_is_drop(move) ? move_dropped_type(move) : (unsigned)move_from(move), 7);
    put(&packer, (unsigned)(move_is_drop(move) | move_promotes(move) << 1), 2);
    put(&packer, (unsigned)position->move_number, 16);
    put(&packer, 0xff, 8);

    LabelledGame game = {0};
    Error error;
    CHECK_THAT(packed_sfen_read(packer.bytes, &game, &error), "%s", error.message);
    CHECK_STRING(sfen_of_position(&game.start).text, sfen_of_position(position).text);
    CHECK(game.length == 1 && game.labels[0].move == move && game.labels[0].score == -123);
    CHECK_INT(game.result, position->side == BLACK ? RESULT_WHITE_WINS : RESULT_BLACK_WINS);
    labelled_game_destroy(&game);
}

TEST(packed_sfen_values_are_read_handicaps_included) {
    visit_random_positions(13, 40, pack_and_read);
}

// How far the razor margin is from its best, in a made-up game where nothing else matters.
static int razor_error(const Tuning *tuning) {
    return abs(tuning->razor_margin - 1100);
}

TEST(spsa_finds_the_best_value_through_noise) {
    Spsa spsa = spsa_start();
    const ptrdiff_t razor = tunable_named(view_of("razor_margin")) - tunables;
    const ptrdiff_t fixed = tunable_named(view_of("probcut_margin")) - tunables;
    spsa.is_fixed[fixed] = true;
    Random random = {5};
    for (int pair = 0; pair < 5000; pair++) {
        const Trial trial = spsa_trial(&spsa, &random);
        CHECK_INT(trial.plus.probcut_margin, tunables[fixed].value);
        const double chance = 0.5 + (razor_error(&trial.minus) - razor_error(&trial.plus)) / 2000.0;
        spsa_learn(&spsa, &trial, random_fraction(&random) < chance ? 2 : -2, 0.005);
    }
    CHECK(abs(tunables[razor].value - 1100) > 300);
    CHECK(fabs(spsa.values[razor] - 1100) < 100);
}

TEST(calibration_recovers_the_scale_that_made_the_results) {
    Calibration calibration = {0};
    CHECK_INT(calibration_scale(&calibration), 0);
    Random random = {3};
    for (int i = 0; i < 100000; i++) {
        const int lead = (int)random_below(&random, 4001) - 2000; // Black's
        Label labels[] = {
            {.score = (int16_t)-lead}, {.score = (int16_t)lead}, {.score = SCORE_NONE}};
        const bool black_wins = random_fraction(&random) < 1 / (1 + exp(-lead / 450.0));
        calibration_add(&calibration, &(LabelledGame){.start = {.side = WHITE},
                                                      .result = black_wins ? RESULT_BLACK_WINS
                                                                           : RESULT_WHITE_WINS,
                                                      .labels = labels,
                                                      .length = COUNT_OF(labels)});
    }
    CHECK(abs(calibration_scale(&calibration) - 450) <= 10);
}

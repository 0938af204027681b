#include "cli/progress.h"
#include "eval/weights_file.h"
#include "os/clock.h"
#include "os/memory.h"
#include "record/json.h"
#include "train/commands.h"
#include "train/playouts.h"
#include "train/trainer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const Program program = {
    "tokin-train distil",
    "Usage: tokin-train distil --teacher NETWORK... --positions N --out WEIGHTS [FLAGS]\n"
    "Trains weights on the mean score of other networks, over positions that it makes as it goes.\n"
    "The same command again resumes a stopped run.\n"
    "\n"
    "  --teacher PATH      weights, an nn.bin or its folder; the first sets the scale\n"
    "  --shares A,B...     each teacher's part in the mean (equal)\n"
    "  --positions N       how many to learn from, over all shards\n"
    "  --epochs N          passes over each round's positions, in a new order (2)\n"
    "  --shard I/N         train the Ith of N models, each on its own positions; --init joins "
    "them\n"
    "  --openings FILE     start games from a random point of a random game in this list\n"
    "  --handicaps SHARE   the share of games that start from a handicap instead (0.02)\n"
    "  --entered SHARE     the share that start where a listed game's king has entered (0.03)\n"
    "  --random-plies N    then play up to N random moves (2)\n"
    "  --plies N           and up to N by search (60)\n"
    "  --weights FILE      evaluation to search with (the built-in one)\n"
    "  --nodes N           a search ends with the iteration that passes N nodes (100)\n"
    "  --keep SHARE        of the positions that the searches evaluate (0.1)\n"
    "  --correlation X     how much of a position's miss to expect in its neighbours too (0.85)\n"
    "  --memory MB         for the positions of a round, after which the work is saved "
    "(1024)\n" TRAINER_HELP "\n"
    "Example:\n"
    "  tokin-train distil --teacher suisho5 --teacher hao --openings games.txt \\\n"
    "      --init eval/tokin.bin --positions 1000000000 --rate 0.0005 --out mine.bin\n"};

enum {
    SAMPLES_PER_PREFERENCE = 128, // in a batch
    MAX_HELD_OUT = 1 << 17,
    MAX_THINNING = 16,
};

typedef struct {
    TrainerSettings settings;
    PlayoutSettings playouts;
    int64_t positions, epochs, megabytes;
    double correlation;
    Shard shard;
    Trainer *trainer;
    uint64_t batches, batches_per_round; // of new positions
    Sample *samples;
    Sample *held_out; // never learnt from, and the same in every round and shard
    size_t held_out_count;
    Progress progress;
} Distillation;

static void add_preferences(const Trainer *trainer, Batch *batch) {
    const size_t all = trainer->preferences.count;
    const size_t count =
        (size_t)min_int64((int64_t)batch->count / SAMPLES_PER_PREFERENCE + 1, (int64_t)all);
    if (count == 0)
        return;
    batch->preferences =
        trainer->preferences.items + trainer->optimiser.steps % (all / count) * count;
    batch->preference_count = count;
    batch->preference_weight =
        (float)(trainer->settings.imitation * (double)batch->count / (double)count);
}

static uint64_t batches_done(const Distillation *run) {
    return run->trainer->optimiser.steps / (uint64_t)run->epochs;
}

static void report_round(const Distillation *run, double loss, double speed) {
    const uint64_t positions = batches_done(run) * (uint64_t)run->settings.batch;
    Text line = {0};
    JsonWriter json = {.text = &line};
    if (run->settings.json) {
        json_begin_object(&json, NULL);
        json_write_uint(&json, "positions", positions);
        json_write_fixed(&json, "loss", loss, 7);
        json_write_fixed(&json, "positions_per_second", speed, 0);
        json_end_object(&json);
    } else {
        text_format(&line, tr("%12" PRIu64 " positions  loss %.7f  %8.0f a second"), positions,
                    loss, speed);
    }
    puts(line.data);
    fflush(stdout);
    text_destroy(&line);
}

static void train_epoch(Distillation *run, size_t count) {
    Trainer *trainer = run->trainer;
    const size_t batch = (size_t)run->settings.batch;
    samples_shuffle(run->samples, count,
                    random_stream((uint64_t)run->settings.seed, trainer->optimiser.steps).state);
    for (size_t first = 0; first < count; first += batch) {
        Batch next = {.samples = run->samples + first,
                      .count = batch,
                      .correlation = (float)run->correlation};
        add_preferences(trainer, &next);
        trainer_learn(trainer, &next,
                      (double)trainer->optimiser.steps / (double)run->epochs /
                          (double)run->batches);
        progress_update(&run->progress, batches_done(run) * batch, "");
    }
}

static bool train_round(Distillation *run, Error *error) {
    Trainer *trainer = run->trainer;
    const int64_t started = clock_microseconds();
    const size_t batch = (size_t)run->settings.batch;
    const size_t count = batch * (size_t)min_int64((int64_t)run->batches_per_round,
                                                   (int64_t)(run->batches - batches_done(run)));
    const uint64_t round = (uint64_t)(trainer->rounds_done * run->shard.count + run->shard.index);
    if (!playouts_fill(&run->playouts, random_stream((uint64_t)run->settings.seed, round).state,
                       run->samples, count, error))
        return false;
    for (int epoch = 0; epoch < run->epochs; epoch++)
        train_epoch(run, count);
    progress_clear(&run->progress);
    const double loss = trainer_measure(trainer, run->held_out, run->held_out_count);
    if (!isfinite(loss))
        return FAIL(error, "the loss is no longer a number; lower --rate");
    if (!trainer_save(trainer, batches_done(run) == run->batches, error))
        return false;
    report_round(run, loss / (double)run->held_out_count,
                 1e6 * (double)count / (double)max_int64(clock_microseconds() - started, 1));
    return true;
}

static bool resume(Distillation *run, Error *error) {
    const TrainerSettings *settings = &run->settings;
    const PlayoutSettings *playouts = &run->playouts;
    Text recipe = {0};
    text_format(&recipe, "distil %s %" PRIu64 " %" PRIu64 " %" PRId64 " %" PRId64 " %f %f %f %zu",
                shape_name(run->trainer->model.shape).text, run->batches, run->batches_per_round,
                settings->batch, settings->seed, settings->rate, settings->decay,
                settings->imitation, run->trainer->preferences.count);
    text_format(&recipe, " %" PRId64 " %f %" PRId64 "/%" PRId64 " %" PRIu32 " %" PRIu64,
                run->epochs, run->correlation, run->shard.index, run->shard.count,
                playouts->teachers->key, playouts->openings->key);
    text_format(&recipe, " %" PRId64 " %" PRId64 " %" PRId64 " %f %f %f %" PRIu32, playouts->nodes,
                playouts->plies, playouts->random_plies, playouts->keep, playouts->handicaps,
                playouts->entered, playouts->player->checksum);
    const bool ok = trainer_resume(run->trainer, recipe.data, error);
    text_destroy(&recipe);
    if (ok && run->trainer->rounds_done > 0)
        fprintf(stderr, tr("resuming after round %d\n"), run->trainer->rounds_done);
    return ok;
}

// A game's misses go together, so the loss is steady only over thousands of games. The held-out
// positions are thinned from as many as make a round, within a limit.
static bool fill_held_out(Distillation *run, Error *error) {
    const double round = (double)run->batches_per_round * (double)run->settings.batch;
    PlayoutSettings thinned = run->playouts;
    thinned.keep /= fmin(round / (double)run->held_out_count, MAX_THINNING);
    return playouts_fill(&thinned, 0, run->held_out, run->held_out_count, error);
}

static bool distil(Distillation *run, Error *error) {
    const int64_t batch = run->settings.batch;
    run->batches =
        (uint64_t)((run->positions + batch * run->shard.count - 1) / (batch * run->shard.count));
    run->batches_per_round = (uint64_t)max_int64(
        min_int64((run->megabytes << 20) / (int64_t)sizeof(Sample) / batch, (int64_t)run->batches),
        1);
    const size_t size = run->batches_per_round * (size_t)batch * sizeof(Sample);
    run->samples = pages_allocate(size);
    run->held_out_count = (size_t)min_int64((int64_t)run->batches_per_round * batch, MAX_HELD_OUT);
    run->held_out = memory_zeroed(run->held_out_count, sizeof(Sample));
    bool ok = (run->samples || FAIL(error, "no memory for a round; lower --memory")) &&
              (run->trainer = trainer_create(&run->settings, error)) && resume(run, error) &&
              fill_held_out(run, error);
    if (ok)
        run->progress = progress_start(TR_LATER("distil"), batches_done(run) * (uint64_t)batch,
                                       run->batches * (uint64_t)batch);
    while (ok && batches_done(run) < run->batches)
        ok = train_round(run, error);
    trainer_destroy(run->trainer);
    memory_free(run->held_out);
    pages_free(run->samples, size);
    return ok;
}

int distil_main(int count, char **arguments) {
    Weights player = {0};
    Teachers teachers = {0};
    Openings openings = {0};
    Distillation run = {trainer_settings_default(),
                        {&player, &teachers, &openings, .nodes = 100, .plies = 60,
                         .random_plies = 2, .keep = 0.1, .handicaps = 0.02, .entered = 0.03},
                        .epochs = 2,
                        .correlation = 0.85,
                        .megabytes = 1024,
                        .shard = {1, 1}};
    StringList paths = {0};
    const char *shares = NULL, *openings_path = NULL, *player_path = NULL;
    const Flag flags[] = {TRAINER_FLAGS(run.settings),
                          {"--teacher", .list = &paths},
                          {"--shares", .string = &shares},
                          {"--positions", .integer = &run.positions, .min = 1, .max = 1e15},
                          {"--epochs", .integer = &run.epochs, .min = 1, .max = 100},
                          {"--shard", .shard = &run.shard},
                          {"--openings", .string = &openings_path},
                          {"--handicaps", .real = &run.playouts.handicaps, .max = 1},
                          {"--entered", .real = &run.playouts.entered, .max = 1},
                          {"--random-plies", .integer = &run.playouts.random_plies, .max = 1000},
                          {"--plies", .integer = &run.playouts.plies, .min = 1, .max = 1000},
                          {"--weights", .string = &player_path},
                          {"--nodes", .integer = &run.playouts.nodes, .min = 1, .max = 1e9},
                          {"--keep", .real = &run.playouts.keep, .min = 0.001, .max = 1},
                          {"--correlation", .real = &run.correlation, .max = 0.99},
                          {"--memory", .integer = &run.megabytes, .min = 1, .max = 1e7},
                          {0}};
    if (program_parse_flags(&program, flags, count, arguments) > 0)
        program_refuse(&program, "unexpected argument '%s'", arguments[0]);
    if (!run.settings.out || paths.count == 0 || run.positions == 0)
        program_refuse(&program, "--teacher, --positions and --out are needed");
    trainer_settings_check(&program, &run.settings);
    for (size_t i = 0; i < paths.count; i++)
        program_protect_input(&program, paths.items[i], run.settings.out);
    if (openings_path)
        program_protect_input(&program, openings_path, run.settings.out);
    run.playouts.threads = run.settings.threads;

    Error error;
    const bool ok = teachers_load(&teachers, &paths, shares, &error) &&
                    (player_path ? weights_load(&player, player_path, &error)
                                 : weights_load_default(&player, &error)) &&
                    (!openings_path || openings_read(&openings, openings_path, &error)) &&
                    distil(&run, &error);
    openings_destroy(&openings);
    weights_destroy(&player);
    teachers_destroy(&teachers);
    free(paths.items);
    free(run.settings.inits.items);
    return program_finish(&program, ok, &error);
}

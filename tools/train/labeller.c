#include "train/labeller.h"

#include "cli/progress.h"
#include "client/interrupt.h"
#include "os/bytes.h"
#include "os/clock.h"
#include "os/thread.h"
#include "record/json.h"

#include <inttypes.h>

// A search may overrun its soft limit this many times over before it is cut off.
enum { OVERRUN = 8 };

typedef struct {
    const LabelJob *job;
    const LabelSettings *settings;
    Weights weights;

    Monitor *lock; // guards the rest
    DataWriter writer;
    Progress progress;
    uint64_t next_number, games, positions;
    bool ended, failed;
    Error *error;
} Shared;

LabelSettings label_settings_default(void) {
    return (LabelSettings){.nodes = 1000, .threads = thread_processor_count(), .shard = {1, 1}};
}

static bool take_game(Shared *shared, LabelledGame *game) {
    const Shard shard = shared->settings->shard;
    while (!shared->ended && !shared->failed && !interrupt_requested()) {
        const uint64_t number = shared->next_number++;
        const ReadStatus status =
            shared->job->fetch(shared->job->context, number, game, shared->error);
        shared->ended = status != READ_GAME;
        shared->failed = status == READ_FAILED;
        game->number = number;
        if (!shared->ended && number % (uint64_t)shard.count == (uint64_t)shard.index - 1 &&
            !data_writer_has(&shared->writer, number))
            return true;
    }
    return false;
}

static void hand_in(Shared *shared, const LabelledGame *game) {
    shared->failed = shared->failed || !data_writer_add(&shared->writer, game, shared->error);
    shared->games++;
    for (size_t i = 0; i < game->length; i++)
        shared->positions += game->labels[i].score != SCORE_NONE;
    char detail[48];
    snprintf(detail, sizeof detail, tr("%" PRIu64 " new positions"), shared->positions);
    progress_update(&shared->progress, shared->writer.earlier_count + shared->games, detail);
}

static void work(void *argument, int index) {
    (void)index;
    Shared *shared = argument;
    const uint64_t nodes = (uint64_t)shared->settings->nodes;
    Player *player = player_create(&shared->weights, nodes, OVERRUN * nodes);
    LabelledGame game = {0};

    monitor_lock(shared->lock);
    if (!player && !shared->failed)
        shared->failed = !FAIL(shared->error, "no memory for so many threads");
    while (take_game(shared, &game)) {
        monitor_unlock(shared->lock);
        engine_clear(player->engine);
        shared->job->label(shared->job->context, player, &game);
        monitor_lock(shared->lock);
        hand_in(shared, &game);
    }
    monitor_unlock(shared->lock);

    labelled_game_destroy(&game);
    player_destroy(player);
}

static uint32_t recipe_of(const Shared *shared) {
    const LabelSettings *settings = shared->settings;
    Text text = {0};
    text_format(&text, "%s %" PRId64 " %" PRId64 "/%" PRId64 " %" PRIu32 " %s", shared->job->name,
                settings->nodes, settings->shard.index, settings->shard.count,
                shared->weights.checksum, shared->job->recipe);
    const uint32_t recipe = bytes_checksum((const uint8_t *)text.data, text.length);
    text_destroy(&text);
    return recipe;
}

static void print_totals(const Shared *shared, double seconds) {
    const uint64_t games = shared->writer.earlier_count + shared->games;
    Text line = {0};
    JsonWriter json = {.text = &line};
    if (shared->settings->json) {
        json_begin_object(&json, NULL);
        json_write_uint(&json, "games", games);
        json_write_uint(&json, "new_games", shared->games);
        json_write_uint(&json, "new_positions", shared->positions);
        json_write_fixed(&json, "seconds", seconds, 3);
        json_end_object(&json);
    } else {
        text_format(
            &line,
            tr("%" PRIu64 " games, of which %" PRIu64 " new with %" PRIu64 " positions, in %.1f s"),
            games, shared->games, shared->positions, seconds);
    }
    puts(line.data);
    text_destroy(&line);
}

bool label_job_run(const LabelJob *job, const LabelSettings *settings, Error *error) {
    Shared shared = {.job = job, .settings = settings, .error = error};
    if (settings->weights ? !weights_load(&shared.weights, settings->weights, error)
                          : !weights_load_default(&shared.weights, error))
        return false;
    shared.failed = !data_writer_open(&shared.writer, settings->out, recipe_of(&shared), error);
    if (!shared.failed) {
        const uint64_t shards = (uint64_t)settings->shard.count;
        const uint64_t ours = (job->game_count + shards - (uint64_t)settings->shard.index) / shards;
        shared.progress = progress_start(job->name, shared.writer.earlier_count, ours);
        shared.lock = monitor_create();
        interrupt_watch();
        thread_run_all((int)settings->threads, work, &shared);
        monitor_destroy(shared.lock);
        progress_clear(&shared.progress);
        if (!shared.failed)
            print_totals(&shared, (double)(clock_milliseconds() - shared.progress.started) / 1000);
        if (!shared.failed && !shared.ended)
            shared.failed = !FAIL(error, "interrupted; the same command again goes on from here");
        data_writer_close(&shared.writer);
    }
    weights_destroy(&shared.weights);
    return !shared.failed;
}

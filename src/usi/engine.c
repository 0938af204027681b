#include "usi/engine.h"

#include "os/clock.h"
#include "os/file.h"
#include "shogi/handicap.h"
#include "usi/options.h"

#include <inttypes.h>

bool engine_init(Engine *engine, FILE *stream, Error *error) {
    *engine = (Engine){.settings = options_defaults(), .has_position = true};
    if (!weights_load_default(&engine->weights, error) || !book_open(&engine->book, "", error))
        return false;
    engine_seed(engine);
    // The smallest table for now: a GUI that only wants the options must not wait for a large one.
    if (!table_create(&engine->table, 1) ||
        !searcher_init(&engine->searcher, &engine->weights, &engine->table))
        return FAIL(error, "out of memory");
    output_init(&engine->output, stream);
    const Position start = handicap_position(HANDICAP_NONE);
    game_reset(&engine->game, &start);
    return true;
}

void engine_destroy(Engine *engine) {
    game_destroy(&engine->game);
    book_close(&engine->book);
    experience_destroy(&engine->experience);
    searcher_destroy(&engine->searcher);
    table_destroy(&engine->table);
    weights_destroy(&engine->weights);
    output_destroy(&engine->output);
}

static void prepare_threads(Engine *engine) {
    int64_t *wanted = &engine->settings.threads;
    if (searcher_set_threads(&engine->searcher, (int)*wanted))
        return;
    output_notice(&engine->output, "Threads: no memory for %" PRId64 "; using %d", *wanted,
                  engine->searcher.thread_count);
    *wanted = engine->searcher.thread_count;
}

static void prepare_table(Engine *engine) {
    int64_t *wanted = &engine->settings.hash_megabytes;
    const int64_t present = (int64_t)(engine->table.count * sizeof(Cluster) >> 20);
    if (*wanted == present)
        return;
    Table table;
    if (!table_create(&table, (size_t)*wanted)) {
        const int64_t usual = options_defaults().hash_megabytes;
        const bool has_usual = present == 1 && table_create(&table, (size_t)usual);
        output_notice(&engine->output,
                      "USI_Hash: no memory for %" PRId64 " MB; using %" PRId64 " MB", *wanted,
                      has_usual ? usual : present);
        *wanted = has_usual ? usual : present;
        if (!has_usual)
            return;
    }
    table_destroy(&engine->table);
    engine->table = table;
    table_wipe(&engine->table, engine->searcher.thread_count);
}

static void pass_gate(void *gate) {
    monitor_lock(gate);
    monitor_unlock(gate);
}

// How many threads the system lets run at once, this one included, up to `wanted`.
static int count_obtainable_threads(int wanted) {
    Thread *threads[MAX_THREADS];
    Monitor *gate = monitor_create();
    monitor_lock(gate);
    int started = 0;
    while (started + 1 < wanted && (threads[started] = thread_start(pass_gate, gate)))
        started++;
    monitor_unlock(gate);
    for (int i = 0; i < started; i++)
        thread_join(threads[i]);
    monitor_destroy(gate);
    return started + 1;
}

// Taking every last thread would leave no memory for anything else.
static void confirm_threads(Engine *engine) {
    const int wanted = engine->searcher.thread_count;
    const int obtainable = count_obtainable_threads(wanted);
    if (obtainable == wanted)
        return;
    engine->settings.threads = (obtainable + 1) / 2;
    output_notice(&engine->output, "Threads: the system cannot start %d; using %" PRId64, wanted,
                  engine->settings.threads);
    prepare_threads(engine);
}

void engine_prepare(Engine *engine) {
    const int earlier_threads = engine->searcher.thread_count;
    prepare_threads(engine);
    prepare_table(engine);
    if (engine->searcher.thread_count > earlier_threads)
        confirm_threads(engine);
}

void engine_seed(Engine *engine) {
    const int64_t seed = engine->settings.seed;
    engine->random = seed
                         ? (Random){(uint64_t)seed}
                         : random_stream((uint64_t)clock_microseconds(), (uint64_t)file_owner_id());
}

void engine_set_position(Engine *engine, const char *arguments) {
    Error error;
    engine->has_position = game_parse(&engine->game, arguments, &error);
    if (!engine->has_position)
        output_notice(&engine->output, "position: %s", error.message);
}

Rules engine_rules(const Engine *engine) {
    return (Rules){(ImpasseRule)engine->settings.entering_king_rule,
                   (int)engine->settings.max_moves_to_draw};
}

#include "book/searches.h"

#include "cli/progress.h"
#include "engine/engine.h"
#include "os/thread.h"

enum { DEEP_MEGABYTES = 16 };

typedef struct {
    Searches *searches;
    Monitor *lock; // guards the rest
    Progress progress;
} SearchQueue;

void searches_ask(Searches *searches, const Position *position) {
    book_table_add(&searches->table, position);
}

BookMove searches_get(const Searches *searches, const Position *position) {
    return book_table_find(&searches->table, position)->moves[0];
}

static BookEntry *take_entry(SearchQueue *queue) {
    Searches *searches = queue->searches;
    monitor_lock(queue->lock);
    BookEntry *entry = searches->searched < searches->table.count
                           ? &searches->table.entries[searches->searched++]
                           : NULL;
    progress_update(&queue->progress, searches->searched, "positions");
    monitor_unlock(queue->lock);
    return entry;
}

static void search_entries(void *argument, int index) {
    (void)index;
    SearchQueue *queue = argument;
    const Searches *searches = queue->searches;
    Error unused;
    Engine *engine = engine_create(searches->weights, &unused);
    const size_t megabytes =
        searches->depth > 0 ? DEEP_MEGABYTES : (size_t)min_int64(1 + searches->nodes / 50000, 1024);
    const bool is_ready = engine && engine_set_hash(engine, megabytes, &unused);
    EngineOptions options = engine_default_options();
    options.analyse = true;
    if (is_ready)
        engine_set_options(engine, &options);
    const SearchLimits limits = {.depth = (int)searches->depth, .nodes = (uint64_t)searches->nodes};
    Game game = {0};
    for (BookEntry *entry; is_ready && (entry = take_entry(queue));) {
        const Position position = book_entry_position(entry);
        game_reset(&game, &position);
        engine_clear(engine);
        const SearchResult result = engine_search(engine, &game, &limits, NULL);
        book_entry_merge(entry, (BookMove){.move = result.line.moves[0],
                                           .reply = result.ponder_move,
                                           .score = (int16_t)result.line.score,
                                           .depth = (uint8_t)result.line.depth,
                                           .count = 1});
    }
    game_destroy(&game);
    engine_destroy(engine);
}

bool searches_run(Searches *searches, Error *error) {
    SearchQueue queue = {
        searches, monitor_create(),
        progress_start(TR_LATER("score"), searches->searched, searches->table.count)};
    thread_run_all((int)searches->threads, search_entries, &queue);
    progress_clear(&queue.progress);
    monitor_destroy(queue.lock);
    return searches->searched == searches->table.count || FAIL(error, "no memory for a search");
}

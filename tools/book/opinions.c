#include "book/opinions.h"

#include "cli/progress.h"
#include "os/thread.h"
#include "search/search.h"

typedef struct {
    Opinions *opinions;
    Monitor *lock; // guards the rest
    Progress progress;
} Work;

void opinions_ask(Opinions *opinions, const Position *position) {
    book_table_add(&opinions->table, position);
}

BookMove opinions_get(const Opinions *opinions, const Position *position) {
    return book_table_find(&opinions->table, position)->moves[0];
}

static BookEntry *take_entry(Work *work) {
    Opinions *opinions = work->opinions;
    monitor_lock(work->lock);
    BookEntry *entry = opinions->searched < opinions->table.count
                           ? &opinions->table.entries[opinions->searched++]
                           : NULL;
    progress_update(&work->progress, opinions->searched, "positions");
    monitor_unlock(work->lock);
    return entry;
}

static void search_entries(void *argument, int index) {
    (void)index;
    Work *work = argument;
    const Opinions *opinions = work->opinions;
    TranspositionTable table;
    Searcher searcher = {0};
    Game game = {0};
    const bool ready = tt_create(&table, (size_t)min_int64(1 + opinions->nodes / 50000, 1024)) &&
                       searcher_init(&searcher, opinions->weights, &table);
    for (BookEntry *entry; ready && (entry = take_entry(work));) {
        const Position position = book_entry_position(entry);
        game_reset(&game, &position);
        searcher_clear(&searcher);
        const SearchRequest request = {.game = &game,
                                       .rules = {IMPASSE_27_POINTS, 0},
                                       .limits.nodes = (uint64_t)opinions->nodes};
        const SearchResult result = searcher_run(&searcher, &request);
        book_entry_merge(entry, (BookMove){.move = result.line.moves[0],
                                           .reply = result.ponder_move,
                                           .score = (int16_t)result.line.score,
                                           .depth = (uint8_t)result.line.depth,
                                           .count = 1});
    }
    game_destroy(&game);
    searcher_destroy(&searcher);
    tt_destroy(&table);
}

bool opinions_search(Opinions *opinions, Error *error) {
    Work work = {opinions, monitor_create(),
                 progress_start("score", opinions->searched, opinions->table.count)};
    thread_run_all((int)opinions->threads, search_entries, &work);
    progress_clear(&work.progress);
    monitor_destroy(work.lock);
    return opinions->searched == opinions->table.count || FAIL(error, "no memory for a search");
}

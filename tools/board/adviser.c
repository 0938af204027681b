// The engine's lines, the book's moves and the solver's mate, for the position shown in the study.
#include "board/room.h"

#include "cli/arguments.h"
#include "shogi/movegen.h"

#include <stdlib.h>

enum { LINES = 3, BOOK_MOVES = 6 };

// Milliseconds. The search has an end, so that a forgotten tab does not keep a core busy.
enum { SEARCH_TIME = 120000, NEWS_INTERVAL = 200, MATE_TIME = 10000 };

void adviser_destroy(Adviser *adviser) {
    adviser_forget(adviser);
    engine_pool_destroy(&adviser->pool);
    game_destroy(&adviser->mate_game);
    book_close(&adviser->book);
}

void adviser_forget(Adviser *adviser) {
    background_cancel(&adviser->mate_work);
    finding_destroy(&adviser->mate);
    adviser->mate_is_asked = false;
    adviser->is_stale = true;
}

static void print_warning(void *context, const char *message) {
    (void)context;
    program_note("tokin-board", "%s", message);
}

PoolOptions adviser_pool_options(const Room *room, int64_t jobs) {
    return (PoolOptions){.setup = &room->setup, .jobs = jobs, .multipv = 1, .warn = print_warning};
}

static void give_up(Room *room, const Error *error) {
    engine_pool_destroy(&room->study.adviser.pool);
    room->study.adviser.is_on = false;
    room_tell(room, error->message);
}

static bool search_anew(Room *room, Error *error) {
    Adviser *adviser = &room->study.adviser;
    const Game *game = &room->study.tree.game;
    const bool is_wanted =
        adviser->is_on && room->mode == MODE_STUDY && movegen_has_move(&game->position);
    PoolOptions options = adviser_pool_options(room, 1);
    options.multipv = LINES;
    if (is_wanted && adviser->pool.count == 0 &&
        !engine_pool_start(&adviser->pool, &options, error))
        return false;
    if (adviser->pool.count == 0)
        return true;
    UsiEngine *engine = adviser->pool.engines;
    if (is_wanted)
        usi_engine_go(engine, game, &(Go){.infinite = true, .deadline = SEARCH_TIME});
    else if (!usi_engine_cancel(engine, error))
        return false;
    thinking_clear(&engine->thinking);
    return true;
}

bool adviser_advance(Room *room) {
    Adviser *adviser = &room->study.adviser;
    if (background_collect(&adviser->mate_work))
        room_touch(room);
    Error error;
    if (adviser->is_stale && !search_anew(room, &error))
        give_up(room, &error);
    adviser->is_stale = false;
    if (adviser->pool.count == 0)
        return false;
    const UsiEngineEvent event = usi_engine_poll(adviser->pool.engines, 0, &error);
    if (event == ENGINE_FAILED)
        give_up(room, &error);
    adviser->has_news |= event != ENGINE_QUIET;
    if (adviser->has_news && clock_milliseconds() - adviser->published_at >= NEWS_INTERVAL) {
        adviser->has_news = false;
        adviser->published_at = clock_milliseconds();
        room_touch(room);
    }
    return event != ENGINE_QUIET;
}

bool adviser_switch(Room *room, Order *order) {
    room->study.adviser.is_on = view_is(word_rest(order->words), "on");
    room->study.adviser.is_stale = true;
    return true;
}

static void look_for_mate(void *context) {
    Adviser *adviser = context;
    const MateQuery query = {.game = &adviser->mate_game, .want = MATE_WANT_SHORTEST};
    adviser->mate = background_find_mate(&adviser->mate_work, query, MATE_TIME);
}

bool adviser_find_mate(Room *room, Order *order) {
    Adviser *adviser = &room->study.adviser;
    const Game *game = &room->study.tree.game;
    if (game->position.kings[color_other(game->position.side)] == NO_SQUARE)
        return room_refuse(order->error, "There is no king to mate.");
    background_cancel(&adviser->mate_work);
    finding_destroy(&adviser->mate);
    game_copy(&adviser->mate_game, game);
    adviser->mate_is_asked = true;
    background_start(&adviser->mate_work, look_for_mate, adviser, room->wakeup);
    return true;
}

static int compare_popularity(const void *first, const void *second) {
    const BookMove *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : b->score - a->score;
}

static void write_book_moves(const Book *book, const Game *game, JsonWriter *json) {
    BookEntry entry = {0};
    if (book_probe(book, &game->position, &entry, &(Error){0}) && entry.count > 0)
        qsort(entry.moves, (size_t)entry.count, sizeof(BookMove), compare_popularity);
    double total = 0;
    for (int i = 0; i < entry.count; i++)
        total += entry.moves[i].count;
    json_begin_array(json, "book");
    for (int i = 0; i < min_int(entry.count, BOOK_MOVES); i++) {
        if (entry.moves[i].is_forbidden)
            continue;
        json_begin_object(json, NULL);
        web_write_move(json, "move", &game->position, entry.moves[i].move, game_last_move(game));
        if (total > 0)
            json_write_fixed(json, "share", 100.0 * entry.moves[i].count / total, 0);
        json_end_object(json);
    }
    json_end_array(json);
    book_entry_destroy(&entry);
}

static void write_mate(const Adviser *adviser, const Game *game, JsonWriter *json) {
    static const char *const verdicts[] = {
        [MATE_UNKNOWN] = "unknown", [MATE_PROVEN] = "mate", [MATE_DISPROVEN] = "none"};
    const bool is_searching = adviser->mate_work.is_running;
    const Finding mate = is_searching ? (Finding){0} : adviser->mate;
    json_begin_object(json, "mate");
    json_write_string(json, "verdict", is_searching ? "searching" : verdicts[mate.verdict]);
    json_write_int(json, "plies", mate.plies);
    json_write_bool(json, "shortest", mate.shortest);
    web_write_moves(json, "moves", game->position, game_last_move(game), mate.line, mate.length);
    json_end_object(json);
}

void adviser_write(const Adviser *adviser, const Game *game, JsonWriter *json) {
    json_write_bool(json, "analysing", adviser->is_on);
    if (adviser->is_on && !adviser->is_stale && adviser->pool.count > 0) {
        Analysis analysis = analysis_so_far(adviser->pool.engines, LINES);
        if (analysis.kind == ANALYSIS_SEARCHED)
            web_write_analysis(json, "analysis", game, &analysis);
        analysis_destroy(&analysis);
    }
    write_book_moves(&adviser->book, game, json);
    if (adviser->mate_is_asked)
        write_mate(adviser, game, json);
}

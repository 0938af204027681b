#include "usi/play.h"

#include "search/level.h"
#include "shogi/movegen.h"

enum { BRIEF_NODES = 16000, WEAK_BRIEF_NODES = 2000, BOOK_PLIES_PER_LEVEL = 2 };

// A script that gives no clock wants a search, unless it has asked for a book.
static bool wants_book(const Engine *engine, const GoCommand *go) {
    const Settings *settings = &engine->settings;
    const int ply = engine->game.position.move_number;
    const bool has_clock = go->times[BLACK].running || go->ponder;
    return settings->own_book && (has_clock || settings->book_was_asked_for) &&
           ply <= settings->book_max_ply &&
           (settings->skill_level == FULL_STRENGTH ||
            ply <= BOOK_PLIES_PER_LEVEL * settings->skill_level) &&
           game_occurrences(&engine->game) == 1;
}

static Move book_move(Engine *engine, const Move *allowed, int count) {
    const Position *position = &engine->game.position;
    BookEntry entry = {0};
    Error error;
    if (!book_probe(&engine->book, position, &entry, &error))
        output_notice(&engine->output, "BookFile: %s", error.message);
    experience_censor(&engine->experience, position, &entry);
    for (int i = 0; i < entry.count; i++)
        entry.moves[i].is_forbidden |= !moves_include(allowed, count, entry.moves[i].move);
    const Move move = book_choose(&entry, (int)engine->settings.book_variety, &engine->random);
    book_entry_destroy(&entry);
    return move;
}

static void limit_nodes(SearchRequest *request, uint64_t nodes) {
    request->nodes = request->nodes > 0 && request->nodes < nodes ? request->nodes : nodes;
}

// A search that is given its move would not declare.
static bool can_declare(const SearchRequest *request) {
    return impasse_declare(&request->game->position, request->rules.impasse) == DECLARATION_WINS;
}

// The moves that were asked for, but for those that lose by perpetual check.
static int list_allowed(const SearchRequest *request, Move moves[MAX_MOVES]) {
    const int total = movegen_legal(&request->game->position, moves);
    int count = 0;
    for (int i = 0; i < total; i++)
        if (!game_plies_to_foul(request->game, moves[i]) &&
            (!request->only_moves ||
             moves_include(request->only_moves, request->only_move_count, moves[i])))
            moves[count++] = moves[i];
    return count;
}

SearchResult play_search(Engine *engine, const GoCommand *go, SearchRequest request) {
    const Settings *settings = &engine->settings;
    if (go->infinite || settings->analyse_mode || can_declare(&request))
        return searcher_run(&engine->searcher, &request);

    const int level = (int)settings->skill_level;
    const bool is_weakened = level < FULL_STRENGTH;
    const bool is_timed = request.time.running || request.time.move_time || go->ponder;
    Move allowed[MAX_MOVES];
    const int count = list_allowed(&request, allowed);
    if (count == 0 ||
        ((go->search_moves || settings->multi_pv > 1) && !(is_weakened && is_timed))) {
        SearchResult result = searcher_run(&engine->searcher, &request);
        if (count == 0 && !go->search_moves) {
            result.choice = CHOICE_RESIGN;
            experience_note(&engine->experience, &engine->game.position, &result, false);
        }
        return result;
    }

    request.line_count = 1;
    Move picked = wants_book(engine, go) ? book_move(engine, allowed, count) : NO_MOVE;
    const bool is_from_book = picked != NO_MOVE;
    if (!picked && is_weakened && level_nodes(level) == 0)
        picked =
            level_choose(level, &engine->game, allowed, count, &engine->weights, &engine->random);

    if (picked) {
        request.only_moves = &picked;
        request.only_move_count = 1;
        limit_nodes(&request, is_weakened ? WEAK_BRIEF_NODES : BRIEF_NODES);
    } else if (is_weakened) {
        limit_nodes(&request, level_nodes(level));
    } else {
        experience_advise(&engine->experience, &request);
    }
    request.on_one_thread = picked || is_weakened;
    SearchResult result = searcher_run(&engine->searcher, &request);

    if (!is_weakened)
        experience_note(&engine->experience, &engine->game.position, &result, is_from_book);
    else if ((!picked && score_is_loss(result.line.score)) ||
             level_gives_up(&engine->game, &engine->weights, result.line.score))
        result.choice = CHOICE_RESIGN;
    return result;
}

void play_end_game(Engine *engine, GameEnd end) {
    Error error;
    if (!experience_end_game(&engine->experience, end, &error))
        output_notice(&engine->output, "LearnFile: %s", error.message);
}

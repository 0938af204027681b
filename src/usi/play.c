#include "usi/play.h"

#include "search/level.h"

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

static Move book_move(Engine *engine) {
    const Position *position = &engine->game.position;
    BookEntry entry = {0};
    Error error;
    if (!book_probe(&engine->book, position, &entry, &error))
        output_notice(&engine->output, "BookFile: %s", error.message);
    experience_censor(&engine->experience, position, &entry);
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

SearchResult play_search(Engine *engine, const GoCommand *go, SearchRequest request) {
    const Settings *settings = &engine->settings;
    if (go->infinite || go->search_moves || settings->analyse_mode || settings->multi_pv > 1 ||
        can_declare(&request))
        return searcher_run(&engine->searcher, &request);

    const int level = (int)settings->skill_level;
    const bool is_weakened = level < FULL_STRENGTH;
    Move picked = wants_book(engine, go) ? book_move(engine) : NO_MOVE;
    const bool is_from_book = picked != NO_MOVE;
    if (!picked && is_weakened && level_nodes(level) == 0)
        picked = level_choose(level, &engine->game, &engine->weights, &engine->random);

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

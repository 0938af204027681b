#include "usi/go.h"

#include "shogi/sfen.h"
#include "usi/play.h"

#include <inttypes.h>
#include <string.h>

// A settled position runs through all depths in an instant, each with the same to say.
enum { LIKE_REPORTS = 3, LIKE_REPORT_INTERVAL = 1000 };

typedef struct {
    Engine *engine;
    Text *unsent;
    int64_t sent_at; // milliseconds into the search; -1 before the first line
    bool is_drawn;
    int draw_score;
    uint64_t gist; // a hash of the last report's scores and first moves
    int repeats;
} Reporter;

static void append_score(Text *text, int score) {
    // Clients read a bare "mate 0" as a win, so the sign is always written for a loss.
    if (score_is_proven(score))
        text_format(text, "score mate %s%d", score < 0 ? "-" : "", score_plies_to_end(score));
    else
        text_format(text, "score cp %d", score);
}

static void append_effort(Text *text, const SearchReport *report) {
    const double seconds = (double)max_int64(report->microseconds, 1) / 1e6;
    text_format(text, " nodes %" PRIu64 " nps %.0f hashfull %d time %" PRId64, report->nodes,
                (double)report->nodes / seconds, report->table_fullness,
                report->microseconds / 1000);
}

static void append_line(Reporter *reporter, const SearchReport *report, int rank) {
    const Line *line = report->lines[rank];
    Text *text = reporter->unsent;
    text_format(text, "info depth %d seldepth %d multipv %d ", line->depth, line->selective_depth,
                rank + 1);
    append_score(text, reporter->is_drawn ? reporter->draw_score : line->score);
    append_effort(text, report);
    for (int i = 0; i < line->length; i++)
        text_format(text, "%s %s", i == 0 ? " pv" : "", sfen_of_move(line->moves[i]).text);
    text_append_char(text, '\n');
}

static void send_lines(Text *lines, Output *output) {
    for (const char *at = text_string(lines); *at; at += strcspn(at, "\n") + 1)
        output_line(output, "%.*s", (int)strcspn(at, "\n"), at);
    text_clear(lines);
}

static void count_repeats(Reporter *reporter, const SearchReport *news) {
    uint64_t gist = 1;
    for (int rank = 0; rank < news->line_count; rank++)
        gist +=
            random_stream(news->lines[rank]->moves[0], (uint64_t)news->lines[rank]->score).state;
    reporter->repeats = gist == reporter->gist ? reporter->repeats + 1 : 0;
    reporter->gist = gist;
}

// Lines that come too soon after the last are kept back, until newer ones replace them or their
// time comes.
static void report(void *context, const SearchReport *news) {
    Reporter *reporter = context;
    Output *output = &reporter->engine->output;
    if (news->line_count > 0) {
        text_clear(reporter->unsent);
        count_repeats(reporter, news);
    }
    for (int rank = 0; rank < news->line_count; rank++)
        append_line(reporter, news, rank);

    const int64_t now = news->microseconds / 1000;
    const int64_t interval =
        max_int64(reporter->engine->settings.pv_interval,
                  reporter->repeats >= LIKE_REPORTS ? LIKE_REPORT_INTERVAL : 0);
    if (reporter->sent_at < 0 || now - reporter->sent_at >= interval) {
        reporter->sent_at = reporter->unsent->length > 0 ? now : reporter->sent_at;
        if (!news->is_final)
            send_lines(reporter->unsent, output);
    }
    if (news->line_count == 0) {
        Text status = {0};
        append_effort(&status, news);
        output_line(output, "info%s", text_string(&status));
        text_destroy(&status);
    }
}

static int read_search_moves(Engine *engine, const char *words, Move moves[MAX_MOVES]) {
    int count = 0;
    Error first_error = {"no move is listed"};
    bool refused = false;
    for (Word word; (word = word_next(&words)).length > 0 && !go_command_is_keyword(word);) {
        Error error;
        const Move move = sfen_parse_legal_move(&engine->game.position, word, &error);
        if (!move && !refused)
            first_error = error;
        refused |= !move;
        int known = 0;
        while (known < count && moves[known] != move)
            known++;
        if (move && known == count)
            moves[count++] = move;
    }
    if (refused || count == 0)
        output_notice(&engine->output, "searchmoves: %s%s", first_error.message,
                      count == 0 ? "; there is nothing to search" : "");
    return count;
}

static int64_t tighter_limit(int64_t a, int64_t b) {
    return a > 0 && b > 0 ? min_int64(a, b) : max_int64(a, b);
}

static SearchRequest request_for(const Engine *engine, const GoCommand *go) {
    const Settings *settings = &engine->settings;
    const Color side = engine->game.position.side;
    return (SearchRequest){.game = &engine->game,
                           .rules = engine_rules(engine),
                           .draw_score = (int)settings->draw_values[side],
                           .line_count = (int)settings->multi_pv,
                           .depth = (int)tighter_limit(go->depth, settings->depth_limit),
                           .nodes =
                               (uint64_t)tighter_limit((int64_t)go->nodes, settings->nodes_limit),
                           .time = go->infinite ? (TimeControl){0} : go->times[side],
                           .network_delay = settings->network_delay,
                           .may_ponder = settings->ponder,
                           .is_analysis = go->infinite};
}

static void format_answer(const Engine *engine, const GoCommand *go, const SearchResult *result,
                          Text *answer) {
    const bool is_hopeless = !go->infinite && result->line.score < -engine->settings.resign_value;
    if (result->choice == CHOICE_DECLARE) {
        text_append(answer, "bestmove win");
    } else if (result->choice == CHOICE_RESIGN || is_hopeless) {
        text_append(answer, "bestmove resign");
    } else {
        text_format(answer, "bestmove %s", sfen_of_move(result->line.moves[0]).text);
        if (result->expected_reply)
            text_format(answer, " ponder %s", sfen_of_move(result->expected_reply).text);
    }
}

void go_search(Engine *engine, const GoCommand *go, SearchSignals *signals, int64_t started_at,
               Reply *reply) {
    Move only_moves[MAX_MOVES];
    const int only_count = engine->has_position && go->search_moves
                               ? read_search_moves(engine, go->search_moves, only_moves)
                               : 0;
    if (!engine->has_position || (go->search_moves && only_count == 0)) {
        text_append(&reply->answer, "bestmove resign");
        return;
    }

    // A client that does not know the game has ended still needs a move, but the score is settled.
    const Ending ending = game_outcome(&engine->game, engine_rules(engine)).ending;
    if (ending == ENDING_REPETITION || ending == ENDING_PERPETUAL_CHECK || ending == ENDING_TRY)
        output_notice(&engine->output, "the game is over by %s", ending_name(ending));

    SearchRequest request = request_for(engine, go);
    Reporter reporter = {
        engine, &reply->info, -1, ending == ENDING_REPETITION, request.draw_score, 0, 0};
    request.only_moves = go->search_moves ? only_moves : NULL;
    request.only_move_count = only_count;
    request.started_at = started_at;
    request.signals = signals;
    request.report = report;
    request.context = &reporter;
    const SearchResult result = play_search(engine, go, request);
    format_answer(engine, go, &result, &reply->answer);

    // An analysing GUI must see the result while the answer waits.
    if (!atomic_load(&signals->stop) && (go->infinite || atomic_load(&signals->pondering))) {
        Text copy = {0};
        text_append(&copy, text_string(&reply->info));
        send_lines(&copy, &engine->output);
        text_destroy(&copy);
    }
}

void reply_send(Reply *reply, Output *output) {
    send_lines(&reply->info, output);
    if (reply->answer.length > 0)
        output_line(output, "%s", text_string(&reply->answer));
    text_destroy(&reply->info);
    text_destroy(&reply->answer);
}

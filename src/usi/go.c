// Runs "go" and "go mate", and reports on them.
#include "os/clock.h"
#include "shogi/sfen.h"
#include "usi/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A settled position runs through all depths in an instant, each with the same to say.
enum { LIKE_REPORTS = 3, LIKE_REPORT_INTERVAL = 1000 };

typedef struct {
    UsiSession *session;
    Text *unsent;
    int64_t sent_at; // milliseconds into the search; -1 before the first line
    bool is_drawn;
    int draw_score;
    uint64_t gist; // a hash of the last report's scores and first moves
    int repeats;
} SearchInfo;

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
                (double)report->nodes / seconds, report->hashfull, report->microseconds / 1000);
}

static void append_line(SearchInfo *reporter, const SearchReport *report, int rank) {
    const PvLine *line = report->lines[rank];
    Text *text = reporter->unsent;
    text_format(text, "info depth %d seldepth %d multipv %d ", line->depth, line->seldepth,
                rank + 1);
    append_score(text, reporter->is_drawn ? reporter->draw_score : line->score);
    if (line->is_lower_bound && !reporter->is_drawn)
        text_format(text, " lowerbound");
    append_effort(text, report);
    for (int i = 0; i < line->length; i++)
        text_format(text, "%s %s", i == 0 ? " pv" : "", sfen_of_move(line->moves[i]).text);
    text_append_char(text, '\n');
}

static void send_lines(const Text *lines, UsiOutput *output) {
    for (const char *at = text_string(lines); *at; at += strcspn(at, "\n") + 1)
        output_line(output, "%.*s", (int)strcspn(at, "\n"), at);
}

static void count_repeats(SearchInfo *reporter, const SearchReport *news) {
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
    SearchInfo *reporter = context;
    UsiOutput *output = &reporter->session->output;
    if (news->line_count > 0) {
        text_clear(reporter->unsent);
        count_repeats(reporter, news);
    }
    for (int rank = 0; rank < news->line_count; rank++)
        append_line(reporter, news, rank);

    const int64_t now = news->microseconds / 1000;
    const UsiSettings *settings = &reporter->session->settings;
    const int64_t interval =
        max_int64(settings->reports_every_line ? 0 : settings->pv_interval,
                  reporter->repeats >= LIKE_REPORTS ? LIKE_REPORT_INTERVAL : 0);
    if (reporter->sent_at < 0 || now - reporter->sent_at >= interval) {
        reporter->sent_at = reporter->unsent->length > 0 ? now : reporter->sent_at;
        if (!news->is_final) {
            send_lines(reporter->unsent, output);
            text_clear(reporter->unsent);
        }
    }
    if (news->line_count == 0) {
        Text status = {0};
        append_effort(&status, news);
        output_line(output, "info%s", text_string(&status));
        text_destroy(&status);
    }
}

static int read_search_moves(UsiSession *session, const char *words, Move moves[MAX_MOVES]) {
    int count = 0;
    Error first_error = {"no move is listed"};
    bool refused = false;
    for (StringView word; (word = word_next(&words)).length > 0 && !go_command_is_keyword(word);) {
        Error error;
        const Move move = sfen_parse_legal_move(&session->game.position, word, &error);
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
        output_notice(&session->output, "searchmoves: %s%s", first_error.message,
                      count == 0 ? "; there is nothing to search" : "");
    return count;
}

static int64_t tighter_limit(int64_t a, int64_t b) {
    return a > 0 && b > 0 ? min_int64(a, b) : max_int64(a, b);
}

static void apply_options(UsiSession *session, const GoCommand *go) {
    const UsiSettings *settings = &session->settings;
    EngineOptions options = settings->engine;
    // A script that gives no clock wants a search, unless it has asked for a book.
    if (!settings->own_book ||
        !(go->times[BLACK].running || go->ponder || settings->book_was_asked_for))
        options.book_max_ply = 0;
    options.may_ponder &= !settings->ponders_on_all_replies;
    engine_set_options(session->engine, &options);
}

// Thinks as the opponent, which fills the hash table for any reply, until the real search is due.
// Its scores are the other side's, so it reports nothing.
static void ponder_on_all_replies(UsiSession *session, SearchLimits *limits,
                                  SearchSignals *signals) {
    Game before = {0};
    game_copy(&before, &session->game);
    game_rewind(&before, before.length - 1);
    const SearchLimits pondering = {
        .depth = limits->depth, .nodes = limits->nodes, .infinite = true, .ends_at_hit = true};
    engine_search(session->engine, &before, &pondering, &(SearchObserver){.signals = signals});
    game_destroy(&before);
    // None of that time went into this position.
    if (!atomic_load(&signals->pondering))
        limits->started_at = signals->hit_at;
}

static int compare_book_moves(const void *left, const void *right) {
    const BookMove *a = left;
    const BookMove *b = right;
    if (a->score != b->score)
        return b->score - a->score;
    return a->count != b->count ? (a->count > b->count ? -1 : 1) : a->move - b->move;
}

// The move played comes first. Depths are left out, as clients take a line that is less deep, such
// as the search's own that follows, for an older one.
static void list_book_moves(const BookEntry *entry, Move played, Text *info) {
    BookMove moves[MAX_MOVES] = {*book_entry_find(entry, played)};
    int count = 1;
    double total = moves[0].count;
    for (int i = 0; i < entry->count; i++) {
        if (!entry->moves[i].is_forbidden && entry->moves[i].move != played) {
            moves[count++] = entry->moves[i];
            total += entry->moves[i].count;
        }
    }
    qsort(moves + 1, (size_t)count - 1, sizeof *moves, compare_book_moves);
    Text text = {0};
    text_format(&text, "info string book move %s", sfen_of_move(played).text);
    for (int i = 0; i < count && count > 1 && total > count; i++)
        text_format(&text, "%s %s %.0f%%", i == 0 ? "; played:" : ",",
                    sfen_of_move(moves[i].move).text, 100.0 * moves[i].count / total);
    for (int i = 0; i < count; i++) {
        text_format(&text, "\ninfo multipv %d", i + 1);
        if (moves[i].score != BOOK_NO_SCORE)
            text_format(&text, " score cp %d", moves[i].score);
        text_format(&text, " pv %s", sfen_of_move(moves[i].move).text);
        if (moves[i].reply)
            text_format(&text, " %s", sfen_of_move(moves[i].reply).text);
    }
    text_format(&text, "\n%s", text_string(info));
    text_destroy(info);
    *info = text;
}

static void format_answer(const UsiSession *session, const GoCommand *go,
                          const SearchResult *result, Text *answer) {
    const bool is_hopeless = !go->infinite && result->line.score < -session->settings.resign_value;
    if (result->choice == CHOICE_DECLARE) {
        text_append(answer, "bestmove win");
    } else if (result->choice == CHOICE_RESIGN || is_hopeless) {
        text_append(answer, "bestmove resign");
    } else {
        text_format(answer, "bestmove %s", sfen_of_move(result->line.moves[0]).text);
        if (result->ponder_move)
            text_format(answer, " ponder %s", sfen_of_move(result->ponder_move).text);
    }
}

GoReply go_search(UsiSession *session, const GoCommand *go, SearchSignals *signals,
                  int64_t started_at) {
    GoReply reply = {0};
    Move search_moves[MAX_MOVES];
    const int move_count = session->has_position && go->search_moves
                               ? read_search_moves(session, go->search_moves, search_moves)
                               : 0;
    if (!session->has_position || (go->search_moves && move_count == 0) ||
        !options_have_weights(session)) {
        text_append(&reply.answer, "bestmove resign");
        return reply;
    }

    // A client that does not know the game has ended still needs a move, but the score is settled.
    const Ending ending = game_outcome(&session->game, session->settings.engine.rules).ending;
    if (ending == ENDING_REPETITION || ending == ENDING_PERPETUAL_CHECK || ending == ENDING_TRY)
        output_notice(&session->output, "the game is over by %s", ending_name(ending));

    const UsiSettings *settings = &session->settings;
    const Color side = session->own_side = session->game.position.side;
    SearchLimits limits = {.depth = (int)tighter_limit(go->depth, settings->depth_limit),
                           .nodes =
                               (uint64_t)tighter_limit((int64_t)go->nodes, settings->nodes_limit),
                           .time = go->infinite ? (TimeLimits){0} : go->times[side],
                           .started_at = started_at,
                           .infinite = go->infinite,
                           .search_moves = go->search_moves ? search_moves : NULL,
                           .search_move_count = move_count};
    SearchInfo reporter = {.session = session,
                           .unsent = &reply.info,
                           .sent_at = -1,
                           .is_drawn = ending == ENDING_REPETITION,
                           .draw_score = settings->engine.draw_scores[side]};
    apply_options(session, go);
    if (settings->ponders_on_all_replies && settings->engine.level == FULL_STRENGTH &&
        session->game.length > 0 && atomic_load(&signals->pondering))
        ponder_on_all_replies(session, &limits, signals);
    const SearchResult result =
        engine_search(session->engine, &session->game, &limits,
                      &(SearchObserver){signals, report, .context = &reporter});
    if (engine_book_fault(session->engine))
        output_notice(&session->output, "BookFile: %s", engine_book_fault(session->engine));
    const BookEntry *book_moves = engine_book_moves(session->engine);
    if (result.line.length > 0 && book_entry_find(book_moves, result.line.moves[0]))
        list_book_moves(book_moves, result.line.moves[0], &reply.info);
    format_answer(session, go, &result, &reply.answer);

    // An analysing GUI must see the result while the answer waits.
    if (!atomic_load(&signals->stop) && (go->infinite || atomic_load(&signals->pondering)))
        send_lines(&reply.info, &session->output);
    return reply;
}

// Shorter mates can come by the hundred in a second, each with a line of a thousand moves.
enum { LEAST_MATE_INTERVAL = 100 };

typedef struct {
    UsiSession *session;
    int64_t started_at, next_line_at;
    bool has_unsent_line;
} MateInfo;

static void append_moves(Text *text, const MateResult *result) {
    for (int i = 0; i < result->length; i++)
        text_format(text, " %s", sfen_of_move(result->line[i]).text);
}

static void append_mate_info(Text *text, const MateInfo *reporter, const MateResult *result,
                             bool with_line) {
    const int64_t elapsed = clock_milliseconds() - reporter->started_at;
    const int depth = with_line ? result->plies : max_int(result->depth, 1);
    text_format(text, "info depth %d seldepth %d", depth, max_int(result->depth, depth));
    if (with_line)
        text_format(text, " score mate %d", result->plies);
    text_format(text, " nodes %" PRIu64 " nps %" PRIu64 " hashfull %d time %" PRId64, result->nodes,
                result->nodes * 1000 / (uint64_t)max_int64(elapsed, 1), result->permille_full,
                elapsed);
    if (with_line) {
        text_append(text, " pv");
        append_moves(text, result);
    }
}

static void report_mate(void *context, const MateResult *so_far, bool new_line) {
    MateInfo *reporter = context;
    const int64_t now = clock_milliseconds();
    reporter->has_unsent_line |= new_line;
    const bool with_line = reporter->has_unsent_line && now >= reporter->next_line_at;
    if (new_line && !with_line)
        return;

    Text info = {0};
    append_mate_info(&info, reporter, so_far, with_line);
    output_line(&reporter->session->output, "%s", text_string(&info));
    text_destroy(&info);
    if (with_line) {
        reporter->has_unsent_line = false;
        reporter->next_line_at =
            now + max_int64(reporter->session->settings.pv_interval, LEAST_MATE_INTERVAL);
    }
}

static void format_mate_reply(const MateInfo *reporter, const MateResult *result, GoReply *reply) {
    const bool proven = result->verdict == MATE_PROVEN;
    if (proven && reporter->session->settings.mate_shortest && !result->shortest)
        text_append(&reply->info, "info string there was no time to rule out a shorter mate\n");
    append_mate_info(&reply->info, reporter, result, proven);
    text_append_char(&reply->info, '\n');

    text_append(&reply->answer, "checkmate");
    if (proven)
        append_moves(&reply->answer, result);
    else
        text_append(&reply->answer, result->verdict == MATE_DISPROVEN ? " nomate" : " timeout");
}

GoReply go_mate(UsiSession *session, const GoCommand *go, SearchSignals *signals,
                int64_t started_at) {
    MateInfo reporter = {.session = session, .started_at = started_at};
    const MateQuery query = {
        .game = &session->game,
        .want = session->settings.mate_shortest ? MATE_WANT_SHORTEST : MATE_WANT_LINE,
        .limits = {.stop = &signals->stop,
                   .nodes = go->nodes,
                   .deadline = go->mate_time > 0 ? started_at + go->mate_time : 0},
        .report = report_mate,
        .context = &reporter};
    GoReply reply = {0};
    MateResult result;
    Error error;
    if (session->has_position && engine_solve_mate(session->engine, &query, &result, &error)) {
        format_mate_reply(&reporter, &result, &reply);
        return reply;
    }
    if (session->has_position)
        output_notice(&session->output, "go mate: %s", error.message);
    // Of the protocol's answers, only this one claims nothing about the position.
    text_append(&reply.answer, "checkmate timeout");
    return reply;
}

void go_reply_send(GoReply *reply, UsiOutput *output) {
    send_lines(&reply->info, output);
    if (reply->answer.length > 0)
        output_line(output, "%s", text_string(&reply->answer));
    text_destroy(&reply->info);
    text_destroy(&reply->answer);
}

#include "usi/go_mate.h"

#include "mate/mate.h"
#include "os/clock.h"
#include "shogi/sfen.h"

#include <inttypes.h>

// Shorter mates can come by the hundred in a second, each with a line of a thousand moves.
enum { LEAST_INTERVAL = 100 };

typedef struct {
    Engine *engine;
    int64_t started_at, next_line_at;
    bool has_unsent_line;
} Reporter;

static void append_moves(Text *text, const MateResult *result) {
    for (int i = 0; i < result->length; i++)
        text_format(text, " %s", sfen_of_move(result->line[i]).text);
}

static void append_info(Text *text, const Reporter *reporter, const MateResult *result,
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

static void report(void *context, const MateResult *so_far, bool new_line) {
    Reporter *reporter = context;
    const int64_t now = clock_milliseconds();
    reporter->has_unsent_line |= new_line;
    const bool with_line = reporter->has_unsent_line && now >= reporter->next_line_at;
    if (new_line && !with_line)
        return;

    Text info = {0};
    append_info(&info, reporter, so_far, with_line);
    output_line(&reporter->engine->output, "%s", text_string(&info));
    text_destroy(&info);
    if (with_line) {
        reporter->has_unsent_line = false;
        reporter->next_line_at =
            now + max_int64(reporter->engine->settings.pv_interval, LEAST_INTERVAL);
    }
}

static void format_reply(const Reporter *reporter, const MateResult *result, Reply *reply) {
    const bool proven = result->verdict == MATE_PROVEN;
    if (proven && reporter->engine->settings.mate_shortest && !result->shortest)
        text_append(&reply->info, "info string there was no time to rule out a shorter mate\n");
    append_info(&reply->info, reporter, result, proven);
    text_append_char(&reply->info, '\n');

    text_append(&reply->answer, "checkmate");
    if (proven)
        append_moves(&reply->answer, result);
    else
        text_append(&reply->answer, result->verdict == MATE_DISPROVEN ? " nomate" : " timeout");
}

void go_mate(Engine *engine, const GoCommand *go, SearchSignals *signals, int64_t started_at,
             Reply *reply) {
    // Of the protocol's answers, only this one claims nothing about the position.
    if (!engine->has_position) {
        text_append(&reply->answer, "checkmate timeout");
        return;
    }
    engine->table_is_lent = true;
    MateSolver *solver =
        mate_solver_create(engine->table.clusters, engine->table.count * sizeof(Cluster),
                           engine->searcher.thread_count);
    Reporter reporter = {.engine = engine, .started_at = started_at};
    const MateQuery query = {
        .game = &engine->game,
        .want = engine->settings.mate_shortest ? MATE_WANT_SHORTEST : MATE_WANT_LINE,
        .limits = {.stop = &signals->stop,
                   .nodes = go->nodes,
                   .deadline = go->mate_time > 0 ? started_at + go->mate_time : 0},
        .report = report,
        .context = &reporter};
    const MateResult result = mate_solve(solver, &query);
    format_reply(&reporter, &result, reply);
    mate_solver_destroy(solver);
}

void go_mate_return_table(Engine *engine) {
    if (engine->table_is_lent)
        table_wipe(&engine->table, engine->searcher.thread_count);
    engine->table_is_lent = false;
}

#include "client/go.h"

#include "shogi/sfen.h"

#include <inttypes.h>

static void format_if_set(Text *line, const char *name, int64_t value) {
    if (value > 0)
        text_format(line, " %s %" PRId64, name, value);
}

void go_format(const Go *go, Text *line) {
    if (go->has_clocks)
        text_format(line, " btime %" PRId64 " wtime %" PRId64, go->time[BLACK], go->time[WHITE]);
    if (go->increment[BLACK] > 0 || go->increment[WHITE] > 0)
        text_format(line, " binc %" PRId64 " winc %" PRId64, go->increment[BLACK],
                    go->increment[WHITE]);
    format_if_set(line, "byoyomi", go->byoyomi);
    format_if_set(line, "movestogo", go->moves_to_go);
    format_if_set(line, "movetime", go->movetime);
    format_if_set(line, "nodes", go->nodes);
    format_if_set(line, "depth", go->depth);
    if (go->infinite)
        text_append(line, " infinite");
    for (size_t i = 0; i < go->searchmove_count; i++)
        text_format(line, "%s %s", i == 0 ? " searchmoves" : "",
                    sfen_of_move(go->searchmoves[i]).text);
}

int64_t go_time_limit(const Go *go, Color side) {
    int64_t limit = INT64_MAX;
    if (go->has_clocks || go->byoyomi > 0)
        limit = go->time[side] + go->increment[side] + go->byoyomi;
    return go->movetime > 0 ? min_int64(limit, go->movetime) : limit;
}

Go go_as_byoyomi(Go go, Color side) {
    go.byoyomi += go.increment[side] + go.movetime;
    go.has_clocks |= go.movetime > 0;
    go.increment[BLACK] = go.increment[WHITE] = go.movetime = go.moves_to_go = 0;
    return go;
}

#include "usi/go_command.h"

typedef enum {
    BTIME,
    WTIME,
    BINC,
    WINC,
    BYOYOMI,
    MOVESTOGO,
    MOVETIME,
    DEPTH,
    NODES,
    PERFT,
    // Those above take a number.
    MATE,
    INFINITE,
    PONDER,
    SEARCHMOVES,
    UNKNOWN,
} GoKeyword;

static GoKeyword keyword_of(StringView word) {
    static const char *const names[UNKNOWN] = {
        "btime", "wtime", "binc",  "winc", "byoyomi",  "movestogo", "movetime",
        "depth", "nodes", "perft", "mate", "infinite", "ponder",    "searchmoves"};
    GoKeyword keyword = BTIME;
    while (keyword < UNKNOWN && !view_is(word, names[keyword]))
        keyword++;
    return keyword;
}

bool go_command_is_keyword(StringView word) {
    return keyword_of(word) != UNKNOWN;
}

// Some clients send fractions. The cap, thousands of years, keeps sums of times from overflowing.
static bool parse_number(StringView word, int64_t *number) {
    const double cap = 1e14;
    double real;
    if (!view_to_double(word, &real))
        return false;
    *number = (int64_t)(real > cap ? cap : real < -cap ? -cap : real);
    return true;
}

static void set_time(TimeLimits *time, Color color, GoKeyword keyword, int64_t number) {
    time->running |= keyword <= BYOYOMI;
    if (keyword == (color == BLACK ? BTIME : WTIME))
        time->remaining = number;
    else if (keyword == (color == BLACK ? BINC : WINC))
        time->increment = max_int64(number, 0);
    else if (keyword == BYOYOMI)
        time->byoyomi = max_int64(number, 0);
    else if (keyword == MOVESTOGO)
        time->moves_to_go = max_int64(number, 0);
    else if (keyword == MOVETIME)
        time->move_time = max_int64(number, 1);
}

static void set_number(GoCommand *go, GoKeyword keyword, int64_t number) {
    if (keyword == NODES)
        go->nodes = (uint64_t)max_int64(number, 1);
    else if (keyword == DEPTH || keyword == PERFT)
        go->depth = (int)min_int64(max_int64(number, keyword == DEPTH), MAX_DEPTH);
    else if (keyword == MATE)
        go->mate_time = max_int64(number, 1);
    else
        for (Color color = BLACK; color <= WHITE; color++)
            set_time(&go->times[color], color, keyword, number);
}

bool go_command_parse(GoCommand *go, const char *arguments, Error *error) {
    bool ok = true;
    bool in_move_list = false; // whose words are judged once the position is known
    for (StringView word; (word = word_next(&arguments)).length > 0;) {
        const GoKeyword keyword = keyword_of(word);
        in_move_list = keyword == SEARCHMOVES || (in_move_list && keyword == UNKNOWN);
        if (keyword == UNKNOWN && !in_move_list && ok)
            ok = FAIL(error, "unknown word '%.*s'", VIEW_ARGS(word));
        go->infinite |= keyword == INFINITE;
        go->ponder |= keyword == PONDER;
        go->search_moves = keyword == SEARCHMOVES ? arguments : go->search_moves;
        go->kind = keyword == MATE ? GO_MATE : keyword == PERFT ? GO_PERFT : go->kind;

        const StringView value = word_peek(arguments);
        if (keyword > MATE ||
            (keyword == MATE && (value.length == 0 || go_command_is_keyword(value))))
            continue;
        int64_t number;
        if (parse_number(value, &number)) {
            set_number(go, keyword, number);
            word_next(&arguments);
        } else if (ok) {
            ok = FAIL(error, "%.*s needs a number, not '%.*s'", VIEW_ARGS(word), VIEW_ARGS(value));
        }
    }
    return ok;
}

bool go_command_is_bare(const GoCommand *go) {
    return !go->infinite && !go->ponder && !go->depth && !go->nodes && !go->mate_time &&
           !go->times[BLACK].running && !go->times[BLACK].move_time;
}

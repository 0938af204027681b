#include "xboard/pace.h"

#include <string.h>

enum { SECOND = 1000, MINUTE = 60 * SECOND, MAX_LEVEL_MOVES = 100000 };

// For the way to the board and back.
enum { LAG = 50 };

// How many more moves a game is taken to last, where the level does not say.
enum { ASSUMED_MOVES = 40 };

Pace pace_default(bool byoyomi_only) {
    Pace pace = {.level = {40, 5 * MINUTE, 0}, .byoyomi_only = byoyomi_only};
    pace_reset_clocks(&pace);
    return pace;
}

bool pace_set_level(Pace *pace, const char *fields, size_t ply) {
    int64_t moves;
    TimeStage level = {0};
    if (!view_to_int64(word_next(&fields), &moves) || moves < 0 || moves > MAX_LEVEL_MOVES)
        return false;
    level.moves = (int)moves;
    // The protocol may add more after the time, which is to be passed over.
    const char *base = word_next(&fields).start;
    if (!duration_parse((StringView){base, strspn(base, "0123456789:.")}, MINUTE, &level.time) ||
        !duration_parse(word_next(&fields), SECOND, &level.increment))
        return false;
    pace->level = level;
    pace->level_ply = ply;
    pace->move_time = 0;
    pace->own = pace->other = level.time;
    return true;
}

void pace_reset_clocks(Pace *pace) {
    pace->level_ply = 0;
    pace->own = pace->other = pace->level.time;
}

static int moves_to_go(const Pace *pace, size_t ply) {
    const size_t made = ply > pace->level_ply ? (ply - pace->level_ply) / 2 : 0;
    const size_t period = (size_t)pace->level.moves;
    return period > 0 ? (int)(period - made % period) : 0;
}

void pace_charge(Pace *pace, size_t ply, int64_t elapsed) {
    pace->own = max_int64(pace->own - elapsed, 0) + pace->level.increment +
                (moves_to_go(pace, ply) == 1 ? pace->level.time : 0);
}

static int64_t less_lag(int64_t time, int64_t lag) {
    return max_int64(time - lag, max_int64(time / 2, 1));
}

static int64_t allowance(const Pace *pace) {
    return pace->move_time > 0 ? pace->move_time : pace->own;
}

Go pace_go(const Pace *pace, size_t ply, Color side) {
    Go go = {.has_clocks = true, .depth = pace->depth, .deadline = less_lag(allowance(pace), LAG)};
    const int64_t usable = less_lag(allowance(pace), 2 * LAG);
    const int moves = moves_to_go(pace, ply);
    if (pace->move_time > 0) {
        go.byoyomi = usable;
    } else if (pace->byoyomi_only) {
        const int64_t share = usable / (moves > 0 ? moves + 1 : ASSUMED_MOVES);
        go.byoyomi = max_int64(min_int64(share + pace->level.increment, usable / 2), 1);
    } else {
        // XBoard adds the increment only after the move, but a USI engine may spend it at once.
        go.moves_to_go = moves;
        for (Color color = BLACK; color < COLOR_COUNT; color++) {
            const int64_t clock = color == side ? usable : max_int64(pace->other, 0);
            go.increment[color] = min_int64(pace->level.increment, clock);
            go.time[color] = clock - go.increment[color];
        }
    }
    return go;
}

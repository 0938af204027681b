#include "csa/timing.h"

GameClock timing_start_clock(const TimeRules *rules) {
    const bool has_main_time = rules->total > 0 || rules->increment > 0;
    // The server leaves the delay out of the times it reports, so it works as more byoyomi.
    return game_clock_start(&(TimeControl){.stages = {{0, rules->total, rules->increment}},
                                           .stage_count = has_main_time,
                                           .byoyomi = rules->byoyomi + rules->delay});
}

// Takes up to `most` of what is owed from one part of the time.
static void pay(int64_t *owed, int64_t *part, int64_t most) {
    const int64_t paid = min_int64(*owed, most);
    *part -= paid;
    *owed -= paid;
}

Budget timing_budget(const TimeRules *rules, const GameClock clocks[COLOR_COUNT], Color side,
                     int64_t margin, int64_t spent) {
    Go go = game_clock_go(clocks, side);
    // USI cannot have both. Either way, the time may be used for this move.
    if (go.byoyomi > 0) {
        go.byoyomi += go.increment[side];
        go.increment[BLACK] = go.increment[WHITE] = 0;
    }
    int64_t *renewed = go.byoyomi > 0 ? &go.byoyomi : &go.increment[side];
    spent = min_int64(spent, go.time[side] + *renewed - 1);
    pay(&spent, &go.time[side], go.time[side]);
    pay(&spent, renewed, *renewed);

    // The flag falls when the rounded time reaches the allowance. A byoyomi comes first, as an
    // engine spends all of it at every move.
    const int64_t allowance = go.time[side] + *renewed;
    const int64_t rounding = rules->rounds_up ? min_int64(rules->unit, allowance / 2) : 0;
    const int64_t spare = min_int64(margin, (allowance - rounding) / 2);
    int64_t owed = rounding + spare;
    pay(&owed, &go.byoyomi, go.byoyomi / 2);
    pay(&owed, &go.time[side], go.time[side]);
    pay(&owed, renewed, *renewed);
    return (Budget){go, allowance - rounding - spare / 2};
}

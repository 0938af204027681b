#include "search/timeman.h"

enum { MOVE_TIME_DELAY = 15 };

// The time left for the move to reach the clock. A fast game cannot afford the default, and is
// played on one machine anyway; a delay set above the default is one that the user has measured.
static int64_t margin(int64_t available, int64_t network_delay) {
    if (network_delay > DEFAULT_NETWORK_DELAY)
        return min_int64(network_delay, available * 9 / 10);
    // A shared machine can stall a process for nearly 100 ms, which a second's byoyomi can spare.
    const int64_t affordable = max_int64(16 + available / 25, available / 10);
    return min_int64(min_int64(network_delay, affordable), available / 2);
}

static int64_t time_available(const TimeLimits *control) {
    // Some clients count this move's increment into the time they send, and some do not. Only one
    // that does not can send much less than an increment, so only then is it safe to spend.
    const bool borrows = control->remaining <= control->increment / 8;
    return max_int64(control->remaining + control->byoyomi + (borrows ? control->increment : 0), 0);
}

// A stall is made up for on later moves, unless it strikes just as the clock runs out.
static int64_t last_moment(int64_t available, TimeDelays delays) {
    const int64_t delay =
        min_int64(margin(available, delays.network) + delays.stall, delays.network);
    return available - min_int64(delay, available * 9 / 10);
}

static TimePlan plan_for_clock(const TimeLimits *control, TimeDelays delays, int move_number,
                               int moves_left) {
    const int64_t available = time_available(control);
    const int64_t delay = margin(available, delays.network);
    const int64_t usable = available - delay;
    const int64_t free_time = max_int64(min_int64(control->byoyomi - delay, usable), 0);

    // With nothing to come, a long game must not find the clock empty.
    const bool sudden_death = control->byoyomi == 0 && control->increment == 0;
    int64_t horizon = max_int(36 - move_number / 5, 18) + (sudden_death ? 22 : 0);
    if (control->moves_to_go > 0)
        horizon = min_int64(horizon, control->moves_to_go + 1);
    if (moves_left > 0)
        horizon = min_int64(horizon, moves_left + 1);

    const int64_t main_time = usable - free_time;
    const int64_t lost_to_delay = control->byoyomi == 0 ? delay / 2 : 0;
    const int64_t share = max_int64(main_time / horizon + control->increment - lost_to_delay,
                                    main_time / horizon / 4);
    const int64_t at_once = control->byoyomi > 0 ? main_time : main_time * 3 / 4;
    const int64_t most =
        min_int64(free_time + min_int64(4 * share, at_once), last_moment(available, delays));
    return (TimePlan){min_int64(free_time, most), min_int64(free_time + share * 3 / 4, most), most};
}

TimePlan time_plan(const TimeLimits *control, TimeDelays delays, int move_number, int moves_left) {
    TimePlan plan = {TIME_UNLIMITED, TIME_UNLIMITED, TIME_UNLIMITED};
    // Beside a move time, clocks that are all zero only say that there is no clock.
    const bool has_time = control->remaining || control->increment || control->byoyomi;
    if (control->running && (has_time || control->move_time == 0))
        plan = plan_for_clock(control, delays, move_number, moves_left);
    if (control->move_time > 0) {
        const int64_t delay =
            margin(control->move_time, min_int64(delays.network, MOVE_TIME_DELAY));
        plan.least = plan.target = plan.most = min_int64(plan.most, control->move_time - delay);
    }
    return plan;
}

// Neither a slow pace nor a minimum may starve the moves to come.
TimePlan time_plan_at_pace(TimePlan plan, const TimeLimits *control, TimeDelays delays,
                           TimePace pace) {
    if (!control->running || control->move_time > 0)
        return plan;
    const int64_t available = time_available(control);
    const int64_t last = min_int64(last_moment(available, delays),
                                   available - min_int64(pace.reserve, available * 9 / 10));
    const int64_t main_time = max_int64(last - plan.least, 0);
    const int64_t percent = pace.percent > 0 ? pace.percent : 100;
    const int64_t least =
        max_int64(plan.least, min_int64(pace.minimum - delays.network,
                                        plan.least + control->increment + main_time / 8));
    const int64_t target = plan.least + (plan.target - plan.least) * percent / 100;
    const int64_t scaled = min_int64(plan.least + (plan.most - plan.least) * percent / 100,
                                     max_int64(plan.most, plan.least + main_time / 2));
    const int64_t most = min_int64(max_int64(scaled, least), last);
    return (TimePlan){min_int64(least, most), min_int64(max_int64(target, least), most), most};
}

// Scales the soft limit by best-move stability, the best move's share of nodes, and falling eval.
bool time_is_spent(const TimePlan *plan, int64_t elapsed, IterationStats stats) {
    int percent = 135 - 8 * min_int(stats.stable_iterations, 7);
    percent = percent * (190 - stats.best_move_percent * 5 / 4) / 100;
    percent = percent * (100 + clamp_int(stats.score_drop / 3, -15, 50)) / 100;
    if (stats.only_move)
        percent = 10;
    return elapsed >= plan->least + (plan->target - plan->least) * percent / 100;
}

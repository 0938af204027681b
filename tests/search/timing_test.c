// Plans against simulated clocks. No real time passes here.
#include "os/random.h"
#include "search/timeman.h"
#include "support/check.h"

#include <inttypes.h>

static TimePlan plan(TimeLimits control) {
    control.running = control.move_time == 0;
    return time_plan(&control, (TimeDelays){.network = DEFAULT_NETWORK_DELAY}, 1, 0);
}

TEST(nearly_all_of_a_byoyomi_is_used) {
    CHECK_INT(plan((TimeLimits){.byoyomi = 100}).least, 80);
    CHECK_INT(plan((TimeLimits){.byoyomi = 1000}).least, 900);
    CHECK_INT(plan((TimeLimits){.byoyomi = 10000}).least, 9880);
    CHECK_INT(plan((TimeLimits){.remaining = -400, .byoyomi = 1000}).most, 540);
    const TimePlan with_main_time = plan((TimeLimits){.remaining = 600000, .byoyomi = 10000});
    CHECK(with_main_time.least == 9880 && with_main_time.target > 15000);
    CHECK(!time_is_spent(&with_main_time, 9000, (IterationStats){9, 100, -500, true}));
}

TEST(a_delay_above_the_default_is_kept_whole) {
    CHECK_INT(time_plan(&(TimeLimits){.running = true, .byoyomi = 1000},
                        (TimeDelays){.network = 600}, 1, 0)
                  .most,
              400);
    CHECK_INT(
        time_plan(&(TimeLimits){.running = true, .byoyomi = 1000}, (TimeDelays){.network = 0}, 1, 0)
            .most,
        1000);
}

static TimePlan paced(TimeLimits control, TimePace pace) {
    control.running = true;
    return time_plan_at_pace(plan(control), &control,
                             (TimeDelays){.network = DEFAULT_NETWORK_DELAY}, pace);
}

TEST(a_pace_scales_the_main_time_and_keeps_a_minimum_and_a_reserve) {
    const TimeLimits clock = {.remaining = 600000};
    CHECK_INT(paced(clock, (TimePace){.percent = 200}).target, 2 * plan(clock).target);
    CHECK_INT(paced(clock, (TimePace){.percent = 50}).most, plan(clock).most / 2);
    CHECK_INT(paced((TimeLimits){.byoyomi = 10000}, (TimePace){.percent = 10}).least, 9880);
    CHECK_INT(paced((TimeLimits){.remaining = 60000}, (TimePace){.minimum = 2000}).least, 1880);
    CHECK_INT(paced((TimeLimits){.remaining = 8120}, (TimePace){.minimum = 2000}).least, 1000);
    CHECK_INT(paced((TimeLimits){.byoyomi = 10000}, (TimePace){.reserve = 1120}).most, 8880);
    CHECK_INT(paced((TimeLimits){.byoyomi = 1000}, (TimePace){.reserve = 1120}).most, 100);
}

TEST(no_pace_overruns_the_clock_and_the_usual_one_changes_nothing) {
    Random random = {8};
    for (int i = 0; i < 20000; i++) {
        const TimeLimits clock = {.remaining = (int64_t)random_below(&random, 1 << i % 20),
                                  .increment =
                                      i % 3 == 0 ? (int64_t)random_below(&random, 9999) : 0,
                                  .byoyomi = i % 3 == 1 ? (int64_t)random_below(&random, 9999) : 0};
        const TimePlan usual = plan(clock);
        const TimePlan same = paced(clock, (TimePace){.percent = 100});
        CHECK(same.least == usual.least && same.target == usual.target && same.most == usual.most);
        const TimePlan slow =
            paced(clock, (TimePace){1000, 100000, (int)random_below(&random, 2000)});
        const int64_t borrowed = clock.remaining <= clock.increment / 8 ? clock.increment : 0;
        CHECK(0 <= slow.least && slow.least <= slow.target && slow.target <= slow.most);
        CHECK(slow.most <= clock.remaining + clock.byoyomi + borrowed);
    }
}

static TimePlan plan_after_stall(TimeLimits control, int64_t stall) {
    control.running = true;
    return time_plan(&control, (TimeDelays){DEFAULT_NETWORK_DELAY, stall}, 1, 0);
}

TEST(a_stall_widens_the_margin_up_to_the_delay) {
    const TimePlan fast = plan_after_stall((TimeLimits){.byoyomi = 100}, 30);
    CHECK(fast.least == 50 && fast.target == 50 && fast.most == 50);
    CHECK_INT(plan_after_stall((TimeLimits){.byoyomi = 100}, 120).most, 10);
    CHECK_INT(plan_after_stall((TimeLimits){.byoyomi = 1000}, 100).most, 880);
    CHECK_INT(plan_after_stall((TimeLimits){.byoyomi = 10000}, 100).most, 9880);
}

TEST(a_stall_takes_nothing_from_a_move_with_time_to_spare) {
    const TimeLimits clock = {.remaining = 1000, .increment = 30};
    CHECK_INT(plan_after_stall(clock, 100).target, plan(clock).target);
    CHECK_INT(plan_after_stall(clock, 100).most, plan(clock).most);
    CHECK_INT(plan_after_stall((TimeLimits){.move_time = 100}, 100).most, 85);
}

TEST(the_increment_is_borrowed_only_from_an_empty_clock) {
    CHECK(plan((TimeLimits){.remaining = 5000, .increment = 10000}).most < 5000);
    const TimePlan empty = plan((TimeLimits){.remaining = 0, .increment = 10000});
    CHECK(empty.target > 3000 && empty.most < 10000);
    CHECK(plan((TimeLimits){.remaining = -7000, .increment = 10000}).most < 3000);
}

TEST(a_move_time_yields_to_a_shorter_clock) {
    CHECK_INT(plan((TimeLimits){.move_time = 1000}).least, 985);
    CHECK(time_plan(&(TimeLimits){true, .remaining = 300, .move_time = 1000},
                    (TimeDelays){.network = 120}, 1, 0)
              .most < 300);
    CHECK_INT(
        time_plan(&(TimeLimits){true, .move_time = 1000}, (TimeDelays){.network = 120}, 1, 0).most,
        985);
    CHECK_INT(time_plan(&(TimeLimits){0}, (TimeDelays){.network = 120}, 1, 0).most, TIME_UNLIMITED);
}

// Plays 256 moves that each arrive 3 ms late. One in eight takes the most that its plan allows.
static void play_game(TimeLimits start, Random *random) {
    TimeLimits clock = start;
    for (int move = 0; move < 256; move++) {
        const TimePlan times =
            time_plan(&clock, (TimeDelays){.network = DEFAULT_NETWORK_DELAY}, 2 * move + 1, 0);
        CHECK(0 <= times.least && times.least <= times.target && times.target <= times.most);
        const int64_t used = 3 + (random_below(random, 8) ? times.target : times.most);
        CHECK_THAT(used < clock.remaining + clock.byoyomi,
                   "flagged on move %d of %" PRId64 "+%" PRId64 " with byoyomi %" PRId64, move,
                   start.remaining, start.increment, start.byoyomi);
        clock.remaining = max_int64(clock.remaining - used, 0) + clock.increment;
        if (clock.moves_to_go > 0 && --clock.moves_to_go == 0) {
            clock.moves_to_go = start.moves_to_go;
            clock.remaining += start.remaining;
        }
    }
}

TEST(no_kind_of_clock_runs_out) {
    Random random = {9};
    for (int game = 0; game < 200; game++) {
        const int64_t unit = 100 << random_below(&random, 9);
        const int64_t units = (int64_t)random_below(&random, 100);
        play_game((TimeLimits){true, .remaining = units * unit, .byoyomi = unit}, &random);
        play_game((TimeLimits){true, .remaining = (units + 1) * unit, .increment = unit}, &random);
        play_game((TimeLimits){true, .remaining = (units + 100) * unit}, &random);
        play_game((TimeLimits){true, .remaining = (units + 1) * unit, .moves_to_go = units + 1},
                  &random);
    }
}

#include "os/random.h"
#include "support/check.h"
#include "xboard/pace.h"

static void check_go(const Pace *pace, size_t ply, const char *expected) {
    const Go go = pace_go(pace, ply, ply % 2 == 0 ? BLACK : WHITE);
    Text text = {0};
    go_format(&go, &text);
    CHECK_STRING(text_string(&text) + 1, expected);
    text_destroy(&text);
}

TEST(periods_count_down_and_repeat) {
    Pace pace = pace_default(false);
    check_go(&pace, 0, "btime 299900 wtime 300000 movestogo 40");
    check_go(&pace, 79, "btime 300000 wtime 299900 movestogo 1");
    pace_charge(&pace, 79, 1000);
    check_go(&pace, 81, "btime 300000 wtime 598900 movestogo 40");
    CHECK(pace_set_level(&pace, "20 0:30+5 0", 81));
    check_go(&pace, 83, "btime 30000 wtime 29900 movestogo 19");
}

TEST(an_increment_is_not_offered_before_it_is_earned) {
    Pace pace = pace_default(false);
    CHECK(pace_set_level(&pace, "0 1 2.5", 0));
    check_go(&pace, 0, "btime 57400 wtime 57500 binc 2500 winc 2500");
    pace.own = 1000;
    check_go(&pace, 0, "btime 0 wtime 57500 binc 900 winc 2500");
    pace.byoyomi_only = true;
    pace.own = 40100;
    check_go(&pace, 0, "btime 0 wtime 0 byoyomi 3500");
}

TEST(a_bad_level_changes_nothing) {
    static const char *const levels[] = {"", "40", "40 5", "-1 5 0", "40 x 0", "40 5 -1"};
    Pace pace = pace_default(false);
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        CHECK_THAT(!pace_set_level(&pace, levels[i], 0), "%s", levels[i]);
    check_go(&pace, 0, "btime 299900 wtime 300000 movestogo 40");
}

TEST(no_engine_is_offered_more_than_the_clock_shows) {
    Random random = {1};
    for (int trial = 0; trial < 100000; trial++) {
        const Pace pace = {.level = {trial % 3, 1000, (int64_t)random_below(&random, 3) * 500},
                           .own = (int64_t)random_below(&random, 3000) - 100,
                           .other = (int64_t)random_below(&random, 3000) - 100,
                           .byoyomi_only = trial % 2};
        const Go go = pace_go(&pace, random_below(&random, 100), BLACK);
        const int64_t limit = go_time_limit(&go, BLACK);
        CHECK(limit > 0 && limit <= go.deadline && go.time[WHITE] >= 0);
        CHECK(go.deadline <= max_int64(pace.own, 1));
    }
}

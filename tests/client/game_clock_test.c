#include "client/game_clock.h"
#include "support/check.h"

static GameClock clock_of(const char *text) {
    TimeControl control;
    Error error;
    CHECK_THAT(time_control_parse(text, &control, &error), "%s", error.message);
    return game_clock_start(&control);
}

TEST(time_controls_read_in_every_spelling) {
    static const char *const cases[][2] = {
        {"10+0.1", "10+0.1"},
        {"1:30+1", "90+1"},
        {"1m30s+250ms", "90+0.25"},
        {"1h30", "5400"},
        {"1:05.5", "65.5"},
        {"10m,30", "600,30"},
        {"0,1", "0,1"},
        {"0+5", "0+5"},
        {"40/2:00", "40/120"},
        {"inf", "inf"},
        {"40/60,5,2", "40/60,5,2"},
        {"40/60+1,20/30,10+1", "40/60+1,20/30,10+1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const GameClock clock = clock_of(cases[i][0]);
        Text text = {0};
        time_control_format(&clock.control, &text);
        CHECK_STRING(text_string(&text), cases[i][1]);
        text_destroy(&text);
    }
}

TEST(doubtful_time_controls_are_refused) {
    static const char *const cases[] = {"",
                                        "0",
                                        "-5",
                                        "10+",
                                        "+1",
                                        "1e3",
                                        "0/10",
                                        "40/",
                                        "10,5,5",
                                        "1s1m",
                                        "1:",
                                        "1:75",
                                        "1s500",
                                        "1.2.3",
                                        "40/7200:3600",
                                        "40/60:20/30",
                                        "10 5",
                                        "1:00:05",
                                        "0.0001",
                                        "99999h",
                                        "10,",
                                        "1/1,1/1,1/1,1/1,1/1,1/1,1/1,1/1,1/1"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TimeControl control;
        Error error;
        CHECK_THAT(!time_control_parse(cases[i], &control, &error), "'%s' was read", cases[i]);
    }
}

TEST(an_increment_can_be_spent_on_its_own_move) {
    GameClock clock = clock_of("10+2");
    CHECK_INT(game_clock_allowance(&clock), 12000);
    game_clock_charge(&clock, 11500);
    CHECK_INT(clock.remaining, 500);
    game_clock_charge(&clock, 9999);
    CHECK_INT(game_clock_allowance(&clock), 2000);
}

TEST(byoyomi_starts_after_the_main_time_and_is_not_saved) {
    GameClock clock = clock_of("10,3");
    game_clock_charge(&clock, 1000);
    CHECK_INT(game_clock_allowance(&clock), 12000);
    game_clock_charge(&clock, 10000);
    game_clock_charge(&clock, 1);
    CHECK_INT(game_clock_allowance(&clock), 3000);
}

TEST(stages_carry_time_over_and_the_last_repeats) {
    GameClock clock = clock_of("2/10,1/5+1");
    static const int64_t remaining[] = {9000, 13000, 18000, 23000};
    for (size_t move = 0; move < COUNT_OF(remaining); move++) {
        CHECK_INT(clock.moves_to_go, move == 0 ? 2 : 1);
        game_clock_charge(&clock, 1000);
        CHECK_INT(clock.remaining, remaining[move]);
    }
    clock = clock_of("1/10,5");
    game_clock_charge(&clock, 0);
    game_clock_charge(&clock, 0);
    CHECK(clock.remaining == 15000 && clock.moves_to_go == 0);
}

TEST(each_side_is_told_in_its_own_form) {
    const GameClock clocks[] = {clock_of("10+1"), clock_of("20,2")};
    const Go black = game_clock_go(clocks, BLACK);
    const Go white = game_clock_go(clocks, WHITE);
    CHECK(black.time[WHITE] == 20000 && black.increment[BLACK] == 1000 && black.byoyomi == 0);
    CHECK(white.time[BLACK] == 10000 && white.increment[BLACK] == 0 && white.byoyomi == 2000);
    CHECK_INT(go_time_limit(&white, WHITE), game_clock_allowance(&clocks[WHITE]));
    CHECK(!game_clock_go((GameClock[]){clock_of("inf"), clocks[WHITE]}, BLACK).has_clocks);
}

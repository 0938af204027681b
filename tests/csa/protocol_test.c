#include "csa/game.h"
#include "csa/summary.h"
#include "os/random.h"
#include "support/check.h"

#include <string.h>

#define START "Your_Turn:+\nBEGIN Position\nPI\n+\nEND Position\n"

static void check_go(const char *time_fields, int64_t spent, const char *go, int64_t stop_after) {
    Text text = {0};
    text_format(&text, START "BEGIN Time\n%s\nEND Time\n", time_fields);
    Summary summary = {0};
    Error error;
    CHECK_THAT(summary_parse(&summary, text.data, &error), "%s", error.message);
    const GameClock clocks[] = {summary_start_clock(&summary, BLACK),
                                summary_start_clock(&summary, WHITE)};
    const Go budget = time_rules_go(&summary.times[BLACK], clocks, BLACK, 500, spent);
    text_clear(&text);
    go_format(&budget, &text);
    CHECK_STRING(text.data + 1, go);
    CHECK_INT(budget.deadline, stop_after);
    text_destroy(&text);
    summary_destroy(&summary);
}

TEST(every_clock_form_becomes_one_that_usi_has) {
    check_go("Total_Time:60", 0, "btime 59500 wtime 60000", 59750);
    check_go("Total_Time:600\nLeast_Time_Per_Move:1", 0, "btime 499500 wtime 600000", 599750);
    check_go("Total_Time:60\nLeast_Time_Per_Move:1", 0, "btime 29750 wtime 60000", 59750);
    check_go("Byoyomi:10", 0, "btime 0 wtime 0 byoyomi 9500", 9750);
    check_go("Total_Time:300\nIncrement:10", 0, "btime 299500 wtime 300000 binc 10000 winc 10000",
             309750);
    check_go("Total_Time:0\nIncrement:2", 0, "btime 0 wtime 0 binc 1500 winc 2000", 1750);
    check_go("Total_Time:9\nIncrement:2\nByoyomi:3", 0, "btime 9000 wtime 9000 byoyomi 4500",
             13750);
    check_go("Total_Time:9\nDelay:3", 0, "btime 9000 wtime 9000 byoyomi 2500", 11750);
    check_go("Byoyomi:10\nTime_Roundup:YES", 0, "btime 0 wtime 0 byoyomi 8500", 8750);
    check_go("Total_Time:2\nByoyomi:1\nTime_Unit:1min", 0,
             "btime 120000 wtime 120000 byoyomi 59500", 179750);
    check_go("Time_Unit:1msec\nByoyomi:400", 0, "btime 0 wtime 0 byoyomi 200", 300);
    check_go("Total_Time:1\nByoyomi:10", 4000, "btime 0 wtime 1000 byoyomi 6500", 6750);
}

#define NAMED(name) "END Time\nGame_ID:cup+" name "+a-1+b+20250131090000\nBEGIN Time\n"
#define PRESET "END Time\nBEGIN Position\n+7776FU,T1\n-3334FU,T2\nEND Position\nBEGIN Time\n"

TEST(preset_moves_of_a_buoy_game_cost_and_earn_no_time) {
    check_go(NAMED("buoy_t-10-5F") PRESET "Total_Time:10\nIncrement:5", 0,
             "btime 9500 wtime 10000 binc 5000 winc 5000", 14750);
    check_go(NAMED("buoy_t-3-2-10-1") PRESET "Total_Time:10\nByoyomi:1", 0,
             "btime 10000 wtime 10000 byoyomi 500", 10750);
    check_go(NAMED("resumed-10-5F") PRESET "Total_Time:10\nIncrement:5", 0,
             "btime 13500 wtime 13000 binc 5000 winc 5000", 18750);
}

TEST(a_stopwatch_counts_seconds_and_ends_with_the_main_time) {
    check_go(NAMED("t-600-060") "Time_Unit:1min\nTotal_Time:600\nByoyomi:60", 0,
             "btime 540000 wtime 540000 byoyomi 59500", 599750);
    check_go(NAMED("t-25-010") "Time_Unit:1min\nTotal_Time:25\nByoyomi:10", 0,
             "btime 20000 wtime 20000 byoyomi 9500", 29750);
    check_go(NAMED("t-600-60") "Time_Unit:1sec\nTotal_Time:600\nByoyomi:60", 0,
             "btime 600000 wtime 600000 byoyomi 59500", 659750);
}

TEST(a_budget_is_never_empty_and_never_passes_the_allowance) {
    Random random = {1};
    for (int trial = 0; trial < 100000; trial++) {
        int64_t parts[6];
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            parts[i] = (int64_t)(random_below(&random, 3000) * random_below(&random, 2));
        const TimeRules rules = {1000,     parts[0] + 1,    parts[1], parts[2],
                                 parts[3], trial % 3 * 500, trial % 2};
        const Summary summary = {.times = {rules, rules}};
        const GameClock clocks[] = {summary_start_clock(&summary, BLACK),
                                    summary_start_clock(&summary, WHITE)};
        const Color side = (Color)random_below(&random, COLOR_COUNT);
        const Go budget = time_rules_go(&rules, clocks, side, parts[4], parts[5]);
        const int64_t limit = go_time_limit(&budget, side);
        const int64_t left = max_int64(game_clock_allowance(&clocks[side]) - parts[5], 1);
        CHECK(limit > 0 && limit <= budget.deadline && budget.deadline <= left);
        CHECK(budget.time[side] >= 0 && budget.byoyomi >= 0);
        CHECK(budget.byoyomi == 0 || budget.increment[BLACK] + budget.increment[WHITE] == 0);
    }
}

TEST(a_summary_may_have_a_diagram_and_things_unknown) {
    Summary summary = {0};
    Error error;
    CHECK(summary_parse(&summary,
                        "Your_Turn:-\nColour:blue\nBEGIN Extra\nYour_Turn:+\nEND Extra\n"
                        "BEGIN Position\nP1 *  *  *  *  *  *  *  * -OU\n"
                        "P2 *  *  *  *  *  *  *  *  *\nP3 *  *  *  *  *  *  *  * +FU\n"
                        "P4 *  *  *  *  *  *  *  *  *\nP5 *  *  *  *  *  *  *  *  *\n"
                        "P6 *  *  *  *  *  *  *  *  *\nP7 *  *  *  *  *  *  *  *  *\n"
                        "P8 *  *  *  *  *  *  *  *  *\nP9+OU *  *  *  *  *  *  *  *\n"
                        "P+00KI\nP-\n-\n-1121OU,T5\nEND Position\n",
                        &error));
    CHECK_INT(summary.side, WHITE);
    CHECK_INT(summary.rules.impasse, IMPASSE_NO_RULE);
    CHECK_INT(hand_count(summary.record.start.hands[BLACK], GOLD), 1);
    CHECK_INT(summary.record.nodes[1].milliseconds, 5000);
    summary_destroy(&summary);
}

TEST(a_bad_summary_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"", "no Your_Turn"},
        {"Your_Turn:+\n", "no Position"},
        {"Your_Turn:black\n", "'Your_Turn:black'"},
        {START "Format:Chess 1.0\n", "'Format:Chess 1.0'"},
        {START "BEGIN Time\nTime_Unit:0sec\n", "'Time_Unit:0sec'"},
        {START "BEGIN Time\nTime_Unit:1year\n", "'Time_Unit:1year'"},
        {START "BEGIN Time-\nByoyomi:-1\n", "'Byoyomi:-1'"},
        {START "BEGIN Time\nTotal_Time:99999999999999999999\n", "'Total_Time:9"},
        {START "BEGIN Position\n+7775FU\n", "+7775FU"},
        {START "BEGIN Position\n%TORYO\n", "already ended"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Summary summary = {0};
        Error error;
        CHECK(!summary_parse(&summary, cases[i][0], &error));
        CHECK_CONTAINS(error.message, cases[i][1]);
        summary_destroy(&summary);
    }
}

TEST(a_damaged_summary_is_read_or_refused_with_a_message) {
    static const char sound[] =
        "Your_Turn:+\nMax_Moves:9\nBEGIN Time\nTime_Unit:10min\nTotal_Time:999999999\nEND Time\n"
        "BEGIN Position\nPI82HI\n-\n-3334FU,T999999999\n+7776FU,T2\nEND Position\n";
    Random random = {2};
    for (int trial = 0; trial < 3000; trial++) {
        char text[sizeof sound];
        memcpy(text, sound, sizeof text);
        for (int i = 0; i <= trial % 3; i++)
            text[random_below(&random, sizeof text - 1)] =
                sound[random_below(&random, sizeof text - 1)];
        Summary summary = {0};
        Error error = {""};
        CHECK(summary_parse(&summary, text, &error)
                  ? summary.side != COLOR_COUNT && summary.record.node_count > 0
                  : error.message[0] != '\0');
        summary_destroy(&summary);
    }
}

TEST(each_ending_has_its_reason_and_winner) {
    static const struct {
        const char *reason, *result;
        Outcome finish;
    } cases[] = {
        {"#RESIGN", "#WIN", {ENDING_RESIGNATION, WHITE}},
        {"#TIME_UP", "#LOSE", {ENDING_TIME, BLACK}},
        {"#ILLEGAL_MOVE", "#WIN", {ENDING_FOUL, WHITE}},
        {"#ILLEGAL_ACTION", "#LOSE", {ENDING_FOUL, BLACK}},
        {"#OUTE_SENNICHITE", "#WIN", {ENDING_PERPETUAL_CHECK, WHITE}},
        {"#JISHOGI", "#LOSE", {ENDING_DECLARATION, BLACK}},
        {"#JISHOGI", "#DRAW", {ENDING_IMPASSE, COLOR_COUNT}},
        {"#SENNICHITE", "#DRAW", {ENDING_REPETITION, COLOR_COUNT}},
        {"#SENNICHITE", "#WIN", {ENDING_UNSTATED, WHITE}},
        {"#MAX_MOVES", "#CENSORED", {ENDING_MOVE_LIMIT, COLOR_COUNT}},
        {"#ABNORMAL", "#WIN", {ENDING_UNSTATED, WHITE}},
        {"#ABNORMAL", "#CHUDAN", {ENDING_ABORT, COLOR_COUNT}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome finish = NO_OUTCOME;
        CHECK(!ending_hear(cases[i].reason, WHITE, &finish));
        CHECK(ending_hear(cases[i].result, WHITE, &finish));
        CHECK_THAT(outcome_equals(finish, cases[i].finish), "%s %s", cases[i].reason,
                   cases[i].result);
    }
}

#include "client/referee.h"
#include "shogi/sfen.h"
#include "support/check.h"

#define ROOK_CHECKS "2c1c 1a2a 1c2c 2a1a "
#define ROOK_SHUFFLE "2h3h 8b7b 3h2h 7b8b "
// Black's king and ten pieces have entered, for 18 points. The hand follows.
#define ENTERED "sfen +R+B2K4/+P+P+P+P+P+P+P+P1/9/9/9/9/9/9/4k4 b "

static Referee referee_at(const char *position, Rules rules) {
    Game game = {0};
    Error error;
    CHECK_THAT(game_parse(&game, position, &error), "%s", error.message);
    Referee referee = {0};
    referee_start(&referee, &game, rules);
    game_destroy(&game);
    return referee;
}

static bool act(Referee *referee, StringView action, int64_t elapsed) {
    CHECK(!referee_game_is_over(referee));
    const ReplyKind kind = view_is(action, "win")      ? REPLY_DECLARE
                           : view_is(action, "resign") ? REPLY_RESIGN
                                                       : REPLY_MOVE;
    return referee_judge(referee, &(Reply){kind, sfen_parse_move(action), .elapsed = elapsed});
}

TEST(games_end_exactly_when_and_as_they_should) {
    static const struct {
        const char *position, *actions;
        Rules rules;
        struct {
            Ending ending;
            Color winner;
            const char *detail;
        } verdict;
    } cases[] = {
        {"startpos", "7g7f resign", {0}, {ENDING_RESIGNATION, BLACK, ""}},
        {"sfen 8k/9/8P/9/9/9/9/9/K8 b G 1", "G*1b", {0, 1}, {ENDING_CHECKMATE, BLACK, ""}},
        {"sfen 8k/9/7+R1/9/9/9/9/9/9 b P 1", "P*1b", {0}, {ENDING_ILLEGAL_MOVE, WHITE, "P*1b: "}},
        {"sfen 8k/9/7+R1/9/9/9/9/9/K8 b P 1", "9i9h", {0}, {ENDING_NO_MOVE, BLACK, ""}},
        {"startpos",
         ROOK_SHUFFLE ROOK_SHUFFLE ROOK_SHUFFLE,
         {0},
         {ENDING_REPETITION, COLOR_COUNT, ""}},
        {"startpos moves " ROOK_SHUFFLE ROOK_SHUFFLE,
         ROOK_SHUFFLE,
         {0},
         {ENDING_REPETITION, COLOR_COUNT, ""}},
        {"sfen 8k/9/7R1/9/9/9/9/9/K8 b - 1",
         ROOK_CHECKS ROOK_CHECKS ROOK_CHECKS,
         {0},
         {ENDING_PERPETUAL_CHECK, WHITE, ""}},
        {"startpos moves 7g7f", "3c3d 2g2f", {0, 3}, {ENDING_MOVE_LIMIT, COLOR_COUNT, ""}},
        {ENTERED "10P 1", "win", {IMPASSE_27_POINTS, 0}, {ENDING_DECLARATION, BLACK, "28 points"}},
        {ENTERED "9P 1",
         "win",
         {IMPASSE_27_POINTS, 0},
         {ENDING_FALSE_DECLARATION, WHITE, "27 points"}},
        {ENTERED "R8P 1", "win", {IMPASSE_24_POINTS, 0}, {ENDING_DECLARATION, BLACK, "31 points"}},
        {ENTERED "R7P 1",
         "win",
         {IMPASSE_24_POINTS, 0},
         {ENDING_DECLARATION, COLOR_COUNT, "30 points"}},
        {ENTERED "5P 1",
         "win",
         {IMPASSE_24_POINTS, 0},
         {ENDING_FALSE_DECLARATION, WHITE, "23 points"}},
        {ENTERED "R8P 1",
         "win",
         {IMPASSE_TRY, 0},
         {ENDING_FALSE_DECLARATION, WHITE, "no declarations"}},
        {"startpos",
         "win",
         {IMPASSE_27_POINTS, 0},
         {ENDING_FALSE_DECLARATION, WHITE, "king is not in"}},
        {"sfen 9/4K4/9/9/9/9/9/9/k8 b - 1", "5b5a", {IMPASSE_TRY, 0}, {ENDING_TRY, BLACK, ""}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Referee referee = referee_at(cases[i].position, cases[i].rules);
        for (const char *cursor = cases[i].actions; word_peek(cursor).length > 0;)
            act(&referee, word_next(&cursor), 0);
        CHECK_STRING(referee_ending_name(referee.verdict.ending),
                     referee_ending_name(cases[i].verdict.ending));
        CHECK_INT(referee.verdict.winner, cases[i].verdict.winner);
        CHECK_CONTAINS(referee.detail, cases[i].verdict.detail);
        referee_destroy(&referee);
    }
}

TEST(a_move_is_late_one_millisecond_past_the_margin) {
    Referee referee = referee_at("startpos", (Rules){0});
    referee.clocks[BLACK] = game_clock_start(&(TimeControl){.byoyomi = 1000});
    referee.margins[BLACK] = 200;
    CHECK(act(&referee, view_of("7g7f"), 1200));
    CHECK(act(&referee, view_of("3c3d"), 999999));
    CHECK(!act(&referee, view_of("2g2f"), 1201));
    referee_end(&referee, ENDING_CRASH, BLACK, "too late to count");
    CHECK(referee.verdict.ending == ENDING_TIME && referee.verdict.winner == WHITE);
    CHECK_INT(referee.game.length, 2);
    referee_destroy(&referee);
}

TEST(a_late_declaration_loses) {
    Referee referee = referee_at(ENTERED "10P 1", (Rules){IMPASSE_27_POINTS, 0});
    referee.clocks[BLACK] = game_clock_start(&(TimeControl){.byoyomi = 10});
    act(&referee, view_of("win"), 11);
    CHECK(referee.verdict.ending == ENDING_TIME && referee.verdict.winner == WHITE);
    referee_destroy(&referee);
}

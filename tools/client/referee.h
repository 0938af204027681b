// Runs one game by the rules: takes each player's action with the time it took, keeps the clocks,
// and says when and why the game is over.
#pragma once

#include "client/game_clock.h"
#include "client/usi_engine.h"

// As journals and reports have it, such as "perpetual check" or "time".
const char *referee_ending_name(Ending ending);
Ending ending_of_fault(UsiEngineFault fault);

// Starts as {0}. After referee_start, set `clocks` and `margins` if the game is timed.
typedef struct {
    Game game;
    Rules rules;
    GameClock clocks[COLOR_COUNT];
    int64_t margins[COLOR_COUNT]; // milliseconds by which a move may overstep its allowance
    Outcome verdict;
    char detail[512]; // perhaps empty, or such as "P*1b: a pawn drop may not mate"
} Referee;

// The opening's moves count towards repetition and the move limit, so it may be over at once.
void referee_start(Referee *referee, const Game *opening, Rules rules);
void referee_destroy(Referee *referee);

static inline bool referee_game_is_over(const Referee *referee) {
    return referee->verdict.ending != ENDING_NONE;
}

// The longest that the side to move may take, margin included, or INT64_MAX.
int64_t referee_time_limit(const Referee *referee);

// Judges what the side to move did, legal or not. True if a move was played, which may have ended
// the game; otherwise the game is over.
bool referee_judge(Referee *referee, const Reply *reply);

// Ends the game for a reason that the board does not show. The first verdict stands.
void referee_end(Referee *referee, Ending ending, Color winner, const char *detail);

// How a game ended: by the rules, by a referee's ruling, or as a record tells it.
#pragma once

#include "os/text.h"
#include "shogi/types.h"

typedef enum {
    ENDING_NONE,
    ENDING_CHECKMATE,
    ENDING_NO_MOVE,
    ENDING_RESIGNATION,
    ENDING_DECLARATION, // a win, or under the 24-point rule perhaps a draw
    ENDING_TRY,
    ENDING_PERPETUAL_CHECK,
    // Forfeits, in which the loser has misbehaved.
    ENDING_TIME,
    ENDING_ILLEGAL_MOVE,
    ENDING_FALSE_DECLARATION,
    ENDING_CRASH,
    ENDING_HANG,
    ENDING_FLOOD,
    ENDING_NONSENSE,
    ENDING_FOUL, // of any kind
    ENDING_DISCONNECTION,
    ENDING_DEFAULT, // a player did not turn up
    // Draws.
    ENDING_REPETITION,
    ENDING_IMPASSE,
    ENDING_MOVE_LIMIT,
    ENDING_DRAW,
    // Either.
    ENDING_ADJUDICATION,
    ENDING_UNSTATED, // the winner is known, but not the reason
    // These leave the game without a result.
    ENDING_ABORT,
    ENDING_SEALED_MOVE,
    ENDING_NO_MATE, // of a mate problem
    ENDING_TAKEBACK,
    ENDING_ERROR,
    ENDING_COUNT
} Ending;

typedef struct {
    Ending ending;
    Color winner; // COLOR_COUNT for none
} Outcome;

#define NO_OUTCOME ((Outcome){ENDING_NONE, COLOR_COUNT})

typedef enum { RESULT_UNKNOWN, RESULT_BLACK_WINS, RESULT_WHITE_WINS, RESULT_DRAW } GameResult;

static inline GameResult game_result_win(Color winner) {
    return winner == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
}

static inline bool outcome_equals(Outcome a, Outcome b) {
    return a.ending == b.ending && a.winner == b.winner;
}

static inline bool ending_is_forfeit(Ending ending) {
    return ending >= ENDING_TIME && ending <= ENDING_DEFAULT;
}

// Such as "perpetual check". Records and journals store these names.
const char *ending_name(Ending ending);

Outcome outcome_of_result(GameResult result);
GameResult outcome_result(Outcome outcome);

// "1-0", "0-1", "1/2-1/2" or "*".
const char *result_text(GameResult result);
bool result_parse(StringView word, GameResult *result);

// Appends "Black wins by resignation", "Drawn by repetition" or "No result: aborted". `winner` is
// what to call that side, or NULL for its usual name.
void outcome_describe(Outcome outcome, const char *winner, Text *text);

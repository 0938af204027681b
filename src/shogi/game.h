// A game: a start, the moves since, and the rules that need that history.
#pragma once

#include "shogi/impasse.h"
#include "shogi/outcome.h"

enum { MAX_GAME_PLIES = 1000000 };

// What the repetition (sennichite) rules remember of each position.
typedef struct {
    uint64_t board_key;
    Hand hand; // of the side to move; within a game the other hand follows from it
    // How many of the opponent's moves in a row, up to this position, gave check.
    int continuous_checks;
} RepetitionKey;

// `two_plies_ago` is NULL at the start of a game.
static inline RepetitionKey repetition_key_of(const Position *position,
                                              const RepetitionKey *two_plies_ago) {
    const int earlier = two_plies_ago ? two_plies_ago->continuous_checks : 0;
    return (RepetitionKey){position->derived.board_key, position->hands[position->side],
                           position_in_check(position) ? earlier + 1 : 0};
}

static inline bool repetition_key_equals(const RepetitionKey *a, const RepetitionKey *b) {
    return a->board_key == b->board_key && a->hand == b->hand;
}

typedef enum { REPETITION_DRAWS, REPETITION_WINS, REPETITION_LOSES } Repetition;

// What it means for the side to move that `now`, in an array of keys, repeats the position
// `plies` before it: a side that checked with every move between them loses.
static inline Repetition repetition_judge(const RepetitionKey *now, ptrdiff_t plies) {
    // If both did, the one who gave the last check has lost.
    if (2 * (ptrdiff_t)now[0].continuous_checks >= plies)
        return REPETITION_WINS;
    return 2 * (ptrdiff_t)now[-1].continuous_checks >= plies ? REPETITION_LOSES : REPETITION_DRAWS;
}

// Starts as {0}; game_reset, game_parse or game_copy then fills it, any number of times.
typedef struct {
    Position start, position;
    size_t length;       // in plies
    Move *moves;         // `length` of them
    RepetitionKey *keys; // one more: the first is the start's
    size_t capacity;
} Game;

void game_destroy(Game *game);
void game_reset(Game *game, const Position *start);
void game_copy(Game *game, const Game *source);

// The move must be legal.
void game_play(Game *game, Move move);

static inline Move game_last_move(const Game *game) {
    return game->length > 0 ? game->moves[game->length - 1] : NO_MOVE;
}

// Takes back all moves after the first `length`.
void game_rewind(Game *game, size_t length);

// Reads "startpos" or "sfen SFEN", then perhaps "moves" and moves. A leading "position" and the
// word "sfen" may each be there or not. The text must hold nothing else.
bool game_parse(Game *game, const char *text, Error *error);

// Appends what follows "position " in USI.
void game_format(const Game *game, Text *text);

// How often the present position has stood, this time included.
int game_occurrences(const Game *game);

typedef struct {
    ImpasseRule impasse;
    int move_limit; // a draw once the move with this number is played; 0 for none
} Rules;

// Whether the present position ends the game by itself. A declaration is a player's choice: see
// impasse_declare. A mate on the last move before the limit counts.
Outcome game_outcome(const Game *game, Rules rules);

// In how many plies a legal move loses by perpetual check: 1 if it makes the fourth occurrence
// itself, 2 if a reply can, and otherwise 0.
int game_plies_to_foul(const Game *game, Move move);

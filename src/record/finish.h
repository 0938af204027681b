// How a recorded game ended, and what each format calls that.
#pragma once

#include "shogi/game_list.h"

typedef enum {
    FINISH_NONE,
    FINISH_RESIGNATION,
    FINISH_CHECKMATE,
    FINISH_TIMEOUT,
    FINISH_DISCONNECTION,
    FINISH_FOUL, // an illegal move or action, a false declaration, a crash
    FINISH_PERPETUAL_CHECK,
    FINISH_DECLARATION,
    FINISH_TRY,
    FINISH_DEFAULT, // a player did not turn up
    FINISH_REPETITION,
    FINISH_IMPASSE,
    FINISH_MOVE_LIMIT,
    FINISH_DRAW,
    FINISH_ADJUDICATION,
    FINISH_UNSTATED, // the record has the winner, but not the reason
    FINISH_ABORT,
    FINISH_SEALED_MOVE,
    FINISH_NO_MATE, // of a mate problem
    FINISH_TAKEBACK,
    FINISH_ERROR,
    FINISH_COUNT
} FinishReason;

typedef struct {
    FinishReason reason;
    Color winner; // COLOR_COUNT for none
} Finish;

#define NO_FINISH ((Finish){FINISH_NONE, COLOR_COUNT})

static inline bool finish_equals(Finish a, Finish b) {
    return a.reason == b.reason && a.winner == b.winner;
}

Finish finish_of_outcome(Outcome outcome);
Finish finish_of_result(GameResult result);
GameResult finish_result(Finish finish);

// Such as "perpetual check".
const char *finish_name(FinishReason reason);

// Such as "連続王手の千日手", or NULL where no reason is stated.
const char *finish_japanese_name(FinishReason reason);

// Formats name an ending from the view of the side to move, `turn`.
typedef enum { WORDS_OF_CSA, WORDS_OF_KIF, WORDS_OF_PSN } FinishWords;

// Such as "TORYO", "投了" or "Resigns". Where the format has no word for the ending, this is the
// nearest one that does not name a wrong winner.
const char *finish_word(Finish finish, Color turn, FinishWords words);

// NO_FINISH for an unknown word.
Finish finish_of_word(StringView word, Color turn, FinishWords words);

// Whether the word reads back as the same ending. If not, writers add the exact form below in a
// place that other programs pass over.
bool finish_word_is_exact(Finish finish, Color turn, FinishWords words);

// An ending as people and sites put it: "先手 反則負け", "まで64手で後手の勝ち", "--Black Won--",
// "1-0".
typedef struct {
    Finish finish;
    Color subject;     // the side that is named last, or COLOR_COUNT
    bool names_winner; // rather than leave that to whose turn it is
    bool is_report; // surely, where a comment such as "先手の勝ち" may only judge the position
    int moves;      // that a summary counts, or -1
} FinishPhrase;

// Takes as much as belongs to such a phrase. A side may go by its player's name; either may be
// NULL. False if no ending is named, though `subject` may be.
bool finish_scan_phrase(const char **cursor, Color turn, const char *const players[COLOR_COUNT],
                        FinishPhrase *phrase);

// Such as "1-0 adjudication".
void finish_format(Finish finish, Text *text);
Finish finish_parse(const char *text);

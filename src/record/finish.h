// What each format calls the ways in which a game ends.
#pragma once

#include "shogi/game_list.h"

// Records know fewer endings than a referee does: a crash, for one, is just a foul.
Outcome finish_of_outcome(Outcome outcome);

// Formats name an ending from the view of the side to move, `turn`.
typedef enum { WORDS_OF_CSA, WORDS_OF_KIF, WORDS_OF_PSN } FinishWords;

// Such as "TORYO", "投了" or "Resigns". Where the format has no word for the ending, this is the
// nearest one that does not name a wrong winner.
const char *finish_word(Outcome finish, Color turn, FinishWords words);

// NO_OUTCOME for an unknown word.
Outcome finish_of_word(StringView word, Color turn, FinishWords words);

// Whether the word reads back as the same ending. If not, writers add the exact form below in a
// place that other programs pass over.
bool finish_word_is_exact(Outcome finish, Color turn, FinishWords words);

// An ending as people and sites put it: "先手 反則負け", "まで64手で後手の勝ち", "--Black Won--",
// "1-0".
typedef struct {
    Outcome finish;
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
void finish_format(Outcome finish, Text *text);
Outcome finish_parse(const char *text);

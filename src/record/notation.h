// Moves as people read and type them, in any notation. `previous` is the move that led to the
// position, for "同", or NO_MOVE.
#pragma once

#include "record/western.h"
#include "shogi/game.h"

typedef enum {
    NOTATION_WESTERN,  // G4i-5h
    NOTATION_JAPANESE, // ▲５八金右
    NOTATION_KIF,      // ▲５八金(49)
    NOTATION_USI,      // 4i5h
    NOTATION_CSA,      // +4958KI
    NOTATION_COUNT
} NotationKind;

// {0} is short Western notation with lettered ranks.
typedef struct {
    NotationKind kind;
    WesternStyle western;
} Notation;

// "western", "japanese", "kif", "usi" or "csa".
bool notation_parse_name(const char *name, NotationKind *kind);

// Returned by value, so that `notation_of_move(...).text` can be an argument.
typedef struct {
    char text[40];
} NotationText;

// The move may be a foul, but not FOUL_MALFORMED.
NotationText notation_of_move(Notation notation, const Position *position, Move move,
                              Move previous);
void notation_append_move(Notation notation, const Position *position, Move move, Move previous,
                          Text *text);

// With blanks between the moves, up to the first illegal one.
void notation_append_line(Notation notation, const Position *position, const Move *moves, int count,
                          Move previous, Text *text);

// Reads one move in any of the notations, in either case and width. Unless it is legal and clear,
// returns NO_MOVE with the reason, such as "'G-5h' is ambiguous: the golds on 4i and 6i can both
// move to 5h". `letters` may be NULL.
Move notation_read_move(const Position *position, Move previous, const char *typed,
                        const PieceLetters *letters, Error *error);

// Only takes the written form apart, and moves the cursor past it.
bool notation_scan_move(const char **cursor, const PieceLetters *letters, MovePattern *pattern);

// As notation_read_move, for the next move of a longer text, moving the cursor past it.
Move notation_read_next(const Position *position, Move previous, const char **cursor,
                        const PieceLetters *letters, Error *error);

// Plays a list of moves, which may have commas and move numbers between them.
bool notation_play_moves(Game *game, const char *moves, const PieceLetters *letters, Error *error);

// As game_parse, but the moves may be in any notation. Moves alone are played from the even start.
bool notation_parse_game(Game *game, const char *typed, Error *error);

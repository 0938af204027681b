// Positions and moves as USI writes them.
#pragma once

#include "os/text.h"
#include "shogi/position.h"

#define START_SFEN "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"

enum { MAX_MOVE_NUMBER = 1000000 };

// Returned by value, so that `sfen_of_move(move).text` can be an argument.
typedef struct {
    char text[240];
} SfenText;

typedef struct {
    char text[8];
} MoveText;

// Reads board, side, hands and, if there is one, the move number, and leaves *cursor after them.
bool sfen_read(const char **cursor, Position *position, Error *error);

// The same, for a string that holds nothing else.
bool sfen_parse(const char *sfen, Position *position, Error *error);

// The move number stops at MAX_MOVE_NUMBER, so that the text can always be read back.
SfenText sfen_of_position(const Position *position);

// NO_MOVE if the word is not written like a move. Says nothing of its legality.
Move sfen_parse_move(StringView word);

// NO_MOVE, and the reason, unless the word is a legal move.
Move sfen_parse_legal_move(const Position *position, StringView word, Error *error);

MoveText sfen_of_move(Move move);

// Such as "P" or "+r".
MoveText sfen_of_piece(Piece piece);

// NO_PIECE unless the letter is one of PLNSGBRK, or the same in lower case for White.
Piece sfen_piece_of_letter(char letter);

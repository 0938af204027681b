// The things of the game, in the user's language and notation.
#pragma once

#include "play/session.h"

typedef struct {
    char text[48];
} Phrase;

const char *words_side(const Session *session, Color color);
Phrase words_square(const Session *session, Square square);

// Such as "pawn on 7g", for a square of the position shown.
Phrase words_piece(const Session *session, Square square);

// A move, or a line, from the position shown.
NotationText words_move(const Session *session, Move move);
void words_append_line(const Session *session, const Move *moves, int count, Text *text);

// The score, for Black, and the line.
void words_append_opinion(const Session *session, const Info *info, Text *text);

void words_append_finish(const Session *session, Finish finish, Text *text);

// Fills in the game's moves from ply `first` on, which counts from 0, such as "12. P-3d".
void words_game_moves(const Session *session, size_t first, Phrase *moves);

// In Japanese, the rule that a move breaks.
const char *words_japanese_foul(Foul foul);

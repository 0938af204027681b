// YaneuraOu's PackedSfenValue, the form in which most shared training sets come.
#pragma once

#include "train/labelled_game.h"

enum { PACKED_SFEN_SIZE = 40 };

// Makes a game of one position, leaving its number as it was. It is empty if no move is legal.
bool packed_sfen_read(const uint8_t record[PACKED_SFEN_SIZE], LabelledGame *game, Error *error);

// Start positions as records name them.
#pragma once

#include "os/text.h"
#include "shogi/handicap.h"

#define HEADER_HANDICAP "手合割"

typedef enum { NAMES_OF_KIF, NAMES_OF_JKF, NAMES_OF_PSN } StartNames;

// Such as "飛香落ち", "HIKY" or "Rook+Lance".
const char *start_name(Handicap handicap, StartNames names);

// By any of those names or handicap_name's, however it is spelt: "２枚落ち", "飛落", "two-piece".
// HANDICAP_COUNT if it is none.
Handicap start_parse_name(StringView name);

// Also knows some starts that are no Handicap, such as 両香落ち.
bool start_parse(StringView name, Position *start);

// Whether common programs know the name. The others are written with a diagram too.
bool start_is_well_known(Handicap handicap);

// Puts in the hand all the pieces of one set, bar kings, that are not yet in the position.
void start_give_rest(Position *position, Color color);

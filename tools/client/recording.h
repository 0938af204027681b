// What a game between engines puts into its record.
#pragma once

#include "client/game_clock.h"
#include "client/usi_engine.h"
#include "record/record.h"

// What the engine thought of the move it has just replied with, as a record holds that: of the
// position after the move, from Black's side. False if it gave that move no score.
bool reply_evaluation(const UsiEngine *engine, Evaluation *evaluation);

// Sets the headers for the clocks, the move limit and the rule for entered kings.
void record_set_conditions(Record *record, const TimeControl controls[COLOR_COUNT], Rules rules);

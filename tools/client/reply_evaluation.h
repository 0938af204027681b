#pragma once

#include "client/usi_engine.h"
#include "record/record.h"

// What the engine thought of the move it has just replied with, as a record holds that: of the
// position after the move, from Black's side. False if it gave that move no score.
bool reply_evaluation(const UsiEngine *engine, Evaluation *evaluation);

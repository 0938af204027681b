// One game on a server, from "START" to its result. The server is the referee.
#pragma once

#include "csa/server.h"
#include "csa/summary.h"

// Adds the moves and the finish to the summary's record, and saves it at `path` along the way. A
// game whose connection ends first is finished as aborted.
void csa_game_play(Server *server, UsiEngine *engine, Summary *summary, const char *path);

// A server ends a game with two lines that start with "#": a reason, and then our result. Takes one
// into `finish`, which starts as NO_OUTCOME. True if it was the result.
bool ending_hear(const char *line, Color our_side, Outcome *finish);

// One game on a server, from "START" to its result. The server is the referee.
#pragma once

#include "csa/server.h"
#include "csa/summary.h"

// Adds the moves and the finish to the summary's record, and saves it at `path` along the way. A
// game whose connection ends first is finished as aborted.
void bout_play(Server *server, UsiEngine *engine, Summary *summary, const char *path);

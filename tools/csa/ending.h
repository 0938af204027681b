// The lines with which a server ends a game: a reason, and then our result.
#pragma once

#include "record/finish.h"

// Takes a line that starts with "#" into `finish`, which starts as NO_FINISH. True if it was the
// result, so that the game is over.
bool ending_hear(const char *line, Color our_side, Finish *finish);

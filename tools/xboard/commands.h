// The commands of the Chess Engine Communication Protocol, version 2.
#pragma once

#include "xboard/adapter.h"

// Whether the command must not be obeyed while the engine owes a move, but only after that.
bool command_waits(const char *line);

// "quit" is the caller's to see to.
void command_obey(Adapter *adapter, const char *line);

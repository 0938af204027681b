// Ctrl-C and its kin, for programs that have work to save.
#pragma once

#include "os/base.h"

// A wait looks this often, in milliseconds, whether the user has interrupted.
enum { INTERRUPT_CHECK_INTERVAL = 250 };

// From now on the first interrupt only sets a flag. A second one ends the program.
void interrupt_watch(void);
bool interrupt_requested(void);

// From now on, counts how often the program is suspended (as by Ctrl-Z) and then continued.
void interrupt_watch_suspensions(void);
int interrupt_suspensions(void);

// Shared by engine.c, which starts and ends an engine, and engine_search.c.
#pragma once

#include "client/usi_engine.h"

// A wait looks this often, in milliseconds, whether the user has interrupted.
enum { INTERRUPT_CHECK_INTERVAL = 250 };

// Never waits. Leaves *line NULL if there is none yet, and fails if the engine has.
bool usi_engine_receive(UsiEngine *engine, const char **line, Error *error);

// Fails the engine if the deadline for `answer` has passed or the user has interrupted.
bool usi_engine_check_deadline(UsiEngine *engine, int64_t deadline, const char *answer,
                               Error *error);

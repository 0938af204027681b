// The options that name a file. On failure each leaves the last good one in use.
#pragma once

#include "usi/engine.h"

// An empty path means the built-in weights, the built-in book, no learning, and no log.
bool files_use_weights(Engine *engine, const char *path, Error *error);
bool files_use_book(Engine *engine, const char *path, Error *error);
bool files_use_lessons(Engine *engine, const char *path, Error *error);
bool files_use_log(Engine *engine, const char *path, Error *error);

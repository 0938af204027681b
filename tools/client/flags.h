// The flags by which a tool's user chooses its engine.
#pragma once

#include "cli/arguments.h"
#include "client/usi_engine.h"

#define ENGINE_FLAGS_HELP                                                                          \
    "  --engine PROGRAM     any USI engine; default: the tokin beside this program\n"              \
    "  --engine-args TEXT  --engine-dir FOLDER\n"                                                  \
    "  --option NAME=VALUE  a USI option; may be repeated\n"                                       \
    "  --timeout SECONDS    for the engine to start, and to answer 'stop' (60)\n"

enum { MAX_OPTION_FLAGS = 256 };

// `setup` points into `options`, so this must stay where it is.
typedef struct {
    UsiEngineSetup setup;
    const char *options[MAX_OPTION_FLAGS];
} EngineFlags;

// Refuses a folder for records that is named like a record, since it would not become one.
void program_require_folder(const Program *program, const char *flag, const char *path);

// As program_parse_flags, with the flags above besides the program's own.
int engine_flags_parse(EngineFlags *engine, const Program *program, const Flag *own_flags,
                       int count, char **arguments);

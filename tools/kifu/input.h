// The games that a command works on, and the flags that choose and trim them.
#pragma once

#include "cli/arguments.h"
#include "cli/progress.h"
#include "record/collection.h"

#include <stdio.h>

typedef struct {
    const char *letters_list;
    int64_t game;
    bool no_headers, no_comments, no_variations, no_times;

    const Program *program;
    char **paths;
    int path_count;
    const char *position_path; // a further file that the command reads, or NULL
    PieceLetters letters;
    Collection collection; // faults go to standard error unless it is given another listener
    bool shows_progress;   // even if standard output is a terminal
    Progress progress;
    bool (*visit)(void *context, const CollectedGame *game);
    void *context;
} Input;

// clang-format off
#define INPUT_FLAGS(input)                                                                         \
    {"--letters-in", .string = &(input).letters_list},                                             \
    {"--game", .integer = &(input).game, .min = 1, .max = INT32_MAX}
#define TRIM_FLAGS(input)                                                                          \
    {"--no-headers", .present = &(input).no_headers},                                              \
    {"--no-comments", .present = &(input).no_comments},                                            \
    {"--no-variations", .present = &(input).no_variations}
// clang-format on

#define INPUT_HELP                                                                                 \
    "  --game N            takes only game N of each file\n"                                       \
    "  --letters-in LIST   the piece letters of the input, for P,L,N,S,G,B,R,K\n"
#define TRIM_HELP "  --no-headers  --no-comments  --no-variations\n"

// Reads the command line, whose flags include INPUT_FLAGS. The input must not move afterwards.
void input_parse(Input *input, const Program *program, const Flag *flags, int count,
                 char **arguments);

// Visits each game that loads, until `visit` returns false.
void input_read(Input *input, bool (*visit)(void *context, const CollectedGame *game),
                void *context);

// Tells of a game that the command cannot work on, and counts it as a failure.
void input_fail(Input *input, const CollectedGame *game, const char *message);

// As program_finish, but any game that failed makes the command fail too.
int input_finish(const Input *input, bool ok, const Error *error);

// As "games.kif:12: error: ...".
void fault_print(const Fault *fault, FILE *stream);

// Refuses the call if the list is wrong. Gives NULL for none, and otherwise `letters`.
const PieceLetters *letters_of_flag(const Program *program, const char *flag, const char *list,
                                    PieceLetters *letters);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

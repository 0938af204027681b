// What every tool's command line has in common.
#pragma once

#include "messages/language.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_WRONG_CALL = 2 };

typedef struct {
    const char *name; // such as "tokin-train fit"
    const char *help;
} Program;

// Chooses the language by --lang or the locale. Returns the count of arguments without that flag.
int program_choose_language(const Program *program, int count, char **arguments);

// Answers --help, -h or --version and exits, if one of them is among the arguments.
void program_answer_help(const Program *program, int count, char **arguments);

// Says what is wrong with the call, and exits with EXIT_WRONG_CALL.
_Noreturn void program_refuse(const Program *program, const char *format, ...) MESSAGE_LIKE(2, 3);

// Refuses the call if `output`, which may be NULL, would take the place of the file `input`.
void program_protect_input(const Program *program, const char *input, const char *output);

// A line on standard error after the program's name, made printable.
void program_note(const char *name, const char *format, ...) MESSAGE_LIKE(2, 3);

// The exit status of a job, after printing its error if it failed. Output that could not be
// written is a failure too.
int program_finish(const Program *program, bool ok, const Error *error);

// Part `index` of `count`, both from 1, as in "--shard 2/8".
typedef struct {
    int64_t index, count;
} Shard;

bool shard_parse(const char *text, Shard *shard);

// The values of a flag that may be repeated. Starts as {0}; release `items` with free().
typedef struct {
    const char **items;
    size_t count, capacity;
} StringList;

// One flag, and where its value goes. Set exactly one of the pointers.
typedef struct {
    const char *name; // with its dashes
    bool *present;
    const char **string;
    int64_t *integer;
    double *real;
    Shard *shard;
    StringList *list;
    double min, max; // for integer and real
    bool is_keyword; // a string that may be typed full-width, as flags and numbers may
} Flag;

// Reads "--flag VALUE" and "--flag=VALUE" from arguments[1] on, with `flags` ended by {0}. Moves
// the other arguments to the front of the array and returns their number. Chooses the
// language, answers help and refuses wrong calls as above.
int program_parse_flags(const Program *program, const Flag *flags, int count, char **arguments);

typedef struct {
    const char *name;
    int (*run)(int count, char **arguments); // arguments[0] is the name
} Subcommand;

// Runs the one that arguments[1] names, with `subcommands` ended by {0}.
int program_dispatch(const Program *program, const Subcommand *subcommands, int count,
                     char **arguments);

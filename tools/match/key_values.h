// The KEY=VALUE words that follow a flag, as in "-sprt elo0=0 elo1=5".
#pragma once

#include "cli/arguments.h"
#include "os/text.h"

// One flag, and the arguments up to the next.
typedef struct {
    const Program *program;
    const char *flag;
    char **words;
    int count;
} FlagGroup;

// One key, and where its value goes. Set exactly one of the pointers.
typedef struct {
    const char *name;
    const char **string;
    bool *toggle; // the key alone is "on"
    int64_t *integer, *duration;
    double *real;
    int64_t min, max; // for an integer
    int64_t unit;     // the milliseconds in a duration that has no suffix
} FlagKey;

// These all refuse a wrong call, and so exit. `keys` ends with {0}.
void group_store(const FlagGroup *group, const FlagKey *keys, const char *word);
void group_store_all(const FlagGroup *group, const FlagKey *keys);

// For a flag that takes just one value. The first looks its `name` up as a key.
void group_store_flag(const FlagGroup *group, const FlagKey *keys, StringView name);
const char *group_value(const FlagGroup *group);
int64_t group_integer(const FlagGroup *group, int64_t min, int64_t max);

// Which of two words the value is.
bool group_is_second(const FlagGroup *group, const char *value, const char *first,
                     const char *second);

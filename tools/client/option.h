// The options that an engine declares in answer to "usi".
#pragma once

#include "os/error.h"
#include "os/text.h"

typedef enum {
    ENGINE_OPTION_CHECK,
    ENGINE_OPTION_SPIN,
    ENGINE_OPTION_COMBO,
    ENGINE_OPTION_BUTTON,
    ENGINE_OPTION_STRING, // also file names, and types that we do not know
} EngineOptionType;

typedef struct {
    char *name, *default_value; // "<empty>" reads as ""
    EngineOptionType type;
    int64_t min, max;
    char **choices;
    size_t choice_count;
    char *value;    // as last set, or NULL
    bool is_chosen; // by the user, in the EngineSetup
} EngineOption;

static inline const char *engine_option_value(const EngineOption *option) {
    return option->value ? option->value : option->default_value;
}

// Reads what follows "option". Names and values may hold blanks. False if there is no name.
bool engine_option_parse(const char *fields, EngineOption *option);
void engine_option_destroy(EngineOption *option);

// Whether the value is of the option's type and within its range.
bool engine_option_check(const EngineOption *option, const char *value, Error *error);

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
} UsiEngineOptionType;

typedef struct {
    char *name, *default_value; // "<empty>" reads as ""
    UsiEngineOptionType type;
    bool is_filename;
    int64_t min, max;
    char **choices;
    size_t choice_count;
    char *value;    // as last set, or NULL
    bool is_chosen; // by the user, in the UsiEngineSetup
} UsiEngineOption;

static inline const char *usi_engine_option_value(const UsiEngineOption *option) {
    return option->value ? option->value : option->default_value;
}

// Reads what follows "option". Names and values may hold blanks. False if there is no name.
bool usi_engine_option_parse(const char *fields, UsiEngineOption *option);
void usi_engine_option_destroy(UsiEngineOption *option);

// Whether the value is of the option's type and within its range.
bool usi_engine_option_check(const UsiEngineOption *option, const char *value, Error *error);

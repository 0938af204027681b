#include "search/tuning.h"

#define DESCRIBE(name, value, min, max) {#name, value, min, max, offsetof(Tuning, name)},
const Tunable tunables[] = {TUNABLES(DESCRIBE){0}};

const Tunable *tunable_named(StringView name) {
    for (const Tunable *tunable = tunables; tunable->name; tunable++)
        if (view_is(name, tunable->name))
            return tunable;
    return NULL;
}

Tuning tuning_defaults(void) {
    Tuning tuning = {0};
    for (const Tunable *tunable = tunables; tunable->name; tunable++)
        *tuning_field(&tuning, tunable) = tunable->value;
    return tuning;
}

#include "os/environment.h"

#include <stdlib.h>

bool environment_get(const char *name, Text *value) {
    const char *found = getenv(name);
    if (found)
        text_append(value, found);
    return found != NULL;
}

bool environment_take(const char *name, Text *value) {
    const bool is_set = environment_get(name, value);
    unsetenv(name);
    return is_set;
}

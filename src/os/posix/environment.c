#include "os/environment.h"

#include <stdlib.h>

bool environment_take(const char *name, Text *value) {
    const char *found = getenv(name);
    if (!found)
        return false;
    text_append(value, found);
    unsetenv(name);
    return true;
}

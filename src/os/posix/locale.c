#include "os/translation.h"

#include <stdlib.h>
#include <string.h>

// The name is enough: the locale itself need not be installed.
bool locale_is_japanese(void) {
    static const char *const names[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *locale = getenv(names[i]);
        if (locale && *locale)
            return strcspn(locale, "_-.@") == 2 && strncmp(locale, "ja", 2) == 0;
    }
    return false;
}

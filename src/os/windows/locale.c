#include "os/translation.h"

#include <windows.h>

bool locale_is_japanese(void) {
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_JAPANESE;
}

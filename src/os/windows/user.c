#include "os/user.h"

#include "os/environment.h"

#include <windows.h>

// An empty variable counts as unset.
static bool append_variable(const char *name, Text *text) {
    const size_t before = text->length;
    return environment_get(name, text) && text->length > before;
}

bool user_home_folder(Text *path) {
    return append_variable("USERPROFILE", path);
}

bool user_settings_folder(Text *path) {
    return append_variable("APPDATA", path);
}

bool user_reads_japanese(void) {
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_JAPANESE;
}

bool user_refuses_color(void) {
    Text value = {0};
    const bool refuses = append_variable("NO_COLOR", &value);
    text_destroy(&value);
    return refuses;
}

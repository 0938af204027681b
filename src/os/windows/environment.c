#include "os/environment.h"

#include "os/memory.h"
#include "os/windows/wide.h"

#include <stdlib.h>

bool environment_get(const char *name, Text *value) {
    wchar_t *wide_name = wide_string(name, CP_UTF8);
    const DWORD room = GetEnvironmentVariableW(wide_name, NULL, 0);
    if (room > 0) {
        wchar_t *found = memory_zeroed(room, sizeof *found);
        GetEnvironmentVariableW(wide_name, found, room);
        wide_append_string(value, found);
        free(found);
    }
    free(wide_name);
    return room > 0;
}

bool environment_take(const char *name, Text *value) {
    const bool is_set = environment_get(name, value);
    wchar_t *wide_name = wide_string(name, CP_UTF8);
    SetEnvironmentVariableW(wide_name, NULL);
    free(wide_name);
    return is_set;
}

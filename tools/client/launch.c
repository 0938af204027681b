#include "client/launch.h"

#include "client/user.h"
#include "os/file.h"

#include <string.h>

static bool look_in(Word folder, const char *name, Text *path) {
    text_clear(path);
    text_format(path, "%.*s/%s", (int)folder.length, folder.start, name);
    return folder.length > 0 && path_names_program(path);
}

static bool look_on_path(const char *name, Text *path) {
    Text folders = {0};
    environment_get("PATH", &folders);
    bool found = false;
    for (const char *at = text_string(&folders); *at && !found; at += *at != '\0') {
        const Word folder = {at, strcspn(at, path_list_separator)};
        found = look_in(folder, name, path);
        at += folder.length;
    }
    text_destroy(&folders);
    return found;
}

static bool find_program(const char *name, const char *folder, Text *path) {
    const bool bare = path_last_name(name) == name;
    if (bare && look_on_path(name, path))
        return true;
    const bool may_be_in_folder = folder && !path_is_absolute(name);
    if (bare && may_be_in_folder && look_in(word_of(folder), name, path))
        return true;
    text_clear(path);
    text_append(path, name);
    if (path_names_program(path) || (!bare && path_kind(name) != PATH_MISSING))
        return true;
    if (!bare && may_be_in_folder && look_in(word_of(folder), name, path))
        return true;
    text_clear(path);
    if (bare)
        return path_beside_program(name, path) && path_names_program(path);
    // The system's own refusal says best what is wrong with a path.
    text_append(path, name);
    return true;
}

bool program_locate(const char *name, const char *folder, Text *path, Error *error) {
    if (folder && path_kind(folder) != PATH_FOLDER)
        return FAIL(error, "%s: no such folder", folder);
    return find_program(name, folder, path) ||
           FAIL(error, "%s: cannot start: no such program", name);
}

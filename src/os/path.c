// What paths and folders have in common on every system.
#include "os/environment.h"
#include "os/memory.h"
#include "os/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool path_is_standard_stream(const char *path) {
    return path && strcmp(path, "-") == 0;
}

const char *path_last_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !path_is_separator(name[-1]))
        name--;
    return name;
}

bool path_beside_program(const char *name, Text *path) {
    Text program = {0};
    const bool is_known = system_own_path(&program);
    if (is_known) {
        text_append_bytes(path, program.data,
                          (size_t)(path_last_name(program.data) - program.data));
        text_append(path, name);
    }
    text_destroy(&program);
    return is_known;
}

bool folder_create(const char *path, Error *error) {
    char *parent = memory_copy_string(path);
    for (size_t i = 0; path[i]; i++) {
        if (i > 0 && path_is_separator(path[i])) {
            parent[i] = '\0';
            system_make_folder(parent);
            parent[i] = path[i];
        }
    }
    free(parent);
    if (system_make_folder(path))
        return true;
    const int cause = errno;
    return path_kind(path) == PATH_FOLDER ||
           FAIL(error, "%s: cannot make the folder: %s", path, strerror(cause));
}

static void add_name(void *context, const char *name) {
    Listing *listing = context;
    if (name[0] == '.')
        return;
    listing->names =
        memory_grow(listing->names, &listing->capacity, listing->count + 1, sizeof(char *));
    listing->names[listing->count++] = memory_copy_string(name);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool listing_read(Listing *listing, const char *folder, Error *error) {
    *listing = (Listing){0};
    if (!system_list_folder(folder, add_name, listing))
        return FAIL(error, "%s: cannot list: %s", folder, strerror(errno));
    if (listing->count > 1)
        qsort(listing->names, listing->count, sizeof(char *), compare_names);
    return true;
}

void listing_destroy(Listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->names[i]);
    free(listing->names);
    *listing = (Listing){0};
}

static bool look_in(Word folder, const char *name, Text *path) {
    text_clear(path);
    text_format(path, "%.*s/%s", (int)folder.length, folder.start, name);
    return folder.length > 0 && system_names_program(path);
}

static bool look_on_path(const char *name, Text *path) {
    Text folders = {0};
    environment_get("PATH", &folders);
    bool found = false;
    for (const char *at = text_string(&folders); *at && !found; at += *at != '\0') {
        const Word folder = {at, strcspn(at, system_path_list_separator)};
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
    if (system_names_program(path) || (!bare && path_kind(name) != PATH_MISSING))
        return true;
    if (!bare && may_be_in_folder && look_in(word_of(folder), name, path))
        return true;
    text_clear(path);
    if (bare)
        return path_beside_program(name, path) && system_names_program(path);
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

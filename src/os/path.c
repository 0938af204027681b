// What paths and folders have in common on every system.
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

StringView path_folder(const char *path) {
    return (StringView){path, (size_t)(path_last_name(path) - path)};
}

void path_join(Text *path, const char *folder, const char *name) {
    text_format(path, "%s%s%s", folder, *path_last_name(folder) ? "/" : "", name);
}

void path_beside(Text *path, const char *file, const char *name) {
    text_append_bytes(path, file, path_folder(file).length);
    text_append(path, name);
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_last_name(path), '.');
    return dot && view_is_any_case(view_of(dot + 1), extension);
}

bool path_beside_program(const char *name, Text *path) {
    Text program = {0};
    const bool is_known = system_own_path(&program);
    if (is_known)
        path_beside(path, program.data, name);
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
    memory_free(parent);
    if (system_make_folder(path))
        return true;
    const int cause = errno;
    return path_kind(path) == PATH_FOLDER ||
           FAIL(error, "%s: cannot make the folder: %s", path, error_cause(cause));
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
        return FAIL(error, "%s: cannot list: %s", folder, error_cause(errno));
    if (listing->count > 1)
        qsort(listing->names, listing->count, sizeof(char *), compare_names);
    return true;
}

void listing_destroy(Listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        memory_free(listing->names[i]);
    memory_free(listing->names);
    *listing = (Listing){0};
}

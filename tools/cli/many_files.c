#include "cli/many_files.h"

#include "os/file.h"

#include <ctype.h>
#include <string.h>

void input_files_destroy(InputFiles *files) {
    text_destroy(&files->paths);
    hash_table_destroy(&files->by_size);
}

// Only files of one size need comparing. The low bits of the key number them.
static uint64_t size_key(const char *path) {
    const bool is_file = path_kind(path) == PATH_FILE || path_is_standard_stream(path);
    FILE *file = is_file ? file_open(path, "rb", &(Error){0}) : NULL;
    const uint64_t size = file ? file_size(file) : 0;
    file_close(file);
    return size << 28;
}

void input_files_add(InputFiles *files, const char *path) {
    const uint64_t key = size_key(path);
    const size_t number = ++*hash_table_at(&files->by_size, key);
    *hash_table_at(&files->by_size, key + number) = files->paths.length;
    text_append_bytes(&files->paths, path, strlen(path) + 1);
}

static void add_listed(void *files, const char *path) {
    input_files_add(files, path);
}

void input_files_list(InputFiles *files, char *const *paths, int count, const char *skipped) {
    Collection lister = {.skipped = skipped, .visit_file = add_listed, .context = files};
    collection_read(&lister, paths, count);
    files->is_listed = true;
}

bool input_files_have(InputFiles *files, const char *path) {
    const uint64_t key = size_key(path);
    for (size_t number = *hash_table_at(&files->by_size, key); key > 0 && number > 0; number--)
        if (paths_are_same(files->paths.data + *hash_table_at(&files->by_size, key + number), path))
            return true;
    return false;
}

bool output_name_take(HashTable *taken, const char *name) {
    Text lower = {0};
    for (; *name; name++)
        text_append_char(&lower, (char)tolower((unsigned char)*name));
    const bool is_free = ++*hash_table_at(taken, hash_of_text(&lower)) == 1;
    text_destroy(&lower);
    return is_free;
}

void output_name_choose(HashTable *taken, const CollectedGame *game, Text *name) {
    const char *file = path_is_standard_stream(game->name) ? "game" : game->name;
    const char *dot = strrchr(path_last_name(file), '.');
    text_append_bytes(name, file, dot && dot > file ? (size_t)(dot - file) : strlen(file));
    if (game->number > 1)
        text_format(name, "-%zu", game->number);
    const size_t length = name->length;
    for (size_t attempt = 2; !output_name_take(taken, text_string(name)); attempt++) {
        name->length = length;
        text_format(name, "~%zu", attempt);
    }
}

bool file_holds(const char *path, const Text *bytes) {
    Text present = {0};
    Error unused;
    const bool same = file_read_whole(path, bytes->length, &present, &unused) &&
                      present.length == bytes->length &&
                      memcmp(present.data, bytes->data, bytes->length) == 0;
    text_destroy(&present);
    return same;
}

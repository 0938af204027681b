#include "kifu/overwrite.h"

#include "os/file.h"
#include "record/writer.h"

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

static void add_file(void *context, const char *path) {
    InputFiles *files = context;
    const uint64_t key = size_key(path);
    const size_t number = ++*hash_table_at(&files->by_size, key);
    *hash_table_at(&files->by_size, key + number) = files->paths.length;
    text_append_bytes(&files->paths, path, strlen(path) + 1);
}

bool input_files_include(InputFiles *files, const Input *input, const char *path) {
    if (path_kind(path) != PATH_FILE)
        return false;
    if (!files->is_listed) {
        // A folder that takes the output is passed over, and so is no input.
        const char *skipped = input->collection.skipped;
        Collection lister = {.skipped =
                                 skipped && path_kind(skipped) == PATH_FOLDER ? skipped : NULL,
                             .visit_file = add_file,
                             .context = files};
        collection_read(&lister, input->paths, input->path_count);
        if (input->position_path)
            add_file(files, input->position_path);
        files->is_listed = true;
    }
    const uint64_t key = size_key(path);
    for (size_t number = *hash_table_at(&files->by_size, key); key > 0 && number > 0; number--)
        if (paths_are_same(files->paths.data + *hash_table_at(&files->by_size, key + number), path))
            return true;
    return false;
}

// KIF holds all of a record but fractions of a second.
static uint64_t hash_of_record(const Record *record) {
    Text text = {0};
    record_write(record, &(WriteOptions){.format = FORMAT_KIF}, &text);
    uint64_t hash = hash_of_text(&text);
    for (size_t i = 0; i < record->node_count; i++)
        hash += (uint64_t)record->nodes[i].milliseconds;
    text_destroy(&text);
    return hash;
}

void count_written_games(HashTable *written, const Text *text, const PieceLetters *letters) {
    RecordReader *reader = record_reader_open_bytes("", (StringView){text->data, text->length},
                                                    &(ReadOptions){.letters = letters});
    Record record = {0};
    while (record_reader_next(reader, &record, &(Error){0}) == RECORD_READ)
        ++*hash_table_at(written, hash_of_record(&record));
    record_destroy(&record);
    record_reader_close(reader);
}

bool keeps_all_of(HashTable *written, const char *path, const Input *input, Error *error) {
    const ReadOptions options = {.letters = input->collection.options.letters};
    RecordReader *reader = record_reader_open(path, &options, error);
    Record record = {0};
    RecordStatus status = RECORD_FAILED;
    size_t number = 1;
    for (; reader && (status = record_reader_next(reader, &record, error)) == RECORD_READ;
         number++) {
        size_t *count = hash_table_at(written, hash_of_record(&record));
        if (*count == 0)
            break;
        --*count;
    }
    const bool ok = status == RECORD_END && !record_reader_dropped_text(reader);
    if (status != RECORD_END)
        error_format(error,
                     "%s is left as it was: it is an input, and all or part of its game %zu "
                     "would be lost. Write to another name",
                     path, number);
    else if (!ok)
        error_format(error,
                     "%s is left as it was: it is an input, and its text outside the games, "
                     "such as a title, would be lost. Write to another name",
                     path);
    record_destroy(&record);
    record_reader_close(reader);
    return ok;
}

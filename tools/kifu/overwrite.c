#include "kifu/overwrite.h"

#include "os/file.h"
#include "record/writer.h"

#include <string.h>

bool input_files_include(InputFiles *files, const Input *input, const char *path) {
    if (path_kind(path) != PATH_FILE)
        return false;
    if (!files->is_listed) {
        // A folder that takes the output is passed over, and so is no input.
        const char *skipped = input->collection.skipped;
        input_files_list(files, input->paths, input->path_count,
                         skipped && path_kind(skipped) == PATH_FOLDER ? skipped : NULL);
        if (input->position_path)
            input_files_add(files, input->position_path);
    }
    return input_files_have(files, path);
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

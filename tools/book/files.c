#include "book/commands.h"

#include <string.h>

const char *book_path(const char *argument) {
    return strcmp(argument, "built-in") == 0 ? "" : argument;
}

bool read_book(const char *path, BookTable *table, Error *error) {
    BookFaults faults = {0};
    if (!book_load(book_path(path), table, &faults, error))
        return false;
    if (faults.count > 0)
        program_note("tokin-book", "%s (lines passed over: %zu)", faults.first.message,
                     faults.count);
    return true;
}

bool write_book(const BookTable *table, const char *path, bool json, Error *error) {
    if (!binary_book_save(table, path, error))
        return false;
    size_t positions = 0;
    size_t moves = 0;
    size_t forbidden = 0;
    for (size_t i = 0; i < table->count; i++) {
        const BookEntry *entry = &table->entries[i];
        positions += entry->count > 0;
        moves += (size_t)entry->count;
        for (int j = 0; j < entry->count; j++)
            forbidden += entry->moves[j].is_forbidden;
    }
    printf(json ? "{\"positions\":%zu,\"moves\":%zu,\"forbidden\":%zu}\n"
                : "%zu positions, %zu moves, %zu of them forbidden\n",
           positions, moves, forbidden);
    return true;
}

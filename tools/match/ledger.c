#include "match/ledger.h"

#include "os/memory.h"
#include "os/random.h"

#include <stdlib.h>
#include <string.h>

void ledger_destroy(Ledger *ledger) {
    text_destroy(&ledger->identity);
    for (int i = 0; i < MAX_PLAYERS; i++)
        text_destroy(&ledger->names[i]);
    free(ledger->entries);
    *ledger = (Ledger){0};
}

const Entry *ledger_find(const Ledger *ledger, int64_t index) {
    const bool played = (size_t)index < ledger->count && ledger->entries[index].cause != CAUSE_NONE;
    return played ? &ledger->entries[index] : NULL;
}

bool ledger_add(Ledger *ledger, int64_t index, Entry entry) {
    if (ledger_find(ledger, index))
        return false;
    ledger->entries =
        memory_grow(ledger->entries, &ledger->capacity, (size_t)index + 1, sizeof(Entry));
    while (ledger->count <= (size_t)index)
        ledger->entries[ledger->count++] = (Entry){0};
    ledger->entries[index] = entry;
    return true;
}

// Without blanks at its end, which an editor may have dropped. Its length is 0 at the end.
static Word take_line(const char **cursor) {
    Word line = {*cursor, strcspn(*cursor, "\n")};
    *cursor += line.length + (line.start[line.length] != '\0');
    while (line.length > 0 && line.start[line.length - 1] == ' ')
        line.length--;
    return line;
}

static bool compare_identities(const char *ours, const char *theirs, Error *error) {
    while (*ours || *theirs) {
        const Word our = take_line(&ours);
        const Word their = take_line(&theirs);
        if (our.length != their.length || memcmp(our.start, their.start, our.length) != 0)
            return FAIL(error, "this is another match: it has '%.*s' in place of '%.*s'",
                        WORD_ARGS(their), WORD_ARGS(our));
    }
    return true;
}

bool ledger_pool(Ledger *ledger, const Ledger *other, Error *error) {
    if (!compare_identities(text_string(&ledger->identity), text_string(&other->identity), error))
        return false;
    for (int64_t index = 0; (size_t)index < other->count; index++)
        if (ledger_find(other, index))
            ledger_add(ledger, index, other->entries[index]);
    return true;
}

// Made from the text, which unlike our hash keys is the same in every release.
uint64_t game_signature(const Game *game) {
    Text text = {0};
    game_format(game, &text);
    uint64_t signature = 0;
    for (size_t i = 0; i < text.length; i++)
        signature = random_next(&(Random){signature ^ (unsigned char)text.data[i]});
    text_destroy(&text);
    return signature >> 1;
}

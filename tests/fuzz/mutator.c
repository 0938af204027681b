#include "fuzz/mutator.h"

#include <string.h>

enum { MOST_CHANGES = 4, LONGEST_PIECE = 64, MOST_COPIES = 300, HEADER_SIZE = 64 };

static const char *const awkward[] = {
    "0",  "-1", "255", "32768", "2147483647", "4294967296",   "9223372036854775807", "-1e99", "nan",
    "\n", "\r", " ",   "\"",    "%s",         "\xef\xbb\xbf", "\xff\xff\xff\x7f",    "\xe5",  "同",
};

static void splice(Text *text, size_t at, size_t removed, StringView piece, size_t copies) {
    Text result = {0};
    text_append_bytes(&result, text->data, at);
    while (copies-- > 0)
        text_append_bytes(&result, piece.start, piece.length);
    text_append_bytes(&result, text->data + at + removed, text->length - at - removed);
    text_destroy(text);
    *text = result;
}

static StringView piece_at(const Text *text, size_t at, Random *random) {
    const size_t length = random_below(random, 1 + random_below(random, LONGEST_PIECE) + 1);
    return (StringView){text->data + at, length < text->length - at ? length : text->length - at};
}

static void change(const Seeds *seeds, Random *random, Text *text) {
    const bool in_header = text->length > HEADER_SIZE && random_below(random, 8) == 0;
    const size_t at = random_below(random, in_header ? HEADER_SIZE : text->length);
    const StringView here = piece_at(text, at, random);
    const Text *other = &seeds->items[random_below(random, seeds->count)];
    const StringView there = piece_at(other, random_below(random, other->length), random);
    const StringView token = view_of(awkward[random_below(random, COUNT_OF(awkward))]);
    const uint64_t kind = random_below(random, 16);
    if (kind < 4)
        text->data[at] ^= (char)(1 << random_below(random, 8));
    else if (kind < 6)
        text->data[at] = (char)random_next(random);
    else if (kind < 8)
        splice(text, at, here.length, here, 0);
    else if (kind < 10)
        splice(text, at, kind == 8 ? here.length : 0, there, 1);
    else if (kind < 14)
        splice(text, at, strspn(here.start, "0123456789"), token, 1);
    else if (kind == 14)
        splice(text, at, 0, here, random_below(random, MOST_COPIES));
    else
        splice(text, at, text->length - at, here, 0);
}

void mutator_make(const Seeds *seeds, Random *random, Text *mutant) {
    const Text *seed = &seeds->items[random_below(random, seeds->count)];
    text_clear(mutant);
    text_append_bytes(mutant, seed->data, seed->length);
    for (uint64_t left = 1 + random_below(random, MOST_CHANGES); left > 0 && mutant->length; left--)
        change(seeds, random, mutant);
}

// The characters that the usual fonts of PostScript, LaTeX and groff can set: those of Western
// Europe, the long vowels of romanised Japanese, and those of Shift_JIS.
#pragma once

#include "os/encoding.h"

// The standard one of Japanese printers, for which Ghostscript has a stand-in. It takes UTF-16.
#define JAPANESE_POSTSCRIPT_FONT "/Ryumin-Light-UniJIS-UTF16-H"

// Starts as {0}.
typedef struct {
    Codec *codec;
    bool only_basic; // JIS X 0208, without what Windows added
    bool has_japanese;
    size_t replaced;
} Repertoire;

void repertoire_destroy(Repertoire *repertoire);

// Takes the next character of a UTF-8 string, as "?" if it is not among them.
uint32_t repertoire_next(Repertoire *repertoire, const char **cursor);

// Beyond Latin-1.
typedef struct {
    uint32_t character;
    const char *postscript, *roff;
} ExtraCharacter;

extern const ExtraCharacter extra_characters[];
extern const int extra_character_count;

// Its place among them, or -1.
int extra_character_index(uint32_t character);

// Whether it comes from the Japanese font, and so is a full em wide.
static inline bool is_japanese(uint32_t character) {
    return character > 0xff && extra_character_index(character) < 0;
}

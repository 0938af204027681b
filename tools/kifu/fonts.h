// The characters that the usual fonts of PostScript, LaTeX and groff can set: those of Western
// Europe, the long vowels of romanised Japanese, and those of Shift_JIS.
#pragma once

#include "record/codec.h"

// The standard one of Japanese printers, for which Ghostscript has a stand-in. It takes UTF-16.
#define JAPANESE_POSTSCRIPT_FONT "/Ryumin-Light-UniJIS-UTF16-H"

typedef enum {
    FONTS_ANY,        // the viewer finds them
    FONTS_POSTSCRIPT, // also groff's
    FONTS_LATEX,      // JIS X 0208 without what Windows added, and most of Latin-1
} Fonts;

// Starts with `fonts` set, and the rest zero.
typedef struct {
    Fonts fonts;
    Codec *codec;
    bool has_japanese;
    size_t replaced;
} FontCoverage;

void font_coverage_destroy(FontCoverage *coverage);

// Appends the text with each character that the fonts lack spelt out, as "[U+AE40]".
void font_coverage_append(FontCoverage *coverage, StringView text, Text *fitted);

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

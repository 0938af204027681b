// Text on its way to a terminal, or from the keyboard.
#pragma once

#include "os/encoding.h"

// Control characters, which a terminal would obey, become blanks, and bytes that are not UTF-8
// become U+FFFD.
void append_printable(Text *text, const char *string);

// Blanks fill it out to so many columns of a terminal: on the left, or if negative on the right.
void append_padded(Text *text, int columns, const char *string);

// Writes the text to standard output at once, and destroys it.
void print_and_destroy(Text *text);

// Turns what a Japanese keyboard gives for ASCII keys into that ASCII, in place: "１０ｍ、３０"
// becomes "10m,30". For commands, moves and numbers, never for names or paths.
char *fold_typed(char *typed);
uint32_t fold_character(uint32_t character);

// Whether the word, in either case, is one of the names, which have blanks between them.
bool word_is_among(const char *word, const char *names);

// Takes the next word, and the blanks of any width after it. The word is folded, and cut to fit.
typedef struct {
    char text[64];
} TypedWord;

TypedWord typed_word_next(const char **cursor);

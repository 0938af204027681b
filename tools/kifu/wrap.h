// Breaks a paragraph into lines.
#pragma once

#include "kifu/printer.h"

// A word of more characters than this, such as a web address, may be broken anywhere.
enum { LONG_WORD = 40 };

typedef double (*Measure)(uint32_t character);

// Takes the next line, of at most `room`, from the paragraph's text at *cursor.
Word wrap_next_line(const Paragraph *paragraph, const char **cursor, double room, Measure measure);

// Japanese prose breaks between any two characters, but not before a stop or a closing bracket.
bool wrap_may_break(const Paragraph *paragraph, uint32_t before, uint32_t after);

// In ems, erring on the wide side for a bold sans-serif font.
double measure_in_print(uint32_t character);
double measure_string(const char *string, Measure measure);

// Text encodings. Inside the programs all text is UTF-8.
#pragma once

#include "os/text.h"

typedef enum { ENCODING_UTF8, ENCODING_SHIFT_JIS } Encoding;

enum { REPLACEMENT_CHARACTER = 0xfffd };

// Takes the character at *cursor, which must be in a string that a NUL ends. A byte that starts no
// well-formed sequence is taken alone, as REPLACEMENT_CHARACTER.
uint32_t utf8_next(const char **cursor);

void utf8_append(Text *text, uint32_t character);

// How many bytes at the start of a NUL-ended string are well formed.
size_t utf8_valid_length(const char *string);

bool text_is_ascii(Word word);

// Shift_JIS as Windows has it (code page 932), by the system's own tables. For one thread at a
// time.
typedef struct ShiftJis ShiftJis;

// NULL if the system has no such tables.
ShiftJis *shift_jis_open(void);
void shift_jis_close(ShiftJis *codec);

// Both append, and return how many characters had no counterpart and were replaced: by U+FFFD in
// UTF-8, by "?" in Shift_JIS.
size_t shift_jis_decode(ShiftJis *codec, Word bytes, Text *utf8);
size_t shift_jis_encode(ShiftJis *codec, Word utf8, Text *bytes);

// Text encodings. Inside the programs all text is UTF-8.
#pragma once

#include "os/text.h"

// Shift_JIS is as Windows has it: code page 932.
typedef enum { ENCODING_UTF8, ENCODING_SHIFT_JIS, ENCODING_EUC_JP, ENCODING_COUNT } Encoding;

enum { REPLACEMENT_CHARACTER = 0xfffd };

// Takes the character at *cursor, which must be in a string that a NUL ends. A byte that starts no
// well-formed sequence is taken alone, as REPLACEMENT_CHARACTER.
uint32_t utf8_next(const char **cursor);

void utf8_append(Text *text, uint32_t character);

// The ASCII character for a full-width one or the ideographic space. Any other stays itself.
static inline uint32_t utf8_half_width(uint32_t character) {
    if (character >= U'！' && character <= U'～')
        return character - U'！' + '!';
    return character == U'　' ? ' ' : character;
}

// How many bytes at the start of a NUL-ended string are well formed.
size_t utf8_valid_length(const char *string);

bool text_is_ascii(Word word);

// Converts between UTF-8 and a Japanese encoding by the system's own tables. For one thread at a
// time.
typedef struct Codec Codec;

// NULL if the system has no tables for the encoding.
Codec *codec_open(Encoding encoding);
void codec_close(Codec *codec);

// Both append, and return how many characters had no counterpart and were replaced: by U+FFFD when
// decoding, by "?" when encoding.
size_t codec_decode(Codec *codec, Word bytes, Text *utf8);
size_t codec_encode(Codec *codec, Word utf8, Text *bytes);

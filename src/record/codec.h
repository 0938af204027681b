// Between UTF-8 and the other encodings of record files, by the system's own tables.
#pragma once

#include "os/encoding.h"

typedef enum {
    ENCODING_UTF8,
    ENCODING_SHIFT_JIS, // as Windows has it: code page 932
    ENCODING_EUC_JP,
    ENCODING_LATIN1,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_COUNT
} Encoding;

// For one thread at a time.
typedef struct Codec Codec;

// NULL if the system has no tables for the encoding.
Codec *codec_open(Encoding encoding);
void codec_close(Codec *codec);
Encoding codec_encoding(const Codec *codec);

// The system's call, which appends all or nothing. Only Shift_JIS is ever encoded.
bool codec_convert(Codec *codec, bool encodes, StringView input, Text *output);

// Appends UTF-8, with U+FFFD for bytes that make no character. False if there were any.
bool codec_decode(Codec *codec, StringView bytes, Text *utf8);

// Appends nothing and returns false unless the bytes would read back as the same text. If not
// `exact`, a character may come back as its twin in Windows' table, such as "～" for "〜".
bool codec_encode(Codec *codec, StringView utf8, bool exact, Text *bytes);

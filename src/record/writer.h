// Writes records in any format, and tells what a format cannot hold.
#pragma once

#include "record/codec.h"
#include "record/record.h"
#include "record/western.h"

typedef enum {
    FORMAT_USI,
    FORMAT_SFEN,
    FORMAT_KIF,
    FORMAT_KI2,
    FORMAT_CSA,
    FORMAT_JKF,
    FORMAT_PSN,
    FORMAT_WESTERN,
    FORMAT_BOD,
    FORMAT_COUNT
} Format;

// Such as "kif". Parsing gives FORMAT_COUNT for an unknown name.
const char *format_name(Format format);
Format format_parse(const char *name);

// By custom ".kif" and ".ki2" are Shift_JIS, and ".kifu" and ".ki2u" UTF-8. Without its dot.
const char *format_extension(Format format, Encoding encoding);

// What a path's extension stands for, or FORMAT_COUNT.
Format format_of_path(const char *path, Encoding *encoding);

// What goes between two games in one file.
const char *format_separator(Format format);

// Whether the format gives one position or the way to it, and nothing else: USI, SFEN and BOD.
bool format_is_position(Format format);

typedef struct {
    Format format;
    Encoding declared;  // in which the caller will save the text
    WesternStyle style; // for PSN and Western text
} WriteOptions;

// Appends UTF-8.
void record_write(const Record *record, const WriteOptions *options, Text *text);

// For the formats of one position: that after `last`, a legal move of the main line or the start.
void record_write_position(const Record *record, NodeId last, Format format, Text *text);

// Appends UTF-8 text as older Windows programs want it: in Shift_JIS, and with CRLF. Fails, naming
// a character, as codec_encode would. The codec may be NULL.
bool record_encode_shift_jis(Codec *codec, StringView utf8, bool exact, Text *bytes, Error *error);

// Writes a file whole. It is Shift_JIS if the extension calls for that and no character is lost by
// it, and otherwise UTF-8.
bool record_save(const Record *record, Format format, const char *path, Error *error);

// Replaces `bytes` with those that record_save would write.
void record_encode_for(const Record *record, Format format, const char *path, Text *bytes);

typedef enum {
    LOSS_HEADERS,
    LOSS_MOVES,
    LOSS_VARIATIONS,
    LOSS_FINISHES,
    LOSS_FOULS,
    LOSS_TIMES,
    LOSS_FRACTIONS,
    LOSS_COMMENTS,
    LOSS_EVALUATIONS,
    LOSS_BOOKMARKS,
    LOSS_COUNT
} Loss;

// Starts as {0}.
typedef struct {
    size_t counts[LOSS_COUNT];
} Losses;

// Adds what writing the record in this format leaves out.
void losses_add(Losses *losses, const Record *record, Format format);

// Such as "2 variations, 1 bookmark". Nothing if there are none.
void losses_format(const Losses *losses, Text *text);

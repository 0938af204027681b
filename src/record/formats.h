// The reader and the writer of each format but CSA, for reader.c and writer.c.
//
// X_recognises tells whether a line could hardly belong to another format. X_read reads one game,
// and returns false if the source held no more. X_write appends UTF-8; `declared` is the encoding
// in which the caller will save it.
#pragma once

#include "record/builder.h"
#include "record/json_tree.h"

// KIF and KI2 differ only in how they list the moves. The reader takes a lone BOD diagram too.
bool kif_recognises(const char *line);
bool kif_read(Builder *builder);
void kif_write(const Record *record, Encoding declared, Text *text);
void ki2_write(const Record *record, Encoding declared, Text *text);

// JKF is written as a line a game, and may be read from an array of games. The tree must be the
// same for the whole source.
bool jkf_recognises(const char *line);
bool jkf_read(Builder *builder, JsonTree *tree);
void jkf_write(const Record *record, Text *text);

// After a brace, this tells JKF from a comment in Western text.
#define JKF_FIRST_KEY "\"header\""

// USI's "position" command, a game a line. A line may be a bare SFEN, and may end in a result. The
// main line is written up to and including `last`.
bool usi_line_recognises(const char *line);
bool usi_line_read(Builder *builder);
void usi_line_write(const Record *record, NodeId last, Text *text);

// PSN has tags such as [Sente "..."], and numbers each ply. Plain Western text, like GNU Shogi's,
// has "#" lines, and numbers pairs of moves.
bool psn_recognises(const char *line, const PieceLetters *letters);
bool psn_read(Builder *builder);
void psn_write(const Record *record, WesternStyle style, Text *text);
void psn_write_plain(const Record *record, WesternStyle style, Text *text);

// Between tags and header keys, such as "Event" and HEADER_EVENT. Unknown ones stay as they are.
const char *psn_tag_of_key(const char *key);
StringView psn_key_of_tag(StringView tag);

// Tags that give the start or the result, and so are not headers.
typedef enum { TAG_OTHER, TAG_SFEN, TAG_HANDICAP, TAG_RESULT } TagRole;

TagRole psn_tag_role(StringView tag);

// Reads [Tag "value"], also with a colon after the tag, and moves the cursor past it.
bool psn_scan_tag(const char **cursor, StringView *tag, Text *value);

// Reads from the opening "{", "[" or "(" at the cursor to its partner, through further lines if
// need be, and adds what it holds to the latest node. Returns the place after it, or NULL if it is
// never closed, which is an error.
const char *psn_read_comment(Builder *builder, const char *at);

// The time that each side has used along a line of play. Starts as {0}.
typedef struct {
    int64_t milliseconds[COLOR_COUNT];
} TimeUsed;

// Counts the node's time, and returns its side's total in seconds: the record's own if it has one.
static inline int64_t time_used_add(TimeUsed *used, const Node *node) {
    int64_t *total = &used->milliseconds[node->turn];
    if (node->total_seconds != NO_TIME)
        *total = node->total_seconds * 1000;
    else if (node->milliseconds != NO_TIME)
        *total += node->milliseconds;
    return *total / 1000;
}

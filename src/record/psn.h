// Games in Western notation: PSN, which has tags such as [Sente "..."], and plain game text as GNU
// Shogi has it, where lines that start with "#" open a game.
#pragma once

#include "record/builder.h"

// PSN numbers each ply, and plain text each pair of moves.
void psn_write(const Record *record, WesternStyle style, Text *text);
void psn_write_plain(const Record *record, WesternStyle style, Text *text);

// Reads one game of either. False if the source held no more.
bool psn_read(Builder *builder);

// Whether a line could hardly belong to another format.
bool psn_recognises(const char *line, const PieceLetters *letters);

// Between tags and header keys, such as "Event" and HEADER_EVENT. Unknown ones stay as they are.
const char *psn_tag_of_key(const char *key);
Word psn_key_of_tag(Word tag);

// Tags that give the start or the result, and so are not headers.
typedef enum { TAG_OTHER, TAG_SFEN, TAG_HANDICAP, TAG_RESULT } TagRole;

TagRole psn_tag_role(Word tag);

// Reads [Tag "value"], also with a colon after the tag, and moves the cursor past it.
bool psn_scan_tag(const char **cursor, Word *tag, Text *value);

// The CSA record format, which holds everything but variations and bookmarks.
#pragma once

#include "record/builder.h"
#include "shogi/sfen.h"

// Between two games of one file.
#define CSA_SEPARATOR "/\n"

// Appends the record in UTF-8: as version 2.2 if that can hold it, or else as 3.0. `declared` is
// the encoding in which the caller will save it.
void csa_write(const Record *record, Encoding declared, Text *text);

// Reads one game. False if the source held no more.
bool csa_read(Builder *builder);

// Whether a line could hardly belong to another format.
bool csa_recognises(const char *line);

// The header key for a name such as "EVENT", or NULL.
const char *csa_header_key(StringView name);

static inline char csa_sign(Color color) {
    return color == BLACK ? '+' : '-';
}

// Such as "FU".
const char *csa_of_type(PieceType type);

// From the first two characters. NO_TYPE if they name no piece.
PieceType csa_parse_type(const char *text);

// Such as "+7776FU". A foul from an empty square has "* " for its piece.
MoveText csa_of_move(const Position *position, Move move);

// Reads a move, whose sign may be missing, and moves the cursor past it.
bool csa_scan(const char **cursor, MovePattern *pattern);

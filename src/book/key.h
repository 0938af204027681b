// A position packed into a few bytes: board, hands and side to move, without the move number.
#pragma once

#include "shogi/position.h"

enum { MAX_KEY_SIZE = 63 };

// Bytes past the size are zero.
typedef struct {
    uint8_t size;
    uint8_t bytes[MAX_KEY_SIZE];
} BookKey;

BookKey book_key_of(const Position *position);

// Safe on any bytes. Leaves the move number at 1.
bool book_key_unpack(const BookKey *key, Position *position, Error *error);

// The order of the binary format.
int book_key_compare(const BookKey *a, const BookKey *b);

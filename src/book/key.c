#include "book/key.h"

#include <string.h>

enum { TYPE_BITS = 4 };

static void put_bits(BookKey *key, int *at, int count, unsigned value) {
    for (int i = 0; i < count; i++, ++*at)
        key->bytes[*at / 8] |= (uint8_t)((value >> i & 1) << *at % 8);
}

BookKey book_key_of(const Position *position) {
    BookKey key = {0};
    int at = 0;
    put_bits(&key, &at, 1, position->side);
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        const Piece piece = position->board[square];
        put_bits(&key, &at, 1, piece != NO_PIECE);
        if (piece != NO_PIECE) {
            put_bits(&key, &at, 1, piece_color(piece));
            put_bits(&key, &at, TYPE_BITS, piece_type(piece));
        }
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= GOLD; type++, at++)
            for (int i = 0; i < hand_count(position->hands[color], type); i++)
                put_bits(&key, &at, 1, 1);
    }
    key.size = (uint8_t)((at + 7) / 8);
    return key;
}

static unsigned take_bits(const BookKey *key, int *at, int count) {
    unsigned value = 0;
    for (int i = 0; i < count && *at < 8 * MAX_KEY_SIZE; i++, ++*at)
        value |= (key->bytes[*at / 8] >> *at % 8 & 1U) << i;
    return value;
}

bool book_key_unpack(const BookKey *key, Position *position, Error *error) {
    position_clear(position);
    position->move_number = 1;
    int at = 0;
    position->side = (Color)take_bits(key, &at, 1);
    bool ok = true;
    for (Square square = 0; square < SQUARE_COUNT && ok; square++) {
        if (!take_bits(key, &at, 1))
            continue;
        const Color color = (Color)take_bits(key, &at, 1);
        const PieceType type = (PieceType)take_bits(key, &at, TYPE_BITS);
        ok = type >= PAWN && type <= DRAGON;
        position->board[square] = piece_of(color, type);
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= GOLD; type++)
            for (int copies = 1; ok && take_bits(key, &at, 1); copies++) {
                position->hands[color] += hand_one(type);
                ok = copies <= 2 * type_count_in_set(type);
            }
    }
    return ok ? position_finish(position, error) : FAIL(error, "the position is malformed");
}

int book_key_compare(const BookKey *a, const BookKey *b) {
    return memcmp(a->bytes, b->bytes, MAX_KEY_SIZE);
}

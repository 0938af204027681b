#include "shogi/packed.h"

#include "os/bytes.h"

#include <string.h>

enum { POSITION_BITS = 8 * PACKED_POSITION_SIZE };

// The bits that stand for each type, from PAWN on, lowest first.
static const uint8_t type_codes[GOLD + 1] = {0, 0, 1, 5, 3, 15, 31, 7};
static const uint8_t type_lengths[GOLD + 1] = {0, 1, 3, 3, 3, 5, 5, 4};

// A board that runs past the end goes on in zeros, which are empty squares.
typedef struct {
    uint8_t bytes[2 * PACKED_POSITION_SIZE];
    int taken;
} BitReader;

// At least the next 57 bits.
static inline uint64_t peek(const BitReader *bits) {
    return bytes_get(bits->bytes + (unsigned)bits->taken / 8, 8) >> (unsigned)bits->taken % 8;
}

static int take(BitReader *bits, int count) {
    const int value = (int)(peek(bits) & ((1U << count) - 1));
    bits->taken += count;
    return value;
}

// A piece's code, after the bit that says a square is not empty, has its type, then whether it is
// promoted unless it is a gold, then its colour. `code` holds the next bits.
static inline Piece take_piece(BitReader *bits, uint64_t code) {
    // By the first five bits, halved: an even code is a pawn's.
    static const uint8_t types[16] = {LANCE, SILVER, KNIGHT, GOLD, LANCE, SILVER, KNIGHT, BISHOP,
                                      LANCE, SILVER, KNIGHT, GOLD, LANCE, SILVER, KNIGHT, ROOK};
    const int is_officer = (int)(code & 1);
    const int length = 3 + 2 * is_officer + 2 * (code % 16 == 15);
    bits->taken += length;
    // A gold's type ends in a zero, which reads as unpromoted.
    const unsigned flags = (unsigned)code >> (length - 2);
    const PieceType type = (PieceType)(PAWN + (types[code / 2 % 16] - PAWN) * is_officer);
    return (Piece)(piece_of((Color)(flags >> 1 & 1), type) + (flags & 1) * PROMOTION);
}

// Empty squares are zeros, and are passed over many at a time. Kings' squares have no code.
static void take_board(BitReader *bits, Position *position, Square low_king, Square high_king) {
    enum { LONGEST_GAP = 48 }; // so that one peek also holds the piece after it
    const int coded = SQUARE_COUNT - (low_king != NO_SQUARE) - (high_king != NO_SQUARE);
    for (int place = 0; place < coded;) {
        const uint64_t next = peek(bits);
        const int gap = __builtin_ctzll(next | UINT64_C(1) << LONGEST_GAP);
        if (place + gap >= coded) {
            bits->taken += coded - place;
            return;
        }
        bits->taken += gap;
        place += gap;
        if (gap == LONGEST_GAP)
            continue;
        bits->taken++;
        const Square square = place + (place >= low_king);
        position->board[square + (square >= high_king)] = take_piece(bits, next >> (gap + 1));
        place++;
    }
}

bool packed_position_read(const uint8_t bytes[PACKED_POSITION_SIZE], Position *position,
                          Error *error) {
    BitReader bits = {0};
    memcpy(bits.bytes, bytes, PACKED_POSITION_SIZE);
    position_clear(position);
    position->side = (Color)take(&bits, 1);
    Square kings[COLOR_COUNT];
    for (Color color = BLACK; color <= WHITE; color++) {
        const Square king = kings[color] = take(&bits, 7);
        if (king > NO_SQUARE || position->board[king] != NO_PIECE)
            return FAIL(error, "a king is on no square of its own");
        if (king != NO_SQUARE)
            position->board[king] = piece_of(color, KING);
    }
    take_board(&bits, position, min_int(kings[BLACK], kings[WHITE]),
               max_int(kings[BLACK], kings[WHITE]));

    // Pieces out of play are written as promoted pieces in hand.
    while (bits.taken < POSITION_BITS) {
        const Piece piece = take_piece(&bits, peek(&bits));
        if (!type_is_promoted(piece_type(piece)))
            position->hands[piece_color(piece)] += hand_one(piece_type(piece));
    }
    if (bits.taken != POSITION_BITS)
        return FAIL(error, "the pieces do not fill 256 bits");
    return position_finish(position, error);
}

Move packed_move_read(unsigned bits) {
    const int from = (int)(bits >> 7 & 0x7f);
    if (bits >> 14 & 1)
        return from <= GOLD ? move_drop((PieceType)from, (Square)(bits & 0x7f)) : NO_MOVE;
    return move_of(from, (Square)(bits & 0x7f), bits >> 15);
}

unsigned packed_move_of(Move move) {
    const unsigned to = (unsigned)move_to(move);
    return move_is_drop(move)
               ? to | (unsigned)move_dropped_type(move) << 7 | 1 << 14
               : to | (unsigned)move_from(move) << 7 | (unsigned)move_promotes(move) << 15;
}

typedef struct {
    uint8_t *bytes;
    unsigned count;
    int placed[GOLD + 1]; // pieces of each type so far
} BitWriter;

static void put(BitWriter *bits, int count, unsigned value) {
    for (; count > 0; count--, value >>= 1, bits->count++)
        if (bits->count < POSITION_BITS)
            bits->bytes[bits->count / 8] |= (uint8_t)((value & 1) << bits->count % 8);
}

static void put_piece(BitWriter *bits, Color color, PieceType type, bool is_promoted) {
    put(bits, type_lengths[type], type_codes[type]);
    put(bits, type != GOLD, is_promoted);
    put(bits, 1, color);
}

static void put_board(BitWriter *bits, const Position *position) {
    Square kings[COLOR_COUNT] = {NO_SQUARE, NO_SQUARE};
    for (Square square = 0; square < SQUARE_COUNT; square++)
        if (piece_type(position->board[square]) == KING)
            kings[piece_color(position->board[square])] = square;
    put(bits, 7, (unsigned)kings[BLACK]);
    put(bits, 7, (unsigned)kings[WHITE]);
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        const Piece piece = position->board[square];
        const bool is_promoted = type_is_promoted(piece_type(piece));
        const PieceType type = (PieceType)(piece_type(piece) - (is_promoted ? PROMOTION : 0));
        put(bits, type != KING, piece != NO_PIECE);
        if (type != KING && piece != NO_PIECE) {
            put_piece(bits, piece_color(piece), type, is_promoted);
            bits->placed[type]++;
        }
    }
}

bool packed_position_write(const Position *position, uint8_t bytes[PACKED_POSITION_SIZE]) {
    memset(bytes, 0, PACKED_POSITION_SIZE);
    BitWriter bits = {.bytes = bytes};
    put(&bits, 1, position->side);
    put_board(&bits, position);
    // Books are sorted by these bytes, so the order counts: from pawns up, with golds after
    // silvers.
    for (Color color = BLACK; color <= WHITE; color++) {
        for (int i = (int)COUNT_OF(hand_order) - 1; i >= 0; i--) {
            const PieceType type = hand_order[i];
            bits.placed[type] += hand_count(position->hands[color], type);
            for (int left = hand_count(position->hands[color], type); left > 0; left--)
                put_piece(&bits, color, type, false);
        }
    }
    // A gold out of play, which cannot be promoted, is White's promoted silver.
    for (int i = (int)COUNT_OF(hand_order) - 1; i >= 0; i--) {
        const PieceType type = hand_order[i];
        if (bits.placed[type] > type_count_in_set(type))
            return false;
        for (int left = type_count_in_set(type) - bits.placed[type]; left > 0; left--)
            put_piece(&bits, type == GOLD ? WHITE : BLACK, type == GOLD ? SILVER : type, true);
    }
    return bits.count == POSITION_BITS;
}

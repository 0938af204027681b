// Colours, squares, pieces, hands and moves.
#pragma once

#include "os/translation.h"

// Black is sente.
typedef enum { BLACK, WHITE, COLOR_COUNT } Color;

static inline Color color_other(Color color) {
    return (Color)(color ^ 1);
}

static inline const char *color_name(Color color) {
    return color == BLACK ? TR_LATER("Black") : TR_LATER("White");
}

// Files and ranks count from 0. Squares run down each file: 1a is 0, 1b is 1, 9i is 80.
typedef int Square;

enum { FILE_COUNT = 9, RANK_COUNT = 9, SQUARE_COUNT = 81, NO_SQUARE = 81 };

static inline Square square_at(int file, int rank) {
    return file * RANK_COUNT + rank;
}

static inline int square_file(Square square) {
    return (int)((unsigned)square / RANK_COUNT);
}

static inline int square_rank(Square square) {
    return (int)((unsigned)square % RANK_COUNT);
}

// The square as `color` sees it, with the board turned round for White.
static inline Square square_seen_by(Color color, Square square) {
    return color == BLACK ? square : SQUARE_COUNT - 1 - square;
}

static inline Square square_mirrored(Square square) {
    return square_at(FILE_COUNT - 1 - square_file(square), square_rank(square));
}

// Prints a square as "7g" through "%d%c".
#define SQUARE_ARGS(square) square_file(square) + 1, 'a' + square_rank(square)

// PAWN to GOLD can be in hand. PAWN to ROOK promote, by adding PROMOTION.
typedef enum {
    NO_TYPE,
    PAWN,
    LANCE,
    KNIGHT,
    SILVER,
    BISHOP,
    ROOK,
    GOLD,
    KING,
    TOKIN,
    PROMOTED_LANCE,
    PROMOTED_KNIGHT,
    PROMOTED_SILVER,
    HORSE,
    DRAGON,
    TYPE_COUNT = 16
} PieceType;

enum { PROMOTION = TOKIN - PAWN };

static inline bool type_can_promote(PieceType type) {
    return type >= PAWN && type <= ROOK;
}

static inline bool type_is_promoted(PieceType type) {
    return type > KING;
}

static inline PieceType type_promoted(PieceType type) {
    return (PieceType)(type + PROMOTION);
}

static inline PieceType type_unpromoted(PieceType type) {
    return type_is_promoted(type) ? (PieceType)(type - PROMOTION) : type;
}

// How many of an unpromoted type a shogi set has.
static inline int type_count_in_set(PieceType type) {
    static const uint8_t counts[] = {0, 18, 4, 4, 4, 2, 2, 4, 2};
    return counts[type];
}

// The SFEN letter, in capitals and without the "+".
static inline char type_letter(PieceType type) {
    return ".PLNSBRGKPLNSBR."[type];
}

static inline const char *type_name(PieceType type) {
    static const char *const names[TYPE_COUNT] = {TR_LATER("nothing"),
                                                  TR_LATER("pawn"),
                                                  TR_LATER("lance"),
                                                  TR_LATER("knight"),
                                                  TR_LATER("silver"),
                                                  TR_LATER("bishop"),
                                                  TR_LATER("rook"),
                                                  TR_LATER("gold"),
                                                  TR_LATER("king"),
                                                  TR_LATER("tokin"),
                                                  TR_LATER("promoted lance"),
                                                  TR_LATER("promoted knight"),
                                                  TR_LATER("promoted silver"),
                                                  TR_LATER("horse"),
                                                  TR_LATER("dragon"),
                                                  TR_LATER("nothing")};
    return names[type];
}

// A type and a colour.
typedef uint8_t Piece;

enum { NO_PIECE = 0, PIECE_COUNT = COLOR_COUNT * TYPE_COUNT };

static inline Piece piece_of(Color color, PieceType type) {
    return (Piece)(color * TYPE_COUNT + type);
}

static inline PieceType piece_type(Piece piece) {
    return (PieceType)(piece % TYPE_COUNT);
}

static inline Color piece_color(Piece piece) {
    return (Color)(piece / TYPE_COUNT);
}

// One byte for each type's count, so that hands add, subtract and compare as integers.
typedef uint64_t Hand;

// The order in which a hand is written.
static const PieceType hand_order[] = {ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN};

static inline Hand hand_one(PieceType type) {
    return (Hand)1 << 8 * type;
}

static inline int hand_count(Hand hand, PieceType type) {
    return (int)(hand >> 8 * type & 0xff);
}

#define HAND_TOP_BITS UINT64_C(0x8080808080808080)

// Hand superiority: whether `hand` has at least as many of every type as `other`.
static inline bool hand_covers(Hand hand, Hand other) {
    return ((hand - other) & HAND_TOP_BITS) == 0;
}

// Arithmetic on whole hands, all piece types at once.

// More of every type than a position can have, with room to add one.
#define HAND_OF_PLENTY UINT64_C(0x4040404040404000)

// One of every type. Multiplying it by a byte gives each type that byte.
#define HAND_OF_ONES UINT64_C(0x0101010101010100)

// All ones in the byte of each type of which `a` has at least as many as `b`.
static inline Hand hand_where_at_least(Hand a, Hand b) {
    return ((((a | HAND_TOP_BITS) - b) & HAND_TOP_BITS) >> 7) * 0xff;
}

static inline Hand hand_max(Hand a, Hand b) {
    const Hand from_a = hand_where_at_least(a, b);
    return (a & from_a) | (b & ~from_a);
}

static inline Hand hand_min(Hand a, Hand b) {
    const Hand from_b = hand_where_at_least(a, b);
    return (b & from_b) | (a & ~from_b);
}

// No count goes below zero.
static inline Hand hand_less(Hand hand, Hand taken) {
    return hand_max(hand, taken) - taken;
}

// All ones in the byte of the type.
static inline Hand hand_mask(PieceType type) {
    return hand_one(type) * 0xff;
}

static inline int hand_size(Hand hand) {
    return (int)(hand * UINT64_C(0x0101010101010101) >> 56);
}

static inline uint64_t hand_hash(Hand hand) {
    const Uint128 product = (Uint128)hand * UINT64_C(0x9e3779b97f4a7c15);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * UINT64_C(0xbf58476d1ce4e5b9);
}

// Bits 0-6: target. Bits 7-13: origin, or 80 plus the type for a drop. Bit 14: promotion.
typedef uint16_t Move;

enum { NO_MOVE = 0, MOVE_PROMOTES = 1 << 14, DROP_ORIGIN = SQUARE_COUNT - 1 };
enum { ORIGIN_COUNT = DROP_ORIGIN + GOLD + 1 };

// One set of pieces allows 593 moves. Positions may hold two sets.
enum { MAX_MOVES = 832 };

static inline Move move_of(Square from, Square to, bool promotes) {
    return (Move)(to | from << 7 | (promotes ? MOVE_PROMOTES : 0));
}

static inline Move move_drop(PieceType type, Square to) {
    return move_of(DROP_ORIGIN + (int)type, to, false);
}

static inline Square move_to(Move move) {
    return move & 0x7f;
}

static inline Square move_from(Move move) {
    return move >> 7 & 0x7f;
}

static inline bool move_promotes(Move move) {
    return move & MOVE_PROMOTES;
}

static inline bool move_is_drop(Move move) {
    return move_from(move) > DROP_ORIGIN;
}

static inline PieceType move_dropped_type(Move move) {
    return (PieceType)(move_from(move) - DROP_ORIGIN);
}

static inline bool moves_include(const Move *moves, int count, Move move) {
    for (int i = 0; i < count; i++)
        if (moves[i] == move)
            return true;
    return false;
}

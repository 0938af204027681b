// Sets of squares: bit N of a 128-bit integer stands for square N.
#pragma once

#include "shogi/types.h"

typedef Uint128 Bitboard;

#define ALL_SQUARES (((Bitboard)1 << SQUARE_COUNT) - 1)
#define FILE_1 ((Bitboard)0x1ff)
#define RANK_A (ALL_SQUARES / FILE_1)
#define RANK_I (RANK_A << 8)

// Runs the statement that follows once for each square of the set, lowest first.
#define FOR_EACH_SQUARE(square, set)                                                               \
    for (Bitboard square##_left = (set), square##_once = 1; square##_once; square##_once = 0)      \
        for (Square square; /* NOLINT(bugprone-macro-parentheses): declares the name */            \
             square##_left && ((square) = bitboard_first(square##_left), true);                    \
             square##_left &= square##_left - 1)

// Empty for NO_SQUARE. A look-up is quicker than a two-word shift.
extern Bitboard single_squares[SQUARE_COUNT + 1];

static inline Bitboard bitboard_of(Square square) {
    return single_squares[square];
}

static inline bool bitboard_has(Bitboard set, Square square) {
    return (set & bitboard_of(square)) != 0;
}

static inline bool bitboard_has_several(Bitboard set) {
    return (set & (set - 1)) != 0;
}

// The set must not be empty.
static inline Square bitboard_first(Bitboard set) {
    // Masks, because a branch on which word holds the square is often mispredicted.
    const uint64_t low = (uint64_t)set;
    const uint64_t use_high = -(uint64_t)(low == 0);
    return __builtin_ctzll(low | ((uint64_t)(set >> 64) & use_high)) + (int)(use_high & 64);
}

// A bitboard in one vector register, where combining two takes one instruction and not two.
typedef uint64_t BitboardVector __attribute__((vector_size(sizeof(Bitboard)), may_alias));

static inline BitboardVector bitboard_load(const Bitboard *set) {
    return *(const BitboardVector *)set;
}

static inline void bitboard_toggle(Bitboard *set, BitboardVector squares) {
    *(BitboardVector *)set ^= squares;
}

static inline Bitboard bitboard_from(BitboardVector set) {
    return (Bitboard)set[1] << 64 | set[0];
}

// A number below 2^bits that depends on all of the set and the salt.
static inline size_t bitboard_hash(Bitboard set, uint64_t salt, int bits) {
    const uint64_t mixed = ((uint64_t)set ^ (uint64_t)(set >> 40)) * 0x9e3779b97f4a7c15;
    return (size_t)(((mixed ^ mixed >> 32) + salt) * 0xbf58476d1ce4e5b9 >> (64 - bits));
}

static inline int bitboard_count(Bitboard set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

// The `count` ranks farthest from `color`.
static inline Bitboard bitboard_far_ranks(Color color, int count) {
    const unsigned ranks = (1U << count) - 1;
    return color == BLACK ? RANK_A * ranks : RANK_A * (ranks << (RANK_COUNT - count));
}

// The squares just in front of the set, as `color` sees it.
static inline Bitboard bitboard_ahead(Color color, Bitboard set) {
    return color == BLACK ? (set & ~RANK_A) >> 1 : (set & ~RANK_I) << 1;
}

static inline Bitboard bitboard_beside(Bitboard set) {
    return (set << RANK_COUNT & ALL_SQUARES) | set >> RANK_COUNT;
}

static inline Bitboard bitboard_promotion_zone(Color color) {
    return color == BLACK ? bitboard_far_ranks(BLACK, 3) : bitboard_far_ranks(WHITE, 3);
}

// Where an unpromoted piece could never move again.
static inline Bitboard bitboard_dead_ends(Color color, PieceType type) {
    if (type == KNIGHT)
        return bitboard_far_ranks(color, 2);
    return type == PAWN || type == LANCE ? bitboard_far_ranks(color, 1) : 0;
}

// Every file that holds none of the set.
static inline Bitboard bitboard_files_without(Bitboard set) {
    // Adding carries any of a file's first eight squares into its ninth.
    const Bitboard upper = ALL_SQUARES & ~RANK_I;
    const Bitboard free = ~(((set & upper) + upper) | set) & RANK_I;
    return free | (free - (free >> 8));
}

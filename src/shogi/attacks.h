// Which squares a piece attacks. Every table has an empty entry for NO_SQUARE, so that a missing
// king needs no special case.
#pragma once

#include "shogi/bitboard.h"

// Two opposite rays from a square. The falling one is stored with its bytes reversed.
typedef struct {
    Bitboard rising, falling;
} Rays;

// For each way of moving from PAWN to KING, the squares from which it attacks something on an empty
// board. They lie together, since they are asked for together.
typedef struct {
    _Alignas(CACHE_LINE) Bitboard by_mover[KING];
} Origins;

enum { RING_SETS = 1 << 8 };

typedef struct {
    Origins origins[COLOR_COUNT][SQUARE_COUNT + 1]; // by attacker and target
    // The same for all of a king's neighbours, and the squares from which a knight would check it.
    Origins castle_origins[COLOR_COUNT][SQUARE_COUNT];
    // By the neighbours to which a king could flee: those from which a piece checks it and bars
    // the flights. Both sets are as from ring_of().
    uint8_t closing_checks[RING_SETS][PIECE_COUNT];
    Bitboard steps[PIECE_COUNT][SQUARE_COUNT + 1];
    Bitboard on_empty_board[PIECE_COUNT][SQUARE_COUNT + 1];
    Bitboard nearby[PIECE_COUNT][SQUARE_COUNT + 1]; // on a full board
    Rays rank[SQUARE_COUNT + 1];
    Rays diagonals[SQUARE_COUNT + 1][2];
    // By rank and by what stands on ranks b to h, repeated on all nine files.
    Bitboard along_file[RANK_COUNT][128];
    Bitboard file_mates[SQUARE_COUNT + 1];
    // The direction from one square to another, or 0 if they are not in line.
    uint8_t direction[SQUARE_COUNT + 1][SQUARE_COUNT + 1];
    Bitboard ray[SQUARE_COUNT + 1][9];
} AttackTables;

extern AttackTables attack_tables;

void attacks_init(void);

// The moves of one square, and a knight's jumps.
static inline Bitboard attacks_step(Color color, PieceType type, Square from) {
    return attack_tables.steps[piece_of(color, type)][from];
}

static inline Bitboard attacks_on_empty_board(Color color, PieceType type, Square from) {
    return attack_tables.on_empty_board[piece_of(color, type)][from];
}

static inline Bitboard attacks_king(Square from) {
    return attacks_step(BLACK, KING, from);
}

// A set of the neighbours of `centre`, as eight bits.
static inline unsigned ring_of(Square centre, Bitboard neighbours) {
    const unsigned files = (unsigned)(neighbours << (RANK_COUNT + 1) >> centre);
    const unsigned square = files | files >> (RANK_COUNT - 3) | files >> 2 * (RANK_COUNT - 3);
    // The last of the nine takes the centre's place.
    return (square | (square >> 4 & 16)) % RING_SETS;
}

static inline Bitboard attacks_pawns(Color color, Bitboard pawns) {
    return color == BLACK ? pawns >> 1 : pawns << 1;
}

static inline Bitboard reverse_bytes(Bitboard set) {
    return (Bitboard)__builtin_bswap64((uint64_t)set) << 64 |
           __builtin_bswap64((uint64_t)(set >> 64));
}

// Subtracting one flips the bits up to the lowest blocker. Off the files a ray has at most one
// square in each byte, so reversing the bytes lets the same trick run downwards.
static inline Bitboard slide_up(Bitboard ray, Bitboard occupied) {
    const Bitboard blockers = occupied & ray;
    return (blockers ^ (blockers - 1)) & ray;
}

static inline Bitboard attacks_along_file(Square from, Bitboard occupied) {
    // Only rank a of file 8 is on the wrong side of the words' border, and an edge blocks nothing.
    const int file = square_file(from);
    const uint64_t word = file < 7 ? (uint64_t)occupied : (uint64_t)(occupied >> 64);
    const uint64_t inner = word >> ((file * RANK_COUNT + 1) & 63) & 127;
    return attack_tables.along_file[square_rank(from)][inner] & attack_tables.file_mates[from];
}

static inline Bitboard attacks_lance(Color color, Square from, Bitboard occupied) {
    const Bitboard ray = attacks_on_empty_board(color, LANCE, from);
    return color == WHITE ? slide_up(ray, occupied) : attacks_along_file(from, occupied) & ray;
}

static inline Bitboard attacks_rook(Square from, Bitboard occupied) {
    const Rays *rank = &attack_tables.rank[from];
    return attacks_along_file(from, occupied) | slide_up(rank->rising, occupied) |
           reverse_bytes(slide_up(rank->falling, reverse_bytes(occupied)));
}

static inline Bitboard attacks_bishop(Square from, Bitboard occupied) {
    const Rays *rays = attack_tables.diagonals[from];
    const Bitboard reversed = reverse_bytes(occupied);
    return slide_up(rays[0].rising, occupied) | slide_up(rays[1].rising, occupied) |
           reverse_bytes(slide_up(rays[0].falling, reversed) | slide_up(rays[1].falling, reversed));
}

static inline Bitboard attacks_of(Piece piece, Square from, Bitboard occupied) {
    const Bitboard steps = attack_tables.steps[piece][from];
    switch (piece_type(piece)) {
    case LANCE:
        return attacks_lance(piece_color(piece), from, occupied);
    case BISHOP:
    case HORSE:
        return steps | attacks_bishop(from, occupied);
    case ROOK:
    case DRAGON:
        return steps | attacks_rook(from, occupied);
    default:
        return steps;
    }
}

// From `origin`, which is left out, through `target` to the edge. Empty if they are not in line.
static inline Bitboard ray_through(Square origin, Square target) {
    return attack_tables.ray[origin][attack_tables.direction[origin][target]];
}

static inline Bitboard squares_between(Square a, Square b) {
    return ray_through(a, b) & ray_through(b, a);
}

// Whether both squares lie the same way from `origin`, with which `a` must be in line.
static inline bool on_same_ray(Square origin, Square a, Square b) {
    return attack_tables.direction[origin][a] == attack_tables.direction[origin][b];
}

// The same as asking attacks_of() about one square, but quicker.
static inline bool attacks_square(Piece piece, Square from, Square target, Bitboard occupied) {
    return bitboard_has(attack_tables.on_empty_board[piece][from], target) &&
           !(squares_between(from, target) & occupied);
}

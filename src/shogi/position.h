// A position: board, hands and side to move. It holds no pointers, so assignment copies it.
#pragma once

#include "os/error.h"
#include "shogi/attacks.h"

// With this many bytes, a board can be read in whole vectors. NO_SQUARE is in the empty padding.
enum { PADDED_SQUARES = 96 };

// What follows from the pieces, and is quicker to restore after a move than to work out again.
typedef struct {
    Bitboard checkers;
    // Pieces of either side that alone stand between a side's king and an enemy slider.
    Bitboard blockers[COLOR_COUNT];
    // The board's key covers the side to move, but not the hands.
    uint64_t board_key, hand_key;
} PositionState;

typedef struct {
    Bitboard by_color[COLOR_COUNT];
    // By way of moving: GOLD has all that move like one, BISHOP and ROOK have their promoted
    // forms, and KING has horses and dragons besides the kings. TOKIN has the tokins again, and
    // NO_TYPE the pieces that are in only one of the others.
    Bitboard movers[TOKIN + 1];
    PositionState derived;
    Hand hands[COLOR_COUNT];
    Piece board[PADDED_SQUARES];
    uint8_t kings[COLOR_COUNT]; // NO_SQUARE for a side without one
    Color side;
    int move_number; // of the move to be played, in plies from 1
} Position;

typedef struct {
    PositionState derived;
    Piece captured;
} Undo;

// Fills the read-only tables. Call it before anything else in this folder: any number of times,
// from any thread.
void shogi_init(void);

// To build a position, clear it; fill in `board`, `hands`, `side` and `move_number`; and finish it.
// Finishing works out all other fields, then checks that play could go on from here: at most one
// king a side and two sets of other pieces, none that can never move, no two pawns on a file, and
// no king that can be captured. Make no moves in a position that fails.
void position_clear(Position *position);
bool position_finish(Position *position, Error *error);

// The move must be legal.
void position_make(Position *position, Move move, Undo *undo);
void position_unmake(Position *position, Move move, const Undo *undo);
void position_play(Position *position, Move move);

// Gives the turn away, which the search tries though the rules forbid it. Not while in check.
void position_make_null(Position *position);
void position_unmake_null(Position *position);

// What position_key() would be after the move, and what the board's key alone would be.
uint64_t position_key_after(const Position *position, Move move);
uint64_t position_board_key_after(const Position *position, Move move);

// The same position with the board turned round and the players exchanged.
Position position_with_colors_swapped(const Position *position);

// The same position with left and right exchanged.
Position position_mirrored(const Position *position);

// Compares board, hands and side to move.
bool position_equals(const Position *a, const Position *b);

static inline uint64_t position_key(const Position *position) {
    return position->derived.board_key + position->derived.hand_key;
}

static inline bool position_in_check(const Position *position) {
    return position->derived.checkers != 0;
}

static inline Bitboard position_occupied(const Position *position) {
    return position->by_color[BLACK] | position->by_color[WHITE];
}

static inline Bitboard position_movers(const Position *position, Color color, PieceType like) {
    return position->by_color[color] & position->movers[like];
}

// The piece that moves or is dropped, as it is before the move.
static inline Piece position_moved_piece(const Position *position, Move move) {
    return move_is_drop(move) ? piece_of(position->side, move_dropped_type(move))
                              : position->board[move_from(move)];
}

static inline Piece position_arriving_piece(const Position *position, Move move) {
    return (Piece)(position_moved_piece(position, move) + move_promotes(move) * PROMOTION);
}

static inline bool position_is_capture(const Position *position, Move move) {
    return position->board[move_to(move)] != NO_PIECE;
}

// The pieces of `color` that stand on their origins. `ways` has a bit for each way of moving that
// counts.
SPECIALISED Bitboard position_on_origins(const Position *position, Color color,
                                         const Origins *origins, unsigned ways) {
    BitboardVector pieces = {0};
#pragma GCC unroll 8
    for (PieceType mover = PAWN; mover <= KING; mover++)
        if (ways >> mover & 1)
            pieces |= bitboard_load(&origins->by_mover[mover - PAWN]) &
                      bitboard_load(&position->movers[mover]);
    return bitboard_from(pieces & bitboard_load(&position->by_color[color]));
}

enum {
    SLIDERS = 1 << LANCE | 1 << BISHOP | 1 << ROOK,
    STEPPERS = 1 << PAWN | 1 << KNIGHT | 1 << SILVER | 1 << GOLD | 1 << KING,
};

// The sliders of `color` that would attack the square if the board were empty.
static inline Bitboard position_snipers(const Position *position, Color color, Square target) {
    return position_on_origins(position, color, &attack_tables.origins[color][target], SLIDERS);
}

static inline Bitboard position_step_attackers(const Position *position, Color color,
                                               Square target) {
    return position_on_origins(position, color, &attack_tables.origins[color][target], STEPPERS);
}

// Both together.
static inline Bitboard position_aimed_at(const Position *position, Color color, Square target) {
    return position_on_origins(position, color, &attack_tables.origins[color][target],
                               SLIDERS | STEPPERS);
}

static inline Bitboard position_slider_attackers(const Position *position, Color color,
                                                 Square target, Bitboard occupied) {
    const Bitboard *movers = position->movers;
    return position->by_color[color] &
           ((attacks_rook(target, occupied) &
             (movers[ROOK] |
              (movers[LANCE] & attacks_on_empty_board(color_other(color), LANCE, target)))) |
            (attacks_bishop(target, occupied) & movers[BISHOP]));
}

// The pieces of `color` that attack the square, with sliders stopped by `occupied`.
static inline Bitboard position_attackers(const Position *position, Color color, Square target,
                                          Bitboard occupied) {
    return position_step_attackers(position, color, target) |
           position_slider_attackers(position, color, target, occupied);
}

static inline bool position_is_attacked(const Position *position, Color color, Square target,
                                        Bitboard occupied) {
    if (position_step_attackers(position, color, target))
        return true;
    FOR_EACH_SQUARE (sniper, position_snipers(position, color, target))
        if (!(squares_between(target, sniper) & occupied))
            return true;
    return false;
}

// The move must be legal.
static inline bool position_gives_check(const Position *position, Move move) {
    const Color them = color_other(position->side);
    const Square king = position->kings[them];
    const Square to = move_to(move);
    const Square from = min_int(move_from(move), NO_SQUARE);
    if (bitboard_has(position->derived.blockers[them], from) && !on_same_ray(king, from, to))
        return true;
    return attacks_square(position_arriving_piece(position, move), to, king,
                          position_occupied(position) ^ bitboard_of(from));
}

// A square in a message: "7g", or in Japanese "７七".
typedef struct {
    char text[16];
} SquareWords;

SquareWords square_words(Square square);

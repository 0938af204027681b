// What a written move says, in any notation, and which move of a position that is.
#pragma once

#include "shogi/legality.h"

// Where a piece comes from and how it moves, from the mover's seat.
typedef enum { LATERAL_ANY, LATERAL_LEFT, LATERAL_RIGHT, LATERAL_STRAIGHT } Lateral;
typedef enum { MOTION_ANY, MOTION_UP, MOTION_BACK, MOTION_SIDEWAYS } Motion;

typedef struct {
    Lateral side;
    Motion motion;
} Direction;

typedef struct {
    Color color;               // COLOR_COUNT if not given
    PieceType type;            // NO_TYPE if not given
    bool names_arriving_piece; // as in CSA, where promotion follows from the name
    Square from;               // NO_SQUARE if not given
    Square to;                 // NO_SQUARE for the square of the previous move
    enum { SOURCE_EITHER, SOURCE_BOARD, SOURCE_HAND } source;
    Direction direction;
    bool promotes;
} MovePattern;

static inline MovePattern move_pattern_empty(void) {
    return (MovePattern){.color = COLOR_COUNT, .from = NO_SQUARE, .to = NO_SQUARE};
}

// Sets *move to the one move that is meant, legal or not, or else to NO_MOVE. Unless that is a
// legal move, returns false with a clause to follow the move's text, such as "is ambiguous: ...".
bool move_pattern_match(const MovePattern *pattern, const Position *position, Move previous,
                        Move *move, Error *error);

// The pieces of this type and of the side to move that reach the square, pinned ones too.
Bitboard move_origins(const Position *position, PieceType type, Square to);

// The least that tells a board move from its rivals, by the rules of Japanese notation. False if no
// words can, which takes more pieces than one set has.
bool move_direction(const Position *position, Move move, Direction *direction);

// Whether the move could have promoted, and did not.
bool move_declines_promotion(const Position *position, Move move);

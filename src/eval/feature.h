// The evaluation's inputs: each piece on its square or in its place in a hand, in one side's view.
#pragma once

#include "shogi/position.h"

enum {
    BOARD_TYPES = DRAGON,
    HAND_PLACES = 38, // one for every piece of a set but the kings
    FIRST_HAND_FEATURE = COLOR_COUNT * BOARD_TYPES * SQUARE_COUNT,
    FEATURE_COUNT = FIRST_HAND_FEATURE + COLOR_COUNT * HAND_PLACES,
    MAX_ACTIVE_FEATURES = 2 * HAND_PLACES + 2,
};

typedef uint16_t Feature;

// These two number a feature as it stands on the real board, where Black is "own".
static inline Feature feature_on_board(Piece piece, Square square) {
    return (Feature)(((int)piece_color(piece) * BOARD_TYPES + (int)piece_type(piece) - PAWN) *
                         SQUARE_COUNT +
                     square);
}

// `copy` counts from 0. Copies beyond a set's share the last one's feature.
static inline Feature feature_in_hand(Color color, PieceType type, int copy) {
    static const uint8_t first_place[] = {0, 0, 18, 22, 26, 30, 32, 34};
    return (Feature)(FIRST_HAND_FEATURE + (int)color * HAND_PLACES + first_place[type] +
                     min_int(copy, type_count_in_set(type) - 1));
}

// A side sees itself as Black, with the board mirrored if need be so that its king is on files 1
// to 5. A view maps each real feature to the one that the side sees.
typedef const Feature *View;

extern Feature feature_views[COLOR_COUNT][2][FEATURE_COUNT];

void features_init(void);

static inline View features_view(Color color, Square king) {
    const bool mirrored = king != NO_SQUARE && square_seen_by(color, king) >= square_at(5, 0);
    return feature_views[color][mirrored];
}

// Lists a position's real features, and returns how many.
int features_list(const Position *position, Feature features[MAX_ACTIVE_FEATURES]);

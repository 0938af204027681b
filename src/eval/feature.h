// The evaluation's inputs, in one side's view: each piece on its square or in its place in a hand,
// and once more on a board that is slid until that side's king is in the middle.
#pragma once

#include "shogi/position.h"

enum {
    BOARD_TYPES = DRAGON,
    HAND_PLACES = 38, // one for every piece of a set but the kings
    FIRST_HAND_FEATURE = COLOR_COUNT * BOARD_TYPES * SQUARE_COUNT,
    PLAIN_FEATURE_COUNT = FIRST_HAND_FEATURE + COLOR_COUNT * HAND_PLACES,
    FEATURE_COUNT = PLAIN_FEATURE_COUNT + FIRST_HAND_FEATURE,
    // The king itself in the middle tells nothing. Its entry is zero, and stands for no entry.
    NO_FEATURE = PLAIN_FEATURE_COUNT + (KING - PAWN) * SQUARE_COUNT + SQUARE_COUNT / 2,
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

static inline Feature feature_round_king(Piece piece, Square slid) {
    return (Feature)(PLAIN_FEATURE_COUNT + feature_on_board(piece, slid));
}

// A side sees itself as Black, with the board mirrored if need be so that its king is on files 1
// to 5.
typedef struct {
    const Feature *plain;      // what it sees of each real feature
    const Feature *round_king; // of each of those; NO_FEATURE off the slid board
} View;

extern View feature_views[COLOR_COUNT][SQUARE_COUNT + 1];

void features_init(void);

// `king` may be NO_SQUARE.
static inline const View *features_view(Color color, Square king) {
    return &feature_views[color][king];
}

// Lists what a view sees of some real features, at most two of each, and returns how many.
static inline int features_see(const View *view, const Feature *real, int count, Feature *seen) {
    for (int i = 0; i < count; i++) {
        const Feature plain = view->plain[real[i]];
        seen[i] = plain;
        seen[count + i] = view->round_king[plain];
    }
    // Closing the gaps in a loop of its own keeps the look-ups above from waiting on each other.
    int total = count;
    for (int i = count; i < 2 * count; i++) {
        const Feature feature = seen[i];
        seen[total] = feature;
        total += feature != NO_FEATURE;
    }
    return total;
}

// Lists a position's real features, and returns how many.
int features_list(const Position *position, Feature features[MAX_ACTIVE_FEATURES]);

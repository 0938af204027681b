// The evaluation's inputs. A Feature is a piece on a square or in a place of a hand. Each side's
// perspective turns it into rows of feature weights, in a way that the network's feature set fixes.
#pragma once

#include "shogi/position.h"

#include <string.h>

enum {
    BOARD_TYPES = DRAGON,
    HAND_PLACES = 38, // one for every piece of a set but the kings
    FIRST_HAND_FEATURE = COLOR_COUNT * BOARD_TYPES * SQUARE_COUNT,
    PLAIN_FEATURE_COUNT = FIRST_HAND_FEATURE + COLOR_COUNT * HAND_PLACES,
    // Tokin's own set has each piece once more, on a board slid until the king is in the middle.
    FEATURE_COUNT = PLAIN_FEATURE_COUNT + FIRST_HAND_FEATURE,
    // The king itself in the middle tells nothing, so its number stands for no row in every set.
    NO_FEATURE = PLAIN_FEATURE_COUNT + (KING - PAWN) * SQUARE_COUNT + SQUARE_COUNT / 2,
    MAX_ACTIVE_FEATURES = 2 * HAND_PLACES + 2,
    BONA_PIECES = 1548, // YaneuraOu's numbers for pieces other than kings; 0 is one out of play
};

typedef uint16_t Feature;

// These number a feature as it stands on the real board, where Black is "own".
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

enum { BOARD_WORDS = (SQUARE_COUNT + 7) / 8 };

// Where the pieces are. {0} has none.
typedef struct {
    uint64_t board[BOARD_WORDS]; // a byte a square
    Hand hands[COLOR_COUNT];
} Placement;

static inline Placement placement_of(const Position *position) {
    Placement placement = {.hands = {position->hands[BLACK], position->hands[WHITE]}};
    memcpy(placement.board, position->board, SQUARE_COUNT);
    return placement;
}

// Each list has a spare place, so that it can be filled without branches.
typedef struct {
    Feature added[MAX_ACTIVE_FEATURES + 1], removed[MAX_ACTIVE_FEATURES + 1];
    int added_count, removed_count;
} FeatureDifference;

void placement_compare(const Placement *before, const Placement *now,
                       FeatureDifference *difference);

typedef enum {
    FEATURES_PLAIN,
    FEATURES_TOKIN,
    // The rest are YaneuraOu's.
    FEATURES_KP,
    FEATURES_KA2,
    FEATURES_HALFKP,
    FEATURES_HALFKP_VM,
    FEATURES_HALFKPE9,
    FEATURES_HALFKA1,
    FEATURES_HALFKA2,
    FEATURES_HALFKA_HM1,
    FEATURES_HALFKA_HM2,
    FEATURE_SET_COUNT
} FeatureSet;

typedef struct {
    const char *name;
    int rows;
    int bucket_rows;            // for each square of the own king; 0 if all share the rows
    bool mirrors;               // so that the own king is on files 1 to 5
    int king_rows[COLOR_COUNT]; // the first of the own and the enemy king's; 0 if they have none
    uint32_t hash;              // by which an nn.bin names it
} FeatureSetInfo;

extern const FeatureSetInfo feature_sets[FEATURE_SET_COUNT];

// How a side sees the features, playing up the board, while its king is on certain squares.
typedef struct {
    const Feature *plain;      // for each real feature, its row or NO_FEATURE
    const Feature *round_king; // for each of those, a second row or NO_FEATURE; may be NULL
    int first_row;             // from which both count
    int number;                // below PERSPECTIVE_COUNT
} Perspective;

enum {
    PERSPECTIVE_COUNT = COLOR_COUNT * (SQUARE_COUNT + 1),
    MIRRORED_SQUARES = (FILE_COUNT / 2 + 1) * RANK_COUNT,
};

// It points into itself, so it must stay where it was filled.
typedef struct {
    const Perspective *by_king[COLOR_COUNT][SQUARE_COUNT + 1]; // the last is for no king
    Perspective perspectives[PERSPECTIVE_COUNT];
    Feature plain[COLOR_COUNT][2][PLAIN_FEATURE_COUNT];
    Feature round_king[MIRRORED_SQUARES + 1][PLAIN_FEATURE_COUNT];
} FeatureMap;

void feature_map_init(FeatureMap *map, FeatureSet set);

// Lists the rows of some real features, at most two for each, and returns how many.
static inline int perspective_rows(const Perspective *perspective, const Feature *features,
                                   int count, int32_t *rows) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        const Feature plain = perspective->plain[features[i]];
        rows[total] = perspective->first_row + plain;
        total += plain != NO_FEATURE;
        if (perspective->round_king) {
            const Feature second = perspective->round_king[plain];
            rows[total] = second;
            total += second != NO_FEATURE;
        }
    }
    return total;
}

// The rows that take an accumulator from one placement to another.
typedef struct {
    int32_t added[2 * MAX_ACTIVE_FEATURES + 1], removed[2 * MAX_ACTIVE_FEATURES + 1];
    int added_count, removed_count;
} RowDifference;

static inline void perspective_see(const Perspective *perspective,
                                   const FeatureDifference *features, RowDifference *rows) {
    rows->added_count =
        perspective_rows(perspective, features->added, features->added_count, rows->added);
    rows->removed_count =
        perspective_rows(perspective, features->removed, features->removed_count, rows->removed);
}

// On the board or in a hand, kings aside.
int position_pieces_in_play(const Position *position);

static inline int position_pieces_out_of_play(const Position *position) {
    return max_int(HAND_PLACES - position_pieces_in_play(position), 0);
}

#include "eval/feature.h"

Feature feature_views[COLOR_COUNT][2][FEATURE_COUNT];

static void init_view(Feature *view, Color viewer, bool mirrored) {
    for (Color color = BLACK; color <= WHITE; color++) {
        const Color seen_color = color == viewer ? BLACK : WHITE;
        for (PieceType type = PAWN; type <= DRAGON; type++) {
            for (Square square = 0; square < SQUARE_COUNT; square++) {
                const Square turned = square_seen_by(viewer, square);
                view[feature_on_board(piece_of(color, type), square)] = feature_on_board(
                    piece_of(seen_color, type), mirrored ? square_mirrored(turned) : turned);
            }
        }
        for (PieceType type = PAWN; type <= GOLD; type++)
            for (int copy = 0; copy < type_count_in_set(type); copy++)
                view[feature_in_hand(color, type, copy)] = feature_in_hand(seen_color, type, copy);
    }
}

void features_init(void) {
    for (Color viewer = BLACK; viewer <= WHITE; viewer++) {
        init_view(feature_views[viewer][false], viewer, false);
        init_view(feature_views[viewer][true], viewer, true);
    }
}

int features_list(const Position *position, Feature features[MAX_ACTIVE_FEATURES]) {
    int count = 0;
    FOR_EACH_SQUARE (square, position_occupied(position))
        features[count++] = feature_on_board(position->board[square], square);
    for (Color color = BLACK; color <= WHITE; color++)
        for (PieceType type = PAWN; type <= GOLD; type++)
            for (int copy = 0; copy < hand_count(position->hands[color], type); copy++)
                features[count++] = feature_in_hand(color, type, copy);
    return count;
}

#include "eval/feature.h"

enum { MIDDLE = FILE_COUNT / 2, KING_PLACES = (MIDDLE + 1) * RANK_COUNT };

View feature_views[COLOR_COUNT][SQUARE_COUNT + 1];
static Feature plain_maps[COLOR_COUNT][2][PLAIN_FEATURE_COUNT];
static Feature round_king_maps[KING_PLACES + 1][PLAIN_FEATURE_COUNT]; // the last is for no king

static void init_plain_map(Feature *view, Color viewer, bool mirrored) {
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

static void init_round_king_map(Feature *map, Square king) {
    for (int i = 0; i < PLAIN_FEATURE_COUNT; i++)
        map[i] = NO_FEATURE;
    for (Square square = 0; square < SQUARE_COUNT && king < KING_PLACES; square++) {
        const int file = square_file(square) - square_file(king) + MIDDLE;
        const int rank = square_rank(square) - square_rank(king) + MIDDLE;
        if (file < 0 || file >= FILE_COUNT || rank < 0 || rank >= RANK_COUNT)
            continue;
        for (int first = 0; first < FIRST_HAND_FEATURE; first += SQUARE_COUNT)
            map[first + square] = (Feature)(PLAIN_FEATURE_COUNT + first + square_at(file, rank));
    }
}

void features_init(void) {
    for (Square king = 0; king <= KING_PLACES; king++)
        init_round_king_map(round_king_maps[king], king);
    for (Color viewer = BLACK; viewer <= WHITE; viewer++) {
        init_plain_map(plain_maps[viewer][false], viewer, false);
        init_plain_map(plain_maps[viewer][true], viewer, true);
        for (Square king = 0; king < SQUARE_COUNT; king++) {
            const Square turned = square_seen_by(viewer, king);
            const bool mirrored = turned >= KING_PLACES;
            feature_views[viewer][king] =
                (View){plain_maps[viewer][mirrored],
                       round_king_maps[mirrored ? square_mirrored(turned) : turned]};
        }
        feature_views[viewer][NO_SQUARE] =
            (View){plain_maps[viewer][false], round_king_maps[KING_PLACES]};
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

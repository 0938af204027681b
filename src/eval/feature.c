#include "eval/feature.h"

enum {
    MIDDLE = FILE_COUNT / 2,
    OWN_KING = BONA_PIECES,
    ENEMY_KING = OWN_KING + SQUARE_COUNT,
    // The rows of one bucket where the kings share theirs, and where they do not.
    KINGS_JOINED = ENEMY_KING,
    KINGS_APART = ENEMY_KING + SQUARE_COUNT,
};

// clang-format off
const FeatureSetInfo feature_sets[FEATURE_SET_COUNT] = {
    {"plain",     PLAIN_FEATURE_COUNT, 0,            true,  {0}, 0},
    {"Tokin",     FEATURE_COUNT,       0,            true,  {0}, 0},
    {"K-P",       KINGS_APART,         0,            false, {OWN_KING, ENEMY_KING}, 0x3F5717FF},
    // A king has two rows in a ka2 file. Its loader adds the first to the second.
    {"ka2",       KINGS_JOINED + 162,  0,            false, {KINGS_JOINED, KINGS_APART}, 0x97D5765E},
    {"HalfKP",    81 * BONA_PIECES,    BONA_PIECES,  false, {0}, 0x5D69D5B8},
    {"HalfKP_vm", 45 * BONA_PIECES,    BONA_PIECES,  true,  {0}, 0x0B6B1D9A},
    {"HalfKPE9",  729 * BONA_PIECES,   BONA_PIECES,  false, {0}, 0x5D69D5B8},
    {"halfka1",   81 * KINGS_APART,    KINGS_APART,  false, {OWN_KING, ENEMY_KING}, 0x5F134CB8},
    {"halfka2",   81 * KINGS_JOINED,   KINGS_JOINED, false, {OWN_KING, OWN_KING}, 0x5F234CB8},
    {"halfkahm1", 45 * KINGS_APART,    KINGS_APART,  true,  {OWN_KING, ENEMY_KING}, 0x7F134CB8},
    {"halfkahm2", 45 * KINGS_JOINED,   KINGS_JOINED, true,  {OWN_KING, OWN_KING}, 0x7F234CB8},
};
// clang-format on

// In these two, `side` is BLACK for the perspective's own pieces.
static Feature row_on_board(FeatureSet set, Color side, PieceType type, Square square) {
    // Promoted minor pieces count as golds.
    static const uint8_t order[TYPE_COUNT] = {0, 0, 1, 2, 3, 5, 7, 4, 0, 4, 4, 4, 4, 6, 8};
    enum { FIRST_ON_BOARD = 90 };
    const int king_row = feature_sets[set].king_rows[side];
    if (set <= FEATURES_TOKIN)
        return feature_on_board(piece_of(side, type), square);
    if (type == KING)
        return (Feature)(king_row ? king_row + square : NO_FEATURE);
    return (Feature)(FIRST_ON_BOARD + (COLOR_COUNT * order[type] + side) * SQUARE_COUNT + square);
}

static Feature row_in_hand(FeatureSet set, Color side, PieceType type, int copy) {
    static const uint8_t first[] = {0, 1, 39, 49, 59, 79, 85, 69};
    if (set <= FEATURES_TOKIN)
        return feature_in_hand(side, type, copy);
    return (Feature)(first[type] + (int)side * (type_count_in_set(type) + 1) + copy);
}

static void init_plain(Feature *map, FeatureSet set, Color viewer, bool mirrored) {
    for (Color color = BLACK; color <= WHITE; color++) {
        const Color side = color == viewer ? BLACK : WHITE;
        for (PieceType type = PAWN; type <= DRAGON; type++) {
            for (Square square = 0; square < SQUARE_COUNT; square++) {
                const Square turned = square_seen_by(viewer, square);
                map[feature_on_board(piece_of(color, type), square)] =
                    row_on_board(set, side, type, mirrored ? square_mirrored(turned) : turned);
            }
        }
        for (PieceType type = PAWN; type <= GOLD; type++)
            for (int copy = 0; copy < type_count_in_set(type); copy++)
                map[feature_in_hand(color, type, copy)] = row_in_hand(set, side, type, copy);
    }
}

static void init_round_king(Feature *map, Square king) {
    for (int i = 0; i < PLAIN_FEATURE_COUNT; i++)
        map[i] = NO_FEATURE;
    for (Square square = 0; square < SQUARE_COUNT && king < MIRRORED_SQUARES; square++) {
        const int file = square_file(square) - square_file(king) + MIDDLE;
        const int rank = square_rank(square) - square_rank(king) + MIDDLE;
        if (file < 0 || file >= FILE_COUNT || rank < 0 || rank >= RANK_COUNT)
            continue;
        for (int first = 0; first < FIRST_HAND_FEATURE; first += SQUARE_COUNT)
            map[first + square] = (Feature)(PLAIN_FEATURE_COUNT + first + square_at(file, rank));
    }
}

static Perspective perspective_of(const FeatureMap *map, FeatureSet set, Color viewer,
                                  Square king) {
    // A side without a king takes the bucket of one that has not moved.
    const Square turned =
        king == NO_SQUARE ? square_at(MIDDLE, RANK_COUNT - 1) : square_seen_by(viewer, king);
    const bool mirrored = feature_sets[set].mirrors && turned >= MIRRORED_SQUARES;
    const Square seen = mirrored ? square_mirrored(turned) : turned;
    Perspective perspective = {.plain = map->plain[viewer][mirrored],
                               .first_row = seen * feature_sets[set].bucket_rows};
    if (set == FEATURES_TOKIN)
        perspective.round_king = map->round_king[king == NO_SQUARE ? MIRRORED_SQUARES : seen];
    return perspective;
}

void feature_map_init(FeatureMap *map, FeatureSet set) {
    for (Square king = 0; king <= MIRRORED_SQUARES && set == FEATURES_TOKIN; king++)
        init_round_king(map->round_king[king], king);
    int count = 0;
    for (Color viewer = BLACK; viewer <= WHITE; viewer++) {
        init_plain(map->plain[viewer][false], set, viewer, false);
        init_plain(map->plain[viewer][true], set, viewer, true);
        // Squares from which a king sees the same share a perspective: its move needs no refresh.
        for (Square king = 0; king <= NO_SQUARE; king++) {
            Perspective *next = &map->perspectives[count];
            *next = perspective_of(map, set, viewer, king);
            next->number = count;
            const Perspective *same = map->perspectives;
            while (same->plain != next->plain || same->round_king != next->round_king ||
                   same->first_row != next->first_row)
                same++;
            count += same == next;
            map->by_king[viewer][king] = same;
        }
    }
}

void placement_compare(const Placement *before, const Placement *now,
                       FeatureDifference *difference) {
    // Adding 127 sets the top bit of each byte that differs, and the product gathers those bits.
    Bitboard changed = 0;
    for (int word = 0; word < BOARD_WORDS; word++) {
        const uint64_t tops =
            ((before->board[word] ^ now->board[word]) + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080;
        changed |= (Bitboard)(tops * 0x0002040810204081 >> 56) << 8 * word;
    }
    int added = 0;
    int removed = 0;
    FOR_EACH_SQUARE (square, changed) {
        const Piece old_piece = ((const Piece *)before->board)[square];
        const Piece new_piece = ((const Piece *)now->board)[square];
        difference->removed[removed] = feature_on_board(old_piece, square);
        removed += old_piece != NO_PIECE;
        difference->added[added] = feature_on_board(new_piece, square);
        added += new_piece != NO_PIECE;
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        for (Hand left = before->hands[color] ^ now->hands[color]; left;) {
            const PieceType type = (PieceType)(__builtin_ctzll(left) / 8);
            left &= ~(0xff * hand_one(type));
            const int had = hand_count(before->hands[color], type);
            const int has = hand_count(now->hands[color], type);
            for (int copy = had; copy < has; copy++)
                difference->added[added++] = feature_in_hand(color, type, copy);
            for (int copy = has; copy < had; copy++)
                difference->removed[removed++] = feature_in_hand(color, type, copy);
        }
    }
    difference->added_count = added;
    difference->removed_count = removed;
}

int position_pieces_in_play(const Position *position) {
    const int kings = (position->kings[BLACK] != NO_SQUARE) + (position->kings[WHITE] != NO_SQUARE);
    const int held =
        (int)((position->hands[BLACK] + position->hands[WHITE]) * 0x0101010101010101 >> 56);
    return bitboard_count(position_occupied(position)) - kings + held;
}

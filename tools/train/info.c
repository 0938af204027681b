#include "cli/arguments.h"
#include "os/file.h"
#include "shogi/movegen.h"
#include "train/calibration.h"
#include "train/commands.h"
#include "train/lanes.h"
#include "train/source.h"

#include <inttypes.h>

static const Program program = {
    "tokin-train info",
    "Usage: tokin-train info FILE [--json]\n"
    "Describes weights, with each piece's square values as a board, or counts training data.\n"
    "\n"
    "Example:\n"
    "  tokin-train info eval/psq.bin\n"};

// What a piece adds for its owner: half as the owner sees it, and half as the opponent does.
// Both views are taken as unmirrored: each king is on its owner's right, or on file 5.
static int value_of(const Weights *weights, Feature feature) {
    const Feature seen_by_opponent = features_view(WHITE, NO_SQUARE)->plain[feature];
    return (weights->values[feature] - weights->values[seen_by_opponent]) / (2 * VALUE_UNIT);
}

static int hand_places(PieceType type) {
    return type <= GOLD ? type_count_in_set(type) : 0;
}

static int board_value(const Weights *weights, PieceType type, int rank, int column) {
    return value_of(
        weights, feature_on_board(piece_of(BLACK, type), square_at(FILE_COUNT - 1 - column, rank)));
}

static void print_piece(const Weights *weights, PieceType type) {
    printf("\n%s\n     9     8     7     6     5     4     3     2     1\n", type_name(type));
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        const bool is_dead = bitboard_has(bitboard_dead_ends(BLACK, type), square_at(0, rank));
        for (int column = 0; column < FILE_COUNT; column++) {
            if (is_dead)
                printf("     .");
            else
                printf("%6d", board_value(weights, type, rank, column));
        }
        printf("  %c\n", 'a' + rank);
    }
    for (int copy = 0; copy < hand_places(type); copy++)
        printf("%s %d%s", copy == 0 ? "in hand, each copy:" : "",
               value_of(weights, feature_in_hand(BLACK, type, copy)),
               copy + 1 == hand_places(type) ? "\n" : "");
}

static void print_piece_as_json(const Weights *weights, PieceType type) {
    printf("%s\"%s\":{\"board\":[", type == PAWN ? "" : ",", type_name(type));
    for (int i = 0; i < SQUARE_COUNT; i++)
        printf("%s%d", i ? "," : "", board_value(weights, type, i / FILE_COUNT, i % FILE_COUNT));
    printf("],\"hand\":[");
    for (int copy = 0; copy < hand_places(type); copy++)
        printf("%s%d", copy ? "," : "", value_of(weights, feature_in_hand(BLACK, type, copy)));
    printf("]}");
}

static bool describe_weights(const char *path, bool json, Error *error) {
    Weights weights;
    if (!weights_load(&weights, path, error))
        return false;
    int lanes[MAX_LANES];
    printf(json ? "{\"version\":%d,\"features\":%d,\"lanes\":%d,\"lanes_in_use\":%d,\"scale\":%d,"
                  "\"tempo\":%d,"
                  "\"checksum\":\"%08" PRIx32 "\",\"pieces\":{"
                : "weights, format %d: %d features, %d lanes (%d in use), scale %d, tempo %d, "
                  "checksum %08" PRIx32 "\n",
           WEIGHTS_VERSION, weights.features, weights.lanes, lanes_in_use(&weights, lanes),
           weights.scale, weights.tempo, weights.checksum);
    if (!json)
        printf("Values are centipawns for Black's pieces, with each king on its own right.%s\n",
               weights.lanes > 0 ? "\nThe lanes and the squares round the kings add much to them."
                                 : "");
    for (PieceType type = PAWN; type <= DRAGON; type++)
        (json ? print_piece_as_json : print_piece)(&weights, type);
    if (json)
        puts("}}");
    weights_destroy(&weights);
    return true;
}

static bool describe_data(const char *path, bool json, Error *error) {
    Source source;
    if (!source_open(&source, path, error))
        return false;
    LabelledGame game = {0};
    uint64_t results[RESULT_DRAW + 1] = {0};
    uint64_t positions = 0;
    uint64_t scored = 0;
    Calibration calibration = {0};
    ReadStatus status;
    while ((status = source_next(&source, &game, error)) == READ_GAME) {
        results[game.result]++;
        positions += game.length;
        calibration_add(&calibration, &game);
        for (size_t i = 0; i < game.length; i++)
            scored += game.labels[i].score != SCORE_NONE;
    }
    if (status != READ_FAILED)
        printf(json ? "{\"games\":%" PRIu64 ",\"positions\":%" PRIu64 ",\"scored\":%" PRIu64
                      ",\"black_wins\":%" PRIu64 ",\"white_wins\":%" PRIu64 ",\"draws\":%" PRIu64
                    : "training data: %" PRIu64 " games, %" PRIu64 " positions, %" PRIu64
                      " with scores; Black won %" PRIu64 ", White %" PRIu64 ", %" PRIu64 " drawn\n",
               source.games_read, positions, scored, results[RESULT_BLACK_WINS],
               results[RESULT_WHITE_WINS], results[RESULT_DRAW]);
    const int scale = calibration_scale(&calibration);
    if (status != READ_FAILED && (json || scale > 0))
        printf(json ? ",\"scale\":%d}\n"
                    : "The scores predict the results best as 1/(1+exp(-cp/%d)).\n",
               scale);
    labelled_game_destroy(&game);
    source_close(&source);
    return status == READ_END;
}

// Standard input can be read only once, so it is taken for weights.
static bool holds_weights(const char *path) {
    if (path_is_standard_stream(path) || path_kind(path) != PATH_FILE)
        return true;
    Error unused;
    FILE *file = file_open(path, "rb", &unused);
    uint8_t start[8];
    const bool has_magic = file && weights_have_magic(start, fread(start, 1, sizeof start, file));
    file_close(file);
    return has_magic;
}

int info_main(int count, char **arguments) {
    bool json = false;
    const Flag flags[] = {{"--json", .present = &json}, {0}};
    if (program_parse_flags(&program, flags, count, arguments) != 1)
        program_refuse(&program, "one file is needed");
    Error error;
    const char *path = arguments[0];
    const bool ok = (holds_weights(path) ? describe_weights : describe_data)(path, json, &error);
    return program_finish(&program, ok, &error);
}

#include "cli/arguments.h"
#include "eval/weights_file.h"
#include "os/file.h"
#include "record/json.h"
#include "shogi/movegen.h"
#include "train/calibration.h"
#include "train/commands.h"
#include "train/model.h"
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
    const Feature seen_by_opponent = weights->map->by_king[WHITE][NO_SQUARE]->plain[feature];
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
    printf("\n%s\n     9     8     7     6     5     4     3     2     1\n", tr(type_name(type)));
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
        printf("%s %d%s", copy == 0 ? tr("in hand, each copy:") : "",
               value_of(weights, feature_in_hand(BLACK, type, copy)),
               copy + 1 == hand_places(type) ? "\n" : "");
}

static void write_piece(JsonWriter *json, const Weights *weights, PieceType type) {
    json_begin_object(json, type_name(type));
    json_begin_array(json, "board");
    for (int i = 0; i < SQUARE_COUNT; i++)
        json_write_int(json, NULL, board_value(weights, type, i / FILE_COUNT, i % FILE_COUNT));
    json_end_array(json);
    json_begin_array(json, "hand");
    for (int copy = 0; copy < hand_places(type); copy++)
        json_write_int(json, NULL, value_of(weights, feature_in_hand(BLACK, type, copy)));
    json_end_array(json);
    json_end_object(json);
}

static int count_in_use(const Weights *weights) {
    int neurons[TOKIN_MAX_WIDTH];
    return neurons_in_use(weights, neurons);
}

static void write_weights(JsonWriter *json, const Weights *weights) {
    char checksum[16];
    snprintf(checksum, sizeof checksum, "%08" PRIx32, weights->checksum);
    json_write_string(json, "shape", shape_name(weights->shape).text);
    json_write_int(json, "features", feature_sets[weights->shape.features].rows);
    json_write_int(json, "lanes", weights->shape.width);
    json_write_string(json, "checksum", checksum);
    if (!weights_are_tokins(weights)) {
        json_write_int(json, "fv_scale", weights->fv_scale);
        return;
    }
    json_write_int(json, "version", own_format_version(weights->shape));
    json_write_int(json, "lanes_in_use", count_in_use(weights));
    json_write_int(json, "scale", weights->scale);
    json_write_int(json, "tempo", weights->tempo);
    json_begin_object(json, "pieces");
    for (PieceType type = PAWN; type <= DRAGON; type++)
        write_piece(json, weights, type);
    json_end_object(json);
}

static void print_weights(const Weights *weights) {
    const Shape shape = weights->shape;
    if (!weights_are_tokins(weights)) {
        printf(tr("YaneuraOu network: %s, FV_SCALE %d\n"), shape_name(shape).text,
               weights->fv_scale);
        return;
    }
    printf(tr("weights, format %d: %d features, %d lanes (%d in use), "), own_format_version(shape),
           feature_sets[shape.features].rows, shape.width, count_in_use(weights));
    if (shape.stack_count > 0)
        printf(tr("hidden layers %d,%d, "), shape.hidden[0], shape.hidden[1]);
    else
        printf(tr("scale %d, tempo %d, "), weights->scale, weights->tempo);
    printf(tr("checksum %08" PRIx32 "\n"
              "Values are centipawns for Black's pieces, with each king on its own right.\n%s"),
           weights->checksum,
           shape.width > 0 ? tr("The lanes and the squares round the kings add much to them.\n")
                           : "");
    for (PieceType type = PAWN; type <= DRAGON; type++)
        print_piece(weights, type);
}

// In these two, `json` is NULL for text.
static bool describe_weights(const char *path, JsonWriter *json, Error *error) {
    Weights weights;
    if (!weights_load(&weights, path, error))
        return false;
    if (json)
        write_weights(json, &weights);
    else
        print_weights(&weights);
    weights_destroy(&weights);
    return true;
}

static bool describe_data(const char *path, JsonWriter *json, Error *error) {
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
    const int scale = calibration_scale(&calibration);
    if (status != READ_FAILED && json) {
        json_write_uint(json, "games", source.games_read);
        json_write_uint(json, "positions", positions);
        json_write_uint(json, "scored", scored);
        json_write_uint(json, "black_wins", results[RESULT_BLACK_WINS]);
        json_write_uint(json, "white_wins", results[RESULT_WHITE_WINS]);
        json_write_uint(json, "draws", results[RESULT_DRAW]);
        json_write_int(json, "scale", scale);
    } else if (status != READ_FAILED) {
        printf(tr("training data: %" PRIu64 " games, %" PRIu64 " positions, %" PRIu64
                  " with scores; Black won %" PRIu64 ", White %" PRIu64 ", %" PRIu64 " drawn\n"),
               source.games_read, positions, scored, results[RESULT_BLACK_WINS],
               results[RESULT_WHITE_WINS], results[RESULT_DRAW]);
        if (scale > 0)
            printf(tr("The scores predict the results best as 1/(1+exp(-cp/%d)).\n"), scale);
    }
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
    Text line = {0};
    JsonWriter writer = {.text = &line};
    json_begin_object(&writer, NULL);
    const bool ok = (holds_weights(path) ? describe_weights
                                         : describe_data)(path, json ? &writer : NULL, &error);
    json_end_object(&writer);
    if (json && writer.text->length > strlen("{}"))
        puts(line.data);
    text_destroy(&line);
    return program_finish(&program, ok, &error);
}

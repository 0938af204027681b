#include "train/source.h"

#include "eval/weights_file.h"
#include "os/file.h"
#include "train/packed_sfen.h"

#include <inttypes.h>
#include <string.h>

static bool ends_with(const char *string, const char *ending) {
    const size_t length = strlen(string);
    return length >= strlen(ending) && strcmp(string + length - strlen(ending), ending) == 0;
}

static bool open_by_content(Source *source, Error *error) {
    uint8_t start[8] = {0};
    const size_t size = fread(start, 1, sizeof start, source->file);
    rewind(source->file);
    if (data_has_magic(start, size)) {
        uint32_t recipe;
        source->kind = SOURCE_TOKIN;
        return data_read_header(source->file, &recipe, error);
    }
    if (weights_have_magic(start, size))
        return FAIL(error, "holds weights, not training data");
    if (memcmp(start, "\3757zXZ", 5) == 0 || memcmp(start, "\37\213\10", 3) == 0)
        return FAIL(error, "is compressed; unpack it first");
    if (!ends_with(source->path, ".psv") && !ends_with(source->path, ".bin"))
        return true;
    source->kind = SOURCE_PACKED_SFEN;
    const uint64_t length = file_size(source->file);
    rewind(source->file);
    return length % PACKED_SFEN_SIZE == 0 ||
           FAIL(error, "truncated: record %" PRIu64 " has %d bytes where PackedSfenValue has %d",
                length / PACKED_SFEN_SIZE + 1, (int)(length % PACKED_SFEN_SIZE), PACKED_SFEN_SIZE);
}

bool source_open(Source *source, const char *path, Error *error) {
    *source = (Source){.path = path, .kind = SOURCE_GAME_LIST};
    if (!game_list_open(&source->list, path, error))
        return false;
    source->file = source->list.lines.file;
    if (source->file == stdin || path_kind(path) != PATH_FILE || open_by_content(source, error))
        return true;
    source_close(source);
    return FAIL_AT(error, "%s", path);
}

void source_close(Source *source) {
    game_list_close(&source->list);
    text_destroy(&source->buffer);
}

static ReadStatus next_packed(Source *source, LabelledGame *game, Error *error) {
    uint8_t record[PACKED_SFEN_SIZE];
    const size_t size = fread(record, 1, sizeof record, source->file);
    if (size == 0 && !ferror(source->file))
        return READ_END;
    if (size < sizeof record) {
        error_format(error, "truncated: %zu bytes where PackedSfenValue has %zu", size,
                     sizeof record);
        return READ_FAILED;
    }
    if (!packed_sfen_read(record, game, error)) {
        error_locate(error, "not a PackedSfenValue");
        return READ_FAILED;
    }
    source->packed_game += game->start.move_number <= source->last_move_number;
    source->last_move_number = game->start.move_number;
    game->number = source->packed_game;
    return READ_GAME;
}

static ReadStatus next_listed(Source *source, LabelledGame *game, Error *error) {
    const GameListStatus status = game_list_next(&source->list, error);
    if (status != GAME_LIST_READ)
        return status == GAME_LIST_END ? READ_END : READ_FAILED;
    labelled_game_set(game, &source->list.game);
    game->number = source->games_read++;
    game->result = source->list.result;
    return READ_GAME;
}

ReadStatus source_next(Source *source, LabelledGame *game, Error *error) {
    if (source->kind == SOURCE_GAME_LIST)
        return next_listed(source, game, error);
    const ReadStatus status = source->kind == SOURCE_TOKIN
                                  ? data_read_game(source->file, &source->buffer, game, error)
                                  : next_packed(source, game, error);
    if (status == READ_GAME)
        source->games_read++;
    else if (status != READ_END)
        error_locate(error, "%s: record %" PRIu64, source->path, source->games_read + 1);
    return status;
}

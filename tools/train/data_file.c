#include "train/data_file.h"

#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t magic[8] = {'T', 'O', 'K', 'I', 'N', 'D', 'A', 'T'};

enum { VERSION_AT = 8, RECIPE_AT = 12 };

// A record is the size and the checksum of its body, then the body.
enum { PREFIX_SIZE = 8, RESULT_AT = 8, SFEN_AT = 9, LABEL_SIZE = 4, TACTICAL_BIT = 1 << 15 };
enum { MAX_BODY_SIZE = SFEN_AT + sizeof(SfenText) + (size_t)LABEL_SIZE * MAX_GAME_PLIES };

bool data_has_magic(const uint8_t *bytes, size_t size) {
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

bool data_read_header(FILE *file, uint32_t *recipe, Error *error) {
    uint8_t header[DATA_HEADER_SIZE];
    const size_t size = fread(header, 1, sizeof header, file);
    if (!data_has_magic(header, size))
        return FAIL(error, "not a Tokin training data file");
    if (size < sizeof header)
        return FAIL(error, "truncated: the header is incomplete");
    const unsigned version = (unsigned)bytes_get(header + VERSION_AT, 4);
    if (version != DATA_VERSION)
        return FAIL(error, "data format version %u is not known to this Tokin, which reads %d",
                    version, DATA_VERSION);
    *recipe = (uint32_t)bytes_get(header + RECIPE_AT, 4);
    return true;
}

static bool parse_body(const uint8_t *body, size_t size, LabelledGame *game, Error *error) {
    const uint8_t *end = body + size;
    const uint8_t *sfen_end = memchr(body + SFEN_AT, '\0', size - SFEN_AT);
    if (!sfen_end || (end - sfen_end - 1) % LABEL_SIZE != 0 || body[RESULT_AT] > RESULT_DRAW)
        return FAIL(error, "damaged: the record is malformed");
    game->number = bytes_get(body, 8);
    game->result = (GameResult)body[RESULT_AT];
    game->length = 0;
    if (!sfen_parse((const char *)body + SFEN_AT, &game->start, error))
        return false;

    Position position = game->start;
    for (const uint8_t *at = sfen_end + 1; at < end; at += LABEL_SIZE) {
        const unsigned bits = (unsigned)bytes_get(at, 2);
        const Move move = (Move)(bits % TACTICAL_BIT);
        if (!legality_allows(&position, move))
            return FAIL(error, "damaged: move %zu is illegal", game->length + 1);
        position_play(&position, move);
        labelled_game_add(game, (Label){move, (int16_t)bytes_get(at + 2, 2), bits >= TACTICAL_BIT});
    }
    return true;
}

static ReadStatus ended_early(FILE *file, Error *error) {
    error_format(error, "%s",
                 ferror(file) ? error_cause(errno) : tr("truncated in the middle of a game"));
    return ferror(file) ? READ_FAILED : READ_CUT_SHORT;
}

ReadStatus data_read_game(FILE *file, Text *buffer, LabelledGame *game, Error *error) {
    uint8_t prefix[PREFIX_SIZE];
    const size_t got = fread(prefix, 1, sizeof prefix, file);
    if (got < sizeof prefix)
        return got == 0 && !ferror(file) ? READ_END : ended_early(file, error);
    const size_t size = bytes_get(prefix, 4);
    if (size <= SFEN_AT || size > MAX_BODY_SIZE) {
        error_format(error, "damaged: a record claims %zu bytes", size);
        return READ_FAILED;
    }

    buffer->data = memory_grow(buffer->data, &buffer->capacity, size, 1);
    uint8_t *body = (uint8_t *)buffer->data;
    if (fread(body, 1, size, file) < size)
        return ended_early(file, error);
    if (bytes_checksum(body, size) != bytes_get(prefix + 4, 4)) {
        error_format(error, "damaged: the checksum does not match");
        return READ_FAILED;
    }
    return parse_body(body, size, game, error) ? READ_GAME : READ_FAILED;
}

static int compare_numbers(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool take_stock(DataWriter *writer, uint32_t recipe, Error *error) {
    uint32_t found;
    if (!data_read_header(writer->file, &found, error))
        return false;
    if (found != recipe)
        return FAIL(error, "was begun with other settings; repeat them, or choose another file");

    LabelledGame game = {0};
    size_t capacity = 0;
    uint64_t whole = DATA_HEADER_SIZE;
    ReadStatus status;
    while ((status = data_read_game(writer->file, &writer->buffer, &game, error)) == READ_GAME) {
        writer->earlier =
            memory_grow(writer->earlier, &capacity, writer->earlier_count + 1, sizeof(uint64_t));
        writer->earlier[writer->earlier_count++] = game.number;
        whole = file_offset(writer->file);
    }
    labelled_game_destroy(&game);
    if (status == READ_FAILED)
        return FAIL_AT(error, "game %zu", writer->earlier_count + 1);
    if (writer->earlier_count > 0)
        qsort(writer->earlier, writer->earlier_count, sizeof(uint64_t), compare_numbers);
    if (!file_truncate(writer->file, whole) || fseek(writer->file, 0, SEEK_END) != 0)
        return FAIL(error, "cannot write: %s", error_cause(errno));
    return true;
}

bool data_writer_open(DataWriter *writer, const char *path, uint32_t recipe, Error *error) {
    *writer = (DataWriter){.path = path};
    if (path_kind(path) == PATH_DEVICE || path_is_standard_stream(path))
        return FAIL(error, "%s: training data must go to an ordinary file", path);
    if (path_kind(path) == PATH_MISSING) {
        uint8_t header[DATA_HEADER_SIZE];
        memcpy(header, magic, sizeof magic);
        bytes_put(header + VERSION_AT, 4, DATA_VERSION);
        bytes_put(header + RECIPE_AT, 4, recipe);
        if (!file_write_whole(path, header, sizeof header, error))
            return false;
    }
    writer->file = file_open(path, "r+b", error);
    if (!writer->file)
        return false;
    const bool ok = file_try_lock(writer->file) ? take_stock(writer, recipe, error)
                                                : FAIL(error, "another run is writing to it");
    if (!ok)
        data_writer_close(writer);
    return ok || FAIL_AT(error, "%s", path);
}

bool data_writer_has(const DataWriter *writer, uint64_t number) {
    return writer->earlier_count > 0 &&
           bsearch(&number, writer->earlier, writer->earlier_count, sizeof number, compare_numbers);
}

static void append_number(Text *buffer, int size, uint64_t value) {
    uint8_t bytes[8];
    bytes_put(bytes, size, value);
    text_append_bytes(buffer, bytes, (size_t)size);
}

bool data_writer_add(DataWriter *writer, const LabelledGame *game, Error *error) {
    Text *buffer = &writer->buffer;
    text_clear(buffer);
    append_number(buffer, PREFIX_SIZE, 0);
    append_number(buffer, 8, game->number);
    append_number(buffer, 1, game->result);
    text_append(buffer, sfen_of_position(&game->start).text);
    text_append_char(buffer, '\0');
    for (size_t i = 0; i < game->length; i++) {
        const Label *label = &game->labels[i];
        append_number(buffer, 2, label->move + (label->is_tactical ? TACTICAL_BIT : 0U));
        append_number(buffer, 2, (uint16_t)label->score);
    }
    uint8_t *record = (uint8_t *)buffer->data;
    const size_t size = buffer->length - PREFIX_SIZE;
    bytes_put(record, 4, size);
    bytes_put(record + 4, 4, bytes_checksum(record + PREFIX_SIZE, size));
    if (fwrite(record, 1, buffer->length, writer->file) < buffer->length ||
        fflush(writer->file) != 0)
        return FAIL(error, "%s: cannot write: %s", writer->path, error_cause(errno));
    return true;
}

void data_writer_close(DataWriter *writer) {
    file_close(writer->file);
    text_destroy(&writer->buffer);
    free(writer->earlier);
    *writer = (DataWriter){0};
}

#include "book/learning.h"

#include "os/bytes.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/line_reader.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define FAMILY "tokin-lesson-"
#define TAG FAMILY "1"

enum { LOCK_TRIES = 1000, LOCK_PAUSE_MS = 2, LARGEST_FILE = 256 << 20, MAX_TITLE_LINES = 10 };

static const char *const kind_names[LEARNING_KIND_COUNT] = {"result", "regret", "lost-line"};

static uint32_t checksum_of(StringView text) {
    return bytes_checksum((const uint8_t *)text.start, text.length);
}

void learning_add(LearningFile *learning, LearningKind kind, const Position *position,
                  BookMove move) {
    Text body = {0};
    text_format(&body, "%s %s %s %d %d %" PRIu32 " %s", kind_names[kind],
                sfen_of_move(move.move).text, move.reply ? sfen_of_move(move.reply).text : "none",
                move.score, move.depth, learning->weights, sfen_of_position(position).text);
    text_format(&learning->unsaved, TAG " %" PRIu32 " %s\n", checksum_of(view_of(body.data)),
                body.data);
    text_destroy(&body);
}

static void remember(LearningFile *learning, LearningKind kind, const Position *position,
                     BookMove move) {
    if (kind == LEARNING_RESULT) {
        BookEntry *entry = book_table_add(&learning->results, position);
        entry->count = entry->count > 0 && entry->moves[0].depth > move.depth;
        if (entry->count == 0)
            book_entry_merge(entry, move);
        return;
    }
    move.is_forbidden = kind == LEARNING_LOST_LINE;
    BookMove *known = book_entry_merge(book_table_add(&learning->regrets, position), move);
    known->score = (int16_t)min_int(known->score, move.score);
}

// A line that a kill cut short fails its checksum, and is passed over.
static void read_entry(LearningFile *learning, const char *line) {
    int64_t checksum;
    if (!view_is(word_next(&line), TAG) || !view_to_int64(word_next(&line), &checksum) ||
        checksum != checksum_of(word_rest(line)))
        return;
    const StringView name = word_next(&line);
    LearningKind kind = LEARNING_RESULT;
    while (kind < LEARNING_KIND_COUNT && !view_is(name, kind_names[kind]))
        kind++;
    const Move move = sfen_parse_move(word_next(&line));
    const Move reply = sfen_parse_move(word_next(&line));
    int64_t score, depth, weights;
    Position position;
    Error unused;
    if (kind < LEARNING_KIND_COUNT && view_to_int64(word_next(&line), &score) &&
        view_to_int64(word_next(&line), &depth) && view_to_int64(word_next(&line), &weights) &&
        (kind != LEARNING_RESULT || weights == learning->weights) &&
        sfen_parse(line, &position, &unused) && legality_allows(&position, move))
        remember(
            learning, kind, &position,
            (BookMove){
                .move = move, .reply = reply, .score = (int16_t)score, .depth = (uint8_t)depth});
}

// Whether the line starts with our tag, or is as much of it as a kill left.
static bool has_our_tag(const char *line) {
    const StringView all = word_rest(line);
    return view_is(word_peek(line), TAG) ||
           (all.length > 0 && strncmp(all.start, TAG, all.length) == 0);
}

static bool read_new_lines(LearningFile *learning, FILE *file, Error *error) {
    if (file_size(file) > LARGEST_FILE)
        return FAIL(error, "longer than the limit of %d bytes", LARGEST_FILE);
    // The user may have removed or replaced it meanwhile.
    if (file_size(file) < learning->bytes_read)
        learning->bytes_read = 0;
    LineReader reader = {.file = file};
    bool is_ours = learning->bytes_read > 0;
    size_t written_lines = 0;
    bool ok =
        file_seek(file, learning->bytes_read) || FAIL(error, "cannot read: %s", strerror(errno));
    LineStatus status = LINE_END;
    while (ok && (is_ours || written_lines < MAX_TITLE_LINES) &&
           (status = line_reader_next(&reader)) == LINE_READ) {
        const StringView tag = word_peek(text_string(&reader.line));
        const bool is_tagged = has_our_tag(text_string(&reader.line));
        is_ours |= is_tagged;
        written_lines += tag.length > 0;
        if (!is_tagged && strncmp(tag.start, FAMILY, strlen(FAMILY)) == 0)
            ok = FAIL(error, "the format '%.*s' is not known to this Tokin, which reads " TAG,
                      VIEW_ARGS(tag));
        read_entry(learning, text_string(&reader.line));
    }
    if (ok && (status == LINE_TOO_LONG || (written_lines > 0 && !is_ours)))
        ok = FAIL(error, "not a Tokin learning file");
    if (ok && reader.units != LINES_OF_BYTES)
        ok = FAIL(error, "was saved as UTF-16, to which no line can be added; save it as UTF-8");
    learning->bytes_read = ok ? file_offset(file) : learning->bytes_read;
    line_reader_destroy(&reader);
    return ok;
}

static bool append_unsaved(LearningFile *learning, FILE *file, Error *error) {
    // The blank line first ends whatever a kill may have left unfinished.
    if (fseek(file, 0, SEEK_END) != 0 || fprintf(file, "\n%s", learning->unsaved.data) < 0 ||
        !file_sync(file))
        return FAIL(error, "cannot write: %s", strerror(errno));
    text_clear(&learning->unsaved);
    return true;
}

bool learning_sync(LearningFile *learning, Error *error) {
    FILE *file = file_open(learning->path.data, "a+b", error);
    if (!file)
        return false;
    bool ok = file_try_lock(file);
    for (int i = 0; i < LOCK_TRIES && !ok; i++) {
        clock_sleep(LOCK_PAUSE_MS);
        ok = file_try_lock(file);
    }
    ok = (ok || FAIL(error, "another program keeps it locked")) &&
         read_new_lines(learning, file, error);
    if (ok && learning->unsaved.length > 0)
        ok = append_unsaved(learning, file, error) && read_new_lines(learning, file, error);
    file_close(file);
    return ok || FAIL_AT(error, "%s", learning->path.data);
}

bool learning_open(LearningFile *learning, const char *path, uint32_t weights, Error *error) {
    *learning = (LearningFile){.weights = weights};
    text_append(&learning->path, path);
    const bool ok = learning_sync(learning, error);
    if (!ok)
        learning_close(learning);
    return ok;
}

void learning_close(LearningFile *learning) {
    text_destroy(&learning->path);
    text_destroy(&learning->unsaved);
    book_table_destroy(&learning->results);
    book_table_destroy(&learning->regrets);
    *learning = (LearningFile){0};
}

#include "book/lessons.h"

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

static const char *const kind_names[LESSON_KIND_COUNT] = {"result", "regret", "lost-line"};

static uint32_t checksum_of(Word text) {
    return bytes_checksum((const uint8_t *)text.start, text.length);
}

void lessons_add(Lessons *lessons, LessonKind kind, const Position *position, BookMove move) {
    Text body = {0};
    text_format(&body, "%s %s %s %d %d %" PRIu32 " %s", kind_names[kind],
                sfen_of_move(move.move).text, move.reply ? sfen_of_move(move.reply).text : "none",
                move.score, move.depth, lessons->weights, sfen_of_position(position).text);
    text_format(&lessons->unsaved, TAG " %" PRIu32 " %s\n", checksum_of(word_of(body.data)),
                body.data);
    text_destroy(&body);
}

static void remember(Lessons *lessons, LessonKind kind, const Position *position, BookMove move) {
    if (kind == LESSON_RESULT) {
        BookEntry *entry = book_table_add(&lessons->results, position);
        entry->count = entry->count > 0 && entry->moves[0].depth > move.depth;
        if (entry->count == 0)
            book_entry_merge(entry, move);
        return;
    }
    move.is_forbidden = kind == LESSON_LOST_LINE;
    BookMove *known = book_entry_merge(book_table_add(&lessons->regrets, position), move);
    known->score = (int16_t)min_int(known->score, move.score);
}

// A line that a kill cut short fails its checksum, and is passed over.
static void read_lesson(Lessons *lessons, const char *line) {
    int64_t checksum;
    if (!word_is(word_next(&line), TAG) || !word_to_int64(word_next(&line), &checksum) ||
        checksum != checksum_of(word_rest(line)))
        return;
    const Word name = word_next(&line);
    LessonKind kind = LESSON_RESULT;
    while (kind < LESSON_KIND_COUNT && !word_is(name, kind_names[kind]))
        kind++;
    const Move move = sfen_parse_move(word_next(&line));
    const Move reply = sfen_parse_move(word_next(&line));
    int64_t score, depth, weights;
    Position position;
    Error unused;
    if (kind < LESSON_KIND_COUNT && word_to_int64(word_next(&line), &score) &&
        word_to_int64(word_next(&line), &depth) && word_to_int64(word_next(&line), &weights) &&
        (kind != LESSON_RESULT || weights == lessons->weights) &&
        sfen_parse(line, &position, &unused) && legality_allows(&position, move))
        remember(
            lessons, kind, &position,
            (BookMove){
                .move = move, .reply = reply, .score = (int16_t)score, .depth = (uint8_t)depth});
}

// Whether the line starts with our tag, or is as much of it as a kill left.
static bool has_our_tag(const char *line) {
    const Word all = word_rest(line);
    return word_is(word_peek(line), TAG) ||
           (all.length > 0 && strncmp(all.start, TAG, all.length) == 0);
}

static bool read_news(Lessons *lessons, FILE *file, Error *error) {
    if (file_size(file) > LARGEST_FILE)
        return FAIL(error, "longer than the limit of %d bytes", LARGEST_FILE);
    // The user may have removed or replaced it meanwhile.
    if (file_size(file) < lessons->bytes_read)
        lessons->bytes_read = 0;
    LineReader reader = {.file = file};
    bool is_ours = lessons->bytes_read > 0;
    size_t written_lines = 0;
    bool ok =
        file_seek(file, lessons->bytes_read) || FAIL(error, "cannot read: %s", strerror(errno));
    LineStatus status = LINE_END;
    while (ok && (is_ours || written_lines < MAX_TITLE_LINES) &&
           (status = line_reader_next(&reader)) == LINE_READ) {
        const Word tag = word_peek(text_string(&reader.line));
        const bool is_tagged = has_our_tag(text_string(&reader.line));
        is_ours |= is_tagged;
        written_lines += tag.length > 0;
        if (!is_tagged && strncmp(tag.start, FAMILY, strlen(FAMILY)) == 0)
            ok = FAIL(error, "the format '%.*s' is not known to this Tokin, which reads " TAG,
                      WORD_ARGS(tag));
        read_lesson(lessons, text_string(&reader.line));
    }
    if (ok && (status == LINE_TOO_LONG || (written_lines > 0 && !is_ours)))
        ok = FAIL(error, "not a Tokin learning file");
    if (ok && reader.units != LINES_OF_BYTES)
        ok = FAIL(error, "was saved as UTF-16, to which no line can be added; save it as UTF-8");
    lessons->bytes_read = ok ? file_offset(file) : lessons->bytes_read;
    line_reader_destroy(&reader);
    return ok;
}

static bool append_unsaved(Lessons *lessons, FILE *file, Error *error) {
    // The blank line first ends whatever a kill may have left unfinished.
    if (fseek(file, 0, SEEK_END) != 0 || fprintf(file, "\n%s", lessons->unsaved.data) < 0 ||
        !file_sync(file))
        return FAIL(error, "cannot write: %s", strerror(errno));
    text_clear(&lessons->unsaved);
    return true;
}

bool lessons_sync(Lessons *lessons, Error *error) {
    FILE *file = file_open(lessons->path.data, "a+b", error);
    if (!file)
        return false;
    bool ok = file_try_lock(file);
    for (int i = 0; i < LOCK_TRIES && !ok; i++) {
        clock_sleep(LOCK_PAUSE_MS);
        ok = file_try_lock(file);
    }
    ok = (ok || FAIL(error, "another program keeps it locked")) && read_news(lessons, file, error);
    if (ok && lessons->unsaved.length > 0)
        ok = append_unsaved(lessons, file, error) && read_news(lessons, file, error);
    file_close(file);
    return ok || FAIL_AT(error, "%s", lessons->path.data);
}

bool lessons_open(Lessons *lessons, const char *path, uint32_t weights, Error *error) {
    *lessons = (Lessons){.weights = weights};
    text_append(&lessons->path, path);
    const bool ok = lessons_sync(lessons, error);
    if (!ok)
        lessons_close(lessons);
    return ok;
}

void lessons_close(Lessons *lessons) {
    text_destroy(&lessons->path);
    text_destroy(&lessons->unsaved);
    book_table_destroy(&lessons->results);
    book_table_destroy(&lessons->regrets);
    *lessons = (Lessons){0};
}

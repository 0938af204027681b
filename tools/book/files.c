// Reads the books that a command is given, and writes the one that it makes.
#include "book/commands.h"
#include "book/sbk.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/formats.h"
#include "record/json.h"
#include "record/writer.h"

#include <stdlib.h>
#include <string.h>

const char *book_path(const char *argument) {
    return strcmp(argument, "built-in") == 0 ? "" : argument;
}

static const struct {
    const char *name, *extension; // the first is for --to
} formats[BOOK_AS_UNNAMED] = {
    [BOOK_AS_BINARY] = {"book", "book"}, [BOOK_AS_DB] = {"db", "db"},
    [BOOK_AS_TEXT] = {"text", "tbk"},    [BOOK_AS_YBB] = {"ybb", "ybb"},
    [BOOK_AS_SBK] = {"sbk", "sbk"},      [BOOK_AS_APERY] = {"apery", "bin"}};

void output_choose_format(const Program *program, BookOutput *output, const char *asked) {
    const char *path = output->path;
    const bool is_plain_text = path_has_extension(path, "txt");
    BookFormat named = is_plain_text && !asked ? BOOK_AS_TEXT : BOOK_AS_UNNAMED;
    BookFormat chosen = BOOK_AS_UNNAMED;
    for (BookFormat format = 0; format < BOOK_AS_UNNAMED; format++) {
        named = path_has_extension(path, formats[format].extension) ? format : named;
        chosen = asked && strcmp(asked, formats[format].name) == 0 ? format : chosen;
    }
    if (named == BOOK_AS_UNNAMED && !is_plain_text &&
        format_of_path(path, &(Encoding){0}) != FORMAT_COUNT)
        program_refuse(program,
                       "'%s': a book can be written as .book, .db, .ybb, .sbk, .bin, .tbk or .txt",
                       path);
    if (asked && chosen == BOOK_AS_UNNAMED)
        program_refuse(program, "--to must be book, db, ybb, sbk, apery or text, not '%s'", asked);

    if (asked)
        output->format = chosen;
    else if (named != BOOK_AS_UNNAMED)
        output->format = named;
    else if (path_is_standard_stream(path))
        output->format = BOOK_AS_DB;
    if (named != BOOK_AS_UNNAMED && named != output->format)
        program_refuse(program, "--to %s does not agree with the name '%s'", asked, path);
}

void note_faults(const BookFaults *faults) {
    if (faults->count > 0 && faults->first_richer_line > 0)
        program_note("tokin-book", "%s (lines passed over: %zu)", faults->first.message,
                     faults->count);
    else if (faults->count > 0)
        program_note("tokin-book", "%s (moves or positions passed over: %zu)",
                     faults->first.message, faults->count);
}

bool output_replaces(const BookOutput *output, const char *input) {
    return path_kind(output->path) == PATH_FILE && paths_are_same(input, output->path);
}

bool read_book(const char *argument, const BookOutput *output, BookTable *table, Error *error) {
    const char *path = book_path(argument);
    const bool is_replaced = output_replaces(output, path);
    if (is_replaced && output->format != BOOK_AS_BINARY && output->format != BOOK_AS_DB)
        return FAIL(error, "writing '%s' would overwrite the input with less", output->path);
    BookFaults faults = {0};
    if (!book_load(path, table, &faults, error))
        return false;
    if (is_replaced && faults.first_richer_line > 0)
        return FAIL(
            error,
            "%s:%zu: writing over this input would lose what the line holds, since comments "
            "and broken lines are not kept; give --out another name",
            path, faults.first_richer_line);
    note_faults(&faults);
    return true;
}

static int compare_move_numbers(const void *left, const void *right) {
    const BookEntry *a = left;
    const BookEntry *b = right;
    return a->move_number != b->move_number ? a->move_number - b->move_number
                                            : book_key_compare(&a->key, &b->key);
}

static void write_line(const BookTable *table, const Game *game, size_t number, FILE *file) {
    Record record = {0};
    record_from_game(&record, game);
    char title[32];
    snprintf(title, sizeof title, "Line %zu", number);
    record_set_header(&record, HEADER_TITLE, title);
    Position position = game->start;
    for (size_t i = 0; i < game->length; position_play(&position, game->moves[i++]))
        if (book_entry_find(book_table_find(table, &position), game->moves[i])->is_forbidden)
            record_add_comment(&record, (NodeId)i + 1, view_of("?"));
    Text text = {0};
    psn_write_plain(&record, (WesternStyle){0}, &text);
    fprintf(file, "%s\n", text_string(&text));
    text_destroy(&text);
    record_destroy(&record);
}

// Walks each move once, and writes the line whenever the walk has to turn back.
static void write_text(const BookTable *table, FILE *file) {
    BookEntry *starts = memory_zeroed(table->count, sizeof *starts);
    for (size_t i = 0; i < table->count; i++)
        starts[i] = table->entries[i];
    qsort(starts, table->count, sizeof *starts, compare_move_numbers);
    int *walked = memory_zeroed(table->count + 1, sizeof *walked);
    Game game = {0};
    size_t lines = 0;
    for (size_t i = 0; i < table->count; i++) {
        const Position start = book_entry_position(&starts[i]);
        game_reset(&game, &start);
        for (bool is_new = false;;) {
            const BookEntry *entry = book_table_find(table, &game.position);
            if (entry && walked[entry - table->entries] < entry->count) {
                game_play(&game, entry->moves[walked[entry - table->entries]++].move);
                is_new = true;
                continue;
            }
            if (is_new)
                write_line(table, &game, ++lines, file);
            is_new = false;
            if (game.length == 0)
                break;
            game_rewind(&game, game.length - 1);
        }
    }
    game_destroy(&game);
    free(walked);
    free(starts);
}

static void print_totals(const BookTable *table, bool as_json, FILE *file) {
    size_t positions = 0;
    size_t moves = 0;
    size_t forbidden = 0;
    for (size_t i = 0; i < table->count; i++) {
        const BookEntry *entry = &table->entries[i];
        positions += entry->count > 0;
        moves += (size_t)entry->count;
        for (int j = 0; j < entry->count; j++)
            forbidden += entry->moves[j].is_forbidden;
    }
    if (!as_json) {
        fprintf(file, tr("%zu positions, %zu moves, %zu of them forbidden\n"), positions, moves,
                forbidden);
        return;
    }
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_begin_object(&json, NULL);
    json_write_uint(&json, "positions", positions);
    json_write_uint(&json, "moves", moves);
    json_write_uint(&json, "forbidden", forbidden);
    json_end_object(&json);
    fprintf(file, "%s\n", text.data);
    text_destroy(&text);
}

static bool save(const BookTable *table, const BookOutput *output, Error *error) {
    if (output->format == BOOK_AS_BINARY)
        return binary_book_save(table, output->path, error);
    Draft draft;
    if (!draft_open(&draft, output->path, error))
        return false;
    bool ok = true;
    if (output->format == BOOK_AS_YBB)
        ok = ybb_write(table, draft.stream, error);
    else if (output->format == BOOK_AS_APERY)
        ok = apery_write(table, draft.stream, error);
    else if (output->format == BOOK_AS_SBK)
        sbk_write(table, draft.stream);
    else
        (output->format == BOOK_AS_DB ? db_write : write_text)(table, draft.stream);
    if (ok)
        return draft_commit(&draft, error);
    draft_abandon(&draft);
    return FAIL_AT(error, "%s", output->path);
}

bool write_book(const BookTable *table, const BookOutput *output, Error *error) {
    if (!save(table, output, error))
        return false;
    if (!output->is_quiet)
        print_totals(table, output->json, path_is_standard_output(output->path) ? stderr : stdout);
    return true;
}

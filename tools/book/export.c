#include "book/commands.h"
#include "book/db.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/psn.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Program program = {
    "tokin-book export",
    "Usage: tokin-book export BOOK [--to db|text] [--out FILE]\n"
    "Writes a sorted YaneuraOu book (the default), or lines of play as GNU Shogi's text book has\n"
    "them. Text keeps the moves and their bans, but no counts or scores.\n"
    "\n"
    "Example:\n"
    "  tokin-book export mine.book --to db --out user_book1.db\n"};

// Entries go out in the order of a text, or else of their move numbers.
typedef struct {
    char *sfen;
    const BookEntry *entry;
} Row;

static int compare_sfens(const void *a, const void *b) {
    return strcmp(((const Row *)a)->sfen, ((const Row *)b)->sfen);
}

static int compare_move_numbers(const void *a, const void *b) {
    const int order = ((const Row *)a)->entry->move_number - ((const Row *)b)->entry->move_number;
    return order != 0 ? order : compare_sfens(a, b);
}

static void write_db_move(const BookMove *move, FILE *file) {
    fprintf(file, "%s%s %s ", move->is_forbidden ? DB_FORBIDDEN " " : "",
            sfen_of_move(move->move).text, move->reply ? sfen_of_move(move->reply).text : "none");
    if (move->score == BOOK_NO_SCORE)
        fputs("none", file);
    else
        fprintf(file, "%d", move->score);
    fprintf(file, " %d %" PRIu32 "\n", move->depth, move->count);
}

static void write_db(const BookTable *table, Row *rows, FILE *file) {
    qsort(rows, table->count, sizeof *rows, compare_sfens);
    fputs("#YANEURAOU-DB2016 1.00\n", file);
    for (const Row *row = rows; row < rows + table->count; row++) {
        if (row->entry->count > 0)
            fprintf(file, "sfen %s\n", row->sfen);
        for (int i = 0; i < row->entry->count; i++)
            write_db_move(&row->entry->moves[i], file);
    }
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
            record_add_comment(&record, (NodeId)i + 1, word_of("?"));
    Text text = {0};
    psn_write_plain(&record, (WesternStyle){0}, &text);
    fprintf(file, "%s\n", text_string(&text));
    text_destroy(&text);
    record_destroy(&record);
}

// Walks each move once, and writes the line whenever the walk has to turn back.
static void write_text(const BookTable *table, Row *rows, FILE *file) {
    qsort(rows, table->count, sizeof *rows, compare_move_numbers);
    int *walked = memory_zeroed(table->count + 1, sizeof *walked);
    Game game = {0};
    size_t lines = 0;
    for (const Row *row = rows; row < rows + table->count; row++) {
        const Position start = book_entry_position(row->entry);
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
}

static void write_table(const BookTable *table, bool as_text, FILE *file) {
    Row *rows = memory_zeroed(table->count + 1, sizeof *rows);
    for (size_t i = 0; i < table->count; i++) {
        const Position position = book_entry_position(&table->entries[i]);
        rows[i] = (Row){memory_copy_string(sfen_of_position(&position).text), &table->entries[i]};
    }
    (as_text ? write_text : write_db)(table, rows, file);
    for (size_t i = 0; i < table->count; i++)
        free(rows[i].sfen);
    free(rows);
}

int export_main(int count, char **arguments) {
    const char *format = "db";
    const char *out = NULL;
    const Flag flags[] = {{"--to", .string = &format}, {"--out", .string = &out}, {0}};
    if (program_parse_flags(&program, flags, count, arguments) != 1)
        program_refuse(&program, "one book is needed");
    const bool as_text = strcmp(format, "text") == 0;
    if (!as_text && strcmp(format, "db") != 0)
        program_refuse(&program, "--to must be db or text, not '%s'", format);
    if (as_text)
        program_protect_input(&program, arguments[0], out);

    BookTable table = {0};
    Draft draft = {.stream = stdout};
    Error error;
    bool ok = read_book(arguments[0], &table, &error) && (!out || draft_open(&draft, out, &error));
    if (ok)
        write_table(&table, as_text, draft.stream);
    ok = ok && (!out || draft_commit(&draft, &error));
    book_table_destroy(&table);
    return program_finish(&program, ok, &error);
}

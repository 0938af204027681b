#include "book/commands.h"
#include "cli/printable.h"
#include "record/json.h"
#include "record/notation.h"
#include "shogi/game.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <stdlib.h>

static const Program program = {
    "tokin-book probe",
    "Usage: tokin-book probe BOOK [POSITION] [--json]\n"
    "Lists the book's moves, most played first. POSITION is as in USI, or just the moves\n"
    "from the start. They may be in any notation.\n"
    "\n"
    "Example:\n"
    "  tokin-book probe built-in startpos moves 7g7f 3c3d\n"
    "  tokin-book probe built-in ７六歩 ３四歩\n"};

static int compare_moves(const void *left, const void *right) {
    const BookMove *a = left;
    const BookMove *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->score != b->score ? b->score - a->score : a->move - b->move;
}

static void print_json(const BookMove *move) {
    Text text = {0};
    JsonWriter json = {.text = &text};
    json_begin_object(&json, NULL);
    json_write_string(&json, "move", sfen_of_move(move->move).text);
    if (move->score == BOOK_NO_SCORE)
        json_write_null(&json, "score");
    else
        json_write_int(&json, "score", move->score);
    json_write_int(&json, "depth", move->depth);
    json_write_int(&json, "count", move->count);
    json_write_bool(&json, "forbidden", move->is_forbidden);
    const MoveText reply = sfen_of_move(move->reply);
    json_write_string(&json, "reply", move->reply ? reply.text : NULL);
    json_end_object(&json);
    puts(text.data);
    text_destroy(&text);
}

static void print_row(const Position *position, const BookMove *move) {
    char score[8] = "-";
    if (move->score != BOOK_NO_SCORE)
        snprintf(score, sizeof score, "%d", move->score);
    const Notation notation = {.kind =
                                   language_is_japanese() ? NOTATION_JAPANESE : NOTATION_WESTERN};
    Text written = {0};
    append_padded(&written, language_is_japanese() ? -14 : -8,
                  notation_of_move(notation, position, move->move, NO_MOVE).text);
    printf("%-6s %s %7" PRIu32 " %6s %5d  %s%s\n", sfen_of_move(move->move).text, written.data,
           move->count, score, move->depth, move->reply ? sfen_of_move(move->reply).text : "-",
           move->is_forbidden ? tr("  forbidden") : "");
    text_destroy(&written);
}

static bool probe(const char *path, const Position *position, bool json, Error *error) {
    Book book;
    BookEntry entry = {0};
    const bool ok =
        book_open(&book, book_path(path), error) && book_probe(&book, position, &entry, error);
    if (ok)
        note_faults(&book.faults);
    if (entry.count > 0)
        qsort(entry.moves, (size_t)entry.count, sizeof(BookMove), compare_moves);
    if (ok && !json)
        puts(entry.count > 0 ? tr("move             played  score depth  reply")
                             : tr("not in the book"));
    for (int i = 0; i < entry.count; i++) {
        if (json)
            print_json(&entry.moves[i]);
        else
            print_row(position, &entry.moves[i]);
    }
    book_entry_destroy(&entry);
    book_close(&book);
    return ok;
}

int probe_main(int count, char **arguments) {
    bool json = false;
    const Flag flags[] = {{"--json", .present = &json}, {0}};
    const int word_count = program_parse_flags(&program, flags, count, arguments);
    if (word_count == 0)
        program_refuse(&program, "a book is needed");
    Text words = {0};
    for (int i = 1; i < word_count; i++)
        text_format(&words, "%s ", arguments[i]);
    Game game = {0};
    Error error;
    const bool ok = notation_parse_game(&game, word_count > 1 ? words.data : "startpos", &error) &&
                    probe(arguments[0], &game.position, json, &error);
    game_destroy(&game);
    text_destroy(&words);
    return program_finish(&program, ok, &error);
}

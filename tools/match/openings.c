#include "match/openings.h"

#include "book/book.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/random.h"
#include "record/reader.h"
#include "record/writer.h"
#include "shogi/game_list.h"

#include <inttypes.h>
#include <stdlib.h>

// In centipawns: how much worse than the best a book move may be, and how far from level its line
// may end.
enum { BOOK_SLACK = 100, BALANCE = 150 };

enum { SHORTEST_BOOK_LINE = 8 };

static bool add(OpeningList *openings, const Game *game, Rules rules, Error *error) {
    const Ending ending = game_outcome(game, rules).ending;
    if (ending != ENDING_NONE)
        return FAIL(error, "this opening has already ended by %s", tr(ending_name(ending)));
    if (openings->count == MAX_OPENINGS)
        return FAIL(error, "there are more openings than the limit of %d", MAX_OPENINGS);
    openings->starts =
        memory_grow(openings->starts, &openings->capacity, openings->count + 1, sizeof(size_t));
    openings->starts[openings->count++] = openings->lines.length;
    game_format(game, &openings->lines);
    text_append_char(&openings->lines, '\0');
    return true;
}

typedef struct {
    OpeningList *openings;
    const OpeningChoice *choice;
    Rules rules;
    Book book;
    BookTable seen;
    Game game;
} BookWalk;

// Adds each sound line that goes on from the walk's game. As none is the start of another or ends
// in the same position, no two rounds can have the same game. `score` is that of the last move.
static bool walk_book(BookWalk *walk, int score, Error *error) {
    Game *game = &walk->game;
    const size_t length = game->length;
    const int64_t plies = walk->choice->plies;
    if (book_table_find(&walk->seen, &game->position))
        return true;
    book_table_add(&walk->seen, &game->position);
    BookEntry entry = {0};
    bool ok = (int64_t)length == plies || book_probe(&walk->book, &game->position, &entry, error);
    int best = BOOK_NO_SCORE;
    for (int i = 0; i < entry.count; i++)
        best = entry.moves[i].is_forbidden ? best : max_int(best, entry.moves[i].score);
    for (int i = 0; i < entry.count && ok; i++) {
        const BookMove *move = &entry.moves[i];
        if (move->is_forbidden || move->score < best - BOOK_SLACK)
            continue;
        game_play(game, move->move);
        ok = walk_book(walk, move->score, error);
        game_rewind(game, length);
    }
    const bool is_balanced = abs(score) <= BALANCE || walk->choice->handicap != HANDICAP_NONE;
    if (ok && entry.count == 0 && is_balanced &&
        (int64_t)length >= min_int64(plies, SHORTEST_BOOK_LINE))
        ok = add(walk->openings, game, walk->rules, error);
    book_entry_destroy(&entry);
    return ok;
}

// A handicap that the book lacks gives its bare position.
static bool add_book(OpeningList *openings, const OpeningChoice *choice, Rules rules,
                     Error *error) {
    BookWalk walk = {.openings = openings, .choice = choice, .rules = rules};
    const Position start = handicap_position(choice->handicap);
    game_reset(&walk.game, &start);
    const bool ok = book_open(&walk.book, "", error) && walk_book(&walk, 0, error) &&
                    (openings->count > 0 || add(openings, &walk.game, rules, error));
    book_close(&walk.book);
    book_table_destroy(&walk.seen);
    game_destroy(&walk.game);
    return ok;
}

static bool add_cut(OpeningList *openings, Game *game, int64_t plies, Rules rules, Error *error) {
    if (game->length > (size_t)plies)
        game_rewind(game, (size_t)plies);
    return add(openings, game, rules, error);
}

static bool add_records(OpeningList *openings, const OpeningChoice *choice, Rules rules,
                        Error *error) {
    RecordReader *reader = record_reader_open(choice->path, NULL, error);
    if (!reader)
        return false;
    Record record = {0};
    Game game = {0};
    RecordStatus status;
    while ((status = record_reader_next(reader, &record, error)) == RECORD_READ) {
        record_to_game(&record, record_last_move(&record), &game);
        if (!add_cut(openings, &game, choice->plies, rules, error)) {
            error_locate(error, "%s:%zu", choice->path, record_reader_line(reader));
            break;
        }
    }
    game_destroy(&game);
    record_destroy(&record);
    record_reader_close(reader);
    return status == RECORD_END;
}

static bool add_list(OpeningList *openings, const OpeningChoice *choice, Rules rules,
                     Error *error) {
    GameList list;
    if (!game_list_open(&list, choice->path, error))
        return false;
    GameListStatus status;
    while ((status = game_list_next(&list, error)) == GAME_LIST_READ) {
        if (!add_cut(openings, &list.game, choice->plies, rules, error)) {
            error_locate(error, "%s:%zu", choice->path, list.lines.number);
            break;
        }
    }
    game_list_close(&list);
    return status == GAME_LIST_END;
}

void opening_list_shuffle(OpeningList *openings, int64_t seed) {
    openings->seed = seed;
    Random random = {(uint64_t)seed};
    for (size_t left = openings->count; left > 1; left--) {
        const size_t pick = (size_t)random_below(&random, left);
        const size_t start = openings->starts[pick];
        openings->starts[pick] = openings->starts[left - 1];
        openings->starts[left - 1] = start;
    }
}

// Lists go by many names, ".txt" among them.
static bool names_records(const char *path) {
    Encoding encoding;
    const Format format = format_of_path(path, &encoding);
    return format != FORMAT_COUNT && format != FORMAT_USI && format != FORMAT_SFEN &&
           format != FORMAT_WESTERN;
}

bool opening_list_load(OpeningList *openings, const OpeningChoice *choice, Rules rules,
                       Error *error) {
    *openings = (OpeningList){.first = (size_t)choice->start - 1, .seed = NO_SEED};
    if (!(!choice->path                 ? add_book
          : names_records(choice->path) ? add_records
                                        : add_list)(openings, choice, rules, error))
        return false;
    return openings->first < openings->count ||
           FAIL(error, "start=%" PRId64 " is past the last of the %zu openings", choice->start,
                openings->count);
}

bool opening_list_save(const OpeningList *openings, const char *path, Error *error) {
    Text text = {0};
    for (size_t i = 0; i < openings->lines.length; i++)
        text_append_char(&text, (char)(openings->lines.data[i] ? openings->lines.data[i] : '\n'));
    const bool ok = file_write_whole(path, text.data, text.length, error);
    text_destroy(&text);
    return ok;
}

void opening_list_destroy(OpeningList *openings) {
    text_destroy(&openings->lines);
    free(openings->starts);
    *openings = (OpeningList){0};
}

void opening_list_get(const OpeningList *openings, int64_t round, Game *game) {
    const size_t at = (openings->first + (size_t)round) % openings->count;
    Error none; // we wrote the line ourselves
    game_parse(game, openings->lines.data + openings->starts[at], &none);
}

uint32_t opening_list_checksum(const OpeningList *openings) {
    return bytes_checksum((const uint8_t *)openings->lines.data, openings->lines.length);
}

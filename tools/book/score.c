#include "book/commands.h"
#include "book/searches.h"
#include "engine/engine.h"
#include "os/memory.h"
#include "os/thread.h"

#include <stdlib.h>

static const Program program = {
    "tokin-book score",
    "Usage: tokin-book score BOOK --out FILE [FLAGS]\n"
    "Searches every position, and gives each move the score of the best book line that follows.\n"
    "\n"
    "  --nodes N        for each search (100000)\n"
    "  --depth N        search on where lines end, until every move's score is this deep\n"
    "  --prune CP       drop moves that the search puts this far below its own best\n"
    "  --extend N       where a line ends before move N, go on with the search's moves\n"
    "  --average        back up the mean over the moves as played, which evens out errors\n"
    "  --weights FILE   (default: the built-in ones)\n"
    "  --threads N      (one for each processor)\n"
    "  --json           print the totals as JSON\n"
    "\n"
    "Example:\n"
    "  tokin-book score mine.book --prune 200 --extend 12 --out mine.book\n"};

// A line longer than this is scored as if it ended there.
enum { LONGEST_LINE = 1000 };

enum { BLUNDER = 400 };

typedef enum { UNVISITED, ON_THE_WAY, BACKED_UP } Visit;

typedef struct {
    BookTable book;
    Searches searches;
    Searches deep; // of the positions where a line ends too shallow
    int64_t prune, extend;
    bool averages, is_in_place;
    Visit *visits; // for each entry
} Scoring;

static Position after(Position position, Move move) {
    position_play(&position, move);
    return position;
}

static void ask_about(Scoring *scoring, const BookEntry *entry) {
    const Position position = book_entry_position(entry);
    searches_ask(&scoring->searches, &position);
    for (int i = 0; i < entry->count; i++) {
        const Position next = after(position, entry->moves[i].move);
        searches_ask(&scoring->searches, &next);
    }
}

static void prune(const Scoring *scoring, BookEntry *entry, const Position *position,
                  BookMove best) {
    const int before = entry->count;
    entry->count = 0;
    for (int i = 0; i < before; i++) {
        BookMove move = entry->moves[i];
        const Position next = after(*position, move.move);
        const int loss = best.score + searches_get(&scoring->searches, &next).score;
        const bool is_sound = loss < scoring->prune || move.move == best.move;
        // A book that replaces its input must still hold every move.
        move.is_forbidden |= !is_sound && scoring->is_in_place;
        if (is_sound || move.is_forbidden)
            entry->moves[entry->count++] = move;
    }
}

// Prunes an entry, fills it from the search if that leaves nothing to play, and adds empty entries
// where its lines end too early.
static void vet(Scoring *scoring, size_t index) {
    BookEntry *entry = &scoring->book.entries[index];
    const Position position = book_entry_position(entry);
    const BookMove best = searches_get(&scoring->searches, &position);
    prune(scoring, entry, &position, best);
    if (position.move_number <= scoring->extend && best.move && !book_entry_best(entry))
        book_entry_merge(entry, best);
    ask_about(scoring, entry);

    // Adding may move the entry, but not its moves.
    const BookEntry kept = *entry;
    for (int i = 0; i < kept.count && position.move_number < scoring->extend; i++) {
        const Position next = after(position, kept.moves[i].move);
        if (!kept.moves[i].is_forbidden && !book_table_find(&scoring->book, &next))
            book_table_add(&scoring->book, &next);
    }
}

static bool vet_all(Scoring *scoring, Error *error) {
    for (size_t i = 0; i < scoring->book.count; i++)
        ask_about(scoring, &scoring->book.entries[i]);
    for (size_t done = 0; searches_run(&scoring->searches, error);) {
        const size_t end = scoring->book.count;
        if (done == end)
            return true;
        while (done < end)
            vet(scoring, done++);
    }
    return false;
}

static int16_t mean_score(const BookEntry *entry) {
    int64_t total = 0;
    int64_t played = 0;
    for (int i = 0; i < entry->count; i++) {
        const int64_t weight =
            entry->moves[i].is_forbidden ? 0 : max_int64(entry->moves[i].count, 1);
        total += weight * entry->moves[i].score;
        played += weight;
    }
    return (int16_t)(total / max_int64(played, 1));
}

// Among many rare moves, one is bound to look better than it is. So a lead over the mean counts
// only for the move's share of the games.
static void doubt_leads(BookEntry *entry) {
    const int mean = mean_score(entry);
    int64_t played = 1;
    for (int i = 0; i < entry->count; i++)
        played += entry->moves[i].count;
    for (BookMove *move = entry->moves; entry->count > 0 && move < entry->moves + entry->count;
         move++)
        if (move->score > mean)
            move->score = (int16_t)(mean + (move->score - mean) * (int64_t)move->count / played);
}

static BookMove deepest_search(const Scoring *scoring, const Position *position) {
    const BookEntry *deep = book_table_find(&scoring->deep.table, position);
    return deep && deep->count > 0 ? deep->moves[0] : searches_get(&scoring->searches, position);
}

static BookMove end_line(Scoring *scoring, const Position *position) {
    const BookMove searched = deepest_search(scoring, position);
    if (searched.depth < scoring->deep.depth)
        searches_ask(&scoring->deep, position);
    return searched;
}

// The best that the mover has here: from the book if it goes on, else from the search.
static BookMove back_up(Scoring *scoring, const Position *position, int depth) {
    BookEntry *entry = book_table_find(&scoring->book, position);
    Visit *visit = entry ? &scoring->visits[entry - scoring->book.entries] : NULL;
    if (!entry || *visit == ON_THE_WAY || (*visit == UNVISITED && depth == LONGEST_LINE))
        return end_line(scoring, position);

    if (*visit == UNVISITED) {
        *visit = ON_THE_WAY;
        for (int i = 0; i < entry->count; i++) {
            BookMove *move = &entry->moves[i];
            const Position next = after(*position, move->move);
            const BookMove reply = back_up(scoring, &next, depth + 1);
            move->score = (int16_t)-reply.score;
            move->depth = (uint8_t)min_int(reply.depth + 1, BOOK_MAX_DEPTH);
            move->reply = reply.move;
        }
        *visit = BACKED_UP;
    }
    const BookMove *best = book_entry_best(entry);
    // A blunder that the book goes on with must not make the move before it look good.
    if (!best || best->score <= deepest_search(scoring, position).score - BLUNDER)
        return end_line(scoring, position);
    BookMove value = *best;
    if (scoring->averages)
        value.score = mean_score(entry);
    return value;
}

static void back_up_all(Scoring *scoring) {
    scoring->visits = memory_zeroed(scoring->book.count + 1, sizeof(Visit));
    for (size_t i = 0; i < scoring->book.count; i++) {
        const Position position = book_entry_position(&scoring->book.entries[i]);
        back_up(scoring, &position, 0);
    }
    for (size_t i = 0; i < scoring->book.count && scoring->averages; i++)
        doubt_leads(&scoring->book.entries[i]);
    free(scoring->visits);
}

// A deeper score can change where a line ends, so this goes on until none is wanted.
static bool back_up_deeply(Scoring *scoring, Error *error) {
    for (back_up_all(scoring); scoring->deep.searched < scoring->deep.table.count;
         back_up_all(scoring))
        if (!searches_run(&scoring->deep, error))
            return false;
    return true;
}

// The scores in a .db are another engine's work, often of weeks.
static bool check_scores_may_go(const Scoring *scoring, const BookOutput *output, Error *error) {
    for (size_t i = 0;
         scoring->is_in_place && output->format == BOOK_AS_DB && i < scoring->book.count; i++) {
        const BookEntry *entry = &scoring->book.entries[i];
        for (int j = 0; j < entry->count; j++)
            if (entry->moves[j].score != BOOK_NO_SCORE)
                return FAIL(
                    error,
                    "writing '%s' would overwrite the input's scores; give --out another name",
                    output->path);
    }
    return true;
}

int score_main(int count, char **arguments) {
    Weights weights = {0};
    Scoring scoring = {
        .searches = {.weights = &weights, .nodes = 100000, .threads = thread_processor_count()},
        .prune = INT32_MAX};
    BookOutput output = {0};
    const char *weights_path = NULL;
    int64_t depth = 1;
    const Flag flags[] = {
        {"--out", .string = &output.path},
        {"--nodes", .integer = &scoring.searches.nodes, .min = 1, .max = 1e12},
        {"--depth", .integer = &depth, .min = 1, .max = MAX_DEPTH},
        {"--prune", .integer = &scoring.prune, .min = 1, .max = 100000},
        {"--extend", .integer = &scoring.extend, .max = 256},
        {"--average", .present = &scoring.averages},
        {"--weights", .string = &weights_path},
        {"--threads", .integer = &scoring.searches.threads, .min = 1, .max = MAX_THREADS},
        {"--json", .present = &output.json},
        {0}};
    if (program_parse_flags(&program, flags, count, arguments) != 1 || !output.path)
        program_refuse(&program, "one book and --out are needed");
    output_choose_format(&program, &output, NULL);
    scoring.is_in_place = output_replaces(&output, book_path(arguments[0]));

    Error error;
    bool ok = weights_path ? weights_load(&weights, weights_path, &error)
                           : weights_load_default(&weights, &error);
    ok = ok && read_book(arguments[0], &output, &scoring.book, &error) &&
         check_scores_may_go(&scoring, &output, &error) && vet_all(&scoring, &error);
    // The move into a position adds a ply to its search.
    scoring.deep =
        (Searches){.weights = &weights, .depth = depth - 1, .threads = scoring.searches.threads};
    ok = ok && back_up_deeply(&scoring, &error) && write_book(&scoring.book, &output, &error);
    book_table_destroy(&scoring.book);
    book_table_destroy(&scoring.searches.table);
    book_table_destroy(&scoring.deep.table);
    weights_destroy(&weights);
    return program_finish(&program, ok, &error);
}

#include "tsume/puzzles.h"

#include "cli/arguments.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/collection.h"
#include "record/start.h"
#include "record/usi_line.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Settings *settings;
    Puzzles puzzles;
} Reading;

static void refuse(Reading *reading, const char *message) {
    program_note("tokin-tsume", "%s", message);
    reading->puzzles.refused++;
}

// A problem is often saved with its answer: checks from the first move to the last.
static bool is_an_answer(const Game *game) {
    return game->length % 2 == 1 &&
           game->keys[game->length].continuous_checks == (int)(game->length + 1) / 2;
}

static bool go_to_ply(const Settings *settings, Game *game, Error *error) {
    if (settings->at_ply > (int64_t)game->length)
        return FAIL(error, "--at %" PRId64 " is past the end: the record has %zu plies",
                    settings->at_ply, game->length);
    if (settings->at_ply != USUAL_PLY)
        game_rewind(game, (size_t)settings->at_ply);
    else if (settings->task != TASK_DEFEND && is_an_answer(game))
        game_rewind(game, 0);
    return true;
}

static bool prepare(const Settings *settings, Game *game, Error *error) {
    if (!go_to_ply(settings, game, error))
        return false;
    Position position = game->position;
    const Color mover = position.side;
    const Color defender = settings->task == TASK_DEFEND ? mover : color_other(mover);
    if (position.kings[defender] == NO_SQUARE)
        return FAIL(error, "%s is to move, and %s has no king to %s", color_name(mover),
                    color_name(defender), defender == mover ? "defend" : "be mated");

    const bool is_composed = position.kings[color_other(defender)] == NO_SQUARE;
    if (is_composed && !settings->as_given) {
        start_give_rest(&position, defender);
        if (!position_finish(&position, error))
            return false;
    }
    // Only in a real game do the moves that led here matter, through the rule of repetition.
    if (is_composed || settings->task != TASK_DEFEND)
        game_reset(game, &position);
    return true;
}

static void add_puzzle(Reading *reading, const Record *record, const char *name) {
    Game game = {0};
    record_to_game(record, record_last_move(record), &game);
    Error error;
    if (!prepare(reading->settings, &game, &error)) {
        error_locate(&error, "%s", name);
        refuse(reading, error.message);
        game_destroy(&game);
        return;
    }
    const char *title = record_header(record, "作品名");
    title = title ? title : record_header(record, HEADER_TITLE);
    Puzzles *puzzles = &reading->puzzles;
    puzzles->items =
        memory_grow(puzzles->items, &puzzles->capacity, puzzles->count + 1, sizeof(Puzzle));
    puzzles->items[puzzles->count++] =
        (Puzzle){memory_copy_string(name), title ? memory_copy_string(title) : NULL, game};
}

static bool visit(void *context, const CollectedGame *game) {
    Reading *reading = context;
    Text text = {0};
    text_format(&text, "%s:%zu", game->path, game->line);
    const bool has_room = reading->puzzles.count < MAX_PUZZLES;
    if (has_room) {
        add_puzzle(reading, game->record, text.data);
    } else {
        text_format(&text, ": a run takes %d problems; the rest are left out", MAX_PUZZLES);
        refuse(reading, text.data);
    }
    text_destroy(&text);
    return has_room;
}

static void hear(void *context, const Fault *fault) {
    if (fault->severity != FAULT_ERROR)
        return;
    Text text = {0};
    text_append(&text, fault->file);
    if (fault->line > 0)
        text_format(&text, ":%zu", fault->line);
    text_format(&text, ": %s", fault->message);
    refuse(context, text.data);
    text_destroy(&text);
}

static void read_position(Reading *reading, char *const *words, int count) {
    Text text = {0};
    if (strchr(words[0], '/') && !usi_line_recognises(words[0]))
        text_append(&text, "sfen ");
    for (int i = 0; i < count; i++)
        text_format(&text, "%s ", words[i]);
    Record record = {0};
    Error error;
    if (record_parse("position", (Word){text.data, text.length}, &record, &error))
        add_puzzle(reading, &record, "position");
    else
        refuse(reading, error.message);
    record_destroy(&record);
    text_destroy(&text);
}

// A faulty SFEN is known by the side to move, and gets a better message than a missing file would.
static bool starts_a_position(const char *argument) {
    const char *cursor = argument;
    const Word first = word_next(&cursor);
    const Word second = word_next(&cursor);
    return path_kind(argument) == PATH_MISSING &&
           (usi_line_recognises(argument) || word_is(first, "sfen") || word_is(first, "position") ||
            word_is(second, "b") || word_is(second, "w"));
}

Puzzles puzzles_read(const Settings *settings, char *const *arguments, int count) {
    Reading reading = {.settings = settings};
    Collection collection = {
        .options.listener = {hear, &reading}, .visit = visit, .context = &reading};
    if (starts_a_position(arguments[0]))
        read_position(&reading, arguments, count);
    else
        collection_read(&collection, arguments, count);
    return reading.puzzles;
}

void puzzles_destroy(Puzzles *puzzles) {
    for (size_t i = 0; i < puzzles->count; i++) {
        free(puzzles->items[i].name);
        free(puzzles->items[i].title);
        game_destroy(&puzzles->items[i].game);
    }
    free(puzzles->items);
}

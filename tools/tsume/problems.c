#include "tsume/tsume.h"

#include "cli/arguments.h"
#include "cli/printable.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/collection.h"
#include "record/formats.h"
#include "record/start.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const TsumeOptions *options;
    TsumeProblems problems;
} ProblemReader;

static void refuse(ProblemReader *reader, const char *message) {
    program_note("tokin-tsume", "%s", message);
    reader->problems.refused++;
}

// A problem is often saved with its answer: checks from the first move to the last.
static bool is_an_answer(const Game *game) {
    return game->length % 2 == 1 &&
           game->keys[game->length].continuous_checks == (int)(game->length + 1) / 2;
}

static bool go_to_ply(const TsumeOptions *options, Game *game, Error *error) {
    if (options->at_ply > (int64_t)game->length)
        return FAIL(error, "--at %" PRId64 " is past the end: the record has %zu plies",
                    options->at_ply, game->length);
    if (options->at_ply != USUAL_PLY)
        game_rewind(game, (size_t)options->at_ply);
    else if (options->task != TASK_DEFEND && is_an_answer(game))
        game_rewind(game, 0);
    return true;
}

static bool prepare(const TsumeOptions *options, Game *game, Error *error) {
    if (!go_to_ply(options, game, error))
        return false;
    Position position = game->position;
    const Color mover = position.side;
    const Color defender = options->task == TASK_DEFEND ? mover : color_other(mover);
    if (position.kings[defender] == NO_SQUARE)
        return FAIL(error, "%s is to move, and %s has no king %s", tr(color_name(mover)),
                    tr(color_name(defender)),
                    defender == mover ? tr("to defend") : tr("to be mated"));

    const bool is_composed = position.kings[color_other(defender)] == NO_SQUARE;
    if (is_composed && !options->as_given) {
        start_give_rest(&position, defender);
        if (!position_finish(&position, error))
            return false;
    }
    // Only in a real game do the moves that led here matter, through the rule of repetition.
    if (is_composed || options->task != TASK_DEFEND)
        game_reset(game, &position);
    return true;
}

static void add_problem(ProblemReader *reader, const Record *record, const char *name) {
    Game game = {0};
    record_to_game(record, record_last_move(record), &game);
    Error error;
    if (!prepare(reader->options, &game, &error)) {
        error_locate(&error, "%s", name);
        refuse(reader, error.message);
        game_destroy(&game);
        return;
    }
    const char *title = record_header(record, "作品名");
    title = title ? title : record_header(record, HEADER_TITLE);
    TsumeProblems *problems = &reader->problems;
    problems->items = memory_grow(problems->items, &problems->capacity, problems->count + 1,
                                  sizeof(TsumeProblem));
    problems->items[problems->count++] =
        (TsumeProblem){memory_copy_string(name), title ? memory_copy_string(title) : NULL, game};
}

static bool visit(void *context, const CollectedGame *game) {
    ProblemReader *reader = context;
    Text text = {0};
    text_format(&text, "%s:%zu", game->path, game->line);
    const bool has_room = reader->problems.count < MAX_PROBLEMS;
    if (has_room) {
        add_problem(reader, game->record, text.data);
    } else {
        text_format(&text, tr(": a run takes %d problems; the rest are left out"), MAX_PROBLEMS);
        refuse(reader, text.data);
    }
    text_destroy(&text);
    return has_room;
}

static void hear(void *context, const Fault *fault) {
    if (fault->severity == FAULT_NOTE)
        return;
    Text text = {0};
    text_append(&text, fault->file);
    if (fault->line > 0)
        text_format(&text, ":%zu", fault->line);
    text_format(&text, ": %s", fault->message);
    if (fault->severity == FAULT_ERROR)
        refuse(context, text.data);
    else
        program_note("tokin-tsume", "%s", text.data);
    text_destroy(&text);
}

static void read_position(ProblemReader *reader, const char *typed) {
    Text text = {0};
    const StringView first = word_peek(typed);
    const bool lacks_sfen = memchr(first.start, '/', first.length) && !usi_line_recognises(typed);
    text_format(&text, "%s%s", lacks_sfen ? "sfen " : "", typed);
    Record record = {0};
    Error error;
    if (record_parse("position", (StringView){text.data, text.length}, &record, &error))
        add_problem(reader, &record, "position");
    else
        refuse(reader, error.message);
    record_destroy(&record);
    text_destroy(&text);
}

// A faulty SFEN is known by the side to move, and gets a better message than a missing file would.
static bool starts_a_position(const char *argument) {
    const char *cursor = argument;
    const StringView first = word_next(&cursor);
    const StringView second = word_next(&cursor);
    return usi_line_recognises(argument) || view_is(first, "sfen") || view_is(first, "position") ||
           view_is(second, "b") || view_is(second, "w");
}

TsumeProblems tsume_problems_read(const TsumeOptions *options, char *const *arguments, int count) {
    ProblemReader reader = {.options = options};
    Collection collection = {
        .options.listener = {hear, &reader}, .visit = visit, .context = &reader};
    Text typed = {0};
    for (int i = 0; i < count; i++)
        text_format(&typed, "%s ", arguments[i]);
    if (path_kind(arguments[0]) == PATH_MISSING && starts_a_position(fold_typed(typed.data)))
        read_position(&reader, typed.data);
    else
        collection_read(&collection, arguments, count);
    text_destroy(&typed);
    return reader.problems;
}

void tsume_problems_destroy(TsumeProblems *problems) {
    for (size_t i = 0; i < problems->count; i++) {
        free(problems->items[i].name);
        free(problems->items[i].title);
        game_destroy(&problems->items[i].game);
    }
    free(problems->items);
}

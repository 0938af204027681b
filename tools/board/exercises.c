// Where mate problems come from: collections, the study, and the person's own games.
#include "board/room.h"

#include "os/memory.h"
#include "record/collection.h"
#include "record/start.h"
#include "shogi/handicap.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_EXERCISES = 50000 };

// How far the search of the person's games goes.
enum { HARVEST_GAMES = 100, HARVEST_PLIES = 15, HARVEST_NODES = 20000, HARVEST_BYTES = 8 << 20 };

static Exercise *add_exercise(Exercises *exercises, const Position *start, const char *title) {
    exercises->items =
        memory_grow(exercises->items, &exercises->capacity, exercises->count + 1, sizeof(Exercise));
    Exercise *exercise = &exercises->items[exercises->count++];
    *exercise = (Exercise){.start = *start};
    snprintf(exercise->title, sizeof exercise->title, "%s", title ? title : "");
    return exercise;
}

// By custom, where the attacker has no king the defender holds all the other pieces.
static bool add_problem(Exercises *exercises, Position start, const char *title, Error *error) {
    if (exercises->count == MAX_EXERCISES)
        return FAIL(error, "a collection may have %d problems", MAX_EXERCISES);
    if (start.kings[color_other(start.side)] == NO_SQUARE)
        return room_refuse(error, "There is no king to mate.");
    if (start.kings[start.side] == NO_SQUARE)
        start_give_rest(&start, color_other(start.side));
    return position_finish(&start, error) && add_exercise(exercises, &start, title);
}

// The moves after a diagram are its answer, but a whole game leads up to its problem.
static bool add_record(Exercises *exercises, const Record *record, Error *error) {
    const bool is_game = handicap_of(&record->start) != HANDICAP_COUNT;
    Game game = {0};
    record_to_game(record, is_game ? record_last_move(record) : START_NODE, &game);
    const char *title = record_header(record, "作品名");
    const bool ok = add_problem(exercises, game.position,
                                title ? title : record_header(record, HEADER_TITLE), error);
    game_destroy(&game);
    return ok;
}

typedef struct {
    Exercises exercises;
    Error fault; // the first
} Gathering;

static void note_fault(void *context, const Fault *fault) {
    Gathering *gathering = context;
    if (fault->severity == FAULT_ERROR && !*gathering->fault.message)
        error_format(&gathering->fault, "%s:%zu: %s", fault->file, fault->line, fault->message);
}

static bool gather(void *context, const CollectedGame *game) {
    Gathering *gathering = context;
    Error error;
    if (add_record(&gathering->exercises, game->record, &error))
        return true;
    note_fault(context, &(Fault){FAULT_ERROR, game->path, game->line, error.message});
    return gathering->exercises.count < MAX_EXERCISES;
}

// A faulty problem is told of and passed over.
static bool begin_with(Room *room, Gathering *gathering, Error *error) {
    const char *fault = gathering->fault.message;
    if (gathering->exercises.count == 0)
        return room_refuse(error, *fault ? fault : "There are no problems in it.");
    if (*fault)
        room_tell(room, fault);
    practice_begin(room, &gathering->exercises);
    room_enter(room, MODE_PROBLEMS);
    return true;
}

bool exercises_load(Room *room, const char *path, Error *error) {
    Gathering gathering = {0};
    Collection collection = {
        .options.listener = {note_fault, &gathering}, .visit = gather, .context = &gathering};
    char *copy = memory_copy_string(path);
    collection_read(&collection, &copy, 1);
    free(copy);
    return begin_with(room, &gathering, error);
}

// "first NAME" replaces the collection, and "next NAME" adds to it.
bool exercises_open(Room *room, Order *order) {
    Gathering gathering = {0};
    const Exercises *present = &room->practice.exercises;
    if (view_is(word_next(&order->words), "next"))
        for (size_t i = 0; i < present->count; i++)
            add_exercise(&gathering.exercises, &present->items[i].start, present->items[i].title);
    const char *name = word_rest(order->words).start;
    const ReadOptions options = {.listener = {note_fault, &gathering}};
    RecordReader *reader = record_reader_open_bytes(name, order->payload, &options);
    Record record = {0};
    for (RecordStatus status;
         (status = record_reader_next(reader, &record, order->error)) != RECORD_END;) {
        const CollectedGame game = {
            .record = &record, .path = name, .line = record_reader_line(reader)};
        if (status == RECORD_READ && !gather(&gathering, &game))
            break;
    }
    record_destroy(&record);
    record_reader_close(reader);
    return begin_with(room, &gathering, order->error);
}

bool exercises_take_position(Room *room, Order *order) {
    Gathering gathering = {0};
    add_problem(&gathering.exercises, room->study.tree.game.position, NULL, &gathering.fault);
    return begin_with(room, &gathering, order->error);
}

static MateResult quick_mate(MateSolver *solver, const Position *position, Move first_move,
                             const atomic_bool *stop) {
    const MateQuery query = {.position = position,
                             .first_move = first_move,
                             .want = first_move ? MATE_WANT_VERDICT : MATE_WANT_SHORTEST,
                             .limits = {.stop = stop, .nodes = HARVEST_NODES}};
    return mate_solve(solver, &query);
}

// Takes each mate where it first arose, and again wherever it was missed. A mate in one that was
// played is no problem.
static void harvest_game(Practice *practice, MateSolver *solver, const Record *record) {
    const int people = live_saved_people(record);
    bool is_mating[COLOR_COUNT] = {false, false};
    Position position = record->start;
    for (NodeId id = START_NODE; !practice->harvest.stop;) {
        id = record_next_move(record, id);
        const Move played = id ? record->nodes[id].move : NO_MOVE;
        const Color side = position.side;
        const bool is_own = people >> side & 1 && position.kings[color_other(side)] != NO_SQUARE;
        const MateResult mate =
            is_own ? quick_mate(solver, &position, NO_MOVE, &practice->harvest.stop)
                   : (MateResult){0};
        const bool is_there = mate.verdict == MATE_PROVEN && mate.plies <= HARVEST_PLIES;
        const bool was_missed =
            is_there && played &&
            (!position_gives_check(&position, played) ||
             quick_mate(solver, &position, played, &practice->harvest.stop).verdict ==
                 MATE_DISPROVEN);
        if (was_missed || (is_there && !is_mating[side] && (mate.plies > 1 || !played)))
            add_exercise(&practice->found, &position, record_header(record, HEADER_START))
                ->was_missed = was_missed;
        is_mating[side] = is_there && !was_missed;
        if (!played)
            break;
        position_play(&position, played);
    }
}

static void harvest(void *context) {
    Practice *practice = context;
    MateSolver *solver = mate_solver_create(NULL, HARVEST_BYTES, 1);
    if (!solver)
        return;
    Record record = {0};
    for (size_t i = 0; i < practice->games.count && i < HARVEST_GAMES; i++)
        if (record_load(practice->games.names[i], &record, &(Error){0}))
            harvest_game(practice, solver, &record);
    record_destroy(&record);
    mate_solver_destroy(solver);
}

bool exercises_harvest(Room *room, Order *order) {
    (void)order;
    Practice *practice = &room->practice;
    background_cancel(&practice->harvest);
    listing_destroy(&practice->games);
    practice->games = live_list_games(&room->live);
    practice->found.count = 0;
    background_start(&practice->harvest, harvest, practice, room->wakeup);
    return true;
}

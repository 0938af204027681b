#include "engine/engine.h"

#include "engine/learner.h"
#include "engine/level.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/thread.h"
#include "shogi/movegen.h"

#include <string.h>

enum { BRIEF_NODES = 16000, WEAK_BRIEF_NODES = 2000, BOOK_PLIES_PER_LEVEL = 2 };

struct Engine {
    EngineOptions options;
    Weights own_weights; // unused while the searcher borrows others
    size_t hash_megabytes;
    TranspositionTable tt;
    Searcher searcher;
    MateSolver *mate_solver; // while the table's memory is lent to it
    Book book;
    Error book_fault;
    BookEntry book_moves; // of the last search, if it played one
    Learner learner;
    Random random; // for the book and the levels
};

Engine *engine_create(const Weights *weights, Error *error) {
    shogi_init();
    Engine *engine = memory_zeroed(1, sizeof *engine);
    engine->hash_megabytes = 1;
    if (!tt_create(&engine->tt, 1) ||
        !searcher_init(&engine->searcher, weights ? weights : &engine->own_weights, &engine->tt)) {
        error_format(error, "out of memory");
    } else if (weights || weights_load_default(&engine->own_weights, error)) {
        engine->options = engine_default_options();
        engine_seed(engine, 0);
        return engine;
    }
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(Engine *engine) {
    if (!engine)
        return;
    learner_destroy(&engine->learner);
    book_close(&engine->book);
    book_entry_destroy(&engine->book_moves);
    mate_solver_destroy(engine->mate_solver);
    searcher_destroy(&engine->searcher);
    tt_destroy(&engine->tt);
    weights_destroy(&engine->own_weights);
    memory_free(engine);
}

EngineOptions engine_default_options(void) {
    return (EngineOptions){.rules.impasse = IMPASSE_27_POINTS,
                           .multi_pv = 1,
                           .network_delay = DEFAULT_NETWORK_DELAY,
                           .pace.percent = 100,
                           .level = FULL_STRENGTH,
                           .book_max_ply = 256,
                           .book_variety = BOOK_USUAL_VARIETY,
                           .book_lowest_scores = {BOOK_USUAL_LOWEST, BOOK_USUAL_LOWEST},
                           .tuning = tuning_defaults()};
}

EngineOptions engine_options(const Engine *engine) {
    return engine->options;
}

void engine_set_options(Engine *engine, const EngineOptions *options) {
    const EngineOptions *old = &engine->options;
    if (options->rules.impasse != old->rules.impasse ||
        options->rules.move_limit != old->rules.move_limit ||
        memcmp(options->draw_scores, old->draw_scores, sizeof old->draw_scores) != 0)
        engine_clear(engine);
    engine->options = *options;
    engine->options.level = clamp_int(options->level, 0, FULL_STRENGTH);
    engine->searcher.tuning = options->tuning;
}

void engine_seed(Engine *engine, uint64_t seed) {
    engine->random = seed ? (Random){seed}
                          : random_stream((uint64_t)clock_microseconds(),
                                          (uint64_t)file_owner_id() ^ (uintptr_t)engine);
}

static void drop_mate_solver(Engine *engine) {
    mate_solver_destroy(engine->mate_solver);
    engine->mate_solver = NULL;
}

// A large table takes long to wipe, so this is left until a search needs it, and delays neither a
// mate's answer nor the next problem.
static void reclaim_table(Engine *engine) {
    if (engine->mate_solver)
        tt_wipe(&engine->tt, engine_threads(engine));
    drop_mate_solver(engine);
}

size_t engine_hash_megabytes(const Engine *engine) {
    return engine->hash_megabytes;
}

static bool replace_table(Engine *engine, size_t megabytes, Error *error) {
    // The mate solver's hash table counts too, wherever the other can spare the room.
    const size_t shared = megabytes >= 8 * (size_t)MATE_TABLE_MEGABYTES ? MATE_TABLE_MEGABYTES : 0;
    TranspositionTable tt;
    if (megabytes > SIZE_MAX >> 20 || !tt_create(&tt, megabytes - shared))
        return FAIL(error, "no memory for %zu MB", megabytes);
    drop_mate_solver(engine);
    tt_destroy(&engine->tt);
    engine->tt = tt;
    engine->hash_megabytes = megabytes;
    tt_wipe(&engine->tt, engine_threads(engine));
    return true;
}

bool engine_set_hash(Engine *engine, size_t megabytes, Error *error) {
    return megabytes == engine_hash_megabytes(engine) || replace_table(engine, megabytes, error);
}

static void pass_gate(void *gate) {
    monitor_lock(gate);
    monitor_unlock(gate);
}

// How many threads the system lets run at once, this one included, up to `wanted`.
static int count_obtainable_threads(int wanted) {
    Thread *threads[MAX_THREADS];
    Monitor *gate = monitor_create();
    monitor_lock(gate);
    int started = 0;
    while (started + 1 < wanted && (threads[started] = thread_start(pass_gate, gate)))
        started++;
    monitor_unlock(gate);
    for (int i = 0; i < started; i++)
        thread_join(threads[i]);
    monitor_destroy(gate);
    return started + 1;
}

int engine_threads(const Engine *engine) {
    return engine->searcher.thread_count;
}

bool engine_set_threads(Engine *engine, int count, Error *error) {
    if (count < 1 || count > MAX_THREADS)
        return FAIL(error, "%d is not a number of threads from 1 to %d", count, MAX_THREADS);
    const bool grows = count > engine_threads(engine);
    const bool spreads =
        grows && thread_team_is_spread(count) && !thread_team_is_spread(engine_threads(engine));
    if (!searcher_set_threads(&engine->searcher, count))
        return FAIL(error, "no memory for %d", count);
    // A new table is shared out among the NUMA nodes as its threads wipe it. The old one will do.
    if (spreads && engine_hash_megabytes(engine) > 0)
        replace_table(engine, engine_hash_megabytes(engine), error);
    const int obtainable = grows ? count_obtainable_threads(count) : count;
    if (obtainable == count)
        return true;
    // Taking every last thread would leave no memory for anything else.
    searcher_set_threads(&engine->searcher, (obtainable + 1) / 2);
    return FAIL(error, "the system cannot start %d", count);
}

const Weights *engine_weights(const Engine *engine) {
    return engine->searcher.weights;
}

bool engine_load_weights(Engine *engine, const char *path, WeightsOptions options, Error *error) {
    Weights weights;
    if (!(*path ? weights_load_with(&weights, path, options, error)
                : weights_load_default(&weights, error)))
        return false;
    const bool has_changed = weights.checksum != engine_weights(engine)->checksum;
    weights_destroy(&engine->own_weights);
    engine->own_weights = weights;
    engine->searcher.weights = &engine->own_weights;
    if (!has_changed)
        return true;
    engine_clear(engine);
    // Only the new weights' results count from here on.
    return engine_open_learning(engine, text_string(&engine->learner.file.path), error);
}

const Book *engine_book(const Engine *engine) {
    return &engine->book;
}

bool engine_open_book(Engine *engine, const char *path, Error *error) {
    Book book = {0};
    if (path && !book_open(&book, path, error))
        return false;
    book_close(&engine->book);
    engine->book = book;
    return true;
}

bool engine_open_learning(Engine *engine, const char *path, Error *error) {
    LearningFile file = {0};
    // A file that can no longer be written must not stand in the way of another.
    engine_end_game(engine, RESULT_UNKNOWN, error);
    if (path && *path && !learning_open(&file, path, engine_weights(engine)->checksum, error))
        return false;
    learning_close(&engine->learner.file);
    engine->learner.file = file;
    return true;
}

void engine_warm_up(Engine *engine) {
    reclaim_table(engine);
    searcher_touch_memory(&engine->searcher);
}

void engine_clear(Engine *engine) {
    searcher_clear(&engine->searcher);
}

bool engine_end_game(Engine *engine, GameResult result, Error *error) {
    return learner_end_game(&engine->learner, result, error);
}

// The moves that were asked for, but for those that lose by perpetual check.
static int list_allowed(const Game *game, const SearchLimits *limits, Move moves[MAX_MOVES]) {
    const int total = movegen_legal(&game->position, moves);
    int count = 0;
    for (int i = 0; i < total; i++)
        if (!game_plies_to_foul(game, moves[i]) && search_limits_allow(limits, moves[i]))
            moves[count++] = moves[i];
    return count;
}

static Move book_move(Engine *engine, const Game *game, const Move *allowed, int count) {
    const EngineOptions *options = &engine->options;
    const int ply = game->position.move_number;
    if (ply > options->book_max_ply || game_occurrences(game) > 1 ||
        (options->level < FULL_STRENGTH && ply > BOOK_PLIES_PER_LEVEL * options->level))
        return NO_MOVE;
    BookEntry *entry = &engine->book_moves;
    Error error;
    if (!book_probe(&engine->book, &game->position, entry, &error))
        engine->book_fault = error;
    learner_ban_lost_lines(&engine->learner, &game->position, entry);
    const int lowest = options->book_lowest_scores[game->position.side];
    entry->has_lowest_score &= lowest == BOOK_USUAL_LOWEST;
    for (BookMove *move = entry->moves; move && move < entry->moves + entry->count; move++)
        move->is_forbidden |= !moves_include(allowed, count, move->move) ||
                              (move->score != BOOK_NO_SCORE && move->score < lowest);
    const Move move = book_choose(entry, options->book_variety, &engine->random);
    entry->count = move ? entry->count : 0;
    return move;
}

const BookEntry *engine_book_moves(const Engine *engine) {
    return engine->book_moves.count > 0 ? &engine->book_moves : NULL;
}

const char *engine_book_fault(const Engine *engine) {
    return engine->book_fault.message[0] ? engine->book_fault.message : NULL;
}

static void limit_nodes(SearchLimits *limits, uint64_t nodes) {
    limits->nodes = limits->nodes > 0 && limits->nodes < nodes ? limits->nodes : nodes;
}

// Lets the book, the level and the learning file have their say.
static SearchResult play(Engine *engine, SearchRequest request, const Move *allowed, int count) {
    const Game *game = request.game;
    const int level = engine->options.level;
    const bool is_weakened = level < FULL_STRENGTH;
    Move picked = book_move(engine, game, allowed, count);
    const bool is_from_book = picked != NO_MOVE;
    if (!picked && is_weakened && level_nodes(level) == 0)
        picked = level_choose(level, game, allowed, count, engine_weights(engine), &engine->random);

    if (picked) {
        request.limits.search_moves = &picked;
        request.limits.search_move_count = 1;
        limit_nodes(&request.limits, is_weakened ? WEAK_BRIEF_NODES : BRIEF_NODES);
    } else if (is_weakened) {
        limit_nodes(&request.limits, level_nodes(level));
    } else {
        learner_advise(&engine->learner, &request);
    }
    request.multi_pv = 1;
    request.on_one_thread = picked || is_weakened;
    SearchResult result = searcher_run(&engine->searcher, &request);

    if (!is_weakened)
        learner_note(&engine->learner, &game->position, &result, is_from_book);
    else if ((!picked && score_is_loss(result.line.score)) ||
             level_gives_up(game, engine_weights(engine), result.line.score))
        result.choice = CHOICE_RESIGN;
    return result;
}

// Several lines or chosen moves are a sign of analysis, but a GUI may leave them set in a game, and
// there a level must hold.
static bool wants_lines(const EngineOptions *options, const SearchRequest *request) {
    const SearchLimits *limits = &request->limits;
    const SearchSignals *signals = request->observer.signals;
    const bool is_timed = limits->time.running || limits->time.move_time ||
                          (signals && (atomic_load(&signals->pondering) || signals->hit_at));
    return (limits->search_moves || options->multi_pv > 1) &&
           !(is_timed && options->level < FULL_STRENGTH);
}

SearchResult engine_search(Engine *engine, const Game *game, const SearchLimits *limits,
                           const SearchObserver *observer) {
    const EngineOptions *options = &engine->options;
    const SearchRequest request = {.game = game,
                                   .limits = *limits,
                                   .observer = observer ? *observer : (SearchObserver){0},
                                   .rules = options->rules,
                                   .draw_score = options->draw_scores[game->position.side],
                                   .multi_pv = options->multi_pv,
                                   .network_delay = options->network_delay,
                                   .pace = options->pace,
                                   .may_ponder = options->may_ponder};
    reclaim_table(engine);
    engine->book_fault.message[0] = '\0';
    engine->book_moves.count = 0;
    // A search that is given its move would not declare.
    if (limits->infinite || options->analyse ||
        impasse_declare(&game->position, options->rules.impasse) == DECLARATION_WINS)
        return searcher_run(&engine->searcher, &request);

    Move allowed[MAX_MOVES];
    const int count = list_allowed(game, limits, allowed);
    if (count > 0 && !wants_lines(options, &request))
        return play(engine, request, allowed, count);
    SearchResult result = searcher_run(&engine->searcher, &request);
    if (count == 0 && !limits->search_moves) {
        result.choice = CHOICE_RESIGN;
        learner_note(&engine->learner, &game->position, &result, false);
    }
    return result;
}

bool engine_solve_mate(Engine *engine, const MateQuery *query, MateResult *result, Error *error) {
    MateSolver *solver = mate_solver_create(
        engine->tt.clusters, engine->tt.count * sizeof(TTCluster), engine_threads(engine));
    if (!solver)
        return FAIL(error, "out of memory");
    drop_mate_solver(engine);
    engine->mate_solver = solver;
    *result = mate_solve(solver, query);
    return true;
}

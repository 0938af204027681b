// Books and engines.
#include "engine/engine.h"
#include "api/api.h"
#include "os/thread.h"

#include <errno.h>

struct tokin_book {
    Book inner;
};

tokin_book *tokin_book_open(const char *path, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    tokin_book *book = memory_zeroed(1, sizeof *book);
    if (api_check(&call, book_open(&book->inner, path ? path : "", &call.cause)))
        return book;
    memory_free(book);
    return NULL;
}

void tokin_book_destroy(tokin_book *book) {
    if (book)
        book_close(&book->inner);
    memory_free(book);
}

bool tokin_book_probe(tokin_book *book, const tokin_board *board,
                      tokin_book_move moves[TOKIN_MAX_MOVES], size_t *count, tokin_error *error) {
    *count = 0;
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return false;
    BookEntry entry = {0};
    const bool ok = book_probe(&book->inner, &board->game.position, &entry, &call.cause);
    for (; *count < (size_t)entry.count; ++*count) {
        const BookMove *move = &entry.moves[*count];
        const bool has_score = move->score != BOOK_NO_SCORE;
        moves[*count] = (tokin_book_move){.move = move->move,
                                          .reply = move->reply,
                                          .is_forbidden = move->is_forbidden,
                                          .has_score = has_score,
                                          .score = has_score ? move->score : 0,
                                          .depth = move->depth,
                                          .count = move->count};
    }
    book_entry_destroy(&entry);
    return api_check(&call, ok);
}

// A search that runs out of memory leaves its engine in no known state. So all that the engine
// holds is kept in a pool, which is then released whole, and the next search makes another.
struct tokin_engine {
    Weights weights;
    int threads;
    size_t megabytes;
    Engine *inner; // NULL while the pool is empty
    ResourcePool pool;
    SearchSignals signals;
    SearchResult result;
};

static bool start_engine(tokin_engine *engine, Error *error) {
    if (engine->inner)
        return true;
    Engine *inner = engine_create(&engine->weights, error);
    if (inner && engine_set_threads(inner, engine->threads, error) &&
        engine_set_hash(inner, engine->megabytes, error)) {
        engine->inner = inner;
        return true;
    }
    engine_destroy(inner);
    errno = ENOMEM;
    return false;
}

// A search or a mate to be solved, or with no board just the engine's start.
typedef struct {
    tokin_engine *engine;
    const tokin_board *board;
    tokin_limits limits;
    tokin_callback *callback;
    void *context;
    tokin_mate_verdict *verdict; // NULL in a search
    tokin_line *line;
    tokin_error *error;
    bool ok;
} EngineJob;

static tokin_line line_of(const PvLine *line, int rank, uint64_t nodes) {
    const int plies = score_is_proven(line->score) ? score_plies_to_end(line->score) : 0;
    return (tokin_line){.rank = rank,
                        .score = line->score,
                        .mate = line->score < 0 ? -plies : plies,
                        .depth = line->depth,
                        .is_lower_bound = line->is_lower_bound,
                        .nodes = nodes,
                        .moves = line->moves,
                        .length = (size_t)line->length};
}

static void report_lines(void *context, const SearchReport *report) {
    const EngineJob *job = context;
    for (int i = 0; i < report->line_count; i++) {
        const tokin_line line = line_of(report->lines[i], i + 1, report->nodes);
        if (!job->callback(job->context, &line))
            tokin_engine_stop(job->engine);
    }
}

static bool search(EngineJob *job) {
    tokin_engine *engine = job->engine;
    EngineOptions options = engine_default_options();
    options.rules = job->board->rules;
    options.multi_pv = clamp_int(job->limits.lines, 1, MAX_MOVES);
    options.network_delay = 0;
    options.analyse = true;
    engine_set_options(engine->inner, &options);
    const SearchLimits limits = {.depth = job->limits.depth,
                                 .nodes = job->limits.nodes,
                                 .time.move_time = job->limits.milliseconds};
    const SearchObserver observer = {&engine->signals, job->callback ? report_lines : NULL,
                                     .context = job};
    engine->result = engine_search(engine->inner, &job->board->game, &limits, &observer);
    *job->line = line_of(&engine->result.line, 1, engine->result.nodes);
    return true;
}

static bool solve_mate(const EngineJob *job, Error *error) {
    const int64_t milliseconds = job->limits.milliseconds;
    const MateQuery query = {.game = &job->board->game,
                             .want = MATE_WANT_SHORTEST,
                             .limits = {&job->engine->signals.stop, job->limits.nodes,
                                        milliseconds ? clock_milliseconds() + milliseconds : 0},
                             .max_plies = job->limits.depth};
    MateResult result;
    if (!engine_solve_mate(job->engine->inner, &query, &result, error))
        return false;
    *job->line = (tokin_line){.rank = 1, .depth = result.depth, .nodes = result.nodes};
    *job->verdict = result.verdict == MATE_DISPROVEN ? TOKIN_NO_MATE : TOKIN_MATE_UNKNOWN;
    if (result.verdict == MATE_PROVEN) {
        *job->verdict = result.shortest ? TOKIN_SHORTEST_MATE : TOKIN_MATE;
        job->line->score = score_win_in(min_int(result.plies, SCORE_WIN - SCORE_PROVEN));
        job->line->mate = result.plies;
        job->line->moves = result.line;
        job->line->length = (size_t)result.length;
    }
    return true;
}

static void do_job(void *argument) {
    EngineJob *job = argument;
    API_CALL(call, job->error);
    call.guard.pool = &job->engine->pool;
    if (setjmp(call.guard.jump)) {
        job->engine->inner = NULL;
        return;
    }
    job->ok = api_check(
        &call, start_engine(job->engine, &call.cause) &&
                   (!job->board || (job->verdict ? solve_mate(job, &call.cause) : search(job))));
}

// On a thread of its own, since the caller's may have too small a stack for a search.
static bool run_job(EngineJob job) {
    API_CALL(call, job.error);
    if (setjmp(call.guard.jump))
        return false;
    if (job.limits.milliseconds < 0 || job.limits.depth < 0 || job.limits.lines < 0)
        return api_check(&call, FAIL(&call.cause, "a limit is negative"));
    job.limits.milliseconds = min_int64(job.limits.milliseconds, INT32_MAX * INT64_C(1000));
    atomic_store(&job.engine->signals.stop, false);
    Thread *thread = thread_start(do_job, &job);
    if (!thread)
        memory_exhausted();
    thread_join(thread);
    return job.ok;
}

static tokin_engine *load_weights(const char *path, int threads, size_t megabytes,
                                  tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    tokin_engine *engine = memory_zeroed(1, sizeof *engine);
    engine->threads = threads;
    engine->megabytes = megabytes;
    const bool ok =
        ((threads >= 1 && threads <= MAX_THREADS) ||
         FAIL(&call.cause, "%d is not a number of threads from 1 to %d", threads, MAX_THREADS)) &&
        (megabytes > 0 || FAIL(&call.cause, "the hash table needs at least 1 MB")) &&
        (path ? weights_load(&engine->weights, path, &call.cause)
              : weights_load_default(&engine->weights, &call.cause));
    if (api_check(&call, ok))
        return engine;
    memory_free(engine);
    return NULL;
}

tokin_engine *tokin_engine_create(const char *weights, int threads, size_t hash_megabytes,
                                  tokin_error *error) {
    tokin_engine *engine = load_weights(weights, threads, hash_megabytes, error);
    if (engine && run_job((EngineJob){.engine = engine, .error = error}))
        return engine;
    tokin_engine_destroy(engine);
    return NULL;
}

void tokin_engine_destroy(tokin_engine *engine) {
    if (!engine)
        return;
    engine_destroy(engine->inner);
    resource_pool_forget(&engine->pool);
    weights_destroy(&engine->weights);
    memory_free(engine);
}

void tokin_engine_clear(tokin_engine *engine) {
    if (engine->inner)
        engine_clear(engine->inner);
}

bool tokin_engine_evaluate(tokin_engine *engine, const tokin_board *const *boards, size_t count,
                           int *scores, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return false;
    for (size_t i = 0; i < count; i++)
        scores[i] = eval_position(&engine->weights, &boards[i]->game.position);
    return true;
}

bool tokin_engine_search(tokin_engine *engine, const tokin_board *board, tokin_limits limits,
                         tokin_callback *callback, void *context, tokin_line *best,
                         tokin_error *error) {
    return run_job((EngineJob){engine, board, limits, callback, context, NULL, best, error, false});
}

bool tokin_engine_solve_mate(tokin_engine *engine, const tokin_board *board, tokin_limits limits,
                             tokin_mate_verdict *verdict, tokin_line *line, tokin_error *error) {
    return run_job((EngineJob){engine, board, limits, NULL, NULL, verdict, line, error, false});
}

void tokin_engine_stop(tokin_engine *engine) {
    atomic_store(&engine->signals.stop, true);
}

// An engine on each core, which share out a list of positions.
#pragma once

#include "review/analysis.h"

#include <stdatomic.h>

// The position after so many plies of a game, and then after `extra_move` unless that is NO_MOVE.
typedef struct {
    const Game *game;
    size_t plies;
    Move extra_move;
    Analysis *result;
} PoolTask;

typedef struct {
    const UsiEngineSetup *setup;
    int64_t jobs; // 0 for as many as fill the cores
    int64_t multipv;
    int64_t nodes, depth, milliseconds; // for each position, or 0; the first reached ends it
    bool is_unrelated;                  // the positions are not those of one game
    const atomic_bool *stop;            // may be NULL; once it is set, a run fails

    void (*warn)(void *context, const char *message);
    // Called on any thread, but on one at a time. The last call has `done` equal to `total`.
    void (*show_progress)(void *context, const char *label, size_t done, size_t total);
    void *context;

    // NULL, or a store of searches. `recall` fills in the result if it can, which spares the
    // engine.
    bool (*recall)(void *store, const PoolTask *task);
    void (*remember)(void *store, const PoolTask *task);
    void *store;
} PoolOptions;

typedef struct {
    PoolOptions options;
    UsiEngine *engines; // all but the first start when there is work for them
    int count;
    Text engine_name;
} EnginePool;

// Whether this succeeds or not, end with engine_pool_destroy.
bool engine_pool_start(EnginePool *pool, const PoolOptions *options, Error *error);
void engine_pool_destroy(EnginePool *pool);

// An engine that fails is started once more for each task. Returns NULL, or the task that failed.
const PoolTask *engine_pool_run(EnginePool *pool, const char *label, const PoolTask *tasks,
                                size_t count, Error *error);

// Such as "Tokin 1.0, depth 12 or 0.5 s a position".
void engine_pool_describe(const EnginePool *pool, Text *text);
void engine_pool_describe_in(const EnginePool *pool, bool japanese, Text *text);

void engine_pool_warn(const EnginePool *pool, const char *format, ...) MESSAGE_LIKE(2, 3);

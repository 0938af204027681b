// The engine: one object that owns the weights, hash table, threads, book, level and learning.
//
// It prints nothing and has no globals, so a process may have any number of engines. One thread at
// a time may call an engine; other threads steer a search through its SearchSignals.
#pragma once

#include "book/book.h"
#include "eval/weights_file.h"
#include "search/search.h"

enum { FULL_STRENGTH = 20, BOOK_USUAL_LOWEST = INT32_MIN };

typedef struct Engine Engine;

// The engine starts with one thread, a hash table of 1 MB, no book and no learning file. It borrows
// `weights`, which any number of engines may share, or loads the built-in ones if that is NULL.
// Needs no start-up call. Returns NULL on failure.
Engine *engine_create(const Weights *weights, Error *error);
void engine_destroy(Engine *engine);

typedef struct {
    Rules rules;
    int draw_scores[COLOR_COUNT]; // what a draw is worth when the engine plays that side
    int multi_pv;
    int network_delay; // milliseconds kept back for the move to reach the clock
    TimePace pace;
    bool may_ponder;                     // tells the time plan that some moves will come cheap
    bool analyse;                        // no book, level or learning, as in an infinite search
    int level;                           // from 0 to FULL_STRENGTH
    int book_max_ply;                    // 0 leaves the book unused
    int book_variety;                    // as for book_choose
    int book_lowest_scores[COLOR_COUNT]; // that are played, or BOOK_USUAL_LOWEST
    Tuning tuning;
} EngineOptions;

EngineOptions engine_default_options(void);
EngineOptions engine_options(const Engine *engine);

// Cheap. A change of the rules or the draw scores clears the engine.
void engine_set_options(Engine *engine, const EngineOptions *options);

// Starts the book's and the levels' random choices anew. A seed of 0 is drawn from the clock.
void engine_seed(Engine *engine, uint64_t seed);

// Each of the following fails with the last good setting still in use.

bool engine_set_hash(Engine *engine, size_t megabytes, Error *error);
size_t engine_hash_megabytes(const Engine *engine);

// From 1 to MAX_THREADS. If the system cannot run so many, the engine fails but keeps half of those
// that it could start.
bool engine_set_threads(Engine *engine, int count, Error *error);
int engine_threads(const Engine *engine);

// A file, or a folder with an nn.bin. An empty path means the built-in weights.
bool engine_load_weights(Engine *engine, const char *path, WeightsOptions options, Error *error);
const Weights *engine_weights(const Engine *engine);

// An empty path means the built-in book, and NULL none.
bool engine_open_book(Engine *engine, const char *path, Error *error);
const Book *engine_book(const Engine *engine);

// Ends the game in progress, then learns in this file. An empty path or NULL means none.
bool engine_open_learning(Engine *engine, const char *path, Error *error);

// Maps the search's memory now, so that no clock runs while that is done. Never required.
void engine_warm_up(Engine *engine);

// After this, one thread searches exactly as a new engine would. Takes no longer with a large
// table.
void engine_clear(Engine *engine);

// Writes what the game has shown to the learning file, if there is one.
bool engine_end_game(Engine *engine, GameResult result, Error *error);

// Chooses a move in the game's last position, from the book, by the level or by a full search. A
// move that the book or a level picks is searched too, briefly, so that its score and line are as
// true as any other's. `observer` may be NULL.
SearchResult engine_search(Engine *engine, const Game *game, const SearchLimits *limits,
                           const SearchObserver *observer);

// The book's moves in the last search, or NULL if it played none of them. Those that the rules or
// the learning file excluded are marked as forbidden.
const BookEntry *engine_book_moves(const Engine *engine);

// Why the book could not be read in the last search, or NULL. The search went on without it.
const char *engine_book_fault(const Engine *engine);

// Solves a mate on all threads, in the hash table's memory. The result's line lasts until the next
// call on the engine. Fails only for lack of memory.
bool engine_solve_mate(Engine *engine, const MateQuery *query, MateResult *result, Error *error);

// Everything that lasts from one command to the next. One thread at a time works on it.
#pragma once

#include "book/book.h"
#include "usi/experience.h"
#include "usi/output.h"

// The options that are numbers, ticks or choices. options.c describes them.
typedef struct {
    int64_t hash_megabytes, ponder, threads, multi_pv;
    int64_t network_delay, nodes_limit, depth_limit;
    int64_t max_moves_to_draw, entering_king_rule, draw_values[COLOR_COUNT], resign_value;
    int64_t pv_interval, mate_shortest;
    int64_t own_book, book_max_ply, book_variety, skill_level, seed, analyse_mode;
    bool book_was_asked_for; // by an option, and not merely on by default
} Settings;

typedef struct {
    Output output;
    Settings settings;
    Weights weights;
    Table table;
    bool table_is_lent; // to the mate solver
    Searcher searcher;
    Book book;
    Experience experience;
    Random random; // for the book and the levels
    Game game;
    bool has_position; // false after one was refused
} Engine;

bool engine_init(Engine *engine, FILE *stream, Error *error);
void engine_destroy(Engine *engine);

// Brings the hash table and the threads in line with the settings. What cannot be had is
// reported, and the setting goes back to what there is.
void engine_prepare(Engine *engine);

// Starts the random choices anew, from the Seed option or else the clock.
void engine_seed(Engine *engine);

// `arguments` is what follows "position".
void engine_set_position(Engine *engine, const char *arguments);

Rules engine_rules(const Engine *engine);

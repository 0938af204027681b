// A USI session: the engine, and what the protocol keeps from one command to the next. One thread
// at a time works on it.
#pragma once

#include "engine/engine.h"
#include "usi/go_command.h"
#include "usi/output.h"

// The options that are numbers, ticks or choices. options.c describes them.
typedef struct {
    EngineOptions engine;
    int hash_megabytes, threads; // as wanted: usi_session_allocate gets them
    int nodes_limit, depth_limit, resign_value, pv_interval, seed, fv_scale;
    bool mate_shortest, own_book, ponders_on_all_replies, reports_every_line;
    bool book_was_asked_for; // by an option, and not merely on by default
} UsiSettings;

typedef struct {
    Engine *engine;
    UsiOutput output;
    UsiSettings settings;
    Text eval_file, eval_dir, eval_arch;
    Text book_file, book_dir;
    bool book_is_stale;     // the file that the options name has not been found yet
    bool has_read_options;  // engine_options.txt
    uint64_t fixed_options; // by that file, a bit for each
    bool weights_are_stale; // until those that the options name have been loaded
    Game game;
    bool has_position; // false after one was refused
    Color own_side;    // to move in the last search
    int unknown_in_a_row;
} UsiSession;

// session.c

bool usi_session_init(UsiSession *session, FILE *stream, Error *error);
void usi_session_destroy(UsiSession *session);

// Brings the hash table and the threads in line with the settings. What cannot be had is reported,
// and the setting goes back to what there is.
void usi_session_allocate(UsiSession *session);

// Carries out any command but "go" and those that steer a search.
void usi_session_execute(UsiSession *session, const char *line);

void usi_session_end_game(UsiSession *session, GameResult result);

// loop.c: speaks USI until "quit" or the end of input, and returns the exit status.
int usi_session_run(UsiSession *session, FILE *input);

// options.c

UsiSettings options_defaults(void);
void options_declare(UsiOutput *output);

// `arguments` is what follows "setoption". A bad name or value is reported and changes nothing.
void options_set(UsiSession *session, const char *arguments);

// Sets an option so that "setoption" cannot change it.
bool options_fix(UsiSession *session, StringView name, StringView value, Error *error);

// Does what waits until all options have come: engine_options.txt, and a book not found so far.
void options_settle(UsiSession *session);

// Replaces `found` with the path beside the program if something is there, or else as it is.
void options_locate(const char *path, Text *found);

// Loads the weights that the options name, unless that is done. While this fails, nothing may be
// evaluated: other weights than the chosen ones must never stand in for them.
bool options_load_weights(UsiSession *session, Error *error);

// The same after options_settle, but reports a failure itself.
bool options_have_weights(UsiSession *session);

// yaneuraou.c

// Why Tokin does without this option of YaneuraOu's, or NULL for any other name.
const char *yaneuraou_reason_to_lack(StringView option);

// `folder` is BookDir, and may be empty. If there is no such book, `found` is where it should be.
bool yaneuraou_find_book(const char *folder, const char *name, Text *found);

void yaneuraou_read_options(UsiSession *session);

// go.c

// The closing lines are handed back, not sent, since they may have to wait for "stop".
typedef struct {
    Text info; // each line ended by a newline
    Text answer;
} GoReply;

// `started_at` is when the clock began to run, by clock_milliseconds.
GoReply go_search(UsiSession *session, const GoCommand *go, SearchSignals *signals,
                  int64_t started_at);
GoReply go_mate(UsiSession *session, const GoCommand *go, SearchSignals *signals,
                int64_t started_at);

// Sends and frees the reply.
void go_reply_send(GoReply *reply, UsiOutput *output);

// inspect.c: the commands that show a position, for people and scripts.

void inspect_board(UsiSession *session);
void inspect_moves(UsiSession *session);
void inspect_evaluation(UsiSession *session);
void inspect_perft(UsiSession *session, int depth, const atomic_bool *stop);

// bench.c: searches fixed positions with one thread and default settings, but the session's
// weights. The node count is the search's signature. `arguments` may hold a depth.
bool bench_run(UsiSession *session, const char *arguments, Error *error);

// Any USI engine, run as a child process. One thread at a time may use an UsiEngine.
//
// Sending never waits or fails. An engine that crashes, hangs, floods its output or talks nonsense
// is killed, and every call that waits then fails with the reason, until it is started anew.
#pragma once

#include "client/channel.h"
#include "client/go.h"
#include "client/info.h"
#include "client/option.h"
#include "shogi/game.h"

enum { ENGINE_DEFAULT_PATIENCE = 60000, ENGINE_MAX_OPTIONS = 4096 };

// {0} runs the tokin beside this program. Nothing in it is needed after usi_engine_start.
typedef struct {
    const char *command;        // a path, or a name as process_start finds it
    const char *arguments;      // split at blanks, except within 'quotes' or "quotes"
    const char *folder;         // to work in; NULL to have launcher.c choose
    const char *const *options; // each "Name=Value", or "Name" for a button
    size_t option_count;
    int64_t patience; // milliseconds to wait for an answer that is due; 0 for the default
    FILE *log;        // gets every line sent and received, unless NULL
} UsiEngineSetup;

typedef enum {
    ENGINE_SOUND,
    ENGINE_CRASHED, // or never started
    ENGINE_HUNG,
    ENGINE_FLOODED,
    ENGINE_TALKED_NONSENSE,
    ENGINE_INTERRUPTED, // by the user, in a program that called interrupt_watch, while we waited
} UsiEngineFault;

typedef enum { REPLY_MOVE, REPLY_RESIGN, REPLY_DECLARE, REPLY_ILLEGAL_MOVE } ReplyKind;

// The "bestmove" line.
typedef struct {
    ReplyKind kind;
    Move move;       // legal under REPLY_MOVE; under REPLY_ILLEGAL_MOVE, ask legality_foul why not
    Move ponder;     // legal after `move`, or NO_MOVE
    int64_t elapsed; // milliseconds since usi_engine_go
} Reply;

typedef enum {
    ENGINE_IDLE,
    ENGINE_SEARCHING,
    ENGINE_PONDERING,
    ENGINE_DISCARDING, // a search was stopped, and its reply is awaited only to be dropped
} UsiEngineState;

typedef struct {
    Text name, author; // the name is the command's if the engine gives none
    UsiEngineOption *options;
    size_t option_count;
    bool knows_only_byoyomi; // as GPS, which aborts on other limits of time

    Position root;     // of the latest search, with the expected move played if it is a ponder
    Info info;         // the latest info line; its string lasts until the next call
    Thinking thinking; // all of them
    Reply reply;

    UsiEngineState state;
    UsiEngineFault fault;
    Error failure; // if there is a fault

    // The rest is the library's own.
    Channel channel;
    size_t option_capacity;
    Text folder; // empty if it is ours
    bool folder_was_given;
    int64_t patience, grace, asked_at;
    int64_t stop_at, hung_at; // by clock_milliseconds; INT64_MAX for never
    Text position_line, go_line;
    UsiEngineState deferred; // what follows ENGINE_DISCARDING
    bool stop_sent, stop_deferred;
} UsiEngine;

// Starts the program, reads its name and options, sets those of `setup`, and waits for "readyok".
// A value that does not suit a declared option is an error. Whether this succeeds or not, end with
// usi_engine_destroy.
bool usi_engine_start(UsiEngine *engine, const UsiEngineSetup *setup, Error *error);

// Asks it to quit, and kills it if it does not. Safe on {0}, and leaves {0}.
void usi_engine_destroy(UsiEngine *engine);

// Ends the engine, sound or not, and starts it anew with its declared options as they were set.
// After a failure it can be tried again.
bool usi_engine_restart(UsiEngine *engine, const UsiEngineSetup *setup, Error *error);

// Restarts an engine that has failed in mid-game, unless the game has had three `attempts` already.
bool usi_engine_revive(UsiEngine *engine, const UsiEngineSetup *setup, int *attempts, Error *error);

// In any case of letters. NULL if the engine did not declare it.
const UsiEngineOption *usi_engine_find_option(const UsiEngine *engine, const char *name);

// Sent whether declared or not. The value is NULL for a button. A path from our working folder
// is made absolute if the engine works in another.
void usi_engine_set_option(UsiEngine *engine, const char *name, const char *value);

// The user's "Name=Value", or "Name" for a button. Fails if it does not suit a declared option.
bool usi_engine_choose_option(UsiEngine *engine, const char *setting, Error *error);

// Whether the engine has the option, the value suits it and is new, and the user has not chosen
// another in the UsiEngineSetup.
bool usi_engine_would_accept(const UsiEngine *engine, const char *name, const char *value);

// Sets the option if so.
void usi_engine_offer_option(UsiEngine *engine, const char *name, const char *value);

// USI has no command for the rules or for pondering, but many engines have options to be offered.
void usi_engine_offer_conditions(UsiEngine *engine, Rules rules, bool ponders);

// Many engines keep back a second or more for a network that is not there. This lowers such margins
// to suit a game whose first move may take `allowance` milliseconds. usi_engine_start has done so
// for a slow game.
void usi_engine_offer_margins(UsiEngine *engine, int64_t allowance);

// Cancels any search, sends "isready" and waits for the answer.
bool usi_engine_synchronize(UsiEngine *engine, Error *error);

// The same, then "usinewgame".
bool usi_engine_new_game(UsiEngine *engine, Error *error);

// Cancels any search, and tells the engine that played `side` who won: COLOR_COUNT for a draw.
bool usi_engine_game_over(UsiEngine *engine, Color side, Color winner, Error *error);

// Starts a search of the game's present position, at any time. If the engine is pondering on just
// that position, this is a ponder hit. Any other search is stopped first and its output dropped.
void usi_engine_go(UsiEngine *engine, const Game *game, const Go *go);

// Starts thinking on the opponent's time, about the game after the legal move `expected`. It gives
// info but no reply: follow it with usi_engine_go, whatever the opponent plays.
void usi_engine_ponder(UsiEngine *engine, const Game *game, Move expected, const Go *go);

// Asks for the reply now; usi_engine_poll then brings it, or a fault once patience has run out. A
// ponder just ends.
void usi_engine_stop(UsiEngine *engine);

// Stops any search and waits until the engine is idle, dropping the reply.
bool usi_engine_cancel(UsiEngine *engine, Error *error);

typedef enum {
    ENGINE_QUIET,   // nothing came in time
    ENGINE_INFO,    // see `info` and `thinking`
    ENGINE_REPLIED, // see `reply` and `thinking`
    ENGINE_FAILED,  // see the error and `fault`
} UsiEngineEvent;

// Waits up to so long, which may be 0, for the next event, or until the user interrupts. It is here
// that the deadline of a Go is kept.
UsiEngineEvent usi_engine_poll(UsiEngine *engine, int64_t milliseconds, Error *error);

// For waiting on several things at once. Sleeps until one of the engines has an event or a
// deadline, another thread signals the wakeup (which may be NULL), or the time is up. Then poll
// each with a time of 0.
void usi_engine_wait(UsiEngine *const *engines, int count, Wakeup *wakeup, int64_t milliseconds);

// Milliseconds since usi_engine_go.
int64_t usi_engine_elapsed(const UsiEngine *engine);

// usi_engine_go, then waits for the reply. Without a deadline, any limit of time serves as one.
bool usi_engine_search(UsiEngine *engine, const Game *game, const Go *go, Error *error);

// Kills the engine for a fault that the caller has found. The format gives a clause such as
// "did not move in time". Returns false.
bool usi_engine_fail(UsiEngine *engine, UsiEngineFault fault, Error *error, const char *format, ...)
    MESSAGE_LIKE(4, 5);

// Fails the engine if its reply is an illegal move, for callers to whom that is no lost game.
bool usi_engine_check_reply(UsiEngine *engine, Error *error);

// Appends the latest lines sent and received, in the form that channel.h describes.
void usi_engine_transcript(const UsiEngine *engine, Text *text);

// The game as the board has told it, and the engine at work on it.
#pragma once

#include "client/usi_engine.h"
#include "xboard/pace.h"

typedef enum { MODE_FORCE, MODE_PLAY, MODE_ANALYSE } AdapterMode;
typedef enum { TASK_NONE, TASK_MOVE, TASK_PONDER, TASK_ANALYSIS, TASK_HINT } AdapterTask;

typedef struct {
    // What commands set.
    Game game;
    bool has_position; // not after an illegal "setboard"
    AdapterMode mode;
    Color side; // that the engine plays or last played
    Pace pace;
    bool posts, ponders;
    Move expected; // from the opponent in the present position, or NO_MOVE
    bool wants_hint;
    bool excluded[MAX_MOVES]; // from analysis, in the order of movegen_legal

    const UsiEngineSetup *setup;
    UsiEngine engine;
    AdapterTask task;
    bool is_stale; // whether the task may no longer be what all the above calls for
    int restarts;  // in this game
} Adapter;

// Whether this succeeds or not, end with adapter_destroy.
bool adapter_start(Adapter *adapter, const UsiEngineSetup *setup, bool byoyomi_only, Error *error);
void adapter_destroy(Adapter *adapter);

// Drops the task at hand, after a change to the mode or the like.
void adapter_reconsider(Adapter *adapter);

// The same after a change to the game, which also outdates the expected and the excluded moves.
void adapter_leave_position(Adapter *adapter);

// Whether the engine is to move now.
bool adapter_owes_move(const Adapter *adapter);

// Sets the engine to whatever is called for.
void adapter_steer(Adapter *adapter);

// Acts on one event of the engine. False if there was nothing to do.
bool adapter_attend(Adapter *adapter);

// For after a call to the engine: unless it went well, tells the user and restarts the engine.
void adapter_check(Adapter *adapter, bool ok, const Error *failure);

// Whether a command of the board must wait until the engine has moved.
bool adapter_must_defer(const Adapter *adapter, const char *line);

// Any command but "quit".
void adapter_obey(Adapter *adapter, const char *line);

// Obeys standard input until "quit", or until it has ended and no move is owed.
bool adapter_run(Adapter *adapter, Error *error);

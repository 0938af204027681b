// A game in progress: its moves, clocks, engines and files. It prints nothing. A front end calls
// live_advance and live_autosave in its loop, and hears of what happens through `notify`.
#pragma once

#include "client/usi_engine.h"
#include "game/settings.h"
#include "game/tree.h"
#include "os/file.h"
#include "record/fault.h"

#define LEVEL_OPTION "SkillLevel"

// One engine plays, and another takes White if both sides are engines. Hints come from a third, so
// that they are at full strength and disturb no pondering.
typedef enum { FIRST_ENGINE, SECOND_ENGINE, HINT_ENGINE, ROLE_COUNT } EngineRole;

typedef struct {
    UsiEngineSetup setup;
    UsiEngine engine;
    bool is_started;
    bool is_set_up;    // for the present settings and game
    int refused_level; // plus one, so that the user hears of it only once
} EngineSlot;

typedef enum {
    LIVE_MOVED,  // or ended
    LIVE_JUMPED, // to another position
    LIVE_BEGAN,  // another game
    // These come with the engine.
    LIVE_THINKING,
    LIVE_HINT,
    LIVE_LEVEL_IGNORED,
    // These come with an error.
    LIVE_ENGINE_FAILED,
    LIVE_PAUSED_BY_FAILURE,
    LIVE_AUTOSAVE_FAILED,
} LiveEvent;

// Set the first five members, and each engine's setup. Then begin a game.
typedef struct {
    void (*notify)(void *context, LiveEvent event, const UsiEngine *engine, const Error *error);
    void *context;
    FaultListener listener; // hears of the faults in a record that loads
    PlaySettings settings;
    Text home; // the folder for settings and games; empty if nothing is kept

    GameTree tree;
    EngineSlot engines[ROLE_COUNT];
    // Play waits under either. The second is for while the user attends to something else.
    bool is_paused, is_editing;

    // The present turn.
    bool is_running;
    int64_t spent; // milliseconds, before it was last held
    int64_t running_since, last_look;
    int suspensions;

    Text source;    // the file that the game was loaded from, if any
    Text autosaved; // the bytes of its file in `home`, by which that file is known
    bool needs_saving, autosave_has_failed;
} LiveGame;

static inline const Position *live_position(const LiveGame *live) {
    return &live->tree.game.position;
}

static inline bool live_is_human(const LiveGame *live, Color color) {
    return live->settings.values[SET_PLAY] >> color & 1;
}

static inline EngineRole live_role(const LiveGame *live, Color color) {
    const bool both_are_engines = live->settings.values[SET_PLAY] == PLAY_NONE;
    return both_are_engines && color == WHITE ? SECOND_ENGINE : FIRST_ENGINE;
}

// Whether the side to move is expected to move now.
static inline bool live_is_in_play(const LiveGame *live) {
    return !live->is_paused && !live->is_editing && !game_tree_is_browsed(&live->tree) &&
           !game_tree_is_over(&live->tree);
}

static inline bool live_awaits_engine(const LiveGame *live) {
    return live_is_in_play(live) && !live_is_human(live, live_position(live)->side);
}

// turn.c: the clock, the engines, and the moves of the side to move.

void live_destroy(LiveGame *live);
Rules live_rules(const LiveGame *live);

// The engine's name, or the user's, which may be empty.
void live_append_name(const LiveGame *live, Color color, Text *text);

// Milliseconds that the side to move has taken.
int64_t live_elapsed(const LiveGame *live);

// Starts the turn if one is due, and takes in what the engines and the clock have to say. True if
// there may be more to take in at once.
bool live_advance(LiveGame *live);

// Stops the clock and the engines, until live_advance finds the game in play.
void live_hold(LiveGame *live);

// Call it after the tree has been wound or replaced, having held the turn before.
void live_restart_turn(LiveGame *live);

// The side to move plays a legal move, or the game ends. Both resume a paused game.
void live_play(LiveGame *live, Move move);
void live_end(LiveGame *live, Outcome finish);

// The side to move declares, rightly or not.
void live_declare(LiveGame *live);

// Whether an engine owes a move or a hint.
bool live_is_busy(const LiveGame *live);

// Sleeps until an engine speaks, the wakeup comes, or a clock on the screen needs another look.
void live_wait(LiveGame *live, Wakeup *wakeup);

// Starts the engines that play a side, which live_advance would do later.
bool live_prepare_engines(LiveGame *live, Error *error);

// After a change of game or settings: the engines are set up anew before they next think.
void live_forget_game(LiveGame *live);

bool live_ask_hint(LiveGame *live, Error *error);

// Has the engine give its move or hint at once. False if none is thinking.
bool live_move_now(LiveGame *live);

// control.c: the course of the game.

// Takes the record over, and stands at its end.
void live_begin(LiveGame *live, Record *record);
void live_begin_at(LiveGame *live, const Position *start);

// From what follows "position" in USI. The game stays as it was if this fails.
bool live_begin_from(LiveGame *live, const char *position, Error *error);

// Gives the user time to look at a game that they did not see arise.
void live_pause_if_pressed(LiveGame *live);

// To a person's previous or next turn. False if there is none.
bool live_undo(LiveGame *live);
bool live_redo(LiveGame *live);

// Looks at the position after so many plies, with the clocks stopped. False if there is none.
bool live_show(LiveGame *live, int64_t ply);
int live_length(const LiveGame *live);

// Ends a pause, or plays on from the position shown.
void live_go(LiveGame *live);

void live_switch_sides(LiveGame *live);

// As play_settings_set, and makes the change take effect.
bool live_set(LiveGame *live, PlaySetting setting, StringView value);

// storage.c: files that the user names, and those in `home`.

// Game `number` of a file, from 1. The present game stays if this fails.
bool live_load(LiveGame *live, const char *path, int64_t number, bool *has_more, Error *error);

// In the format of the extension. Refuses to replace the game's source with less than it holds.
bool live_save(LiveGame *live, const char *path, Error *error);

// The sides that people played in a saved game, as SET_PLAY has them. Both, if it does not say.
int live_saved_people(const Record *record);

// Appends the game as KIF.
void live_write(LiveGame *live, Text *text);

bool live_recall_settings(LiveGame *live, Error *error);
bool live_remember(LiveGame *live, PlaySetting setting, Error *error);

// Writes the game to `home` if it has changed.
void live_autosave(LiveGame *live);

// Makes it the latest game in `home`, before the user leaves it.
void live_leave(LiveGame *live);

// The paths of the games in `home`, the latest first.
Listing live_list_games(const LiveGame *live);

// The game with this number in that list, from 1. For 0 the one that follows the present game
// there, and after the last the first.
bool live_resume(LiveGame *live, int64_t number, Error *error);

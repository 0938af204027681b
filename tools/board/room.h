// All that the pages show: a game, a study and mate problems. One thread has it to itself.
#pragma once

#include "board/background.h"
#include "board/server.h"
#include "book/book.h"
#include "game/live.h"
#include "web/web.h"

typedef enum { MODE_PLAY, MODE_STUDY, MODE_PROBLEMS, MODE_COUNT } RoomMode;

// The review of the study's main line.
typedef struct {
    Background work;
    PoolOptions options;
    Record record;
    atomic_bool is_checking; // the marks, after the first pass
    atomic_size_t done, total;
    size_t done_as_shown;
    Text json; // empty if there is no review
    Error error;
} Reviewer;

// What is said of the position shown in the study.
typedef struct {
    Book book;
    bool is_on, is_stale, has_news; // of the engine's lines
    EnginePool pool;                // of one engine
    int64_t published_at;
    Background mate_work;
    Game mate_game;
    Finding mate;
    bool mate_is_asked;
} Adviser;

// `tree.current` is the end of the line on view, and `tree.shown` is on the way there.
typedef struct {
    GameTree tree;
    Text source; // the bytes of the file that was opened, which may hold several games
    int64_t game_number;
    bool has_more_games;
    Text path; // where it is kept, once it has been edited
    bool needs_saving;
    Adviser adviser;
    Reviewer reviewer;
} Study;

typedef struct {
    Position start;
    char title[160];
    bool was_missed, is_solved;
} Exercise;

typedef struct {
    Exercise *items;
    size_t count, capacity;
} Exercises;

typedef enum {
    TRY_OPEN,   // the person is to move
    TRY_SLOWER, // the same, after a move that mates, but not soonest
    TRY_FAILED,
    TRY_UNSETTLED, // the solver ran out of time
    TRY_SOLVED,
    TRY_SHOWN,
    TRY_NO_MATE, // the problem itself has none
} TryStatus;

typedef struct {
    Exercises exercises;
    size_t index;
    GameTree tree;
    TryStatus status;
    int plies;        // of the whole problem, or 0 if unknown
    Finding solution; // from the person's last turn
    bool shows_hint;

    Background work; // judges `move` in `game`, or the position itself for NO_MOVE
    Game game;
    Move move, escape;
    Finding verdict;

    Background harvest; // looks through `games` for `found`
    Listing games;
    Exercises found;
} Practice;

// A page that waits for a version later than the one that it has.
typedef struct {
    HttpExchange *exchange;
    int64_t since, until;
} Poller;

typedef struct {
    HttpServer *server;
    Wakeup *wakeup;
    Poller pollers[MAX_CONNECTIONS];
    int poller_count;
    int64_t seen_at[VISITOR_COUNT]; // when each last asked for anything

    // Each change has a version. The large parts are sent only to pages that lack them.
    int64_t version, line_version, review_version, notice_version;
    Error notice; // for the owner

    RoomMode mode; // the owner's; others always see the game
    UsiEngineSetup setup;
    int64_t jobs;
    const char *address; // to share at, or NULL

    LiveGame live;
    Color guest; // the side that the guest plays, or COLOR_COUNT
    bool guest_is_here, guest_has_come;
    Move hint;
    int suggested_level;

    Study study;
    Practice practice;
} Room;

// A page's request to change something: a line of words, and then any bytes.
typedef struct {
    Visitor visitor;
    const char *words; // after the name
    StringView payload;
    Error *error;
} Order;

// room.c

// First set `setup`, `jobs`, `address`, and the `home` and engines of `live`. A negative port is
// the usual one, or else any.
bool room_init(Room *room, int port, Error *error);
void room_destroy(Room *room);

// Answers requests until the user interrupts.
void room_run(Room *room);

void room_touch(Room *room);
void room_touch_line(Room *room);
void room_enter(Room *room, RoomMode mode);

// A notice, and an error. Each page puts these sentences into its own language.
void room_tell(Room *room, const char *words);

static inline bool room_refuse(Error *error, const char *words) {
    snprintf(error->message, sizeof error->message, "%s", words);
    return false;
}

static inline RoomMode room_mode_of(const Room *room, Visitor visitor) {
    return visitor == AS_OWNER ? room->mode : MODE_PLAY;
}

// orders.c

HttpStatus room_obey(Room *room, Visitor visitor, Text *body, Error *error);

// Each takes the order's next word.
bool order_take_number(Order *order, int64_t min, int64_t max, int64_t *number);

// The ply at which the page saw the game, and a move from there in any notation.
Move order_take_move(Order *order, const Game *game);

// state.c

extern const char *const room_mode_names[MODE_COUNT];

// The State of page/connection.js.
void room_write_state(const Room *room, Visitor visitor, int64_t since, Text *text);

// A Heading of page/connection.js, as members of the open object.
void state_write_heading(JsonWriter *json, const Record *record, Outcome finish);

// playing.c

// Goes on with the latest game in `home`, if it is unfinished.
void playing_begin(Room *room);
bool playing_advance(Room *room);
void playing_attend(Room *room);
bool playing_has_side(const Room *room, Visitor visitor, Color side);
bool playing_may_move(const Room *room, Visitor visitor);
void playing_write(const Room *room, Visitor visitor, JsonWriter *json);

bool playing_new(Room *room, Order *order);
bool playing_resume(Room *room, Order *order);
bool playing_move(Room *room, Order *order);
bool playing_resign(Room *room, Order *order);
bool playing_declare(Room *room, Order *order);
bool playing_undo(Room *room, Order *order);
bool playing_hint(Room *room, Order *order);
bool playing_pause(Room *room, Order *order);
bool playing_hurry(Room *room, Order *order);

// study.c

void study_destroy(Study *study);

// Takes the record over, and shows its start.
void study_begin(Room *room, Record *record);

// Game `number` of the bytes of a file. The study stays as it was if this fails.
bool study_read(Room *room, const char *name, StringView bytes, int64_t number, Error *error);
void study_write(const Study *study, JsonWriter *json);

bool study_open(Room *room, Order *order);
bool study_turn_to(Room *room, Order *order);
bool study_copy_board(Room *room, Order *order);
bool study_set_up(Room *room, Order *order);
bool study_show(Room *room, Order *order);
bool study_follow(Room *room, Order *order);
bool study_comment(Room *room, Order *order);
bool study_promote(Room *room, Order *order);
bool study_prune(Room *room, Order *order);

// adviser.c

void adviser_destroy(Adviser *adviser);

// After the position shown, or the mode, has changed.
void adviser_forget(Adviser *adviser);
bool adviser_advance(Room *room);
void adviser_write(const Adviser *adviser, const Game *game, JsonWriter *json);

// For engines that analyse.
PoolOptions adviser_pool_options(const Room *room, int64_t jobs);

bool adviser_switch(Room *room, Order *order);
bool adviser_find_mate(Room *room, Order *order);

// reviewer.c

void reviewer_clear(Room *room);
void reviewer_advance(Room *room);
void reviewer_write_progress(const Reviewer *reviewer, JsonWriter *json);

bool reviewer_start(Room *room, Order *order);
bool reviewer_cancel(Room *room, Order *order);

// practice.c

void practice_destroy(Practice *practice);
void practice_advance(Room *room);
bool practice_may_move(const Practice *practice);
void practice_write(const Practice *practice, JsonWriter *json);

// Takes the exercises over, and sets the first.
void practice_begin(Room *room, Exercises *exercises);

bool practice_choose(Room *room, Order *order);
bool practice_try(Room *room, Order *order);
bool practice_retry(Room *room, Order *order);
bool practice_hint(Room *room, Order *order);
bool practice_reveal(Room *room, Order *order);

// exercises.c: where problems come from.

// From a file or a folder.
bool exercises_load(Room *room, const char *path, Error *error);

bool exercises_open(Room *room, Order *order);
bool exercises_take_position(Room *room, Order *order);
bool exercises_harvest(Room *room, Order *order);

// library.c: the games and studies in `home`, and records on their way out.

void library_save_study(Room *room);

// The Shelf of page/connection.js, with the latest so many of each kind.
void library_write(const Room *room, size_t count, Text *text);

bool library_open_game(Room *room, Order *order);
bool library_open_study(Room *room, Order *order);

// What the owner sees, in the format of a name such as "game.kif". False if there is no such
// format.
bool library_export(Room *room, const char *name, Text *bytes);

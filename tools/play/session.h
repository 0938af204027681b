// All that one sitting at the board holds. Commands change it, and the screen is drawn from it.
#pragma once

#include "client/usi_engine.h"
#include "play/settings.h"
#include "play/sheet.h"
#include "record/notation.h"

#define PROGRAM_NAME "tokin-play"
#define LEVEL_OPTION "SkillLevel"

// One engine plays, and another takes White if both sides are engines. Hints come from a third, so
// that they are at full strength and disturb no pondering.
typedef enum { FIRST_ENGINE, SECOND_ENGINE, ADVISER, ROLE_COUNT } Role;

typedef struct {
    UsiEngineSetup setup;
    UsiEngine engine;
    bool is_started;
    bool is_briefed;   // on the present settings and game
    int refused_level; // plus one, so that the user hears of it only once
} Player;

typedef enum { ASKED_NOTHING, ASKED_TO_PROMOTE, ASKED_TO_OVERWRITE } Question;

typedef struct {
    Settings settings;
    Sheet sheet;
    Player players[ROLE_COUNT];
    bool is_interactive; // a person is typing, not a script
    bool is_paused, is_flipped, wants_to_quit;

    // The present turn.
    bool is_running;
    int64_t spent; // milliseconds, before it was last held
    int64_t running_since, last_look;
    int suspensions;

    bool is_editing;
    Position draft; // only its board, hands and side are kept up

    // These last until the next command.
    Question question;
    Move pending_move;        // under ASKED_TO_PROMOTE
    Text pending_path;        // under ASKED_TO_OVERWRITE
    Square picked;            // a move's origin, or NOTHING_PICKED
    char marks[SQUARE_COUNT]; // drawn beside the squares, or 0
    Text messages;

    Text thinking;
    bool status_is_news, board_is_news; // for output that scrolls

    Text folder;     // for settings and the running game; empty if nothing is kept
    Text saved_path; // which may be saved to again without a question
    bool is_kept;    // this game has been written to the folder
    bool needs_keeping;
} Session;

enum { NOTHING_PICKED = -1 };

static inline bool speaks_japanese(const Session *session) {
    return session->settings.values[SET_LANGUAGE];
}

// A macro, so that compilers check both as formats.
#define TR(session, english, japanese) (speaks_japanese(session) ? (japanese) : (english))

// Adds a line to the messages.
void say(Session *session, const char *format, ...) PRINTF_LIKE(2, 3);
void say_and_destroy(Session *session, Text *text);

void session_destroy(Session *session);

Rules session_rules(const Session *session);
Notation session_notation(const Session *session);

static inline const Position *session_position(const Session *session) {
    return &session->sheet.game.position;
}

static inline bool session_is_human(const Session *session, Color color) {
    return session->settings.values[SET_PLAY] >> color & 1;
}

static inline Role session_role(const Session *session, Color color) {
    const bool both_are_engines = session->settings.values[SET_PLAY] == PLAY_NONE;
    return both_are_engines && color == WHITE ? SECOND_ENGINE : FIRST_ENGINE;
}

// Whether the side to move is expected to move now.
static inline bool session_is_in_play(const Session *session) {
    return !session->is_paused && !session->is_editing && !sheet_is_browsed(&session->sheet) &&
           !sheet_is_over(&session->sheet);
}

static inline bool session_awaits_engine(const Session *session) {
    return session_is_in_play(session) &&
           !session_is_human(session, session_position(session)->side);
}

// The engine's name, or the user's, which may be empty.
void session_append_name(const Session *session, Color color, Text *text);

// Milliseconds that the side to move has taken.
int64_t session_elapsed(const Session *session);

// The game as a terminal has it. Commands change this, and the screen is drawn from it. A command
// with an argument is given the rest of its line, without blanks at the ends.
#pragma once

#include "cli/printable.h"
#include "client/user.h"
#include "game/live.h"
#include "messages/language.h"
#include "record/notation.h"

typedef enum { ASKED_NOTHING, ASKED_TO_PROMOTE, ASKED_TO_OVERWRITE } PendingQuestion;

enum { NOTHING_PICKED = -1 };

typedef struct {
    LiveGame live;
    bool is_interactive; // a person is typing, not a script
    bool is_flipped, wants_to_quit;
    Position draft; // while editing; only its board, hands and side are kept up

    // These last until the next command.
    PendingQuestion question;
    Move pending_move;        // under ASKED_TO_PROMOTE
    Text pending_path;        // under ASKED_TO_OVERWRITE
    Square picked;            // a move's origin, or NOTHING_PICKED
    char marks[SQUARE_COUNT]; // drawn beside the squares, or 0
    Text messages;

    Text thinking;
    bool status_is_news, board_is_news; // for output that scrolls

    Text saved_path; // which may be saved to again without a question
} PlayUi;

static inline const Position *ui_position(const PlayUi *ui) {
    return live_position(&ui->live);
}

// commands.c
void ui_init(PlayUi *ui);
void ui_destroy(PlayUi *ui);
void ui_obey(PlayUi *ui, const char *typed);

// entry.c: moves, and picking a piece. False if the text is neither.
bool entry_take(PlayUi *ui, const char *text, Square picked);
bool entry_scan_square(const char *text, Square *square);

// False, having said why, unless the user may act for the side to move.
bool entry_is_allowed(PlayUi *ui);

// advice.c
void command_attacks(PlayUi *ui, const char *square);
void command_impasse(PlayUi *ui);
void command_moves(PlayUi *ui);
void advice_on_square(PlayUi *ui, Square square);
void advice_give_hint(PlayUi *ui, const UsiEngine *engine);

// files.c
void command_save(PlayUi *ui, const char *typed);
void command_load(PlayUi *ui, const char *typed);
void command_resume(PlayUi *ui, const char *typed);
void command_games(PlayUi *ui);
void files_save(PlayUi *ui, const char *path); // without asking
bool files_load(PlayUi *ui, const char *path, int64_t number, Error *error);
void files_offer_resumption(PlayUi *ui);

// solve.c
void command_mate(PlayUi *ui, const char *seconds);
void command_defend(PlayUi *ui, const char *seconds);

// review.c
void command_review(PlayUi *ui, const char *seconds);

// editor.c
void command_edit(PlayUi *ui);
void command_sfen(PlayUi *ui, const char *sfen);
void editor_obey(PlayUi *ui, const char *line);

// help.c
void command_help(PlayUi *ui, const char *topic);
void command_settings(PlayUi *ui);

// board.c: the picture of the game, as lines of text that each end in a line break.
enum { BOARD_ROWS = 14, TALL_BOARD_ROWS = 24, BOARD_COLUMNS = 42 };

// The players, clocks, hands and squares. `room` is the rows to spare on a terminal, or 0 for text
// without escape codes. Returns the rows taken.
int board_append(const PlayUi *ui, int room, Text *text);

// One line: the last move, and what is to happen now.
void board_append_status(const PlayUi *ui, Text *text);

// screen.c: shows the game, in place on a terminal, and as text that scrolls anywhere else.
// Starts as {0}, with `is_plain` set if it should scroll even on a terminal.
typedef struct {
    bool is_plain;
    TerminalSize size;
    Text frame;     // as last drawn
    int prompt_row; // 0 if everything needs drawing
    int suspensions;
    PendingQuestion question;
    int first_line, next_line; // of messages that take several pages; 0 if none follows
    bool is_prompted;
} Screen;

void screen_update(Screen *screen, PlayUi *ui);

// Call it for each line typed. True if that only turned a page of messages.
bool screen_take_line(Screen *screen, const char *line);

// Leaves the last picture, with the cursor below it.
void screen_close(Screen *screen);

// words.c: messages, and the things of the game in the user's language and notation.
// Adds a line to the messages.
void ui_say(PlayUi *ui, const char *format, ...) MESSAGE_LIKE(2, 3);
void ui_say_text(PlayUi *ui, Text *text); // and destroys the text

Notation ui_notation(const PlayUi *ui);

typedef struct {
    char text[48];
} Phrase;

const char *words_side(const PlayUi *ui, Color color);

// Such as "pawn on 7g", for a square of the position shown.
Phrase words_piece(const PlayUi *ui, Square square);

// A move, or a line, from the position shown.
NotationText words_move(const PlayUi *ui, Move move);
void words_append_line(const PlayUi *ui, const Move *moves, int count, Text *text);

// The score, for Black, and the line.
void words_append_info(const PlayUi *ui, const Info *info, Text *text);

void words_append_finish(const PlayUi *ui, Outcome finish, Text *text);

// Fills in the game's moves from ply `first` on, which counts from 0, such as "12. P-3d".
void words_game_moves(const PlayUi *ui, size_t first, Phrase *moves);

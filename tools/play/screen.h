// Shows the game: in place on a terminal, and as text that scrolls anywhere else.
//
// The terminal keeps its own line editing, so that input methods for Japanese work. Clocks and
// thinking are therefore drawn round the line being typed, without moving the cursor.
#pragma once

#include "client/user.h"
#include "play/ui.h"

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

// What the user can type. A command with an argument is given the rest of its line, without blanks
// at the ends.
#pragma once

#include "play/session.h"

void commands_obey(Session *session, const char *line);

// entry.c: moves, and picking a piece. False if the text is neither.
bool entry_take(Session *session, const char *text, Square picked);
bool entry_scan_square(const char *text, Square *square);

// False, having said why, unless the user may act for the side to move.
bool entry_is_allowed(Session *session);

// control.c: the course of the game.
void command_new(Session *session, const char *handicap);
void command_undo(Session *session);
void command_redo(Session *session);
void command_goto(Session *session, const char *ply);
void command_back(Session *session);
void command_next(Session *session);
void command_return(Session *session);
void command_pause(Session *session);
void command_go(Session *session);
void command_now(Session *session);
void command_switch(Session *session);
void command_resign(Session *session);
void command_declare(Session *session);

// Holds the turn, and stands at the end of the record, which it takes over.
void control_begin(Session *session, Record *record);
void control_begin_at(Session *session, const Position *start);

// From what follows "position" in USI. The game stays as it was if this fails.
bool control_begin_from(Session *session, const char *position, Error *error);

// Gives the user time to look at a game that they did not see arise.
void control_pause_if_pressed(Session *session);

// advice.c
void command_hint(Session *session);
void command_attacks(Session *session, const char *square);
void command_impasse(Session *session);
void command_moves(Session *session);
void advice_on_square(Session *session, Square square);

// solve.c
void command_mate(Session *session, const char *seconds);
void command_defend(Session *session, const char *seconds);

// editor.c
void command_edit(Session *session);
void command_sfen(Session *session, const char *sfen);
void editor_obey(Session *session, const char *line);

// help.c
void command_help(Session *session, const char *topic);
void command_settings(Session *session);

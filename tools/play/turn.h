// Whose turn it is: runs the clock, asks the engines for their moves, and ends the game.
#pragma once

#include "play/session.h"

// Starts the turn if one is due, and takes in what the engines and the clock have to say. True if
// there may be more to take in at once.
bool turn_advance(Session *session);

// Stops the clock and the engines, until turn_advance finds the game in play.
void turn_hold(Session *session);

// Call it after the sheet has been wound or replaced, having held the turn before.
void turn_restart(Session *session);

// The side to move plays a legal move, or the game ends. Both resume a paused game.
void turn_play(Session *session, Move move);
void turn_end(Session *session, Finish finish);

// The side to move declares, rightly or not.
void turn_declare(Session *session);

// Whether an engine owes a move or a hint.
bool turn_is_busy(const Session *session);

// Sleeps until an engine speaks, the wakeup comes, or a clock on the screen needs another look.
void turn_wait(Session *session, Wakeup *wakeup);

// The engines: started when first needed, and told the settings.
#pragma once

#include "play/session.h"

// Has the engine ready for a search of the present game.
bool player_prepare(Session *session, Role role, Error *error);

// The same for those that play a side.
bool players_prepare(Session *session, Error *error);

// Stops whatever they are thinking about. One that fails to is started anew when next needed.
void players_silence(Session *session);

// After a change of game or settings.
void players_forget(Session *session);

// The limits for a move of this side, or for a hint.
Go player_limits(const Session *session, Role role, Color side);

// Files: those that the user names, and the settings and running game in the session's folder.
#pragma once

#include "play/session.h"

void command_save(Session *session, const char *typed);
void command_load(Session *session, const char *typed);
void command_resume(Session *session);

// Without asking, and says how it went.
void storage_save(Session *session, const char *path);

// Both leave the game as it was if they fail.
bool storage_load(Session *session, const char *path, Error *error);
bool storage_resume(Session *session, Error *error);

void storage_recall_settings(Session *session);
void storage_remember(Session *session, Setting setting);

// Tells the user if an unfinished game is waiting.
void storage_offer_resumption(Session *session);

// Writes the game to the folder if it has changed.
void storage_keep(Session *session);

// A game's record on disk, and its line in the results.
#pragma once

#include "csa/server.h"
#include "csa/summary.h"

// Fills in the record's headers, and appends a path in the folder that no file has yet.
void scoresheet_begin(Summary *summary, const CsaSettings *settings, Text *path);

// Ends the record. The comment may be empty.
void scoresheet_finish(Summary *summary, Outcome finish, const char *comment);

bool scoresheet_save(const Summary *summary, const char *path, Error *error);

// Saves a finished game and prints its result. A record that cannot be saved goes to standard
// error.
bool scoresheet_hand_in(const Summary *summary, const CsaSettings *settings, const char *path,
                        bool is_first, Error *error);

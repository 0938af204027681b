// The language that a program speaks to people: English, or Japanese from the catalogue in ja/.
#pragma once

#include "os/error.h"
#include "os/text.h"

void language_set_japanese(bool japanese);
bool language_is_japanese(void);

// Follows "--lang en|ja", and takes it out of the arguments. Until one is seen, follows the locale.
bool language_take_flag(int *count, char **arguments, Error *error);
bool language_flag_was_given(void);

// As tr(), for text whose language is not the program's, such as a printed game's.
const char *tr_if(bool japanese, const char *english) TRANSLATES_FORMAT(2);

// Appends a page such as --help. It is translated a run of lines at a time, so that pages share the
// translations of the lines that they share.
void language_append_page(const char *english, Text *text);

// The same, and a last line about --lang.
void language_append_help(const char *english, Text *text);

// Text for people is written in English, which is also its key in the catalogue of src/messages.
#pragma once

#include "os/base.h"

// The text in the language that the program chose. It stays English until a translator is set, as
// in the engine and the library. A translated format takes the same arguments.
const char *tr(const char *english) TRANSLATES_FORMAT(1);

// Marks text in a table, which goes through tr() when it is used.
#define TR_LATER(english) english

// As PRINTF_LIKE, for a function that passes its format through tr() itself.
#define MESSAGE_LIKE(format_at, first_at) PRINTF_LIKE(format_at, first_at)

typedef const char *(*Translator)(const char *english);

void translator_set(Translator translator); // NULL for English
bool translator_is_set(void);

// By LC_ALL, LC_MESSAGES or LANG; on Windows, by the user's display language.
bool locale_is_japanese(void);

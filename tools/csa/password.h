#pragma once

#include "os/error.h"
#include "os/text.h"

#define PASSWORD_VARIABLE "TOKIN_CSA_PASSWORD"

// Takes it from the file, or from the variable if the path is NULL. Either way no engine inherits
// the variable, and no error shows the password.
bool password_read(const char *path, Text *password, Error *error);

// Whether the text can be one word of a LOGIN line.
bool is_login_word(const char *text);

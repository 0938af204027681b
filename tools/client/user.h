// The person at the keyboard: their environment, folders and terminal.
#pragma once

#include "os/text.h"

// Appends the variable's value. False if it is not set.
bool environment_get(const char *name, Text *value);

// Removes the variable too, so that no child inherits it and no list of processes shows it. Call it
// before starting any thread.
bool environment_take(const char *name, Text *value);

// Between the folders of PATH.
extern const char path_list_separator[];

// Whether the path names a program. It may gain the ending that the system's programs have.
bool path_names_program(Text *path);

// As seen from our working folder.
void path_make_absolute(Text *path);

// Appends UTF-8 as other programs take a path: on Windows in the ANSI code page, if that can hold
// it.
void path_encode(const char *path, Text *bytes);

// Each appends a path, or returns false if the system names none. The folder may not exist yet.
bool user_home_folder(Text *path);
bool user_settings_folder(Text *path); // Tokin's own, where the system keeps settings
bool user_cache_folder(Text *path);    // the same, for what may be deleted

bool user_refuses_color(void);

typedef struct {
    int rows, columns;
} TerminalSize;

// Of standard output. {0} unless that is a terminal that obeys ANSI escape codes.
TerminalSize user_terminal_size(void);

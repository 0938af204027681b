// The person at the keyboard: their folders, language and terminal.
#pragma once

#include "os/text.h"

// Each appends a path, or returns false if the system names none. The folder may not exist yet.
bool user_home_folder(Text *path);
bool user_settings_folder(Text *path); // under which each program keeps a folder of its own

bool user_reads_japanese(void);
bool user_refuses_color(void);

typedef struct {
    int rows, columns;
} TerminalSize;

// Of standard output. {0} unless that is a terminal that obeys ANSI escape codes.
TerminalSize user_terminal_size(void);

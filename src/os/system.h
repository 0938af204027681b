// What each system's folder gives the portable files of this layer, and takes from them.
#pragma once

#include "os/file.h"

// Between the folders of PATH.
extern const char system_path_list_separator[];

// Whether the path names a program. It may gain the ending that the system's programs have.
bool system_names_program(Text *path);

// Appends the running program's own path.
bool system_own_path(Text *path);

// These leave the cause of a failure in errno.
FILE *system_open(const char *path, const char *mode);
bool system_make_folder(const char *path);
bool system_list_folder(const char *folder, void (*add)(void *context, const char *name),
                        void *context);

// As getc, for text that may be typed.
int system_read_byte(FILE *file);

// Finds the file that process_start is to run.
bool program_locate(const char *name, const char *folder, Text *path, Error *error);

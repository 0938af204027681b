// What each system's folder gives the portable files of this layer, and takes from them.
#pragma once

#include "os/file.h"

// Appends the running program's own path.
bool system_own_path(Text *path);

// These leave the cause of a failure in errno.
FILE *system_open(const char *path, const char *mode);
FILE *system_create_like(const char *path, const char *model); // a new file, as private as `model`
bool system_replace(const char *from, const char *to);         // a rename that keeps permissions
bool system_make_folder(const char *path);
bool system_list_folder(const char *folder, void (*add)(void *context, const char *name),
                        void *context);

// Sets `target` to where the path's links end. If that is a stream which the program was started
// with, as /dev/stdout is, `inherited` is set to write there.
bool system_follow_links(const char *path, Text *target, FILE **inherited);

// As getc, for text that may be typed.
int system_read_byte(FILE *file);

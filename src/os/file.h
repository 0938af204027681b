// Files and folders. Paths are UTF-8, and every error names its path.
#pragma once

#include "os/error.h"
#include "os/text.h"

#include <stdio.h>

// As fopen, but "-" is standard input or output, and child processes do not inherit the file.
FILE *file_open(const char *path, const char *mode, Error *error);

// Closes what file_open gave, leaving standard input and output open.
void file_close(FILE *file);

// Replaces `content` with the file's bytes, or refuses a file longer than `limit`.
bool file_read_whole(const char *path, size_t limit, Text *content, Error *error);

// A file that takes its name only once it is complete, so that a crash or a full disk leaves the
// earlier file as it was. It keeps that file's permissions, and links are followed. Devices, pipes
// and standard output ("-") are written directly. Write to `stream`, then commit or abandon.
typedef struct {
    FILE *stream;
    Text path, target, temporary_path;
} Draft;

bool draft_open(Draft *draft, const char *path, Error *error);
bool draft_commit(Draft *draft, Error *error);
void draft_abandon(Draft *draft);

bool file_write_whole(const char *path, const void *bytes, size_t size, Error *error);

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } PathKind;

// "-" counts as a device.
PathKind path_kind(const char *path);
bool path_is_absolute(const char *path);
bool path_is_separator(char character);

// Whether the path, which may be NULL, is "-".
bool path_is_standard_stream(const char *path);

// Whether a draft of the path, which may be NULL, would go to standard output. Reports then belong
// on standard error.
bool path_is_standard_output(const char *path);

// Whether two paths lead to one file or folder, however they are spelt. "-" stands for the file
// from which standard input comes.
bool paths_are_same(const char *a, const char *b);

// What follows the last separator, or else the whole path.
const char *path_last_name(const char *path);

// What precedes the last name, with its separator.
StringView path_folder(const char *path);

// Appends the path of `name` in `folder`. An empty folder is the working one.
void path_join(Text *path, const char *folder, const char *name);

// Appends the path that `name` would have in the folder of `file`.
void path_beside(Text *path, const char *file, const char *name);

// `extension` is without its dot. Case does not count.
bool path_has_extension(const char *path, const char *extension);

// Appends a path that another program sent, in whatever encoding that program uses.
void path_decode(const char *sent, Text *path);

// Appends the path that `name` would have in the running program's folder.
bool path_beside_program(const char *name, Text *path);

// Makes missing parents too. An existing folder is no error.
bool folder_create(const char *path, Error *error);

// The names in a folder, sorted, without those that start with a dot.
typedef struct {
    char **names;
    size_t count, capacity;
} Listing;

bool listing_read(Listing *listing, const char *folder, Error *error);
void listing_destroy(Listing *listing);

// These leave the cause of a failure in errno.
bool file_sync(FILE *file);
bool file_truncate(FILE *file, uint64_t size);
bool file_rename(const char *from, const char *to);
bool file_remove(const char *path);

// How many bytes lie before the next one read or written.
uint64_t file_offset(FILE *file);

bool file_seek(FILE *file, uint64_t offset);
uint64_t file_size(FILE *file);

// Claims an open file until it is closed or the process ends. False if another holds it.
bool file_try_lock(FILE *file);

// A number that no other running process has.
int file_owner_id(void);

bool file_is_terminal(FILE *file);

// Makes a write to a closed pipe fail, where it would otherwise end the program.
void file_ignore_broken_pipes(void);

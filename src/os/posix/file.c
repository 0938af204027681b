#include "os/file.h"

#include "os/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *file_open(const char *path, const char *mode, Error *error) {
    if (mode[0] == 'r' && strcmp(path, "-") == 0)
        return stdin;
    // Past a limit on file size, a write must fail as on a full disk, and not end the program.
    if (mode[0] != 'r' || mode[1] == '+')
        signal(SIGXFSZ, SIG_IGN);
    FILE *file = NULL;
    if (path_kind(path) == PATH_FOLDER)
        errno = EISDIR;
    else
        file = fopen(path, mode);
    if (file)
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    else
        error_format(error, "%s: cannot open: %s", path, strerror(errno));
    return file;
}

PathKind path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

bool path_beside_program(const char *name, Text *path) {
    char program[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", program, sizeof program);
    while (length > 0 && program[length - 1] != '/')
        length--;
    if (length <= 0)
        return false;
    text_append_bytes(path, program, (size_t)length);
    text_append(path, name);
    return true;
}

bool folder_create(const char *path, Error *error) {
    char *parent = memory_copy_string(path);
    for (size_t i = 0; parent[i]; i++) {
        if (i > 0 && parent[i] == '/') {
            parent[i] = '\0';
            mkdir(parent, 0777);
            parent[i] = '/';
        }
    }
    free(parent);
    if (mkdir(path, 0777) == 0 || path_kind(path) == PATH_FOLDER)
        return true;
    return FAIL(error, "%s: cannot make the folder: %s", path, strerror(errno));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool listing_read(Listing *listing, const char *folder, Error *error) {
    *listing = (Listing){0};
    DIR *stream = opendir(folder);
    if (!stream)
        return FAIL(error, "%s: cannot list: %s", folder, strerror(errno));
    size_t capacity = 0;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        if (entry->d_name[0] == '.')
            continue;
        listing->names = memory_grow(listing->names, &capacity, listing->count + 1, sizeof(char *));
        listing->names[listing->count++] = memory_copy_string(entry->d_name);
    }
    closedir(stream);
    if (listing->count > 1)
        qsort(listing->names, listing->count, sizeof(char *), compare_names);
    return true;
}

bool file_sync(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool file_truncate(FILE *file, uint64_t size) {
    return fflush(file) == 0 && ftruncate(fileno(file), (off_t)size) == 0;
}

bool file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

uint64_t file_offset(FILE *file) {
    return (uint64_t)ftello(file);
}

bool file_seek(FILE *file, uint64_t offset) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

uint64_t file_size(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool file_try_lock(FILE *file) {
    // A file system without locks must not stop the work.
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

int file_owner_id(void) {
    return (int)getpid();
}

bool file_is_terminal(FILE *file) {
    return isatty(fileno(file));
}

#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

const char system_path_list_separator[] = ":";

FILE *system_open(const char *path, const char *mode) {
    // Past a limit on file size, a write must fail as on a full disk, and not end the program.
    if (mode[0] != 'r' || mode[1] == '+')
        signal(SIGXFSZ, SIG_IGN);
    FILE *file = fopen(path, mode);
    if (file)
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return file;
}

int system_read_byte(FILE *file) {
    return getc(file);
}

PathKind path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

bool paths_are_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return strcmp(a, b) == 0;
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

bool path_is_separator(char character) {
    return character == '/';
}

// Names are bytes here.
void path_decode(const char *sent, Text *path) {
    text_append(path, sent);
}

bool system_names_program(Text *path) {
    return path_kind(text_string(path)) == PATH_FILE && access(text_string(path), X_OK) == 0;
}

bool system_own_path(Text *path) {
    char program[PATH_MAX] = "";
#ifdef __APPLE__
    const bool is_known = _NSGetExecutablePath(program, &(uint32_t){sizeof program}) == 0;
#else
    const bool is_known = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
#endif
    if (is_known)
        text_append(path, program);
    return is_known;
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool system_list_folder(const char *folder, void (*add)(void *context, const char *name),
                        void *context) {
    DIR *stream = opendir(folder);
    if (!stream)
        return false;
    for (const struct dirent *entry; (entry = readdir(stream));)
        add(context, entry->d_name);
    closedir(stream);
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

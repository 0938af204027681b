#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

enum { MOST_LINKS = 40 };

// Past a limit on file size, a write must fail as on a full disk, and not end the program.
static void expect_size_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        signal(SIGXFSZ, SIG_IGN);
}

FILE *system_open(const char *path, const char *mode) {
    if (mode[0] != 'r' || mode[1] == '+')
        expect_size_limit();
    FILE *file = fopen(path, mode);
    if (file)
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return file;
}

static FILE *stream_of(int descriptor) {
    expect_size_limit();
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}

FILE *system_create_like(const char *path, const char *model) {
    struct stat old;
    const bool exists = stat(model, &old) == 0;
    // A rename would pass over the file's write protection.
    if (exists && access(model, W_OK) != 0)
        return NULL;
    const int descriptor =
        open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor >= 0 && exists) {
        const bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                                 fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
        // Another group gets no more than everyone had.
        fchmod(descriptor, old.st_mode & (keeps_group ? 0777 : 0707 | (old.st_mode & 07) << 3));
    }
    FILE *file = stream_of(descriptor);
    if (!file && descriptor >= 0)
        remove(path);
    return file;
}

bool system_replace(const char *from, const char *to) {
    return file_rename(from, to);
}

// The number in a path such as /dev/fd/1, or -1.
static int descriptor_named(const char *path) {
    const char *name = path_last_name(path);
    int64_t number;
    if (!view_to_int64(view_of(name), &number) || number < 0 || number > INT_MAX)
        return -1;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    const bool is_one =
        paths_are_same(folder, "/dev/fd") || paths_are_same(folder, "/proc/self/fd");
    return is_one ? (int)number : -1;
}

bool system_follow_links(const char *path, Text *target, FILE **inherited) {
    text_set(target, view_of(path));
    for (int i = 0; i < MOST_LINKS; i++) {
        const int descriptor = descriptor_named(target->data);
        if (descriptor >= 0) {
            *inherited = descriptor == STDOUT_FILENO
                             ? stdout
                             : stream_of(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
            return *inherited != NULL;
        }
        char link[PATH_MAX] = "";
        if (readlink(target->data, link, sizeof link - 1) < 0)
            return true;
        target->length = path_is_absolute(link) ? 0 : path_folder(target->data).length;
        text_append(target, link);
    }
    errno = ELOOP;
    return false;
}

int system_read_byte(FILE *file) {
    return getc(file);
}

PathKind path_kind(const char *path) {
    if (path_is_standard_stream(path))
        return PATH_DEVICE;
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

static bool identify(const char *path, struct stat *status) {
    return (path_is_standard_stream(path) ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0;
}

bool paths_are_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (!identify(a, &first) || !identify(b, &second))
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

void file_ignore_broken_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
}

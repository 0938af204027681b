#include "os/memory.h"
#include "os/system.h"
#include "os/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>

enum { RENAME_TRIES = 20, RENAME_PAUSE_MS = 25 };

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file)); // NOLINT(performance-no-int-to-ptr)
}

FILE *system_open(const char *path, const char *mode) {
    // Always binary, and "N" keeps the file from children.
    wchar_t wide_mode[] = L"r+bN";
    const size_t start = !strchr(mode, '+');
    wide_mode[start] = (wchar_t)mode[0];
    wchar_t *wide = wide_path(path);
    FILE *file = _wfopen(wide, wide_mode + start);
    memory_free(wide);
    return file;
}

// The permissions come later, from system_replace.
FILE *system_create_like(const char *path, const char *model) {
    (void)model;
    wchar_t *wide = wide_path(path);
    const int descriptor = _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                                  _S_IREAD | _S_IWRITE);
    memory_free(wide);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!file && descriptor >= 0)
        _close(descriptor);
    return file;
}

bool system_replace(const char *from, const char *to) {
    wchar_t *wide_from = wide_path(from);
    wchar_t *wide_to = wide_path(to);
    const bool ok =
        ReplaceFileW(wide_to, wide_from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL);
    memory_free(wide_from);
    memory_free(wide_to);
    // It fails where there is no file to replace.
    return ok || file_rename(from, to);
}

bool file_sync(FILE *file) {
    return fflush(file) == 0 && succeeded(FlushFileBuffers(handle_of(file)));
}

bool file_truncate(FILE *file, uint64_t size) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    // Here fflush would drop what was read ahead, and lose the place. A seek also flushes.
    return file_seek(file, file_offset(file)) &&
           succeeded(
               SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end));
}

static bool is_in_use(DWORD code) {
    return code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED;
}

bool file_rename(const char *from, const char *to) {
    wchar_t *wide_from = wide_path(from);
    wchar_t *wide_to = wide_path(to);
    // Virus scanners and indexers hold a new file open for a moment.
    bool ok;
    for (int tries = 1;; tries++) {
        ok = succeeded(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
        if (ok || !is_in_use(GetLastError()) || tries == RENAME_TRIES)
            break;
        Sleep(RENAME_PAUSE_MS);
    }
    memory_free(wide_from);
    memory_free(wide_to);
    return ok;
}

bool file_remove(const char *path) {
    wchar_t *wide = wide_path(path);
    const bool ok =
        succeeded(path_kind(path) == PATH_FOLDER ? RemoveDirectoryW(wide) : DeleteFileW(wide));
    memory_free(wide);
    return ok;
}

uint64_t file_offset(FILE *file) {
    return (uint64_t)ftello64(file);
}

// The C library would call a seek on a pipe a success.
bool file_seek(FILE *file, uint64_t offset) {
    if (GetFileType(handle_of(file)) == FILE_TYPE_DISK)
        return fseeko64(file, (off64_t)offset, SEEK_SET) == 0;
    errno = ESPIPE;
    return false;
}

uint64_t file_size(FILE *file) {
    LARGE_INTEGER size;
    HANDLE handle = handle_of(file);
    const bool has_size = GetFileType(handle) == FILE_TYPE_DISK && GetFileSizeEx(handle, &size);
    return has_size ? (uint64_t)size.QuadPart : 0;
}

// A lock keeps readers from the bytes that it covers, so this one lies past the end of any file.
bool file_try_lock(FILE *file) {
    OVERLAPPED place = {.OffsetHigh = INT32_MAX};
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

int file_owner_id(void) {
    return (int)GetCurrentProcessId();
}

bool file_is_terminal(FILE *file) {
    DWORD mode;
    return GetConsoleMode(handle_of(file), &mode);
}

// Windows ends no program for a closed pipe.
void file_ignore_broken_pipes(void) {}

#include "os/windows/wide.h"

#include "os/memory.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

// A folder's path must leave room for a short name.
enum { PLAIN_PATH_LIMIT = MAX_PATH - 13 };

wchar_t *wide_string(const char *string, UINT code_page) {
    const size_t room = strlen(string) + 1;
    wchar_t *wide = memory_zeroed(room, sizeof *wide);
    MultiByteToWideChar(code_page, 0, string, -1, wide, (int)room);
    return wide;
}

wchar_t *wide_path(const char *path) {
    wchar_t *given = wide_string(path, CP_UTF8);
    const DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    if (room == 0)
        return given;
    wchar_t *full = memory_zeroed(room + 1, sizeof *full);
    GetFullPathNameW(given, room, full, NULL);
    memory_free(given);
    const bool is_remote = full[0] == L'\\';
    if (wcslen(full) <= PLAIN_PATH_LIMIT || (is_remote && (full[2] == L'?' || full[2] == L'.')))
        return full;

    const wchar_t *prefix = is_remote ? L"\\\\?\\UNC" : L"\\\\?\\";
    wchar_t *marked = memory_zeroed(wcslen(prefix) + room + 1, sizeof *marked);
    wmemcpy(marked, prefix, wcslen(prefix));
    wmemcpy(marked + wcslen(prefix), full + is_remote, wcslen(full + is_remote));
    memory_free(full);
    return marked;
}

void wide_append(Text *text, const wchar_t *wide, size_t length) {
    char *bytes = memory_zeroed(length, 3);
    const int size =
        WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, bytes, (int)(3 * length), NULL, NULL);
    text_append_bytes(text, bytes, (size_t)size);
    memory_free(bytes);
}

void wide_append_string(Text *text, const wchar_t *wide) {
    wide_append(text, wide, wcslen(wide));
}

static int errno_of_code(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    default:
        return EIO;
    }
}

bool succeeded(BOOL result) {
    if (!result)
        errno = errno_of_code(GetLastError());
    return result;
}

Error error_of_code(DWORD code) {
    wchar_t words[160];
    size_t length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                   NULL, code, 0, words, COUNT_OF(words), NULL);
    while (length > 0 && wcschr(L" .\r\n", words[length - 1]))
        length--;
    Text text = {0};
    wide_append(&text, words, length);
    Error error;
    error_format(&error, "%s%s(error %lu)", text_string(&text), length > 0 ? " " : "", code);
    text_destroy(&text);
    return error;
}

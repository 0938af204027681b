#include "os/encoding.h"
#include "os/memory.h"
#include "os/system.h"
#include "os/windows/wide.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768 };

const char system_path_list_separator[] = ";";

static PathKind kind_of(const wchar_t *path) {
    // NUL, CON and named pipes all come to this form. To ask about a pipe would connect to it.
    if (wcsncmp(path, L"\\\\.\\", 4) == 0)
        return PATH_DEVICE;
    const DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return PATH_MISSING;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

PathKind path_kind(const char *path) {
    wchar_t *wide = wide_path(path);
    const PathKind kind = kind_of(wide);
    free(wide);
    return kind;
}

static int length_without_separator(const wchar_t *path) {
    const size_t length = wcslen(path);
    return (int)length - (length > 0 && path[length - 1] == L'\\');
}

// By name, since some network drives give all their files one number.
bool paths_are_same(const char *a, const char *b) {
    wchar_t *first = wide_path(a);
    wchar_t *second = wide_path(b);
    const int order = CompareStringOrdinal(first, length_without_separator(first), second,
                                           length_without_separator(second), TRUE);
    free(first);
    free(second);
    return order == CSTR_EQUAL;
}

bool path_is_absolute(const char *path) {
    return path_is_separator(path[0]) || (path[0] && path[1] == ':');
}

bool path_is_separator(char character) {
    return character == '/' || character == '\\';
}

// Whether the first `length` bytes name something, from the working folder or from the program's.
static bool exists(const char *path, size_t length) {
    Text part = {0};
    Text beside = {0};
    text_append_bytes(&part, path, length);
    const bool found =
        path_kind(part.data) != PATH_MISSING ||
        (length > 0 && !path_is_absolute(path) && path_beside_program(part.data, &beside) &&
         path_kind(beside.data) != PATH_MISSING);
    text_destroy(&part);
    text_destroy(&beside);
    return found;
}

// Appends one reading of the path, and returns how well that fits what is on the disk.
static int read_as(const char *sent, UINT code_page, Text *path) {
    wchar_t *wide = wide_string(sent, code_page);
    wide_append_string(path, wide);
    free(wide);
    const char *read = text_string(path);
    return exists(read, path->length) + exists(read, (size_t)(path_last_name(read) - read));
}

// Japanese GUIs send Shift_JIS, even where the system's code page is another.
void path_decode(const char *sent, Text *path) {
    if (utf8_valid_length(sent) == strlen(sent)) {
        text_append(path, sent);
        return;
    }
    Text native = {0};
    Text japanese = {0};
    const int native_fit = read_as(sent, CP_ACP, &native);
    const int japanese_fit = read_as(sent, CODE_PAGE_SHIFT_JIS, &japanese);
    const bool is_native = GetACP() != CP_UTF8 && native_fit >= japanese_fit;
    text_append(path, text_string(is_native ? &native : &japanese));
    text_destroy(&native);
    text_destroy(&japanese);
}

bool system_names_program(Text *path) {
    Text completed = {0};
    text_format(&completed, "%s.exe", text_string(path));
    if (path_kind(completed.data) == PATH_FILE)
        text_append(path, ".exe");
    text_destroy(&completed);
    return path_kind(text_string(path)) == PATH_FILE;
}

bool system_own_path(Text *path) {
    wchar_t *wide = memory_zeroed(LONGEST_PATH, sizeof *wide);
    const DWORD length = GetModuleFileNameW(NULL, wide, LONGEST_PATH);
    wide_append(path, wide, length);
    free(wide);
    return length > 0;
}

bool system_make_folder(const char *path) {
    wchar_t *wide = wide_path(path);
    const bool ok = succeeded(CreateDirectoryW(wide, NULL));
    free(wide);
    return ok;
}

bool system_list_folder(const char *folder, void (*add)(void *context, const char *name),
                        void *context) {
    Text name = {0};
    text_format(&name, "%s/*", folder);
    wchar_t *pattern = wide_path(name.data);
    WIN32_FIND_DATAW entry;
    HANDLE search = handle_or_null(FindFirstFileW(pattern, &entry));
    // A drive's root may be quite empty.
    const bool ok = succeeded(search || GetLastError() == ERROR_FILE_NOT_FOUND);
    for (bool more = search; more; more = FindNextFileW(search, &entry)) {
        text_clear(&name);
        wide_append_string(&name, entry.cFileName);
        if (!(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN))
            add(context, text_string(&name));
    }
    if (search)
        FindClose(search);
    free(pattern);
    text_destroy(&name);
    return ok;
}

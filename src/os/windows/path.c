#include "os/memory.h"
#include "os/system.h"
#include "os/windows/wide.h"

#include <string.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768 };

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
    if (path_is_standard_stream(path))
        return PATH_DEVICE;
    wchar_t *wide = wide_path(path);
    const PathKind kind = kind_of(wide);
    memory_free(wide);
    return kind;
}

// The path without links or short names, if it leads to a file. Release with memory_free().
static wchar_t *final_path(const char *path) {
    wchar_t *given = wide_path(path);
    wchar_t *final = memory_zeroed(LONGEST_PATH, sizeof *final);
    const bool is_input = path_is_standard_stream(path);
    HANDLE file = is_input ? GetStdHandle(STD_INPUT_HANDLE) : NULL;
    if (!is_input && kind_of(given) != PATH_DEVICE)
        file = handle_or_null(CreateFileW(given, 0,
                                          FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                          NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL));
    const bool is_known = file && GetFileType(file) == FILE_TYPE_DISK &&
                          GetFinalPathNameByHandleW(file, final, LONGEST_PATH, 0) > 0;
    if (file && !is_input)
        CloseHandle(file);
    memory_free(is_known ? given : final);
    return is_known ? final : given;
}

bool system_follow_links(const char *path, Text *target, FILE **inherited) {
    (void)inherited;
    wchar_t *wide = final_path(path);
    text_clear(target);
    wide_append_string(target, wide);
    memory_free(wide);
    return true;
}

static int length_without_separator(const wchar_t *path) {
    const size_t length = wcslen(path);
    return (int)length - (length > 0 && path[length - 1] == L'\\');
}

// By name, since some network drives give all their files one number.
bool paths_are_same(const char *a, const char *b) {
    wchar_t *first = final_path(a);
    wchar_t *second = final_path(b);
    const int order = CompareStringOrdinal(first, length_without_separator(first), second,
                                           length_without_separator(second), TRUE);
    memory_free(first);
    memory_free(second);
    return order == CSTR_EQUAL;
}

bool path_is_absolute(const char *path) {
    return path_is_separator(path[0]) || (path[0] && path[1] == ':');
}

bool path_is_separator(char character) {
    return character == '/' || character == '\\';
}

static bool is_valid_in(UINT code_page, const char *bytes) {
    return MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes, -1, NULL, 0) > 0;
}

// A GUI sends UTF-8 or the system's code page. Japanese ones keep to Shift_JIS on a Western system,
// where the bytes that start kana and common kanji are hardly ever letters.
static UINT code_page_of(const char *sent) {
    if (is_valid_in(CP_UTF8, sent))
        return CP_UTF8;
    const uint8_t *at = (const uint8_t *)sent;
    while (*at && (*at < 0x81 || *at > 0x9f))
        at++;
    const bool is_japanese = *at && !IsDBCSLeadByte(*at) && is_valid_in(CODE_PAGE_SHIFT_JIS, sent);
    return is_japanese ? CODE_PAGE_SHIFT_JIS : CP_ACP;
}

void path_decode(const char *sent, Text *path) {
    wchar_t *wide = wide_string(sent, code_page_of(sent));
    wide_append_string(path, wide);
    memory_free(wide);
}

bool system_own_path(Text *path) {
    wchar_t *wide = memory_zeroed(LONGEST_PATH, sizeof *wide);
    const DWORD length = GetModuleFileNameW(NULL, wide, LONGEST_PATH);
    wide_append(path, wide, length);
    memory_free(wide);
    return length > 0;
}

bool system_make_folder(const char *path) {
    wchar_t *wide = wide_path(path);
    const bool ok = succeeded(CreateDirectoryW(wide, NULL));
    memory_free(wide);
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
    memory_free(pattern);
    text_destroy(&name);
    return ok;
}

// Between our strings, errors and times, and those of Windows.
#pragma once

#include "os/error.h"
#include "os/text.h"

#include <windows.h>

enum { CODE_PAGE_SHIFT_JIS = 932 };

// Both are released with memory_free. A path comes back absolute, in a form that may be of any
// length.
__attribute__((returns_nonnull)) wchar_t *wide_string(const char *string, UINT code_page);
__attribute__((returns_nonnull)) wchar_t *wide_path(const char *path);

void wide_append(Text *text, const wchar_t *wide, size_t length);
void wide_append_string(Text *text, const wchar_t *wide);

// Passes on a call's success. After a failure, errno holds the nearest thing to its cause.
bool succeeded(BOOL result);

// The system's words for an error code, as the message.
Error error_of_code(DWORD code);

// A time as the waiting functions take it.
static inline DWORD wait_limit(int64_t milliseconds) {
    return (DWORD)min_int64(max_int64(milliseconds, 0), INT32_MAX);
}

// Some calls fail with NULL, and some with another value.
static inline HANDLE handle_or_null(HANDLE handle) {
    return handle == INVALID_HANDLE_VALUE ? NULL : handle; // NOLINT(performance-no-int-to-ptr)
}

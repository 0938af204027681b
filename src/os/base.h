// The few definitions that every file uses.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers must lie as in the files");

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// To gcc for Windows, "printf" is Microsoft's, which lacks %zu. The build chooses MinGW's own.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

// For a function that returns a format which takes the same arguments as the one it is given.
#define TRANSLATES_FORMAT(format_at) __attribute__((format_arg(format_at)))

// For a function that is compiled anew for each constant argument, such as the side to move.
#define SPECIALISED static inline __attribute__((always_inline))

enum { CACHE_LINE = 64 };

__extension__ typedef unsigned __int128 Uint128;

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline int64_t min_int64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max_int64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

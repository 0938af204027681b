// The unit-test harness. It brings main(), which runs each TEST (or those whose name holds the
// first argument) and reports in TAP. A failed check ends its test.
#pragma once

#include "os/base.h"

#include <stdio.h>

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        check_register(#name, name);                                                               \
    }                                                                                              \
    static void name(void)

#define CHECK_THAT(condition, ...)                                                                 \
    ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_INT(actual, expected)                                                                \
    check_int(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
#define CHECK_STRING(actual, expected) check_string(__FILE__, __LINE__, actual, expected, true)
#define CHECK_CONTAINS(actual, part) check_string(__FILE__, __LINE__, actual, part, false)

void check_register(const char *name, void (*run)(void));
_Noreturn void check_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void check_skip(const char *reason);
void check_int(const char *file, int line, const char *what, int64_t actual, int64_t expected);
void check_string(const char *file, int line, const char *actual, const char *expected, bool whole);

// These paths last until the test ends.
const char *check_source_path(const char *from_project_root);
const char *check_build_path(const char *from_build_root);
const char *check_scratch_path(const char *name); // in a folder that starts empty

// Opens a file of the public test data in ../shared/data, unpacking ".xz", or skips the test if it
// is not there. The harness closes it.
FILE *check_open_shared(const char *name);

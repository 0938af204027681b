#include "support/check.h"

#include "os/file.h"
#include "os/memory.h"
#include "shogi/position.h"

#include <ftw.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 512, MAX_PIPES = 64 };
enum { PASSED, FAILED, SKIPPED };

static struct {
    const char *name;
    void (*run)(void);
} tests[MAX_TESTS];
static int test_count;

static struct {
    jmp_buf end;
    const char *skip_reason;
    const char *scratch;
    char **paths;
    size_t path_count, path_capacity;
    FILE *pipes[MAX_PIPES];
    int pipe_count;
} current;

void check_register(const char *name, void (*run)(void)) {
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

void check_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    longjmp(current.end, FAILED);
}

void check_skip(const char *reason) {
    current.skip_reason = reason;
    longjmp(current.end, SKIPPED);
}

void check_int(const char *file, int line, const char *what, int64_t actual, int64_t expected) {
    if (actual != expected)
        check_fail(file, line, "%s is %" PRId64 ", not %" PRId64, what, actual, expected);
}

void check_string(const char *file, int line, const char *actual, const char *expected,
                  bool whole) {
    if (whole ? strcmp(actual, expected) != 0 : !strstr(actual, expected))
        check_fail(file, line, "\"%s\" %s \"%s\"", actual, whole ? "is not" : "lacks", expected);
}

static char *join(const char *folder, const char *name) {
    Text path = {0};
    text_format(&path, "%s/%s", folder, name);
    current.paths =
        memory_grow(current.paths, &current.path_capacity, current.path_count + 1, sizeof(char *));
    return current.paths[current.path_count++] = path.data;
}

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

const char *check_source_path(const char *from_project_root) {
    return join(setting("TOKIN_SOURCE", "."), from_project_root);
}

const char *check_build_path(const char *from_build_root) {
    return join(setting("TOKIN_BUILD", "build"), from_build_root);
}

const char *check_scratch_path(const char *name) {
    if (!current.scratch)
        current.scratch = mkdtemp(join(setting("TMPDIR", "/tmp"), "tokin-test-XXXXXX"));
    CHECK(current.scratch);
    return join(current.scratch, name);
}

FILE *check_open_shared(const char *name) {
    const char *path = join(check_source_path("../shared/data"), name);
    if (path_kind(path) != PATH_FILE)
        check_skip("the public test data is not in ../shared/data");
    CHECK(current.pipe_count < MAX_PIPES);
    setenv("TOKIN_SHARED_FILE", path, true);
    FILE *pipe = popen("xz -dcf \"$TOKIN_SHARED_FILE\"", "r");
    CHECK(pipe);
    return current.pipes[current.pipe_count++] = pipe;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void clean_up(void) {
    if (current.scratch)
        nftw(current.scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    current.scratch = NULL;
    while (current.pipe_count > 0)
        pclose(current.pipes[--current.pipe_count]);
    while (current.path_count > 0)
        free(current.paths[--current.path_count]);
}

static int run_test(void (*run)(void)) {
    switch (setjmp(current.end)) {
    case PASSED:
        run();
        return PASSED;
    case SKIPPED:
        return SKIPPED;
    default:
        return FAILED;
    }
}

int main(int count, char **arguments) {
    shogi_init();
    int ran = 0;
    int failures = 0;
    for (int i = 0; i < test_count; i++) {
        if (count > 1 && !strstr(tests[i].name, arguments[1]))
            continue;
        const int verdict = run_test(tests[i].run);
        clean_up();
        failures += verdict == FAILED;
        printf("%s %d - %s", verdict == FAILED ? "not ok" : "ok", ++ran, tests[i].name);
        if (verdict == SKIPPED)
            printf(" # SKIP %s", current.skip_reason);
        putchar('\n');
        fflush(stdout);
    }
    printf("1..%d\n", ran);
    return failures > 0 || ran == 0;
}

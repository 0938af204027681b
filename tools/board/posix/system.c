#include "board/system.h"

#include "os/file.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

bool system_random_bytes(uint8_t *bytes, size_t count, Error *error) {
    FILE *source = file_open("/dev/urandom", "rb", error);
    if (!source)
        return false;
    const bool ok = fread(bytes, 1, count, source) == count;
    file_close(source);
    return ok || FAIL(error, "/dev/urandom: cannot read");
}

// In a process group of its own, so that Ctrl-C does not close the browser along with us.
bool system_open_link(const char *link) {
    static const char script[] = "opener=${BROWSER:-" OPENER "}; command -v \"$opener\" >/dev/null "
                                 "&& { \"$opener\" \"$0\" </dev/null >/dev/null 2>&1 & }";
    const char *const arguments[] = {"sh", "-c", script, link, NULL};
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t shell;
    int status = 0;
    const bool has_run =
        posix_spawn(&shell, "/bin/sh", NULL, &attributes, (char *const *)arguments, environ) == 0 &&
        waitpid(shell, &status, 0) == shell;
    posix_spawnattr_destroy(&attributes);
    return has_run && status == 0;
}

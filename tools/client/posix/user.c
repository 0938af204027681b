#include "client/user.h"

#include "client/interrupt.h"
#include "os/file.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// An empty variable counts as unset.
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool append_variable(const char *name, const char *suffix, Text *path) {
    const char *value = variable(name);
    if (value)
        text_format(path, "%s%s", value, suffix);
    return value != NULL;
}

bool user_home_folder(Text *path) {
    return append_variable("HOME", "", path);
}

bool user_cache_folder(Text *path) {
    return append_variable("XDG_CACHE_HOME", "/tokin", path) ||
           append_variable("HOME", "/.cache/tokin", path);
}

bool user_settings_folder(Text *path) {
    return append_variable("XDG_CONFIG_HOME", "/tokin", path) ||
           append_variable("HOME", "/.config/tokin", path);
}

bool user_refuses_color(void) {
    return variable("NO_COLOR") != NULL;
}

TerminalSize user_terminal_size(void) {
    const char *kind = variable("TERM");
    struct winsize size;
    if (!kind || strcmp(kind, "dumb") == 0 || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return (TerminalSize){0};
    return (TerminalSize){size.ws_row, size.ws_col};
}

bool environment_get(const char *name, Text *value) {
    const char *found = getenv(name);
    if (found)
        text_append(value, found);
    return found != NULL;
}

bool environment_take(const char *name, Text *value) {
    const bool is_set = environment_get(name, value);
    // ps reads the memory in which the variables first came, and unsetenv leaves that as it is.
    char *original = getenv(name);
    if (original)
        memset(original, 0, strlen(original));
    unsetenv(name);
    return is_set;
}

const char path_list_separator[] = ":";

bool path_names_program(Text *path) {
    return path_kind(text_string(path)) == PATH_FILE && access(text_string(path), X_OK) == 0;
}

void path_make_absolute(Text *path) {
    char here[PATH_MAX];
    if (path_is_absolute(text_string(path)) || !getcwd(here, sizeof here))
        return;
    Text relative = *path;
    *path = (Text){0};
    path_join(path, here, text_string(&relative));
    text_destroy(&relative);
}

void path_encode(const char *path, Text *bytes) {
    text_append(bytes, path);
}

// A signal handler can reach nothing but a global.
static atomic_bool requested;
static atomic_int suspensions;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    atomic_store(&requested, true);
}

void interrupt_watch(void) {
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_requested(void) {
    return atomic_load(&requested);
}

static void note_suspension(int signal_number) {
    (void)signal_number;
    atomic_fetch_add(&suspensions, 1);
}

void interrupt_watch_suspensions(void) {
    const struct sigaction action = {.sa_handler = note_suspension, .sa_flags = SA_RESTART};
    sigaction(SIGCONT, &action, NULL);
}

int interrupt_suspensions(void) {
    return atomic_load(&suspensions);
}

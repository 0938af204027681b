#include "client/user.h"

#include "client/interrupt.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/windows/wide.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <wchar.h>

// An empty variable counts as unset.
static bool append_variable(const char *name, Text *text) {
    const size_t before = text->length;
    return environment_get(name, text) && text->length > before;
}

static bool append_own_folder(const char *variable, Text *path) {
    const bool is_named = append_variable(variable, path);
    if (is_named)
        text_append(path, "/tokin");
    return is_named;
}

bool user_home_folder(Text *path) {
    return append_variable("USERPROFILE", path);
}

bool user_cache_folder(Text *path) {
    return append_own_folder("LOCALAPPDATA", path);
}

bool user_settings_folder(Text *path) {
    return append_own_folder("APPDATA", path);
}

bool user_refuses_color(void) {
    Text value = {0};
    const bool refuses = append_variable("NO_COLOR", &value);
    text_destroy(&value);
    return refuses;
}

bool environment_get(const char *name, Text *value) {
    wchar_t *wide_name = wide_string(name, CP_UTF8);
    const DWORD room = GetEnvironmentVariableW(wide_name, NULL, 0);
    if (room > 0) {
        wchar_t *found = memory_zeroed(room, sizeof *found);
        GetEnvironmentVariableW(wide_name, found, room);
        wide_append_string(value, found);
        free(found);
    }
    free(wide_name);
    return room > 0;
}

bool environment_take(const char *name, Text *value) {
    const bool is_set = environment_get(name, value);
    wchar_t *wide_name = wide_string(name, CP_UTF8);
    SetEnvironmentVariableW(wide_name, NULL);
    free(wide_name);
    return is_set;
}

TerminalSize user_terminal_size(void) {
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleMode(output, &mode) || !(mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
        !GetConsoleScreenBufferInfo(output, &screen))
        return (TerminalSize){0};
    const SMALL_RECT window = screen.srWindow;
    return (TerminalSize){window.Bottom - window.Top + 1, window.Right - window.Left + 1};
}

const char path_list_separator[] = ";";

bool path_names_program(Text *path) {
    Text completed = {0};
    text_format(&completed, "%s.exe", text_string(path));
    if (path_kind(completed.data) == PATH_FILE)
        text_append(path, ".exe");
    text_destroy(&completed);
    return path_kind(text_string(path)) == PATH_FILE;
}

void path_make_absolute(Text *path) {
    wchar_t *wide = wide_path(text_string(path));
    text_clear(path);
    wide_append_string(path, wide);
    free(wide);
}

void path_encode(const char *path, Text *bytes) {
    wchar_t *wide = wide_string(path, CP_UTF8);
    const int room = (int)(4 * wcslen(wide) + 1);
    char *native = memory_zeroed((size_t)room, 1);
    BOOL is_lossy = FALSE;
    // The call fails where the code page is UTF-8 itself.
    const bool fits = WideCharToMultiByte(CP_ACP, WC_NO_BEST_FIT_CHARS, wide, -1, native, room,
                                          NULL, &is_lossy) &&
                      !is_lossy;
    text_append(bytes, fits ? native : path);
    free(native);
    free(wide);
}

static atomic_bool requested;

// Runs on a thread of its own. FALSE lets the system end the program.
static BOOL WINAPI note_interrupt(DWORD event) {
    const bool is_first = !atomic_exchange(&requested, true);
    // When the window closes, the program lives only until this returns, and some seconds at most.
    if (event == CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return is_first;
}

void interrupt_watch(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool interrupt_requested(void) {
    return atomic_load(&requested);
}

// Windows suspends no program from the keyboard.
void interrupt_watch_suspensions(void) {}

int interrupt_suspensions(void) {
    return 0;
}

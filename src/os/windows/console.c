#include "os/windows/console.h"

#include "os/system.h"
#include "os/thread.h"
#include "os/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum { CONTROL_Z = 0x1a, OUTPUT_BUFFER_BYTES = 1 << 16, FLUSH_INTERVAL_MS = 30 };

// A program has one console, which it leaves as it found it.
static struct {
    bool is_input, is_output, is_errors;
    UINT earlier_code_page;
    DWORD earlier_mode;
    Text typed;
    size_t taken;
} console;

static void flush(void) {
    if (console.is_output)
        fflush(stdout);
    if (console.is_errors)
        fflush(stderr);
}

// Without a buffer a character's bytes would reach the console one by one, as nonsense. The C
// library cannot flush at each line, so this does it by the clock.
static void keep_flushing(void *unused) {
    (void)unused;
    for (;;) {
        Sleep(FLUSH_INTERVAL_MS);
        flush();
    }
}

static void restore(void) {
    flush();
    SetConsoleOutputCP(console.earlier_code_page);
    if (console.is_output)
        SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), console.earlier_mode);
}

void console_prepare(void) {
    // From a console, only text mode lets Ctrl-Z end the input.
    console.is_input = file_is_terminal(stdin);
    if (!console.is_input)
        _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    console.is_output = GetConsoleMode(output, &console.earlier_mode);
    console.is_errors = file_is_terminal(stderr);
    if (!console.is_output && !console.is_errors)
        return;
    console.earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (console.is_output) {
        SetConsoleMode(output, console.earlier_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        setvbuf(stdout, NULL, _IOFBF, OUTPUT_BUFFER_BYTES);
    }
    if (console.is_errors)
        setvbuf(stderr, NULL, _IOFBF, OUTPUT_BUFFER_BYTES);
    thread_start(keep_flushing, NULL);
    atexit(restore);
}

// Consoles give bytes only in their own code page, and mangle them if that is UTF-8.
static bool read_typed_line(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    wchar_t units[1024];
    DWORD count = 0;
    DWORD more = 0;
    if (!ReadConsoleW(input, units, COUNT_OF(units) - 1, &count, NULL) || count == 0 ||
        units[0] == CONTROL_Z)
        return false;
    if (IS_HIGH_SURROGATE(units[count - 1]))
        ReadConsoleW(input, units + count, 1, &more, NULL);
    text_clear(&console.typed);
    console.taken = 0;
    wide_append(&console.typed, units, count + more);
    return true;
}

int system_read_byte(FILE *file) {
    if (!console.is_input || file != stdin)
        return getc(file);
    if (console.taken == console.typed.length && !read_typed_line())
        return EOF;
    return (unsigned char)console.typed.data[console.taken++];
}

#include "client/interrupt.h"

#include <stdatomic.h>
#include <windows.h>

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

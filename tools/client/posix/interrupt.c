#include "client/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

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

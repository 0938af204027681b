// Reads lines on a thread of its own, so that a program can wait for them and an engine at once.
#pragma once

#include "client/process.h"

typedef struct Listener Listener;

// Waits for the next line and appends it to `line`, which is empty. False if there are no more.
typedef bool (*LineFetcher)(void *context, Text *line);

Listener *listener_start(LineFetcher source, void *context, Error *error);

// Waits for the source's present call, so see to it first that this returns. Safe on NULL.
void listener_end(Listener *listener);

// For usi_engine_wait. It is signalled while listener_take has anything but LISTENER_QUIET to give.
Wakeup *listener_wakeup(const Listener *listener);

typedef enum { LISTENER_LINE, LISTENER_QUIET, LISTENER_ENDED } ListenerStatus;

// Never waits. LISTENER_ENDED comes after the last line, and from then on.
ListenerStatus listener_take(Listener *listener, Text *line);

// What a reader has to say about a place in a file.
#pragma once

#include "os/translation.h"

typedef enum {
    FAULT_NOTE,    // nothing is wrong: a title was passed over, or the game ended in a foul
    FAULT_WARNING, // the game loads whole in spite of it
    FAULT_ERROR,   // the game does not load
} Severity;

static inline const char *severity_name(Severity severity) {
    return severity == FAULT_NOTE      ? TR_LATER("note")
           : severity == FAULT_WARNING ? TR_LATER("warning")
                                       : TR_LATER("error");
}

typedef struct {
    Severity severity;
    const char *file;
    size_t line; // 0 if it is about the whole file
    const char *message;
} Fault;

typedef struct {
    void (*report)(void *context, const Fault *fault); // may be NULL
    void *context;
} FaultListener;

static inline void fault_tell(FaultListener listener, Fault fault) {
    if (listener.report)
        listener.report(listener.context, &fault);
}

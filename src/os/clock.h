// A clock that only runs forward, from an arbitrary start.
#pragma once

#include "os/base.h"

int64_t clock_microseconds(void);
void clock_sleep(int64_t milliseconds);

static inline int64_t clock_milliseconds(void) {
    return clock_microseconds() / 1000;
}

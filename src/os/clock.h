// A clock that only runs forward, from an arbitrary start, and the calendar.
#pragma once

#include "os/base.h"

int64_t clock_microseconds(void);
void clock_sleep(int64_t milliseconds);

static inline int64_t clock_milliseconds(void) {
    return clock_microseconds() / 1000;
}

typedef struct {
    char text[32];
} CalendarText;

// The local date and time, as "2025/01/31 09:00:00".
CalendarText clock_calendar(void);

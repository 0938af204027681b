#include "os/clock.h"

#include "os/windows/wide.h"

#include <stdio.h>

int64_t clock_microseconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000000 +
           ticks.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart;
}

void clock_sleep(int64_t milliseconds) {
    Sleep(wait_limit(milliseconds));
}

CalendarText clock_calendar(void) {
    SYSTEMTIME now;
    GetLocalTime(&now);
    CalendarText calendar;
    snprintf(calendar.text, sizeof calendar.text, "%04d/%02d/%02d %02d:%02d:%02d", now.wYear,
             (uint8_t)now.wMonth, (uint8_t)now.wDay, (uint8_t)now.wHour, (uint8_t)now.wMinute,
             (uint8_t)now.wSecond);
    return calendar;
}

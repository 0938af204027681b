#include "os/clock.h"

#include <errno.h>
#include <time.h>

int64_t clock_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

void clock_sleep(int64_t milliseconds) {
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

CalendarText clock_calendar(void) {
    const time_t now = time(NULL);
    struct tm local;
    CalendarText calendar = {""};
    if (localtime_r(&now, &local))
        strftime(calendar.text, sizeof calendar.text, "%Y/%m/%d %H:%M:%S", &local);
    return calendar;
}

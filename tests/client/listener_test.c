#include "client/listener.h"
#include "support/check.h"

enum { LINES = 500, AGES = 60000 };

static bool count_up(void *context, Text *line) {
    int *next = context;
    text_format(line, "%d", *next);
    return (*next)++ < LINES;
}

static ListenerStatus await_line(Listener *listener, Text *line) {
    ListenerStatus status;
    while ((status = listener_take(listener, line)) == LISTENER_QUIET)
        process_wait(NULL, 0, listener_wakeup(listener), AGES);
    return status;
}

TEST(a_listener_gives_each_line_in_order_and_then_the_end) {
    int next = 0;
    Error error;
    Listener *listener = listener_start(count_up, &next, &error);
    Text line = {0};
    for (int64_t expected = 0, number = -1; expected < LINES; expected++) {
        CHECK_INT(await_line(listener, &line), LISTENER_LINE);
        CHECK(view_to_int64(view_of(text_string(&line)), &number));
        CHECK_INT(number, expected);
    }
    CHECK_INT(await_line(listener, &line), LISTENER_ENDED);
    CHECK_INT(listener_take(listener, &line), LISTENER_ENDED);
    listener_end(listener);
    text_destroy(&line);
}

TEST(a_listener_that_is_not_heard_reads_no_further) {
    int next = 0;
    Error error;
    listener_end(listener_start(count_up, &next, &error));
    CHECK(next <= 2);
}

#include "cli/progress.h"

#include "os/clock.h"
#include "os/file.h"
#include "record/scan.h"

#include <inttypes.h>

enum { BAR_WIDTH = 20, LINE_WIDTH = 79, BAR_INTERVAL_MS = 100, LINE_INTERVAL_MS = 30000 };

Progress progress_start(const char *label, uint64_t done, uint64_t total) {
    const int64_t now = clock_milliseconds();
    return (Progress){label, done, total, now, now, file_is_terminal(stderr), false};
}

static void describe(const Progress *progress, uint64_t done, Text *line) {
    text_format(line, "%s ", tr(progress->label));
    if (progress->on_terminal && progress->total > 0) {
        text_append_char(line, '[');
        for (uint64_t i = 0; i < BAR_WIDTH; i++)
            text_append_char(line, i < done * BAR_WIDTH / progress->total ? '#' : '.');
        text_append(line, "] ");
    }
    text_format(line, "%" PRIu64, done);
    if (progress->total > 0)
        text_format(line, "/%" PRIu64, progress->total);
    if (done > progress->first && done < progress->total) {
        const double seconds = (double)(progress->last_shown - progress->started) / 1000;
        const int64_t left = (int64_t)(seconds * (double)(progress->total - done) /
                                       (double)(done - progress->first));
        text_format(line, tr(", %" PRId64 ":%02d:%02d left"), left / 3600, (int)(left / 60 % 60),
                    (int)(left % 60));
    }
}

static void draw_over_line(const char *line) {
    const char *end = line;
    int columns = 0;
    for (const char *at = line; *at; end = at) {
        const int width = character_width(utf8_next(&at));
        if (columns + width > LINE_WIDTH)
            break;
        columns += width;
    }
    fprintf(stderr, "\r%.*s%*s", (int)(end - line), line, LINE_WIDTH - columns, "");
}

void progress_update(Progress *progress, uint64_t done, const char *detail) {
    const int64_t now = clock_milliseconds();
    if (now - progress->last_shown < (progress->on_terminal ? BAR_INTERVAL_MS : LINE_INTERVAL_MS))
        return;
    progress->last_shown = now;

    Text line = {0};
    describe(progress, done, &line);
    if (*detail)
        text_format(&line, "  %s", detail);
    if (progress->on_terminal)
        draw_over_line(text_string(&line));
    else
        fprintf(stderr, "%s\n", text_string(&line));
    progress->bar_visible = progress->on_terminal;
    text_destroy(&line);
}

void progress_clear(Progress *progress) {
    if (progress->bar_visible)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    progress->bar_visible = false;
}

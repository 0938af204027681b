#include "match/report.h"

// The cursor cannot climb back over a table that is taller than the terminal.
enum { LIVE_ROWS = 16 };

Display display_start(const Standings *standings) {
    const int64_t total = standings->journal->schedule.rounds > 0 ? standings->planned : 0;
    return (Display){
        .standings = standings,
        .progress = progress_start(TR_LATER("Games"), (uint64_t)standings->games, (uint64_t)total),
    };
}

void display_clear(Display *display) {
    progress_clear(&display->progress);
    if (display->lines_drawn > 0)
        fprintf(stderr, "\x1b[%dA\x1b[J", display->lines_drawn);
    display->lines_drawn = 0;
}

static int print_table(Display *display, int rows) {
    Text table = {0};
    standings_format_table(display->standings, rows, &table);
    display_clear(display);
    fputs(text_string(&table), stderr);
    int lines = 0;
    for (size_t i = 0; i < table.length; i++)
        lines += table.data[i] == '\n';
    text_destroy(&table);
    return lines;
}

void display_keep_table(Display *display) {
    print_table(display, MAX_PLAYERS);
}

void display_update(Display *display) {
    const Standings *standings = display->standings;
    Text detail = {0};
    if (!display->progress.on_terminal) {
        standings_format_brief(standings, &detail);
    } else if (display->lines_drawn == 0 || display->games_drawn != standings->games) {
        display->lines_drawn = print_table(display, LIVE_ROWS);
        display->games_drawn = standings->games;
        // The bar went with the old table, so it is due at once.
        display->progress.last_shown = 0;
    }
    progress_update(&display->progress, (uint64_t)standings->games, text_string(&detail));
    text_destroy(&detail);
}

// The terminal keeps its own line editing, so that input methods for Japanese work. Clocks and
// thinking are therefore drawn round the line being typed, without moving the cursor.
#include "play/ui.h"

#include "client/interrupt.h"
#include "record/scan.h"

#include <string.h>

// Under the board come the status, the engine's thinking and the prompt, and then the messages.
enum { ROWS_TO_PROMPT = 3, USUAL_MESSAGE_ROWS = 5, LEAST_ROWS = BOARD_ROWS + ROWS_TO_PROMPT + 2 };

static void append_prompt(const PlayUi *ui, Text *text) {
    if (ui->question == ASKED_TO_PROMOTE) {
        text_append(text, tr("Promote? (y/n) "));
    } else if (ui->question == ASKED_TO_OVERWRITE) {
        append_printable(text, text_string(&ui->pending_path));
        text_append(text, tr(" exists. Replace it? (y/n) "));
    } else {
        text_append(text, ui->live.is_editing ? "edit> " : "> ");
    }
}

static void append_thinking(const PlayUi *ui, Text *text) {
    if (ui->live.settings.values[SET_THINKING])
        text_append(text, text_string(&ui->thinking));
}

static void scroll(Screen *screen, PlayUi *ui) {
    Text text = {0};
    const bool is_busy = live_is_busy(&ui->live);
    // Engines that are playing get only their moves listed.
    const bool shows_board = ui->board_is_news && !live_awaits_engine(&ui->live);
    if (ui->status_is_news) {
        append_thinking(ui, &text);
        text_append(&text, text.length > 0 ? "\n" : "");
        text_clear(&ui->thinking);
    }
    if (shows_board) {
        text_append_char(&text, '\n');
        board_append(ui, 0, &text);
        ui->board_is_news = false;
    }
    if (shows_board || ui->status_is_news)
        board_append_status(ui, &text);
    ui->status_is_news = false;
    text_append(&text, text_string(&ui->messages));
    text_clear(&ui->messages);

    if (screen->is_prompted && text.length > 0) {
        putchar('\n');
        screen->is_prompted = false;
    }
    if (!screen->is_prompted && !is_busy && !ui->wants_to_quit &&
        (ui->is_interactive || ui->question != ASKED_NOTHING)) {
        append_prompt(ui, &text);
        screen->is_prompted = true;
    }
    fputs(text_string(&text), stdout);
    text_destroy(&text);
}

// Breaks lines at blanks where it can. Returns how many there are.
static int wrap(const char *lines, int columns, Text *wrapped) {
    int count = 0;
    for (; *lines; count++) {
        const char *end = lines;
        const char *blank = NULL;
        for (int width = 0; *end && *end != '\n';) {
            const char *next = end;
            utf8_next(&next);
            blank = *end == ' ' ? end : blank;
            width += display_width((StringView){end, (size_t)(next - end)});
            if (width > columns) {
                end = blank && blank - lines > columns / 2 ? blank : end;
                break;
            }
            end = next;
        }
        text_append_bytes(wrapped, lines, (size_t)(end - lines));
        text_append_char(wrapped, '\n');
        lines = end + (*end == '\n' || *end == ' ');
    }
    return count;
}

static const char *after_lines(const char *lines, int count) {
    for (; count > 0 && *lines; count--)
        lines = strchr(lines, '\n') + 1;
    return lines;
}

// Messages too long for the room under the board take the whole screen. Returns the prompt's row.
static int compose(Screen *screen, const PlayUi *ui, Text *frame) {
    Text messages = {0};
    const int count = wrap(text_string(&ui->messages), screen->size.columns, &messages);
    const int room = screen->size.rows - ROWS_TO_PROMPT - USUAL_MESSAGE_ROWS;
    int prompt_row = board_append(ui, room, frame) + ROWS_TO_PROMPT;
    screen->next_line = 0;
    if (count <= screen->size.rows - prompt_row) {
        board_append_status(ui, frame);
        append_thinking(ui, frame);
        text_format(frame, "\n\n%s", text_string(&messages));
    } else {
        text_clear(frame);
        const int first = min_int(screen->first_line, count - 1);
        const int shown = min_int(count - first, screen->size.rows - 4);
        const char *start = after_lines(text_string(&messages), first);
        text_append_bytes(frame, start, (size_t)(after_lines(start, shown) - start));
        screen->next_line = first + shown < count ? first + shown : 0;
        text_append(frame, screen->next_line ? tr("-- Enter shows more --\n")
                                             : tr("-- Enter shows the board --\n"));
        board_append_status(ui, frame);
        prompt_row = shown + 3;
    }
    text_destroy(&messages);
    return prompt_row;
}

static void draw(const Screen *screen, const PlayUi *ui, bool from_scratch) {
    // Saves the cursor and turns wrapping off, for as long as the rows are written.
    Text out = {0};
    text_append(&out, "\0337\x1b[?7l");
    const char *line = text_string(&screen->frame);
    for (int row = 1; row <= screen->size.rows; row++) {
        const int length = (int)strcspn(line, "\n");
        if (row != screen->prompt_row || from_scratch)
            text_format(&out, "\x1b[%d;1H\x1b[2K%.*s", row, length, line);
        line = after_lines(line, 1);
    }
    text_append(&out, "\x1b[?7h\0338");
    if (from_scratch) {
        text_format(&out, "\x1b[%d;1H", screen->prompt_row);
        append_prompt(ui, &out);
    }
    fputs(text_string(&out), stdout);
    text_destroy(&out);
}

static void redraw(Screen *screen, const PlayUi *ui, TerminalSize size) {
    // Scrolls what the user had on the screen into its history, where drawing would destroy it.
    for (int row = 0; screen->size.rows == 0 && row < size.rows; row++)
        putchar('\n');
    const bool was_disturbed =
        size.rows != screen->size.rows || size.columns != screen->size.columns ||
        screen->suspensions != interrupt_suspensions() || screen->question != ui->question;
    screen->size = size;
    screen->suspensions = interrupt_suspensions();
    screen->question = ui->question;

    Text frame = {0};
    const int prompt_row = compose(screen, ui, &frame);
    const bool from_scratch = was_disturbed || prompt_row != screen->prompt_row;
    const bool has_changed = strcmp(text_string(&frame), text_string(&screen->frame)) != 0;
    text_destroy(&screen->frame);
    screen->frame = frame;
    screen->prompt_row = prompt_row;
    if (from_scratch || has_changed)
        draw(screen, ui, from_scratch);
}

void screen_update(Screen *screen, PlayUi *ui) {
    const TerminalSize size = screen->is_plain ? (TerminalSize){0} : user_terminal_size();
    if (size.rows >= LEAST_ROWS && size.columns >= BOARD_COLUMNS) {
        redraw(screen, ui, size);
    } else {
        screen->size = (TerminalSize){0};
        screen->next_line = 0;
        scroll(screen, ui);
    }
    fflush(stdout);
}

bool screen_take_line(Screen *screen, const char *line) {
    screen->prompt_row = 0;
    screen->is_prompted = false;
    screen->first_line = *line ? 0 : screen->next_line;
    return screen->first_line > 0;
}

void screen_close(Screen *screen) {
    if (screen->size.rows > 0)
        printf("\x1b[%d;1H\x1b[J", screen->prompt_row);
    else if (screen->is_prompted)
        putchar('\n');
    text_destroy(&screen->frame);
}

#include "usi/output.h"

#include "os/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void output_init(UsiOutput *output, FILE *stream) {
    *output = (UsiOutput){.stream = stream, .lock = monitor_create()};
}

void output_destroy(UsiOutput *output) {
    file_close(output->log);
    monitor_destroy(output->lock);
}

// A log that cannot be written is not worth losing a game over, so searched pass.
static void log_line(const UsiOutput *output, char direction, const char *line) {
    if (output->log) {
        fprintf(output->log, "%c %s\n", direction, line);
        fflush(output->log);
    }
}

static void send(UsiOutput *output, Text *line) {
    for (size_t i = 0; i < line->length; i++)
        if (line->data[i] < ' ' || line->data[i] > '~')
            line->data[i] = '?';
    monitor_lock(output->lock);
    log_line(output, '<', text_string(line));
    text_append_char(line, '\n');
    if (fwrite(line->data, 1, line->length, output->stream) < line->length ||
        fflush(output->stream) != 0) {
        fprintf(stderr, "tokin: cannot write the output: %s\n", strerror(errno));
        _Exit(1);
    }
    monitor_unlock(output->lock);
    text_destroy(line);
}

void output_line(UsiOutput *output, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&line, format, arguments);
    va_end(arguments);
    send(output, &line);
}

void output_notice(UsiOutput *output, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);

    Text line = {0};
    text_append(&line, "info string");
    const char *cursor = text_string(&message);
    for (StringView word; (word = word_next(&cursor)).length > 0;)
        text_format(&line, " %.*s", (int)word.length, word.start);
    text_destroy(&message);
    send(output, &line);
}

void output_unknown_word(UsiOutput *output, StringView command, const char *words) {
    const StringView word = word_peek(words);
    if (word.length > 0)
        output_notice(output, "%.*s: unknown word '%.*s'", VIEW_ARGS(command), VIEW_ARGS(word));
}

bool output_set_log(UsiOutput *output, const char *path, Error *error) {
    FILE *log = *path ? file_open(path, "ab", error) : NULL;
    if (*path && !log)
        return false;
    monitor_lock(output->lock);
    file_close(output->log);
    output->log = log;
    monitor_unlock(output->lock);
    return true;
}

void output_log_input(UsiOutput *output, const char *line) {
    monitor_lock(output->lock);
    log_line(output, '>', line);
    monitor_unlock(output->lock);
}

#include "os/line_reader.h"

#include "os/encoding.h"
#include "os/system.h"

#include <string.h>

static int read_utf16_unit(const LineReader *reader) {
    const int first = system_read_byte(reader->file);
    const int second = system_read_byte(reader->file);
    if (second == EOF)
        return EOF;
    return reader->units == LINES_OF_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static int read_unit(const LineReader *reader) {
    if (reader->units == LINES_OF_BYTES)
        return system_read_byte(reader->file);
    const int unit = read_utf16_unit(reader);
    if (unit < 0xd800 || unit >= 0xdc00)
        return unit;
    return 0x10000 + ((unit & 0x3ff) << 10) + (read_utf16_unit(reader) & 0x3ff);
}

static void append_unit(LineReader *reader, int unit) {
    if (reader->units == LINES_OF_BYTES || unit < 0x80)
        text_append_char(&reader->line, (char)(unit ? unit : '?'));
    else
        utf8_append(&reader->line, (uint32_t)unit);
}

// A UTF-8 mark may start any line of files that were joined.
static void drop_byte_order_mark(LineReader *reader) {
    const char *start = reader->line.data;
    if (reader->number == 0 && strcmp(start, "\xff\xfe") == 0)
        reader->units = LINES_OF_UTF16_LITTLE;
    else if (reader->number == 0 && strcmp(start, "\xfe\xff") == 0)
        reader->units = LINES_OF_UTF16_BIG;
    else if (strcmp(start, "\xef\xbb\xbf") != 0)
        return;
    text_clear(&reader->line);
}

static bool is_within_line(LineReader *reader, int unit) {
    reader->after_carriage_return = unit == '\r';
    return reader->in_line = unit != EOF && unit != '\n' && unit != '\r';
}

LineStatus line_reader_next(LineReader *reader) {
    text_clear(&reader->line);
    text_append(&reader->line, "");
    int unit = read_unit(reader);
    if (unit == '\n' && reader->after_carriage_return)
        unit = read_unit(reader);
    if (unit == EOF)
        return LINE_END;
    while (is_within_line(reader, unit) && reader->line.length <= LINE_LIMIT) {
        append_unit(reader, unit);
        if (reader->line.length <= 3)
            drop_byte_order_mark(reader);
        unit = read_unit(reader);
    }
    reader->number++;
    return reader->line.length > LINE_LIMIT ? LINE_TOO_LONG : LINE_READ;
}

bool line_reader_skip_rest(LineReader *reader) {
    for (int left = 15 * LINE_LIMIT; reader->in_line && left > 0; left--)
        is_within_line(reader, read_unit(reader));
    return !reader->in_line;
}

void line_reader_tidy_blanks(LineReader *reader) {
    for (char *at = reader->line.data; (at = strchr(at, '\xc2')); at++)
        if (at[1] == '\xa0')
            at[0] = at[1] = ' ';
}

void line_reader_destroy(LineReader *reader) {
    text_destroy(&reader->line);
}

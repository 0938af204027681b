#include "record/source.h"

#include "os/file.h"
#include "record/scan.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_SIZE = 32768, ESCAPE = 0x1b };

// Without a byte-order mark, UTF-16 shows by the zero bytes of its ASCII characters.
static void detect_units(Source *source, const unsigned char *bytes, size_t size) {
    size_t zeros[2] = {0};
    for (size_t i = 0; i < size && i < 1024; i++)
        zeros[i % 2] += bytes[i] == 0;
    if ((size >= 2 && bytes[0] == 0xff && bytes[1] == 0xfe) || zeros[1] > 2 * zeros[0] + 3)
        source->units = UNITS_UTF16_LITTLE;
    else if ((size >= 2 && bytes[0] == 0xfe && bytes[1] == 0xff) || zeros[0] > 2 * zeros[1] + 3)
        source->units = UNITS_UTF16_BIG;
    else
        source->units = UNITS_BYTES;
}

static void add_utf16_unit(Source *source, uint32_t unit) {
    const uint32_t high = source->high_surrogate;
    const bool is_low = unit >= 0xdc00 && unit < 0xe000;
    source->high_surrogate = unit >= 0xd800 && unit < 0xdc00 ? unit : 0;
    if (high && is_low) {
        utf8_append(&source->raw, 0x10000 + ((high & 0x3ff) << 10) + (unit & 0x3ff));
        return;
    }
    if (high || is_low)
        utf8_append(&source->raw, REPLACEMENT_CHARACTER);
    if (!source->high_surrogate && !is_low)
        utf8_append(&source->raw, unit);
}

static void add_bytes(Source *source, const unsigned char *bytes, size_t size) {
    if (source->units == UNITS_UNKNOWN)
        detect_units(source, bytes, size);
    if (source->units == UNITS_BYTES) {
        text_append_bytes(&source->raw, bytes, size);
        return;
    }
    const size_t high = source->units == UNITS_UTF16_LITTLE;
    for (size_t i = 0; i + 1 < size; i += 2)
        add_utf16_unit(source, (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high]);
}

bool source_open(Source *source, const char *path, Error *error) {
    *source = (Source){.name = path_is_standard_stream(path) ? "standard input" : path,
                       .file = file_open(path, "rb", error)};
    if (source->file)
        text_append(&source->raw, "");
    return source->file != NULL;
}

void source_open_bytes(Source *source, const char *name, Word bytes) {
    *source = (Source){.name = name};
    text_append(&source->raw, "");
    add_bytes(source, (const unsigned char *)bytes.start, bytes.length);
}

void source_close(Source *source) {
    file_close(source->file);
    text_destroy(&source->raw);
    text_destroy(&source->lines);
    decoder_destroy(&source->decoder);
    *source = (Source){0};
}

void source_fail(Source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!source->failed)
        vsnprintf(source->failure.message, sizeof source->failure.message, format, arguments);
    va_end(arguments);
    source->failed = true;
}

static bool refill(Source *source) {
    if (!source->file)
        return false;
    Text *raw = &source->raw;
    if (source->raw_offset > 0) {
        raw->length -= source->raw_offset;
        memmove(raw->data, raw->data + source->raw_offset, raw->length + 1);
        source->raw_offset = 0;
    }
    unsigned char block[BLOCK_SIZE];
    const size_t size = fread(block, 1, sizeof block, source->file);
    if (ferror(source->file))
        source_fail(source, "cannot read: %s", strerror(errno));
    add_bytes(source, block, size);
    if (size < sizeof block) {
        file_close(source->file);
        source->file = NULL;
    }
    return true;
}

// Counts on from `length` bytes into the line, to a line end or to the end of what has been read.
static size_t measure_line(Source *source, size_t length) {
    char *const start = source->raw.data + source->raw_offset;
    const char *const end = source->raw.data + source->raw.length;
    for (char *at = start + length;; at++) {
        while ((unsigned char)*at >= ' ')
            at++;
        if (at == end || *at == '\n' || *at == '\r')
            return (size_t)(at - start);
        if (*at != '\t' && *at != ESCAPE)
            *at = ' ';
    }
}

static bool split_line(Source *source, Word *line) {
    const Text *raw = &source->raw;
    if (source->raw_offset == raw->length)
        refill(source);
    source->raw_offset += source->after_carriage_return && raw->data[source->raw_offset] == '\n';
    source->after_carriage_return = false;

    size_t length = measure_line(source, 0);
    while (source->raw_offset + length == raw->length && length <= SOURCE_LINE_LIMIT &&
           refill(source))
        length = measure_line(source, length);
    if (length > SOURCE_LINE_LIMIT)
        source_fail(source, "line %zu is longer than the limit of %d bytes", source->number + 1,
                    SOURCE_LINE_LIMIT);
    source->game_bytes += length;
    if (++source->game_lines > SOURCE_GAME_LINES || source->game_bytes > SOURCE_GAME_BYTES)
        source_fail(source, "at line %zu, one game passes the limit of %d lines or %d bytes",
                    source->number + 1, SOURCE_GAME_LINES, SOURCE_GAME_BYTES);
    if (source->failed || source->raw_offset == raw->length)
        return false;

    char *start = raw->data + source->raw_offset;
    source->after_carriage_return = start[length] == '\r';
    source->raw_offset += length + (start[length] != '\0');
    start[length] = '\0';
    *line = (Word){start, length};
    return true;
}

// Text copied from a web page has no-break spaces, and text from a terminal has colour codes.
static void tidy(Text *lines, size_t start) {
    const char *at = strpbrk(lines->data + start, "\x1b\xc2");
    if (!at)
        return;
    char *out = lines->data + (at - lines->data);
    while (*at) {
        const char *after = at;
        if (scan_take(&after, "\x1b[") && *(after += strspn(after, "0123456789;")) == 'm')
            at = after + 1;
        else if (scan_take(&at, "\u00a0") || scan_take(&at, "\x1b"))
            *out++ = ' ';
        else
            *out++ = *at++;
    }
    lines->length = (size_t)(out - lines->data);
}

static bool decode_line(Source *source) {
    Word line;
    if (source->failed || !split_line(source, &line))
        return false;
    // A byte-order mark may start any line of files that were joined.
    while (scan_take(&line.start, "\ufeff")) {
        line.length -= 3;
        source->decoder.latest = ENCODING_UTF8;
    }
    if (!source->marked) {
        text_clear(&source->lines);
        source->offset = 0;
    }
    const size_t start = source->lines.length;
    if (!decoder_append(&source->decoder, line, &source->lines) && source->damaged_line == 0)
        source->damaged_line = source->number + 1;
    tidy(&source->lines, start);
    text_append_char(&source->lines, '\0');
    return true;
}

const char *source_next(Source *source) {
    if (source->offset == source->lines.length && !decode_line(source))
        return NULL;
    const char *line = source->lines.data + source->offset;
    source->latest_offset = source->offset;
    source->offset = source->unread_end ? source->unread_end : source->offset + strlen(line) + 1;
    source->unread_end = 0;
    source->number++;
    return line;
}

void source_unread(Source *source) {
    source->unread_end = source->offset;
    source->offset = source->latest_offset;
    source->number--;
}

void source_unread_rest(Source *source, const char *rest) {
    source->latest_offset = (size_t)(rest - source->lines.data);
    source_unread(source);
}

SourceMark source_mark(Source *source) {
    source->marked = true;
    return (SourceMark){source->offset, source->number};
}

void source_rewind(Source *source, SourceMark mark) {
    source->marked = false;
    source->offset = mark.offset;
    source->unread_end = 0;
    source->number = mark.number;
}

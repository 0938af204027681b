#include "record/line_source.h"

#include "os/file.h"
#include "record/scan.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_SIZE = 32768, ESCAPE = 0x1b };

// How a file is decoded. The extension and the encoding line cannot say, since editors save a file
// in another encoding and leave both as they were. So UTF-16 shows at the start, and any other
// file is UTF-8 until a line is not. That line chooses the encoding, which then holds for as long
// as it fits: files may have been joined.

// By the byte-order mark, or else by the zero bytes of ASCII characters.
static Encoding encoding_of_start(const unsigned char *bytes, size_t size) {
    size_t zeros[2] = {0};
    for (size_t i = 0; i < size && i < 1024; i++)
        zeros[i % 2] += bytes[i] == 0;
    const int mark = size >= 2 ? bytes[0] << 8 | bytes[1] : 0;
    return mark == 0xfffe || zeros[1] > 2 * zeros[0] + 3   ? ENCODING_UTF16_LITTLE
           : mark == 0xfeff || zeros[0] > 2 * zeros[1] + 3 ? ENCODING_UTF16_BIG
                                                           : ENCODING_UTF8;
}

// For a line that is not UTF-8. Latin-1 has letters from 0xc0 up, singly among ASCII ones. EUC-JP
// has pairs from 0xa1 up, but pairs from 0xa6 to 0xdf alone are Shift_JIS's half-width kana.
static Encoding encoding_of_line(StringView line) {
    unsigned lowest = 0xff;
    unsigned highest = 0;
    bool has_odd_run = false;
    size_t longest_run = 0;
    for (size_t i = 0, run = 0; i <= line.length; i++) {
        const unsigned byte = (unsigned char)line.start[i];
        has_odd_run |= byte < 0x80 && run % 2 == 1;
        run = byte < 0x80 ? 0 : run + 1;
        longest_run = run > longest_run ? run : longest_run;
        lowest = byte >= 0x80 && byte < lowest ? byte : lowest;
        highest = byte > highest ? byte : highest;
    }
    if (has_odd_run)
        return lowest >= 0xc0 && longest_run <= 2 ? ENCODING_LATIN1 : ENCODING_SHIFT_JIS;
    return lowest >= 0xa1 && (lowest <= 0xa5 || highest >= 0xe0) ? ENCODING_EUC_JP
                                                                 : ENCODING_SHIFT_JIS;
}

static Codec *codec_for(LineSource *source, Encoding encoding) {
    if (!source->codecs[encoding])
        source->codecs[encoding] = codec_open(encoding);
    if (!source->codecs[encoding])
        line_source_fail(source, "the file is not UTF-8, and this system has no tables for it");
    return source->codecs[encoding];
}

static bool decode_as(LineSource *source, Encoding encoding, StringView line) {
    Codec *codec = codec_for(source, encoding);
    if (!codec || !codec_convert(codec, false, line, &source->lines))
        return false;
    source->encoding = encoding == ENCODING_LATIN1 ? source->encoding : encoding;
    return true;
}

// False if some bytes had to be replaced.
static bool decode(LineSource *source, StringView line) {
    const Encoding encoding = source->encoding;
    const bool is_legacy = encoding == ENCODING_SHIFT_JIS || encoding == ENCODING_EUC_JP;
    size_t high_bytes = 0;
    for (size_t i = 0; i < line.length; i++)
        high_bytes += (unsigned char)line.start[i] >= 0x80;
    const bool is_utf8 = high_bytes == 0 || utf8_valid_length(line.start) == line.length;
    // A character or two can be well-formed UTF-8 by chance.
    if (is_legacy && high_bytes > 0 && (!is_utf8 || high_bytes <= 4) &&
        decode_as(source, encoding, line))
        return true;
    if (is_utf8) {
        source->encoding = is_legacy && high_bytes > 0 ? ENCODING_UTF8 : encoding;
        text_append_bytes(&source->lines, line.start, line.length);
        return true;
    }
    const Encoding chosen = encoding_of_line(line);
    if (((chosen != ENCODING_LATIN1 || !is_legacy) && decode_as(source, chosen, line)) ||
        decode_as(source, ENCODING_SHIFT_JIS, line))
        return true;
    if (is_legacy)
        return codec_decode(source->codecs[encoding], line, &source->lines);
    for (const char *at = line.start; *at;)
        utf8_append(&source->lines, utf8_next(&at));
    return false;
}

static bool is_utf16(const LineSource *source) {
    return source->encoding >= ENCODING_UTF16_LITTLE;
}

static void add_bytes(LineSource *source, const void *bytes, size_t size) {
    if (!is_utf16(source))
        text_append_bytes(&source->raw, bytes, size);
    else if (codec_for(source, source->encoding))
        codec_decode(source->codecs[source->encoding], (StringView){bytes, size}, &source->raw);
}

bool line_source_open(LineSource *source, const char *path, Error *error) {
    *source = (LineSource){.name = path_is_standard_stream(path) ? "standard input" : path,
                           .file = file_open(path, "rb", error)};
    if (source->file)
        text_append(&source->raw, "");
    return source->file != NULL;
}

void line_source_open_bytes(LineSource *source, const char *name, StringView bytes) {
    *source = (LineSource){.name = name,
                           .encoding = encoding_of_start((const void *)bytes.start, bytes.length)};
    text_append(&source->raw, "");
    add_bytes(source, bytes.start, bytes.length);
}

void line_source_close(LineSource *source) {
    file_close(source->file);
    text_destroy(&source->raw);
    text_destroy(&source->lines);
    for (Encoding encoding = 0; encoding < ENCODING_COUNT; encoding++)
        codec_close(source->codecs[encoding]);
    *source = (LineSource){0};
}

void line_source_fail(LineSource *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!source->failed)
        vsnprintf(source->failure.message, sizeof source->failure.message, tr(format), arguments);
    va_end(arguments);
    source->failed = true;
}

static bool refill(LineSource *source) {
    if (!source->file)
        return false;
    Text *raw = &source->raw;
    if (source->raw_offset > 0) {
        raw->length -= source->raw_offset;
        memmove(raw->data, raw->data + source->raw_offset, raw->length + 1);
        source->raw_offset = 0;
    }
    unsigned char block[BLOCK_SIZE + 2];
    size_t size = fread(block, 1, BLOCK_SIZE, source->file);
    if (source->number == 0 && raw->length == 0)
        source->encoding = encoding_of_start(block, size);
    // A block must not end inside a surrogate pair.
    if (is_utf16(source) && size == BLOCK_SIZE &&
        (block[size - 1 - (source->encoding == ENCODING_UTF16_BIG)] & 0xfc) == 0xd8)
        size += fread(block + size, 1, 2, source->file);
    if (ferror(source->file))
        line_source_fail(source, "cannot read: %s", error_cause(errno));
    add_bytes(source, block, size);
    if (size < BLOCK_SIZE) {
        file_close(source->file);
        source->file = NULL;
    }
    return true;
}

// Counts on from `length` bytes into the line, to a line end or to the end of what has been read.
static size_t measure_line(LineSource *source, size_t length) {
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

static bool split_line(LineSource *source, StringView *line) {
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
        line_source_fail(source, "line %zu is longer than the limit of %d bytes",
                         source->number + 1, SOURCE_LINE_LIMIT);
    source->game_bytes += length;
    if (++source->game_lines > SOURCE_GAME_LINES || source->game_bytes > SOURCE_GAME_BYTES)
        line_source_fail(source, "at line %zu, one game passes the limit of %d lines or %d bytes",
                         source->number + 1, SOURCE_GAME_LINES, SOURCE_GAME_BYTES);
    if (source->failed || source->raw_offset == raw->length)
        return false;

    char *start = raw->data + source->raw_offset;
    source->after_carriage_return = start[length] == '\r';
    source->raw_offset += length + (start[length] != '\0');
    start[length] = '\0';
    *line = (StringView){start, length};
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

static bool decode_line(LineSource *source) {
    StringView line;
    if (source->failed || !split_line(source, &line))
        return false;
    // A byte-order mark may start any line of files that were joined.
    while (scan_take(&line.start, "\ufeff")) {
        line.length -= 3;
        source->encoding = is_utf16(source) ? source->encoding : ENCODING_UTF8;
    }
    if (!source->marked) {
        text_clear(&source->lines);
        source->offset = 0;
    }
    const size_t start = source->lines.length;
    if (!decode(source, line) && source->damaged_line == 0)
        source->damaged_line = source->number + 1;
    tidy(&source->lines, start);
    text_append_char(&source->lines, '\0');
    return true;
}

const char *line_source_next(LineSource *source) {
    if (source->offset == source->lines.length && !decode_line(source))
        return NULL;
    const char *line = source->lines.data + source->offset;
    source->latest_offset = source->offset;
    source->offset = source->unread_end ? source->unread_end : source->offset + strlen(line) + 1;
    source->unread_end = 0;
    source->number++;
    return line;
}

void line_source_unread(LineSource *source) {
    source->unread_end = source->offset;
    source->offset = source->latest_offset;
    source->number--;
}

void line_source_unread_rest(LineSource *source, const char *rest) {
    source->latest_offset = (size_t)(rest - source->lines.data);
    line_source_unread(source);
}

LineSourceMark line_source_mark(LineSource *source) {
    source->marked = true;
    return (LineSourceMark){source->offset, source->number};
}

void line_source_rewind(LineSource *source, LineSourceMark mark) {
    source->marked = false;
    source->offset = mark.offset;
    source->unread_end = 0;
    source->number = mark.number;
}

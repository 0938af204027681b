#include "record/writer.h"

#include "os/file.h"
#include "record/bod.h"
#include "record/csa.h"
#include "record/formats.h"
#include "record/japanese.h"

#include <string.h>

#define LOSES(loss) (1U << LOSS_##loss)
#define LOSES_ALL ((1U << LOSS_COUNT) - 1)

static const struct {
    const char *name;
    const char *extension, *shift_jis_extension;
    const char *separator;
    unsigned losses;
} formats[FORMAT_COUNT] = {
    [FORMAT_USI] = {"usi", "usi", NULL, "", LOSES_ALL & ~LOSES(MOVES)},
    [FORMAT_SFEN] = {"sfen", "sfen", NULL, "", LOSES_ALL},
    [FORMAT_KIF] = {"kif", "kifu", "kif", "\n", LOSES(FRACTIONS)},
    [FORMAT_KI2] = {"ki2", "ki2u", "ki2", "\n", LOSES(TIMES)},
    [FORMAT_CSA] = {"csa", "csa", NULL, CSA_SEPARATOR, LOSES(VARIATIONS) | LOSES(BOOKMARKS)},
    [FORMAT_JKF] = {"jkf", "jkf", NULL, "", LOSES(FRACTIONS) | LOSES(BOOKMARKS)},
    [FORMAT_PSN] = {"psn", "psn", NULL, "\n", LOSES(FRACTIONS) | LOSES(BOOKMARKS)},
    [FORMAT_WESTERN] = {"western", "txt", NULL, "\n", LOSES(FRACTIONS) | LOSES(BOOKMARKS)},
    [FORMAT_BOD] = {"bod", "bod", NULL, "\n", LOSES_ALL},
};

const char *format_name(Format format) {
    return formats[format].name;
}

Format format_parse(const char *name) {
    Format format = 0;
    while (format < FORMAT_COUNT && !view_is_any_case(view_of(name), formats[format].name))
        format++;
    return format;
}

const char *format_extension(Format format, Encoding encoding) {
    const char *other = formats[format].shift_jis_extension;
    return other && encoding == ENCODING_SHIFT_JIS ? other : formats[format].extension;
}

Format format_of_path(const char *path, Encoding *encoding) {
    const char *dot = strrchr(path, '.');
    for (Format format = 0; dot && format < FORMAT_COUNT; format++)
        for (*encoding = ENCODING_UTF8; *encoding <= ENCODING_SHIFT_JIS; ++*encoding)
            if (view_is_any_case(view_of(dot + 1), format_extension(format, *encoding)))
                return format;
    *encoding = ENCODING_UTF8;
    return dot && view_is_any_case(view_of(dot), ".json") ? FORMAT_JKF : FORMAT_COUNT;
}

const char *format_separator(Format format) {
    return formats[format].separator;
}

bool format_is_position(Format format) {
    return formats[format].losses & LOSES(HEADERS);
}

void record_write_position(const Record *record, NodeId last, Format format, Text *text) {
    if (format == FORMAT_USI) {
        usi_line_write(record, last, text);
        return;
    }
    Position position = record->start;
    Position before = position;
    for (NodeId id = START_NODE; id != last;) {
        id = record->nodes[id].next;
        if (id == last)
            before = position;
        position_play(&position, record->nodes[id].move);
    }
    if (format == FORMAT_SFEN) {
        text_format(text, "%s\n", sfen_of_position(&position).text);
        return;
    }
    bod_write(&position, false, text);
    if (position.move_number == 1)
        return;
    text_format(text, "手数＝%d  ", position.move_number - 1);
    if (last != START_NODE)
        japanese_append_move(&before, record->nodes[last].move, NO_MOVE, text);
    text_append(text, "  まで\n");
}

void record_write(const Record *record, const WriteOptions *options, Text *text) {
    switch (options->format) {
    case FORMAT_KIF:
        kif_write(record, options->declared, text);
        break;
    case FORMAT_KI2:
        ki2_write(record, options->declared, text);
        break;
    case FORMAT_CSA:
        csa_write(record, options->declared, text);
        break;
    case FORMAT_JKF:
        jkf_write(record, text);
        break;
    case FORMAT_PSN:
        psn_write(record, options->style, text);
        break;
    case FORMAT_WESTERN:
        psn_write_plain(record, options->style, text);
        break;
    default:
        record_write_position(record, record_last_move(record), options->format, text);
    }
}

bool record_encode_shift_jis(Codec *codec, StringView utf8, bool exact, Text *bytes, Error *error) {
    if (!codec)
        return FAIL(error, "this system has no tables for Shift_JIS");
    Text lines = {0};
    const char *at = utf8.start;
    const char *end = at + utf8.length;
    for (const char *line_end; at < end && (line_end = memchr(at, '\n', (size_t)(end - at)));
         at = line_end + 1) {
        text_append_bytes(&lines, at, (size_t)(line_end - at));
        text_append(&lines, "\r\n");
    }
    text_append_bytes(&lines, at, (size_t)(end - at));
    const bool ok = codec_encode(codec, (StringView){lines.data, lines.length}, exact, bytes);
    for (at = utf8.start; !ok && at < end;) {
        const char *start = at;
        const uint32_t character = utf8_next(&at);
        const StringView letter = {start, (size_t)(at - start)};
        if (character >= 0x80 && !codec_encode(codec, letter, exact, &lines)) {
            error_format(error, "Shift_JIS has no '%.*s' (U+%04X)", VIEW_ARGS(letter), character);
            break;
        }
    }
    text_destroy(&lines);
    return ok;
}

static bool try_shift_jis(const Record *record, WriteOptions options, Text *bytes) {
    Codec *codec = codec_open(ENCODING_SHIFT_JIS);
    Text text = {0};
    options.declared = ENCODING_SHIFT_JIS;
    record_write(record, &options, &text);
    const bool whole = record_encode_shift_jis(codec, (StringView){text.data, text.length}, true,
                                               bytes, &(Error){0});
    text_destroy(&text);
    codec_close(codec);
    return whole;
}

void record_encode_for(const Record *record, Format format, const char *path, Text *bytes) {
    const WriteOptions options = {.format = format, .style.long_form = format == FORMAT_PSN};
    Encoding encoding;
    format_of_path(path, &encoding);
    text_clear(bytes);
    if (encoding == ENCODING_UTF8 || !try_shift_jis(record, options, bytes)) {
        text_clear(bytes);
        record_write(record, &options, bytes);
    }
}

bool record_save(const Record *record, Format format, const char *path, Error *error) {
    Text bytes = {0};
    record_encode_for(record, format, path, &bytes);
    const bool ok = file_write_whole(path, bytes.data, bytes.length, error);
    text_destroy(&bytes);
    return ok;
}

void losses_add(Losses *losses, const Record *record, Format format) {
    const unsigned lost = formats[format].losses;
    size_t held[LOSS_COUNT] = {[LOSS_HEADERS] = record->header_count};
    for (size_t i = 0; i < record->node_count; i++) {
        const Node *node = &record->nodes[i];
        held[LOSS_VARIATIONS] += node->alternative != NO_NODE;
        // What a variation holds goes with it.
        if (node->nesting > 0 && lost & LOSES(VARIATIONS))
            continue;
        held[LOSS_MOVES] += node->kind == NODE_MOVE;
        held[LOSS_FINISHES] += node->kind == NODE_FINISH;
        held[LOSS_FOULS] += node->kind == NODE_FOUL;
        held[LOSS_TIMES] += node->milliseconds != NO_TIME;
        held[LOSS_FRACTIONS] += node->milliseconds % 1000 > 0 && !(lost & LOSES(TIMES));
        held[LOSS_COMMENTS] += node->comment != NULL;
        held[LOSS_EVALUATIONS] += node->evaluation != NULL;
        held[LOSS_BOOKMARKS] += node->bookmark != NULL;
    }
    for (Loss loss = 0; loss < LOSS_COUNT; loss++)
        if (lost >> loss & 1)
            losses->counts[loss] += held[loss];
}

static void append_loss(Loss loss, size_t count, Text *text) {
    static const char *const names[LOSS_COUNT] = {
        TR_LATER(" header"),   TR_LATER(" move"),         TR_LATER(" variation"),
        TR_LATER(" ending"),   TR_LATER(" illegal move"), TR_LATER(" time"),
        TR_LATER(" fraction"), TR_LATER(" comment"),      TR_LATER(" evaluation"),
        TR_LATER(" bookmark"),
    };
    text_format(text, tr("%zu%s%s%s"), count, tr(names[loss]), count > 1 ? "s" : "",
                loss == LOSS_FRACTIONS ? " of a second" : "");
}

void losses_format(const Losses *losses, Text *text) {
    const size_t before = text->length;
    for (Loss loss = 0; loss < LOSS_COUNT; loss++) {
        if (losses->counts[loss] == 0)
            continue;
        text_append(text, text->length > before ? tr(", ") : "");
        append_loss(loss, losses->counts[loss], text);
    }
}

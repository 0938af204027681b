#include "record/reader.h"

#include "os/memory.h"
#include "record/csa.h"
#include "record/formats.h"
#include "record/scan.h"

enum { MAX_LINES_TO_TELL_FORMAT = 5000 };

typedef enum { SYNTAX_UNKNOWN, SYNTAX_USI, SYNTAX_KIF, SYNTAX_CSA, SYNTAX_JKF, SYNTAX_PSN } Syntax;

struct RecordReader {
    LineSource source;
    Builder builder;
    JsonTree json;
    Syntax syntax;
    size_t games, first_line;
    bool ended;
};

static RecordReader *create(const ReadOptions *options) {
    RecordReader *reader = memory_zeroed(1, sizeof *reader);
    reader->builder.source = reader->json.source = &reader->source;
    if (options) {
        reader->builder.letters = options->letters;
        reader->builder.listener = options->listener;
    }
    return reader;
}

RecordReader *record_reader_open(const char *path, const ReadOptions *options, Error *error) {
    RecordReader *reader = create(options);
    if (line_source_open(&reader->source, path, error))
        return reader;
    memory_free(reader);
    return NULL;
}

RecordReader *record_reader_open_bytes(const char *name, StringView bytes,
                                       const ReadOptions *options) {
    RecordReader *reader = create(options);
    line_source_open_bytes(&reader->source, name, bytes);
    return reader;
}

void record_reader_close(RecordReader *reader) {
    if (!reader)
        return;
    line_source_close(&reader->source);
    builder_destroy(&reader->builder);
    json_tree_destroy(&reader->json);
    memory_free(reader);
}

static Syntax syntax_of_line(const char *line, const PieceLetters *letters) {
    if (usi_line_recognises(line))
        return SYNTAX_USI;
    if (csa_recognises(line))
        return SYNTAX_CSA;
    if (kif_recognises(line))
        return SYNTAX_KIF;
    return psn_recognises(line, letters) ? SYNTAX_PSN : SYNTAX_UNKNOWN;
}

// The first line that only one format could have decides. Titles and headers come before it.
static Syntax detect_syntax(LineSource *source, const PieceLetters *letters) {
    const LineSourceMark mark = line_source_mark(source);
    Syntax syntax = SYNTAX_UNKNOWN;
    Syntax hint = SYNTAX_UNKNOWN;
    bool after_title_line = false;
    const char *line;
    while (!syntax && source->number < MAX_LINES_TO_TELL_FORMAT &&
           source->lines.length < SOURCE_LINE_LIMIT && (line = line_source_next(source))) {
        line = skip_blanks(line);
        if (after_title_line && starts_with(line, "{") &&
            !starts_with(skip_blanks(line + 1), JKF_FIRST_KEY))
            syntax = SYNTAX_PSN;
        else if (jkf_recognises(line))
            syntax = SYNTAX_JKF;
        else if (hint != SYNTAX_KIF || line[0] != '*')
            syntax = syntax_of_line(line, letters);
        if (starts_with(line, HEADER_BLACK) || starts_with(line, HEADER_START) ||
            starts_with(line, HEADER_EVENT))
            hint = SYNTAX_KIF;
        after_title_line |= view_is(word_rest(line), "#");
    }
    line_source_rewind(source, mark);
    return syntax ? syntax : hint;
}

static bool read_game(RecordReader *reader) {
    switch (reader->syntax) {
    case SYNTAX_USI:
        return usi_line_read(&reader->builder);
    case SYNTAX_KIF:
        return kif_read(&reader->builder);
    case SYNTAX_CSA:
        return csa_read(&reader->builder);
    case SYNTAX_JKF:
        return jkf_read(&reader->builder, &reader->json);
    case SYNTAX_PSN:
        return psn_read(&reader->builder);
    default:
        return false;
    }
}

static RecordStatus fail_file(RecordReader *reader, const char *cause, Error *error) {
    fault_tell(reader->builder.listener, (Fault){FAULT_ERROR, reader->source.name, 0, cause});
    error_format(error, "%s", cause);
    error_locate(error, "%s", reader->source.name);
    reader->ended = true;
    return RECORD_FAILED;
}

RecordStatus record_reader_next(RecordReader *reader, Record *record, Error *error) {
    Builder *builder = &reader->builder;
    if (reader->ended)
        return RECORD_END;
    if (reader->games == 0)
        reader->syntax = detect_syntax(&reader->source, builder->letters);
    reader->first_line = reader->source.number + 1;
    reader->source.game_lines = reader->source.game_bytes = 0;
    builder_begin(builder, record);
    const bool found = read_game(reader);
    builder_end(builder);
    if (reader->syntax == SYNTAX_USI)
        reader->first_line = reader->source.number;
    else if (reader->syntax == SYNTAX_JKF && reader->json.count > 0)
        reader->first_line = reader->json.values[0].line;

    if (reader->source.failed && reader->source.offset == reader->source.lines.length)
        return fail_file(reader, reader->source.failure.message, error);
    if (!found && reader->games == 0 && !builder->has_error)
        return fail_file(reader,
                         tr("no game in KIF, KI2, BOD, CSA, JKF, PSN, Western, USI or SFEN form"),
                         error);
    builder->dropped_text |= !found && (record->header_count > 0 || record->nodes[0].comment);
    reader->games++;
    reader->ended = !found;
    if (builder->has_error) {
        *error = builder->first_error;
        return RECORD_FAILED;
    }
    builder->faults = 0;
    return found ? RECORD_READ : RECORD_END;
}

bool record_reader_dropped_text(const RecordReader *reader) {
    return reader->builder.dropped_text;
}

const char *record_reader_name(const RecordReader *reader) {
    return reader->source.name;
}

size_t record_reader_line(const RecordReader *reader) {
    return reader->first_line;
}

static bool read_first(RecordReader *reader, Record *record, Error *error) {
    const bool ok = reader && record_reader_next(reader, record, error) == RECORD_READ;
    record_reader_close(reader);
    return ok;
}

bool record_load(const char *path, Record *record, Error *error) {
    return read_first(record_reader_open(path, NULL, error), record, error);
}

bool record_parse(const char *name, StringView bytes, Record *record, Error *error) {
    return read_first(record_reader_open_bytes(name, bytes, NULL), record, error);
}

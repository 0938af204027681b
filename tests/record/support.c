#include "record/support.h"

#include "record/evaluation.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Record *parsed(const char *text) {
    static Record record;
    Error error;
    CHECK_THAT(record_parse("text", view_of(text), &record, &error), "%s in\n%s", error.message,
               text);
    return &record;
}

const char *moves_of(const Record *record) {
    static Text text;
    text_clear(&text);
    for (NodeId id = START_NODE; (id = record_next_move(record, id));)
        text_format(&text, "%s%s", text.length ? " " : "",
                    sfen_of_move(record->nodes[id].move).text);
    return text_string(&text);
}

const char *written(const Record *record, Format format) {
    static Text text;
    text_clear(&text);
    record_write(record, &(WriteOptions){.format = format, .style.long_form = format == FORMAT_PSN},
                 &text);
    return text.data;
}

static void list_fault(void *text, const Fault *fault) {
    text_format(text, "%zu: %s: %s\n", fault->line, severity_name(fault->severity), fault->message);
}

static void read_all(StringView bytes, Text *faults, Text *games) {
    RecordReader *reader =
        record_reader_open_bytes("text", bytes, &(ReadOptions){.listener = {list_fault, faults}});
    Record record = {0};
    Error error;
    RecordStatus status;
    for (int count = 0; (status = record_reader_next(reader, &record, &error)) != RECORD_END;
         count++)
        text_format(games, "%s%s", count ? " | " : "",
                    status == RECORD_READ ? moves_of(&record) : "failed");
    record_destroy(&record);
    record_reader_close(reader);
}

const char *faults_of(const char *text) {
    static Text faults;
    Text games = {0};
    text_clear(&faults);
    read_all(view_of(text), &faults, &games);
    text_destroy(&games);
    return text_string(&faults);
}

const char *games_of(StringView bytes) {
    static Text games;
    Text faults = {0};
    text_clear(&games);
    read_all(bytes, &faults, &games);
    text_destroy(&faults);
    return text_string(&games);
}

static void describe_notes(const Node *node, Format format, Text *text) {
    if (node->milliseconds != NO_TIME && format != FORMAT_KI2)
        text_format(text, " time %" PRId64,
                    format == FORMAT_CSA ? node->milliseconds : node->milliseconds / 1000);
    if (node->comment)
        text_format(text, " {%s}", node->comment);
    if (node->bookmark && (format == FORMAT_KIF || format == FORMAT_KI2))
        text_format(text, " &%s", node->bookmark);
    const Evaluation *evaluation = node->evaluation;
    if (!evaluation)
        return;
    text_format(text, " score %d nodes %" PRId64 " ", evaluation->score.value, evaluation->nodes);
    evaluation_format_details(evaluation, text);
    for (int i = 0; i < evaluation->line_length; i++)
        text_format(text, " %s", sfen_of_move(evaluation->line[i]).text);
}

static void describe_line(const Record *record, NodeId first, Format format, Text *text) {
    for (NodeId id = first; id; id = record->nodes[id].next) {
        const Node *node = &record->nodes[id];
        text_append(text, node->kind == NODE_FOUL ? "\nfoul " : "\n");
        if (node->kind == NODE_FINISH)
            finish_format(node->finish, text);
        else
            text_append(text, sfen_of_move(node->move).text);
        describe_notes(node, format, text);
        if (format == FORMAT_CSA || record->nodes[node->parent].next != id)
            continue;
        for (NodeId other = node->alternative; other; other = record->nodes[other].alternative) {
            text_append(text, " (");
            describe_line(record, other, format, text);
            text_append(text, ")");
        }
    }
}

static int compare_headers(const void *a, const void *b) {
    const int order = strcmp(((const Header *)a)->key, ((const Header *)b)->key);
    return order ? order : strcmp(((const Header *)a)->value, ((const Header *)b)->value);
}

void describe(const Record *record, Format format, Text *text) {
    if (format_is_position(format)) {
        record_write(record, &(WriteOptions){.format = format == FORMAT_USI ? format : FORMAT_SFEN},
                     text);
        return;
    }
    Header headers[100];
    CHECK(record->header_count <= COUNT_OF(headers));
    for (size_t i = 0; i < record->header_count; i++)
        headers[i] = record->headers[i];
    qsort(headers, record->header_count, sizeof(Header), compare_headers);
    for (size_t i = 0; i < record->header_count; i++)
        text_format(text, "%s = %s\n", headers[i].key, headers[i].value);
    text_append(text, sfen_of_position(&record->start).text);
    describe_notes(&record->nodes[START_NODE], format, text);
    describe_line(record, record->nodes[START_NODE].next, format, text);
}

void check_round_trip(const Record *record, const WriteOptions *options) {
    static Text text;
    static Text before;
    static Text after;
    static Text faults;
    static Record copy;
    text_clear(&text);
    text_clear(&before);
    text_clear(&after);
    text_clear(&faults);
    record_write(record, options, &text);
    const ReadOptions reading = {options->style.letters, {list_fault, &faults}};
    RecordReader *reader = record_reader_open_bytes("text", view_of(text.data), &reading);
    Error error;
    if (record_reader_next(reader, &copy, &error) == RECORD_READ)
        describe(&copy, options->format, &after);
    const bool is_all = record_reader_next(reader, &copy, &error) == RECORD_END;
    record_reader_close(reader);
    describe(record, options->format, &before);

    size_t same = 0;
    while (before.data[same] && before.data[same] == text_string(&after)[same])
        same++;
    const size_t shown = same > 60 ? same - 60 : 0;
    CHECK_THAT(is_all && same == before.length && same == after.length &&
                   !strstr(text_string(&faults), "warning"),
               "%s: %s'%.150s' came back as '%.150s' from\n%.1500s", format_name(options->format),
               text_string(&faults), before.data + shown, text_string(&after) + shown, text.data);
}

int visit_public_games(int stride, void (*visit)(const Record *record)) {
    static const char *const names[] = {
        "amateur-shogiwars", "engine-aobazero-partial", "engine-wcsc28", "mixed-western-psn",
        "pro-db2crawler",    "pro-kifuanalyzer",        "pro-playstyle", "pro-shogidb2"};
    int visited = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[100];
        snprintf(path, sizeof path, "games/%s.txt.xz", names[i]);
        LineReader lines = {.file = check_open_shared(path)};
        while (line_reader_next(&lines) == LINE_READ) {
            if (lines.number % (size_t)stride == 0 || getenv("TOKIN_ALL_GAMES")) {
                visit(parsed(lines.line.data));
                visited++;
            }
        }
        line_reader_destroy(&lines);
    }
    CHECK(visited > 0);
    return visited;
}

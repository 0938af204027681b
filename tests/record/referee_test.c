// tsshogi reads what we write, and it and shogiops write each move as we do.
#include "client/process.h"
#include "os/file.h"
#include "record/json.h"
#include "record/notation.h"
#include "record/support.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <string.h>

static struct {
    const char *path;
    FILE *file;
    int count;
    Text line;
} cases;

static void begin_cases(void) {
    Error error;
    cases.path = check_scratch_path("cases");
    cases.file = file_open(cases.path, "wb", &error);
    cases.count = 0;
    CHECK(cases.file);
}

static void end_case(void) {
    fprintf(cases.file, "%s}\n", cases.line.data);
    text_clear(&cases.line);
    cases.count++;
}

static void judge_cases(void) {
    static Text said;
    Error error;
    file_close(cases.file);
    const char *arguments[] = {"node", check_source_path("tests/record/referee.mjs"), cases.path,
                               NULL};
    Process *node = process_start(arguments, NULL, &error);
    CHECK_THAT(node, "%s", error.message);
    text_clear(&said);
    while (!process_output_ended(node)) {
        char chunk[4096];
        process_wait(&node, 1, NULL, 1000);
        for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
            text_append_bytes(&said, chunk, process_read(node, stream, chunk, sizeof chunk));
    }
    process_end(node, 1000, NULL);
    char wanted[32];
    snprintf(wanted, sizeof wanted, "%d agree\n", cases.count);
    CHECK_THAT(strcmp(text_string(&said), wanted) == 0, "%.3000s", text_string(&said));
    printf("# %s", wanted);
}

static void append_lines(const Record *record, NodeId id, Text *moves) {
    const size_t length = moves->length;
    const Node *node = &record->nodes[id];
    if (node->kind == NODE_MOVE || node->kind == NODE_FOUL)
        text_format(moves, "%s ", sfen_of_move(node->move).text);
    if (!node->next)
        text_format(&cases.line, "\"%s\",", text_string(moves));
    for (NodeId next = node->next; next; next = record->nodes[next].alternative)
        append_lines(record, next, moves);
    moves->length = length;
    text_append(moves, "");
}

static void add_record(const Record *record) {
    Text *line = &cases.line;
    Text moves = {0};
    text_format(line, "{\"sfen\":\"%s\",\"lines\":[", sfen_of_position(&record->start).text);
    append_lines(record, START_NODE, &moves);
    text_destroy(&moves);
    line->data[line->length - 1] = ']';
    for (Format format = FORMAT_KIF; format <= FORMAT_JKF; format++) {
        text_format(line, "%s\"%s\":", format == FORMAT_KIF ? ",\"texts\":{" : ",",
                    format_name(format));
        json_append_string(line, written(record, format));
    }
    text_append_char(line, '}');
    end_case();
}

static bool has_foul(const Record *record) {
    for (size_t i = 0; i < record->node_count; i++)
        if (record->nodes[i].kind == NODE_FOUL)
            return true;
    return false;
}

// A random foul may move any piece anywhere, which tsshogi has no way to hold.
TEST(tsshogi_reads_our_random_games) {
    static Record record;
    begin_cases();
    for (uint64_t seed = 0; cases.count < 100; seed++) {
        Random random = random_stream(61, seed);
        random_record(&record, &random);
        if (!has_foul(&record))
            add_record(&record);
    }
    judge_cases();
}

TEST(tsshogi_reads_our_public_games) {
    check_open_shared("README.md");
    begin_cases();
    visit_public_games(250, add_record);
    judge_cases();
}

static void add_position(const Position *position) {
    static const Notation japanese = {.kind = NOTATION_JAPANESE};
    static const Notation western = {.western.numbered_ranks = true};
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    text_format(&cases.line, "{\"sfen\":\"%s\",\"moves\":[", sfen_of_position(position).text);
    for (int i = 0; i < count; i++)
        text_format(&cases.line, "%s[\"%s\",\"%s\",\"%s\"]", i > 0 ? "," : "",
                    sfen_of_move(moves[i]).text,
                    notation_of_move(japanese, position, moves[i], NO_MOVE).text,
                    notation_of_move(western, position, moves[i], NO_MOVE).text);
    text_append_char(&cases.line, ']');
    end_case();
}

TEST(the_referees_write_each_move_as_we_do) {
    Random random = {62};
    begin_cases();
    for (int i = 0; i < 400; i++) {
        const Position position = crowded_position(&random);
        add_position(&position);
    }
    judge_cases();
}

#include "analyze/analyze.h"

#include "analyze/epd.h"
#include "cli/printable.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/line_source.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <stdlib.h>

enum { MAX_SUITE_LINES = 200000 };

// Starts the comments that a run writes, which the next run leaves out.
#define TAG "# " PROGRAM_NAME ": "

typedef struct {
    Text above; // the comments and blank lines before it
    size_t line;
    Epd epd;
    Analysis analysis;
} SuiteEntry;

typedef struct {
    const char *name;
    SuiteEntry *entries;
    size_t count, capacity;
    Text below; // what follows the last entry
    size_t tests, solved;
} Suite;

static void suite_destroy(Suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        text_destroy(&suite->entries[i].above);
        epd_destroy(&suite->entries[i].epd);
        analysis_destroy(&suite->entries[i].analysis);
    }
    free(suite->entries);
    text_destroy(&suite->below);
}

static bool take_line(Suite *suite, const char *line, size_t number, Error *error) {
    if (number > MAX_SUITE_LINES)
        return FAIL(error, "the suite is longer than the limit of %d lines", MAX_SUITE_LINES);
    const bool is_comment = !*line || *line == '#' || *line == '%' || starts_with(line, "//");
    if (is_comment || (suite->count == 0 && !epd_recognises(line))) {
        if (!starts_with(line, TAG)) {
            append_printable(&suite->below, line);
            text_append_char(&suite->below, '\n');
        }
        return true;
    }
    suite->entries =
        memory_grow(suite->entries, &suite->capacity, suite->count + 1, sizeof(SuiteEntry));
    SuiteEntry *entry = &suite->entries[suite->count++];
    *entry = (SuiteEntry){.above = suite->below, .line = number};
    suite->below = (Text){0};
    return epd_parse(&entry->epd, line, error);
}

static bool read_suite(Suite *suite, const char *path, Error *error) {
    LineSource source;
    if (!line_source_open(&source, path, error))
        return false;
    suite->name = source.name;
    bool ok = true;
    for (const char *line; ok && (line = line_source_next(&source));)
        ok = take_line(suite, skip_blanks(line), source.number, error) ||
             FAIL_AT(error, "%s:%zu", suite->name, source.number);
    if (ok && source.failed)
        ok = FAIL(error, "%s: %s", suite->name, source.failure.message);
    line_source_close(&source);
    return ok && (suite->count > 0 || FAIL(error, "%s: no line starts with an SFEN", suite->name));
}

static bool is_solved(const SuiteEntry *entry) {
    return epd_is_solved_by(&entry->epd, pv_first_move(&entry->analysis.best));
}

static bool solve(Suite *suite, EnginePool *pool, Error *error) {
    PoolTask *tasks = memory_zeroed(suite->count, sizeof(PoolTask));
    size_t count = 0;
    SuiteEntry *const end = suite->entries + suite->count;
    for (SuiteEntry *entry = suite->entries; entry < end; entry++)
        if (!analysis_of_rules(&entry->epd.game, (Rules){0}, &entry->analysis))
            tasks[count++] =
                (PoolTask){&entry->epd.game, entry->epd.game.length, NO_MOVE, &entry->analysis};
    const PoolTask *failed = engine_pool_run(pool, TR_LATER("Solving"), tasks, count, error);
    for (const SuiteEntry *entry = suite->entries; entry < end; entry++) {
        suite->tests += epd_is_test(&entry->epd);
        suite->solved += epd_is_test(&entry->epd) && is_solved(entry);
        if (failed && failed->result == &entry->analysis)
            error_locate(error, "%s:%zu", suite->name, entry->line);
    }
    const bool ok = !failed;
    free(tasks);
    return ok;
}

static void write_failure(const SuiteEntry *entry, Text *text) {
    const Move move = pv_first_move(&entry->analysis.best);
    text_format(text, TAG "failed line %zu", entry->line);
    if (entry->epd.id.length > 0) {
        text_append(text, " (");
        append_printable(text, entry->epd.id.data);
        text_append_char(text, ')');
    }
    text_format(text, " with %s\n", move ? sfen_of_move(move).text : "no move");
}

static void write_score(const Suite *suite, const EnginePool *pool, bool japanese, Text *text) {
    if (suite->tests > 0)
        text_format(text, tr_if(japanese, "solved %zu of %zu (%.1f%%); "), suite->solved,
                    suite->tests, 100.0 * (double)suite->solved / (double)suite->tests);
    else
        text_append(text, tr_if(japanese, "no position has bm or am; "));
    engine_pool_describe_in(pool, japanese, text);
}

static void write_epd(const Suite *suite, const EnginePool *pool, Text *text) {
    const SuiteEntry *const end = suite->entries + suite->count;
    Text line = {0};
    for (const SuiteEntry *entry = suite->entries; entry < end; entry++) {
        text_clear(&line);
        epd_format(&entry->epd, &entry->analysis, &line);
        text_append(text, text_string(&entry->above));
        append_printable(text, text_string(&line));
        text_append_char(text, '\n');
    }
    text_destroy(&line);
    text_append(text, text_string(&suite->below));
    for (const SuiteEntry *entry = suite->entries; entry < end; entry++)
        if (epd_is_test(&entry->epd) && !is_solved(entry))
            write_failure(entry, text);
    text_append(text, TAG);
    write_score(suite, pool, false, text);
    text_append_char(text, '\n');
}

static void write_json(const Suite *suite, const EnginePool *pool, Text *text) {
    JsonWriter json = {.text = text};
    for (const SuiteEntry *entry = suite->entries; entry < suite->entries + suite->count; entry++) {
        const Move move = pv_first_move(&entry->analysis.best);
        json_begin_object(&json, NULL);
        json_write_uint(&json, "line_number", entry->line);
        json_write_string(&json, "id", text_string(&entry->epd.id));
        json_write_string(&json, "sfen", sfen_of_position(&entry->epd.game.position).text);
        if (epd_is_test(&entry->epd))
            json_write_bool(&json, "solved", is_solved(entry));
        else
            json_write_null(&json, "solved");
        json_write_string(&json, "move", move ? sfen_of_move(move).text : NULL);
        analysis_write_json(&entry->analysis, &json);
        json_end_object(&json);
        text_append_char(text, '\n');
    }
    json_begin_object(&json, NULL);
    json_write_uint(&json, "positions", suite->count);
    json_write_uint(&json, "tests", suite->tests);
    json_write_uint(&json, "tests_solved", suite->solved);
    json_write_string(&json, "engine", text_string(&pool->engine_name));
    json_end_object(&json);
    text_append_char(text, '\n');
}

static void report(const Suite *suite, const EnginePool *pool, bool as_json) {
    Text text = {0};
    if (as_json)
        write_json(suite, pool, &text);
    else
        write_epd(suite, pool, &text);
    print_and_destroy(&text);

    // Whoever sent the output to a file still wants to know how it went.
    if (!file_is_terminal(stdout)) {
        write_score(suite, pool, language_is_japanese(), &text);
        program_note(PROGRAM_NAME, "%s", text_string(&text));
        text_destroy(&text);
    }
}

bool analyze_suite(const AnalyzeOptions *options, Error *error) {
    Suite suite = {0};
    EnginePool pool = {0};
    const bool ok = read_suite(&suite, options->input, error) &&
                    engine_pool_start(&pool, &options->pool, error) && solve(&suite, &pool, error);
    if (ok)
        report(&suite, &pool, options->json);
    engine_pool_destroy(&pool);
    suite_destroy(&suite);
    return ok;
}

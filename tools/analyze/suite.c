#include "analyze/suite.h"

#include "analyze/epd.h"
#include "analyze/panel.h"
#include "analyze/printing.h"
#include "cli/arguments.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/json.h"
#include "record/scan.h"
#include "record/source.h"
#include "shogi/sfen.h"

#include <stdlib.h>

// Starts the comments that a run writes, which the next run leaves out.
#define TAG "# " PROGRAM_NAME ": "

typedef struct {
    Text above; // the comments and blank lines before it
    size_t line;
    Epd epd;
    Opinion opinion;
} Problem;

typedef struct {
    const char *name;
    Problem *problems;
    size_t count, capacity;
    Text below;     // what follows the last problem
    Problem **open; // those that the rules have not settled
    size_t tests, solved;
} Suite;

static void suite_destroy(Suite *suite) {
    for (size_t i = 0; i < suite->count; i++) {
        text_destroy(&suite->problems[i].above);
        epd_destroy(&suite->problems[i].epd);
        opinion_destroy(&suite->problems[i].opinion);
    }
    free(suite->problems);
    free(suite->open);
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
    suite->problems =
        memory_grow(suite->problems, &suite->capacity, suite->count + 1, sizeof(Problem));
    Problem *problem = &suite->problems[suite->count++];
    *problem = (Problem){.above = suite->below, .line = number};
    suite->below = (Text){0};
    return epd_parse(&problem->epd, line, error);
}

static bool read_suite(Suite *suite, const char *path, Error *error) {
    Source source;
    if (!source_open(&source, path, error))
        return false;
    suite->name = source.name;
    bool ok = true;
    for (const char *line; ok && (line = source_next(&source));)
        ok = take_line(suite, skip_blanks(line), source.number, error) ||
             FAIL_AT(error, "%s:%zu", suite->name, source.number);
    if (ok && source.failed)
        ok = FAIL(error, "%s: %s", suite->name, source.failure.message);
    source_close(&source);
    return ok && (suite->count > 0 || FAIL(error, "%s: no line starts with an SFEN", suite->name));
}

static Opinion *pose(const void *context, size_t index, Game *game) {
    Problem *problem = ((const Suite *)context)->open[index];
    game_copy(game, &problem->epd.game);
    return &problem->opinion;
}

static void locate(const void *context, size_t index, Error *error) {
    const Suite *suite = context;
    error_locate(error, "%s:%zu", suite->name, suite->open[index]->line);
}

static bool is_solved(const Problem *problem) {
    return epd_is_solved_by(&problem->epd, line_first_move(&problem->opinion.best));
}

static bool solve(Suite *suite, Panel *panel, Error *error) {
    Questions questions = {"Solving", 0, pose, locate, suite};
    suite->open = memory_zeroed(suite->count, sizeof(Problem *));
    Problem *const end = suite->problems + suite->count;
    for (Problem *problem = suite->problems; problem < end; problem++)
        if (!opinion_of_rules(&problem->epd.game, (Rules){0}, &problem->opinion))
            suite->open[questions.count++] = problem;
    if (!panel_ask(panel, &questions, error))
        return false;
    for (const Problem *problem = suite->problems; problem < end; problem++) {
        suite->tests += epd_is_test(&problem->epd);
        suite->solved += epd_is_test(&problem->epd) && is_solved(problem);
    }
    return true;
}

static void write_failure(const Problem *problem, Text *text) {
    const Move move = line_first_move(&problem->opinion.best);
    text_format(text, TAG "failed line %zu", problem->line);
    if (problem->epd.id.length > 0) {
        text_append(text, " (");
        append_printable(text, problem->epd.id.data);
        text_append_char(text, ')');
    }
    text_format(text, " with %s\n", move ? sfen_of_move(move).text : "no move");
}

static void write_score(const Suite *suite, const Panel *panel, Text *text) {
    if (suite->tests > 0)
        text_format(text, "solved %zu of %zu (%.1f%%); ", suite->solved, suite->tests,
                    100.0 * (double)suite->solved / (double)suite->tests);
    else
        text_append(text, "no position has bm or am; ");
    panel_describe(panel, text);
}

static void write_epd(const Suite *suite, const Panel *panel, Text *text) {
    const Problem *const end = suite->problems + suite->count;
    Text line = {0};
    for (const Problem *problem = suite->problems; problem < end; problem++) {
        text_clear(&line);
        epd_format(&problem->epd, &problem->opinion, &line);
        text_append(text, text_string(&problem->above));
        append_printable(text, text_string(&line));
        text_append_char(text, '\n');
    }
    text_destroy(&line);
    text_append(text, text_string(&suite->below));
    for (const Problem *problem = suite->problems; problem < end; problem++)
        if (epd_is_test(&problem->epd) && !is_solved(problem))
            write_failure(problem, text);
    text_append(text, TAG);
    write_score(suite, panel, text);
    text_append_char(text, '\n');
}

static void write_problem_json(const Problem *problem, Text *text) {
    const Move move = line_first_move(&problem->opinion.best);
    const char *solved = json_boolean(is_solved(problem));
    text_format(text, "{\"line_number\":%zu,\"id\":", problem->line);
    json_append_string(text, text_string(&problem->epd.id));
    text_format(text, ",\"sfen\":\"%s\",\"solved\":%s,\"move\":",
                sfen_of_position(&problem->epd.game.position).text,
                epd_is_test(&problem->epd) ? solved : "null");
    if (move)
        json_append_string(text, sfen_of_move(move).text);
    else
        text_append(text, "null");
    text_append_char(text, ',');
    opinion_append_effort_json(&problem->opinion, text);
    text_append(text, ",\"candidates\":");
    opinion_append_lines_json(&problem->opinion, text);
    text_append(text, "}\n");
}

static void write_json(const Suite *suite, const Panel *panel, Text *text) {
    for (size_t i = 0; i < suite->count; i++)
        write_problem_json(&suite->problems[i], text);
    text_format(text,
                "{\"positions\":%zu,\"tests\":%zu,\"tests_solved\":%zu,\"engine\":", suite->count,
                suite->tests, suite->solved);
    json_append_string(text, text_string(&panel->engine_name));
    text_append(text, "}\n");
}

static void report(const Suite *suite, const Panel *panel) {
    Text text = {0};
    if (panel->settings->json)
        write_json(suite, panel, &text);
    else
        write_epd(suite, panel, &text);
    print_and_destroy(&text);

    // Whoever sent the output to a file still wants to know how it went.
    if (!file_is_terminal(stdout)) {
        write_score(suite, panel, &text);
        program_note(PROGRAM_NAME, "%s", text_string(&text));
        text_destroy(&text);
    }
}

bool suite_run(const Settings *settings, Error *error) {
    Suite suite = {0};
    Panel panel = {0};
    const bool ok = read_suite(&suite, settings->input, error) &&
                    panel_start(&panel, settings, error) && solve(&suite, &panel, error);
    if (ok)
        report(&suite, &panel);
    panel_destroy(&panel);
    suite_destroy(&suite);
    return ok;
}

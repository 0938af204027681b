#include "kifu/command.h"
#include "record/audit.h"

static const Program program = {
    "tokin-kifu check",
    "Names each illegal or ambiguous move, wrong move number and wrong ending, with its file,\n"
    "its line and the rule broken. Exits with 1 if there is an error or a warning.\n"
    "\n"
    "Usage: tokin-kifu check FILE|FOLDER|-... [FLAGS]\n"
    "\n"
    "  --json              a line of JSON for each finding\n" INPUT_HELP "\n"
    "Example:\n"
    "  tokin-kifu check games/\n",
};

typedef struct {
    Input input;
    bool json;
    size_t found[FAULT_ERROR + 1];
} Check;

static void print_json(const Fault *fault) {
    JsonWriter json = {.text = &(Text){0}};
    json_begin_object(&json, NULL);
    json_write_string(&json, "file", fault->file);
    json_write_uint(&json, "line", fault->line);
    json_write_string(&json, "severity", severity_name(fault->severity));
    json_write_string(&json, "message", fault->message);
    json_line_print(&json);
}

static void report(void *context, const Fault *fault) {
    Check *check = context;
    check->found[fault->severity]++;
    if (check->json)
        print_json(fault);
    else
        fault_print(fault, stdout);
}

static bool audit_game(void *check, const CollectedGame *game) {
    audit_record(game->record, game->path, (FaultListener){report, check});
    return true;
}

int command_check(int count, char **arguments) {
    Check check = {0};
    const Flag flags[] = {INPUT_FLAGS(check.input), {"--json", .present = &check.json}, {0}};
    input_parse(&check.input, &program, flags, count, arguments);
    // The messages are part of the JSON, which is the same in every locale.
    if (check.json)
        language_set_japanese(false);
    check.input.collection.options.listener = (FaultListener){report, &check};
    input_read(&check.input, audit_game, &check);

    const int status = input_finish(&check.input, true, NULL);
    const Collection *read = &check.input.collection;
    const size_t errors = check.found[FAULT_ERROR];
    const size_t warnings = check.found[FAULT_WARNING];
    fprintf(stderr, tr("%zu game%s loaded from %zu file%s: %zu error%s, %zu warning%s\n"),
            read->games, plural(read->games), read->files, plural(read->files), errors,
            plural(errors), warnings, plural(warnings));
    return warnings > 0 ? EXIT_FAILED : status;
}

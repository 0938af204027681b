#include "kifu/commands.h"
#include "kifu/input.h"
#include "record/audit.h"
#include "record/json.h"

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
    Text line = {0};
    text_append(&line, "{\"file\":");
    json_append_string(&line, fault->file);
    text_format(&line, ",\"line\":%zu,\"severity\":\"%s\",\"message\":", fault->line,
                severity_name(fault->severity));
    json_append_string(&line, fault->message);
    printf("%s}\n", line.data);
    text_destroy(&line);
}

static void hear(void *context, const Fault *fault) {
    Check *check = context;
    check->found[fault->severity]++;
    if (check->json)
        print_json(fault);
    else
        fault_print(fault, stdout);
}

static bool audit_game(void *check, const CollectedGame *game) {
    audit_record(game->record, game->path, (FaultListener){hear, check});
    return true;
}

int command_check(int count, char **arguments) {
    Check check = {0};
    const Flag flags[] = {INPUT_FLAGS(check.input), {"--json", .present = &check.json}, {0}};
    input_parse(&check.input, &program, flags, count, arguments);
    check.input.collection.options.listener = (FaultListener){hear, &check};
    input_read(&check.input, audit_game, &check);

    const int status = input_finish(&check.input, true, NULL);
    const Collection *read = &check.input.collection;
    const size_t errors = check.found[FAULT_ERROR];
    const size_t warnings = check.found[FAULT_WARNING];
    fprintf(stderr, "%zu game%s loaded from %zu file%s: %zu error%s, %zu warning%s\n", read->games,
            plural(read->games), read->files, plural(read->files), errors, plural(errors), warnings,
            plural(warnings));
    return warnings > 0 ? EXIT_FAILED : status;
}

#include "kifu/commands.h"
#include "kifu/entry.h"
#include "kifu/input.h"

#include <string.h>

static const Program program = {
    "tokin-kifu names",
    "Gives each game's opening, and each side's castle.\n"
    "\n"
    "Usage: tokin-kifu names FILE|FOLDER|-... [FLAGS]\n"
    "       tokin-kifu names --list\n"
    "\n"
    "  --list              prints all the names that are known\n"
    "  --kanji             names in Japanese\n"
    "  --json              a line of JSON for each game\n" INPUT_HELP "\n"
    "Example:\n"
    "  tokin-kifu names games/\n",
};

typedef struct {
    bool json, kanji;
} Names;

static void list(const char *kind, const Strategy *table, bool json) {
    for (const Strategy *row = table; row->name; row++) {
        const Strategy *first = table;
        while (strcmp(first->name, row->name) != 0)
            first++;
        if (first == row)
            printf(json ? "{\"kind\":\"%s\",\"name\":\"%s\",\"japanese\":\"%s\"}\n"
                        : "%-8s %-24s %s\n",
                   kind, row->name, row->japanese);
    }
}

static bool name_game(void *context, const CollectedGame *game) {
    const Names *names = context;
    const Entry entry = entry_of(game);
    if (names->json)
        entry_print_json(&entry);
    else
        entry_print(&entry, names->kanji);
    return true;
}

int command_names(int count, char **arguments) {
    Input input = {0};
    Names names = {0};
    bool lists = false;
    const Flag flags[] = {
        INPUT_FLAGS(input),
        {"--list", .present = &lists},
        {"--kanji", .present = &names.kanji},
        {"--json", .present = &names.json},
        {0},
    };
    input_parse(&input, &program, flags, count, arguments);
    if (lists && input.path_count > 0)
        program_refuse(&program, "--list takes no files");
    if (lists) {
        list("opening", strategy_openings, names.json);
        list("castle", strategy_castles, names.json);
    } else {
        input_read(&input, name_game, &names);
    }
    return input_finish(&input, true, NULL);
}

#include "kifu/command.h"
#include "record/audit.h"
#include "record/japanese.h"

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

GameSummary game_summary_of(const CollectedGame *game) {
    return (GameSummary){game, audit_finish(game->record), strategies_of(game->record), -1};
}

void game_summary_print(const GameSummary *summary, bool japanese) {
    const Record *record = summary->game->record;
    const char *black = record_header(record, HEADER_BLACK);
    const char *white = record_header(record, HEADER_WHITE);
    printf("%s:%zu: ", summary->game->path, summary->game->line);
    if (black || white)
        printf("%s - %s, ", black ? black : "?", white ? white : "?");
    fputs(result_text(outcome_result(summary->finish)), stdout);
    if (summary->strategies.opening)
        printf(", %s", strategy_name(summary->strategies.opening, japanese));
    for (Color color = BLACK; color <= WHITE; color++)
        if (summary->strategies.castles[color])
            printf(japanese ? ", %s%s" : ", %s: %s",
                   japanese ? japanese_side_mark(color) : color_name(color),
                   strategy_name(summary->strategies.castles[color], japanese));
    if (summary->reached_at > 0)
        printf(tr_if(japanese, ", after move %d"), summary->reached_at);
    putchar('\n');
}

static void write_strategy(JsonWriter *json, const char *key, const Strategy *strategy) {
    json_write_string(json, key, strategy ? strategy->name : NULL);
}

void game_summary_print_json(const GameSummary *summary) {
    const CollectedGame *game = summary->game;
    const Record *record = game->record;
    JsonWriter json = {.text = &(Text){0}};
    json_begin_object(&json, NULL);
    json_write_string(&json, "file", game->path);
    json_write_uint(&json, "line", game->line);
    json_write_uint(&json, "game", game->number);
    json_write_string(&json, "black", record_header(record, HEADER_BLACK));
    json_write_string(&json, "white", record_header(record, HEADER_WHITE));
    json_write_string(&json, "event", record_header(record, HEADER_EVENT));
    json_write_string(&json, "date", record_header(record, HEADER_START));
    json_write_string(&json, "result", result_text(outcome_result(summary->finish)));
    json_write_string(&json, "ending", ending_name(summary->finish.ending));
    json_write_int(&json, "plies", record->nodes[record_last_move(record)].ply);
    write_strategy(&json, "opening", summary->strategies.opening);
    write_strategy(&json, "black_castle", summary->strategies.castles[BLACK]);
    write_strategy(&json, "white_castle", summary->strategies.castles[WHITE]);
    if (summary->reached_at >= 0)
        json_write_int(&json, "reached_at", summary->reached_at);
    json_line_print(&json);
}

typedef struct {
    bool json, kanji;
} Names;

static void list(const char *kind, const Strategy *table, bool as_json) {
    for (const Strategy *row = table; row->name; row++) {
        const Strategy *first = table;
        while (strcmp(first->name, row->name) != 0)
            first++;
        if (first == row && as_json) {
            JsonWriter json = {.text = &(Text){0}};
            json_begin_object(&json, NULL);
            json_write_string(&json, "kind", kind);
            json_write_string(&json, "name", row->name);
            json_write_string(&json, "japanese", row->japanese);
            json_line_print(&json);
        } else if (first == row) {
            printf("%-8s %-24s %s\n", kind, row->name, row->japanese);
        }
    }
}

static bool name_game(void *context, const CollectedGame *game) {
    const Names *names = context;
    const GameSummary summary = game_summary_of(game);
    if (names->json)
        game_summary_print_json(&summary);
    else
        game_summary_print(&summary, names->kanji);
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
    names.kanji |= language_is_japanese();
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

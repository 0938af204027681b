#include "kifu/entry.h"

#include "record/audit.h"
#include "record/japanese.h"
#include "record/json.h"

Entry entry_of(const CollectedGame *game) {
    return (Entry){game, audit_finish(game->record), strategies_of(game->record), -1};
}

void entry_print(const Entry *entry, bool japanese) {
    const Record *record = entry->game->record;
    const char *black = record_header(record, HEADER_BLACK);
    const char *white = record_header(record, HEADER_WHITE);
    printf("%s:%zu: ", entry->game->path, entry->game->line);
    if (black || white)
        printf("%s - %s, ", black ? black : "?", white ? white : "?");
    fputs(result_text(finish_result(entry->finish)), stdout);
    if (entry->strategies.opening)
        printf(", %s", strategy_name(entry->strategies.opening, japanese));
    for (Color color = BLACK; color <= WHITE; color++)
        if (entry->strategies.castles[color])
            printf(japanese ? ", %s%s" : ", %s: %s",
                   japanese ? japanese_side_mark(color) : color_name(color),
                   strategy_name(entry->strategies.castles[color], japanese));
    if (entry->reached_at > 0)
        printf(", after move %d", entry->reached_at);
    putchar('\n');
}

static void append_member(Text *line, const char *key, const char *value) {
    text_format(line, ",\"%s\":", key);
    if (value)
        json_append_string(line, value);
    else
        text_append(line, "null");
}

static void append_strategy(Text *line, const char *key, const Strategy *strategy) {
    append_member(line, key, strategy ? strategy->name : NULL);
}

void entry_print_json(const Entry *entry) {
    const CollectedGame *game = entry->game;
    const Record *record = game->record;
    Text line = {0};
    text_append(&line, "{\"file\":");
    json_append_string(&line, game->path);
    text_format(&line, ",\"line\":%zu,\"game\":%zu", game->line, game->number);
    append_member(&line, "black", record_header(record, HEADER_BLACK));
    append_member(&line, "white", record_header(record, HEADER_WHITE));
    append_member(&line, "event", record_header(record, HEADER_EVENT));
    append_member(&line, "date", record_header(record, HEADER_START));
    append_member(&line, "result", result_text(finish_result(entry->finish)));
    append_member(&line, "ending", finish_name(entry->finish.reason));
    text_format(&line, ",\"plies\":%d", record->nodes[record_last_move(record)].ply);
    append_strategy(&line, "opening", entry->strategies.opening);
    append_strategy(&line, "black_castle", entry->strategies.castles[BLACK]);
    append_strategy(&line, "white_castle", entry->strategies.castles[WHITE]);
    if (entry->reached_at >= 0)
        text_format(&line, ",\"reached_at\":%d", entry->reached_at);
    printf("%s}\n", line.data);
    text_destroy(&line);
}

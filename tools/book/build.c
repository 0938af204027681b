#include "book/commands.h"
#include "cli/progress.h"
#include "os/memory.h"
#include "record/collection.h"

#include <stdlib.h>

static const Program program = {
    "tokin-book build",
    "Usage: tokin-book build FILE|FOLDER... --out FILE [FLAGS]\n"
    "Counts the moves of game records in any format, variations included, and of GNU Shogi text\n"
    "books. A move marked ? or ?? is forbidden in its position.\n"
    "\n"
    "  --max-ply N     take only so many moves of each game (40)\n"
    "  --min-count N   leave out moves played less often (1)\n"
    "  --side SIDE     take only black's or white's moves\n"
    "  --skip-bad      go on past games that cannot be read\n"
    "  --json          print the totals as JSON\n"
    "\n"
    "Example:\n"
    "  tokin-book build games/ gnushogi.tbk --min-count 2 --out mine.book\n"};

typedef struct {
    int64_t max_ply, min_count;
    Color left_out; // COLOR_COUNT for neither
    BookTable table;
    Position *positions; // after each node of the record in hand
    size_t capacity;
    Progress progress;
    uint64_t games;
    BookOutput output;
} Build;

static bool add_game(void *context, const CollectedGame *game) {
    Build *build = context;
    if (game->number == 1)
        program_protect_input(&program, game->path, build->output.path);
    const Record *record = game->record;
    build->positions =
        memory_grow(build->positions, &build->capacity, record->node_count, sizeof(Position));
    build->positions[START_NODE] = record->start;
    // A node always comes after its parent.
    for (NodeId id = 1; id < record->node_count; id++) {
        const Node *node = &record->nodes[id];
        if (node->kind != NODE_MOVE || node->ply > build->max_ply)
            continue;
        Position *position = &build->positions[id];
        *position = build->positions[node->parent];
        const StringView mark = record_mark(node);
        const BookMove move = {.move = node->move,
                               .score = BOOK_NO_SCORE,
                               .count = 1,
                               .is_forbidden = view_is(mark, "?") || view_is(mark, "??")};
        if (position->side != build->left_out)
            book_entry_merge(book_table_add(&build->table, position), move);
        position_play(position, node->move);
    }
    progress_update(&build->progress, ++build->games, tr("games"));
    return true;
}

static void drop_rare_moves(BookEntry *entry, int64_t min_count) {
    const int before = entry->count;
    entry->count = 0;
    for (int i = 0; i < before; i++)
        if (entry->moves[i].count >= min_count || entry->moves[i].is_forbidden)
            entry->moves[entry->count++] = entry->moves[i];
}

static void complain(void *context, const Fault *fault) {
    Build *build = context;
    if (fault->severity != FAULT_ERROR)
        return;
    progress_clear(&build->progress);
    program_protect_input(&program, fault->file, build->output.path);
    if (fault->line > 0)
        fprintf(stderr, "%s:%zu: %s\n", fault->file, fault->line, fault->message);
    else
        fprintf(stderr, "%s: %s\n", fault->file, fault->message);
}

int build_main(int count, char **arguments) {
    Build build = {.max_ply = 40, .min_count = 1};
    const char *side = "both";
    bool skips_bad = false;
    const Flag flags[] = {{"--out", .string = &build.output.path},
                          {"--max-ply", .integer = &build.max_ply, .min = 1, .max = 10000},
                          {"--min-count", .integer = &build.min_count, .min = 1, .max = 1e9},
                          {"--side", .string = &side},
                          {"--skip-bad", .present = &skips_bad},
                          {"--json", .present = &build.output.json},
                          {0}};
    const int path_count = program_parse_flags(&program, flags, count, arguments);
    if (path_count == 0 || !build.output.path)
        program_refuse(&program, "a file of games and --out are needed");
    for (int i = 0; i < path_count; i++)
        program_protect_input(&program, arguments[i], build.output.path);
    output_choose_format(&program, &build.output, NULL);
    const StringView wanted = view_of(side);
    build.left_out = view_is(wanted, "black")   ? WHITE
                     : view_is(wanted, "white") ? BLACK
                                                : COLOR_COUNT;
    if (build.left_out == COLOR_COUNT && !view_is(wanted, "both"))
        program_refuse(&program, "--side must be black or white, not '%s'", side);

    build.progress = progress_start(TR_LATER("build"), 0, 0);
    Collection collection = {
        .options.listener = {complain, &build}, .visit = add_game, .context = &build};
    collection_read(&collection, arguments, path_count);
    progress_clear(&build.progress);
    for (size_t i = 0; i < build.table.count; i++)
        drop_rare_moves(&build.table.entries[i], build.min_count);

    Error error;
    bool ok =
        collection.failures == 0 || skips_bad ||
        FAIL(&error, "no book was written; --skip-bad makes one of the games that can be read");
    ok = ok && (build.games > 0 || FAIL(&error, "no game was found")) &&
         write_book(&build.table, &build.output, &error);
    book_table_destroy(&build.table);
    free(build.positions);
    return program_finish(&program, ok, &error);
}

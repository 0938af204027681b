#include "kifu/commands.h"
#include "kifu/destination.h"
#include "kifu/query.h"
#include "kifu/tally.h"

static const Program program = {
    "tokin-kifu find",
    "Lists the games that meet all conditions, then the moves played next and how they scored.\n"
    "\n"
    "Usage: tokin-kifu find FILE|FOLDER|-... [CONDITIONS] [FLAGS]\n"
    "\n"
    "Conditions, where a part of a name will do:\n"
    "  --position WHERE    reached in any order of moves: an SFEN, 'startpos moves ...', or the\n"
    "                      end of the game in a file\n"
    "  --moves MOVES       the same after these moves, in any notation, from --position or the "
    "start\n"
    "  --player NAME  --black NAME  --white NAME\n"
    "  --result RESULT     1-0, 0-1, draw or *; with --player also win or loss\n"
    "  --opening NAME  --castle NAME    see 'tokin-kifu names --list'\n"
    "\n"
    "Flags:\n"
    "  --limit N           lists or writes only the first N games, but counts all\n"
    "  --json              a line of JSON for each game, and one for the totals\n"
    "  --to FORMAT  --out PATH  --encoding NAME  --force  --quiet\n"
    "                      writes the games as 'convert' does, in place of the list if no --out\n"
    "  --kanji             moves and names in Japanese\n" NOTATION_HELP INPUT_HELP "\n"
    "Examples:\n"
    "  tokin-kifu find games/ --moves 'P-7f P-3d P-2f' --limit 0\n"
    "  tokin-kifu find games/ --player 羽生 --result win --opening yagura --out wins.kifu\n",
};

typedef struct {
    Query query;
    Tally tally;
    Destination destination;
    bool json, kanji, lists, saves;
    int64_t limit;
} Search;

static bool consider(void *context, const CollectedGame *game) {
    Search *search = context;
    Entry entry;
    Move next;
    if (!query_matches(&search->query, game, &entry, &next))
        return true;
    tally_add(&search->tally, next, finish_result(entry.finish));
    if (search->tally.total.games > (uint64_t)search->limit)
        return true;
    if (search->lists && search->json)
        entry_print_json(&entry);
    else if (search->lists)
        entry_print(&entry, search->kanji);
    return !search->saves || destination_add(&search->destination, game);
}

int command_find(int count, char **arguments) {
    Input input = {0};
    Search search = {.limit = INT64_MAX};
    Query *query = &search.query;
    Destination *destination = &search.destination;
    StyleFlags style = {0};
    const Flag flags[] = {
        INPUT_FLAGS(input),
        DESTINATION_FLAGS(*destination),
        NOTATION_FLAGS(style),
        {"--position", .string = &query->position_text},
        {"--moves", .string = &query->moves_text},
        {"--player", .string = &query->player},
        {"--black", .string = &query->names[BLACK]},
        {"--white", .string = &query->names[WHITE]},
        {"--result", .string = &query->result_text},
        {"--opening", .string = &query->opening},
        {"--castle", .string = &query->castle},
        {"--limit", .integer = &search.limit, .max = INT32_MAX},
        {"--json", .present = &search.json},
        {"--kanji", .present = &search.kanji},
        {0},
    };
    input_parse(&input, &program, flags, count, arguments);
    const Notation notation = style_notation(
        &style, &program, (Notation){.kind = search.kanji ? NOTATION_JAPANESE : NOTATION_WESTERN});
    query_prepare(query, &program, input.collection.options.letters);
    input.position_path = query->position_text;
    search.saves = destination->format_name || destination->path;
    if (search.saves)
        destination_choose(destination, &input, &style);
    search.lists =
        !search.saves || (destination->path && !path_is_standard_output(destination->path));
    input.shows_progress = false;

    input_read(&input, consider, &search);
    const size_t searched = input.collection.games;
    if (search.lists && search.json)
        tally_print_json(&search.tally, searched, &query->position);
    else if (search.lists)
        tally_print(&search.tally, searched, &query->position, query->previous, notation);
    return search.saves ? destination_finish(destination) : input_finish(&input, true, NULL);
}

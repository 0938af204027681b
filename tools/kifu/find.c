#include "kifu/command.h"
#include "kifu/destination.h"
#include "kifu/game_filter.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <math.h>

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
    Move move;
    size_t games;
    size_t results[RESULT_DRAW + 1];
} ResultCounts;

// How the games that were found ended: in all, and by the move played next.
typedef struct {
    ResultCounts total;
    ResultCounts rows[MAX_MOVES]; // the most played first
    int row_count;
} MoveStatistics;

enum { MOVE_COLUMNS = 14 };

static void count(ResultCounts *row, GameResult result) {
    row->games++;
    row->results[result]++;
}

static void statistics_add(MoveStatistics *statistics, Move next, GameResult result) {
    count(&statistics->total, result);
    if (next == NO_MOVE)
        return;
    int i = 0;
    while (i < statistics->row_count && statistics->rows[i].move != next)
        i++;
    statistics->row_count += i == statistics->row_count;
    ResultCounts row = statistics->rows[i];
    row.move = next;
    count(&row, result);
    for (; i > 0 && statistics->rows[i - 1].games < row.games; i--)
        statistics->rows[i] = statistics->rows[i - 1];
    statistics->rows[i] = row;
}

// The mover's share of the points, in the games that have a result. NAN if none has.
static double score_of(const ResultCounts *row, Color mover) {
    const size_t decided = row->games - row->results[RESULT_UNKNOWN];
    const size_t wins = row->results[mover == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS];
    return decided > 0 ? ((double)wins + (double)row->results[RESULT_DRAW] / 2) / (double)decided
                       : NAN;
}

static void print_row(const char *name, const ResultCounts *row, Color mover) {
    printf("%s%*s%7zu%7zu%7zu%7zu", name, max_int(MOVE_COLUMNS - display_width(view_of(name)), 0),
           "", row->games, row->results[RESULT_BLACK_WINS], row->results[RESULT_DRAW],
           row->results[RESULT_WHITE_WINS]);
    if (!isnan(score_of(row, mover)))
        printf("%8.1f%%", 100 * score_of(row, mover));
    putchar('\n');
}

static void statistics_print(const MoveStatistics *statistics, size_t searched,
                             const Position *position, Move previous, Notation notation) {
    printf(tr("%zu of %zu game%s\n"), statistics->total.games, searched, plural(searched));
    if (statistics->total.games == 0)
        return;
    printf(tr("Next move       Games    1-0   Draw    0-1  %s's score\n"),
           tr(color_name(position->side)));
    for (int i = 0; i < statistics->row_count; i++)
        print_row(notation_of_move(notation, position, statistics->rows[i].move, previous).text,
                  &statistics->rows[i], position->side);
    print_row(tr("All"), &statistics->total, position->side);
}

static void write_counts(JsonWriter *json, const ResultCounts *row, Color mover) {
    json_write_uint(json, "games", row->games);
    json_write_uint(json, "black_wins", row->results[RESULT_BLACK_WINS]);
    json_write_uint(json, "draws", row->results[RESULT_DRAW]);
    json_write_uint(json, "white_wins", row->results[RESULT_WHITE_WINS]);
    json_write_fixed(json, "score", score_of(row, mover), 4);
}

static void statistics_print_json(const MoveStatistics *statistics, size_t searched,
                                  const Position *position) {
    JsonWriter json = {.text = &(Text){0}};
    json_begin_object(&json, NULL);
    json_write_uint(&json, "searched", searched);
    json_write_string(&json, "sfen", sfen_of_position(position).text);
    write_counts(&json, &statistics->total, position->side);
    json_begin_array(&json, "next");
    for (int i = 0; i < statistics->row_count; i++) {
        json_begin_object(&json, NULL);
        json_write_string(&json, "move", sfen_of_move(statistics->rows[i].move).text);
        write_counts(&json, &statistics->rows[i], position->side);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_line_print(&json);
}

typedef struct {
    GameFilter filter;
    MoveStatistics statistics;
    Destination destination;
    bool json, kanji, lists, saves;
    int64_t limit;
} Finder;

static bool consider(void *context, const CollectedGame *game) {
    Finder *finder = context;
    GameSummary summary;
    Move next;
    if (!game_filter_matches(&finder->filter, game, &summary, &next))
        return true;
    statistics_add(&finder->statistics, next, outcome_result(summary.finish));
    if (finder->statistics.total.games > (uint64_t)finder->limit)
        return true;
    if (finder->lists && finder->json)
        game_summary_print_json(&summary);
    else if (finder->lists)
        game_summary_print(&summary, finder->kanji);
    return !finder->saves || destination_add(&finder->destination, game);
}

int command_find(int count, char **arguments) {
    Input input = {0};
    Finder finder = {.limit = INT64_MAX};
    GameFilter *filter = &finder.filter;
    Destination *destination = &finder.destination;
    StyleFlags style = {0};
    const Flag flags[] = {
        INPUT_FLAGS(input),
        DESTINATION_FLAGS(*destination),
        NOTATION_FLAGS(style),
        {"--position", .string = &filter->position_text},
        {"--moves", .string = &filter->moves_text},
        {"--player", .string = &filter->player},
        {"--black", .string = &filter->names[BLACK]},
        {"--white", .string = &filter->names[WHITE]},
        {"--result", .string = &filter->result_text},
        {"--opening", .string = &filter->opening},
        {"--castle", .string = &filter->castle},
        {"--limit", .integer = &finder.limit, .max = INT32_MAX},
        {"--json", .present = &finder.json},
        {"--kanji", .present = &finder.kanji},
        {0},
    };
    input_parse(&input, &program, flags, count, arguments);
    finder.kanji |= language_is_japanese();
    const Notation notation = style_notation(
        &style, &program, (Notation){.kind = finder.kanji ? NOTATION_JAPANESE : NOTATION_WESTERN});
    game_filter_prepare(filter, &program, input.collection.options.letters);
    input.position_path = filter->position_text;
    finder.saves = destination->format_name || destination->path;
    if (finder.saves)
        destination_choose(destination, &input, &style);
    finder.lists =
        !finder.saves || (destination->path && !path_is_standard_output(destination->path));
    input.shows_progress = false;

    input_read(&input, consider, &finder);
    const size_t searched = input.collection.games;
    if (finder.lists && finder.json)
        statistics_print_json(&finder.statistics, searched, &filter->position);
    else if (finder.lists)
        statistics_print(&finder.statistics, searched, &filter->position, filter->previous,
                         notation);
    return finder.saves ? destination_finish(destination) : input_finish(&input, true, NULL);
}

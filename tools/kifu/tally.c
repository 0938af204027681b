#include "kifu/tally.h"

#include "kifu/input.h"
#include "record/scan.h"
#include "shogi/sfen.h"

enum { MOVE_COLUMNS = 14 };

static void count(TallyRow *row, GameResult result) {
    row->games++;
    row->results[result]++;
}

void tally_add(Tally *tally, Move next, GameResult result) {
    count(&tally->total, result);
    if (next == NO_MOVE)
        return;
    int i = 0;
    while (i < tally->row_count && tally->rows[i].move != next)
        i++;
    tally->row_count += i == tally->row_count;
    TallyRow row = tally->rows[i];
    row.move = next;
    count(&row, result);
    for (; i > 0 && tally->rows[i - 1].games < row.games; i--)
        tally->rows[i] = tally->rows[i - 1];
    tally->rows[i] = row;
}

// The mover's share of the points, in the games that have a result. False if none has.
static bool score_of(const TallyRow *row, Color mover, double *score) {
    const size_t decided = row->games - row->results[RESULT_UNKNOWN];
    const size_t wins = row->results[mover == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS];
    if (decided > 0)
        *score = ((double)wins + (double)row->results[RESULT_DRAW] / 2) / (double)decided;
    return decided > 0;
}

static void print_row(const char *name, const TallyRow *row, Color mover) {
    printf("%s%*s%7zu%7zu%7zu%7zu", name, max_int(MOVE_COLUMNS - display_width(word_of(name)), 0),
           "", row->games, row->results[RESULT_BLACK_WINS], row->results[RESULT_DRAW],
           row->results[RESULT_WHITE_WINS]);
    double score;
    if (score_of(row, mover, &score))
        printf("%8.1f%%", 100 * score);
    putchar('\n');
}

void tally_print(const Tally *tally, size_t searched, const Position *position, Move previous,
                 Notation notation) {
    printf("%zu of %zu game%s\n", tally->total.games, searched, plural(searched));
    if (tally->total.games == 0)
        return;
    printf("%-*s  Games    1-0   Draw    0-1  %s's score\n", MOVE_COLUMNS, "Next move",
           color_name(position->side));
    for (int i = 0; i < tally->row_count; i++)
        print_row(notation_of_move(notation, position, tally->rows[i].move, previous).text,
                  &tally->rows[i], position->side);
    print_row("All", &tally->total, position->side);
}

static void print_counts(const TallyRow *row, Color mover) {
    printf("\"games\":%zu,\"black_wins\":%zu,\"draws\":%zu,\"white_wins\":%zu,\"score\":",
           row->games, row->results[RESULT_BLACK_WINS], row->results[RESULT_DRAW],
           row->results[RESULT_WHITE_WINS]);
    double score;
    if (score_of(row, mover, &score))
        printf("%.4f", score);
    else
        fputs("null", stdout);
}

void tally_print_json(const Tally *tally, size_t searched, const Position *position) {
    printf("{\"searched\":%zu,\"sfen\":\"%s\",", searched, sfen_of_position(position).text);
    print_counts(&tally->total, position->side);
    fputs(",\"next\":[", stdout);
    for (int i = 0; i < tally->row_count; i++) {
        printf("%s{\"move\":\"%s\",", i > 0 ? "," : "", sfen_of_move(tally->rows[i].move).text);
        print_counts(&tally->rows[i], position->side);
        putchar('}');
    }
    puts("]}");
}

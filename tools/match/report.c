#include "match/report.h"

#include "os/encoding.h"

#include <inttypes.h>
#include <math.h>

enum { NAME_COLUMNS = 22 };

// East Asian characters take two, except half-width kana.
static int columns_of(uint32_t character) {
    const bool narrow = character < 0x2e80 || (character >= 0xff61 && character <= 0xffdc) ||
                        character == REPLACEMENT_CHARACTER;
    return narrow ? 1 : 2;
}

// A name that is too long loses its middle, as versions of one engine differ at the end.
static void append_name(const Standings *standings, int player, Text *text) {
    const char *name = text_string(&standings->ledger->names[player]);
    int total = 0;
    for (const char *at = name; *at;)
        total += columns_of(utf8_next(&at));
    const int head = total <= NAME_COLUMNS ? total : NAME_COLUMNS / 2 - 1;
    const int tail_from = total - (NAME_COLUMNS - head - 2);

    int used = 0;
    bool cut = false;
    for (int column = 0; *name;) {
        const uint32_t character = utf8_next(&name);
        const int width = columns_of(character);
        if (column + width <= head || column >= tail_from) {
            utf8_append(text, character);
            used += width;
        } else if (!cut) {
            text_append(text, "..");
            used += 2;
            cut = true;
        }
        column += width;
    }
    text_format(text, "%*s", NAME_COLUMNS - used, "");
}

static void append_row(const Standings *standings, int place, int player, Text *text) {
    const Tally *tally = &standings->totals[player];
    text_format(text, "%2d ", place);
    append_name(standings, player, text);
    if (pentanomial_pairs(&tally->pairs) > 0) {
        const Rating rating = rating_of(&tally->pairs);
        text_format(text, " %+7.1f %6.1f", rating.elo, rating.error);
    } else {
        text_format(text, " %7s %6s", "-", "-");
    }
    text_format(text, " %7" PRId64 " %7" PRId64 " %7" PRId64 " %7" PRId64 " %5.1f%%\n",
                tally_games(tally), tally->wins, tally->losses, tally->draws,
                100 * tally_points(tally) / fmax((double)tally_games(tally), 1));
}

static void append_sprt(const Standings *standings, Text *text) {
    static const char *const decisions[] = {"undecided", "H0 accepted", "H1 accepted"};
    const Sprt *sprt = &standings->ledger->sprt;
    const SprtState *state = &standings->sprt;
    text_format(text, "SPRT of %.4g against %.4g %s Elo: %s after %" PRId64 " pairs\n", sprt->elo0,
                sprt->elo1, sprt_model_name(sprt->model), decisions[state->decision],
                pentanomial_pairs(&state->pairs));
    text_format(text, "LLR %.2f, between the bounds %.2f and %.2f\n", state->llr,
                sprt_lower_bound(sprt), sprt_upper_bound(sprt));
}

void report_table(const Standings *standings, int rows, Text *text) {
    int order[MAX_PLAYERS];
    standings_rank(standings, order);
    text_format(text, " # %-*s %7s %6s %7s %7s %7s %7s %6s\n", NAME_COLUMNS, "Engine", "Elo", "+/-",
                "Games", "Wins", "Losses", "Draws", "Score");
    for (int i = 0; i < standings->ledger->schedule.players && i < rows; i++)
        append_row(standings, i + 1, order[i], text);
    if (standings_run_sprt(standings))
        append_sprt(standings, text);
}

void report_brief(const Standings *standings, Text *text) {
    const Tally *tally = &standings->totals[0];
    text_format(text, "+%" PRId64 " -%" PRId64 " =%" PRId64, tally->wins, tally->losses,
                tally->draws);
    if (pentanomial_pairs(&tally->pairs) > 0) {
        const Rating rating = rating_of(&tally->pairs);
        text_format(text, ", Elo %+.1f +/- %.1f", rating.elo, rating.error);
    }
    if (standings_run_sprt(standings))
        text_format(text, ", LLR %.2f", standings->sprt.llr);
}

static void append_duel(const Standings *standings, Text *text) {
    const Pentanomial *pairs = &standings->totals[0].pairs;
    if (pentanomial_pairs(pairs) == 0)
        return;
    text_format(text, "\nFor %s:\n  pairs with 0, 0.5, 1, 1.5 and 2 points:",
                text_string(&standings->ledger->names[0]));
    for (int i = 0; i < PAIR_SCORES; i++)
        text_format(text, " %" PRId64, pairs->counts[i]);
    text_format(text, "\n  likelihood of superiority: %.1f%%\n",
                100 * rating_of(pairs).superiority);
}

static void format_cell(const Tally *tally, Text *cell) {
    text_clear(cell);
    if (tally_games(tally) > 0)
        text_format(cell, "%" PRId64 "-%" PRId64 "-%" PRId64, tally->wins, tally->losses,
                    tally->draws);
    else
        text_append(cell, ".");
}

static void append_crosstable(const Standings *standings, Text *text) {
    const int players = standings->ledger->schedule.players;
    int order[MAX_PLAYERS] = {0};
    standings_rank(standings, order);
    Text cell = {0};
    int width = 0;
    for (int i = 0; i < players * players; i++) {
        format_cell(&standings->against[i / players][i % players], &cell);
        width = max_int(width, (int)cell.length + 2);
    }

    text_format(text, "\n%-*s", NAME_COLUMNS + 3, "Wins-losses-draws against");
    for (int column = 0; column < players; column++)
        text_format(text, "%*d", width, column + 1);
    for (int row = 0; row < players; row++) {
        text_format(text, "\n%2d ", row + 1);
        append_name(standings, order[row], text);
        for (int column = 0; column < players; column++) {
            format_cell(&standings->against[order[row]][order[column]], &cell);
            text_format(text, "%*s", width, text_string(&cell));
        }
    }
    text_append_char(text, '\n');
    text_destroy(&cell);
}

static void append_endings(const Standings *standings, Text *text) {
    text_append(text, "\nHow games ended\n");
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (standings->endings[cause] == 0)
            continue;
        text_format(text, "  %-18s %7" PRId64, cause_name(cause), standings->endings[cause]);
        const char *lead = "  lost by ";
        for (int player = 0; player < standings->ledger->schedule.players; player++) {
            if (standings->forfeits[player][cause] == 0)
                continue;
            text_format(text, "%s%s (%" PRId64 ")", lead,
                        text_string(&standings->ledger->names[player]),
                        standings->forfeits[player][cause]);
            lead = ", ";
        }
        text_append_char(text, '\n');
    }
    text_format(text,
                "Black won %" PRId64 " and White %" PRId64 ". Engines played %.0f plies a game.\n",
                standings->wins_by_color[BLACK], standings->wins_by_color[WHITE],
                (double)standings->plies / (double)standings->games);
}

static void append_cautions(const Standings *standings, Text *text) {
    const int64_t repeats = standings_repeats(standings);
    if (repeats > 0)
        text_format(text,
                    "Games that repeat an earlier one move for move: %" PRId64
                    ". They make the error look\nsmaller than it is, so use more openings.\n",
                    repeats);
    if (standings->shard.count > 1)
        text_format(text, "This is shard %" PRId64 " of %" PRId64 " alone.\n",
                    standings->shard.index, standings->shard.count);
    if (!standings_are_final(standings) && standings->ledger->schedule.rounds > 0)
        text_format(text, "Unfinished: %" PRId64 " of %" PRId64 " games have been played.\n",
                    standings->games, standings->planned);
}

void report_text(const Standings *standings, Text *text) {
    report_table(standings, MAX_PLAYERS, text);
    if (standings->games > 0) {
        if (standings->ledger->schedule.players == 2)
            append_duel(standings, text);
        append_crosstable(standings, text);
        append_endings(standings, text);
    }
    append_cautions(standings, text);
}

void report_print(const Standings *standings, bool json) {
    Text text = {0};
    (json ? report_json : report_text)(standings, &text);
    fputs(text_string(&text), stdout);
    text_destroy(&text);
}

#include "match/report.h"

#include "cli/printable.h"
#include "os/encoding.h"
#include "record/json.h"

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
    const char *name = text_string(&standings->journal->names[player]);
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
    const MatchTally *tally = &standings->totals[player];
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
    static const char *const decisions[] = {TR_LATER("undecided"), TR_LATER("H0 accepted"),
                                            TR_LATER("H1 accepted")};
    const Sprt *sprt = &standings->journal->sprt;
    const SprtState *state = &standings->sprt;
    text_format(text, tr("SPRT of %.4g against %.4g %s Elo: %s after %" PRId64 " pairs\n"),
                sprt->elo0, sprt->elo1, sprt_model_name(sprt->model),
                tr(decisions[state->decision]), pentanomial_pairs(&state->pairs));
    text_format(text, tr("LLR %.2f, between the bounds %.2f and %.2f\n"), state->llr,
                sprt_lower_bound(sprt), sprt_upper_bound(sprt));
}

void standings_format_table(const Standings *standings, int rows, Text *text) {
    int order[MAX_PLAYERS];
    standings_rank(standings, order);
    text_append(
        text,
        tr(" # Engine                     Elo    +/-   Games    Wins  Losses   Draws  Score\n"));
    for (int i = 0; i < standings->journal->schedule.players && i < rows; i++)
        append_row(standings, i + 1, order[i], text);
    if (standings_run_sprt(standings))
        append_sprt(standings, text);
}

void standings_format_brief(const Standings *standings, Text *text) {
    const MatchTally *tally = &standings->totals[0];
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
    text_format(text, tr("\nFor %s:\n  pairs with 0, 0.5, 1, 1.5 and 2 points:"),
                text_string(&standings->journal->names[0]));
    for (int i = 0; i < PAIR_SCORES; i++)
        text_format(text, " %" PRId64, pairs->counts[i]);
    text_format(text, tr("\n  likelihood of superiority: %.1f%%\n"),
                100 * rating_of(pairs).superiority);
}

static void format_cell(const MatchTally *tally, Text *cell) {
    text_clear(cell);
    if (tally_games(tally) > 0)
        text_format(cell, "%" PRId64 "-%" PRId64 "-%" PRId64, tally->wins, tally->losses,
                    tally->draws);
    else
        text_append(cell, ".");
}

static void append_crosstable(const Standings *standings, Text *text) {
    const int players = standings->journal->schedule.players;
    int order[MAX_PLAYERS] = {0};
    standings_rank(standings, order);
    Text cell = {0};
    int width = 0;
    for (int i = 0; i < players * players; i++) {
        format_cell(&standings->against[i / players][i % players], &cell);
        width = max_int(width, (int)cell.length + 2);
    }

    text_append_char(text, '\n');
    append_padded(text, -(NAME_COLUMNS + 3), tr("Wins-losses-draws against"));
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
    text_append(text, tr("\nHow games ended\n"));
    for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
        if (standings->endings[ending] == 0)
            continue;
        text_append(text, "  ");
        append_padded(text, -18, tr(referee_ending_name(ending)));
        text_format(text, " %7" PRId64, standings->endings[ending]);
        const char *lead = tr("  lost by ");
        for (int player = 0; player < standings->journal->schedule.players; player++) {
            if (standings->forfeits[player][ending] == 0)
                continue;
            text_format(text, "%s%s (%" PRId64 ")", lead,
                        text_string(&standings->journal->names[player]),
                        standings->forfeits[player][ending]);
            lead = ", ";
        }
        text_append_char(text, '\n');
    }
    text_format(
        text,
        tr("Black won %" PRId64 " and White %" PRId64 ". Engines played %.0f plies a game.\n"),
        standings->wins_by_color[BLACK], standings->wins_by_color[WHITE],
        (double)standings->plies / (double)standings->games);
}

// NaN if the engine has made no timed move.
static double mean_move_time(const Standings *standings, int player) {
    const TimeSpent spent = standings->spent[player];
    return spent.moves > 0 ? (double)spent.milliseconds / (double)spent.moves : NAN;
}

static void append_times(const Standings *standings, Text *text) {
    const char *heading = tr("\nMean time a move\n");
    for (int player = 0; player < standings->journal->schedule.players; player++) {
        if (standings->spent[player].moves == 0)
            continue;
        text_format(text, "%s  ", heading);
        append_name(standings, player, text);
        text_format(text, " %7.0f ms\n", mean_move_time(standings, player));
        heading = "";
    }
}

static void append_cautions(const Standings *standings, Text *text) {
    const int64_t seed = journal_openings_field(standings->journal, "seed");
    if (seed >= 0)
        text_format(text, tr("\nThe openings were shuffled with seed=%" PRId64 ".\n"), seed);
    const int64_t repeats = standings_repeats(standings);
    if (repeats > 0)
        text_format(text,
                    tr("Games that repeat an earlier one move for move: %" PRId64
                       ". They make the error look\nsmaller than it is, so use more openings.\n"),
                    repeats);
    if (standings->shard.count > 1)
        text_format(text, tr("This is shard %" PRId64 " of %" PRId64 " alone.\n"),
                    standings->shard.index, standings->shard.count);
    if (!standings_are_final(standings) && standings->journal->schedule.rounds > 0)
        text_format(text, tr("Unfinished: %" PRId64 " of %" PRId64 " games have been played.\n"),
                    standings->games, standings->planned);
}

void standings_format_text(const Standings *standings, Text *text) {
    standings_format_table(standings, MAX_PLAYERS, text);
    if (standings->games > 0) {
        if (standings->journal->schedule.players == 2)
            append_duel(standings, text);
        append_crosstable(standings, text);
        append_endings(standings, text);
        append_times(standings, text);
    }
    append_cautions(standings, text);
}

static void write_tally(JsonWriter *json, const Text *name, const MatchTally *tally) {
    const Rating rating =
        pentanomial_pairs(&tally->pairs) > 0 ? rating_of(&tally->pairs) : (Rating){NAN, NAN, NAN};
    json_write_string(json, "name", text_string(name));
    json_write_int(json, "games", tally_games(tally));
    json_write_int(json, "wins", tally->wins);
    json_write_int(json, "losses", tally->losses);
    json_write_int(json, "draws", tally->draws);
    json_write_fixed(json, "elo", rating.elo, 2);
    json_write_fixed(json, "error", rating.error, 2);
    json_write_fixed(json, "los", rating.superiority, 4);
    json_begin_array(json, "pentanomial");
    for (int i = 0; i < PAIR_SCORES; i++)
        json_write_int(json, NULL, tally->pairs.counts[i]);
    json_end_array(json);
}

static void write_endings(JsonWriter *json, const char *key, const int64_t counts[ENDING_COUNT]) {
    json_begin_object(json, key);
    for (Ending ending = 0; ending < ENDING_COUNT; ending++)
        if (counts[ending] > 0)
            json_write_int(json, referee_ending_name(ending), counts[ending]);
    json_end_object(json);
}

static void write_engine(JsonWriter *json, const Standings *standings, int player) {
    const Journal *journal = standings->journal;
    json_begin_object(json, NULL);
    write_tally(json, &journal->names[player], &standings->totals[player]);
    json_write_fixed(json, "mean_move_ms", mean_move_time(standings, player), 1);
    write_endings(json, "forfeits", standings->forfeits[player]);
    json_begin_array(json, "against");
    for (int opponent = 0; opponent < journal->schedule.players; opponent++) {
        if (tally_games(&standings->against[player][opponent]) == 0)
            continue;
        json_begin_object(json, NULL);
        write_tally(json, &journal->names[opponent], &standings->against[player][opponent]);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_sprt(JsonWriter *json, const Sprt *sprt, const SprtState *state) {
    static const char *const decisions[] = {NULL, "H0", "H1"};
    json_begin_object(json, "sprt");
    json_write_string(json, "model", sprt_model_name(sprt->model));
    json_write_double(json, "elo0", sprt->elo0);
    json_write_double(json, "elo1", sprt->elo1);
    json_write_double(json, "alpha", sprt->alpha);
    json_write_double(json, "beta", sprt->beta);
    json_write_fixed(json, "llr", state->llr, 3);
    json_write_fixed(json, "lower", sprt_lower_bound(sprt), 3);
    json_write_fixed(json, "upper", sprt_upper_bound(sprt), 3);
    json_write_int(json, "pairs", pentanomial_pairs(&state->pairs));
    json_write_string(json, "accepted", decisions[state->decision]);
    json_end_object(json);
}

void standings_format_json(const Standings *standings, Text *text) {
    const Journal *journal = standings->journal;
    const int64_t seed = journal_openings_field(journal, "seed");
    JsonWriter json = {.text = text};
    json_begin_object(&json, NULL);
    write_tally(&json, &journal->names[0], &standings->totals[0]);
    if (standings_run_sprt(standings))
        write_sprt(&json, &journal->sprt, &standings->sprt);
    json_write_bool(&json, "finished", standings_are_final(standings));
    json_write_int(&json, "total_games", standings->games);
    json_write_int(&json, "plies", standings->plies);
    json_write_int(&json, "black_wins", standings->wins_by_color[BLACK]);
    json_write_int(&json, "white_wins", standings->wins_by_color[WHITE]);
    json_write_int(&json, "repeated_games", standings_repeats(standings));
    if (seed >= 0)
        json_write_int(&json, "seed", seed);
    write_endings(&json, "endings", standings->endings);
    json_begin_array(&json, "engines");
    for (int player = 0; player < journal->schedule.players; player++)
        write_engine(&json, standings, player);
    json_end_array(&json);
    json_end_object(&json);
    text_append_char(text, '\n');
}

void standings_print(const Standings *standings, bool json, FILE *stream) {
    Text text = {0};
    (json ? standings_format_json : standings_format_text)(standings, &text);
    fputs(text_string(&text), stream);
    text_destroy(&text);
}

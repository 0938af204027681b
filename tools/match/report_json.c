#include "match/report.h"

#include "record/json.h"

#include <inttypes.h>

static void append_pentanomial(const Pentanomial *pairs, Text *text) {
    text_append(text, "\"pentanomial\": ");
    for (int i = 0; i < PAIR_SCORES; i++)
        text_format(text, "%s%" PRId64, i == 0 ? "[" : ", ", pairs->counts[i]);
    text_append_char(text, ']');
}

static void append_tally(const Standings *standings, int player, const Tally *tally, Text *text) {
    text_append(text, "\"name\": ");
    json_append_string(text, text_string(&standings->ledger->names[player]));
    text_format(text,
                ", \"games\": %" PRId64 ", \"wins\": %" PRId64 ", \"losses\": %" PRId64
                ", \"draws\": %" PRId64 ", ",
                tally_games(tally), tally->wins, tally->losses, tally->draws);
    if (pentanomial_pairs(&tally->pairs) > 0) {
        const Rating rating = rating_of(&tally->pairs);
        text_format(text, "\"elo\": %.2f, \"error\": %.2f, \"los\": %.4f, ", rating.elo,
                    rating.error, rating.superiority);
    } else {
        text_append(text, "\"elo\": null, \"error\": null, \"los\": null, ");
    }
    append_pentanomial(&tally->pairs, text);
}

static void append_causes(const int64_t counts[CAUSE_COUNT], Text *text) {
    const char *separator = "";
    text_append_char(text, '{');
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (counts[cause] > 0) {
            text_format(text, "%s\"%s\": %" PRId64, separator, cause_name(cause), counts[cause]);
            separator = ", ";
        }
    }
    text_append_char(text, '}');
}

static void append_engine(const Standings *standings, int player, Text *text) {
    text_append(text, "    {");
    append_tally(standings, player, &standings->totals[player], text);
    text_append(text, ",\n     \"forfeits\": ");
    append_causes(standings->forfeits[player], text);
    text_append(text, ", \"against\": [");
    const char *separator = "";
    for (int opponent = 0; opponent < standings->ledger->schedule.players; opponent++) {
        const Tally *tally = &standings->against[player][opponent];
        if (tally_games(tally) > 0) {
            text_format(text, "%s\n       {", separator);
            append_tally(standings, opponent, tally, text);
            text_append_char(text, '}');
            separator = ",";
        }
    }
    text_append(text, "]}");
}

static void append_sprt(const Standings *standings, Text *text) {
    static const char *const decisions[] = {"null", "\"H0\"", "\"H1\""};
    const Sprt *sprt = &standings->ledger->sprt;
    const SprtState *state = &standings->sprt;
    text_format(text,
                "  \"sprt\": {\"model\": \"%s\", \"elo0\": %g, \"elo1\": %g, \"alpha\": %g, "
                "\"beta\": %g,\n    \"llr\": %.3f, \"lower\": %.3f, \"upper\": %.3f, "
                "\"pairs\": %" PRId64 ", \"accepted\": %s},\n",
                sprt_model_name(sprt->model), sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta,
                state->llr, sprt_lower_bound(sprt), sprt_upper_bound(sprt),
                pentanomial_pairs(&state->pairs), decisions[state->decision]);
}

void report_json(const Standings *standings, Text *text) {
    text_append(text, "{\n  ");
    append_tally(standings, 0, &standings->totals[0], text);
    text_append(text, ",\n");
    if (standings_run_sprt(standings))
        append_sprt(standings, text);
    text_format(text,
                "  \"finished\": %s, \"total_games\": %" PRId64 ", \"plies\": %" PRId64
                ", \"black_wins\": %" PRId64 ", \"white_wins\": %" PRId64
                ", \"repeated_games\": %" PRId64 ",\n  \"endings\": ",
                json_boolean(standings_are_final(standings)), standings->games, standings->plies,
                standings->wins_by_color[BLACK], standings->wins_by_color[WHITE],
                standings_repeats(standings));
    append_causes(standings->endings, text);
    text_append(text, ",\n  \"engines\": [");
    for (int player = 0; player < standings->ledger->schedule.players; player++) {
        text_append(text, player == 0 ? "\n" : ",\n");
        append_engine(standings, player, text);
    }
    text_append(text, "\n  ]\n}\n");
}

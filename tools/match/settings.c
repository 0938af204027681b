#include "match/settings.h"

#include <inttypes.h>
#include <stdlib.h>

void match_settings_destroy(MatchSettings *settings) {
    free(settings->players);
    *settings = (MatchSettings){0};
}

void player_describe_limits(const PlayerSettings *player, Text *text) {
    Text limits = {0};
    if (time_control_is_set(&player->control)) {
        text_append(&limits, " tc=");
        time_control_format(&player->control, &limits);
    }
    if (player->movetime > 0)
        text_format(&limits, " st=%.12g", (double)player->movetime / 1000);
    if (player->nodes > 0)
        text_format(&limits, " nodes=%" PRId64, player->nodes);
    if (player->depth > 0)
        text_format(&limits, " depth=%" PRId64, player->depth);
    if (player->margin > 0)
        text_format(&limits, " timemargin=%" PRId64, player->margin);
    if (player->ponders)
        text_append(&limits, " ponder");
    text_append(text, word_peek(text_string(&limits)).start);
    text_destroy(&limits);
}

static void describe_player(const PlayerSettings *player, int number, Text *text) {
    const struct {
        const char *key, *value;
    } fields[] = {{"cmd", player->command},
                  {"arg", player->arguments},
                  {"dir", player->folder},
                  {"restart", player->restarts ? "on" : NULL}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].value)
            text_format(text, "setting engine %d %s=%s\n", number, fields[i].key, fields[i].value);
    for (size_t i = 0; i < player->option_count; i++)
        text_format(text, "setting engine %d option.%s\n", number, player->options[i]);
    text_format(text, "setting engine %d ", number);
    player_describe_limits(player, text);
    text_append_char(text, '\n');
}

static void describe_adjudication(const Adjudication *rules, Text *text) {
    if (rules->resign_moves > 0)
        text_format(text, "setting resign movecount=%" PRId64 " score=%" PRId64 " twosided=%s\n",
                    rules->resign_moves, rules->resign_score, rules->two_sided ? "true" : "false");
    if (rules->draw_plies > 0)
        text_format(text,
                    "setting draw movenumber=%" PRId64 " movecount=%" PRId64 " score=%" PRId64 "\n",
                    rules->draw_after, rules->draw_plies, rules->draw_score);
}

void match_settings_describe(const MatchSettings *settings, const OpeningList *openings,
                             Text *text) {
    for (int i = 0; i < settings->schedule.players; i++)
        describe_player(&settings->players[i], i + 1, text);
    text_format(text, "setting rule %s\nsetting maxmoves %d\n",
                impasse_rule_names[settings->rules.impasse], settings->rules.move_limit);
    describe_adjudication(&settings->adjudication, text);
    text_format(text, "setting openings count=%zu checksum=%08" PRIx32, openings->count,
                opening_list_checksum(openings));
    if (!settings->openings.path && openings->count > 1)
        text_format(text, " book=%s plies=%" PRId64, handicap_name(settings->openings.handicap),
                    settings->openings.plies);
    if (openings->seed != NO_SEED)
        text_format(text, " seed=%" PRId64, openings->seed);
    if (settings->openings.start > 1)
        text_format(text, " start=%" PRId64, settings->openings.start);
    text_append_char(text, '\n');
}

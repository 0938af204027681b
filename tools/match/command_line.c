#include "match/settings.h"

#include "match/player_flags.h"
#include "os/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MOVE_LIMIT = 512, LARGEST_COUNT = 1000000 };

typedef struct {
    Settings *settings;
    Group each, engines[MAX_PLAYERS];
    bool gauntlet;
    int seeds;
} Parser;

static void read_engine(Parser *parser, const Group *group) {
    if (parser->settings->schedule.players == MAX_PLAYERS)
        program_refuse(group->program, "at most %d engines can play", MAX_PLAYERS);
    parser->engines[parser->settings->schedule.players++] = *group;
}

static void read_each(Parser *parser, const Group *group) {
    for (int i = 0; i < group->count; i++)
        parser->each.words[parser->each.count++] = group->words[i];
}

static Handicap handicap_named(const Group *group, const char *name) {
    for (Handicap handicap = 0; handicap < HANDICAP_COUNT; handicap++)
        if (strcmp(name, handicap_name(handicap)) == 0)
            return handicap;
    program_refuse(group->program, "'%s' is no handicap such as lance, rook or 2-piece", name);
}

static void read_openings(Parser *parser, const Group *group) {
    OpeningChoice *choice = &parser->settings->openings;
    const char *order = NULL;
    const char *handicap = NULL;
    const char *format = "sfen";
    int64_t seed = -1;
    const Key keys[] = {
        {"file", .string = &choice->path},
        {"handicap", .string = &handicap},
        {"format", .string = &format},
        {"order", .string = &order},
        {"seed", .integer = &seed, .max = INT64_MAX},
        {"start", .integer = &choice->start, .min = 1, .max = MAX_OPENINGS},
        {"plies", .integer = &choice->plies, .max = MAX_GAME_PLIES},
        {0},
    };
    group_store_all(group, keys);
    if (!choice->path == !handicap)
        program_refuse(group->program, "-openings takes either file= or handicap=");
    if (handicap)
        choice->handicap = handicap_named(group, handicap);
    group_is_second(group, format, "sfen", "epd");
    choice->shuffled = order ? group_is_second(group, order, "sequential", "random") : seed >= 0;
    if (seed >= 0)
        choice->seed = seed;
}

static void read_sprt(Parser *parser, const Group *group) {
    Sprt *sprt = &parser->settings->sprt;
    *sprt = (Sprt){.elo0 = NAN, .elo1 = NAN, .alpha = 0.05, .beta = 0.05};
    const char *model = "normalized";
    const Key keys[] = {
        {"elo0", .real = &sprt->elo0},   {"elo1", .real = &sprt->elo1},
        {"alpha", .real = &sprt->alpha}, {"beta", .real = &sprt->beta},
        {"model", .string = &model},     {0},
    };
    group_store_all(group, keys);
    sprt->model =
        group_is_second(group, model, "normalized", "logistic") ? SPRT_LOGISTIC : SPRT_NORMALIZED;
    if (!sprt_is_valid(sprt))
        program_refuse(group->program,
                       "-sprt needs elo0= below elo1=, both from -%d to %d, and alpha= and beta= "
                       "between 0 and 0.5",
                       SPRT_ELO_LIMIT, SPRT_ELO_LIMIT);
}

static void read_resign(Parser *parser, const Group *group) {
    Adjudication *rules = &parser->settings->adjudication;
    const Key keys[] = {
        {"movecount", .integer = &rules->resign_moves, .min = 1, .max = LARGEST_COUNT},
        {"score", .integer = &rules->resign_score, .min = 1, .max = LARGEST_COUNT},
        {"twosided", .toggle = &rules->two_sided},
        {0},
    };
    group_store_all(group, keys);
    if (rules->resign_moves == 0 || rules->resign_score == 0)
        program_refuse(group->program, "-resign needs movecount= and score=");
}

static void read_draw(Parser *parser, const Group *group) {
    Adjudication *rules = &parser->settings->adjudication;
    rules->draw_score = -1;
    const Key keys[] = {
        {"movenumber", .integer = &rules->draw_after, .max = LARGEST_COUNT},
        {"movecount", .integer = &rules->draw_plies, .min = 1, .max = LARGEST_COUNT},
        {"score", .integer = &rules->draw_score, .max = LARGEST_COUNT},
        {0},
    };
    group_store_all(group, keys);
    if (rules->draw_plies == 0 || rules->draw_score < 0)
        program_refuse(group->program, "-draw needs movecount= and score=");
}

static ImpasseRule rule_named(const Group *group) {
    static const char *const short_names[IMPASSE_RULE_COUNT] = {"none", "24",  "24h",
                                                                "27",   "27h", "try"};
    const Word name = word_of(group_value(group));
    for (ImpasseRule rule = 0; rule < IMPASSE_RULE_COUNT; rule++)
        if (word_is_any_case(name, short_names[rule]) ||
            word_is_any_case(name, impasse_rule_names[rule]))
            return rule;
    program_refuse(group->program, "-rule takes 27, 27h, 24, 24h, try or none, not '%s'",
                   name.start);
}

// False if the flag is none of those that take one value.
static bool read_value(Parser *parser, Word name, const Group *group) {
    Settings *settings = parser->settings;
    if (word_is(name, "rounds"))
        settings->schedule.rounds = group_integer(group, 1, MAX_GAMES / 2);
    else if (word_is(name, "concurrency"))
        settings->concurrency = group_integer(group, 1, MAX_CONCURRENCY);
    else if (word_is(name, "tournament"))
        parser->gauntlet = group_is_second(group, group_value(group), "roundrobin", "gauntlet");
    else if (word_is(name, "seeds"))
        parser->seeds = (int)group_integer(group, 1, MAX_PLAYERS - 1);
    else if (word_is(name, "srand"))
        settings->openings.seed = group_integer(group, 0, INT64_MAX);
    else if (word_is(name, "rule"))
        settings->rules.impasse = rule_named(group);
    else if (word_is(name, "maxmoves"))
        settings->rules.move_limit = strcmp(group_value(group), "inf") == 0
                                         ? 0
                                         : (int)group_integer(group, 0, MAX_GAME_PLIES);
    else if (word_is(name, "ratinginterval"))
        settings->rating_interval = group_integer(group, 0, MAX_GAMES);
    else if (word_is(name, "out"))
        settings->out = group_value(group);
    else if (word_is(name, "event"))
        settings->event = group_value(group);
    else if (word_is(name, "site"))
        settings->site = group_value(group);
    else
        return false;
    return true;
}

static void read_shard(Parser *parser, const Group *group) {
    if (!shard_parse(group_value(group), &parser->settings->shard))
        program_refuse(group->program, "-shard takes I/N with I from 1 to N, not '%s'",
                       group_value(group));
}

static void read_games(Parser *parser, const Group *group) {
    (void)parser;
    if (strcmp(group_value(group), "2") != 0)
        program_refuse(group->program, "a round is always 2 games: set the length with -rounds");
}

static void read_nothing(Parser *parser, const Group *group) {
    (void)parser;
    if (group->count > 0)
        program_refuse(group->program, "%s takes no value, not '%s'", group->flag, group->words[0]);
}

static void read_json(Parser *parser, const Group *group) {
    read_nothing(parser, group);
    parser->settings->json = true;
}

static void read_flag(Parser *parser, const Group *group) {
    static const struct {
        const char *name;
        void (*read)(Parser *parser, const Group *group);
    } flags[] = {
        {"engine", read_engine},  {"each", read_each},       {"openings", read_openings},
        {"sprt", read_sprt},      {"resign", read_resign},   {"draw", read_draw},
        {"shard", read_shard},    {"json", read_json},       {"games", read_games},
        {"repeat", read_nothing}, {"recover", read_nothing},
    };
    const Word name = word_of(group->flag + (group->flag[1] == '-' ? 2 : 1));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (word_is(name, flags[i].name)) {
            flags[i].read(parser, group);
            return;
        }
    }
    if (word_is(name, "pgnout"))
        program_refuse(group->program, "games are saved as CSA files: use -out FOLDER");
    if (!read_value(parser, name, group))
        program_refuse(group->program, "unknown flag '%s'", group->flag);
}

static bool is_flag(const char *argument) {
    return argument[0] == '-' && (argument[1] == '-' || isalpha((unsigned char)argument[1]));
}

// They would break the lines of the protocol, the records and the journal.
static void refuse_control_characters(const Program *program, int count, char **arguments) {
    for (int i = 1; i < count; i++)
        for (const char *at = arguments[i]; *at; at++)
            if ((unsigned char)*at < ' ')
                program_refuse(program, "argument %d holds a line break or control character", i);
}

static void settle_schedule(const Parser *parser, const Program *program) {
    Settings *settings = parser->settings;
    Schedule *schedule = &settings->schedule;
    const bool sequential = settings->sprt.model != SPRT_OFF;
    if (schedule->players < 2)
        program_refuse(program, "a match needs at least two engines, each after -engine");
    if (sequential && schedule->players > 2)
        program_refuse(program, "-sprt compares just two engines");
    if (parser->seeds > 0 && (!parser->gauntlet || parser->seeds >= schedule->players))
        program_refuse(program, "-seeds needs -tournament gauntlet, and more engines than seeds");
    if (sequential && settings->shard.count > 1 && schedule->rounds == 0)
        program_refuse(program, "a shard cannot decide an SPRT alone, so it needs -rounds");
    if (settings->shard.count > 1 && !settings->out)
        program_refuse(program, "-shard needs -out, for merge to read");

    schedule->seeds = parser->gauntlet ? max_int(parser->seeds, 1) : schedule->players - 1;
    if (schedule->rounds == 0 && !sequential)
        schedule->rounds = 1;
    if (schedule_games(schedule) > MAX_GAMES)
        program_refuse(program, "a match can have at most %d games", MAX_GAMES);
}

void settings_parse(Settings *settings, const Program *program, int count, char **arguments) {
    *settings = (Settings){.openings = {.start = 1, .plies = MAX_GAME_PLIES, .seed = 1},
                           .rules = {IMPASSE_27_POINTS, DEFAULT_MOVE_LIMIT},
                           .shard = WHOLE_MATCH,
                           .concurrency = 1};
    refuse_control_characters(program, count, arguments);
    if (count > 1 && !is_flag(arguments[1]))
        program_refuse(program, "unknown command '%s'", arguments[1]);

    Parser parser = {settings,
                     .each = {program, "-each", memory_zeroed((size_t)count, sizeof(char *)), 0}};
    for (int i = 1; i < count;) {
        Group group = {program, arguments[i], &arguments[i + 1], 0};
        for (i++; i < count && !is_flag(arguments[i]); i++)
            group.count++;
        read_flag(&parser, &group);
    }
    settle_schedule(&parser, program);
    settings->players = memory_zeroed((size_t)settings->schedule.players, sizeof(Player));
    for (int i = 0; i < settings->schedule.players; i++)
        player_parse(&settings->players[i], i + 1, &parser.each, &parser.engines[i]);
    free(parser.each.words);
}

#include "match/settings.h"

#include "client/flags.h"
#include "match/key_values.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MOVE_LIMIT = 512, BOOK_PLIES = 24, LARGEST_COUNT = 1000000 };

typedef struct {
    MatchSettings *settings;
    FlagGroup each, engines[MAX_PLAYERS];
    bool gauntlet;
    int64_t seeds;
} MatchCall;

// An engine that is told "movetime" uses all of it, and so always answers a little later.
enum { UNSET = -1, MOVETIME_MARGIN = 250 };

// The time settings of one group. Each is NULL or UNSET if the group does not have it.
typedef struct {
    const char *control;
    int64_t byoyomi, movetime;
} TimeWords;

static bool name_same_option(const char *a, const char *b) {
    for (; *a && *a != '='; a++, b++)
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
    return !*b || *b == '=';
}

static void add_option(PlayerSettings *player, const FlagGroup *group, const char *setting) {
    if (strcspn(setting, "=") == 0)
        program_refuse(group->program, "%s: an option needs a name, as in option.Threads=2",
                       group->flag);
    size_t at = 0;
    while (at < player->option_count && !name_same_option(player->options[at], setting))
        at++;
    if (at == MAX_PLAYER_OPTIONS)
        program_refuse(group->program, "an engine can have at most %d options", MAX_PLAYER_OPTIONS);
    player->options[at] = setting;
    player->option_count += at == player->option_count;
}

static TimeWords read_group(PlayerSettings *player, const FlagGroup *group) {
    TimeWords pace = {.byoyomi = UNSET, .movetime = UNSET};
    const char *protocol = "usi";
    const FlagKey keys[] = {
        {"cmd", .string = &player->command},
        {"name", .string = &player->name},
        {"arg", .string = &player->arguments},
        {"args", .string = &player->arguments},
        {"dir", .string = &player->folder},
        {"proto", .string = &protocol},
        {"tc", .string = &pace.control},
        {"byoyomi", .duration = &pace.byoyomi, .unit = 1},
        {"st", .duration = &pace.movetime, .unit = 1000},
        {"movetime", .duration = &pace.movetime, .unit = 1000},
        {"nodes", .integer = &player->nodes, .max = INT64_MAX},
        {"N", .integer = &player->nodes, .max = INT64_MAX},
        {"depth", .integer = &player->depth, .max = 10000},
        {"plies", .integer = &player->depth, .max = 10000},
        {"timemargin", .duration = &player->margin, .unit = 1},
        {"timeout", .duration = &player->timeout, .unit = 1000},
        {"ponder", .toggle = &player->ponders},
        {"restart", .toggle = &player->restarts},
        {0},
    };
    for (int i = 0; i < group->count; i++) {
        const char *word = group->words[i];
        // Alone, it would be taken to mean milliseconds, as in USI.
        if (starts_with(word, "movetime="))
            program_refuse(group->program, "%s: write st=SECONDS for '%s'", group->flag, word);
        if (starts_with(word, "tc=movetime=") || starts_with(word, "tc=N="))
            word += strlen("tc=");
        if (scan_take(&word, "option."))
            add_option(player, group, word);
        else
            group_store(group, keys, word);
    }
    if (strcmp(protocol, "usi") != 0)
        program_refuse(group->program, "the only protocol is usi, not '%s'", protocol);
    return pace;
}

static TimeControl parse_control(const FlagGroup *group, const char *text) {
    TimeControl control = {0};
    Error error;
    if (text && strcmp(text, "0") != 0 && !time_control_parse(text, &control, &error))
        program_refuse(group->program, "tc: %s", error.message);
    return control;
}

static bool has_increment(const TimeControl *control) {
    for (int i = 0; i < control->stage_count; i++)
        if (control->stages[i].increment > 0)
            return true;
    return false;
}

// Takes what is given for each engine, unless this one has its own or one that excludes it.
static TimeWords inherit(TimeWords own, TimeWords each, const FlagGroup *group) {
    const TimeControl own_control = parse_control(group, own.control);
    const TimeControl each_control = parse_control(group, each.control);
    const bool has_clock = time_control_is_set(&own_control) || own.byoyomi > 0;
    if (!own.control && own.movetime <= 0 && !(own.byoyomi > 0 && has_increment(&each_control)))
        own.control = each.control;
    if (own.byoyomi == UNSET && own.movetime <= 0 && !has_increment(&own_control) &&
        own_control.byoyomi == 0)
        own.byoyomi = each.byoyomi;
    if (own.movetime == UNSET && !has_clock)
        own.movetime = each.movetime;
    return own;
}

// An engine's own words prevail over those for each.
static void player_parse(PlayerSettings *player, int number, const FlagGroup *each,
                         const FlagGroup *own) {
    *player = (PlayerSettings){.margin = UNSET, .timeout = ENGINE_DEFAULT_PATIENCE};
    const TimeWords shared = read_group(player, each);
    const TimeWords pace = inherit(read_group(player, own), shared, own);
    player->control = parse_control(own, pace.control);
    if (pace.byoyomi != UNSET)
        player->control.byoyomi = pace.byoyomi;
    player->movetime = max_int64(pace.movetime, 0);

    const bool has_clock = time_control_is_set(&player->control);
    if (player->margin == UNSET)
        player->margin = player->movetime > 0 ? MOVETIME_MARGIN : 0;
    if (has_clock && player->movetime > 0)
        program_refuse(own->program, "engine %d: st= cannot go with tc= or byoyomi=", number);
    if (player->control.byoyomi > 0 && has_increment(&player->control))
        program_refuse(own->program, "engine %d: USI has no byoyomi with an increment", number);
    if (!has_clock && player->movetime == 0 && player->nodes == 0 && player->depth == 0)
        program_refuse(own->program,
                       "engine %d needs a limit: tc=, byoyomi=, st=, nodes= or depth=", number);
    if (player->timeout == 0)
        program_refuse(own->program, "engine %d: timeout= cannot be 0", number);
}

static void read_engine(MatchCall *call, const FlagGroup *group) {
    if (call->settings->schedule.players == MAX_PLAYERS)
        program_refuse(group->program, "at most %d engines can play", MAX_PLAYERS);
    call->engines[call->settings->schedule.players++] = *group;
}

static void read_each(MatchCall *call, const FlagGroup *group) {
    for (int i = 0; i < group->count; i++)
        call->each.words[call->each.count++] = group->words[i];
}

static Handicap handicap_named(const FlagGroup *group, const char *name) {
    for (Handicap handicap = 0; handicap < HANDICAP_COUNT; handicap++)
        if (strcmp(name, handicap_name(handicap)) == 0)
            return handicap;
    program_refuse(group->program, "'%s' is no handicap such as lance, rook or 2-piece", name);
}

static void read_openings(MatchCall *call, const FlagGroup *group) {
    OpeningChoice *choice = &call->settings->openings;
    const char *order = NULL;
    const char *handicap = NULL;
    const char *format = "sfen";
    int64_t seed = NO_SEED;
    const FlagKey keys[] = {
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
    if (choice->path && handicap)
        program_refuse(group->program, "-openings takes either file= or handicap=");
    if (handicap)
        choice->handicap = handicap_named(group, handicap);
    // One who names the even game, which is the default, wants its bare position.
    if (handicap && choice->handicap == HANDICAP_NONE && choice->plies == UNSET)
        choice->plies = 0;
    group_is_second(group, format, "sfen", "epd");
    if (order)
        choice->order =
            group_is_second(group, order, "sequential", "random") ? ORDER_RANDOM : ORDER_SEQUENTIAL;
    else if (seed != NO_SEED)
        choice->order = ORDER_RANDOM;
    if (seed != NO_SEED)
        choice->seed = seed;
}

static void read_sprt(MatchCall *call, const FlagGroup *group) {
    Sprt *sprt = &call->settings->sprt;
    *sprt = (Sprt){.elo0 = NAN, .elo1 = NAN, .alpha = 0.05, .beta = 0.05};
    const char *model = "normalized";
    const FlagKey keys[] = {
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

static void read_resign(MatchCall *call, const FlagGroup *group) {
    Adjudication *rules = &call->settings->adjudication;
    const FlagKey keys[] = {
        {"movecount", .integer = &rules->resign_moves, .min = 1, .max = LARGEST_COUNT},
        {"score", .integer = &rules->resign_score, .min = 1, .max = LARGEST_COUNT},
        {"twosided", .toggle = &rules->two_sided},
        {0},
    };
    group_store_all(group, keys);
    if (rules->resign_moves == 0 || rules->resign_score == 0)
        program_refuse(group->program, "-resign needs movecount= and score=");
}

static void read_draw(MatchCall *call, const FlagGroup *group) {
    Adjudication *rules = &call->settings->adjudication;
    rules->draw_score = -1;
    const FlagKey keys[] = {
        {"movenumber", .integer = &rules->draw_after, .max = LARGEST_COUNT},
        {"movecount", .integer = &rules->draw_plies, .min = 1, .max = LARGEST_COUNT},
        {"score", .integer = &rules->draw_score, .max = LARGEST_COUNT},
        {0},
    };
    group_store_all(group, keys);
    if (rules->draw_plies == 0 || rules->draw_score < 0)
        program_refuse(group->program, "-draw needs movecount= and score=");
}

static ImpasseRule rule_named(const FlagGroup *group) {
    static const char *const short_names[IMPASSE_RULE_COUNT] = {"none", "24",  "24h",
                                                                "27",   "27h", "try"};
    const StringView name = view_of(group_value(group));
    for (ImpasseRule rule = 0; rule < IMPASSE_RULE_COUNT; rule++)
        if (view_is_any_case(name, short_names[rule]) ||
            view_is_any_case(name, impasse_rule_names[rule]))
            return rule;
    program_refuse(group->program, "-rule takes 27, 27h, 24, 24h, try or none, not '%s'",
                   name.start);
}

// The flags that take one value.
static void read_value(MatchCall *call, StringView name, const FlagGroup *group) {
    MatchSettings *settings = call->settings;
    const FlagKey keys[] = {
        {"rounds", .integer = &settings->schedule.rounds, .min = 1, .max = MAX_GAMES / 2},
        {"concurrency", .integer = &settings->concurrency, .min = 1, .max = MAX_CONCURRENCY},
        {"seeds", .integer = &call->seeds, .min = 1, .max = MAX_PLAYERS - 1},
        {"srand", .integer = &settings->openings.seed, .max = INT64_MAX},
        {"ratinginterval", .integer = &settings->rating_interval, .max = MAX_GAMES},
        {"out", .string = &settings->out},
        {"event", .string = &settings->event},
        {"site", .string = &settings->site},
        {0},
    };
    if (view_is(name, "tournament")) {
        call->gauntlet = group_is_second(group, group_value(group), "roundrobin", "gauntlet");
    } else if (view_is(name, "rule")) {
        settings->rules.impasse = rule_named(group);
    } else if (view_is(name, "maxmoves")) {
        const bool is_endless = strcmp(group_value(group), "inf") == 0;
        settings->rules.move_limit = is_endless ? 0 : (int)group_integer(group, 0, MAX_GAME_PLIES);
    } else if (view_is(name, "shard")) {
        if (!shard_parse(group_value(group), &settings->shard))
            program_refuse(group->program, "-shard takes I/N with I from 1 to N, not '%s'",
                           group_value(group));
    } else if (view_is(name, "games")) {
        if (strcmp(group_value(group), "2") != 0)
            program_refuse(group->program,
                           "a round is always 2 games: set the length with -rounds");
    } else {
        group_store_flag(group, keys, name);
    }
}

static void read_flag(MatchCall *call, const FlagGroup *group) {
    static const struct {
        const char *name;
        void (*read)(MatchCall *call, const FlagGroup *group);
    } flags[] = {
        {"engine", read_engine}, {"each", read_each},     {"openings", read_openings},
        {"sprt", read_sprt},     {"resign", read_resign}, {"draw", read_draw},
    };
    const StringView name = view_of(group->flag + (group->flag[1] == '-' ? 2 : 1));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (view_is(name, flags[i].name)) {
            flags[i].read(call, group);
            return;
        }
    }
    if (view_is(name, "pgnout"))
        program_refuse(group->program, "games are saved as CSA files: use -out FOLDER");
    call->settings->json |= view_is(name, "json");
    if (!view_is(name, "json") && !view_is(name, "repeat") && !view_is(name, "recover"))
        read_value(call, name, group);
    else if (group->count > 0)
        program_refuse(group->program, "%s takes no value, not '%s'", group->flag, group->words[0]);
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

static void settle_schedule(const MatchCall *call, const Program *program) {
    MatchSettings *settings = call->settings;
    Schedule *schedule = &settings->schedule;
    const bool sequential = settings->sprt.model != SPRT_OFF;
    if (schedule->players < 2)
        program_refuse(program, "a match needs at least two engines, each after -engine");
    if (sequential && schedule->players > 2)
        program_refuse(program, "-sprt compares just two engines");
    if (call->seeds > 0 && (!call->gauntlet || call->seeds >= schedule->players))
        program_refuse(program, "-seeds needs -tournament gauntlet, and more engines than seeds");
    if (sequential && settings->shard.count > 1 && schedule->rounds == 0)
        program_refuse(program, "a shard cannot decide an SPRT alone, so it needs -rounds");
    if (settings->shard.count > 1 && !settings->out)
        program_refuse(program, "-shard needs -out, for merge to read");

    schedule->seeds = call->gauntlet ? max_int((int)call->seeds, 1) : schedule->players - 1;
    if (schedule->rounds == 0 && !sequential)
        schedule->rounds = 1;
    if (schedule_games(schedule) > MAX_GAMES)
        program_refuse(program, "a match can have at most %d games", MAX_GAMES);
}

// Lines of the book leave most of a short game to the engines.
static int usual_opening_plies(const MatchSettings *settings) {
    const int limit = settings->rules.move_limit;
    if (settings->openings.path)
        return MAX_GAME_PLIES;
    return limit > 0 ? min_int(limit / 16 * 2, BOOK_PLIES) : BOOK_PLIES;
}

void match_settings_parse(MatchSettings *settings, const Program *program, int count,
                          char **arguments) {
    *settings = (MatchSettings){.openings = {.start = 1, .plies = UNSET, .seed = NO_SEED},
                                .rules = {IMPASSE_27_POINTS, DEFAULT_MOVE_LIMIT},
                                .shard = WHOLE_MATCH,
                                .concurrency = 1};
    refuse_control_characters(program, count, arguments);
    if (count > 1 && !is_flag(arguments[1]))
        program_refuse(program, "unknown command '%s'", arguments[1]);

    MatchCall call = {settings,
                      .each = {program, "-each", memory_zeroed((size_t)count, sizeof(char *)), 0}};
    for (int i = 1; i < count;) {
        FlagGroup group = {program, arguments[i], &arguments[i + 1], 0};
        for (i++; i < count && !is_flag(arguments[i]); i++)
            group.count++;
        read_flag(&call, &group);
    }
    program_require_folder(program, "-out", settings->out);
    settings->prints_records = path_is_standard_stream(settings->out);
    settings->out = settings->prints_records ? NULL : settings->out;
    if (settings->openings.plies == UNSET)
        settings->openings.plies = usual_opening_plies(settings);
    settle_schedule(&call, program);
    settings->players = memory_zeroed((size_t)settings->schedule.players, sizeof(PlayerSettings));
    for (int i = 0; i < settings->schedule.players; i++)
        player_parse(&settings->players[i], i + 1, &call.each, &call.engines[i]);
    free(call.each.words);
}

#include "match/player_flags.h"

#include <ctype.h>
#include <string.h>

// An engine that is told "movetime" uses all of it, and so always answers a little later.
enum { UNSET = -1, MOVETIME_MARGIN = 250 };

// The time settings of one group. Each is NULL or UNSET if the group does not have it.
typedef struct {
    const char *control;
    int64_t byoyomi, movetime;
} Pace;

static bool name_same_option(const char *a, const char *b) {
    for (; *a && *a != '='; a++, b++)
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
    return !*b || *b == '=';
}

static void add_option(Player *player, const Group *group, const char *setting) {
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

static const char *after_prefix(const char *word, const char *prefix) {
    return strncmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

static Pace read_group(Player *player, const Group *group) {
    Pace pace = {.byoyomi = UNSET, .movetime = UNSET};
    const char *protocol = "usi";
    const Key keys[] = {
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
        if (after_prefix(word, "movetime="))
            program_refuse(group->program, "%s: write st=SECONDS for '%s'", group->flag, word);
        if (after_prefix(word, "option."))
            add_option(player, group, after_prefix(word, "option."));
        else if (after_prefix(word, "tc=movetime=") || after_prefix(word, "tc=N="))
            group_store(group, keys, after_prefix(word, "tc="));
        else
            group_store(group, keys, word);
    }
    if (strcmp(protocol, "usi") != 0)
        program_refuse(group->program, "the only protocol is usi, not '%s'", protocol);
    return pace;
}

static TimeControl parse_control(const Group *group, const char *text) {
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
static Pace inherit(Pace own, Pace each, const Group *group) {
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

void player_parse(Player *player, int number, const Group *each, const Group *own) {
    *player = (Player){.margin = UNSET, .timeout = ENGINE_DEFAULT_PATIENCE};
    const Pace shared = read_group(player, each);
    const Pace pace = inherit(read_group(player, own), shared, own);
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

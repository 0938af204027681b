#include "csa/summary.h"

#include "record/reader.h"
#include "record/scan.h"

#include <math.h>
#include <string.h>

// These keep a clock within 64 bits, however long the game. The longest time is some 30 years.
enum { LONGEST_UNIT = 3600000, LARGEST_COUNT = SCAN_NUMBER_LIMIT };

#define LONGEST_TIME INT64_C(1000000000000)

enum { RESERVED_MOVES = 100 };

typedef enum { IN_SUMMARY, IN_TIME, IN_POSITION, IN_UNKNOWN } SummaryBlock;

typedef struct {
    Summary *summary;
    SummaryBlock block;
    bool timing[COLOR_COUNT]; // whom the open time block is about
    Text position;
} SummaryParser;

static bool parse_count(StringView value, int64_t most, int64_t *count) {
    int64_t number;
    if (!view_to_int64(value, &number) || number < 0 || number > most)
        return false;
    *count = number;
    return true;
}

// Such as "1sec" or "100msec".
static bool parse_unit(StringView value, int64_t *unit) {
    const StringView digits = {value.start, strspn(value.start, "0123456789.")};
    const StringView name = {value.start + digits.length, value.length - digits.length};
    const double size = view_is(name, "min")   ? 60000
                        : view_is(name, "sec") ? 1000
                                               : view_is(name, "msec");
    double count = 1;
    if ((digits.length > 0 && !view_to_double(digits, &count)) || count * size < 1 ||
        count * size > LONGEST_UNIT)
        return false;
    *unit = llround(count * size);
    return true;
}

// Times stay in units until the summary has ended, since the unit may come last.
static bool read_time_field(TimeRules *rules, StringView key, StringView value) {
    if (view_is(key, "Time_Unit"))
        return parse_unit(value, &rules->unit);
    if (view_is(key, "Time_Roundup")) {
        rules->rounds_up = view_is_any_case(value, "YES");
        return rules->rounds_up || view_is_any_case(value, "NO");
    }
    int64_t *field = view_is(key, "Total_Time")            ? &rules->total
                     : view_is(key, "Byoyomi")             ? &rules->byoyomi
                     : view_is(key, "Increment")           ? &rules->increment
                     : view_is(key, "Least_Time_Per_Move") ? &rules->least
                     : view_is(key, "Delay")               ? &rules->delay
                                                           : NULL;
    return !field || parse_count(value, LARGEST_COUNT, field);
}

static bool read_field(Summary *summary, StringView key, StringView value) {
    int64_t limit = 0;
    if (view_is(key, "Game_ID")) {
        text_set(&summary->id, value);
    } else if (view_is(key, "Name+") || view_is(key, "Name-")) {
        text_set(&summary->names[view_is(key, "Name+") ? BLACK : WHITE], value);
    } else if (view_is(key, "Your_Turn")) {
        summary->side = view_is(value, "+") ? BLACK : WHITE;
        return view_is(value, "+") || view_is(value, "-");
    } else if (view_is(key, "Max_Moves")) {
        if (!parse_count(value, MAX_GAME_PLIES, &limit))
            return false;
        summary->rules.move_limit = (int)limit;
    } else if (view_is(key, "Declaration")) {
        summary->rules.impasse =
            view_is(value, "Jishogi 1.1") ? IMPASSE_27_POINTS : IMPASSE_NO_RULE;
    } else if (view_is(key, "Format")) {
        return starts_with(value.start, "Shogi");
    }
    return true;
}

static void open_block(SummaryParser *parser, StringView name) {
    parser->timing[BLACK] = view_is(name, "Time") || view_is(name, "Time+");
    parser->timing[WHITE] = view_is(name, "Time") || view_is(name, "Time-");
    parser->block = parser->timing[BLACK] || parser->timing[WHITE] ? IN_TIME
                    : view_is(name, "Position")                    ? IN_POSITION
                                                                   : IN_UNKNOWN;
}

static bool read_line(SummaryParser *parser, const char *line) {
    StringView key;
    StringView value;
    if (scan_take(&line, "BEGIN ")) {
        open_block(parser, word_rest(line));
    } else if (starts_with(line, "END ")) {
        parser->block = IN_SUMMARY;
    } else if (parser->block == IN_POSITION) {
        text_format(&parser->position, "%s\n", line);
    } else if (parser->block != IN_UNKNOWN && scan_key_value(line, &key, &value) &&
               value.length > 0) {
        if (parser->block == IN_SUMMARY)
            return read_field(parser->summary, key, value);
        for (Color color = BLACK; color < COLOR_COUNT; color++)
            if (parser->timing[color] &&
                !read_time_field(&parser->summary->times[color], key, value))
                return false;
    }
    return true;
}

static bool read_lines(SummaryParser *parser, const char *lines, Error *error) {
    Text line = {0};
    bool ok = true;
    for (const char *end; ok && (end = strchr(lines, '\n')); lines = end + 1) {
        text_set(&line, (StringView){lines, (size_t)(end - lines)});
        ok = read_line(parser, text_string(&line)) ||
             FAIL(error, "cannot understand '%.100s'", text_string(&line));
    }
    text_destroy(&line);
    return ok;
}

int64_t summary_move_time(const Summary *summary, Color mover, int64_t counted) {
    return min_int64(counted, LONGEST_TIME) * summary->times[mover].unit / 1000;
}

static bool read_position(Summary *summary, const Text *position, Error *error) {
    Record *record = &summary->record;
    if (position->length == 0)
        return FAIL(error, "there is no Position");
    Text text = {0};
    text_format(&text, "V2.2\n%s", position->data);
    const bool ok = record_parse("Position", view_of(text.data), record, error);
    text_destroy(&text);
    if (!ok)
        return false;
    if (record_last_move(record) != record->node_count - 1)
        return FAIL(error, "the game of the Position has already ended");
    for (Node *node = record->nodes; node < record->nodes + record->node_count; node++)
        if (node->milliseconds != NO_TIME)
            node->milliseconds = summary_move_time(summary, node->turn, node->milliseconds);
    return true;
}

static void convert_units(TimeRules *rules) {
    int64_t *const times[] = {&rules->total, &rules->byoyomi, &rules->increment, &rules->delay,
                              &rules->least};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        *times[i] = min_int64(*times[i] * rules->unit, LONGEST_TIME);
}

// A stopwatch is said to count minutes, but all its figures are seconds. A move costs only its
// whole periods of "Byoyomi", and loses if that is all the time left: so the last period is ours
// at every move, and nothing comes after it.
static void adopt_stopwatch(TimeRules *rules) {
    rules->unit = 1000;
    if (rules->total > 0 && rules->byoyomi > 0)
        rules->total = (rules->total - 1) / rules->byoyomi * rules->byoyomi;
}

// shogi-server tells these things only by the game's name, in an ID of the form
// EVENT+TITLE-TOTAL-BYOYOMI+BLACK+WHITE+DATE. A stopwatch has a 0 before its byoyomi.
static void read_game_name(Summary *summary) {
    const char *id = text_string(&summary->id);
    for (const char *dash = strchr(id, '-'); dash; dash = strchr(dash + 1, '-')) {
        const char *at = dash + 1;
        int number;
        if (!scan_number(&at, &number) || !scan_take(&at, "-"))
            continue;
        const bool is_stopwatch = at[0] == '0' && is_digit(at[1]);
        if (!scan_number(&at, &number) || !(starts_with(at, "+") || starts_with(at, "F+")))
            continue;
        while (dash > id && dash[-1] != '+')
            dash--;
        summary->is_from_shogi_server = true;
        summary->is_buoy = starts_with(dash, "buoy_");
        for (Color color = BLACK; color < COLOR_COUNT; color++)
            if (is_stopwatch && summary->times[color].unit == 60000)
                adopt_stopwatch(&summary->times[color]);
        return;
    }
}

bool summary_parse(Summary *summary, const char *lines, Error *error) {
    summary->side = COLOR_COUNT;
    summary->times[BLACK].unit = summary->times[WHITE].unit = 1000;
    SummaryParser parser = {.summary = summary};
    bool ok = read_lines(&parser, lines, error) &&
              (summary->side != COLOR_COUNT || FAIL(error, "there is no Your_Turn"));
    read_game_name(summary);
    ok = ok && read_position(summary, &parser.position, error);
    text_destroy(&parser.position);
    convert_units(&summary->times[BLACK]);
    convert_units(&summary->times[WHITE]);
    return ok;
}

void summary_destroy(Summary *summary) {
    text_destroy(&summary->id);
    text_destroy(&summary->names[BLACK]);
    text_destroy(&summary->names[WHITE]);
    record_destroy(&summary->record);
}

GameClock summary_start_clock(const Summary *summary, Color color) {
    const TimeRules *rules = &summary->times[color];
    const Record *record = &summary->record;
    // The server leaves the delay out of the times it reports, so it works as more byoyomi.
    GameClock clock =
        game_clock_start(&(TimeControl){.stages = {{0, rules->total, rules->increment}},
                                        .stage_count = rules->total > 0 || rules->increment > 0,
                                        .byoyomi = rules->byoyomi + rules->delay});
    for (size_t i = 1; i < record->node_count && !summary->is_buoy; i++)
        if (record->nodes[i].turn == color)
            game_clock_charge(&clock, max_int64(record->nodes[i].milliseconds, 0));
    return clock;
}

// Takes up to `most` of what is owed from one part of the time.
static void pay(int64_t *owed, int64_t *part, int64_t most) {
    const int64_t paid = min_int64(*owed, most);
    *part -= paid;
    *owed -= paid;
}

Go time_rules_go(const TimeRules *rules, const GameClock clocks[COLOR_COUNT], Color side,
                 int64_t margin, int64_t spent) {
    Go go = game_clock_go(clocks, side);
    // USI cannot have both. Either way, the time may be used for this move.
    if (go.byoyomi > 0)
        go = go_as_byoyomi(go, side);
    int64_t *renewed = go.byoyomi > 0 ? &go.byoyomi : &go.increment[side];
    spent = min_int64(spent, go.time[side] + *renewed - 1);
    pay(&spent, &go.time[side], go.time[side]);
    pay(&spent, renewed, *renewed);

    // The flag falls when the rounded time reaches the allowance. A byoyomi comes first, as an
    // engine spends all of it at every move.
    const int64_t allowance = go.time[side] + *renewed;
    const int64_t rounding = rules->rounds_up ? min_int64(rules->unit, allowance / 2) : 0;
    const int64_t spare = min_int64(margin, (allowance - rounding) / 2);
    int64_t owed = rounding + spare;
    pay(&owed, &go.byoyomi, go.byoyomi / 2);
    pay(&owed, &go.time[side], go.time[side]);
    pay(&owed, renewed, *renewed);
    // USI cannot say that even an instant move runs the clock down, so time is set aside for that.
    const int64_t drain = rules->least - rules->increment;
    if (drain > 0 && rules->byoyomi + rules->delay == 0)
        go.time[side] -= min_int64(RESERVED_MOVES * drain, go.time[side] / 2);
    go.deadline = allowance - rounding - spare / 2;
    return go;
}

#include "client/game_clock.h"

#include <math.h>
#include <string.h>

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, MAX_STAGE_MOVES = 100000 };

#define LONGEST_DURATION (10000.0 * HOUR)

static size_t span_of(StringView word, const char *characters) {
    size_t length = 0;
    while (length < word.length && strchr(characters, word.start[length]))
        length++;
    return length;
}

static StringView cut_front(StringView *word, size_t length) {
    const StringView front = {word->start, length};
    *word = (StringView){word->start + length, word->length - length};
    return front;
}

// 0 if the suffix is none that we know.
static int64_t unit_named(StringView suffix, int64_t bare) {
    static const struct {
        const char *suffix;
        int64_t unit;
    } units[] = {{"ms", 1},   {"s", SECOND},  {"m", MINUTE},  {":", MINUTE},
                 {"h", HOUR}, {"秒", SECOND}, {"分", MINUTE}, {"時間", HOUR}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (view_is(suffix, units[i].suffix))
            return units[i].unit;
    return suffix.length == 0 ? bare : 0;
}

bool duration_parse(StringView word, int64_t unit, int64_t *milliseconds) {
    double total = 0;
    int64_t previous = INT64_MAX;
    do {
        double number;
        if (!view_to_double(cut_front(&word, span_of(word, "0123456789.")), &number))
            return false;
        const StringView suffix = cut_front(&word, span_of(word, "hms:秒分時間"));
        const int64_t size = unit_named(suffix, previous == INT64_MAX ? unit : previous / 60);
        const bool spills_over = previous != INT64_MAX && number * (double)size >= (double)previous;
        const bool dangles = word.length == 0 && view_is(suffix, ":");
        if (size == 0 || size >= previous || spills_over || dangles ||
            (suffix.length == 0 && previous < MINUTE))
            return false;
        total += number * (double)size;
        previous = size;
    } while (word.length > 0);
    // Rounding a time down to nothing would turn it into no limit.
    if (total > LONGEST_DURATION || (total > 0 && total < 0.5))
        return false;
    *milliseconds = llround(total);
    return true;
}

// Takes the part of the word before the separator, if it has one.
static bool cut_at(StringView *word, char separator, StringView *before) {
    const char *at = memchr(word->start, separator, word->length);
    if (!at)
        return false;
    *before = cut_front(word, (size_t)(at - word->start));
    cut_front(word, 1);
    return true;
}

static bool parse_stage(StringView word, TimeStage *stage) {
    StringView part;
    int64_t moves = 0;
    if (cut_at(&word, '/', &part) &&
        (!view_to_int64(part, &moves) || moves < 1 || moves > MAX_STAGE_MOVES))
        return false;
    *stage = (TimeStage){.moves = (int)moves};
    if (!cut_at(&word, '+', &part))
        return duration_parse(word, SECOND, &stage->time);
    return duration_parse(part, SECOND, &stage->time) &&
           duration_parse(word, SECOND, &stage->increment);
}

static bool parse_stages(StringView rest, TimeControl *control) {
    for (bool more = true; more;) {
        StringView part = rest;
        more = cut_at(&rest, ',', &part);
        const int count = control->stage_count;
        if (count > 0 && control->stages[count - 1].moves == 0)
            return !more && duration_parse(part, SECOND, &control->byoyomi);
        if (count == MAX_TIME_STAGES || !parse_stage(part, &control->stages[count]))
            return false;
        control->stage_count++;
    }
    return true;
}

bool time_control_parse(const char *text, TimeControl *control, Error *error) {
    *control = (TimeControl){0};
    const StringView word = word_rest(text);
    if (view_is(word, "inf"))
        return true;
    if (!parse_stages(word, control))
        return FAIL(error,
                    "'%.*s' is not a time control: write seconds as 10+0.1, as 600,30 with a "
                    "byoyomi, or in up to %d stages as 40/60,20/30,10+1",
                    VIEW_ARGS(word), MAX_TIME_STAGES);
    if (control->stages[0].time + control->stages[0].increment + control->byoyomi == 0)
        return FAIL(error, "the time control '%.*s' gives no time", VIEW_ARGS(word));
    return true;
}

static void format_seconds(Text *text, const char *prefix, int64_t milliseconds) {
    text_format(text, "%s%.12g", prefix, (double)milliseconds / SECOND);
}

void time_control_format(const TimeControl *control, Text *text) {
    if (control->stage_count == 0)
        text_append(text, control->byoyomi > 0 ? "0" : "inf");
    for (int i = 0; i < control->stage_count; i++) {
        const TimeStage *stage = &control->stages[i];
        text_append(text, i > 0 ? "," : "");
        if (stage->moves > 0)
            text_format(text, "%d/", stage->moves);
        format_seconds(text, "", stage->time);
        if (stage->increment > 0)
            format_seconds(text, "+", stage->increment);
    }
    if (control->byoyomi > 0)
        format_seconds(text, ",", control->byoyomi);
}

static void enter_stage(GameClock *clock, int stage) {
    clock->stage = stage;
    clock->remaining += clock->control.stages[stage].time;
    clock->moves_to_go = clock->control.stages[stage].moves;
}

static int64_t increment_of(const GameClock *clock) {
    return clock->control.stages[clock->stage].increment;
}

GameClock game_clock_start(const TimeControl *control) {
    GameClock clock = {.control = *control};
    enter_stage(&clock, 0);
    return clock;
}

int64_t game_clock_allowance(const GameClock *clock) {
    if (!time_control_is_set(&clock->control))
        return INT64_MAX;
    return clock->remaining + increment_of(clock) + clock->control.byoyomi;
}

void game_clock_charge(GameClock *clock, int64_t elapsed) {
    clock->remaining = max_int64(clock->remaining + increment_of(clock) - elapsed, 0);
    if (clock->moves_to_go > 0 && --clock->moves_to_go == 0)
        enter_stage(clock, min_int(clock->stage + 1, clock->control.stage_count - 1));
}

Go game_clock_go(const GameClock clocks[COLOR_COUNT], Color side) {
    const GameClock *own = &clocks[side];
    if (!time_control_is_set(&own->control))
        return (Go){0};
    Go go = {.has_clocks = true, .byoyomi = own->control.byoyomi, .moves_to_go = own->moves_to_go};
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        // USI has no way to say that the opponent has no clock.
        const GameClock *clock = time_control_is_set(&clocks[color].control) ? &clocks[color] : own;
        go.time[color] = clock->remaining;
        go.increment[color] = increment_of(own) > 0 ? increment_of(clock) : 0;
    }
    return go;
}

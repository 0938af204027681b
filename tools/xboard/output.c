#include "xboard/output.h"

#include "xboard/dialect.h"

#include <inttypes.h>
#include <string.h>

// XBoard keeps no more than 512 bytes of a line.
enum { FEATURE_LIMIT = 400, PV_LIMIT = 60 };

enum { MATE_SCORE = 100000 };

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

static int within_int(int64_t number) {
    return (int)max_int64(min_int64(number, INT32_MAX), -INT32_MAX);
}

static void format_option(const UsiEngineOption *option, Text *text) {
    const char *value = usi_engine_option_value(option);
    int64_t number = 0;
    text_append(text, option->name);
    switch (option->type) {
    case ENGINE_OPTION_CHECK:
        text_format(text, " -check %d", strcmp(value, "true") == 0);
        break;
    case ENGINE_OPTION_SPIN:
        word_to_int64(word_of(value), &number);
        text_format(text, " -spin %d %d %d", within_int(number), within_int(option->min),
                    within_int(option->max));
        break;
    case ENGINE_OPTION_COMBO:
        for (size_t i = 0; i < option->choice_count; i++)
            text_format(text, "%s%s%s", i == 0 ? " -combo " : " /// ",
                        word_is_any_case(word_of(value), option->choices[i]) ? "*" : "",
                        option->choices[i]);
        break;
    case ENGINE_OPTION_BUTTON:
        text_append(text, " -button");
        break;
    case ENGINE_OPTION_STRING:
        text_format(text, " -string %s", value);
        break;
    }
}

// The board has settings of its own for these.
static bool is_run_by_board(const UsiEngineOption *option) {
    static const char *const names[] = {"USI_Hash", "Hash", "Threads", "USI_Ponder",
                                        "USI_AnalyseMode"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (word_is_any_case(word_of(option->name), names[i]))
            return true;
    return false;
}

// The protocol cannot escape anything, so an option that would be misread is left out.
static void say_option(const UsiEngineOption *option) {
    Text text = {0};
    format_option(option, &text);
    if (text.length <= FEATURE_LIMIT && !strchr(text.data, '"') && !strchr(option->name, '=') &&
        !strstr(option->name, " -") && !strstr(usi_engine_option_value(option), " -"))
        say("feature option=\"%s\"", text.data);
    text_destroy(&text);
}

void say_features(const UsiEngine *engine) {
    char name[100];
    snprintf(name, sizeof name, "%s", text_string(&engine->name));
    for (char *quote; (quote = strchr(name, '"'));)
        *quote = '\'';
    say("feature myname=\"%s\" variants=\"shogi\"", name);
    say("feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 memory=1 smp=1");
    say("feature colors=0 draw=0 nps=0 sigint=0 sigterm=0");
    for (size_t i = 0; i < engine->option_count; i++)
        if (!is_run_by_board(&engine->options[i]))
            say_option(&engine->options[i]);
    say("feature done=1");
}

// XBoard counts a mate in one side's moves.
static int score_of(InfoScore score) {
    if (score.kind == INFO_CENTIPAWNS)
        return info_score_value(score);
    const int distance = MATE_SCORE + (min_int(score.value, MATE_SCORE) + 1) / 2;
    return score.kind == INFO_MATES ? distance : -distance;
}

void say_thinking(const UsiEngine *engine, Move expected) {
    static const char *const marks[] = {
        [INFO_EXACT] = "", [INFO_LOWER_BOUND] = "!", [INFO_UPPER_BOUND] = "?"};
    const Info *info = &engine->info;
    if (info->score.kind == INFO_NO_SCORE || info->pv_length == 0)
        return;
    Text line = {0};
    if (expected)
        text_format(&line, " %s", dialect_of_move(expected).text);
    for (int i = 0; i < min_int(info->pv_length, PV_LIMIT); i++)
        text_format(&line, " %s", dialect_of_move(info->pv[i]).text);
    say("%d %d %" PRId64 " %" PRId64 "%s%s", engine->thinking.depth, score_of(info->score),
        usi_engine_elapsed(engine) / 10, engine->thinking.nodes, text_string(&line),
        marks[info->score.bound]);
    text_destroy(&line);
}

void say_verdict(const Verdict *verdict) {
    static const char *const results[] = {
        [BLACK] = "1-0", [WHITE] = "0-1", [COLOR_COUNT] = "1/2-1/2"};
    if (verdict->cause == CAUSE_RESIGNATION)
        say("resign");
    else
        say("%s {%s%s%s}", results[verdict->winner], cause_name(verdict->cause),
            verdict->detail[0] ? ": " : "", verdict->detail);
}

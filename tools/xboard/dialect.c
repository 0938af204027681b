#include "xboard/dialect.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define DIALECT_SQUARE_ARGS(square) 'i' - square_file(square), '9' - square_rank(square)

MoveText dialect_of_move(Move move) {
    MoveText written;
    if (move_is_drop(move))
        snprintf(written.text, sizeof written.text, "%c@%c%c", type_letter(move_dropped_type(move)),
                 DIALECT_SQUARE_ARGS(move_to(move)));
    else
        snprintf(written.text, sizeof written.text, "%c%c%c%c%s",
                 DIALECT_SQUARE_ARGS(move_from(move)), DIALECT_SQUARE_ARGS(move_to(move)),
                 move_promotes(move) ? "+" : "");
    return written;
}

static Square parse_square(const char *at) {
    if (at[0] < 'a' || at[0] > 'i' || at[1] < '1' || at[1] > '9')
        return NO_SQUARE;
    return square_at('i' - at[0], '9' - at[1]);
}

Move dialect_parse_move(StringView word) {
    const char *at = word.start;
    const Square to = word.length == 4 || word.length == 5 ? parse_square(at + 2) : NO_SQUARE;
    if (to == NO_SQUARE)
        return NO_MOVE;
    if (at[1] == '@') {
        const PieceType type = piece_type(sfen_piece_of_letter(at[0]));
        return word.length == 4 && type >= PAWN && type <= GOLD ? move_drop(type, to) : NO_MOVE;
    }
    const Square from = parse_square(at);
    const bool promotes = word.length == 5 && at[4] == '+';
    const bool declines = word.length == 4 || at[4] == '=';
    return from != NO_SQUARE && (promotes || declines) ? move_of(from, to, promotes) : NO_MOVE;
}

bool dialect_parse_position(const char *fen, Position *position, Error *error) {
    const StringView pieces = word_next(&fen);
    const StringView side = word_next(&fen);
    const char *end = pieces.start + pieces.length;
    const char *bracket = memchr(pieces.start, '[', pieces.length);
    if ((!view_is(side, "w") && !view_is(side, "b")) || (bracket && end[-1] != ']'))
        return FAIL(error, "a position is written as BOARD[HANDS] and then w or b");
    const StringView hands = bracket && end - bracket > 2
                                 ? (StringView){bracket + 1, (size_t)(end - bracket - 2)}
                                 : view_of("-");
    Text sfen = {0};
    text_append_bytes(&sfen, pieces.start, (size_t)((bracket ? bracket : end) - pieces.start));
    text_append(&sfen, view_is(side, "w") ? " b " : " w ");
    text_append_bytes(&sfen, hands.start, hands.length);
    const bool ok = sfen_parse(text_string(&sfen), position, error);
    text_destroy(&sfen);
    return ok;
}

// XBoard keeps no more than 512 bytes of a line.
enum { FEATURE_LIMIT = 400, PV_LIMIT = 60 };

enum { MATE_SCORE = 100000 };

void xboard_say(const char *format, ...) {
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
        view_to_int64(view_of(value), &number);
        text_format(text, " -spin %d %d %d", within_int(number), within_int(option->min),
                    within_int(option->max));
        break;
    case ENGINE_OPTION_COMBO:
        for (size_t i = 0; i < option->choice_count; i++)
            text_format(text, "%s%s%s", i == 0 ? " -combo " : " /// ",
                        view_is_any_case(view_of(value), option->choices[i]) ? "*" : "",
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
        if (view_is_any_case(view_of(option->name), names[i]))
            return true;
    return false;
}

// The protocol cannot escape anything, so an option that would be misread is left out.
static void xboard_say_option(const UsiEngineOption *option) {
    Text text = {0};
    format_option(option, &text);
    if (text.length <= FEATURE_LIMIT && !strchr(text.data, '"') && !strchr(option->name, '=') &&
        !strstr(option->name, " -") && !strstr(usi_engine_option_value(option), " -"))
        xboard_say("feature option=\"%s\"", text.data);
    text_destroy(&text);
}

void xboard_say_features(const UsiEngine *engine) {
    char name[100];
    snprintf(name, sizeof name, "%s", text_string(&engine->name));
    for (char *quote; (quote = strchr(name, '"'));)
        *quote = '\'';
    xboard_say("feature myname=\"%s\" variants=\"shogi\"", name);
    xboard_say(
        "feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 memory=1 smp=1");
    xboard_say("feature colors=0 draw=0 nps=0 sigint=0 sigterm=0");
    for (size_t i = 0; i < engine->option_count; i++)
        if (!is_run_by_board(&engine->options[i]))
            xboard_say_option(&engine->options[i]);
    xboard_say("feature done=1");
}

// XBoard counts a mate in one side's moves.
static int score_of(Score score) {
    if (!score_is_decisive(score))
        return score.value;
    const int distance = MATE_SCORE + (score.plies + 1) / 2;
    return score.value > 0 ? distance : -distance;
}

void xboard_say_thinking(const UsiEngine *engine, Move expected) {
    static const char *const marks[] = {
        [INFO_EXACT] = "", [INFO_LOWER_BOUND] = "!", [INFO_UPPER_BOUND] = "?"};
    const Info *info = &engine->info;
    if (info->bound == INFO_NO_SCORE || info->pv_length == 0)
        return;
    Text line = {0};
    if (expected)
        text_format(&line, " %s", dialect_of_move(expected).text);
    for (int i = 0; i < min_int(info->pv_length, PV_LIMIT); i++)
        text_format(&line, " %s", dialect_of_move(info->pv[i]).text);
    xboard_say("%d %d %" PRId64 " %" PRId64 "%s%s", engine->thinking.depth, score_of(info->score),
               usi_engine_elapsed(engine) / 10, engine->thinking.nodes, text_string(&line),
               marks[info->bound]);
    text_destroy(&line);
}

void xboard_say_verdict(Outcome verdict, const char *detail) {
    if (verdict.ending == ENDING_RESIGNATION)
        xboard_say("resign");
    else
        xboard_say("%s {%s%s%s}", result_text(outcome_result(verdict)),
                   referee_ending_name(verdict.ending), *detail ? ": " : "", detail);
}

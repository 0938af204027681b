#include "record/evaluation.h"

#include "record/japanese.h"
#include "record/notation.h"
#include "record/scan.h"

#include <inttypes.h>
#include <string.h>

void evaluation_format_candidate(const Evaluation *evaluation, int rank, const Position *position,
                                 Text *text) {
    if (evaluation->is_analysis)
        text_format(text, "*解析 %d  候補%d", evaluation->engine, rank);
    else
        text_format(text, "*対局 %d", evaluation->engine);
    const int64_t tenths = evaluation->milliseconds / 100;
    if (tenths > 0)
        text_format(text, " 時間 %02" PRId64 ":%02d.%d", tenths / 600, (int)(tenths / 10 % 60),
                    (int)(tenths % 10));
    if (evaluation->depth > 0 || evaluation->selective_depth > 0)
        text_format(text, " 深さ %d", evaluation->depth);
    if (evaluation->selective_depth > 0)
        text_format(text, "/%d", evaluation->selective_depth);
    if (evaluation->nodes > 0)
        text_format(text, " ノード数 %" PRId64, evaluation->nodes);
    text_format(text, " 評価値 %d", evaluation->score.value);
    if (evaluation->line_length > 0 && legality_allows(position, evaluation->line[0])) {
        text_append(text, " 読み筋 ");
        notation_append_line((Notation){.kind = NOTATION_KIF}, position, evaluation->line,
                             evaluation->line_length, NO_MOVE, text);
    }
}

void evaluation_format_comment(const Evaluation *evaluation, const Position *position, Text *text) {
    evaluation_format_candidate(evaluation, 1, position, text);
    if (evaluation->score.plies > 0)
        text_format(text, "\n%c詰み=%s勝ち:%d手", evaluation->is_analysis ? '#' : '*',
                    japanese_side_name(evaluation->score.value > 0 ? BLACK : WHITE, false),
                    evaluation->score.plies);
}

static bool scan_int(const char **cursor, int *value) {
    int64_t wide;
    if (!view_to_int64(word_next(cursor), &wide) || wide < -INT32_MAX || wide > INT32_MAX)
        return false;
    *value = (int)wide;
    return true;
}

// Up to the end of the line, or a "#".
static bool scan_moves(const char **cursor, Position position, Evaluation *evaluation) {
    Move move = NO_MOVE;
    for (*cursor = skip_blanks(*cursor); !strchr("\n#", **cursor); *cursor = skip_blanks(*cursor)) {
        Error unused;
        move = notation_read_next(&position, move, cursor, NULL, &unused);
        if (move == NO_MOVE || evaluation->line_length == MAX_EVALUATION_LINE)
            return false;
        evaluation->line[evaluation->line_length++] = move;
        position_play(&position, move);
    }
    return true;
}

static bool scan_search(const char **at, const Position *position, Evaluation *evaluation) {
    evaluation->is_analysis = scan_take(at, "*解析");
    if (!evaluation->is_analysis && !scan_take(at, "*対局"))
        return false;
    const char *number = *at;
    const bool is_numbered = scan_take(&number, " ") && scan_number(&number, &evaluation->engine);
    *at = is_numbered ? number : *at;
    if (evaluation->is_analysis && !(is_numbered && scan_take(at, "  候補1")))
        return false;
    if (scan_take(at, " 時間 ") && !scan_duration(at, &evaluation->milliseconds))
        return false;
    if (scan_take(at, " 深さ ") && scan_number(at, &evaluation->depth) && scan_take(at, "/"))
        scan_number(at, &evaluation->selective_depth);
    if (scan_take(at, " ノード数 ") && !view_to_int64(word_next(at), &evaluation->nodes))
        return false;
    if (!scan_take(at, " 評価値 ") || !scan_int(at, &evaluation->score.value))
        return false;
    return !scan_take(at, " 読み筋") || scan_moves(at, *position, evaluation);
}

static bool scan_mate(const char *at, int *mate) {
    Color winner;
    if (!(scan_take(&at, "#詰み=") || scan_take(&at, "*詰み=")) ||
        !japanese_scan_side_name(&at, &winner) || !scan_take(&at, "勝ち:") ||
        !scan_number(&at, mate))
        return false;
    *mate = winner == BLACK ? *mate : -*mate;
    return strcmp(at, "手") == 0;
}

static const char *start_of_line(const char *text, const char *within) {
    while (within > text && within[-1] != '\n')
        within--;
    return within;
}

const char *evaluation_parse_comment(const char *comment, const Position *position,
                                     Evaluation *evaluation) {
    const char *end = comment + strlen(comment);
    const char *start = start_of_line(comment, end);
    *evaluation = (Evaluation){0};
    int mate;
    const bool has_mate = start > comment && scan_mate(start, &mate);
    if (has_mate) {
        end = start - 1;
        start = start_of_line(comment, end);
    }
    const char *at = start;
    if (!scan_search(&at, position, evaluation) || skip_blanks(at) != end)
        return NULL;
    if (has_mate && mate != 0)
        evaluation->score = score_of_mate(mate);
    return start;
}

bool evaluation_parse_line(const char *text, const Position *position, Evaluation *evaluation) {
    *evaluation = (Evaluation){0};
    if (!scan_int(&text, &evaluation->score.value) || !scan_moves(&text, *position, evaluation))
        return false;
    return !scan_take(&text, "#") || view_to_int64(word_rest(text), &evaluation->nodes);
}

bool evaluation_has_details(const Evaluation *evaluation) {
    return evaluation->depth || evaluation->selective_depth || evaluation->milliseconds ||
           evaluation->score.plies > 0 || evaluation->is_analysis || evaluation->engine;
}

void evaluation_format_details(const Evaluation *evaluation, Text *text) {
    const struct {
        const char *name;
        int64_t value;
    } details[] = {{"depth", evaluation->depth},          {"seldepth", evaluation->selective_depth},
                   {"time", evaluation->milliseconds},    {"mate", score_mate(evaluation->score)},
                   {"analysis", evaluation->is_analysis}, {"engine", evaluation->engine}};
    const size_t before = text->length;
    for (size_t i = 0; i < COUNT_OF(details); i++)
        if (details[i].value != 0)
            text_format(text, "%s%s %" PRId64, text->length > before ? " " : "", details[i].name,
                        details[i].value);
}

void evaluation_parse_details(const char *text, Evaluation *evaluation) {
    int value;
    for (StringView name; (name = word_next(&text)).length > 0 && scan_int(&text, &value);) {
        if (view_is(name, "depth"))
            evaluation->depth = value;
        else if (view_is(name, "seldepth"))
            evaluation->selective_depth = value;
        else if (view_is(name, "time"))
            evaluation->milliseconds = value;
        else if (view_is(name, "mate") && value != 0)
            evaluation->score = score_of_mate(value);
        else if (view_is(name, "analysis"))
            evaluation->is_analysis = value != 0;
        else if (view_is(name, "engine"))
            evaluation->engine = clamp_int(value, 0, SCAN_NUMBER_LIMIT);
    }
}

#include "client/recording.h"

#include <string.h>

bool reply_evaluation(const UsiEngine *engine, Evaluation *evaluation) {
    const Info *line = thinking_line_of(&engine->thinking, engine->reply.move);
    if (!line || line->bound == INFO_NO_SCORE)
        return false;
    *evaluation =
        (Evaluation){.score = score_for_black(line->score, engine->root.side),
                     .depth = line->depth,
                     .selective_depth = line->seldepth,
                     .nodes = engine->thinking.nodes,
                     .line_length = clamp_int(line->pv_length - 1, 0, MAX_EVALUATION_LINE)};
    // A record judges the position after the move.
    evaluation->score.plies -= evaluation->score.plies > 0;
    for (int i = 0; i < evaluation->line_length; i++)
        evaluation->line[i] = line->pv[i + 1];
    return true;
}

void record_set_conditions(Record *record, const TimeControl controls[COLOR_COUNT], Rules rules) {
    static const char *const keys[] = {HEADER_BLACK_TIME, HEADER_WHITE_TIME};
    static const char *const impasse_points[IMPASSE_RULE_COUNT] = {NULL, "24", "24", "27", "27"};
    char times[COLOR_COUNT][64] = {""};
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        const TimeControl *control = &controls[color];
        // CSA has no form for stages.
        if (time_control_is_set(control) && control->stages[0].moves == 0)
            snprintf(times[color], sizeof times[color], "%.12g+%.12g+%.12g",
                     (double)control->stages[0].time / 1000, (double)control->byoyomi / 1000,
                     (double)control->stages[0].increment / 1000);
    }
    const bool equal = strcmp(times[BLACK], times[WHITE]) == 0;
    for (Color color = BLACK; color < COLOR_COUNT; color++)
        if (times[color][0])
            record_set_header(record, equal ? HEADER_TIME : keys[color], times[color]);
    char limit[16];
    snprintf(limit, sizeof limit, "%d", rules.move_limit);
    if (rules.move_limit > 0)
        record_set_header(record, HEADER_MOVE_LIMIT, limit);
    if (impasse_points[rules.impasse])
        record_set_header(record, HEADER_IMPASSE, impasse_points[rules.impasse]);
}

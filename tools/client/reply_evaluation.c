#include "client/reply_evaluation.h"

bool reply_evaluation(const UsiEngine *engine, Evaluation *evaluation) {
    const Info *line = thinking_line_of(&engine->thinking, engine->reply.move);
    if (!line || line->score.kind == INFO_NO_SCORE)
        return false;
    const int sign = engine->root.side == BLACK ? 1 : -1;
    *evaluation =
        (Evaluation){.score = sign * info_score_value(line->score),
                     .depth = line->depth,
                     .selective_depth = line->seldepth,
                     .nodes = engine->thinking.nodes,
                     .line_length = clamp_int(line->pv_length - 1, 0, MAX_EVALUATION_LINE)};
    if (line->score.kind != INFO_CENTIPAWNS)
        evaluation->mate = (evaluation->score > 0 ? 1 : -1) * max_int(line->score.value - 1, 0);
    for (int i = 0; i < evaluation->line_length; i++)
        evaluation->line[i] = line->pv[i + 1];
    return true;
}

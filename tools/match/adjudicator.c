#include "match/adjudicator.h"

#include <stdlib.h>

static void extend(int64_t *run, bool goes_on) {
    *run = goes_on ? *run + 1 : 0;
}

Adjudged adjudicator_judge(Adjudicator *adjudicator, Color mover, InfoScore score) {
    const Adjudication *rules = &adjudicator->rules;
    // A bound counts only if it points the right way.
    const bool centipawns = score.kind == INFO_CENTIPAWNS;
    const bool low =
        score.kind == INFO_IS_MATED || (centipawns && score.value <= -rules->resign_score);
    const bool high =
        score.kind == INFO_MATES || (centipawns && score.value >= rules->resign_score);
    extend(&adjudicator->losing[mover], low && score.bound != INFO_LOWER_BOUND);
    extend(&adjudicator->winning[mover], high && score.bound != INFO_UPPER_BOUND);
    extend(&adjudicator->level,
           centipawns && score.bound == INFO_EXACT && abs(score.value) <= rules->draw_score);
    adjudicator->plies++;

    if (rules->resign_moves > 0 && adjudicator->losing[mover] >= rules->resign_moves &&
        (!rules->two_sided || adjudicator->winning[color_other(mover)] >= rules->resign_moves))
        return ADJUDICATE_LOSS;
    if (rules->draw_plies > 0 && adjudicator->plies >= rules->draw_after &&
        adjudicator->level >= rules->draw_plies)
        return ADJUDICATE_DRAW;
    return ADJUDICATE_NOTHING;
}

#include "train/sample.h"

#include "shogi/movegen.h"

#include <math.h>
#include <string.h>

bool sample_make(Sample *sample, const Position *position, const Label *label, GameResult result,
                 float result_weight) {
    const bool has_score = label->score != SCORE_NONE;
    const bool is_tactical =
        has_score ? label->is_tactical : movegen_is_noisy(position, label->move);
    if (is_tactical || position_in_check(position) ||
        (has_score ? score_is_proven(label->score) : result == RESULT_UNKNOWN))
        return false;

    Feature features[MAX_ACTIVE_FEATURES];
    const int count = features_list(position, features);
    if (count > SAMPLE_FEATURES)
        return false;
    *sample = (Sample){.count = (uint8_t)count,
                       .side = (uint8_t)position->side,
                       .kings = {position->kings[BLACK], position->kings[WHITE]}};
    memcpy(sample->features, features, (size_t)count * sizeof(Feature));

    const bool mover_won = (result == RESULT_BLACK_WINS) == (position->side == BLACK);
    const float outcome = result == RESULT_DRAW ? 0.5F : (float)mover_won;
    const float expected = 1 / (1 + expf((float)-label->score / CENTIPAWNS_PER_LOGIT));
    const float weight = !has_score ? 1 : result == RESULT_UNKNOWN ? 0 : result_weight;
    sample->target = weight * outcome + (1 - weight) * expected;
    return true;
}

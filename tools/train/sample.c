#include "train/sample.h"

#include "shogi/movegen.h"

#include <math.h>
#include <string.h>

bool sample_set(Sample *sample, const Position *position, float target) {
    Feature features[MAX_ACTIVE_FEATURES];
    const int count = features_list(position, features);
    if (count > SAMPLE_FEATURES)
        return false;
    *sample = (Sample){.target = target,
                       .count = (uint8_t)count,
                       .side = (uint8_t)position->side,
                       .kings = {position->kings[BLACK], position->kings[WHITE]}};
    memcpy(sample->features, features, (size_t)count * sizeof(Feature));
    return true;
}

bool sample_is_telling(const Position *position, const Label *label, GameResult result) {
    if (position_in_check(position))
        return false;
    if (label->score == SCORE_NONE)
        return result != RESULT_UNKNOWN && !movegen_is_noisy(position, label->move);
    return !label->is_tactical && !score_is_proven(label->score);
}

void sample_targets(const LabelledGame *game, TargetRecipe recipe, float *targets) {
    const float result_weight = game->result == RESULT_UNKNOWN ? 0 : recipe.result_weight;
    bool has_later = false;
    float later = 0; // for the mover at `i`
    for (size_t i = game->length; i-- > 0; later = 1 - later) {
        const bool black_moves = (game->start.side + i) % 2 == BLACK;
        const bool mover_won = (game->result == RESULT_BLACK_WINS) == black_moves;
        targets[i] = game->result == RESULT_DRAW ? 0.5F : (float)mover_won;
        if (game->labels[i].score == SCORE_NONE)
            continue;
        const float own = 1 / (1 + expf((float)-game->labels[i].score / CENTIPAWNS_PER_LOGIT));
        later = has_later ? own + recipe.foresight * (later - own) : own;
        has_later = true;
        targets[i] = later + result_weight * (targets[i] - later);
    }
}

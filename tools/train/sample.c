#include "train/sample.h"

#include "os/random.h"
#include "shogi/movegen.h"

#include <math.h>

bool sample_set(Sample *sample, const Position *position, float target) {
    *sample = (Sample){placement_of(position),
                       (uint8_t)position->side,
                       {position->kings[BLACK], position->kings[WHITE]},
                       .target = target};
    return position_pieces_in_play(position) <= HAND_PLACES;
}

float sample_win_rate(float centipawns) {
    return 1 / (1 + expf(-centipawns / CENTIPAWNS_PER_LOGIT));
}

// A shuffle is these swaps from the first place to the last.
static void swap_with_earlier(Sample *samples, size_t place, uint64_t seed) {
    typedef struct {
        Sample samples[RUN_LENGTH];
    } SampleRun;
    Random random = random_stream(seed, place);
    SampleRun *runs = (SampleRun *)samples;
    SampleRun *other = &runs[random_below(&random, place + 1)];
    const SampleRun run = runs[place];
    runs[place] = *other;
    *other = run;
}

void samples_shuffle(Sample *samples, size_t count, uint64_t seed) {
    for (size_t i = 0; i < count / RUN_LENGTH; i++)
        swap_with_earlier(samples, i, seed);
}

void samples_unshuffle(Sample *samples, size_t count, uint64_t seed) {
    for (size_t i = count / RUN_LENGTH; i-- > 0;)
        swap_with_earlier(samples, i, seed);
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
        const float own = sample_win_rate(game->labels[i].score);
        later = has_later ? own + recipe.foresight * (later - own) : own;
        has_later = true;
        targets[i] = later + result_weight * (targets[i] - later);
    }
}

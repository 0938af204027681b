#include "train/preference.h"

#include "cli/progress.h"
#include "os/memory.h"
#include "search/see.h"
#include "shogi/movegen.h"
#include "train/source.h"

enum {
    CANDIDATES = 16,
    CAPTURE_DEPTH = 6,
    // Beyond this many centipawns either way a comparison has no slope to learn from.
    WIDEST_GAP = 350,
    MAX_PREFERENCES = 16 << 20,
};

typedef struct {
    int score, length;
    Move moves[CAPTURE_DEPTH + 1];
} Sequence;

static Sequence settle(Evaluator *evaluator, Position *position, int depth, int alpha, int beta);

static Sequence settle_after(Evaluator *evaluator, Position *position, Move move, int depth,
                             int alpha, int beta) {
    Undo undo;
    evaluator_push(evaluator, position, move);
    position_make(position, move, &undo);
    Sequence sequence = settle(evaluator, position, depth, -beta, -alpha);
    position_unmake(position, move, &undo);
    evaluator_pop(evaluator);
    sequence.score = -sequence.score;
    sequence.moves[sequence.length++] = move;
    return sequence;
}

// A bare quiescence search. The sequence's moves come last first.
static Sequence settle(Evaluator *evaluator, Position *position, int depth, int alpha, int beta) {
    Sequence best = {.score = evaluator_score(evaluator, position)};
    if (depth == 0 || best.score >= beta)
        return best;
    Move moves[MAX_MOVES];
    for (int i = movegen_noisy(position, moves); i-- > 0 && best.score < beta;) {
        alpha = max_int(alpha, best.score);
        if (best.score + see_gain(position, moves[i]) <= alpha ||
            !see_at_least(position, moves[i], 1))
            continue;
        const Sequence next = settle_after(evaluator, position, moves[i], depth - 1, alpha, beta);
        best = next.score > best.score ? next : best;
    }
    return best;
}

static bool add_leaf(Preference *preference, Position position, const Sequence *sequence) {
    for (int i = sequence->length; i-- > 0;)
        position_play(&position, sequence->moves[i]);
    return sample_set(&preference->leaves[preference->count++], &position, 0);
}

// Keeps the best rivals in falling order, and returns their number.
static int find_rivals(Evaluator *evaluator, Position *position, Move chosen, int chosen_score,
                       Random *random, Sequence rivals[MAX_RIVALS + 1]) {
    Move moves[MAX_MOVES];
    int left = movegen_legal(position, moves);
    int count = 0;
    for (int tried = 0; tried < CANDIDATES && left > 0;) {
        Move *drawn = &moves[random_below(random, (uint64_t)left)];
        const Move move = *drawn;
        *drawn = moves[--left];
        if (move == chosen || !see_at_least(position, move, -WIDEST_GAP))
            continue;
        tried++;
        const int alpha = count == MAX_RIVALS ? rivals[count - 1].score : chosen_score - WIDEST_GAP;
        const int beta = chosen_score + WIDEST_GAP;
        const Sequence rival = settle_after(evaluator, position, move, CAPTURE_DEPTH, alpha, beta);
        if (rival.score <= alpha || rival.score >= beta)
            continue;
        int at = count;
        for (; at > 0 && rivals[at - 1].score < rival.score; at--)
            rivals[at] = rivals[at - 1];
        rivals[at] = rival;
        count = min_int(count + 1, MAX_RIVALS);
    }
    return count;
}

static bool compare(Evaluator *evaluator, Position position, Move move, Random *random,
                    Preference *preference) {
    const Sequence chosen =
        settle_after(evaluator, &position, move, CAPTURE_DEPTH, -SCORE_INFINITE, SCORE_INFINITE);
    Sequence rivals[MAX_RIVALS + 1];
    const int count = find_rivals(evaluator, &position, move, chosen.score, random, rivals);
    *preference = (Preference){.side = (uint8_t)position.side};
    bool ok = count > 0 && add_leaf(preference, position, &chosen);
    for (int i = 0; i < count && ok; i++)
        ok = add_leaf(preference, position, &rivals[i]);

    // Were the true turns kept, the model would learn to favour whoever has just moved.
    const uint8_t turn = (uint8_t)random_below(random, COLOR_COUNT);
    for (int i = 0; i < preference->count; i++)
        preference->leaves[i].side = turn;
    return ok;
}

static void add_game(Preferences *preferences, const LabelledGame *game, const Weights *weights,
                     Evaluator *evaluator, Random *random) {
    Position position = game->start;
    for (size_t i = 0; i < game->length; position_play(&position, game->labels[i++].move)) {
        // Checks are decided by reading, not by shape.
        const Move move = game->labels[i].move;
        if (position_in_check(&position) || position_gives_check(&position, move))
            continue;
        Preference preference;
        evaluator_start(evaluator, weights, kernel_supported(0), &position);
        if (!compare(evaluator, position, move, random, &preference))
            continue;
        preferences->items = memory_grow(preferences->items, &preferences->capacity,
                                         preferences->count + 1, sizeof preference);
        const size_t place = random_below(random, preferences->count + 1);
        preferences->items[preferences->count] = preference;
        preferences->items[preferences->count++] = preferences->items[place];
        preferences->items[place] = preference;
    }
}

static bool read_games(Preferences *preferences, Source *source, const Weights *weights,
                       Random random, Error *error) {
    Evaluator *evaluator = pages_allocate(sizeof *evaluator);
    if (!evaluator)
        memory_exhausted();
    LabelledGame game = {0};
    Progress progress = progress_start(TR_LATER("choices"), 0, 0);
    ReadStatus status;
    while ((status = source_next(source, &game, error)) == READ_GAME &&
           preferences->count < MAX_PREFERENCES) {
        add_game(preferences, &game, weights, evaluator, &random);
        progress_update(&progress, preferences->count, "");
    }
    progress_clear(&progress);
    labelled_game_destroy(&game);
    pages_free(evaluator, sizeof *evaluator);
    if (status == READ_GAME)
        return FAIL(error, "%s: more than the limit of %d choices", source->path, MAX_PREFERENCES);
    return status != READ_FAILED;
}

bool preferences_collect(Preferences *preferences, const char *path, const Model *model,
                         uint64_t seed, Error *error) {
    Source source;
    if (!source_open(&source, path, error))
        return false;
    Weights weights = {0};
    const bool ok = model_export(model, &weights, error) &&
                    read_games(preferences, &source, &weights, (Random){seed}, error);
    weights_destroy(&weights);
    source_close(&source);
    return ok;
}

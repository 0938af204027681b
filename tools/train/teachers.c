#include "train/teachers.h"

#include "eval/weights_file.h"
#include "os/memory.h"
#include "shogi/handicap.h"

#include <string.h>

static bool read_shares(const char *text, int count, double shares[MAX_TEACHERS], Error *error) {
    double total = 0;
    const char *at = text;
    for (int i = 0; i < count; i++) {
        shares[i] = 1;
        if (text) {
            const StringView word = {at, strcspn(at, ",")};
            at += word.length + (at[word.length] == ',');
            if (!view_to_double(word, &shares[i]) || !(shares[i] > 0 && shares[i] < 1e9) ||
                (i + 1 == count && *at))
                return FAIL(error, "--shares needs a number above 0 for each teacher, as in 4,4,1");
        }
        total += shares[i];
    }
    for (int i = 0; i < count; i++)
        shares[i] /= total;
    return true;
}

bool teachers_load(Teachers *teachers, const StringList *paths, const char *shares, Error *error) {
    double parts[MAX_TEACHERS];
    if (paths->count > MAX_TEACHERS)
        return FAIL(error, "more teachers than the limit of %d", MAX_TEACHERS);
    if (!read_shares(shares, (int)paths->count, parts, error))
        return false;
    const Weights *first = &teachers->weights[0];
    for (int i = 0; i < (int)paths->count; i++) {
        Weights *weights = &teachers->weights[i];
        if (!weights_load(weights, paths->items[i], error))
            return false;
        teachers->count++;
        teachers->factors[i] =
            (float)(parts[i] * (double)weights->search_scale * 100 /
                    (double)(first->search_scale * first->fv_scale * first->pawn));
        teachers->key = 31 * teachers->key + weights->checksum + (uint32_t)(parts[i] * 1e6);
    }
    return true;
}

void teachers_destroy(Teachers *teachers) {
    while (teachers->count > 0)
        weights_destroy(&teachers->weights[--teachers->count]);
}

static size_t scorer_size(const Teachers *teachers) {
    return offsetof(TeacherScorer, evaluators) + (size_t)teachers->count * sizeof(Evaluator);
}

TeacherScorer *teacher_scorer_create(const Teachers *teachers) {
    TeacherScorer *scorer = pages_allocate(scorer_size(teachers));
    if (!scorer)
        return NULL;
    scorer->teachers = teachers;
    const Position start = handicap_position(HANDICAP_NONE);
    for (int i = 0; i < teachers->count; i++)
        evaluator_start(&scorer->evaluators[i], &teachers->weights[i], kernel_supported(0), &start);
    return scorer;
}

void teacher_scorer_destroy(TeacherScorer *scorer) {
    if (scorer)
        pages_free(scorer, scorer_size(scorer->teachers));
}

// One teacher sees all the positions before the next does, so that its rows stay in the cache.
void teacher_scorer_score(TeacherScorer *scorer, Position *positions, int count, float *scores) {
    const Teachers *teachers = scorer->teachers;
    memset(scores, 0, (size_t)count * sizeof *scores);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count && pass == 1; i++)
            positions[i] = position_mirrored(&positions[i]);
        for (int teacher = 0; teacher < teachers->count; teacher++) {
            const int passes =
                feature_sets[teachers->weights[teacher].shape.features].mirrors ? 1 : 2;
            Evaluator *evaluator = &scorer->evaluators[teacher];
            for (int i = 0; i < count && pass < passes; i++) {
                evaluator_jump(evaluator, &positions[i]);
                scores[i] += teachers->factors[teacher] / (float)passes *
                             (float)evaluator_output(evaluator, &positions[i]);
            }
        }
    }
}

#include "mate/path.h"

static inline uint64_t position_hash(MateKey key) {
    return key.board + hand_hash(key.hand);
}

static inline size_t bucket_of(MateKey key) {
    return key.board >> 1 & (MATE_PATH_BUCKETS - 1);
}

static inline size_t memo_of(uint64_t position_key) {
    return position_key >> 32 & (MATE_PATH_MEMOS - 1);
}

void mate_path_push(MatePath *path, MateKey key) {
    const uint64_t before = path->length > 0 ? path->steps[path->length - 1].line_key : path->seed;
    int16_t *bucket = &path->buckets[bucket_of(key)];
    path->steps[path->length] = (PathStep){key, hand_hash(before) + position_hash(key), *bucket};
    *bucket = (int16_t)++path->length;
}

void mate_path_pop(MatePath *path) {
    const PathStep *step = &path->steps[--path->length];
    path->buckets[bucket_of(step->key)] = step->same_bucket_at;
}

bool mate_path_find_repetition(const MatePath *path, MateKey key, ProofValue *value) {
    for (int at = path->buckets[bucket_of(key)]; at > 0; at = path->steps[at - 1].same_bucket_at) {
        const MateKey earlier = path->steps[at - 1].key;
        if (earlier.board == key.board && hand_covers(earlier.hand, key.hand)) {
            const int back = path->length - at + 1;
            *value = value_disproven(key.hand, PLIES_ANY);
            value->loop = (LoopDependency){back <= 32 ? UINT32_C(1) << (back - 1) : 0, back};
            return true;
        }
    }
    return false;
}

// How many plies back the last position is that the loop may lean on.
static inline int loop_nearest(LoopDependency loop) {
    return loop.recent ? __builtin_ctz(loop.recent) + 1 : 33;
}

void mate_path_remember_loop(MatePath *path, MateKey key, const ProofValue *value) {
    const uint64_t position_key = position_hash(key);
    path->memos[memo_of(position_key)] =
        (LoopMemo){position_key, path->steps[path->length - loop_nearest(value->loop)].line_key,
                   value->loop, (int16_t)path->length, value->plies};
}

// The same positions, seen from `plies` deeper (or higher, if negative) but still below them all.
static LoopDependency loop_moved(LoopDependency loop, int plies) {
    const uint64_t beyond_bits = loop.reach > 32 ? ~UINT64_C(0) << 32 : 0;
    const int reach = loop.reach + plies;
    uint64_t recent = loop.recent | beyond_bits;
    if (plies >= 0)
        recent = plies < 32 ? recent << plies : 0;
    else
        recent >>= -plies;
    if (reach < 32)
        recent &= (UINT64_C(1) << reach) - 1;
    return (LoopDependency){(uint32_t)recent, reach};
}

bool mate_path_recall_loop(const MatePath *path, MateKey key, int limit, ProofValue *value) {
    const uint64_t position_key = position_hash(key);
    const LoopMemo *memo = &path->memos[memo_of(position_key)];
    if (memo->position_key != position_key || memo->plies < limit)
        return false;
    const int anchor = memo->depth - loop_nearest(memo->loop);
    if (anchor >= path->length || path->steps[anchor].line_key != memo->line_key)
        return false;
    *value = value_disproven(key.hand, memo->plies);
    value->loop = loop_moved(memo->loop, path->length - memo->depth);
    return true;
}

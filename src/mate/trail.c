#include "mate/trail.h"

#include "mate/hands.h"

static inline uint64_t position_hash(Key key) {
    return key.board + hand_hash(key.hand);
}

static inline size_t bucket_of(Key key) {
    return key.board >> 1 & (TRAIL_BUCKETS - 1);
}

static inline size_t memo_of(uint64_t position_key) {
    return position_key >> 32 & (TRAIL_MEMOS - 1);
}

void trail_push(Trail *trail, Key key) {
    const uint64_t before =
        trail->length > 0 ? trail->steps[trail->length - 1].line_key : trail->seed;
    int16_t *bucket = &trail->buckets[bucket_of(key)];
    trail->steps[trail->length] = (Step){key, hand_hash(before) + position_hash(key), *bucket};
    *bucket = (int16_t)++trail->length;
}

void trail_pop(Trail *trail) {
    const Step *step = &trail->steps[--trail->length];
    trail->buckets[bucket_of(step->key)] = step->same_bucket_at;
}

bool trail_find_repetition(const Trail *trail, Key key, Value *value) {
    for (int at = trail->buckets[bucket_of(key)]; at > 0;
         at = trail->steps[at - 1].same_bucket_at) {
        const Key earlier = trail->steps[at - 1].key;
        if (earlier.board == key.board && hand_covers(earlier.hand, key.hand)) {
            const int back = trail->length - at + 1;
            *value = value_disproven(key.hand, PLIES_ANY);
            value->loop = (Loop){back <= 32 ? UINT32_C(1) << (back - 1) : 0, back};
            return true;
        }
    }
    return false;
}

// How many plies back the last position is that the loop may lean on.
static inline int loop_nearest(Loop loop) {
    return loop.recent ? __builtin_ctz(loop.recent) + 1 : 33;
}

void trail_remember_loop(Trail *trail, Key key, const Value *value) {
    const uint64_t position_key = position_hash(key);
    trail->memos[memo_of(position_key)] =
        (LoopMemo){position_key, trail->steps[trail->length - loop_nearest(value->loop)].line_key,
                   value->loop, (int16_t)trail->length, value->plies};
}

// The same positions, seen from `plies` deeper (or higher, if negative) but still below them all.
static Loop loop_moved(Loop loop, int plies) {
    const uint64_t beyond_bits = loop.reach > 32 ? ~UINT64_C(0) << 32 : 0;
    const int reach = loop.reach + plies;
    uint64_t recent = loop.recent | beyond_bits;
    if (plies >= 0)
        recent = plies < 32 ? recent << plies : 0;
    else
        recent >>= -plies;
    if (reach < 32)
        recent &= (UINT64_C(1) << reach) - 1;
    return (Loop){(uint32_t)recent, reach};
}

bool trail_recall_loop(const Trail *trail, Key key, int limit, Value *value) {
    const uint64_t position_key = position_hash(key);
    const LoopMemo *memo = &trail->memos[memo_of(position_key)];
    if (memo->position_key != position_key || memo->plies < limit)
        return false;
    const int anchor = memo->depth - loop_nearest(memo->loop);
    if (anchor >= trail->length || trail->steps[anchor].line_key != memo->line_key)
        return false;
    *value = value_disproven(key.hand, memo->plies);
    value->loop = loop_moved(memo->loop, trail->length - memo->depth);
    return true;
}

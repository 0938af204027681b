#include "search/tt.h"

#include "os/memory.h"
#include "os/thread.h"

#include <string.h>

#define LOAD(place) atomic_load_explicit(&(place), memory_order_relaxed)
#define STORE(place, value) atomic_store_explicit(&(place), value, memory_order_relaxed)

// Where each field starts in an entry's data. Depth is stored plus one, so 0 marks a free slot.
enum { SCORE_AT = 16, DEPTH_AT = 48, BOUND_AT = 56, PV_AT = 58, AGE_AT = 59 };
enum { AGE_MASK = 31 };

bool tt_create(TranspositionTable *tt, size_t megabytes) {
    *tt = (TranspositionTable){.clusters = pages_allocate(megabytes << 20), .epoch = 1};
    tt->count = tt->clusters ? (megabytes << 20) / sizeof(TTCluster) : 0;
    return tt->clusters != NULL;
}

void tt_destroy(TranspositionTable *tt) {
    pages_free(tt->clusters, tt->count * sizeof(TTCluster));
    *tt = (TranspositionTable){0};
}

void tt_clear(TranspositionTable *tt) {
    tt->epoch++;
    tt->age = 0;
}

typedef struct {
    const TranspositionTable *tt;
    size_t parts;
} WipeTask;

static void wipe_part(void *argument, int index) {
    const WipeTask *wipe = argument;
    const size_t first = wipe->tt->count * (size_t)index / wipe->parts;
    const size_t end = wipe->tt->count * (size_t)(index + 1) / wipe->parts;
    memset((void *)(wipe->tt->clusters + first), 0, (end - first) * sizeof(TTCluster));
}

void tt_wipe(TranspositionTable *tt, int threads) {
    thread_run_all(threads, wipe_part, &(WipeTask){tt, (size_t)threads});
    tt_clear(tt);
}

static inline uint32_t check_of(uint64_t key, uint64_t data) {
    return (uint32_t)(key ^ data ^ data >> 32);
}

static inline int depth_of(uint64_t data) {
    return (int)(data >> DEPTH_AT & 0xff) - 1;
}

static inline int searches_since(const TranspositionTable *tt, uint64_t data) {
    return (int)((tt->age - (data >> AGE_AT)) & AGE_MASK);
}

static inline int shift_proven(int score, int plies) {
    if (score == SCORE_NONE || !score_is_proven(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

bool tt_probe(const TranspositionTable *tt, uint64_t key, int ply, TTEntry *entry) {
    TTCluster *cluster = tt_cluster(tt, key);
    if (LOAD(cluster->epoch) == tt->epoch) {
        for (int i = 0; i < CLUSTER_ENTRIES; i++) {
            const uint64_t data = LOAD(cluster->data[i]);
            if (LOAD(cluster->checks[i]) != check_of(key, data) || data == 0)
                continue;
            *entry = (TTEntry){.move = (Move)data,
                               .score = shift_proven((int16_t)(data >> SCORE_AT), -ply),
                               .depth = depth_of(data),
                               .bound = (Bound)(data >> BOUND_AT & 3),
                               .was_pv = data >> PV_AT & 1};
            return true;
        }
    }
    *entry = (TTEntry){.score = SCORE_NONE, .depth = -1};
    return false;
}

// Replacement by depth and age: the slot that holds this position, or else the one whose loss
// matters least.
static inline int choose_slot(const TranspositionTable *tt, TTCluster *cluster, uint64_t key,
                              bool *same) {
    int cheapest = INT32_MAX;
    for (int i = 0; i < CLUSTER_ENTRIES; i++) {
        const uint64_t data = LOAD(cluster->data[i]);
        *same = LOAD(cluster->checks[i]) == check_of(key, data);
        if (*same || data == 0)
            return i;
        const int worth = depth_of(data) + 4 * (AGE_MASK - searches_since(tt, data));
        cheapest = min_int(cheapest, worth * 8 + i);
    }
    return cheapest % 8;
}

void tt_store(const TranspositionTable *tt, uint64_t key, int ply, TTEntry entry) {
    TTCluster *cluster = tt_cluster(tt, key);
    if (LOAD(cluster->epoch) != tt->epoch) {
        for (int i = 0; i < CLUSTER_ENTRIES; i++)
            STORE(cluster->data[i], 0);
        STORE(cluster->epoch, tt->epoch);
    }

    bool same;
    const int slot = choose_slot(tt, cluster, key, &same);
    if (same) {
        const uint64_t old = LOAD(cluster->data[slot]);
        const bool much_shallower = entry.depth + 3 + 2 * entry.was_pv < depth_of(old);
        if (much_shallower && entry.bound != BOUND_EXACT && searches_since(tt, old) == 0)
            return;
        if (entry.move == NO_MOVE)
            entry.move = (Move)old;
    }
    const uint64_t data =
        entry.move | (uint64_t)(uint16_t)shift_proven(entry.score, ply) << SCORE_AT |
        (uint64_t)(entry.depth + 1) << DEPTH_AT | (uint64_t)entry.bound << BOUND_AT |
        (uint64_t)entry.was_pv << PV_AT | (uint64_t)tt->age << AGE_AT;
    STORE(cluster->data[slot], data);
    STORE(cluster->checks[slot], check_of(key, data));
}

int tt_hashfull(const TranspositionTable *tt) {
    int used = 0;
    for (int sample = 0; sample < 1000 / CLUSTER_ENTRIES; sample++) {
        TTCluster *cluster = &tt->clusters[sample];
        for (int i = 0; i < CLUSTER_ENTRIES && LOAD(cluster->epoch) == tt->epoch; i++) {
            const uint64_t data = LOAD(cluster->data[i]);
            used += data != 0 && searches_since(tt, data) == 0;
        }
    }
    return used;
}

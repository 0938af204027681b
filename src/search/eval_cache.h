// The evaluation cache. Re-searches and transpositions bring a third of all positions back soon
// after they were evaluated, most of them leaves that the transposition table does not keep.
#pragma once

#include "os/base.h"

enum { EVAL_CACHE_BITS = 15, EVAL_CACHE_SCORE_BITS = 16 };

typedef struct {
    uint64_t salt;
    uint64_t entries[1 << EVAL_CACHE_BITS]; // the salted key's low bits, above the score
} EvalCache;

// Takes no time, so every search can start afresh, whatever became of the weights.
static inline void eval_cache_clear(EvalCache *cache) {
    cache->salt += 0x9e3779b97f4a7c15;
}

static inline uint64_t *eval_cache_slot(EvalCache *cache, uint64_t key) {
    return &cache->entries[key >> (64 - EVAL_CACHE_BITS)];
}

static inline uint64_t eval_cache_check(const EvalCache *cache, uint64_t key) {
    return (key + cache->salt) << EVAL_CACHE_SCORE_BITS;
}

static inline bool eval_cache_probe(EvalCache *cache, uint64_t key, int *score) {
    const uint64_t rest = *eval_cache_slot(cache, key) ^ eval_cache_check(cache, key);
    *score = (int16_t)rest;
    return rest <= UINT16_MAX;
}

static inline void eval_cache_store(EvalCache *cache, uint64_t key, int score) {
    *eval_cache_slot(cache, key) = eval_cache_check(cache, key) | (uint16_t)score;
}

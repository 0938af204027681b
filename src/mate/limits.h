#pragma once

#include "os/clock.h"

#include <stdatomic.h>

// Any of these ends a search. Zero and NULL set no limit.
typedef struct {
    const atomic_bool *stop;
    uint64_t nodes;
    int64_t deadline; // by clock_milliseconds
} MateLimits;

static inline bool mate_limits_reached(const MateLimits *limits, uint64_t nodes) {
    return (limits->stop && atomic_load_explicit(limits->stop, memory_order_relaxed)) ||
           (limits->nodes && nodes >= limits->nodes) ||
           (limits->deadline && clock_milliseconds() >= limits->deadline);
}

// Leaves the limits for a further search, once one has spent so many nodes.
static inline void mate_limits_spend(MateLimits *limits, uint64_t nodes) {
    if (limits->nodes)
        limits->nodes = limits->nodes > nodes ? limits->nodes - nodes : 1;
}

// Whether a further search is pointless.
static inline bool mate_limits_used_up(const MateLimits *limits) {
    return mate_limits_reached(limits, 1);
}

static inline MateLimits mate_limits_capped(MateLimits limits, uint64_t nodes) {
    if (limits.nodes == 0 || limits.nodes > nodes)
        limits.nodes = nodes;
    return limits;
}

// So many parts of the nodes and of the time that are left.
static inline MateLimits mate_limits_part(MateLimits limits, int parts, int whole) {
    limits.nodes -= limits.nodes / (uint64_t)whole * (uint64_t)(whole - parts);
    if (limits.deadline)
        limits.deadline -= (limits.deadline - clock_milliseconds()) / whole * (whole - parts);
    return limits;
}

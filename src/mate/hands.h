// Arithmetic on whole hands, all piece types at once.
#pragma once

#include "shogi/types.h"

#define HAND_TOP_BITS UINT64_C(0x8080808080808080)

// More of every type than a position can have, with room to add one.
#define HAND_OF_PLENTY UINT64_C(0x4040404040404000)

// All ones in the byte of each type of which `a` has at least as many as `b`.
static inline Hand hand_where_at_least(Hand a, Hand b) {
    return ((((a | HAND_TOP_BITS) - b) & HAND_TOP_BITS) >> 7) * 0xff;
}

static inline Hand hand_max(Hand a, Hand b) {
    const Hand from_a = hand_where_at_least(a, b);
    return (a & from_a) | (b & ~from_a);
}

static inline Hand hand_min(Hand a, Hand b) {
    const Hand from_b = hand_where_at_least(a, b);
    return (b & from_b) | (a & ~from_b);
}

// No count goes below zero.
static inline Hand hand_less(Hand hand, Hand taken) {
    return hand_max(hand, taken) - taken;
}

// All ones in the byte of the type.
static inline Hand hand_mask(PieceType type) {
    return hand_one(type) * 0xff;
}

static inline int hand_size(Hand hand) {
    return (int)(hand * UINT64_C(0x0101010101010101) >> 56);
}

static inline uint64_t hand_hash(Hand hand) {
    const Uint128 product = (Uint128)hand * UINT64_C(0x9e3779b97f4a7c15);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * UINT64_C(0xbf58476d1ce4e5b9);
}

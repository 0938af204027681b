// Every tunable number of the search. Margins are centipawns; reductions are 1/1024 of a ply,
// and the mate solver's share is 1/1024 of the nodes.
#pragma once

#include "os/text.h"

// X(name, default, minimum, maximum)
#define TUNABLES(X)                                                                                \
    X(aspiration_window, 40, 8, 100)                                                               \
    X(reverse_futility_depth, 9, 0, 16)                                                            \
    X(reverse_futility_margin, 123, 30, 300)                                                       \
    X(reverse_futility_improving, 76, 0, 300)                                                      \
    X(razor_margin, 295, 100, 1500)                                                                \
    X(null_reduction, 3819, 2000, 6000)                                                            \
    X(null_reduction_per_depth, 246, 100, 600)                                                     \
    X(null_margin_per_reduction, 193, 100, 800)                                                    \
    X(probcut_margin, 131, 100, 800)                                                               \
    X(move_count_base, 7, 1, 16)                                                                   \
    X(move_count_per_depth, 22, 4, 48)                                                             \
    X(futility_base, 134, 0, 600)                                                                  \
    X(futility_per_depth, 142, 40, 400)                                                            \
    X(history_prune_per_depth, 3450, 500, 12000)                                                   \
    X(quiet_exchange_margin, 32, 5, 150)                                                           \
    X(noisy_exchange_margin, 275, 50, 600)                                                         \
    X(singular_depth, 6, 4, 10)                                                                    \
    X(singular_margin, 27, 8, 96)                                                                  \
    X(double_extension_margin, 56, 0, 200)                                                         \
    X(check_extension_exchange, -294, -1500, 500)                                                  \
    X(reduction_base, 870, 0, 2000)                                                                \
    X(reduction_slope, 233, 100, 400)                                                              \
    X(reduction_noisy, 805, 0, 2500)                                                               \
    X(reduction_principal, 1269, 0, 2500)                                                          \
    X(reduction_cut_node, 1384, 0, 3000)                                                           \
    X(reduction_not_improving, 595, 0, 2000)                                                       \
    X(reduction_check, 1187, 0, 2500)                                                              \
    X(reduction_near_king, 688, 0, 2000)                                                           \
    X(reduction_noisy_hash_move, 470, 0, 2000)                                                     \
    X(reduction_many_cuts, 617, 0, 2000)                                                           \
    X(reduction_history, 95, 20, 300)                                                              \
    X(hindsight_deeper, 69, -300, 300)                                                             \
    X(hindsight_shallower, 283, 0, 800)                                                            \
    X(deeper_margin, 78, 0, 250)                                                                   \
    X(bonus_per_depth, 229, 50, 500)                                                               \
    X(bonus_limit, 1620, 500, 4000)                                                                \
    X(penalty_per_depth, 227, 50, 500)                                                             \
    X(surprise_per_depth, 172, 0, 400)                                                             \
    X(table_bonus_per_depth, 200, 0, 400)                                                          \
    X(gain_bonus, 42, 0, 160)                                                                      \
    X(gain_offset, 110, -100, 300)                                                                 \
    X(order_flight, 2726, 0, 10000)                                                                \
    X(order_attacked, 1739, 0, 10000)                                                              \
    X(order_loose, 8278, 0, 20000)                                                                 \
    X(order_threat, 3451, 0, 10000)                                                                \
    X(order_promotion, 2990, 0, 10000)                                                             \
    X(order_noisy_slack, 43, 0, 128)                                                               \
    X(correction_weight, 33, 0, 200)                                                               \
    X(mate_share, 32, 0, 256)                                                                      \
    X(quiescence_futility, 253, 0, 700)                                                            \
    X(quiescence_exchange, -31, -400, 100)

typedef struct {
#define DECLARE(name, value, min, max) int name;
    TUNABLES(DECLARE)
#undef DECLARE
} Tuning;

typedef struct {
    const char *name;
    int value, min, max;
    size_t offset;
} Tunable;

// Ended by {0}.
extern const Tunable tunables[];

// NULL if there is none.
const Tunable *tunable_named(Word name);

Tuning tuning_defaults(void);

static inline int *tuning_field(Tuning *tuning, const Tunable *tunable) {
    return (int *)((char *)tuning + tunable->offset);
}

// Every tunable number of the search. Margins are centipawns; reductions are 1/1024 of a ply,
// and the mate solver's share is 1/1024 of the nodes.
#pragma once

#include "os/text.h"

// X(name, default, minimum, maximum)
#define TUNABLES(X)                                                                                \
    X(aspiration_window, 32, 8, 100)                                                               \
    X(reverse_futility_depth, 9, 0, 16)                                                            \
    X(reverse_futility_margin, 110, 30, 300)                                                       \
    X(reverse_futility_improving, 90, 0, 300)                                                      \
    X(razor_margin, 500, 100, 1500)                                                                \
    X(null_reduction, 3900, 2000, 6000)                                                            \
    X(null_reduction_per_depth, 300, 100, 600)                                                     \
    X(null_margin_per_reduction, 300, 100, 800)                                                    \
    X(probcut_margin, 280, 100, 800)                                                               \
    X(move_count_base, 4, 1, 16)                                                                   \
    X(move_count_per_depth, 16, 4, 48)                                                             \
    X(futility_base, 180, 0, 600)                                                                  \
    X(futility_per_depth, 150, 40, 400)                                                            \
    X(history_prune_per_depth, 3500, 500, 12000)                                                   \
    X(quiet_exchange_margin, 35, 5, 150)                                                           \
    X(noisy_exchange_margin, 220, 50, 600)                                                         \
    X(singular_depth, 6, 4, 10)                                                                    \
    X(singular_margin, 28, 8, 96)                                                                  \
    X(double_extension_margin, 35, 0, 200)                                                         \
    X(check_extension_exchange, 0, -1500, 500)                                                     \
    X(reduction_base, 700, 0, 2000)                                                                \
    X(reduction_slope, 215, 100, 400)                                                              \
    X(reduction_noisy, 900, 0, 2500)                                                               \
    X(reduction_principal, 1000, 0, 2500)                                                          \
    X(reduction_cut_node, 1300, 0, 3000)                                                           \
    X(reduction_not_improving, 600, 0, 2000)                                                       \
    X(reduction_check, 900, 0, 2500)                                                               \
    X(reduction_near_king, 600, 0, 2000)                                                           \
    X(reduction_noisy_hash_move, 600, 0, 2000)                                                     \
    X(reduction_many_cuts, 700, 0, 2000)                                                           \
    X(reduction_history, 110, 20, 300)                                                             \
    X(hindsight_deeper, 30, -300, 300)                                                             \
    X(hindsight_shallower, 220, 0, 800)                                                            \
    X(deeper_margin, 70, 0, 250)                                                                   \
    X(bonus_per_depth, 220, 50, 500)                                                               \
    X(bonus_limit, 2000, 500, 4000)                                                                \
    X(penalty_per_depth, 200, 50, 500)                                                             \
    X(surprise_per_depth, 100, 0, 400)                                                             \
    X(gain_bonus, 48, 0, 160)                                                                      \
    X(gain_offset, 100, -100, 300)                                                                 \
    X(order_flight, 2000, 0, 10000)                                                                \
    X(order_attacked, 2000, 0, 10000)                                                              \
    X(order_loose, 4000, 0, 20000)                                                                 \
    X(order_threat, 2000, 0, 10000)                                                                \
    X(order_promotion, 2000, 0, 10000)                                                             \
    X(correction_weight, 64, 0, 200)                                                               \
    X(mate_share, 32, 0, 256)                                                                      \
    X(quiescence_futility, 200, 0, 700)                                                            \
    X(quiescence_exchange, -60, -400, 100)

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

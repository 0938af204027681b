// Every tunable number of the search. Margins are centipawns; reductions are 1/1024 of a ply,
// and the mate solver's share is 1/1024 of the nodes.
#pragma once

#include "os/text.h"

// X(name, default, minimum, maximum)
#define TUNABLES(X)                                                                                \
    X(aspiration_window, 52, 8, 100)                                                               \
    X(reverse_futility_depth, 9, 0, 16)                                                            \
    X(reverse_futility_margin, 134, 30, 300)                                                       \
    X(reverse_futility_improving, 76, 0, 300)                                                      \
    X(razor_margin, 295, 100, 1500)                                                                \
    X(null_reduction, 4250, 2000, 6000)                                                            \
    X(null_reduction_per_depth, 246, 100, 600)                                                     \
    X(null_margin_per_reduction, 193, 100, 800)                                                    \
    X(probcut_margin, 131, 100, 800)                                                               \
    X(move_count_base, 7, 1, 16)                                                                   \
    X(move_count_per_depth, 24, 4, 48)                                                             \
    X(futility_base, 134, 0, 600)                                                                  \
    X(futility_per_depth, 154, 40, 400)                                                            \
    X(history_prune_per_depth, 3450, 500, 12000)                                                   \
    X(history_prune_per_lag, 16, 0, 48)                                                            \
    X(usual_lag, 165, 0, 400)                                                                      \
    X(quiet_exchange_margin, 38, 5, 150)                                                           \
    X(noisy_exchange_margin, 275, 50, 600)                                                         \
    X(singular_depth, 6, 4, 10)                                                                    \
    X(singular_margin, 27, 8, 96)                                                                  \
    X(double_extension_margin, 44, 0, 200)                                                         \
    X(check_extension_exchange, -360, -1500, 500)                                                  \
    X(reduction_base, 760, 0, 2000)                                                                \
    X(reduction_slope, 223, 100, 400)                                                              \
    X(reduction_noisy, 1050, 0, 2500)                                                              \
    X(reduction_principal, 1269, 0, 2500)                                                          \
    X(reduction_cut_node, 1384, 0, 3000)                                                           \
    X(reduction_not_improving, 595, 0, 2000)                                                       \
    X(reduction_check, 1187, 0, 2500)                                                              \
    X(reduction_near_king, 560, 0, 2000)                                                           \
    X(reduction_noisy_hash_move, 470, 0, 2000)                                                     \
    X(reduction_many_cuts, 617, 0, 2000)                                                           \
    X(reduction_history, 86, 20, 300)                                                              \
    X(reduction_setting, 70, 0, 200)                                                               \
    X(reduction_noisy_history, 190, 0, 400)                                                        \
    X(noisy_history_offset, 3000, 0, 8000)                                                         \
    X(hindsight_deeper, 69, -300, 300)                                                             \
    X(hindsight_shallower, 283, 0, 800)                                                            \
    X(deeper_margin, 78, 0, 250)                                                                   \
    X(shallower_margin, 20, 0, 75)                                                                 \
    X(bonus_per_depth, 280, 50, 500)                                                               \
    X(bonus_limit, 1620, 500, 4000)                                                                \
    X(penalty_per_depth, 180, 50, 500)                                                             \
    X(surprise_per_depth, 220, 0, 400)                                                             \
    X(table_bonus_per_depth, 200, 0, 400)                                                          \
    X(gain_bonus, 42, 0, 160)                                                                      \
    X(gain_offset, 110, -100, 300)                                                                 \
    X(order_flight, 2726, 0, 10000)                                                                \
    X(order_attacked, 1739, 0, 10000)                                                              \
    X(order_loose, 8278, 0, 20000)                                                                 \
    X(order_threat, 3451, 0, 10000)                                                                \
    X(order_promotion, 2990, 0, 10000)                                                             \
    X(order_noisy_slack, 43, 0, 128)                                                               \
    X(correction_weight, 35, 0, 200)                                                               \
    X(mate_share, 32, 0, 256)                                                                      \
    X(quiescence_futility, 253, 0, 700)                                                            \
    X(quiescence_slack, 150, 0, 500)                                                               \
    X(quiescence_exchange, 20, -400, 100)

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
const Tunable *tunable_named(StringView name);

Tuning tuning_defaults(void);

static inline int *tuning_field(Tuning *tuning, const Tunable *tunable) {
    return (int *)((char *)tuning + tunable->offset);
}

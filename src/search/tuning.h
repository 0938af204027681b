// Every tunable number of the search. Margins are in the search's unit of score. Reductions are
// 1/1024 of a ply, logits 1/1024, learning rates 1/4096, and the mate solver's share 1/1024 of the
// nodes.
#pragma once

#include "os/text.h"

// X(name, default, minimum, maximum)
#define TUNABLES(X)                                                                                \
    X(aspiration_window, 55, 8, 100)                                                               \
    X(root_reduction, -2300, -5000, 1000)                                                          \
    X(root_reduction_slope, 223, 100, 400)                                                         \
    X(reverse_futility_depth, 9, 0, 16)                                                            \
    X(reverse_futility_base, 60, 0, 200)                                                           \
    X(reverse_futility_margin, 85, 30, 300)                                                        \
    X(reverse_futility_improving, 76, 0, 300)                                                      \
    X(razor_margin, 330, 100, 1500)                                                                \
    X(null_reduction, 6000, 2000, 8000)                                                            \
    X(null_reduction_per_depth, 246, 100, 600)                                                     \
    X(null_margin_per_reduction, 193, 100, 800)                                                    \
    X(probcut_margin, 131, 100, 800)                                                               \
    X(move_count_base, 7, 1, 16)                                                                   \
    X(move_count_per_depth, 28, 4, 64)                                                             \
    X(least_logit, -3700, -6000, -2000)                                                            \
    X(least_logit_per_depth, 850, 200, 2000)                                                       \
    X(least_logit_principal, 600, 0, 2000)                                                         \
    X(least_logit_cut_node, 600, 0, 2000)                                                          \
    X(least_logit_noisy, 500, 0, 2000)                                                             \
    X(hopeless_margin, 1200, 0, 3000)                                                              \
    X(futility_base, 120, 0, 600)                                                                  \
    X(futility_per_depth, 140, 40, 400)                                                            \
    X(usual_lag, 165, 0, 400)                                                                      \
    X(quiet_exchange_margin, 38, 5, 150)                                                           \
    X(noisy_exchange_margin, 275, 50, 600)                                                         \
    X(singular_depth, 5, 4, 10)                                                                    \
    X(singular_margin, 34, 8, 96)                                                                  \
    X(singular_share, 8, 0, 24)                                                                    \
    X(double_extension_margin, 100, 0, 300)                                                        \
    X(check_extension_exchange, -360, -1500, 500)                                                  \
    X(check_extension_logit, -1500, -5000, 1000)                                                   \
    X(check_extension_moves, 4, 1, 16)                                                             \
    X(check_extension_share, 2, 0, 16)                                                             \
    X(reduction_base, 300, -1000, 2000)                                                            \
    X(reduction_slope, 180, 50, 400)                                                               \
    X(reduction_doubt, 280, 0, 800)                                                                \
    X(reduction_doubt_slope, 240, 0, 500)                                                          \
    X(reduction_noisy_doubt_slope, 120, 0, 500)                                                    \
    X(reduction_noisy, 700, 0, 2500)                                                               \
    X(reduction_principal, 1269, 0, 2500)                                                          \
    X(reduction_promising, 800, 0, 2000)                                                           \
    X(reduction_cut_node, 1200, 0, 3000)                                                           \
    X(reduction_check, 650, 0, 2500)                                                               \
    X(reduction_noisy_hash_move, 470, 0, 2000)                                                     \
    X(reduction_many_cuts, 700, 0, 2000)                                                           \
    X(hindsight_deeper, 69, -300, 300)                                                             \
    X(hindsight_shallower, 283, 0, 800)                                                            \
    X(deeper_margin, 78, 0, 250)                                                                   \
    X(shallower_margin, 20, 0, 75)                                                                 \
    X(learning_rate, 450, 100, 1200)                                                               \
    X(learning_rate_tactics, 150, 20, 400)                                                         \
    X(learning_rate_node, 60, 10, 200)                                                             \
    X(order_promotion, 1500, 0, 10000)                                                             \
    X(order_noisy_slack, 43, 0, 128)                                                               \
    X(correction_weight, 35, 0, 200)                                                               \
    X(mate_share, 32, 0, 256)                                                                      \
    X(quiescence_futility, 253, 0, 700)                                                            \
    X(quiescence_slack, 150, 0, 500)                                                               \
    X(quiescence_exchange, -80, -400, 100)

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

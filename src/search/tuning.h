// Every tunable number of the search. Margins are in the search's unit of score. Reductions are
// 1/1024 of a ply, logits 1/1024, learning rates 1/4096, and the mate solver's share 1/1024 of the
// nodes.
#pragma once

#include "os/text.h"

// X(name, default, minimum, maximum)
#define TUNABLES(X)                                                                                \
    X(aspiration_window, 46, 8, 100)                                                               \
    X(root_reduction, -1820, -5000, 1000)                                                          \
    X(root_reduction_slope, 185, 100, 400)                                                         \
    X(reverse_futility_depth, 9, 0, 16)                                                            \
    X(reverse_futility_base, 70, 0, 200)                                                           \
    X(reverse_futility_margin, 88, 30, 300)                                                        \
    X(reverse_futility_improving, 80, 0, 300)                                                      \
    X(razor_margin, 265, 100, 1500)                                                                \
    X(null_reduction, 6420, 2000, 8000)                                                            \
    X(null_reduction_per_depth, 275, 100, 600)                                                     \
    X(null_margin_per_reduction, 180, 100, 800)                                                    \
    X(probcut_margin, 150, 50, 800)                                                                \
    X(move_count_base, 9, 1, 16)                                                                   \
    X(move_count_per_depth, 22, 4, 64)                                                             \
    X(least_logit, -3850, -6000, -2000)                                                            \
    X(least_logit_per_depth, 900, 200, 2000)                                                       \
    X(least_logit_principal, 850, 0, 2000)                                                         \
    X(least_logit_cut_node, 1400, 0, 2000)                                                         \
    X(least_logit_noisy, 325, 0, 2000)                                                             \
    X(least_logit_check, 350, 0, 2000)                                                             \
    X(hopeless_margin, 850, 0, 3000)                                                               \
    X(futility_base, 135, 0, 600)                                                                  \
    X(futility_per_depth, 170, 40, 400)                                                            \
    X(futility_per_logit, 20, 0, 100)                                                              \
    X(usual_lag, 170, 0, 400)                                                                      \
    X(quiet_exchange_margin, 27, 5, 150)                                                           \
    X(quiet_exchange_per_logit, 60, 0, 200)                                                        \
    X(noisy_exchange_margin, 410, 50, 600)                                                         \
    X(noisy_exchange_per_logit, 50, 0, 200)                                                        \
    X(singular_depth, 5, 4, 10)                                                                    \
    X(singular_margin, 42, 8, 96)                                                                  \
    X(singular_margin_was_pv, 26, 0, 64)                                                           \
    X(singular_share, 11, 0, 24)                                                                   \
    X(double_extension_margin, 115, 0, 300)                                                        \
    X(check_extension_exchange, -480, -1500, 500)                                                  \
    X(check_extension_logit, -1650, -5000, 1000)                                                   \
    X(check_extension_moves, 4, 1, 16)                                                             \
    X(check_extension_share, 4, 0, 16)                                                             \
    X(reduction_base, 0, -1000, 2000)                                                              \
    X(reduction_slope, 140, 50, 400)                                                               \
    X(reduction_doubt, 390, 0, 800)                                                                \
    X(reduction_doubt_slope, 240, 0, 500)                                                          \
    X(reduction_noisy_doubt_slope, 200, 0, 500)                                                    \
    X(reduction_noisy, 575, 0, 2500)                                                               \
    X(reduction_principal, 1050, 0, 2500)                                                          \
    X(reduction_promising, 975, 0, 2000)                                                           \
    X(reduction_cut_node, 1550, 0, 3000)                                                           \
    X(reduction_no_hash_move, 300, 0, 2000)                                                        \
    X(reduction_check, 1200, 0, 2500)                                                              \
    X(reduction_noisy_hash_move, 585, 0, 2000)                                                     \
    X(reduction_many_cuts, 830, 0, 2000)                                                           \
    X(reduction_relief, 15, 0, 32)                                                                 \
    X(hindsight_deeper, 110, -300, 300)                                                            \
    X(hindsight_shallower, 200, 0, 800)                                                            \
    X(deeper_margin, 110, 0, 250)                                                                  \
    X(shallower_margin, 27, 0, 75)                                                                 \
    X(learning_rate, 650, 100, 1200)                                                               \
    X(learning_rate_tactics, 195, 20, 400)                                                         \
    X(learning_rate_node, 90, 10, 200)                                                             \
    X(learning_deep_success, 6, 0, 12)                                                             \
    X(order_promotion, 1500, 0, 10000)                                                             \
    X(order_noisy_slack, 38, 0, 128)                                                               \
    X(correction_weight, 38, 0, 200)                                                               \
    X(mate_share, 45, 0, 256)                                                                      \
    X(quiescence_futility, 205, 0, 700)                                                            \
    X(quiescence_slack, 290, 0, 500)                                                               \
    X(quiescence_check_margin, 400, 0, 1000)                                                       \
    X(quiescence_exchange, -105, -400, 100)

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

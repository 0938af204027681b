// The table, the evaluation cache and exchanges.
#include "os/memory.h"
#include "os/thread.h"
#include "search/eval_cache.h"
#include "search/see.h"
#include "search/tt.h"
#include "support/check.h"
#include "support/positions.h"

#include <stdlib.h>

TEST(the_table_keeps_entries_and_counts_mates_from_the_position) {
    TranspositionTable table;
    CHECK(tt_create(&table, 1));
    tt_store(&table, 0x1234, 3, (TTEntry){777, score_win_in(8), 9, BOUND_LOWER, true});
    TTEntry entry;
    CHECK(!tt_probe(&table, 0x1235, 3, &entry));
    CHECK(tt_probe(&table, 0x1234, 5, &entry));
    CHECK(entry.move == 777 && entry.depth == 9 && entry.was_pv);
    CHECK(entry.bound == BOUND_LOWER && entry.score == score_win_in(10));

    // Shallow entries crowd one another out, not the deep one.
    for (uint64_t key = 1; key < 100; key++)
        tt_store(&table, key, 0, (TTEntry){0, 0, 1, BOUND_UPPER, false});
    CHECK(tt_probe(&table, 0x1234, 0, &entry));
    tt_clear(&table);
    CHECK(!tt_probe(&table, 0x1234, 0, &entry));
    CHECK_INT(tt_hashfull(&table), 0);
    tt_destroy(&table);
}

typedef struct {
    TranspositionTable table;
    atomic_int hits, torn;
} Contest;

// All keys share one cluster, and every field of an entry follows from its key.
static void contend(void *argument, int index) {
    Contest *contest = argument;
    Random random = {(uint64_t)index};
    for (int i = 0; i < 100000; i++) {
        const int n = (int)random_below(&random, 12);
        const uint64_t key = (uint32_t)random_next(&(Random){(uint64_t)n});
        TTEntry entry;
        if (tt_probe(&contest->table, key, 0, &entry)) {
            contest->hits++;
            contest->torn +=
                entry.move != n + 1 || entry.score != 100 * n || entry.depth != 1 + n % 3;
        }
        tt_store(&contest->table, key, 0,
                 (TTEntry){(Move)(n + 1), 100 * n, 1 + n % 3, BOUND_EXACT, false});
    }
}

TEST(threads_never_read_a_torn_entry) {
    Contest contest = {0};
    CHECK(tt_create(&contest.table, 1));
    thread_run_all(4, contend, &contest);
    CHECK(contest.hits > 1000);
    CHECK_INT(contest.torn, 0);
    tt_destroy(&contest.table);
}

TEST(the_evaluation_cache_keeps_scores_until_it_is_cleared) {
    EvalCache *cache = memory_zeroed(1, sizeof *cache);
    Random random = {3};
    for (int score = -EVAL_LIMIT; score <= EVAL_LIMIT; score += 100) {
        const uint64_t key = random_next(&random);
        int found;
        eval_cache_store(cache, key, score);
        CHECK(eval_cache_probe(cache, key, &found) && found == score);
        CHECK(!eval_cache_probe(cache, key ^ UINT64_C(1) << random_below(&random, 48), &found));
        eval_cache_clear(cache);
        CHECK(!eval_cache_probe(cache, key, &found));
    }
    free(cache);
}

static void check_exchange(const char *sfen, const char *name, int expected) {
    const Position position = position_from(sfen);
    const Move move = move_from_text(&position, name);
    CHECK_THAT(see_at_least(&position, move, expected) &&
                   !see_at_least(&position, move, expected + 1),
               "%s in %s is not worth %d", name, sfen, expected);
}

TEST(exchanges_follow_recaptures_batteries_pins_and_kings) {
    const int pawn = see_value(PAWN);
    const int gold = see_value(GOLD);
    const int rook = see_value(ROOK);
    const int lance = see_value(LANCE);
    check_exchange("k8/9/9/4p4/9/9/9/4R4/K8 b - 1", "5h5d", pawn);
    check_exchange("k8/9/4g4/4p4/9/9/9/4R4/K8 b - 1", "5h5d", pawn - rook);
    check_exchange("k8/9/4g4/4p4/9/9/9/4R4/K3L4 b - 1", "5h5d", pawn - rook + gold);
    check_exchange("k8/9/4g4/4p4/9/9/9/4L4/K3R4 b - 1", "5h5d", pawn);
    check_exchange("9/9/k3g3R/4p4/9/9/9/4L4/K8 b - 1", "5h5d", pawn);
    check_exchange("9/9/4k4/4p4/9/9/9/4L4/K8 b - 1", "5h5d", pawn - lance);
    check_exchange("9/9/4k4/4p4/9/9/9/4R4/K3L4 b - 1", "5h5d", pawn);
    check_exchange("k8/9/4p4/9/9/9/9/9/K8 b G 1", "G*5d", -gold);
    check_exchange("k8/9/9/4P4/9/9/9/9/K8 b - 1", "5d5c+", see_value(TOKIN) - pawn);
}

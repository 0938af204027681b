#include "mate/path.h"
#include "os/memory.h"
#include "support/check.h"

#include <stdlib.h>

static MateKey key_of(int number) {
    return (MateKey){(uint64_t)number * UINT64_C(0x9e3779b97f4a7c15), hand_one(PAWN)};
}

static void push_keys(MatePath *path, int first, int end) {
    for (int i = first; i < end; i++)
        mate_path_push(path, key_of(i));
}

static void pop_to(MatePath *path, int length) {
    while (path->length > length)
        mate_path_pop(path);
}

TEST(a_return_with_no_more_in_hand_is_a_repetition) {
    MatePath *path = memory_zeroed(1, sizeof *path);
    push_keys(path, 1, 7);
    ProofValue value;
    CHECK(mate_path_find_repetition(path, (MateKey){key_of(3).board, 0}, &value));
    CHECK(value_is_disproven(&value) && value.loop.reach == 4);
    CHECK(!mate_path_find_repetition(path, (MateKey){key_of(3).board, hand_one(GOLD)}, &value));
    pop_to(path, 2);
    CHECK(!mate_path_find_repetition(path, key_of(3), &value));
    free(path);
}

// For repetitions near and far, and from either side of the width of the bits.
TEST(a_loop_is_recalled_only_below_the_position_that_it_leans_on) {
    MatePath *path = memory_zeroed(1, sizeof *path);
    const MateKey key = key_of(1000);
    for (int back = 2; back < 70; back++) {
        path->seed++;
        pop_to(path, 0);
        push_keys(path, 1, 5 + back);
        ProofValue value;
        CHECK(mate_path_find_repetition(path, key_of(5), &value));
        mate_path_remember_loop(path, key, &value);

        // The disproof stops leaning on anything just when it has climbed to that position.
        LoopDependency loop = value.loop;
        for (int i = 0; i < back; i++, loop = loop_of_parent(loop))
            CHECK(loop.reach > 0 && (loop.reach > 32 || loop.recent >> (loop.reach - 1) == 1));
        CHECK(loop.reach == 0 && loop.recent == 0);

        mate_path_pop(path);
        push_keys(path, 500, 503);
        CHECK(mate_path_recall_loop(path, key, PLIES_ANY, &value));
        CHECK_INT(value.loop.reach, back + 2);
        pop_to(path, 4);
        push_keys(path, 600, 600 + back);
        CHECK(!mate_path_recall_loop(path, key, PLIES_ANY, &value));
    }
    free(path);
}

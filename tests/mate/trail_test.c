#include "mate/trail.h"
#include "os/memory.h"
#include "support/check.h"

#include <stdlib.h>

static Key key_of(int number) {
    return (Key){(uint64_t)number * UINT64_C(0x9e3779b97f4a7c15), hand_one(PAWN)};
}

static void push_keys(Trail *trail, int first, int end) {
    for (int i = first; i < end; i++)
        trail_push(trail, key_of(i));
}

static void pop_to(Trail *trail, int length) {
    while (trail->length > length)
        trail_pop(trail);
}

TEST(a_return_with_no_more_in_hand_is_a_repetition) {
    Trail *trail = memory_zeroed(1, sizeof *trail);
    push_keys(trail, 1, 7);
    Value value;
    CHECK(trail_find_repetition(trail, (Key){key_of(3).board, 0}, &value));
    CHECK(value_is_disproven(&value) && value.loop.reach == 4);
    CHECK(!trail_find_repetition(trail, (Key){key_of(3).board, hand_one(GOLD)}, &value));
    pop_to(trail, 2);
    CHECK(!trail_find_repetition(trail, key_of(3), &value));
    free(trail);
}

// For repetitions near and far, and from either side of the width of the bits.
TEST(a_loop_is_recalled_only_below_the_position_that_it_leans_on) {
    Trail *trail = memory_zeroed(1, sizeof *trail);
    const Key key = key_of(1000);
    for (int back = 2; back < 70; back++) {
        trail->seed++;
        pop_to(trail, 0);
        push_keys(trail, 1, 5 + back);
        Value value;
        CHECK(trail_find_repetition(trail, key_of(5), &value));
        trail_remember_loop(trail, key, &value);

        // The disproof stops leaning on anything just when it has climbed to that position.
        Loop loop = value.loop;
        for (int i = 0; i < back; i++, loop = loop_of_parent(loop))
            CHECK(loop.reach > 0 && (loop.reach > 32 || loop.recent >> (loop.reach - 1) == 1));
        CHECK(loop.reach == 0 && loop.recent == 0);

        trail_pop(trail);
        push_keys(trail, 500, 503);
        CHECK(trail_recall_loop(trail, key, PLIES_ANY, &value));
        CHECK_INT(value.loop.reach, back + 2);
        pop_to(trail, 4);
        push_keys(trail, 600, 600 + back);
        CHECK(!trail_recall_loop(trail, key, PLIES_ANY, &value));
    }
    free(trail);
}

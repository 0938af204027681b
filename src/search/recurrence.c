#include "search/recurrence.h"

#include "os/memory.h"

#include <stdlib.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_positions(const void *left, const void *right) {
    const Footprint *a = &((const Recurrence *)left)->footprint;
    const Footprint *b = &((const Recurrence *)right)->footprint;
    return a->board_key != b->board_key ? ORDER(a->board_key, b->board_key)
                                        : ORDER(a->hand, b->hand);
}

static int compare_latest_first(const void *left, const void *right) {
    const Recurrence *a = left;
    const Recurrence *b = right;
    const int order = compare_positions(a, b);
    return order ? order : ORDER(a->plies_before_root, b->plies_before_root);
}

Recurrences recurrences_find(const Game *game) {
    const size_t total = game->length + 1;
    Recurrence *items = memory_resize(NULL, total, sizeof *items);
    for (size_t i = 0; i < total; i++)
        items[i] = (Recurrence){game->footprints[i], (ptrdiff_t)(game->length - i)};
    qsort(items, total, sizeof *items, compare_latest_first);

    size_t count = 0;
    int run = 0;
    Footprint previous = items[0].footprint;
    for (size_t i = 0; i < total; i++) {
        run = footprint_repeats(&items[i].footprint, &previous) ? run + 1 : 1;
        previous = items[i].footprint;
        if (run == 3)
            items[count++] = items[i];
    }
    return (Recurrences){items, count};
}

void recurrences_destroy(Recurrences *recurrences) {
    free(recurrences->items);
    *recurrences = (Recurrences){0};
}

const Recurrence *recurrences_look_up(const Recurrences *recurrences, const Footprint *footprint) {
    const Recurrence wanted = {*footprint, 0};
    return bsearch(&wanted, recurrences->items, recurrences->count, sizeof wanted,
                   compare_positions);
}

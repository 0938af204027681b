#include "shogi/perft.h"

#include "shogi/movegen.h"

uint64_t perft_count(Position *position, int depth) {
    if (depth == 0)
        return 1;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    if (depth == 1)
        return (uint64_t)count;
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
        Undo undo;
        position_make(position, moves[i], &undo);
        total += perft_count(position, depth - 1);
        position_unmake(position, moves[i], &undo);
    }
    return total;
}

#include "mate/futile.h"

#include "shogi/movegen.h"

bool futile_is_free_capture(const Position *position, Square interposed, Move check) {
    const Color attacker = position->side;
    const Square king = position->kings[color_other(attacker)];
    if (move_to(check) != interposed || !on_same_ray(king, interposed, move_from(check)) ||
        !bitboard_has(position_snipers(position, attacker, king), move_from(check)))
        return false;

    Position after = *position;
    position_play(&after, check);
    Move replies[MAX_MOVES];
    const int count = movegen_legal(&after, replies);
    const Bitboard before_drop =
        position_occupied(position) ^ bitboard_of(interposed) ^ bitboard_of(king);
    for (int i = 0; i < count; i++) {
        const Square to = move_to(replies[i]);
        if (to == interposed || (move_from(replies[i]) == king &&
                                 position_is_attacked(position, attacker, to, before_drop)))
            return false;
    }
    return true;
}

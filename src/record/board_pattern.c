#include "record/board_pattern.h"

#include "shogi/sfen.h"

static bool piece_is_there(const char **cursor, const Position *position, Color seat) {
    const Piece written = sfen_piece_of_letter(*(*cursor)++);
    const Color color = piece_color(written) == BLACK ? seat : color_other(seat);
    const PieceType type = piece_type(written);
    const char place = *(*cursor)++;
    if (place == '*')
        return hand_count(position->hands[color], type) > 0;
    int first = 0;
    int last = RANK_COUNT - 1;
    if (**cursor >= 'a' && **cursor <= 'i')
        first = last = *(*cursor)++ - 'a';
    for (int rank = first; rank <= last; rank++)
        if (position->board[square_seen_by(seat, square_at(place - '1', rank))] ==
            piece_of(color, type))
            return true;
    return false;
}

bool board_pattern_holds(const char *pattern, const Position *position, Color seat) {
    for (const char *at = pattern; *at; at += *at == ' ') {
        const bool negated = *at == '!';
        at += negated;
        bool found = piece_is_there(&at, position, seat);
        while (*at == '|') {
            at++;
            found |= piece_is_there(&at, position, seat);
        }
        if (found == negated)
            return false;
    }
    return true;
}

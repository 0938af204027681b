#include "record/csa.h"

#include "record/scan.h"

static const char type_codes[TYPE_COUNT][3] = {"* ", "FU", "KY", "KE", "GI", "KA", "HI", "KI",
                                               "OU", "TO", "NY", "NK", "NG", "UM", "RY", "* "};

const char *csa_of_type(PieceType type) {
    return type_codes[type];
}

PieceType csa_parse_type(const char *text) {
    for (PieceType type = PAWN; type <= DRAGON; type++)
        if (text[0] == type_codes[type][0] && text[1] == type_codes[type][1])
            return type;
    return NO_TYPE;
}

MoveText csa_of_move(const Position *position, Move move) {
    const Square from = move_from(move);
    const Square to = move_to(move);
    const PieceType type = piece_type(position_moved_piece(position, move));
    const char *code =
        type_codes[move_promotes(move) && type_can_promote(type) ? type_promoted(type) : type];
    return (MoveText){
        {csa_sign(position->side), (char)(move_is_drop(move) ? '0' : '1' + square_file(from)),
         (char)(move_is_drop(move) ? '0' : '1' + square_rank(from)), (char)('1' + square_file(to)),
         (char)('1' + square_rank(to)), code[0], code[1]}};
}

bool csa_scan(const char **cursor, MovePattern *pattern) {
    const char *at = *cursor;
    *pattern = move_pattern_empty();
    pattern->names_arriving_piece = true;
    if (*at == '+' || *at == '-')
        pattern->color = *at++ == '+' ? BLACK : WHITE;
    if (scan_take(&at, "00"))
        pattern->source = SOURCE_HAND;
    else if (!scan_digit_square(&at, &pattern->from))
        return false;
    if (!scan_digit_square(&at, &pattern->to))
        return false;
    pattern->type = csa_parse_type(at);
    if (pattern->type == NO_TYPE && (pattern->from == NO_SQUARE || at[0] != '*'))
        return false;
    *cursor = at + (pattern->type == NO_TYPE && at[1] != ' ' ? 1 : 2);
    return true;
}

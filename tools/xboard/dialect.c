#include "xboard/dialect.h"

#include <stdio.h>
#include <string.h>

#define DIALECT_SQUARE_ARGS(square) 'i' - square_file(square), '9' - square_rank(square)

MoveText dialect_of_move(Move move) {
    MoveText written;
    if (move_is_drop(move))
        snprintf(written.text, sizeof written.text, "%c@%c%c", type_letter(move_dropped_type(move)),
                 DIALECT_SQUARE_ARGS(move_to(move)));
    else
        snprintf(written.text, sizeof written.text, "%c%c%c%c%s",
                 DIALECT_SQUARE_ARGS(move_from(move)), DIALECT_SQUARE_ARGS(move_to(move)),
                 move_promotes(move) ? "+" : "");
    return written;
}

static Square parse_square(const char *at) {
    if (at[0] < 'a' || at[0] > 'i' || at[1] < '1' || at[1] > '9')
        return NO_SQUARE;
    return square_at('i' - at[0], '9' - at[1]);
}

Move dialect_parse_move(Word word) {
    const char *at = word.start;
    const Square to = word.length == 4 || word.length == 5 ? parse_square(at + 2) : NO_SQUARE;
    if (to == NO_SQUARE)
        return NO_MOVE;
    if (at[1] == '@') {
        const PieceType type = piece_type(sfen_piece_of_letter(at[0]));
        return word.length == 4 && type >= PAWN && type <= GOLD ? move_drop(type, to) : NO_MOVE;
    }
    const Square from = parse_square(at);
    const bool promotes = word.length == 5 && at[4] == '+';
    const bool declines = word.length == 4 || at[4] == '=';
    return from != NO_SQUARE && (promotes || declines) ? move_of(from, to, promotes) : NO_MOVE;
}

bool dialect_parse_position(const char *fen, Position *position, Error *error) {
    const Word pieces = word_next(&fen);
    const Word side = word_next(&fen);
    const char *end = pieces.start + pieces.length;
    const char *bracket = memchr(pieces.start, '[', pieces.length);
    if ((!word_is(side, "w") && !word_is(side, "b")) || (bracket && end[-1] != ']'))
        return FAIL(error, "a position is written as BOARD[HANDS] and then w or b");
    const Word hands = bracket && end - bracket > 2
                           ? (Word){bracket + 1, (size_t)(end - bracket - 2)}
                           : word_of("-");
    Text sfen = {0};
    text_append_bytes(&sfen, pieces.start, (size_t)((bracket ? bracket : end) - pieces.start));
    text_append(&sfen, word_is(side, "w") ? " b " : " w ");
    text_append_bytes(&sfen, hands.start, hands.length);
    const bool ok = sfen_parse(text_string(&sfen), position, error);
    text_destroy(&sfen);
    return ok;
}

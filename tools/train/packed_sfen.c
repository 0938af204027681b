#include "train/packed_sfen.h"

#include "os/bytes.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

enum { POSITION_BITS = 256, SCORE_AT = 32, MOVE_AT = 34, PLY_AT = 36, RESULT_AT = 38 };

typedef struct {
    const uint8_t *bytes;
    int taken;
} Bits;

// Reads zeros past the end, which the caller notices by the count.
static int take(Bits *bits, int count) {
    int value = 0;
    for (int i = 0; i < count; i++, bits->taken++)
        if (bits->taken < POSITION_BITS)
            value |= (bits->bytes[bits->taken / 8] >> bits->taken % 8 & 1) << i;
    return value;
}

// The code tree, below the bit that says a square is not empty.
static PieceType take_type(Bits *bits) {
    if (!take(bits, 1))
        return PAWN;
    if (!take(bits, 1))
        return take(bits, 1) ? KNIGHT : LANCE;
    if (!take(bits, 1))
        return SILVER;
    if (!take(bits, 1))
        return GOLD;
    return take(bits, 1) ? ROOK : BISHOP;
}

static Piece take_piece(Bits *bits) {
    const PieceType type = take_type(bits);
    const bool promoted = type != GOLD && take(bits, 1);
    return piece_of((Color)take(bits, 1), promoted ? type_promoted(type) : type);
}

static bool read_position(const uint8_t *record, Position *position, Error *error) {
    Bits bits = {record, 0};
    position_clear(position);
    position->side = (Color)take(&bits, 1);
    for (Color color = BLACK; color <= WHITE; color++) {
        const Square king = take(&bits, 7);
        if (king > NO_SQUARE || position->board[king] != NO_PIECE)
            return FAIL(error, "a king is on no square of its own");
        if (king != NO_SQUARE)
            position->board[king] = piece_of(color, KING);
    }
    for (Square square = 0; square < SQUARE_COUNT; square++)
        if (position->board[square] == NO_PIECE && take(&bits, 1))
            position->board[square] = take_piece(&bits);

    // Pieces out of play are written as promoted pieces in hand.
    while (bits.taken < POSITION_BITS) {
        const Piece piece = take_piece(&bits);
        if (!type_is_promoted(piece_type(piece)))
            position->hands[piece_color(piece)] += hand_one(piece_type(piece));
    }
    if (bits.taken != POSITION_BITS)
        return FAIL(error, "the pieces do not fill 256 bits");
    position->move_number = max_int((int)bytes_get(record + PLY_AT, 2), 1);
    return position_finish(position, error);
}

static Move read_move(const uint8_t *record) {
    const unsigned bits = (unsigned)bytes_get(record + MOVE_AT, 2);
    const int from = (int)(bits >> 7 & 0x7f);
    if (bits >> 14 & 1)
        return from <= GOLD ? move_drop((PieceType)from, (Square)(bits & 0x7f)) : NO_MOVE;
    return move_of(from, (Square)(bits & 0x7f), bits >> 15);
}

bool packed_sfen_read(const uint8_t record[PACKED_SFEN_SIZE], LabelledGame *game, Error *error) {
    if (!read_position(record, &game->start, error))
        return false;
    const Position *position = &game->start;
    const int result = record[RESULT_AT] == 0xff ? -1 : record[RESULT_AT];
    if (result > 1)
        return FAIL(error, "the result is not 1, 0 or -1");
    const bool black_won = (result > 0) == (position->side == BLACK);
    game->result = result == 0 ? RESULT_DRAW : black_won ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;

    // Some sets leave the move out. Any legal one will do to carry the score.
    Move moves[MAX_MOVES] = {read_move(record)};
    const bool has_move = legality_allows(position, moves[0]);
    const int score = clamp_int((int16_t)bytes_get(record + SCORE_AT, 2), -SCORE_WIN, SCORE_WIN);
    game->length = 0;
    if (has_move || movegen_legal(position, moves) > 0)
        labelled_game_add(game, (Label){moves[0], (int16_t)score,
                                        has_move && movegen_is_noisy(position, moves[0])});
    return true;
}

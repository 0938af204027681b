#include "train/packed_sfen.h"

#include "os/bytes.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

enum { POSITION_BITS = 256, SCORE_AT = 32, MOVE_AT = 34, PLY_AT = 36, RESULT_AT = 38 };

typedef struct {
    const uint8_t *bytes;
    int taken;
} BitReader;

// At least the next nine bits. Past the end they are those of the record's other fields, which the
// caller notices by the count.
static unsigned peek(const BitReader *bits) {
    return (unsigned)bytes_get(bits->bytes + min_int(bits->taken, POSITION_BITS) / 8, 2) >>
           bits->taken % 8;
}

static int take(BitReader *bits, int count) {
    const unsigned value = peek(bits) & ((1U << count) - 1);
    bits->taken += count;
    return (int)value;
}

// A piece's code, after the bit that says a square is not empty, has its type, then whether it is
// promoted unless it is a gold, then its colour.
static Piece take_piece(BitReader *bits) {
    // By the first five bits, halved: an even code is a pawn's.
    static const uint8_t types[16] = {LANCE, SILVER, KNIGHT, GOLD, LANCE, SILVER, KNIGHT, BISHOP,
                                      LANCE, SILVER, KNIGHT, GOLD, LANCE, SILVER, KNIGHT, ROOK};
    static const uint8_t lengths[GOLD + 1] = {0, 1, 3, 3, 3, 5, 5, 4};
    const unsigned code = peek(bits);
    const PieceType type = code & 1 ? (PieceType)types[code >> 1 & 15] : PAWN;
    const unsigned flags = code >> lengths[type];
    const bool may_promote = type != GOLD;
    bits->taken += lengths[type] + may_promote + 1;
    return (Piece)(piece_of((Color)(flags >> may_promote & 1), type) +
                   (flags & may_promote) * PROMOTION);
}

static bool read_position(const uint8_t *record, Position *position, Error *error) {
    BitReader bits = {record, 0};
    position_clear(position);
    position->side = (Color)take(&bits, 1);
    Square kings[COLOR_COUNT];
    for (Color color = BLACK; color <= WHITE; color++) {
        const Square king = kings[color] = take(&bits, 7);
        if (king > NO_SQUARE || position->board[king] != NO_PIECE)
            return FAIL(error, "a king is on no square of its own");
        if (king != NO_SQUARE)
            position->board[king] = piece_of(color, KING);
    }
    // Empty squares are zeros, and are passed over several at a time. Kings' squares have no code.
    const Square low_king = min_int(kings[BLACK], kings[WHITE]);
    const Square high_king = max_int(kings[BLACK], kings[WHITE]);
    const int coded = SQUARE_COUNT - (low_king != NO_SQUARE) - (high_king != NO_SQUARE);
    for (int place = 0; place < coded;) {
        const int empty = min_int(__builtin_ctz(peek(&bits) | 1 << 8), coded - place);
        bits.taken += empty;
        place += empty;
        if (empty == 8 || place == coded)
            continue;
        bits.taken++;
        const Square square = place + (place >= low_king);
        position->board[square + (square >= high_king)] = take_piece(&bits);
        place++;
    }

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

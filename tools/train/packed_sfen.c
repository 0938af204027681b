#include "train/packed_sfen.h"

#include "os/bytes.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/packed.h"

enum { SCORE_AT = 32, MOVE_AT = 34, PLY_AT = 36, RESULT_AT = 38 };

bool packed_sfen_read(const uint8_t record[PACKED_SFEN_SIZE], LabelledGame *game, Error *error) {
    if (!packed_position_read(record, &game->start, error))
        return false;
    game->start.move_number = max_int((int)bytes_get(record + PLY_AT, 2), 1);
    const Position *position = &game->start;
    const int result = record[RESULT_AT] == 0xff ? -1 : record[RESULT_AT];
    if (result > 1)
        return FAIL(error, "the result is not 1, 0 or -1");
    const bool black_won = (result > 0) == (position->side == BLACK);
    game->result = result == 0 ? RESULT_DRAW : black_won ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;

    // Some sets leave the move out. Any legal one will do to carry the score.
    Move moves[MAX_MOVES] = {packed_move_read((unsigned)bytes_get(record + MOVE_AT, 2))};
    const bool has_move = legality_allows(position, moves[0]);
    const int score = clamp_int((int16_t)bytes_get(record + SCORE_AT, 2), -SCORE_WIN, SCORE_WIN);
    game->length = 0;
    if (has_move || movegen_legal(position, moves) > 0)
        labelled_game_add(game, (Label){moves[0], (int16_t)score,
                                        has_move && movegen_is_noisy(position, moves[0])});
    return true;
}

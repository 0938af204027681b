#include "support/positions.h"

#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"

Position position_from(const char *text) {
    Game game = {0};
    Error error;
    CHECK_THAT(game_parse(&game, text, &error), "%s: %s", text, error.message);
    const Position position = game.position;
    game_destroy(&game);
    return position;
}

Move move_from_text(const Position *position, const char *text) {
    Error error;
    const Move move = sfen_parse_legal_move(position, view_of(text), &error);
    CHECK_THAT(move != NO_MOVE, "%s: %s", sfen_of_position(position).text, error.message);
    return move;
}

Move random_legal_move(const Position *position, Random *random) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    return count > 0 ? moves[random_below(random, (uint64_t)count)] : NO_MOVE;
}

void visit_random_positions(uint64_t seed, int games, void (*visit)(const Position *position)) {
    Random random = {seed};
    for (int game = 0; game < games; game++) {
        Position position =
            handicap_position(game % 2 ? random_below(&random, HANDICAP_COUNT) : HANDICAP_NONE);
        for (int ply = 0; ply < 300; ply++) {
            visit(&position);
            const Move move = random_legal_move(&position, &random);
            if (move == NO_MOVE)
                break;
            position_play(&position, move);
        }
    }
}

#include "engine/level.h"

#include "search/score.h"
#include "search/see.h"
#include "shogi/movegen.h"

#include <stdlib.h>

typedef struct {
    int attention; // the chance in percent of noticing an ordinary move
    int plies;     // in which any move is thought of
    int captures;  // further plies of captures alone
    int vagueness; // how far each judgement may be off, in centipawns
    int nodes;
} Level;

// Set by play, for even steps: see tests/bench/README.md.
static const Level levels[FULL_STRENGTH] = {
    {16, 1, 0, 20000, 0}, {25, 1, 0, 6500, 0}, {30, 1, 0, 3400, 0}, {33, 1, 0, 2200, 0},
    {35, 1, 0, 1450, 0},  {35, 1, 1, 1550, 0}, {39, 1, 1, 1130, 0}, {44, 1, 1, 760, 0},
    {52, 1, 1, 560, 0},   {61, 1, 2, 440, 0},  {70, 1, 2, 330, 0},  {77, 1, 3, 250, 0},
    {84, 1, 3, 170, 0},   {88, 2, 3, 130, 0},  {92, 2, 4, 100, 0},  {.nodes = 420},
    {.nodes = 820},       {.nodes = 1750},     {.nodes = 3700},     {.nodes = 7200},
};

enum { HOPELESS = 2500, HOPELESS_TURNS = 4, LONG_MOVE = 3 };

uint64_t level_nodes(int level) {
    return (uint64_t)levels[level].nodes;
}

typedef struct {
    const Level *level;
    const Weights *weights;
    uint64_t blind_spots; // a seed, so that a move overlooked in one line is overlooked in all
} Novice;

// Drops, knight's jumps and moves from afar are what novices miss most.
static bool is_obscure(const Position *position, Move move) {
    if (move_is_drop(move))
        return true;
    const Square from = move_from(move);
    const Square to = move_to(move);
    return piece_type(position->board[from]) == KNIGHT ||
           abs(square_file(from) - square_file(to)) >= LONG_MOVE ||
           abs(square_rank(from) - square_rank(to)) >= LONG_MOVE;
}

static bool notices(const Novice *novice, const Position *position, Move move, Move previous) {
    const int attention = novice->level->attention;
    const bool takes_last_mover = previous && move_to(move) == move_to(previous);
    const int chance = takes_last_mover ? 100 - (100 - attention) * (100 - attention) / 100
                       : is_obscure(position, move) ? attention * attention / 100
                                                    : attention;
    Random random =
        random_stream(novice->blind_spots, (uint64_t)move * COLOR_COUNT + position->side);
    return (int)random_below(&random, 100) < chance;
}

// Whoever is in check looks until they have seen every way out.
static int list_noticed(const Novice *novice, const Position *position, Move previous,
                        bool captures_only, Move moves[MAX_MOVES]) {
    if (position_in_check(position))
        return movegen_legal(position, moves);
    const int total =
        captures_only ? movegen_noisy(position, moves) : movegen_legal(position, moves);
    int count = 0;
    for (int i = 0; i < total; i++) {
        const Move move = moves[i];
        if (movegen_is_skipped(position, move) || !notices(novice, position, move, previous))
            continue;
        // The greediest first.
        int at = count++;
        for (; at > 0 && see_gain(position, moves[at - 1]) < see_gain(position, move); at--)
            moves[at] = moves[at - 1];
        moves[at] = move;
    }
    return count;
}

// What the move is worth to its player, `ply` moves into the novice's thoughts.
static int foresee(const Novice *novice, Position position, Move move, int ply, int alpha,
                   int beta) {
    const Level *level = novice->level;
    position_play(&position, move);
    const bool in_check = position_in_check(&position);
    if (in_check && !movegen_has_move(&position))
        return score_win_in(ply);
    const bool is_horizon = ply >= level->plies + level->captures;
    int worst = in_check && !is_horizon ? SCORE_WIN : -eval_position(novice->weights, &position);
    if (is_horizon || worst <= alpha)
        return worst;

    Move replies[MAX_MOVES];
    const int count = list_noticed(novice, &position, move, ply >= level->plies, replies);
    for (int i = 0; i < count && worst > alpha; i++)
        worst = min_int(
            worst, -foresee(novice, position, replies[i], ply + 1, -min_int(beta, worst), -alpha));
    return worst;
}

Move level_choose(int level, const Game *game, const Move *allowed, int allowed_count,
                  const Weights *weights, Random *random) {
    const Novice novice = {&levels[level], weights, random_next(random)};
    const Position *position = &game->position;
    const Move previous = game_last_move(game);
    Move moves[MAX_MOVES];
    const int noticed = list_noticed(&novice, position, previous, false, moves);
    int count = 0;
    for (int i = 0; i < noticed; i++)
        if (moves_include(allowed, allowed_count, moves[i]))
            moves[count++] = moves[i];
    if (count == 0)
        for (; count < allowed_count; count++)
            moves[count] = allowed[count];

    const uint64_t spread = (uint64_t)novice.level->vagueness + 1;
    Move best = NO_MOVE;
    int best_score = -2 * SCORE_WIN;
    for (int i = 0; i < count; i++) {
        const int rise = (int)random_below(random, spread);
        const int error = rise - (int)random_below(random, spread);
        const int score =
            error + foresee(&novice, *position, moves[i], 1, best_score - error, SCORE_INFINITE);
        best = score > best_score ? moves[i] : best;
        best_score = max_int(best_score, score);
    }
    return best;
}

static int standing(const Weights *weights, const Position *position, Color color) {
    const int score = eval_position(weights, position);
    return position->side == color ? score : -score;
}

bool level_gives_up(const Game *game, const Weights *weights, int score) {
    // Whoever gives a handicap is behind from the first move.
    const Color us = game->position.side;
    const int bar = min_int(standing(weights, &game->start, us), 0) - HOPELESS;
    const size_t plies = 2 * (HOPELESS_TURNS - 1);
    if (score > bar || game->length < plies)
        return false;
    Position position = game->start;
    for (size_t i = 0; i < game->length; i++) {
        if (i >= game->length - plies && position.side == us &&
            standing(weights, &position, us) > bar)
            return false;
        position_play(&position, game->moves[i]);
    }
    return true;
}

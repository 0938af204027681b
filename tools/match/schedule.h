// Who plays which game. All of it follows from a game's index, so that an interrupted run and every
// shard agree on it without talking to each other.
#pragma once

#include "cli/arguments.h"
#include "shogi/types.h"

enum { MAX_PLAYERS = 64, MAX_GAMES = 20000000 };

// Each round has a pair of games for each pairing. Games 2n and 2n + 1 are pair n.
typedef struct {
    int players;
    int seeds;      // the first so many meet everyone; the others do not meet each other
    int64_t rounds; // 0 for as many as it takes
} Schedule;

typedef struct {
    int64_t index; // from 0; users see it from 1
    int64_t round;
    int players[COLOR_COUNT];
} Pairing;

int schedule_matchups(const Schedule *schedule);
int64_t schedule_games(const Schedule *schedule);

// In a pair's first game, the player who was named first has Black.
Pairing schedule_pairing(const Schedule *schedule, int64_t index);

#define WHOLE_MATCH ((Shard){1, 1})

// Pairs are dealt to the shards in turn.
static inline bool shard_has_game(Shard shard, int64_t index) {
    return index / 2 % shard.count == shard.index - 1;
}

int64_t schedule_games_of_shard(const Schedule *schedule, Shard shard);

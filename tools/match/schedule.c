#include "match/schedule.h"

int schedule_matchups(const Schedule *schedule) {
    const int seeds = schedule->seeds;
    return seeds * (seeds - 1) / 2 + seeds * (schedule->players - seeds);
}

int64_t schedule_games(const Schedule *schedule) {
    return schedule->rounds > 0 ? 2 * schedule->rounds * schedule_matchups(schedule) : MAX_GAMES;
}

Pairing schedule_pairing(const Schedule *schedule, int64_t index) {
    const int matchups = schedule_matchups(schedule);
    int first = 0;
    int rest = (int)(index / 2 % matchups);
    for (; rest >= schedule->players - 1 - first; first++)
        rest -= schedule->players - 1 - first;

    Pairing pairing = {.index = index, .round = index / 2 / matchups};
    pairing.players[index % 2] = first;
    pairing.players[1 - index % 2] = first + 1 + rest;
    return pairing;
}

int64_t schedule_games_of_shard(const Schedule *schedule, Shard shard) {
    return (schedule_games(schedule) / 2 + shard.count - shard.index) / shard.count * 2;
}

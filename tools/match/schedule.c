#include "match/schedule.h"

int schedule_pairings(const Schedule *schedule) {
    const int seeds = schedule->seeds;
    return seeds * (seeds - 1) / 2 + seeds * (schedule->players - seeds);
}

int64_t schedule_games(const Schedule *schedule) {
    return schedule->rounds > 0 ? 2 * schedule->rounds * schedule_pairings(schedule) : MAX_GAMES;
}

Fixture schedule_fixture(const Schedule *schedule, int64_t index) {
    const int pairings = schedule_pairings(schedule);
    int first = 0;
    int rest = (int)(index / 2 % pairings);
    for (; rest >= schedule->players - 1 - first; first++)
        rest -= schedule->players - 1 - first;

    Fixture fixture = {.index = index, .round = index / 2 / pairings};
    fixture.players[index % 2] = first;
    fixture.players[1 - index % 2] = first + 1 + rest;
    return fixture;
}

int64_t schedule_games_of_shard(const Schedule *schedule, Shard shard) {
    return (schedule_games(schedule) / 2 + shard.count - shard.index) / shard.count * 2;
}

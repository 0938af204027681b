#include "match/standings.h"

#include "os/memory.h"

#include <stdlib.h>

static int half_points(const JournalEntry *entry, Color color) {
    return entry->winner == COLOR_COUNT ? 1 : 2 * (entry->winner == color);
}

// For the player who has `color` in this game. Negative unless both games have been played.
static int pair_half_points(const Journal *journal, int64_t index, Color color) {
    const JournalEntry *game = journal_find(journal, index);
    const JournalEntry *twin = journal_find(journal, index ^ 1);
    return game && twin ? half_points(game, color) + half_points(twin, color_other(color)) : -1;
}

static void tally_add(MatchTally *tally, int game_score, int pair_score) {
    tally->losses += game_score == 0;
    tally->draws += game_score == 1;
    tally->wins += game_score == 2;
    if (pair_score >= 0)
        tally->pairs.counts[pair_score]++;
}

static void count_game(Standings *standings, int64_t index, bool with_pair) {
    const Journal *journal = standings->journal;
    const JournalEntry *entry = &journal->entries[index];
    const Pairing pairing = schedule_pairing(&journal->schedule, index);
    standings->games++;
    standings->plies += entry->plies;
    standings->wins_by_color[entry->winner]++;
    standings->endings[entry->ending]++;
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        const int player = pairing.players[color];
        const int opponent = pairing.players[color_other(color)];
        const int score = half_points(entry, color);
        const int pair_score = with_pair ? pair_half_points(journal, index, color) : -1;
        tally_add(&standings->totals[player], score, pair_score);
        tally_add(&standings->against[player][opponent], score, pair_score);
        standings->spent[player].moves += entry->spent[color].moves;
        standings->spent[player].milliseconds += entry->spent[color].milliseconds;
        standings->forfeits[player][entry->ending] +=
            score == 0 && ending_is_forfeit(entry->ending);
    }
}

bool standings_run_sprt(const Standings *standings) {
    return standings->journal->sprt.model != SPRT_OFF && standings->shard.count == 1;
}

static void advance_sprt(Standings *standings) {
    const Journal *journal = standings->journal;
    SprtState *state = &standings->sprt;
    while (standings_run_sprt(standings) && state->decision == SPRT_UNDECIDED) {
        const int64_t index = 2 * pentanomial_pairs(&state->pairs);
        const int score = pair_half_points(journal, index, BLACK);
        if (score < 0 || index >= standings->planned)
            return;
        state->pairs.counts[score]++;
        state->llr = sprt_llr(&journal->sprt, &state->pairs);
        state->decision = sprt_decide(&journal->sprt, state->llr);
    }
}

static bool is_counted(const Standings *standings, int64_t index) {
    return journal_find(standings->journal, index) && shard_has_game(standings->shard, index) &&
           index < schedule_games(&standings->journal->schedule);
}

Standings *standings_create(const Journal *journal, Shard shard) {
    Standings *standings = memory_zeroed(1, sizeof *standings);
    standings->journal = journal;
    standings->shard = shard;
    standings->planned = schedule_games_of_shard(&journal->schedule, shard);
    for (int64_t index = 0; (size_t)index < journal->count; index++)
        if (is_counted(standings, index))
            count_game(standings, index, index % 2 == 1);
    advance_sprt(standings);
    return standings;
}

void standings_count(Standings *standings, int64_t index) {
    count_game(standings, index, true);
    advance_sprt(standings);
}

bool standings_are_final(const Standings *standings) {
    return standings->games == standings->planned || standings->sprt.decision != SPRT_UNDECIDED;
}

static double share_of(const MatchTally *tally) {
    return tally_games(tally) > 0 ? tally_points(tally) / (double)tally_games(tally) : -1;
}

void standings_rank(const Standings *standings, int order[MAX_PLAYERS]) {
    const MatchTally *totals = standings->totals;
    for (int player = 0; player < standings->journal->schedule.players; player++) {
        int place = player;
        for (; place > 0 && share_of(&totals[order[place - 1]]) < share_of(&totals[player]);
             place--)
            order[place] = order[place - 1];
        order[place] = player;
    }
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

int64_t standings_repeats(const Standings *standings) {
    const Journal *journal = standings->journal;
    const int64_t games_in_round = 2 * (int64_t)schedule_matchups(&journal->schedule);
    uint64_t *keys = memory_zeroed(journal->count + 1, sizeof *keys);
    size_t count = 0;
    for (int64_t index = 0; (size_t)index < journal->count; index++)
        if (is_counted(standings, index))
            keys[count++] = journal->entries[index].signature + (uint64_t)(index % games_in_round);
    qsort(keys, count, sizeof *keys, compare_keys);
    int64_t repeats = 0;
    for (size_t i = 1; i < count; i++)
        repeats += keys[i] == keys[i - 1];
    free(keys);
    return repeats;
}

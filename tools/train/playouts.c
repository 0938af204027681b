#include "train/playouts.h"

#include "os/thread.h"
#include "shogi/handicap.h"
#include "train/player.h"

#include <stdlib.h>

enum {
    PARCEL = 1 << 16, // samples that one thread makes from one seed
    OVERRUN = 4,      // of the node limit, before a search is cut off
    DECISIVE_SCORE = 2500,
    LABELLED_AT_ONCE = 512,
};

typedef struct {
    const PlayoutSettings *settings;
    uint64_t seed;
    Sample *samples;
    size_t count;
    atomic_size_t next_parcel;
    atomic_bool failed;
} PlayoutJob;

typedef struct {
    TeacherScorer *scorer;
    Random random;
    double keep;
    Sample *next, *end;
    int waiting; // of the samples before `next`, for their targets
    Position positions[LABELLED_AT_ONCE];
} Collector;

static void label_waiting(Collector *collector) {
    float scores[LABELLED_AT_ONCE];
    teacher_scorer_score(collector->scorer, collector->positions, collector->waiting, scores);
    for (int i = 0; i < collector->waiting; i++)
        collector->next[i - collector->waiting].target = sample_win_rate(scores[i]);
    collector->waiting = 0;
}

static void collect(void *context, const Position *position) {
    Collector *collector = context;
    if (random_fraction(&collector->random) >= collector->keep ||
        collector->next == collector->end || !sample_set(collector->next, position, 0))
        return;
    collector->next++;
    collector->positions[collector->waiting++] = *position;
    if (collector->waiting == LABELLED_AT_ONCE || collector->next == collector->end)
        label_waiting(collector);
}

static Position choose_start(const PlayoutSettings *settings, Random *random) {
    const double lot = random_fraction(random);
    Position start =
        lot < settings->handicaps
            ? handicap_position((Handicap)(1 + random_below(random, HANDICAP_COUNT - 1)))
        : lot < settings->handicaps + settings->entered && settings->openings->entered_count > 0
            ? openings_pick_entered(settings->openings, random)
            : openings_pick_any_point(settings->openings, random);
    openings_stray(&start, (int64_t)random_below(random, (uint64_t)settings->random_plies + 1),
                   random);
    return start;
}

static void play(const PlayoutSettings *settings, Player *player, Collector *collector,
                 Game *game) {
    const Position start = choose_start(settings, &collector->random);
    game_reset(game, &start);
    for (uint64_t left = 1 + random_below(&collector->random, (uint64_t)settings->plies);
         left > 0 && collector->next < collector->end; left--) {
        const SearchResult result = player_search(player, game);
        if (result.choice != CHOICE_MOVE || abs(result.line.score) >= DECISIVE_SCORE)
            return;
        game_play(game, result.line.moves[0]);
    }
}

// Openings that are all over, or have too many pieces, would be tried for ever.
static bool fill_parcel(const PlayoutSettings *settings, Player *player, Collector *collector) {
    enum { BARREN_GAMES = 100000 };
    engine_clear(player->engine);
    Game game = {0};
    for (int barren = 0; collector->next < collector->end && barren < BARREN_GAMES;) {
        const Sample *before = collector->next;
        play(settings, player, collector, &game);
        barren = collector->next == before ? barren + 1 : 0;
    }
    game_destroy(&game);
    return collector->next == collector->end;
}

static void work(void *argument, int index) {
    (void)index;
    PlayoutJob *job = argument;
    const PlayoutSettings *settings = job->settings;
    const uint64_t nodes = (uint64_t)settings->nodes;
    Player *player = player_create(settings->player, nodes, OVERRUN * nodes);
    Collector collector = {teacher_scorer_create(settings->teachers), .keep = settings->keep};
    bool ok = player && collector.scorer;
    for (size_t parcel;
         ok && (parcel = atomic_fetch_add(&job->next_parcel, 1)) * PARCEL < job->count;) {
        player->observer = (SearchObserver){.evaluated = collect, .context = &collector};
        collector.random = random_stream(job->seed, parcel);
        collector.next = job->samples + parcel * PARCEL;
        collector.end = collector.next + min_int64(PARCEL, (int64_t)(job->count - parcel * PARCEL));
        ok = fill_parcel(settings, player, &collector);
    }
    if (!ok)
        atomic_store(&job->failed, true);
    teacher_scorer_destroy(collector.scorer);
    player_destroy(player);
}

bool playouts_fill(const PlayoutSettings *settings, uint64_t seed, Sample *samples, size_t count,
                   Error *error) {
    PlayoutJob job = {.settings = settings, .seed = seed, .samples = samples, .count = count};
    thread_run_all((int)settings->threads, work, &job);
    if (atomic_load(&job.failed))
        return FAIL(error,
                    "the openings give no positions, or there is no memory for so many threads");
    return true;
}

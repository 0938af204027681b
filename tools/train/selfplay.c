#include "shogi/handicap.h"
#include "train/commands.h"
#include "train/labeller.h"
#include "train/openings.h"

#include <inttypes.h>

static const Program program = {
    "tokin-train selfplay",
    "Usage: tokin-train selfplay --games N --out FILE [FLAGS]\n"
    "Plays Tokin against itself. A game depends only on the settings and its own number.\n"
    "\n"
    "  --games N           how many, over all shards; raise it to go on with a file\n" LABEL_HELP
    "  --seed N            (1)\n"
    "  --openings FILE     start from a random point of a random game in this list\n"
    "  --random-plies N    then play up to N random moves (8)\n"
    "  --handicaps SHARE   the share of games that start from a handicap instead (0.03)\n"
    "  --entered SHARE     the share that start where a listed game's king has entered (0.05)\n"
    "\n"
    "Examples:\n"
    "  tokin-train selfplay --games 100000 --openings games.txt --out round1.games\n"
    "  parallel tokin-train selfplay --games 800000 --threads 1 --shard {}/8 \\\n"
    "      --out part{}.games ::: $(seq 8)\n"};

enum { PLAYED_OUT_ONE_IN = 5 };

typedef struct {
    int64_t games, seed, random_plies;
    double handicaps, entered;
    Openings openings;
} Selfplay;

static Position choose_start(const Selfplay *selfplay, Random *random) {
    const double lot = random_fraction(random);
    if (lot < selfplay->handicaps)
        return handicap_position((Handicap)(1 + random_below(random, HANDICAP_COUNT - 1)));
    if (lot < selfplay->handicaps + selfplay->entered && selfplay->openings.entered_count > 0)
        return openings_pick_entered(&selfplay->openings, random);
    return openings_pick_point(&selfplay->openings, random);
}

static ReadStatus fetch(void *context, uint64_t number, LabelledGame *game, Error *error) {
    (void)game, (void)error;
    const Selfplay *selfplay = context;
    return number < (uint64_t)selfplay->games ? READ_GAME : READ_END;
}

static void play(const void *context, Player *player, LabelledGame *record) {
    const Selfplay *selfplay = context;
    Random random = random_stream((uint64_t)selfplay->seed, record->number);
    record->start = choose_start(selfplay, &random);
    openings_stray(&record->start, selfplay->random_plies, &random);
    player_play_game((Player *[]){player, player}, random_below(&random, PLAYED_OUT_ONE_IN) != 0,
                     record);
}

int selfplay_main(int count, char **arguments) {
    LabelSettings settings = label_settings_default();
    Selfplay selfplay = {.seed = 1, .random_plies = 8, .handicaps = 0.03, .entered = 0.05};
    const char *openings = NULL;
    const Flag flags[] = {LABEL_FLAGS(settings),
                          {"--games", .integer = &selfplay.games, .min = 1, .max = 1e12},
                          {"--seed", .integer = &selfplay.seed, .min = 0, .max = 1e18},
                          {"--openings", .string = &openings},
                          {"--random-plies", .integer = &selfplay.random_plies, .max = 1000},
                          {"--handicaps", .real = &selfplay.handicaps, .max = 1},
                          {"--entered", .real = &selfplay.entered, .max = 1},
                          {0}};
    if (program_parse_flags(&program, flags, count, arguments) > 0)
        program_refuse(&program, "unexpected argument '%s'", arguments[0]);
    if (!settings.out || selfplay.games == 0)
        program_refuse(&program, "--games and --out are needed");
    if (selfplay.handicaps + selfplay.entered > 1)
        program_refuse(&program, "--handicaps and --entered add up to more than 1");

    Error error;
    bool ok = !openings || openings_read(&selfplay.openings, openings, &error);
    char recipe[128];
    snprintf(recipe, sizeof recipe, "%" PRId64 " %" PRId64 " %f %f %" PRIu64, selfplay.seed,
             selfplay.random_plies, selfplay.handicaps, selfplay.entered, selfplay.openings.key);
    const LabelJob job = {"selfplay", recipe, (uint64_t)selfplay.games, &selfplay, fetch, play};
    ok = ok && label_job_run(&job, &settings, &error);

    openings_destroy(&selfplay.openings);
    return program_finish(&program, ok, &error);
}

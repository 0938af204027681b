#include "cli/arguments.h"
#include "cli/progress.h"
#include "client/interrupt.h"
#include "os/file.h"
#include "os/thread.h"
#include "record/json.h"
#include "train/commands.h"
#include "train/openings.h"
#include "train/player.h"
#include "train/spsa.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const Program program = {
    "tokin-train tune",
    "Usage: tokin-train tune --pairs N --out FILE [FLAGS]\n"
    "Tunes the search's numbers by SPSA, and prints them. The engine takes each as the option\n"
    "Tune.NAME.\n"
    "\n"
    "  --pairs N           of games with the colours swapped; raise it to go on with a file\n"
    "  --out FILE          where the numbers are kept; the same command again resumes it\n"
    "  --weights FILE      evaluation to search with (default: the built-in one)\n"
    "  --nodes N           for each move (10000)\n"
    "  --openings FILE     start from the end of a random game in this list\n"
    "  --random-plies N    then play up to N random moves (0 with openings, else 8)\n"
    "  --fixed NAME        leave this number alone; may be repeated\n"
    "  --rate X            how far a won game moves the numbers at first (0.012)\n"
    "  --threads N         games at a time (one for each processor)\n"
    "  --seed N            (1)\n"
    "  --json              print the numbers as JSON\n"
    "\n"
    "Example:\n"
    "  tokin-train tune --pairs 10000 --openings balanced.sfen --out search.tune\n"};

enum { PAIRS_BETWEEN_SAVES = 16 };

// The rate falls in a straight line to this share of its first value.
#define LAST_RATE_SHARE 0.25

typedef struct {
    const char *out;
    int64_t pairs, nodes, random_plies, threads, seed;
    double rate;
    Weights weights;
    Openings openings;

    Monitor *lock; // guards the rest
    Spsa spsa;
    int64_t pairs_begun;
    Progress progress;
    bool failed;
    Error error;
} Tune;

// The first player's wins less the second's.
static int play_pair(const Tune *tune, Player *const players[2], Random *random) {
    LabelledGame record = {.start = openings_pick_end(&tune->openings, random)};
    openings_stray(&record.start, tune->random_plies, random);
    int lead = 0;
    for (int black = 0; black < 2; black++) {
        engine_clear(players[0]->engine);
        engine_clear(players[1]->engine);
        player_play_game((Player *[]){players[black], players[!black]}, true, &record);
        if (record.result != RESULT_DRAW)
            lead += (record.result == RESULT_BLACK_WINS) == (black == 0) ? 1 : -1;
    }
    labelled_game_destroy(&record);
    return lead;
}

static void learn(Tune *tune, const Trial *trial, int lead) {
    Spsa *spsa = &tune->spsa;
    const double done = (double)spsa->pairs / (double)tune->pairs;
    spsa_learn(spsa, trial, lead, tune->rate * (1 - (1 - LAST_RATE_SHARE) * done));
    if (spsa->pairs % PAIRS_BETWEEN_SAVES == 0 && !tune->failed)
        tune->failed = !spsa_save(spsa, tune->out, &tune->error);
    progress_update(&tune->progress, (uint64_t)spsa->pairs, "");
}

static void work(void *argument, int index) {
    (void)index;
    Tune *tune = argument;
    Player *const players[] = {player_create(&tune->weights, 0, (uint64_t)tune->nodes),
                               player_create(&tune->weights, 0, (uint64_t)tune->nodes)};
    monitor_lock(tune->lock);
    const bool is_ready = players[0] && players[1];
    if (!is_ready && !tune->failed)
        tune->failed = !FAIL(&tune->error, "no memory for so many threads");
    while (is_ready && !tune->failed && tune->pairs_begun < tune->pairs && !interrupt_requested()) {
        Random random = random_stream((uint64_t)tune->seed, (uint64_t)tune->pairs_begun++);
        const Trial trial = spsa_trial(&tune->spsa, &random);
        monitor_unlock(tune->lock);
        player_tune(players[0], trial.plus);
        player_tune(players[1], trial.minus);
        const int lead = play_pair(tune, players, &random);
        monitor_lock(tune->lock);
        learn(tune, &trial, lead);
    }
    monitor_unlock(tune->lock);
    player_destroy(players[0]);
    player_destroy(players[1]);
}

static bool run(Tune *tune) {
    Error *error = &tune->error;
    // Saving at once shows a bad path before any game is played.
    if (path_kind(tune->out) == PATH_MISSING ? !spsa_save(&tune->spsa, tune->out, error)
                                             : !spsa_load(&tune->spsa, tune->out, error))
        return false;
    const int64_t earlier_pairs = tune->pairs_begun = tune->spsa.pairs;
    tune->progress =
        progress_start(TR_LATER("tune"), (uint64_t)tune->spsa.pairs, (uint64_t)tune->pairs);
    tune->lock = monitor_create();
    interrupt_watch();
    thread_run_all((int)tune->threads, work, tune);
    monitor_destroy(tune->lock);
    progress_clear(&tune->progress);
    const bool has_news = tune->spsa.pairs > earlier_pairs;
    return !tune->failed && (!has_news || spsa_save(&tune->spsa, tune->out, error)) &&
           (tune->spsa.pairs >= tune->pairs ||
            FAIL(error, "interrupted; the same command again goes on from here"));
}

static void print_numbers(const Spsa *spsa) {
    for (int i = 0; i < TUNABLE_COUNT; i++)
        printf(tr("%-28s %6ld  (built in: %d)\n"), tunables[i].name, lround(spsa->values[i]),
               tunables[i].value);
}

static void print_json(const Spsa *spsa) {
    Text line = {0};
    JsonWriter json = {.text = &line};
    json_begin_object(&json, NULL);
    json_write_int(&json, "pairs", spsa->pairs);
    for (int i = 0; i < TUNABLE_COUNT; i++)
        json_write_int(&json, tunables[i].name, lround(spsa->values[i]));
    json_end_object(&json);
    puts(line.data);
    text_destroy(&line);
}

static void fix(Spsa *spsa, const char *name) {
    const Tunable *tunable = tunable_named(view_of(name));
    if (!tunable)
        program_refuse(&program, "the search has no number called '%s'", name);
    spsa->is_fixed[tunable - tunables] = true;
}

int tune_main(int count, char **arguments) {
    Tune tune = {.nodes = 10000,
                 .random_plies = -1,
                 .threads = thread_processor_count(),
                 .seed = 1,
                 .rate = 0.012,
                 .spsa = spsa_start()};
    const char *weights = NULL, *openings = NULL;
    StringList fixed = {0};
    bool json = false;
    const Flag flags[] = {{"--pairs", .integer = &tune.pairs, .min = 1, .max = 1e12},
                          {"--out", .string = &tune.out},
                          {"--weights", .string = &weights},
                          {"--nodes", .integer = &tune.nodes, .min = 1, .max = 1e12},
                          {"--openings", .string = &openings},
                          {"--random-plies", .integer = &tune.random_plies, .max = 1000},
                          {"--fixed", .list = &fixed},
                          {"--rate", .real = &tune.rate, .max = 1},
                          {"--threads", .integer = &tune.threads, .min = 1, .max = MAX_THREADS},
                          {"--seed", .integer = &tune.seed, .max = 1e18},
                          {"--json", .present = &json},
                          {0}};
    if (program_parse_flags(&program, flags, count, arguments) > 0)
        program_refuse(&program, "unexpected argument '%s'", arguments[0]);
    if (!tune.out || tune.pairs == 0)
        program_refuse(&program, "--pairs and --out are needed");
    if (tune.random_plies < 0)
        tune.random_plies = openings ? 0 : 8;
    // The solver's work is not counted in nodes, so here it would seem to be free.
    fix(&tune.spsa, "mate_share");
    for (size_t i = 0; i < fixed.count; i++)
        fix(&tune.spsa, fixed.items[i]);
    free((void *)fixed.items);

    const bool ok = (weights ? weights_load(&tune.weights, weights, &tune.error)
                             : weights_load_default(&tune.weights, &tune.error)) &&
                    (!openings || openings_read(&tune.openings, openings, &tune.error)) &&
                    run(&tune);
    if (ok)
        (json ? print_json : print_numbers)(&tune.spsa);
    spsa_destroy(&tune.spsa);
    openings_destroy(&tune.openings);
    weights_destroy(&tune.weights);
    return program_finish(&program, ok, &tune.error);
}

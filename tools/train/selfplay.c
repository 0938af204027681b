#include "os/memory.h"
#include "os/random.h"
#include "search/exchange.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "train/commands.h"
#include "train/labeller.h"

#include <inttypes.h>
#include <stdlib.h>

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
    "\n"
    "Examples:\n"
    "  tokin-train selfplay --games 100000 --openings games.txt --out round1.games\n"
    "  parallel tokin-train selfplay --games 800000 --threads 1 --shard {}/8 \\\n"
    "      --out part{}.games ::: $(seq 8)\n"};

enum {
    LONGEST_GAME = 400, // in plies after the opening
    // Most games end once both sides have seen such a lead for so many plies.
    DECISIVE_SCORE = 2500,
    DECISIVE_PLIES = 4,
    PLAYED_OUT_ONE_IN = 5,
};

typedef struct {
    int64_t games, seed, random_plies;
    double handicaps;
    LabelledGame *openings;
    size_t opening_count;
    uint64_t openings_key;
} Selfplay;

enum { MAX_OPENINGS = 5000000 };

static bool read_openings(Selfplay *selfplay, const char *path, Error *error) {
    GameList list;
    if (!game_list_open(&list, path, error))
        return false;
    size_t capacity = 0;
    GameListStatus status;
    while ((status = game_list_next(&list, error)) == GAME_LIST_READ) {
        if (selfplay->opening_count == MAX_OPENINGS) {
            error_format(error, "%s: more openings than the limit of %d", path, MAX_OPENINGS);
            break;
        }
        selfplay->openings = memory_grow(selfplay->openings, &capacity, selfplay->opening_count + 1,
                                         sizeof(LabelledGame));
        LabelledGame *opening = &selfplay->openings[selfplay->opening_count++];
        *opening = (LabelledGame){0};
        labelled_game_set(opening, &list.game);
        selfplay->openings_key = 3 * selfplay->openings_key + position_key(&list.game.position);
    }
    game_list_close(&list);
    return status == GAME_LIST_END;
}

// Mostly moves that give nothing away, so that the game is still worth playing.
static void play_random_move(Position *position, Random *random) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    for (int tries = 4; count > 0; tries--) {
        const Move move = moves[random_below(random, (uint64_t)count)];
        if (tries == 0 ||
            (!movegen_is_skipped(position, move) && exchange_reaches(position, move, -200))) {
            position_play(position, move);
            return;
        }
    }
}

static Position choose_start(const Selfplay *selfplay, Random *random) {
    Position position = handicap_position(HANDICAP_NONE);
    if (random_fraction(random) < selfplay->handicaps) {
        position = handicap_position((Handicap)(1 + random_below(random, HANDICAP_COUNT - 1)));
    } else if (selfplay->opening_count > 0) {
        // Earlier points are likelier: the end of a game is decided, and self-play gets there
        // anyway.
        const LabelledGame *opening =
            &selfplay->openings[random_below(random, selfplay->opening_count)];
        const uint64_t plies = random_below(random, 1 + random_below(random, opening->length + 1));
        position = opening->start;
        for (uint64_t i = 0; i < plies; i++)
            position_play(&position, opening->labels[i].move);
    }
    const uint64_t most = (uint64_t)selfplay->random_plies;
    for (uint64_t left = most - random_below(random, most / 2 + 1); left > 0; left--)
        play_random_move(&position, random);
    return position;
}

static GameResult win_for(Color color) {
    return color == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
}

static GameResult play_out(Labeller *labeller, Game *game, bool adjudicates, LabelledGame *record) {
    const Rules rules = {IMPASSE_27_POINTS_HANDICAP, 0};
    int streak = 0; // of decisive scores, negative if they favour White
    while (game->length < LONGEST_GAME) {
        const Outcome outcome = game_outcome(game, rules);
        if (outcome.ending != ENDING_NONE)
            return outcome.winner == COLOR_COUNT ? RESULT_DRAW : win_for(outcome.winner);
        const Color mover = game->position.side;
        const SearchResult result = labeller_search(labeller, game, rules);
        if (result.choice == CHOICE_DECLARE)
            return win_for(mover);
        labelled_game_add(record, label_of(&game->position, result.line.moves[0], &result.line));
        game_play(game, result.line.moves[0]);

        const int lead = mover == BLACK ? result.line.score : -result.line.score;
        streak = lead >= DECISIVE_SCORE    ? max_int(streak, 0) + 1
                 : lead <= -DECISIVE_SCORE ? min_int(streak, 0) - 1
                                           : 0;
        if (adjudicates && abs(streak) >= DECISIVE_PLIES)
            return win_for(streak > 0 ? BLACK : WHITE);
    }
    return RESULT_DRAW;
}

static ReadStatus fetch(void *context, uint64_t number, LabelledGame *game, Error *error) {
    (void)game, (void)error;
    const Selfplay *selfplay = context;
    return number < (uint64_t)selfplay->games ? READ_GAME : READ_END;
}

static void play(const void *context, Labeller *labeller, LabelledGame *record) {
    const Selfplay *selfplay = context;
    Random random = random_stream((uint64_t)selfplay->seed, record->number);
    record->start = choose_start(selfplay, &random);
    record->length = 0;
    Game game = {0};
    game_reset(&game, &record->start);
    record->result =
        play_out(labeller, &game, random_below(&random, PLAYED_OUT_ONE_IN) != 0, record);
    game_destroy(&game);
}

int selfplay_main(int count, char **arguments) {
    LabelSettings settings = label_settings_default();
    Selfplay selfplay = {.seed = 1, .random_plies = 8, .handicaps = 0.03};
    const char *openings = NULL;
    const Flag flags[] = {LABEL_FLAGS(settings),
                          {"--games", .integer = &selfplay.games, .min = 1, .max = 1e12},
                          {"--seed", .integer = &selfplay.seed, .min = 0, .max = 1e18},
                          {"--openings", .string = &openings},
                          {"--random-plies", .integer = &selfplay.random_plies, .max = 1000},
                          {"--handicaps", .real = &selfplay.handicaps, .max = 1},
                          {0}};
    if (program_parse_flags(&program, flags, count, arguments) > 0)
        program_refuse(&program, "unexpected argument '%s'", arguments[0]);
    if (!settings.out || selfplay.games == 0)
        program_refuse(&program, "--games and --out are needed");

    Error error;
    bool ok = !openings || read_openings(&selfplay, openings, &error);
    char recipe[128];
    snprintf(recipe, sizeof recipe, "%" PRId64 " %" PRId64 " %f %" PRIu64, selfplay.seed,
             selfplay.random_plies, selfplay.handicaps, selfplay.openings_key);
    const LabelJob job = {"selfplay", recipe, (uint64_t)selfplay.games, &selfplay, fetch, play};
    ok = ok && label_job_run(&job, &settings, &error);

    for (size_t i = 0; i < selfplay.opening_count; i++)
        labelled_game_destroy(&selfplay.openings[i]);
    free(selfplay.openings);
    return program_finish(&program, ok, &error);
}

#include "engine/engine.h"
#include "os/thread.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

static Game game_from(const char *text) {
    Game game = {0};
    Error error;
    CHECK_THAT(game_parse(&game, text, &error), "%s", error.message);
    return game;
}

static Engine *new_engine(void) {
    Error error;
    Engine *engine = engine_create(NULL, &error);
    CHECK_THAT(engine, "%s", error.message);
    return engine;
}

enum { SIDE_BY_SIDE = 4 };

typedef struct {
    const Weights *weights;
    Game game;
    uint64_t nodes[SIDE_BY_SIDE];
} SharedSearch;

static void search_on_own_engine(void *argument, int index) {
    SharedSearch *shared = argument;
    Error error;
    Engine *engine = engine_create(shared->weights, &error);
    if (engine)
        shared->nodes[index] =
            engine_search(engine, &shared->game, &(SearchLimits){.depth = 6}, NULL).nodes;
    engine_destroy(engine);
}

TEST(engines_on_many_threads_need_no_start_up_and_may_share_weights) {
    SharedSearch own = {.game = game_from("startpos")};
    thread_run_all(SIDE_BY_SIDE, search_on_own_engine, &own);
    Engine *lender = new_engine();
    SharedSearch borrowed = {.weights = engine_weights(lender), .game = own.game};
    thread_run_all(SIDE_BY_SIDE, search_on_own_engine, &borrowed);
    const uint64_t alone =
        engine_search(lender, &own.game, &(SearchLimits){.depth = 6}, NULL).nodes;
    for (int i = 0; i < SIDE_BY_SIDE; i++)
        CHECK(alone > 0 && own.nodes[i] == alone && borrowed.nodes[i] == alone);
    engine_destroy(lender);
    game_destroy(&own.game);
}

typedef struct {
    SearchSignals signals;
    Thread *stopper;
} Stopping;

static void stop(void *argument) {
    atomic_store(&((Stopping *)argument)->signals.stop, true);
}

static void stop_after_first_report(void *context, const SearchReport *report) {
    Stopping *stopping = context;
    if (!stopping->stopper && !report->is_final)
        stopping->stopper = thread_start(stop, stopping);
}

TEST(another_thread_stops_an_infinite_search) {
    Engine *engine = new_engine();
    Game game = game_from("startpos");
    Stopping stopping = {0};
    const SearchResult result = engine_search(
        engine, &game, &(SearchLimits){.infinite = true},
        &(SearchObserver){&stopping.signals, stop_after_first_report, .context = &stopping});
    thread_join(stopping.stopper);
    CHECK(legality_allows(&game.position, result.line.moves[0]));
    engine_destroy(engine);
    game_destroy(&game);
}

TEST(a_cleared_engine_searches_as_a_new_one_even_after_solving_a_mate) {
    Engine *engine = new_engine();
    Game game = game_from("3sks3/9/4S4/9/9/8B/9/9/K8 b S 1");
    const SearchLimits limits = {.depth = 5};
    const uint64_t first = engine_search(engine, &game, &limits, NULL).nodes;
    MateResult mate;
    Error error;
    CHECK(engine_solve_mate(engine, &(MateQuery){.game = &game, .want = MATE_WANT_SHORTEST}, &mate,
                            &error));
    CHECK(mate.length == 3 && legality_allows(&game.position, mate.line[0]));
    engine_clear(engine);
    CHECK_INT(engine_search(engine, &game, &limits, NULL).nodes, first);
    engine_destroy(engine);
    game_destroy(&game);
}

TEST(what_cannot_be_had_is_an_error_and_changes_nothing) {
    Engine *engine = new_engine();
    Error error;
    CHECK(engine_set_hash(engine, 2, &error) && engine_set_threads(engine, 2, &error));
    CHECK(!engine_set_hash(engine, SIZE_MAX, &error) && !engine_set_hash(engine, 0, &error));
    CHECK(!engine_set_threads(engine, 0, &error) &&
          !engine_set_threads(engine, MAX_THREADS + 1, &error));
    CHECK(engine_hash_megabytes(engine) == 2 && engine_threads(engine) == 2);
    engine_destroy(engine);
}

// What game_plies_to_foul should say, by playing the moves.
static int plies_to_foul_by_trial(Game *game, Move move) {
    const Color opponent = color_other(game->position.side);
    const size_t length = game->length;
    game_play(game, move);
    const Outcome outcome = game_outcome(game, (Rules){0});
    int plies = outcome.winner == opponent;
    Move replies[MAX_MOVES];
    for (int i = outcome.ending == ENDING_NONE ? movegen_legal(&game->position, replies) : 0;
         i-- > 0;) {
        game_play(game, replies[i]);
        const Outcome next = game_outcome(game, (Rules){0});
        plies = next.ending == ENDING_PERPETUAL_CHECK && next.winner == opponent ? 2 : plies;
        game_rewind(game, length + 1);
    }
    game_rewind(game, length);
    return plies;
}

static void check_levels_avoid(Engine *engine, const Game *game, Move foul) {
    EngineOptions options = engine_options(engine);
    for (options.level = 0; options.level <= FULL_STRENGTH; options.level++) {
        engine_set_options(engine, &options);
        CHECK(engine_search(engine, game, &(SearchLimits){.nodes = 1}, NULL).line.moves[0] != foul);
    }
}

TEST(fouls_are_foreseen_in_random_chases_and_no_level_commits_one) {
    Engine *engine = new_engine();
    engine_seed(engine, 1);
    Random random = {1};
    int fouls[3] = {0};
    for (int round = 0; round < 40; round++) {
        Game game = game_from(round % 2 ? "8k/6+R2/7pp/9/9/9/9/9/K8 b - 1"
                                        : "6+R1k/9/7pp/9/9/9/9/9/K8 w - 1");
        while (game.length < 40 && game_outcome(&game, (Rules){0}).ending == ENDING_NONE) {
            Move move = random_legal_move(&game.position, &random);
            // Checks from afar, without captures, soon go round in circles.
            for (int i = 0;
                 i < 200 && game.position.side == BLACK &&
                 (!position_gives_check(&game.position, move) || square_file(move_to(move)) != 2);
                 i++)
                move = random_legal_move(&game.position, &random);
            const int plies = game_plies_to_foul(&game, move);
            CHECK_INT(plies, plies_to_foul_by_trial(&game, move));
            if (plies > 0 && fouls[plies]++ < 3)
                check_levels_avoid(engine, &game, move);
            game_play(&game, move);
        }
        game_destroy(&game);
    }
    CHECK(fouls[1] > 0 && fouls[2] > 0);
    engine_destroy(engine);
}

// Whole conversations: with an engine, a CSA server and XBoard.
#include "client/recording.h"
#include "csa/session.h"
#include "fuzz/peers.h"
#include "fuzz/target.h"
#include "shogi/legality.h"
#include "xboard/adapter.h"
#include "xboard/dialect.h"

static const UsiEngineSetup setup = {.command = "peer"};

static void seed_engine(Seeds *seeds) {
    seeds_add_string(
        seeds, "id name Peer 1\r\nid author none\noption name USI_Hash type spin default 16 min 1 "
               "max 99\noption name EnteringKingRule type combo default A var A var CSARule27\n"
               "option name Book File type string default <empty>\noption name Clear type button\n"
               "option name USI_Ponder type check default true\nusiok\nreadyok\n"
               "info depth 3 seldepth 5 time 9 nodes 100 nps 5 hashfull 1 score cp -20 lowerbound "
               "pv 7g7f 3c3d 8h2b+\ninfo multipv 2 score mate -3 pv 2g2f\ninfo string hello\n"
               "info score mate + currmove 7g7f\nbestmove 7g7f ponder 3c3d\n"
               "info score cp 1 pv 3c3d\nbestmove win\nbestmove resign\n");
}

static void hear_searches(UsiEngine *engine, Game *game) {
    Error error;
    for (UsiEngineEvent event = ENGINE_QUIET; event != ENGINE_FAILED;) {
        if (engine->state == ENGINE_IDLE)
            usi_engine_go(engine, game, &(Go){.nodes = 1});
        event = usi_engine_poll(engine, 0, &error);
        if (event == ENGINE_INFO) {
            REQUIRE(abs(engine->info.score.value) <= SCORE_WON);
            xboard_say_thinking(engine, NO_MOVE);
        } else if (event == ENGINE_REPLIED && engine->reply.kind == REPLY_MOVE) {
            REQUIRE(legality_allows(&game->position, engine->reply.move));
            reply_evaluation(engine, &(Evaluation){0});
            game_play(game, engine->reply.move);
        }
    }
}

static void run_engine(Text *input) {
    peers_script_engine((StringView){input->data, input->length});
    UsiEngine engine;
    Game game = {0};
    Error error;
    if (usi_engine_start(&engine, &setup, &error) && game_parse(&game, "startpos", &error)) {
        xboard_say_features(&engine);
        usi_engine_offer_conditions(&engine, (Rules){IMPASSE_27_POINTS, 256}, true);
        hear_searches(&engine, &game);
    }
    game_destroy(&game);
    usi_engine_destroy(&engine);
}

TARGET(engine_output, seed_engine, run_engine, 3000)

#define SUMMARY(turn, time, moves)                                                                 \
    "LOGIN:me OK\nBEGIN Game_Summary\nFormat:Shogi 1.0\nDeclaration:Jishogi 1.1\nGame_ID:g1\n"     \
    "Name+:a\nName-:b\nYour_Turn:" turn "\nMax_Moves:256\n" time "BEGIN Position\nPI\n+\n" moves   \
    "END Position\nEND Game_Summary\nSTART:g1\n"

static void seed_server(Seeds *seeds) {
    seeds_add_string(seeds, SUMMARY("+",
                                    "BEGIN Time\nTime_Unit:1sec\nTotal_Time:600\nByoyomi:10\n"
                                    "Increment:2\nDelay:1\nTime_Roundup:YES\nEND Time\n",
                                    "") "+1716FU,T3\n-3334FU,T12\n+7776FU,T0\n%TORYO,T1\n#RESIGN\n"
                                        "#WIN\nLOGOUT:completed\n");
    seeds_add_string(seeds, SUMMARY("-", "BEGIN Time-\nTime_Unit:10msec\nTotal_Time:9\nEND Time-\n",
                                    "+7776FU,T5\n") "-3334FU\n+8822UM,T1\n#SENNICHITE\n#DRAW\n");
}

static void run_server(Text *input) {
    peers_script_engine((StringView){0});
    peers_script_server((StringView){input->data, input->length});
    const CsaSettings settings = {.host = "peer",
                                  .user = "me",
                                  .margin = 500,
                                  .untimed_move = 1000,
                                  .ponders = true,
                                  .comments = true,
                                  .json = input->length % 2,
                                  .out = ".",
                                  .engine.setup = setup};
    Error error;
    csa_session_run(&settings, &error);
    scratch_empty();
}

TARGET(csa_server, seed_server, run_server, 1000)

static void seed_xboard(Seeds *seeds) {
    seeds_add_string(seeds,
                     "xboard\nprotover 2\nmemory 16\ncores 2\nnew\nvariant shogi\npost\n"
                     "level 40 5:30 2\nhard\ntime 3000\notim 3000\nusermove c3c4\n?\nping 1\n"
                     "hint\ng3g4\nremove\nst 0.5\nsd 3\ngo\nresult 1-0 {mate}\nquit\n");
    seeds_add_string(seeds, "force\nsetboard 3sks3/9/4S4/9/9/8B/9/9/9[Sp] w 0 1\nanalyze\n.\n"
                            "exclude all\ninclude S@e8\nS@e8\nundo\nexit\noption Threads=2\n"
                            "playother\neasy\nbk\n");
}

static void run_xboard(Text *input) {
    peers_script_engine((StringView){0});
    REQUIRE(freopen(scratch_write("commands", input), "rb", stdin));
    Adapter adapter;
    Error error;
    REQUIRE(adapter_start(&adapter, &setup, input->length % 2, &error));
    adapter_run(&adapter, &error);
    adapter_destroy(&adapter);
}

TARGET(xboard, seed_xboard, run_xboard, 2000)

#include "client/usi_engine.h"
#include "os/thread.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <string.h>

// Only a failing test waits this long.
enum { AGES = 60000 };

typedef struct {
    UsiEngine engine;
    Game game;
    Error error;
    Text text;
} Bench;

static bool try_start(Bench *bench, const char *arguments, const char *option) {
    *bench = (Bench){0};
    CHECK(game_parse(&bench->game, "startpos", &bench->error));
    const UsiEngineSetup setup = {.command = check_build_path("tests/client/stand-in"),
                                  .arguments = arguments,
                                  .options = &option,
                                  .option_count = option != NULL};
    return usi_engine_start(&bench->engine, &setup, &bench->error);
}

static UsiEngine *start(Bench *bench, const char *arguments) {
    CHECK_THAT(try_start(bench, arguments, NULL), "%s", bench->error.message);
    return &bench->engine;
}

static void finish(Bench *bench) {
    usi_engine_destroy(&bench->engine);
    game_destroy(&bench->game);
    text_destroy(&bench->text);
}

static const char *transcript(Bench *bench) {
    text_clear(&bench->text);
    usi_engine_transcript(&bench->engine, &bench->text);
    return text_string(&bench->text);
}

static UsiEngineEvent poll_past_info(Bench *bench) {
    UsiEngineEvent event;
    while ((event = usi_engine_poll(&bench->engine, AGES, &bench->error)) == ENGINE_INFO) {
    }
    return event;
}

TEST(reads_the_introduction) {
    Bench bench;
    const UsiEngine *engine = start(&bench, "--name 'Two  \"words\"'");
    CHECK_STRING(text_string(&engine->name), "Two  \"words\"");
    CHECK_STRING(text_string(&engine->author), "Tokin's tests");
    CHECK_INT(engine->option_count, 4);
    CHECK_INT(usi_engine_find_option(engine, "multipv")->max, 600);
    CHECK(!usi_engine_find_option(engine, "Hash"));
    finish(&bench);
}

TEST(refuses_what_cannot_start) {
    Bench bench;
    CHECK(!try_start(&bench, "", "MultiPV=0"));
    CHECK_CONTAINS(bench.error.message, "MultiPV takes a whole number from 1 to 600, not '0'");
    finish(&bench);
    CHECK(!try_start(&bench, "--name 'open", NULL));
    CHECK_CONTAINS(bench.error.message, "quote is not closed");
    finish(&bench);
    CHECK(!usi_engine_start(&bench.engine, &(UsiEngineSetup){.command = "no-such-engine"},
                            &bench.error));
    CHECK_STRING(bench.error.message, "no-such-engine: cannot start: no such program");
    CHECK_INT(usi_engine_poll(&bench.engine, 0, &bench.error), ENGINE_FAILED);
    finish(&bench);
}

TEST(an_option_value_stays_on_its_line) {
    Bench bench;
    CHECK(try_start(&bench, "--name x", "book file=a=b\nquit"));
    CHECK_CONTAINS(transcript(&bench), "> setoption name Book File value a=b quit\n");
    finish(&bench);
}

TEST(an_offer_yields_to_the_user_and_is_made_once) {
    Bench bench;
    CHECK(try_start(&bench, "", "multipv=2"));
    usi_engine_offer_option(&bench.engine, "MultiPV", "3");
    usi_engine_offer_option(&bench.engine, "Hash", "3");
    usi_engine_offer_conditions(&bench.engine, (Rules){IMPASSE_TRY, 0}, false);
    usi_engine_offer_conditions(&bench.engine, (Rules){IMPASSE_27_POINTS, 0}, false);
    CHECK(!strstr(strstr(transcript(&bench), "readyok"), "setoption"));
    usi_engine_offer_conditions(&bench.engine, (Rules){IMPASSE_24_POINTS, 0}, false);
    usi_engine_offer_conditions(&bench.engine, (Rules){IMPASSE_27_POINTS, 0}, false);
    CHECK_CONTAINS(strstr(transcript(&bench), "value CSARule24"), "value CSARule27");
    finish(&bench);
}

TEST(a_restart_keeps_the_options) {
    Bench bench;
    UsiEngine *engine = start(&bench, "--fault crash");
    usi_engine_set_option(engine, "MultiPV", "2");
    CHECK(!usi_engine_search(engine, &bench.game, &(Go){.depth = 1}, &bench.error));
    const UsiEngineSetup setup = {.command = check_build_path("tests/client/stand-in")};
    CHECK(usi_engine_restart(engine, &setup, &bench.error));
    CHECK(usi_engine_search(engine, &bench.game, &(Go){.depth = 1}, &bench.error));
    CHECK_INT(engine->thinking.count, 2);
    finish(&bench);
}

TEST(searches_with_several_lines) {
    Bench bench;
    CHECK(try_start(&bench, "--score 50 --fault noise", "MultiPV=3"));
    UsiEngine *engine = &bench.engine;
    CHECK(usi_engine_search(engine, &bench.game, &(Go){.nodes = 7}, &bench.error));
    CHECK_CONTAINS(transcript(&bench), "> go nodes 7\n");
    CHECK_CONTAINS(transcript(&bench), "< welcome\n");
    CHECK_INT(engine->reply.kind, REPLY_MOVE);
    CHECK_INT(engine->thinking.count, 3);
    CHECK_INT(engine->thinking.lines[0].pv[0], engine->reply.move);
    CHECK_INT(engine->thinking.lines[0].pv[1], engine->reply.ponder);
    CHECK_INT(engine->thinking.lines[2].score.value, 47);
    finish(&bench);
}

TEST(tells_the_kinds_of_reply_apart) {
    static const char *const scripts[] = {[REPLY_MOVE] = "--moves 7g7f",
                                          [REPLY_RESIGN] = "--moves resign",
                                          [REPLY_DECLARE] = "--moves win",
                                          [REPLY_ILLEGAL_MOVE] = "--moves 7g7e"};
    for (ReplyKind kind = 0; kind < COUNT_OF(scripts); kind++) {
        Bench bench;
        UsiEngine *engine = start(&bench, scripts[kind]);
        CHECK(usi_engine_search(engine, &bench.game, &(Go){.depth = 1}, &bench.error));
        CHECK_INT(engine->reply.kind, kind);
        finish(&bench);
    }
}

TEST(an_endless_search_runs_until_stopped) {
    Bench bench;
    UsiEngine *engine = start(&bench, "");
    usi_engine_go(engine, &bench.game, &(Go){.infinite = true});
    CHECK_INT(usi_engine_poll(engine, AGES, &bench.error), ENGINE_INFO);
    CHECK_INT(usi_engine_poll(engine, 20, &bench.error), ENGINE_QUIET);
    usi_engine_stop(engine);
    CHECK_INT(poll_past_info(&bench), ENGINE_REPLIED);
    CHECK(engine->reply.elapsed >= 19);
    finish(&bench);
}

TEST(a_search_is_stopped_at_its_deadline) {
    Bench bench;
    UsiEngine *engine = start(&bench, "");
    usi_engine_go(engine, &bench.game, &(Go){.infinite = true, .deadline = 20});
    CHECK_INT(poll_past_info(&bench), ENGINE_REPLIED);
    CHECK(engine->reply.elapsed >= 19);
    finish(&bench);

    engine = start(&bench, "--fault hang");
    usi_engine_go(engine, &bench.game, &(Go){.infinite = true, .deadline = 5, .grace = 5});
    CHECK_INT(poll_past_info(&bench), ENGINE_FAILED);
    CHECK_INT(engine->fault, ENGINE_HUNG);
    finish(&bench);
}

TEST(gps_is_told_of_time_as_a_byoyomi) {
    Bench bench;
    UsiEngine *engine = start(&bench, "--name 'gpsshogi (smp)'");
    const Go fischer = {true, {60000, 50000}, {2000, 1000}, .moves_to_go = 5};
    CHECK(usi_engine_search(engine, &bench.game, &fischer, &bench.error));
    CHECK(usi_engine_search(engine, &bench.game, &(Go){.movetime = 900}, &bench.error));
    CHECK_CONTAINS(transcript(&bench), "> go btime 60000 wtime 50000 byoyomi 2000\n");
    CHECK_CONTAINS(transcript(&bench), "> go btime 0 wtime 0 byoyomi 900\n");
    finish(&bench);
}

TEST(a_new_search_replaces_a_running_one) {
    Bench bench;
    UsiEngine *engine = start(&bench, "--moves '7g7f 3c3d'");
    usi_engine_go(engine, &bench.game, &(Go){.infinite = true});
    game_play(&bench.game, sfen_parse_move(view_of("2g2f")));
    usi_engine_go(engine, &bench.game, &(Go){.infinite = true});
    usi_engine_stop(engine);
    CHECK_INT(poll_past_info(&bench), ENGINE_REPLIED);
    CHECK_STRING(sfen_of_move(engine->reply.move).text, "3c3d");
    finish(&bench);
}

static void ponder_then_play(Bench *bench, const char *arguments, const char *played) {
    UsiEngine *engine = start(bench, arguments);
    usi_engine_ponder(engine, &bench->game, sfen_parse_move(view_of("7g7f")), &(Go){.byoyomi = 9});
    while (strstr(arguments, "--early") && engine->state == ENGINE_PONDERING)
        CHECK(usi_engine_poll(engine, 1, &bench->error) <= ENGINE_INFO);
    game_play(&bench->game, sfen_parse_move(view_of(played)));
    CHECK(usi_engine_search(engine, &bench->game, &(Go){.byoyomi = 8}, &bench->error));
    CHECK_INT(engine->reply.kind, REPLY_MOVE);
    CHECK_CONTAINS(transcript(bench), "> position startpos moves 7g7f\n");
    CHECK_CONTAINS(transcript(bench), "> go ponder byoyomi 9\n");
}

TEST(a_ponder_hit_needs_no_new_search) {
    Bench bench;
    ponder_then_play(&bench, "", "7g7f");
    CHECK_CONTAINS(transcript(&bench), "> ponderhit\n");
    CHECK(!strstr(transcript(&bench), "> go byoyomi"));
    finish(&bench);
}

TEST(a_ponder_miss_awaits_the_reply_before_searching) {
    Bench bench;
    ponder_then_play(&bench, "", "2g2f");
    const char *stop = strstr(transcript(&bench), "> stop\n");
    CHECK(stop);
    CHECK_CONTAINS(strstr(stop, "< bestmove"), "> go byoyomi 8\n");
    finish(&bench);
}

TEST(a_ponder_that_ends_by_itself_is_a_miss) {
    Bench bench;
    ponder_then_play(&bench, "--early", "7g7f");
    CHECK_CONTAINS(transcript(&bench), "> go byoyomi 8\n");
    finish(&bench);
}

TEST(game_over_collects_the_owed_reply) {
    Bench bench;
    UsiEngine *engine = start(&bench, "");
    usi_engine_go(engine, &bench.game, &(Go){.infinite = true});
    CHECK(usi_engine_game_over(engine, WHITE, BLACK, &bench.error));
    CHECK(usi_engine_new_game(engine, &bench.error));
    CHECK_CONTAINS(strstr(transcript(&bench), "< bestmove"), "> gameover lose\n");
    finish(&bench);
}

TEST(names_each_fault_and_keeps_failing) {
    static const struct {
        const char *arguments, *message;
        UsiEngineFault fault;
    } cases[] = {
        {"--fault crash", "crashed: it exited with status 3 after saying 'out of cheese'",
         ENGINE_CRASHED},
        {"--fault hang", "hung: it did not answer 'stop'", ENGINE_HUNG},
        {"--fault chatter", "hung", ENGINE_HUNG},
        {"--fault flood", "flooded its output", ENGINE_FLOODED},
        {"--fault endless-line", "flooded its output", ENGINE_FLOODED},
        {"--fault error-flood", "flooded its output", ENGINE_FLOODED},
        {"--fault nonsense", "'bestmove banana' is no move", ENGINE_TALKED_NONSENSE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        UsiEngine *engine = start(&bench, cases[i].arguments);
        engine->patience = cases[i].fault == ENGINE_HUNG ? 50 : AGES;
        CHECK(!usi_engine_search(engine, &bench.game, &(Go){.movetime = 1}, &bench.error));
        CHECK_CONTAINS(bench.error.message, cases[i].message);
        CHECK_INT(engine->fault, cases[i].fault);
        CHECK(!usi_engine_new_game(engine, &bench.error));
        CHECK_CONTAINS(bench.error.message, cases[i].message);
        CHECK_CONTAINS(transcript(&bench), cases[i].message);
        CHECK(bench.text.length < 3 * (size_t)CHANNEL_TRANSCRIPT_SIZE);
        CHECK(!strchr(text_string(&bench.text), '\x1b'));
        finish(&bench);
    }
}

TEST(a_reply_that_nobody_asked_for_is_nonsense) {
    Bench bench;
    UsiEngine *engine = start(&bench, "--fault unasked --on usinewgame");
    CHECK(usi_engine_new_game(engine, &bench.error));
    CHECK_INT(poll_past_info(&bench), ENGINE_FAILED);
    CHECK_CONTAINS(bench.error.message, "'bestmove resign' came unasked");
    finish(&bench);
}

TEST(a_game_longer_than_a_pipe_is_sent_whole) {
    Bench bench;
    UsiEngine *engine = start(&bench, "");
    static const char *const cycle[] = {"2h3h", "8b7b", "3h2h", "7b8b"};
    for (int ply = 0; ply < 60001; ply++)
        game_play(&bench.game, sfen_parse_move(view_of(cycle[ply % 4])));
    CHECK(usi_engine_search(engine, &bench.game, &(Go){.movetime = 1}, &bench.error));
    CHECK_INT(engine->reply.kind, REPLY_MOVE);
    finish(&bench);
}

static void ring(void *wakeup) {
    wakeup_signal(wakeup);
}

TEST(another_thread_can_end_a_wait) {
    Bench bench;
    UsiEngine *engine = start(&bench, "");
    Wakeup *wakeup = wakeup_create(&bench.error);
    usi_engine_go(engine, &bench.game, &(Go){.infinite = true});
    CHECK_INT(usi_engine_poll(engine, AGES, &bench.error), ENGINE_INFO);
    Thread *thread = thread_start(ring, wakeup);
    usi_engine_wait(&engine, 1, wakeup, AGES);
    CHECK(usi_engine_elapsed(engine) < AGES);
    thread_join(thread);

    wakeup_clear(wakeup);
    const int64_t before = usi_engine_elapsed(engine);
    usi_engine_wait(&engine, 1, wakeup, 20);
    CHECK(usi_engine_elapsed(engine) - before >= 19);
    wakeup_destroy(wakeup);
    finish(&bench);
}

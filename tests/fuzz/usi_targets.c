// What the engine is told: commands and positions.
#include "fuzz/target.h"
#include "os/clock.h"
#include "usi/session.h"

#include <string.h>

enum { MOST_NODES = 60 };

#define CROWDED "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"

static void seed_sfen(Seeds *seeds) {
    seeds_add_string(seeds, "sfen " CROWDED);
    seeds_add_string(seeds, MIDDLE_GAME " moves 3i2h+ 2i2h");
    seeds_add_string(seeds, "3sks3/9/4S4/9/9/8B/9/9/9 b S 1");
    seeds_add_string(seeds, "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e");
    seeds_add_string(seeds, "startpos moves 5i5h 5a5b 5h5i 5b5a 5i5h 5a5b 5h5i 5b5a");
}

static void run_sfen(Text *input) {
    Game game = {0};
    Error error;
    if (game_parse(&game, input->data, &error)) {
        require_sound(&game.position);
        for (ImpasseRule rule = 0; rule < IMPASSE_RULE_COUNT; rule++) {
            game_outcome(&game, (Rules){rule, 256});
            impasse_declare(&game.position, rule);
        }
        const size_t length = game.length;
        text_clear(input);
        game_format(&game, input);
        REQUIRE(game_parse(&game, input->data, &error) && game.length == length);
    }
    game_destroy(&game);
}

TARGET(sfen, seed_sfen, run_sfen, 5000)

static void seed_usi(Seeds *seeds) {
    seeds_add_string(seeds, "setoption name MultiPV value 3\nposition sfen " MIDDLE_GAME "\n"
                            "go depth 2 searchmoves 3i2h+ G*2h\nd\nmoves\neval\n");
    seeds_add_string(seeds, "setoption name SkillLevel value 3\nposition startpos moves 7g7f\n"
                            "go btime 1000 wtime 2000 binc 10 winc 10 movestogo 5\n"
                            "setoption name USI_OwnBook value false\ngo ponder byoyomi 100\n");
    seeds_add_string(seeds, "position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S 1\ngo mate 100\n"
                            "setoption name MateShortest value false\ngo mate infinite\neval\n");
    seeds_add_string(seeds, "setoption name EnteringKingRule value TryRule\n"
                            "setoption name DrawValueBlack value -300\n"
                            "setoption name MaxMovesToDraw value 2\n"
                            "setoption name ResignValue value 10\n"
                            "position sfen " CROWDED "\ngo movetime 5 nodes 9\ngo infinite\n");
}

static void run_go(UsiSession *session, const char *arguments) {
    GoCommand go = {0};
    Error error;
    if (!go_command_parse(&go, arguments, &error) || go.kind == GO_PERFT)
        return;
    go.nodes = go.nodes > 0 && go.nodes < MOST_NODES ? go.nodes : MOST_NODES;
    SearchSignals signals = {0};
    GoReply reply =
        (go.kind == GO_MATE ? go_mate : go_search)(session, &go, &signals, clock_milliseconds());
    REQUIRE(reply.answer.length > 0);
    go_reply_send(&reply, &session->output);
}

// The loop's threads are left out, as are options that would touch files outside the scratch
// folder. Without "isready", no large table and no threads are made.
static void run_usi(Text *input) {
    static UsiSession session;
    Error error;
    if (!session.engine)
        REQUIRE(usi_session_init(&session, stdout, &error));
    session.settings = options_defaults();
    engine_seed(session.engine, 1);
    usi_session_execute(&session, "position startpos");
    char *cursor = input->data;
    for (const char *line; (line = input_next_line(&cursor));) {
        const char *arguments = line;
        const StringView command = word_next(&arguments);
        if (view_is(command, "go"))
            run_go(&session, arguments);
        else if (!view_is(command, "isready") && !view_is(command, "bench") &&
                 !strcasestr(line, "file"))
            usi_session_execute(&session, line);
    }
}

TARGET(usi, seed_usi, run_usi, 300)

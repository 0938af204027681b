#include "os/clock.h"
#include "shogi/sfen.h"
#include "usi/session.h"

#include <inttypes.h>

enum { DEFAULT_DEPTH = 13, TABLE_MEGABYTES = 8 };

// The start, the well-known "matsuri" position, a handicap, two openings, and positions from
// Tokin's own games.
static const char *const positions[] = {
    "startpos",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "startpos moves 7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 5g5f 7b8b 4i5h 7a7b",
    "startpos moves 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2f 8e8f 8g8f 8b8f",
    "l1g4nl/2g2p2r/1kpp3pp/p2npS+B2/9/P1P3P2/1PNPP2PP/2KG3r1/L1S4N+b b G3P2sl 93",
    "ln5nl/1kS2p2r/1pp+N3pp/p3p1p2/9/P1P1S1P2/1P1PP2PP/2K1G4/L1S4N+b w SLPrb3gp 70",
    "l3+P2nl/3P+Pg1s1/1G3pkpp/r1p1p1p2/p8/1PPn1PP2/P4+n2P/KSG6/LN5+bL b S2Prbgs 97",
    "l2g3nl/r4kgs1/3+PBp1pp/2p1p1p2/p8/1PP2PP2/P4+n2P/KSsg5/LN4RNL w B3Pgsp 74",
    "+R2g4l/1Spkbg1b1/3sp3p/ppPp2p2/3n5/3NPpP2/PP1P1PN1P/1S1G5/LKG1S3L w L2Prn 66",
    "l2g4l/1ks1gr3/1p2p1n+Pp/p1ppsbp2/1N1n5/2P1PpP2/PP1P1PN1P/1S1G3R1/LKG1S3L b BP 43",
};

static void search_all(Engine *engine, UsiOutput *output, int depth) {
    Game game = {0};
    uint64_t nodes = 0;
    const int64_t started = clock_microseconds();
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        Error unused;
        game_parse(&game, positions[i], &unused);
        engine_clear(engine);
        const SearchResult result =
            engine_search(engine, &game, &(SearchLimits){.depth = depth}, NULL);
        output_line(output, "position %zu: %s after %" PRIu64, i + 1,
                    sfen_of_move(result.line.moves[0]).text, result.nodes);
        nodes += result.nodes;
    }
    const double seconds = (double)max_int64(clock_microseconds() - started, 1) / 1e6;
    output_line(output, "%" PRIu64 " nodes %.0f nps", nodes, (double)nodes / seconds);
    game_destroy(&game);
}

bool bench_run(UsiSession *session, const char *arguments, Error *error) {
    const StringView word = word_rest(arguments);
    int64_t depth = DEFAULT_DEPTH;
    if (word.length > 0 && (!view_to_int64(word, &depth) || depth < 1 || depth > MAX_DEPTH))
        return FAIL(error, "bench: '%.*s' is not a depth from 1 to %d", VIEW_ARGS(word), MAX_DEPTH);

    if (!options_load_weights(session, error))
        return FAIL_AT(error, "bench");
    const Weights *weights = engine_weights(session->engine);
    Engine *engine = engine_create(weights, error);
    const bool ready = engine && engine_set_hash(engine, TABLE_MEGABYTES, error);
    if (ready) {
        output_line(&session->output, "depth %d, %s, %s kernel", (int)depth,
                    shape_name(weights->shape).text, kernel_supported(0)->name);
        search_all(engine, &session->output, (int)depth);
    }
    engine_destroy(engine);
    return ready || FAIL_AT(error, "bench");
}

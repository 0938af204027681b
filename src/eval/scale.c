// The units of an evaluation: a network's output, its value, centipawns, and the search's own.
#include "eval/evaluator.h"
#include "shogi/sfen.h"

#include <stdlib.h>

int eval_value(const Weights *weights, int32_t output) {
    enum { YANEURAOU_LIMIT = 31753 };
    const int limit = weights_are_tokins(weights) ? EVAL_LIMIT : YANEURAOU_LIMIT;
    return clamp_int(output / weights->fv_scale, -limit, limit);
}

int eval_centipawns(const Weights *weights, int32_t output) {
    return clamp_int(eval_value(weights, output) * 100 / weights->pawn, -EVAL_LIMIT, EVAL_LIMIT);
}

static int rescale(int64_t number, int64_t numerator, int64_t denominator) {
    const int64_t rounded = (llabs(number) * numerator + denominator / 2) / denominator;
    return (int)min_int64(rounded, EVAL_LIMIT) * (number < 0 ? -1 : 1);
}

int eval_score_to_centipawns(const Weights *weights, int score) {
    return rescale(score, 100 << 16, weights->search_scale * weights->fv_scale * weights->pawn);
}

int eval_centipawns_to_score(const Weights *weights, int centipawns) {
    return rescale(centipawns, weights->search_scale * weights->fv_scale * weights->pawn,
                   100 << 16);
}

// Fairly even positions from Tokin's own games, from the opening to the end.
static const char *const yardsticks[] = {
    "ln1g3nl/1ks1r1gb1/pppp1s1pp/4pp3/6p2/P1P1P2P1/1PBPSPP1P/1KS1G2R1/LN1G3NL b - 25",
    "ln1g3nl/1ks1g1r2/1ppppsbpp/p8/3P1p1P1/P1P1P1P2/1PB1SP2P/1KG1G2R1/LNS4NL w P 32",
    "ln4knl/2rs2g2/p2p1gspp/1pPbppp2/7P1/3PP1P2/PPSG1PN1P/2GB1S1R1/LNK5L b p 39",
    "lr1g3nl/4k1g2/p2spp1p1/2pp2p1p/1p1n1P1P1/2PS2P2/PP1PPS1gP/2GK1B3/LN5RL w BSn 46",
    "ln2r2nl/1kg3g2/1pp1p1bpp/2s1s1p2/p2p1p2P/2PPP1P2/PPSGBPN2/2KG1S1R1/LN6L b P 53",
    "ln4knl/1r4g2/p3pb1p1/3pbsS1p/2p3P2/P6RP/1P1PPS3/1SGKG4/LN5NL w 3Pg3p 60",
    "lnGlg2+Rl/1ks1r4/1pppp3p/p2+b2B2/2n2p3/P2SP4/1sPP1P2P/3KG4/LN1G5 b Ns5p 67",
    "l5k1l/1r3gg2/p2p1s1pp/1spbps3/3S1NpP1/2P1PP1NR/PG1G4P/1K1B5/LN6L w N2P3p 74",
};

// The mean change of the output as each piece on the board is handed to its enemy.
static int64_t mean_capture(const Weights *weights) {
    int64_t total = 0;
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(yardsticks); i++) {
        Position position;
        Error error;
        if (!sfen_parse(yardsticks[i], &position, &error))
            continue;
        const int64_t before = eval_output(weights, &position, NO_FEATURE);
        FOR_EACH_SQUARE (square, position_occupied(&position)) {
            const Piece piece = position.board[square];
            if (piece_type(piece) == KING)
                continue;
            Position after = position;
            after.board[square] = NO_PIECE;
            after.hands[color_other(piece_color(piece))] +=
                hand_one(type_unpromoted(piece_type(piece)));
            if (position_finish(&after, &error)) {
                total += llabs(eval_output(weights, &after, NO_FEATURE) - before);
                count++;
            }
        }
    }
    return total / max_int(count, 1);
}

void eval_calibrate(Weights *weights) {
    // What that comes to in the unit for which the search's margins are tuned.
    enum { MEAN_CAPTURE = 593, LARGEST_SCALE = 8 << 16 };
    shogi_init();
    const int64_t scale = ((int64_t)MEAN_CAPTURE << 16) / max_int64(mean_capture(weights), 1);
    weights->search_scale = min_int64(max_int64(scale, 1), LARGEST_SCALE);
}

// The tactics of a move, the forecast that learns from them, and the order that follows.
#include "os/memory.h"
#include "search/movepick.h"
#include "shogi/movegen.h"
#include "support/check.h"
#include "support/positions.h"

#include <math.h>
#include <stdlib.h>

static Tactics tactics_in(const Position *position, const Threats *threats, Move move) {
    return tactics_of(threats, piece_type(position_arriving_piece(position, move)),
                      min_int(move_from(move), NO_SQUARE), move_to(move));
}

static Bitboard attackers(const Position *position, Color color, Square square) {
    return position_attackers(position, color, square, position_occupied(position));
}

static Worth worth_on(const Position *position, Square square) {
    const PieceType type = piece_type(position->board[square]);
    return type == KING ? WORTH_MAJOR : worth_of(type);
}

static Landing plain_landing(const Position *position, Move move, Worth worth) {
    const Bitboard theirs = attackers(position, color_other(position->side), move_to(move));
    if (!theirs)
        return LANDING_SAFE;
    if (bitboard_count(attackers(position, position->side, move_to(move))) <= !move_is_drop(move))
        return LANDING_LOOSE;
    FOR_EACH_SQUARE (square, theirs)
        if (worth_on(position, square) < worth)
            return LANDING_OUTPRICED;
    return LANDING_EVEN;
}

static Aim plain_aim(const Position *position, Bitboard reach, Worth worth) {
    const Color them = color_other(position->side);
    int aim = AIM_NONE;
    FOR_EACH_SQUARE (square, reach & position->by_color[them] & ~position->movers[PAWN] &
                                 ~bitboard_of(position->kings[them])) {
        const Worth prey = worth_on(position, square) == WORTH_MAJOR ? WORTH_MAJOR : WORTH_MINOR;
        const bool wins = prey > worth || !attackers(position, them, square);
        aim = max_int(aim, !wins ? AIM_TOUCHES : prey == WORTH_MAJOR ? AIM_WINS_MAJOR : AIM_WINS);
    }
    return (Aim)aim;
}

static unsigned plain_effects(const Position *position, Bitboard reach, Square to) {
    const Color them = color_other(position->side);
    unsigned effects = EFFECT_CHECKS * bitboard_has(reach, position->kings[them]) +
                       EFFECT_BESIEGES * ((reach & attacks_king(position->kings[them])) != 0);
    FOR_EACH_SQUARE (square,
                     (reach | bitboard_of(to)) & attacks_king(position->kings[position->side]))
        effects |= attackers(position, them, square) ? EFFECT_PARRIES : 0;
    return effects;
}

static void check_tactics(const Position *position) {
    Threats threats;
    threats_find(&threats, position);
    Move moves[MAX_MOVES];
    for (int i = movegen_legal(position, moves); i-- > 0;) {
        const Move move = moves[i];
        const Piece piece = position_arriving_piece(position, move);
        const Worth worth = worth_of(piece_type(piece));
        const Bitboard reach = attacks_of(piece, move_to(move), ALL_SQUARES);
        const Tactics tactics = tactics_in(position, &threats, move);
        CHECK_INT(tactics_landing(tactics), plain_landing(position, move, worth));
        CHECK_INT(tactics_aim(tactics), plain_aim(position, reach, worth));
        CHECK_INT(tactics % EFFECT_COUNT, plain_effects(position, reach, move_to(move)));
        CHECK_INT(tactics_flight(tactics) != FLIGHT_NONE,
                  !move_is_drop(move) &&
                      attackers(position, color_other(position->side), move_from(move)));
    }
}

TEST(tactics_agree_with_each_squares_attackers) {
    visit_random_positions(9, 10, check_tactics);
}

TEST(the_hanging_piece_is_the_one_that_costs_most) {
    // Pawns attack a loose knight and a defended rook.
    const Position position = position_from("k8/9/9/2p3p2/2N3R2/6G2/9/9/K8 b - 1");
    Threats threats;
    threats_find(&threats, &position);
    CHECK_INT(tactics_flight(tactics_in(&position, &threats, move_from_text(&position, "3e4e"))),
              FLIGHT_OF_HANGING);
    CHECK_INT(tactics_flight(tactics_in(&position, &threats, move_from_text(&position, "7e6c"))),
              FLIGHT_FROM_ATTACK);
}

TEST(the_logistic_function_is_within_a_percent) {
    for (int logit = -20 * LOGIT_UNIT; logit <= 20 * LOGIT_UNIT; logit += 7) {
        const double exact = CERTAIN / (1 + exp(-(double)logit / LOGIT_UNIT));
        CHECK_THAT(fabs(logit_to_chance(logit) - exact) <= 3 + fmin(exact, CERTAIN - exact) / 100,
                   "logit %d gives %d, not %.1f", logit, logit_to_chance(logit), exact);
    }
}

static MoveHistory *history;
static Random noise = {7};

static HistoryRows rows_of(const Position *position) {
    HistoryRows rows;
    history_find_rows(&rows, history, position, (int[]){BOARD_PIECE_TO_COUNT, BOARD_PIECE_TO_COUNT},
                      0);
    return rows;
}

// Shows the history one result, and returns the chance that it had forecast.
static double teach(const Position *position, const char *name, double true_chance) {
    const HistoryRows rows = rows_of(position);
    const Tuning tuning = tuning_defaults();
    Forecast forecast;
    history_forecast(&forecast, &rows, &(Outlook){.depth = 3}, position,
                     move_from_text(position, name), 2, 0);
    history_learn(&forecast, &tuning, 3, random_fraction(&noise) < true_chance,
                  random_next(&noise));
    return (double)logit_to_chance(forecast.logit) / CERTAIN;
}

TEST(forecasts_approach_each_moves_true_chance_and_decide_the_order) {
    enum { ROUNDS = 4000 };
    static const struct {
        const char *name;
        double chance;
    } moves[] = {{"9g9f", 0.8}, {"2g2f", 0.3}, {"5i5h", 0.02}};
    history = memory_zeroed(1, sizeof *history);
    history_clear(history);
    const Position position = position_from("startpos");
    double means[COUNT_OF(moves)] = {0};
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < COUNT_OF(moves); i++)
            means[i] += teach(&position, moves[i].name, moves[i].chance) / ROUNDS;
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        CHECK_THAT(fabs(means[i] - moves[i].chance) < 0.03, "%s: %.3f", moves[i].name, means[i]);

    MovePicker picker;
    const Tuning tuning = tuning_defaults();
    picker.rows = rows_of(&position);
    move_picker_start(&picker, &position, history, &tuning, NO_MOVE, NO_MOVE);
    CHECK_INT(move_picker_next(&picker), move_from_text(&position, moves[0].name));
    free(history);
}

static int logit_gained(const Tuning *tuning, int depth, bool beat_alpha) {
    history_clear(history);
    const Position position = position_from("startpos");
    const HistoryRows rows = rows_of(&position);
    const Move move = move_from_text(&position, "2g2f");
    Forecast before;
    Forecast after;
    history_forecast(&before, &rows, &(Outlook){.depth = depth}, &position, move, 2, 0);
    history_learn(&before, tuning, depth, beat_alpha, 0);
    history_forecast(&after, &rows, &(Outlook){.depth = depth}, &position, move, 2, 0);
    return after.logit - before.logit;
}

TEST(depth_adds_weight_to_a_success_but_not_to_a_failure) {
    history = memory_zeroed(1, sizeof *history);
    Tuning tuning = tuning_defaults();
    CHECK(logit_gained(&tuning, 1, true) > 0);
    CHECK(logit_gained(&tuning, 8, true) > 3 * logit_gained(&tuning, 1, true));
    CHECK(logit_gained(&tuning, 1, false) < 0);
    CHECK_INT(logit_gained(&tuning, 8, false), logit_gained(&tuning, 1, false));

    // The largest step that the options allow must not overflow.
    const int usual = logit_gained(&tuning, MAX_DEPTH, true);
    for (const Tunable *tunable = tunables; tunable->name; tunable++)
        *tuning_field(&tuning, tunable) = tunable->max;
    CHECK(logit_gained(&tuning, MAX_DEPTH, true) > usual);
    free(history);
}

static void pick_everything(const Position *position) {
    // A hash move or a killer may be legal here, or be any bits at all.
    Move hints[2];
    for (int i = 0; i < 2; i++)
        hints[i] = random_below(&noise, 2) ? random_legal_move(position, &noise)
                                           : (Move)random_next(&noise);
    MovePicker picker;
    const Tuning tuning = tuning_defaults();
    picker.rows = rows_of(position);
    move_picker_start(&picker, position, history, &tuning, hints[0], hints[1]);
    picker.want_skipped = true;

    Move legal[MAX_MOVES];
    int left = movegen_legal(position, legal);
    for (Move move; (move = move_picker_next(&picker));) {
        int i = 0;
        while (i < left && legal[i] != move)
            i++;
        CHECK(i < left);
        legal[i] = legal[--left];
    }
    CHECK_INT(left, 0);
}

TEST(the_picker_gives_every_legal_move_once_whatever_the_history) {
    history = memory_zeroed(1, sizeof *history);
    for (size_t i = 0; i < sizeof *history; i++)
        ((uint8_t *)history)[i] = (uint8_t)random_next(&noise);
    visit_random_positions(8, 20, pick_everything);
    free(history);
}

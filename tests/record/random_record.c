#include "record/support.h"

#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "support/positions.h"

#include <string.h>

// Text that some format would take for its own syntax.
static const char *const awkward[] = {"plain words",
                                      "好手。羽生の▲５二銀",
                                      "a } b { c",
                                      "[Sente \"x\"]",
                                      "# not a title",
                                      "%TORYO,T5",
                                      "   3 ２六歩(27)",
                                      "変化：1手",
                                      "まで3手で中断",
                                      "\\ \" \\n \\\"]",
                                      "&#125; &amp; <b>",
                                      "(P-7f) 1-0",
                                      "[%eval 5]",
                                      "/",
                                      "'quoted",
                                      "😀 é 髙",
                                      "a,b:c；d：e",
                                      "手合割：香落ち",
                                      "V2.2",
                                      "1.P-7f",
                                      "*",
                                      "?!",
                                      "position startpos",
                                      "{\"header\":{}}"};

static bool one_in(Random *random, uint64_t chances) {
    return random_below(random, chances) == 0;
}

static const char *awkward_text(Random *random) {
    return awkward[random_below(random, COUNT_OF(awkward))];
}

static void add_evaluation(Record *record, NodeId id, Position position, Random *random) {
    Evaluation evaluation = {.is_analysis = one_in(random, 2),
                             .score = one_in(random, 4)
                                          ? score_of_mate(2 * (int)random_below(random, 16) - 15)
                                          : (Score){(int)random_below(random, 4001) - 2000, 0},
                             .depth = (int)random_below(random, 20),
                             .selective_depth = (int)random_below(random, 3) * 20,
                             .nodes = (int64_t)random_below(random, 3) * 5000000000,
                             .milliseconds = (int64_t)random_below(random, 3) * 40500};
    for (Move move; !one_in(random, 5) && evaluation.line_length < MAX_EVALUATION_LINE &&
                    (move = random_legal_move(&position, random));
         position_play(&position, move))
        evaluation.line[evaluation.line_length++] = move;
    record_set_evaluation(record, id, &evaluation);
}

static void add_notes(Record *record, NodeId id, const Position *position, Random *random) {
    if (id != START_NODE && one_in(random, 2))
        record->nodes[id].milliseconds = (int64_t)random_below(random, 9000000);
    for (uint64_t odds = 6; one_in(random, odds); odds = 2)
        record_add_comment(record, id, view_of(one_in(random, 12) ? "" : awkward_text(random)));
    if (one_in(random, 40))
        record_set_bookmark(record, id, view_of("途中図"));
    if (one_in(random, 12))
        add_evaluation(record, id, *position, random);
}

static Move random_foul(const Position *position, Random *random) {
    for (;;) {
        const Move move = (Move)random_below(random, 2 * MOVE_PROMOTES);
        const Foul foul = legality_foul(position, move);
        // CSA has no name for a piece that is not there, or for the promoted form of a gold.
        if (foul > FOUL_NO_PIECE &&
            (!move_promotes(move) ||
             type_can_promote(piece_type(position->board[move_from(move)]))))
            return move;
    }
}

static void add_finish(Record *record, NodeId id, const Position *position, Random *random) {
    Outcome finish = {(Ending)(1 + random_below(random, ENDING_COUNT - 1)), COLOR_COUNT};
    if (finish.ending < ENDING_REPETITION || finish.ending == ENDING_ADJUDICATION ||
        finish.ending == ENDING_UNSTATED)
        finish.winner = (Color)random_below(random, COLOR_COUNT);
    finish = finish_of_outcome(finish);
    if (one_in(random, 6)) {
        id = record_add_foul(record, id, random_foul(position, random));
        add_notes(record, id, position, random);
        finish = (Outcome){ENDING_FOUL, color_other(position->side)};
    }
    add_notes(record, record_add_finish(record, id, finish), position, random);
}

static void add_line(Record *record, NodeId id, Position position, int length, Random *random) {
    const Move move = length > 0 ? random_legal_move(&position, random) : NO_MOVE;
    if (move == NO_MOVE) {
        if (one_in(random, 2))
            add_finish(record, id, &position, random);
        return;
    }
    const NodeId next = record_add_move(record, id, move);
    while (one_in(random, record->nodes[next].nesting > 0 ? 7 : 25) && record->node_count < 400)
        add_line(record, id, position, (int)random_below(random, 8), random);
    position_play(&position, move);
    add_notes(record, next, &position, random);
    add_line(record, next, position, length - 1, random);
}

void random_record(Record *record, Random *random) {
    static const char *const keys[] = {HEADER_BLACK, HEADER_WHITE, HEADER_EVENT,
                                       HEADER_TIME,  HEADER_TITLE, HEADER_NOTE,
                                       "振り駒",     "Round",      "PLACE"};
    Position start = handicap_position(
        one_in(random, 3) ? (Handicap)random_below(random, HANDICAP_COUNT) : HANDICAP_NONE);
    if (one_in(random, 3))
        for (Move move; !one_in(random, 100) && (move = random_legal_move(&start, random));)
            position_play(&start, move);
    record_reset(record, &start);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *value = awkward_text(random);
        if (one_in(random, 2))
            record_set_header(record, keys[i], value + strspn(value, " "));
    }
    add_notes(record, START_NODE, &start, random);
    add_line(record, START_NODE, start, one_in(random, 10) ? 0 : (int)random_below(random, 200),
             random);
}

Position crowded_position(Random *random) {
    for (;;) {
        Position position;
        position_clear(&position);
        position.side = (Color)random_below(random, COLOR_COUNT);
        const PieceType type = (PieceType)(KNIGHT + random_below(random, DRAGON - KNIGHT + 1));
        const PieceType held = type_unpromoted(type);
        if (type == KING)
            continue;
        const int file = (int)random_below(random, 7);
        const int rank = (int)random_below(random, 7);
        const bool has_hand = type == held && one_in(random, 3);
        position.hands[position.side] = has_hand ? hand_one(held) : 0;
        for (int i = has_hand; i < min_int(type_count_in_set(held), 6); i++)
            position.board[square_at(file + (int)random_below(random, 3),
                                     rank + (int)random_below(random, 3))] =
                piece_of(position.side, type);
        position.board[random_below(random, SQUARE_COUNT)] = piece_of(position.side, KING);
        position.board[random_below(random, SQUARE_COUNT)] =
            piece_of(color_other(position.side), LANCE);
        Error error;
        if (position_finish(&position, &error))
            return position;
    }
}

#include "usi/inspect.h"

#include "shogi/movegen.h"
#include "shogi/perft.h"
#include "shogi/sfen.h"

#include <inttypes.h>

// A perft this deep is over in moments, so it need not look for "stop".
enum { UNINTERRUPTED_DEPTH = 3 };

static bool has_position(Engine *engine) {
    if (!engine->has_position)
        output_notice(&engine->output, "there is no position: the last one was refused");
    return engine->has_position;
}

static void send(Engine *engine, Text *line) {
    output_line(&engine->output, "%s", text_string(line));
    text_destroy(line);
}

typedef void CellWriter(const Engine *engine, Square square, Text *line);

static void show_grid(Engine *engine, int width, CellWriter *write_cell) {
    Text line = {0};
    for (int file = FILE_COUNT; file >= 1; file--)
        text_format(&line, "%*d", width, file);
    send(engine, &line);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (int file = FILE_COUNT - 1; file >= 0; file--) {
            Text cell = {0};
            if (engine->game.position.board[square_at(file, rank)] == NO_PIECE)
                text_append(&cell, ".");
            else
                write_cell(engine, square_at(file, rank), &cell);
            text_format(&line, "%*s", width, text_string(&cell));
            text_destroy(&cell);
        }
        text_format(&line, "  %c", 'a' + rank);
        send(engine, &line);
    }
}

static void write_piece(const Engine *engine, Square square, Text *line) {
    text_append(line, sfen_of_piece(engine->game.position.board[square]).text);
}

static void show_hand(Engine *engine, Color color) {
    const Hand hand = engine->game.position.hands[color];
    Text line = {0};
    text_format(&line, "%s hand:%s", color_name(color), hand ? "" : " -");
    for (PieceType type = GOLD; type >= PAWN; type--) {
        if (hand_count(hand, type) > 1)
            text_format(&line, " %d%c", hand_count(hand, type), type_letter(type));
        else if (hand_count(hand, type) == 1)
            text_format(&line, " %c", type_letter(type));
    }
    send(engine, &line);
}

static void show_impasse(Engine *engine) {
    const Position *position = &engine->game.position;
    const ImpasseRule rule = engine_rules(engine).impasse;
    for (Color color = BLACK; color <= WHITE; color++) {
        const ImpasseCount count = impasse_count(position, color, rule);
        output_line(&engine->output, "Impasse %s: king %s, %d of %d pieces, %d of %d points",
                    color_name(color), count.king_entered ? "entered" : "not entered", count.pieces,
                    IMPASSE_PIECES_NEEDED, count.points, count.points_to_win);
    }
    static const char *const verdicts[] = {"not possible", "would draw", "would win"};
    output_line(&engine->output, "Declaration: %s (%s)", verdicts[impasse_declare(position, rule)],
                impasse_rule_names[rule]);
}

static void show_status(Engine *engine) {
    const Outcome outcome = game_outcome(&engine->game, engine_rules(engine));
    if (outcome.ending == ENDING_NONE)
        output_line(&engine->output, "Status: %s to move", color_name(engine->game.position.side));
    else if (outcome.winner == COLOR_COUNT)
        output_line(&engine->output, "Status: draw by %s", ending_name(outcome.ending));
    else
        output_line(&engine->output, "Status: %s wins by %s", color_name(outcome.winner),
                    ending_name(outcome.ending));
}

void inspect_board(Engine *engine) {
    if (!has_position(engine))
        return;
    const Position *position = &engine->game.position;
    show_hand(engine, WHITE);
    show_grid(engine, 3, write_piece);
    show_hand(engine, BLACK);
    output_line(&engine->output, "SFEN: %s", sfen_of_position(position).text);
    output_line(&engine->output, "Key: %016" PRIx64, position_key(position));

    Text line = {0};
    text_append(&line, position_in_check(position) ? "Check: from" : "Check: no");
    FOR_EACH_SQUARE (square, position->derived.checkers)
        text_format(&line, " %d%c", SQUARE_ARGS(square));
    send(engine, &line);
    output_line(&engine->output, "Repetition: occurrence %d of 4", game_occurrences(&engine->game));
    show_impasse(engine);
    show_status(engine);
}

void inspect_moves(Engine *engine) {
    if (!has_position(engine))
        return;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&engine->game.position, moves);
    Text line = {0};
    for (int i = 0; i < count; i++)
        text_format(&line, "%s%s", i ? " " : "", sfen_of_move(moves[i]).text);
    send(engine, &line);
}

// How much better Black stands for the feature being there.
static int contribution(const Engine *engine, Feature feature) {
    const Position *position = &engine->game.position;
    const int difference = eval_position(&engine->weights, position) -
                           eval_without(&engine->weights, position, feature);
    return position->side == BLACK ? difference : -difference;
}

static void write_contribution(const Engine *engine, Square square, Text *line) {
    const Piece piece = engine->game.position.board[square];
    write_piece(engine, square, line);
    if (piece_type(piece) != KING)
        text_format(line, ":%+d", contribution(engine, feature_on_board(piece, square)));
}

void inspect_evaluation(Engine *engine) {
    if (!has_position(engine))
        return;
    const Position *position = &engine->game.position;
    output_line(&engine->output,
                "What each piece adds for Black, against the position without it:");
    show_grid(engine, 9, write_contribution);
    for (Color color = BLACK; color <= WHITE; color++) {
        Text line = {0};
        text_format(&line, "%s hand:%s", color_name(color), position->hands[color] ? "" : " -");
        for (PieceType type = GOLD; type >= PAWN; type--)
            for (int copy = 0; copy < hand_count(position->hands[color], type); copy++)
                text_format(&line, " %c:%+d", type_letter(type),
                            contribution(engine, feature_in_hand(color, type, copy)));
        send(engine, &line);
    }
    const int score = eval_position(&engine->weights, position);
    output_line(&engine->output, "Total: %d for the side to move (%d for Black)", score,
                position->side == BLACK ? score : -score);
}

static uint64_t count_after(Position position, Move move, int depth, const atomic_bool *stop) {
    position_play(&position, move);
    if (depth <= UNINTERRUPTED_DEPTH)
        return perft_count(&position, depth);
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&position, moves);
    uint64_t total = 0;
    for (int i = 0; i < count && !atomic_load(stop); i++)
        total += count_after(position, moves[i], depth - 1, stop);
    return total;
}

void inspect_perft(Engine *engine, int depth, const atomic_bool *stop) {
    if (!has_position(engine))
        return;
    Move moves[MAX_MOVES];
    const int count = depth > 0 ? movegen_legal(&engine->game.position, moves) : 0;
    uint64_t total = depth == 0;
    for (int i = 0; i < count; i++) {
        const uint64_t leaves = count_after(engine->game.position, moves[i], depth - 1, stop);
        if (atomic_load(stop)) {
            output_notice(&engine->output, "perft: stopped before the count was complete");
            return;
        }
        output_line(&engine->output, "%s: %" PRIu64, sfen_of_move(moves[i]).text, leaves);
        total += leaves;
    }
    output_line(&engine->output, "Nodes searched: %" PRIu64, total);
}

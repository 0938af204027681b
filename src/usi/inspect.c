#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "usi/session.h"

#include <inttypes.h>

// A perft this deep is over in moments, so it need not look for "stop".
enum { UNINTERRUPTED_DEPTH = 3 };

static bool has_position(UsiSession *session) {
    if (!session->has_position)
        output_notice(&session->output, "there is no position: the last one was refused");
    return session->has_position;
}

static void send(UsiSession *session, Text *line) {
    output_line(&session->output, "%s", text_string(line));
    text_destroy(line);
}

typedef void CellWriter(const UsiSession *session, Square square, Text *line);

static void show_grid(UsiSession *session, int width, CellWriter *write_cell) {
    Text line = {0};
    for (int file = FILE_COUNT; file >= 1; file--)
        text_format(&line, "%*d", width, file);
    send(session, &line);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (int file = FILE_COUNT - 1; file >= 0; file--) {
            Text cell = {0};
            if (session->game.position.board[square_at(file, rank)] == NO_PIECE)
                text_append(&cell, ".");
            else
                write_cell(session, square_at(file, rank), &cell);
            text_format(&line, "%*s", width, text_string(&cell));
            text_destroy(&cell);
        }
        text_format(&line, "  %c", 'a' + rank);
        send(session, &line);
    }
}

static void write_piece(const UsiSession *session, Square square, Text *line) {
    text_append(line, sfen_of_piece(session->game.position.board[square]).text);
}

static void show_hand(UsiSession *session, Color color) {
    const Hand hand = session->game.position.hands[color];
    Text line = {0};
    text_format(&line, "%s hand:%s", color_name(color), hand ? "" : " -");
    for (PieceType type = GOLD; type >= PAWN; type--) {
        if (hand_count(hand, type) > 1)
            text_format(&line, " %d%c", hand_count(hand, type), type_letter(type));
        else if (hand_count(hand, type) == 1)
            text_format(&line, " %c", type_letter(type));
    }
    send(session, &line);
}

static void show_impasse(UsiSession *session) {
    const Position *position = &session->game.position;
    const ImpasseRule rule = session->settings.engine.rules.impasse;
    for (Color color = BLACK; color <= WHITE; color++) {
        const ImpasseCount count = impasse_count(position, color, rule);
        output_line(&session->output, "Impasse %s: king %s, %d of %d pieces, %d of %d points",
                    color_name(color), count.king_entered ? "entered" : "not entered", count.pieces,
                    IMPASSE_PIECES_NEEDED, count.points, count.points_to_win);
    }
    static const char *const verdicts[] = {"not possible", "would draw", "would win"};
    output_line(&session->output, "Declaration: %s (%s)", verdicts[impasse_declare(position, rule)],
                impasse_rule_names[rule]);
}

static void show_status(UsiSession *session) {
    const Outcome outcome = game_outcome(&session->game, session->settings.engine.rules);
    if (outcome.ending == ENDING_NONE)
        output_line(&session->output, "Status: %s to move",
                    color_name(session->game.position.side));
    else if (outcome.winner == COLOR_COUNT)
        output_line(&session->output, "Status: draw by %s", ending_name(outcome.ending));
    else
        output_line(&session->output, "Status: %s wins by %s", color_name(outcome.winner),
                    ending_name(outcome.ending));
}

void inspect_board(UsiSession *session) {
    if (!has_position(session))
        return;
    const Position *position = &session->game.position;
    show_hand(session, WHITE);
    show_grid(session, 3, write_piece);
    show_hand(session, BLACK);
    output_line(&session->output, "SFEN: %s", sfen_of_position(position).text);
    output_line(&session->output, "Key: %016" PRIx64, position_key(position));

    Text line = {0};
    text_append(&line, position_in_check(position) ? "Check: from" : "Check: no");
    FOR_EACH_SQUARE (square, position->derived.checkers)
        text_format(&line, " %d%c", SQUARE_ARGS(square));
    send(session, &line);
    output_line(&session->output, "Repetition: occurrence %d of 4",
                game_occurrences(&session->game));
    show_impasse(session);
    show_status(session);
}

void inspect_moves(UsiSession *session) {
    if (!has_position(session))
        return;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&session->game.position, moves);
    Text line = {0};
    for (int i = 0; i < count; i++)
        text_format(&line, "%s%s", i ? " " : "", sfen_of_move(moves[i]).text);
    send(session, &line);
}

// How much better Black stands for the feature being there.
static int contribution(const UsiSession *session, Feature feature) {
    const Position *position = &session->game.position;
    const Weights *weights = engine_weights(session->engine);
    const int difference = eval_position(weights, position) -
                           eval_centipawns(weights, eval_output(weights, position, feature));
    return position->side == BLACK ? difference : -difference;
}

static void write_contribution(const UsiSession *session, Square square, Text *line) {
    const Piece piece = session->game.position.board[square];
    write_piece(session, square, line);
    if (piece_type(piece) != KING)
        text_format(line, ":%+d", contribution(session, feature_on_board(piece, square)));
}

void inspect_evaluation(UsiSession *session) {
    if (!has_position(session) || !options_have_weights(session))
        return;
    const Position *position = &session->game.position;
    output_line(&session->output,
                "What each piece adds for Black, against the position without it:");
    show_grid(session, 9, write_contribution);
    for (Color color = BLACK; color <= WHITE; color++) {
        Text line = {0};
        text_format(&line, "%s hand:%s", color_name(color), position->hands[color] ? "" : " -");
        for (PieceType type = GOLD; type >= PAWN; type--)
            for (int copy = 0; copy < hand_count(position->hands[color], type); copy++)
                text_format(&line, " %c:%+d", type_letter(type),
                            contribution(session, feature_in_hand(color, type, copy)));
        send(session, &line);
    }
    const Weights *weights = engine_weights(session->engine);
    const int32_t output = eval_output(weights, position, NO_FEATURE);
    const int score = eval_centipawns(weights, output);
    output_line(&session->output, "Total: %d for the side to move (%d for Black)", score,
                position->side == BLACK ? score : -score);
    if (!weights_are_tokins(weights))
        output_line(&session->output, "Network: %d", eval_value(weights, output));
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

void inspect_perft(UsiSession *session, int depth, const atomic_bool *stop) {
    if (!has_position(session))
        return;
    Move moves[MAX_MOVES];
    const int count = depth > 0 ? movegen_legal(&session->game.position, moves) : 0;
    uint64_t total = depth == 0;
    for (int i = 0; i < count; i++) {
        const uint64_t leaves = count_after(session->game.position, moves[i], depth - 1, stop);
        if (atomic_load(stop)) {
            output_notice(&session->output, "perft: stopped before the count was complete");
            return;
        }
        output_line(&session->output, "%s: %" PRIu64, sfen_of_move(moves[i]).text, leaves);
        total += leaves;
    }
    output_line(&session->output, "Nodes searched: %" PRIu64, total);
}

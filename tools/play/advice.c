#include "play/ui.h"

#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

void advice_give_hint(PlayUi *ui, const UsiEngine *engine) {
    const Move move = engine->reply.move;
    if (engine->reply.kind == REPLY_DECLARE) {
        ui_say(ui, "Hint: 'declare' a win.");
        return;
    }
    if (engine->reply.kind != REPLY_MOVE) {
        ui_say(ui, "The engine sees no move worth playing.");
        return;
    }
    Text hint = {0};
    text_format(&hint, tr("Hint: %s"), words_move(ui, move).text);
    const Info *line = thinking_line_of(&engine->thinking, move);
    if (line) {
        text_append(&hint, "  (");
        words_append_info(ui, line, &hint);
        text_append_char(&hint, ')');
    }
    ui_say_text(ui, &hint);
    ui->marks[move_to(move)] = move_promotes(move) ? '+' : '*';
    if (!move_is_drop(move))
        ui->marks[move_from(move)] = '<';
}

static Bitboard attackers(const PlayUi *ui, Color color, Square square) {
    const Position *position = ui_position(ui);
    return position_attackers(position, color, square, position_occupied(position));
}

static void append_pieces(const PlayUi *ui, Bitboard pieces, Text *text) {
    if (!pieces)
        text_append(text, tr("nothing"));
    FOR_EACH_SQUARE (square, pieces) {
        if (square != bitboard_first(pieces))
            text_append(text, tr(", "));
        text_append(text, words_piece(ui, square).text);
    }
}

void advice_on_square(PlayUi *ui, Square square) {
    const Piece piece = ui_position(ui)->board[square];
    const Color owner = piece ? piece_color(piece) : WHITE;
    const Color other = color_other(owner);
    Text text = {0};
    if (piece)
        text_format(&text, tr("%s's %s. Attacked by: "), words_side(ui, owner),
                    words_piece(ui, square).text);
    else
        text_format(&text, tr("%s is empty. Reached by %s: "), square_words(square).text,
                    words_side(ui, other));
    append_pieces(ui, attackers(ui, other, square), &text);
    if (piece)
        text_append(&text, tr(". Defended by: "));
    else
        text_format(&text, tr(". By %s: "), words_side(ui, owner));
    append_pieces(ui, attackers(ui, owner, square), &text);
    text_append(&text, tr("."));
    ui_say_text(ui, &text);
}

static void list_pieces(PlayUi *ui, Color color, char mark, const char *label) {
    Bitboard pieces = 0;
    FOR_EACH_SQUARE (square, ui_position(ui)->by_color[color])
        pieces |= ui->marks[square] == mark ? bitboard_of(square) : 0;
    if (!pieces)
        return;
    Text text = {0};
    text_format(&text, "%c %s%s", mark, words_side(ui, color), label);
    append_pieces(ui, pieces, &text);
    ui_say_text(ui, &text);
}

void command_attacks(PlayUi *ui, const char *square_name) {
    const Position *position = ui_position(ui);
    Square asked;
    if (entry_scan_square(square_name, &asked)) {
        advice_on_square(ui, asked);
        return;
    }
    if (*square_name) {
        ui_say(ui, "'%.100s' is not a square like 7g.", square_name);
        return;
    }
    FOR_EACH_SQUARE (square, position_occupied(position)) {
        const Piece piece = position->board[square];
        const bool attacked = attackers(ui, color_other(piece_color(piece)), square) != 0;
        const bool defended =
            piece_type(piece) != KING && attackers(ui, piece_color(piece), square) != 0;
        ui->marks[square] = "\0!=*"[attacked + 2 * defended];
    }
    ui->board_is_news = true;
    if (!memchr(ui->marks, '!', SQUARE_COUNT) && !memchr(ui->marks, '*', SQUARE_COUNT))
        ui_say(ui, "No piece is attacked.");
    for (Color color = BLACK; color <= WHITE; color++) {
        list_pieces(ui, color, '!', tr(", attacked and loose: "));
        list_pieces(ui, color, '*', tr(", attacked but defended: "));
    }
    ui_say(ui, "= marks the pieces that are defended and not attacked.");
}

// What counts when both sides agree to an impasse: every piece, wherever it stands.
static int points_in_all(const Position *position, Color color) {
    int points = 0;
    for (PieceType type = PAWN; type <= GOLD; type++) {
        int count = hand_count(position->hands[color], type);
        FOR_EACH_SQUARE (square, position->by_color[color])
            count += type_unpromoted(piece_type(position->board[square])) == type;
        points += count * (type == BISHOP || type == ROOK ? 5 : 1);
    }
    return points;
}

void command_impasse(PlayUi *ui) {
    const Position *position = ui_position(ui);
    for (Color color = BLACK; color <= WHITE; color++) {
        const ImpasseCount count = impasse_count(position, color, live_rules(&ui->live).impasse);
        ui_say(ui, "%s: king %s; %d of %d pieces; %d of %d points (%d in all).",
               words_side(ui, color), count.king_entered ? tr("entered") : tr("not entered"),
               count.pieces, IMPASSE_PIECES_NEEDED, count.points, count.points_to_win,
               points_in_all(position, color));
    }
    if (ui->live.settings.values[SET_RULE] >= RULE_TRY)
        ui_say(ui, "The rule '%s' has no declarations.", ui->live.settings.texts[SET_RULE]);
    else
        ui_say(ui, "To declare, the king and the pieces must be in the enemy camp, and the king "
                   "out of check. Points are for those pieces and the hand.");
}

void command_moves(PlayUi *ui) {
    enum { MOVES_A_LINE = 4 };
    const size_t length = ui->live.tree.game.length;
    if (length == 0)
        ui_say(ui, "No move has been played.");
    Phrase *moves = memory_zeroed(length + 1, sizeof(Phrase));
    words_game_moves(ui, 0, moves);
    Text line = {0};
    for (size_t ply = 0; ply < length; ply++) {
        text_format(&line, "%s%s", line.length > 0 ? "   " : "", moves[ply].text);
        if ((ply + 1) % MOVES_A_LINE == 0 || ply + 1 == length)
            ui_say_text(ui, &line);
    }
    free(moves);
}

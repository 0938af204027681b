#include "play/ui.h"

#include "record/japanese.h"
#include "shogi/handicap.h"

void ui_say_text(PlayUi *ui, Text *text) {
    append_printable(&ui->messages, text_string(text));
    text_append_char(&ui->messages, '\n');
    text_destroy(text);
}

void ui_say(PlayUi *ui, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&line, tr(format), arguments);
    va_end(arguments);
    ui_say_text(ui, &line);
}

Notation ui_notation(const PlayUi *ui) {
    const int kind = ui->live.settings.values[SET_NOTATION];
    if (kind < NOTATION_COUNT)
        return (Notation){.kind = kind};
    return (Notation){.kind = language_is_japanese() ? NOTATION_JAPANESE : NOTATION_WESTERN};
}

const char *words_side(const PlayUi *ui, Color color) {
    if (!language_is_japanese())
        return color_name(color);
    const Handicap handicap = handicap_of(&ui->live.tree.record.start);
    return japanese_side_name(color, handicap_gives_pieces(handicap));
}

Phrase words_piece(const PlayUi *ui, Square square) {
    const PieceType type = piece_type(ui_position(ui)->board[square]);
    const SquareWords place = square_words(square);
    Phrase phrase;
    // Japanese names the square first.
    const bool is_turned = language_is_japanese();
    snprintf(phrase.text, sizeof phrase.text, tr("%s on %s"),
             is_turned ? place.text : type_name(type),
             is_turned ? tr(type_name(type)) : place.text);
    return phrase;
}

NotationText words_move(const PlayUi *ui, Move move) {
    return notation_of_move(ui_notation(ui), ui_position(ui), move,
                            game_tree_last_move(&ui->live.tree));
}

void words_append_line(const PlayUi *ui, const Move *moves, int count, Text *text) {
    notation_append_line(ui_notation(ui), ui_position(ui), moves, count,
                         game_tree_last_move(&ui->live.tree), text);
}

void words_append_info(const PlayUi *ui, const Info *info, Text *text) {
    enum { LONGEST_LINE = 8 };
    const Color mover = ui_position(ui)->side;
    const Score score = score_for_black(info->score, mover);
    const Color winner = score.value > 0 ? BLACK : WHITE;
    text_format(text, tr("depth %d  "), info->depth);
    if (score.plies > 0)
        text_format(text, tr("%s mates in %d  "), words_side(ui, winner), score.plies);
    else if (score_is_decisive(score))
        text_format(text, tr("%s mates  "), words_side(ui, winner));
    else if (info->bound != INFO_NO_SCORE)
        text_format(text, "%s %+d  ", words_side(ui, BLACK), score.value);
    words_append_line(ui, info->pv, min_int(info->pv_length, LONGEST_LINE), text);
}

void words_append_finish(const PlayUi *ui, Outcome finish, Text *text) {
    outcome_describe(finish, finish.winner != COLOR_COUNT ? words_side(ui, finish.winner) : NULL,
                     text);
    text_append(text, tr("."));
}

void words_game_moves(const PlayUi *ui, size_t first, Phrase *moves) {
    const Game *game = &ui->live.tree.game;
    Position position = game->start;
    for (size_t ply = 0; ply < game->length; ply++) {
        const Move move = game->moves[ply];
        const Move previous = ply > 0 ? game->moves[ply - 1] : NO_MOVE;
        if (ply >= first)
            snprintf(moves[ply - first].text, sizeof moves->text, "%d. %.32s",
                     game_tree_move_number(&ui->live.tree, ply + 1),
                     notation_of_move(ui_notation(ui), &position, move, previous).text);
        position_play(&position, move);
    }
}

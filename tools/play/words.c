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
    text_vformat(&line, format, arguments);
    va_end(arguments);
    ui_say_text(ui, &line);
}

Notation ui_notation(const PlayUi *ui) {
    const int kind = ui->live.settings.values[SET_NOTATION];
    if (kind < NOTATION_COUNT)
        return (Notation){.kind = kind};
    return (Notation){.kind = speaks_japanese(ui) ? NOTATION_JAPANESE : NOTATION_WESTERN};
}

const char *words_side(const PlayUi *ui, Color color) {
    if (!speaks_japanese(ui))
        return color_name(color);
    const Handicap handicap = handicap_of(&ui->live.tree.record.start);
    return japanese_side_name(color, handicap_gives_pieces(handicap));
}

Phrase words_square(const PlayUi *ui, Square square) {
    Phrase phrase;
    if (speaks_japanese(ui))
        snprintf(phrase.text, sizeof phrase.text, "%s%s", japanese_file(square_file(square)),
                 japanese_rank(square_rank(square)));
    else
        snprintf(phrase.text, sizeof phrase.text, "%d%c", SQUARE_ARGS(square));
    return phrase;
}

Phrase words_piece(const PlayUi *ui, Square square) {
    const PieceType type = piece_type(ui_position(ui)->board[square]);
    const Phrase place = words_square(ui, square);
    Phrase phrase;
    if (speaks_japanese(ui))
        snprintf(phrase.text, sizeof phrase.text, "%.8sの%s", place.text, japanese_type_name(type));
    else
        snprintf(phrase.text, sizeof phrase.text, "%s on %.8s", type_name(type), place.text);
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
    const InfoScore score = info->score;
    const Color winner = score.kind == INFO_MATES ? mover : color_other(mover);
    text_format(text, TR(ui, "depth %d  ", "深さ%d  "), info->depth);
    if (score.kind == INFO_CENTIPAWNS)
        text_format(text, "%s %+d  ", words_side(ui, BLACK),
                    (mover == BLACK ? 1 : -1) * info_score_value(score));
    else if (score.kind != INFO_NO_SCORE && score.value > 0)
        text_format(text, TR(ui, "%s mates in %d  ", "%s勝ち（%d手）  "), words_side(ui, winner),
                    score.value);
    else if (score.kind != INFO_NO_SCORE)
        text_format(text, TR(ui, "%s mates  ", "%s勝ち  "), words_side(ui, winner));
    words_append_line(ui, info->pv, min_int(info->pv_length, LONGEST_LINE), text);
}

void words_append_finish(const PlayUi *ui, Finish finish, Text *text) {
    if (finish.winner != COLOR_COUNT)
        text_format(text, TR(ui, "%s wins", "%sの勝ち"), words_side(ui, finish.winner));
    else if (finish_result(finish) == RESULT_DRAW)
        text_append(text, TR(ui, "Drawn", "引き分け"));
    else
        text_append(text, TR(ui, "The game is over", "終局"));
    if (finish_result(finish) != RESULT_UNKNOWN && finish.reason != FINISH_UNSTATED &&
        finish.reason != FINISH_DRAW)
        text_format(text, TR(ui, " by %s", "（%s）"),
                    TR(ui, finish_name(finish.reason), finish_japanese_name(finish.reason)));
    text_append(text, TR(ui, ".", "。"));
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

const char *words_japanese_foul(Foul foul) {
    static const char *const rules[] = {
        [FOUL_NONE] = "指せる手です",
        [FOUL_MALFORMED] = "その駒はそこへ行けません",
        [FOUL_NO_PIECE] = "移動元に駒がありません",
        [FOUL_ENEMY_PIECE] = "相手の駒は動かせません",
        [FOUL_CANNOT_REACH] = "その駒はそのようには動けません",
        [FOUL_PATH_BLOCKED] = "他の駒を飛び越えることはできません",
        [FOUL_CAPTURES_OWN] = "移動先に自分の駒があります",
        [FOUL_CANNOT_PROMOTE] = "その駒は成れません",
        [FOUL_PROMOTES_OUTSIDE_ZONE] = "成れるのは敵陣に入る、敵陣で動く、敵陣から出るときだけです",
        [FOUL_MUST_PROMOTE] = "行き所のない駒になるため、成らなければなりません",
        [FOUL_NOT_IN_HAND] = "その駒は持ち駒にありません",
        [FOUL_DROP_ON_PIECE] = "駒のあるマスには打てません",
        [FOUL_DEAD_DROP] = "行き所のない駒は打てません",
        [FOUL_TWO_PAWNS] = "二歩です（同じ筋に歩は一枚まで）",
        [FOUL_PAWN_DROP_MATE] = "打ち歩詰めです（歩を打って詰ますのは反則）",
        [FOUL_KING_LEFT_IN_CHECK] = "自玉に王手がかかった状態になります",
    };
    return rules[foul];
}

#include "play/ui.h"

#include "record/japanese.h"
#include "record/scan.h"
#include "record/start.h"
#include "shogi/sfen.h"

#include <string.h>

void command_sfen(PlayUi *ui, const char *sfen) {
    Error error;
    if (!*sfen)
        ui_say(ui, "%s", sfen_of_position(ui_position(ui)).text);
    else if (live_begin_from(&ui->live, sfen, &error))
        live_pause_if_pressed(&ui->live);
    else
        ui_say(ui, "Not set up: %s.", error.message);
}

void command_edit(PlayUi *ui) {
    live_hold(&ui->live);
    ui->draft = *ui_position(ui);
    ui->live.is_editing = ui->board_is_news = true;
    command_help(ui, "edit");
}

// As "P", "+r", "▲歩" or "△龍".
static Piece scan_piece(const char **cursor) {
    Color color;
    PieceType type;
    if (japanese_scan_side_mark(cursor, &color))
        return japanese_scan_type(cursor, &type) ? piece_of(color, type) : NO_PIECE;
    const bool promoted = scan_take(cursor, "+");
    const Piece piece = **cursor ? sfen_piece_of_letter(*(*cursor)++) : NO_PIECE;
    if (promoted && !type_can_promote(piece_type(piece)))
        return NO_PIECE;
    return (Piece)(piece + promoted * PROMOTION);
}

// As "P*" for one more in hand, or "P*3" for just so many.
static bool edit_hand(Position *draft, Piece piece, const char *number) {
    const PieceType type = piece_type(piece);
    if (type > GOLD)
        return false;
    Hand *hand = &draft->hands[piece_color(piece)];
    int64_t count = hand_count(*hand, type) + 1;
    if ((*number && !view_to_int64(view_of(number), &count)) || count < 0 ||
        count > 2 * type_count_in_set(type))
        return false;
    *hand += (Hand)(count - hand_count(*hand, type)) * hand_one(type);
    return true;
}

static bool edit_pieces(Position *draft, const char *item) {
    Square square;
    const Move move = sfen_parse_move(view_of(item));
    MovePattern pattern;
    const char *at = item;
    if (move && !move_is_drop(move) && !move_promotes(move) && draft->board[move_from(move)]) {
        const Piece piece = draft->board[move_from(move)];
        draft->board[move_from(move)] = NO_PIECE;
        draft->board[move_to(move)] = piece;
        return true;
    }
    if (item[0] == 'x' && entry_scan_square(item + 1, &square)) {
        draft->board[square] = NO_PIECE;
        return true;
    }
    if (japanese_scan_move(&at, &pattern) && !*at && pattern.color != COLOR_COUNT &&
        pattern.to != NO_SQUARE && !pattern.promotes) {
        draft->board[pattern.to] = piece_of(pattern.color, pattern.type);
        return true;
    }
    at = item;
    const Piece piece = scan_piece(&at);
    if (piece && scan_take(&at, "*"))
        return edit_hand(draft, piece, at);
    if (!piece || !entry_scan_square(at, &square))
        return false;
    draft->board[square] = piece;
    return true;
}

static bool finish_editing(PlayUi *ui) {
    Position start;
    position_clear(&start);
    memcpy(start.board, ui->draft.board, sizeof start.board);
    memcpy(start.hands, ui->draft.hands, sizeof start.hands);
    start.side = ui->draft.side;
    start.move_number = 1;
    Error error;
    if (!position_finish(&start, &error)) {
        ui_say(ui, "Not yet: %s.", error.message);
        return false;
    }
    live_begin_at(&ui->live, &start);
    ui->live.is_editing = false;
    live_pause_if_pressed(&ui->live);
    return true;
}

static bool edit(PlayUi *ui, const char *item) {
    Position *draft = &ui->draft;
    if (word_is_among(item, "done 完了"))
        return finish_editing(ui);
    if (word_is_among(item, "cancel 中止")) {
        ui->live.is_editing = false;
    } else if (word_is_among(item, "clear 全消去")) {
        position_clear(draft);
    } else if (word_is_among(item, "black 先手番 white 後手番")) {
        draft->side = word_is_among(item, "black 先手番") ? BLACK : WHITE;
    } else if (word_is_among(item, "rest 残り")) {
        start_give_rest(draft, WHITE);
    } else if (!edit_pieces(draft, item)) {
        ui_say(ui, "The editor cannot do '%s'.", item);
        command_help(ui, "edit");
        return false;
    }
    return true;
}

void editor_obey(PlayUi *ui, const char *line) {
    ui->board_is_news = true;
    while (*line && ui->live.is_editing) {
        const TypedWord item = typed_word_next(&line);
        if (!edit(ui, item.text))
            return;
    }
}

#include "play/ui.h"

#include "record/japanese.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <string.h>

// Of the 256 colours that terminals share. Both ink and paper are set, to suit any theme.
enum {
    LIGHT_WOOD = 223,
    DARK_WOOD = 180,
    MOVED_TO = 214,
    MOVED_FROM = 221,
    LIGHT_REACHABLE = 151,
    DARK_REACHABLE = 108,
    PICKED = 153,
    IN_DANGER = 210,
    BLACK_INK = 16,
    WHITE_INK = 20,
    BLACK_PROMOTED_INK = 124,
    WHITE_PROMOTED_INK = 91,
};

typedef struct {
    const PlayUi *ui;
    const Position *position;
    Move last_move;
    Color near;
    bool in_color, in_kanji, is_tall;
    Text *text;
} Painter;

static void set_style(const Painter *painter, const char *codes) {
    if (painter->in_color)
        text_format(painter->text, "\x1b[%sm", codes);
}

static void set_colors(const Painter *painter, int ink, int paper) {
    if (painter->in_color)
        text_format(painter->text, "\x1b[38;5;%d;48;5;%dm", ink, paper);
}

static int ink_of(Piece piece) {
    const bool promoted = type_is_promoted(piece_type(piece));
    if (piece_color(piece) == BLACK)
        return promoted ? BLACK_PROMOTED_INK : BLACK_INK;
    return promoted ? WHITE_PROMOTED_INK : WHITE_INK;
}

static int paper_of(const Painter *painter, Square square) {
    const Position *position = painter->position;
    const char mark = painter->ui->marks[square];
    const bool is_checked = !painter->ui->live.is_editing && position_in_check(position) &&
                            square == position->kings[position->side];
    if (mark == '<')
        return PICKED;
    if (is_checked || (mark == '!' && painter->ui->picked == NOTHING_PICKED))
        return IN_DANGER;
    if (mark && mark != '=')
        return square % 2 ? DARK_REACHABLE : LIGHT_REACHABLE;
    if (painter->last_move && square == move_to(painter->last_move))
        return MOVED_TO;
    if (painter->last_move && !move_is_drop(painter->last_move) &&
        square == move_from(painter->last_move))
        return MOVED_FROM;
    return square % 2 ? DARK_WOOD : LIGHT_WOOD;
}

// Four columns: three for the piece, and one for a mark. A "v" stands for facing down the screen.
static void paint_square(const Painter *painter, Square square) {
    const Piece piece = painter->position->board[square];
    char mark = painter->ui->marks[square];
    if (!mark && !painter->in_color && painter->last_move && square == move_to(painter->last_move))
        mark = '\'';
    set_colors(painter, piece ? ink_of(piece) : BLACK_INK, paper_of(painter, square));
    if (!piece && mark)
        text_format(painter->text, "  %c", mark);
    else if (!piece)
        text_append(painter->text, painter->in_color ? "   " : painter->in_kanji ? " ・" : "  .");
    else if (painter->in_kanji)
        text_format(painter->text, "%c%s", piece_color(piece) == painter->near ? ' ' : 'v',
                    japanese_type_character(piece_type(piece)));
    else
        text_format(painter->text, "%3s", sfen_of_piece(piece).text);
    text_append_char(painter->text, piece && mark ? mark : ' ');
}

static Square square_drawn_at(const Painter *painter, int row, int column) {
    return square_seen_by(painter->near, square_at(FILE_COUNT - 1 - column, row));
}

// Half blocks above a row make the squares square. Each is placed by its column, since terminals
// disagree on the width of those characters.
static void paint_edge(const Painter *painter, int row) {
    if (!painter->is_tall)
        return;
    for (int column = 0; column < FILE_COUNT; column++) {
        text_format(painter->text, "\x1b[%dG", 3 + 4 * column);
        const bool is_last = row == RANK_COUNT;
        const int half = paper_of(painter, square_drawn_at(painter, row - is_last, column));
        if (row == 0 || is_last)
            text_format(painter->text, "\x1b[38;5;%dm", half);
        else
            set_colors(painter, half, paper_of(painter, square_drawn_at(painter, row - 1, column)));
        text_append(painter->text, is_last ? "▀▀▀▀" : "▄▄▄▄");
    }
    text_format(painter->text, "\x1b[0m\x1b[%dG\x1b[K\n", 3 + 4 * FILE_COUNT);
}

static void paint_hand(const Painter *painter, Color color) {
    const Hand hand = painter->position->hands[color];
    text_append(painter->text, tr("  In hand: "));
    for (size_t i = 0; i < COUNT_OF(hand_order); i++) {
        const int count = hand_count(hand, hand_order[i]);
        const Piece piece = piece_of(color, hand_order[i]);
        if (count == 0)
            continue;
        set_colors(painter, ink_of(piece), LIGHT_WOOD);
        text_format(painter->text, " %s",
                    painter->in_kanji ? japanese_type_character(hand_order[i])
                                      : sfen_of_piece(piece).text);
        if (count > 1)
            text_format(painter->text, "%d", count);
    }
    text_append(painter->text, !hand ? "-" : painter->in_color ? " " : "");
    set_style(painter, "0");
    text_append_char(painter->text, '\n');
}

static void append_duration(int64_t milliseconds, Text *text) {
    const int seconds = (int)((max_int64(milliseconds, 0) + 999) / 1000);
    if (seconds >= 3600)
        text_format(text, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    else
        text_format(text, "%d:%02d", seconds / 60, seconds % 60);
}

static void paint_clock(const Painter *painter, Color color) {
    enum { HURRY = 10000 };
    const PlayUi *ui = painter->ui;
    const GameTree *tree = &ui->live.tree;
    GameClock clocks[COLOR_COUNT];
    game_tree_clocks(tree, ui->live.settings.controls, clocks);
    const GameClock *clock = &clocks[color];
    if (!time_control_is_set(&clock->control) || ui->live.is_editing)
        return;
    const bool is_due = color == painter->position->side && !game_tree_is_browsed(tree);
    const bool has_flagged =
        is_due && game_tree_node(tree, tree->shown)->finish.ending == ENDING_TIME;
    const int64_t allowance = game_clock_allowance(clock);
    const int64_t left = has_flagged ? 0 : allowance - (is_due ? live_elapsed(&ui->live) : 0);
    const int64_t byoyomi = clock->control.byoyomi;
    text_append(painter->text, "   ");
    set_style(painter, is_due && left <= HURRY ? "1;31" : "1");
    append_duration(left - byoyomi, painter->text);
    if (byoyomi > 0) {
        text_append(painter->text, tr(" byoyomi "));
        append_duration(min_int64(left, byoyomi), painter->text);
    }
    set_style(painter, "0");
    if (clock->moves_to_go > 0)
        text_format(painter->text, tr(" for %d moves"), clock->moves_to_go);
}

static void paint_player(const Painter *painter, Color color) {
    const PlayUi *ui = painter->ui;
    const bool is_to_move = color == painter->position->side &&
                            (ui->live.is_editing || !game_tree_is_over(&ui->live.tree));
    Text name = {0};
    live_append_name(&ui->live, color, &name);
    if (name.length == 0 && ui->live.settings.values[SET_PLAY] == 1 << color)
        text_append(&name, tr("you"));
    set_style(painter, is_to_move ? "1" : "0");
    text_format(painter->text, "%c %s%s%.60s", is_to_move ? '*' : ' ', words_side(ui, color),
                name.length > 0 ? ": " : "", text_string(&name));
    set_style(painter, "0");
    text_destroy(&name);
    paint_clock(painter, color);
    text_append_char(painter->text, '\n');
}

static void paint_squares(const Painter *painter) {
    const PlayUi *ui = painter->ui;
    const size_t length = ui->live.is_editing ? 0 : ui->live.tree.game.length;
    const size_t first = length > RANK_COUNT ? length - RANK_COUNT : 0;
    Phrase moves[RANK_COUNT] = {0};
    if (length > 0)
        words_game_moves(ui, first, moves);

    text_append_char(painter->text, ' ');
    for (int column = 0; column < FILE_COUNT; column++)
        text_format(painter->text, "%4d",
                    painter->near == BLACK ? FILE_COUNT - column : column + 1);
    text_append_char(painter->text, '\n');
    for (int row = 0; row < RANK_COUNT; row++) {
        paint_edge(painter, row);
        text_append(painter->text, "  ");
        for (int column = 0; column < FILE_COUNT; column++)
            paint_square(painter, square_drawn_at(painter, row, column));
        set_style(painter, "0");
        const int rank = square_rank(square_seen_by(painter->near, row));
        if (language_is_japanese())
            text_format(painter->text, " %s", japanese_rank(rank));
        else
            text_format(painter->text, " %c", 'a' + rank);
        if (moves[row].text[0]) {
            put_blanks(painter->text, max_int(8 - (int)strcspn(moves[row].text, "."), 1));
            text_append(painter->text, moves[row].text);
        }
        text_append_char(painter->text, '\n');
    }
    paint_edge(painter, RANK_COUNT);
}

int board_append(const PlayUi *ui, int room, Text *text) {
    const int *values = ui->live.settings.values;
    const Painter painter = {
        .ui = ui,
        .position = ui->live.is_editing ? &ui->draft : ui_position(ui),
        .last_move = ui->live.is_editing ? NO_MOVE : game_tree_last_move(&ui->live.tree),
        .near = (values[SET_PLAY] == PLAY_WHITE) != ui->is_flipped ? WHITE : BLACK,
        .in_color = room > 0 && values[SET_COLOR],
        .is_tall = room >= TALL_BOARD_ROWS && values[SET_COLOR],
        .in_kanji = values[SET_PIECES],
        .text = text,
    };
    paint_player(&painter, color_other(painter.near));
    paint_hand(&painter, color_other(painter.near));
    paint_squares(&painter);
    paint_hand(&painter, painter.near);
    paint_player(&painter, painter.near);
    return painter.is_tall ? TALL_BOARD_ROWS : BOARD_ROWS;
}

static void append_prospect(const PlayUi *ui, Text *text) {
    const GameTree *tree = &ui->live.tree;
    const char *side = words_side(ui, ui_position(ui)->side);
    if (position_in_check(ui_position(ui)))
        text_append(text, tr("Check! "));
    const int occurrences = game_occurrences(&tree->game);
    if (occurrences == 3)
        text_append(text, tr("Third repetition. "));
    if (game_tree_is_browsed(tree))
        text_append(text, tr("'return' goes back to the game; 'go' plays from here."));
    else if (ui->live.is_paused)
        text_format(text, tr("Paused with %s to move: 'go' continues."), side);
    else if (live_awaits_engine(&ui->live))
        text_format(text, tr("%s is thinking."), side);
    else
        text_format(text, tr("%s to move."), side);
}

void board_append_status(const PlayUi *ui, Text *text) {
    const GameTree *tree = &ui->live.tree;
    if (ui->live.is_editing) {
        text_append(text, tr("Editing: end with 'done' or 'cancel'.\n"));
        return;
    }
    if (tree->game.length > 0) {
        Phrase move;
        words_game_moves(ui, tree->game.length - 1, &move);
        text_format(text, "%s   ", move.text);
    }
    if (game_tree_is_over(tree))
        words_append_finish(ui, game_tree_node(tree, tree->shown)->finish, text);
    else
        append_prospect(ui, text);
    text_append_char(text, '\n');
}

#include "record/diagram.h"

#include "record/bod.h"
#include "record/japanese.h"
#include "record/scan.h"
#include "shogi/sfen.h"

static const char *const digits[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};

const char *diagram_file_name(const Diagram *diagram, int column) {
    const int file = square_file(diagram_square(diagram, column, 0));
    return diagram->kanji ? japanese_file(file) : digits[file];
}

const char *diagram_rank_name(const Diagram *diagram, int row) {
    static const char *const letters[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
    const int rank = square_rank(diagram_square(diagram, 0, row));
    if (diagram->kanji)
        return japanese_rank(rank);
    return diagram->style.numbered_ranks ? digits[rank] : letters[rank];
}

const char *diagram_piece_name(const Diagram *diagram, PieceType type) {
    return diagram->kanji ? japanese_type_character(type)
                          : piece_letters_name(diagram->style.letters, type);
}

void diagram_append_hand(const Diagram *diagram, Color color, Text *text) {
    const Hand hand = diagram->position->hands[color];
    if (diagram->kanji) {
        text_format(text, "%s%s：", japanese_side_mark(color),
                    japanese_side_name(color, diagram->handicap));
        bod_append_hand(hand, text);
        return;
    }
    text_format(text, "%s in hand:%s", color_name(color), hand ? "" : " none");
    for (size_t i = 0; i < COUNT_OF(hand_order); i++) {
        const int count = hand_count(hand, hand_order[i]);
        if (count > 0)
            text_format(text, " %s", diagram_piece_name(diagram, hand_order[i]));
        if (count > 1)
            put_number(text, count, 1, '0');
    }
}

static bool uses_case(const Diagram *diagram) {
    return !diagram->kanji && !diagram->style.letters;
}

static int cell_width(const Diagram *diagram) {
    int widest = 0;
    for (PieceType type = PAWN; type <= DRAGON; type++)
        widest = max_int(widest, display_width(view_of(diagram_piece_name(diagram, type))));
    return widest + !uses_case(diagram);
}

static void put_cell(Text *text, const char *prefix, const char *name, int width) {
    put_blanks(text, width - display_width(view_of(prefix)) - display_width(view_of(name)));
    text_format(text, "%s%s", prefix, name);
}

static void put_piece(const Diagram *diagram, Piece piece, int width, Text *text) {
    if (piece == NO_PIECE)
        put_cell(text, "", diagram->kanji ? "・" : ".", width);
    else if (uses_case(diagram))
        put_cell(text, "", sfen_of_piece(piece).text, width);
    else
        put_cell(text, piece_color(piece) == diagram_bottom_side(diagram) ? "" : "v",
                 diagram_piece_name(diagram, piece_type(piece)), width);
}

static void put_row(const Diagram *diagram, int row, int width, Text *text) {
    bool after_mark = false;
    text_append_char(text, '|');
    for (int column = 0; column < FILE_COUNT; column++) {
        const Square square = diagram_square(diagram, column, row);
        text_append_char(text, diagram_marks(diagram, square) ? '[' : after_mark ? ']' : ' ');
        put_piece(diagram, diagram->position->board[square], width, text);
        after_mark = diagram_marks(diagram, square);
    }
    text_format(text, "%c| %s\n", after_mark ? ']' : ' ', diagram_rank_name(diagram, row));
}

static void put_border(int width, Text *text) {
    text_append_char(text, '+');
    for (int i = 0; i <= FILE_COUNT * (width + 1); i++)
        text_append_char(text, '-');
    text_append(text, "+\n");
}

void diagram_write(const Diagram *diagram, Text *text) {
    const int width = cell_width(diagram);
    diagram_append_hand(diagram, color_other(diagram_bottom_side(diagram)), text);
    text_append(text, "\n ");
    for (int column = 0; column < FILE_COUNT; column++)
        put_cell(text, "", diagram_file_name(diagram, column), width + 1);
    text_append_char(text, '\n');
    put_border(width, text);
    for (int row = 0; row < RANK_COUNT; row++)
        put_row(diagram, row, width, text);
    put_border(width, text);
    diagram_append_hand(diagram, diagram_bottom_side(diagram), text);
    text_append_char(text, '\n');
}

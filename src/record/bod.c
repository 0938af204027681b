#include "record/bod.h"

#include "record/japanese.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <string.h>

#define BORDER "+---------------------------+\n"

void bod_append_hand(Hand hand, Text *text) {
    const size_t before = text->length;
    for (size_t i = 0; i < COUNT_OF(hand_order); i++) {
        const int count = hand_count(hand, hand_order[i]);
        if (count > 0)
            text_format(text, "%s%s", text->length > before ? "　" : "",
                        japanese_type_character(hand_order[i]));
        if (count > 1)
            japanese_append_count(count, text);
    }
    if (hand == 0)
        text_append(text, "なし");
}

static void write_hand(const Position *position, Color color, bool handicap_names, Text *text) {
    text_format(text, "%sの持駒：", japanese_side_name(color, handicap_names));
    bod_append_hand(position->hands[color], text);
    text_append_char(text, '\n');
}

void bod_write(const Position *position, bool handicap_names, Text *text) {
    write_hand(position, WHITE, handicap_names, text);
    text_append(text, "  ９ ８ ７ ６ ５ ４ ３ ２ １\n" BORDER);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        text_append_char(text, '|');
        for (int file = FILE_COUNT - 1; file >= 0; file--) {
            const Piece piece = position->board[square_at(file, rank)];
            text_append_char(text, piece_color(piece) == WHITE ? 'v' : ' ');
            text_append(text, japanese_type_character(piece_type(piece)));
        }
        text_format(text, "|%s\n", japanese_rank(rank));
    }
    text_append(text, BORDER);
    write_hand(position, BLACK, handicap_names, text);
    if (position->side == WHITE)
        text_format(text, "%s番\n", japanese_side_name(WHITE, handicap_names));
}

Bod bod_empty(void) {
    Bod bod = {0};
    position_clear(&bod.position);
    return bod;
}

static bool read_hand(const char *at, Hand *hand, Error *error) {
    if (starts_with(skip_blanks(at), "なし") || starts_with(skip_blanks(at), "無し"))
        return true;
    while (*(at = skip_blanks(at))) {
        if (scan_take(&at, "、") || scan_take(&at, ","))
            continue;
        const char *start = at;
        PieceType type;
        if (!japanese_scan_type(&at, &type) || type > GOLD)
            return FAIL(error, "'%.*s' is not a piece that can be in hand",
                        WORD_ARGS(word_peek(start)));
        int count;
        if (!japanese_scan_count(&at, &count))
            count = 1;
        if (hand_count(*hand, type) + count > 2 * type_count_in_set(type))
            return FAIL(error, "the hand holds too many %ss", type_name(type));
        *hand += hand_one(type) * (Hand)count;
    }
    return true;
}

static bool read_rank(const char *at, Position *position, int rank, Error *error) {
    for (int file = FILE_COUNT - 1; file >= 0; file--) {
        at = skip_blanks(at);
        const Color color = scan_take(&at, "v") || scan_take(&at, "V") ? WHITE : BLACK;
        scan_take(&at, "^");
        PieceType type;
        if (japanese_scan_type(&at, &type))
            position->board[square_at(file, rank)] = piece_of(color, type);
        else if (*at == '|' || !*at)
            return FAIL(error, "rank %d of the diagram has fewer than nine squares", rank + 1);
        else if (!scan_take(&at, "・") && !scan_take(&at, "･"))
            return FAIL(error, "'%.*s' in rank %d of the diagram is not a piece",
                        WORD_ARGS(word_peek(at)), rank + 1);
    }
    at = skip_blanks(at);
    return *at == '|' || !*at ||
           FAIL(error, "rank %d of the diagram has more than nine squares", rank + 1);
}

// The name of the side has been taken already.
static BodStatus read_side_line(Bod *bod, Color color, const char *at, Error *error) {
    if (scan_take(&at, "番") && !*skip_blanks(at)) {
        bod->position.side = color;
        bod->has_turn = true;
        return BOD_TAKEN;
    }
    if (!(scan_take(&at, "の持駒") || scan_take(&at, "の持ち駒")) ||
        !(scan_take(&at, "：") || scan_take(&at, ":")))
        return BOD_OTHER_LINE;
    if (bod->has_hand[color])
        return BOD_NEXT_DIAGRAM;
    bod->has_hand[color] = true;
    // Mate problems give the defender "all the rest".
    bod->holds_rest[color] = starts_with(skip_blanks(at), "残り");
    return bod->holds_rest[color] || read_hand(at, &bod->position.hands[color], error) ? BOD_TAKEN
                                                                                       : BOD_FAILED;
}

BodStatus bod_read_line(Bod *bod, const char *line, Error *error) {
    Color color;
    int played;
    if (starts_with(line, "９ ８ ７") || starts_with(line, "+--"))
        return BOD_TAKEN;
    if (line[0] == '|') {
        if (bod->ranks == RANK_COUNT)
            return BOD_NEXT_DIAGRAM;
        return read_rank(line + 1, &bod->position, bod->ranks++, error) ? BOD_TAKEN : BOD_FAILED;
    }
    if (japanese_scan_side_name(&line, &color))
        return read_side_line(bod, color, line, error);
    if ((scan_take(&line, "手数＝") || scan_take(&line, "手数=")) && scan_number(&line, &played)) {
        bod->position.move_number = min_int(played + 1, MAX_MOVE_NUMBER);
        return BOD_TAKEN;
    }
    return BOD_OTHER_LINE;
}

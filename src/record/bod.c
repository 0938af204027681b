#include "record/bod.h"

#include "record/japanese.h"
#include "record/scan.h"
#include "record/start.h"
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
    if (scan_any(&at, "なし|無し|ナシ|無|none"))
        return true;
    while (*(at = skip_blanks(at))) {
        if (scan_any(&at, "、|,|，|・|枚"))
            continue;
        const char *start = at;
        PieceType type;
        if (!japanese_scan_type(&at, &type) || type > GOLD)
            return FAIL(error, "'%.*s' is not a piece that can be in hand",
                        VIEW_ARGS(word_peek(start)));
        scan_any(&at, type == BISHOP ? "行|行×|×|x" : "×|x");
        at = skip_blanks(at);
        int count;
        if (!japanese_scan_count(&at, &count))
            count = 1;
        if (hand_count(*hand, type) + count > 2 * type_count_in_set(type))
            return FAIL(error, "the hand holds too many %ss", tr(type_name(type)));
        *hand += hand_one(type) * (Hand)count;
    }
    return true;
}

static bool ends_rank(const char *at) {
    return !*at || scan_sign(&at, '|');
}

static bool read_rank(const char *at, Position *position, int rank, Error *error) {
    for (int file = FILE_COUNT - 1; file >= 0; file--) {
        at = skip_blanks(at);
        const Color color = scan_sign(&at, 'v') || scan_sign(&at, 'V') ? WHITE : BLACK;
        scan_take(&at, "^");
        PieceType type;
        if (japanese_scan_type_character(&at, &type))
            position->board[square_at(file, rank)] = piece_of(color, type);
        else if (ends_rank(at))
            return FAIL(error, "rank %d of the diagram has fewer than nine squares", rank + 1);
        else if (!scan_any(&at, "・|･"))
            return FAIL(error, "'%.*s' in rank %d of the diagram is not a piece",
                        VIEW_ARGS(word_peek(at)), rank + 1);
    }
    at = skip_blanks(at);
    if (!ends_rank(at))
        return FAIL(error, "rank %d of the diagram has more than nine squares", rank + 1);
    scan_sign(&at, '|');
    return rank > 0 || !starts_with(skip_blanks(at), "九") ||
           FAIL(error, "the diagram is upside down: it starts with rank 九");
}

// Such as "先手", "▲" or "☖後手".
static bool scan_side(const char **cursor, Color *color) {
    const bool has_mark = japanese_scan_side_mark(cursor, color);
    return japanese_scan_side_name(cursor, color) || has_mark;
}

static bool scan_colon(const char **cursor) {
    const char *at = skip_blanks(*cursor);
    const bool found = scan_sign(&at, ':') || scan_any(&at, "=|＝|は");
    *cursor = skip_blanks(at);
    return found;
}

static bool scan_turn_key(const char **cursor) {
    return scan_any(cursor, "手番|次の手番|現在の手番|Turn|Side to move");
}

// "後手番", "後手の手番です" or "手番 後手". After a key, the side's name will do.
static bool parse_turn(const char *at, bool has_key, Color *color) {
    has_key |= scan_turn_key(&at);
    at = skip_blanks(at);
    scan_any(&at, "は|=|＝");
    if (!scan_side(&at, color))
        *color = scan_any(&at, "先|Black|Sente|b")  ? BLACK
                 : scan_any(&at, "後|White|Gote|w") ? WHITE
                                                    : COLOR_COUNT;
    at = skip_blanks(at);
    const bool is_turn = scan_any(&at, "番|の番|手番|の手番|to move|to play") || has_key;
    scan_any(&at, "です|です。|。|.");
    return is_turn && *color != COLOR_COUNT && !*skip_blanks(at);
}

const char *bod_turn_header(const Record *record) {
    for (size_t i = 0; i < record->header_count; i++) {
        const char *key = record->headers[i].key;
        if (scan_turn_key(&key) && !*key)
            return record->headers[i].value;
    }
    return NULL;
}

// "先手の持駒：金", "攻方持ち駒　金" or "持駒：金".
static BodStatus read_hand_line(Bod *bod, const char *line, Error *error) {
    const char *at = line;
    Color color;
    const char *after = line;
    if (scan_side(&after, &color) && scan_colon(&after) && starts_with(after, "持駒"))
        at = after;
    while (*at && !scan_any(&at, "持駒|持ち駒|持ちごま|手駒|もちごま|駒台"))
        if (scan_sign(&at, ':') || ++at > line + 100)
            return BOD_OTHER_LINE;
    const bool has_colon = scan_colon(&at);
    if (!*at && !has_colon)
        return BOD_OTHER_LINE;
    const HandOwner owner = scan_side(&line, &color)                     ? (HandOwner)color
                            : scan_any(&line, "攻方|攻め方|詰方|詰め方") ? OWNER_ATTACKER
                            : scan_any(&line, "玉方|受方|受け方")        ? OWNER_DEFENDER
                            : bod->ranks == 0                            ? OWNER_ABOVE
                                                                         : OWNER_BELOW;
    Hand hand = 0;
    const bool holds_rest = scan_any(&at, "残|全部|全て|すべて");
    const bool ok = holds_rest || read_hand(at, &hand, error);
    if (!ok && !has_colon && hand == 0)
        return BOD_OTHER_LINE;
    if (bod->hands[owner].is_given)
        return BOD_NEXT_DIAGRAM;
    bod->hands[owner].hand = hand;
    bod->hands[owner].is_given = true;
    bod->hands[owner].holds_rest = holds_rest;
    return ok ? BOD_TAKEN : BOD_FAILED;
}

bool bod_is_frame(const char *line) {
    for (const char *file = "987"; *file && scan_sign(&line, *file); line = skip_blanks(line))
        if (!*++file)
            return true;
    return starts_with(line, "+--");
}

BodStatus bod_read_line(Bod *bod, const char *line, Error *error) {
    int played;
    if (bod_is_frame(line))
        return BOD_TAKEN;
    if (scan_sign(&line, '|')) {
        if (bod->ranks == RANK_COUNT)
            return BOD_NEXT_DIAGRAM;
        return read_rank(line, &bod->position, bod->ranks++, error) ? BOD_TAKEN : BOD_FAILED;
    }
    if (scan_any(&line, "手数＝|手数=") && scan_number(&line, &played)) {
        bod->position.move_number = min_int(played + 1, MAX_MOVE_NUMBER);
        return BOD_TAKEN;
    }
    Color side;
    if (parse_turn(line, false, &side)) {
        bod->position.side = side;
        bod->has_turn = true;
        return BOD_TAKEN;
    }
    // Our writer marks so a header that only looks like a hand.
    return line[0] == '_' ? BOD_OTHER_LINE : read_hand_line(bod, line, error);
}

bool bod_complete(const Bod *bod, const Record *record, Position *position, Error *error) {
    // Without a diagram, databases note under that key which side the owner of the file had.
    const char *turn = bod->ranks > 0 && !bod->has_turn ? bod_turn_header(record) : NULL;
    if (turn && !parse_turn(turn, true, &position->side))
        return FAIL(error, "the turn '%.100s' is neither 先手 nor 後手", turn);
    const Color mover = position->side;
    Color owners[OWNER_COUNT] = {BLACK, WHITE, mover, color_other(mover), BLACK, BLACK};
    bool is_given[COLOR_COUNT] = {false};
    for (HandOwner owner = 0; owner < OWNER_COUNT; owner++)
        is_given[owners[owner]] |= owner != OWNER_ABOVE && bod->hands[owner].is_given;
    if ((is_given[BLACK] && !is_given[WHITE]) || bod->hands[OWNER_ABOVE].holds_rest)
        owners[OWNER_ABOVE] = WHITE;
    for (HandOwner owner = 0; owner < OWNER_COUNT; owner++) {
        Hand *hand = &position->hands[owners[owner]];
        if (bod->hands[owner].hand && *hand && *hand != bod->hands[owner].hand)
            return FAIL(error, "the diagram gives %s two hands", tr(color_name(owners[owner])));
        *hand |= bod->hands[owner].hand;
    }
    for (HandOwner owner = 0; owner < OWNER_COUNT; owner++)
        if (bod->hands[owner].holds_rest)
            start_give_rest(position, owners[owner]);
    return true;
}

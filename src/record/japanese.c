#include "record/japanese.h"

#include "os/encoding.h"
#include "record/scan.h"

static const char *const kanji_digits[] = {"一", "二", "三", "四", "五", "六", "七", "八", "九"};

const char *japanese_side_mark(Color color) {
    return color == BLACK ? "▲" : "△";
}

const char *japanese_side_name(Color color, bool handicap) {
    static const char *const names[2][COLOR_COUNT] = {{"先手", "後手"}, {"下手", "上手"}};
    return names[handicap][color];
}

const char *japanese_type_character(PieceType type) {
    static const char *const characters[TYPE_COUNT] = {"・", "歩", "香", "桂", "銀", "角",
                                                       "飛", "金", "玉", "と", "杏", "圭",
                                                       "全", "馬", "龍", "・"};
    return characters[type];
}

const char *japanese_type_name(PieceType type) {
    static const char *const long_names[] = {"成香", "成桂", "成銀"};
    if (type >= PROMOTED_LANCE && type <= PROMOTED_SILVER)
        return long_names[type - PROMOTED_LANCE];
    return japanese_type_character(type);
}

const char *japanese_file(int file) {
    static const char *const digits[] = {"１", "２", "３", "４", "５", "６", "７", "８", "９"};
    return digits[file];
}

const char *japanese_rank(int rank) {
    return kanji_digits[rank];
}

void japanese_append_count(int count, Text *text) {
    if (count >= 20)
        text_append(text, kanji_digits[count / 10 - 1]);
    if (count >= 10)
        text_append(text, "十");
    if (count % 10 > 0)
        text_append(text, kanji_digits[count % 10 - 1]);
}

static PieceType moved_type(const Position *position, Move move) {
    const PieceType type = piece_type(position_moved_piece(position, move));
    // A foul from an empty square must still name some piece.
    return type == NO_TYPE ? PAWN : type;
}

static void append_target(Move move, Move previous, bool padded, Text *text) {
    if (previous != NO_MOVE && move_to(previous) == move_to(move)) {
        text_append(text, padded ? "同　" : "同");
        return;
    }
    text_append(text, japanese_file(square_file(move_to(move))));
    text_append(text, japanese_rank(square_rank(move_to(move))));
}

void japanese_append_kif_move(const Position *position, Move move, Move previous, Text *text) {
    append_target(move, previous, true, text);
    text_append(text, japanese_type_name(moved_type(position, move)));
    if (move_is_drop(move)) {
        text_append(text, "打");
        return;
    }
    if (move_promotes(move))
        text_append(text, "成");
    const char origin[] = {'(', (char)('1' + square_file(move_from(move))),
                           (char)('1' + square_rank(move_from(move))), ')'};
    text_append_bytes(text, origin, sizeof origin);
}

void japanese_append_move(const Position *position, Move move, Move previous, Text *text) {
    static const char *const sides[] = {"", "左", "右", "直"};
    static const char *const motions[] = {"", "上", "引", "寄"};
    text_append(text, japanese_side_mark(position->side));
    Direction direction = {0};
    if (!legality_allows(position, move) ||
        (!move_is_drop(move) && !move_direction(position, move, &direction))) {
        japanese_append_kif_move(position, move, previous, text);
        return;
    }

    const PieceType type = moved_type(position, move);
    const char *last = "";
    if (move_is_drop(move) && move_origins(position, type, move_to(move)))
        last = "打";
    else if (move_promotes(move))
        last = "成";
    else if (move_declines_promotion(position, move))
        last = "不成";
    // A blank after 同 brings the shortest moves to the usual three characters.
    const bool one_character = japanese_type_name(type) == japanese_type_character(type);
    append_target(move, previous, one_character && !direction.side && !direction.motion && !*last,
                  text);
    text_append(text, japanese_type_name(type));
    if (direction.side || direction.motion) {
        text_append(text, sides[direction.side]);
        text_append(text, motions[direction.motion]);
    }
    text_append(text, last);
}

bool japanese_scan_side_mark(const char **cursor, Color *color) {
    if (scan_take(cursor, "▲") || scan_take(cursor, "☗") || scan_take(cursor, "▼"))
        *color = BLACK;
    else if (scan_take(cursor, "△") || scan_take(cursor, "☖") || scan_take(cursor, "▽"))
        *color = WHITE;
    else
        return false;
    return true;
}

bool japanese_scan_side_name(const char **cursor, Color *color) {
    for (int each = 0; each < 2 * COLOR_COUNT; each++) {
        if (scan_take(cursor, japanese_side_name((Color)(each % 2), each >= 2))) {
            *color = (Color)(each % 2);
            return true;
        }
    }
    return false;
}

static PieceType type_of_character(uint32_t character) {
    static const uint32_t characters[] = U"・歩香桂銀角飛金玉と杏圭全馬龍";
    for (PieceType type = PAWN; type <= DRAGON; type++)
        if (character == characters[type])
            return type;
    return character == U'王' ? KING : character == U'竜' ? DRAGON : NO_TYPE;
}

bool japanese_scan_type_character(const char **cursor, PieceType *type) {
    const char *at = *cursor;
    const bool promoted = scan_take(&at, "成");
    const PieceType named = type_of_character(utf8_next(&at));
    if (named == NO_TYPE || (promoted && !type_can_promote(named)))
        return false;
    *type = promoted ? type_promoted(named) : named;
    *cursor = at;
    return true;
}

bool japanese_scan_type(const char **cursor, PieceType *type) {
    // What makes the full name. In a move the 行 of 角行 is a direction.
    static const char *const endings[TYPE_COUNT] = {
        [PAWN] = "兵", [LANCE] = "車", [KNIGHT] = "馬", [SILVER] = "将", [ROOK] = "車",
        [GOLD] = "将", [KING] = "将",  [TOKIN] = "金",  [DRAGON] = "王"};
    if (!japanese_scan_type_character(cursor, type))
        return false;
    if (*type == DRAGON && scan_take(cursor, "馬"))
        *type = HORSE;
    else if (endings[*type])
        scan_take(cursor, endings[*type]);
    return true;
}

// From 1 to 9, in ASCII, full width or kanji; or 0.
static int scan_digit(const char **cursor) {
    static const uint32_t kanji[] = U"〇一二三四五六七八九";
    const char *at = *cursor;
    const uint32_t character = utf8_next(&at);
    for (int digit = 1; digit <= 9; digit++) {
        if (character == U'０' + digit || character == kanji[digit] || character == U'0' + digit) {
            *cursor = at;
            return digit;
        }
    }
    return 0;
}

bool japanese_scan_count(const char **cursor, int *count) {
    if (scan_number(cursor, count))
        return true;
    *count = scan_digit(cursor);
    if (scan_take(cursor, "十"))
        *count = max_int(*count, 1) * 10 + scan_digit(cursor);
    else if (*count > 0) {
        const int units = scan_digit(cursor);
        *count = units > 0 ? *count * 10 + units : *count;
    }
    return *count > 0;
}

bool japanese_scan_square(const char **cursor, Square *square) {
    const char *at = *cursor;
    const int file = scan_digit(&at);
    const int rank = file > 0 ? scan_digit(&at) : 0;
    if (rank == 0)
        return false;
    *square = square_at(file - 1, rank - 1);
    *cursor = at;
    return true;
}

static Direction scan_direction(const char **cursor) {
    Direction direction = {0};
    if (scan_take(cursor, "左"))
        direction.side = LATERAL_LEFT;
    else if (scan_take(cursor, "右"))
        direction.side = LATERAL_RIGHT;
    else if (scan_take(cursor, "直"))
        direction.side = LATERAL_STRAIGHT;
    if (scan_take(cursor, "上") || scan_take(cursor, "行") || scan_take(cursor, "入"))
        direction.motion = MOTION_UP;
    else if (scan_take(cursor, "引") || scan_take(cursor, "下"))
        direction.motion = MOTION_BACK;
    else if (scan_take(cursor, "寄"))
        direction.motion = MOTION_SIDEWAYS;
    return direction;
}

// Some writers give a drop the origin (00).
static void scan_origin(const char **cursor, MovePattern *pattern) {
    const char *at = skip_blanks(*cursor);
    Square from = NO_SQUARE;
    int number;
    if (scan_sign(&at, '(') &&
        (japanese_scan_square(&at, &from) || (scan_number(&at, &number) && number == 0)) &&
        scan_sign(&at, ')')) {
        pattern->from = from;
        pattern->source = from == NO_SQUARE ? SOURCE_HAND : pattern->source;
        *cursor = at;
    }
}

static void scan_action(const char **cursor, MovePattern *pattern) {
    const char *at = skip_blanks(*cursor);
    const bool is_apart = at > *cursor;
    MovePattern read = *pattern;
    if (scan_take(&at, "打") || scan_take(&at, "合")) {
        read.source = SOURCE_HAND;
        scan_take(&at, "ち");
    } else if (scan_take(&at, "不成") || scan_take(&at, "生") || scan_take(&at, "成らず")) {
        read.source = SOURCE_BOARD;
    } else if (scan_take(&at, "成")) {
        read.promotes = true;
        scan_take(&at, "り");
    } else {
        return;
    }
    // After a blank, the character may as well start some other word.
    if (!is_apart || (unsigned char)*at < 0x80 || skip_blanks(at) > at || starts_with(at, "（")) {
        *pattern = read;
        *cursor = at;
    }
}

bool japanese_scan_move(const char **cursor, MovePattern *pattern) {
    const char *at = *cursor;
    *pattern = move_pattern_empty();
    if (japanese_scan_side_mark(&at, &pattern->color))
        at = skip_blanks(at);
    const bool has_square = japanese_scan_square(&at, &pattern->to);
    if (scan_take(&at, "同") || scan_take(&at, "仝"))
        at = skip_blanks(at);
    else if (!has_square)
        return false;
    if (!japanese_scan_type(&at, &pattern->type))
        return false;

    pattern->direction = scan_direction(&at);
    scan_action(&at, pattern);
    scan_origin(&at, pattern);
    if (pattern->from != NO_SQUARE)
        scan_action(&at, pattern);
    *cursor = at;
    return true;
}

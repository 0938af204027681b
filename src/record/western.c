#include "record/western.h"

#include "os/encoding.h"
#include "record/scan.h"

#include <stdio.h>
#include <string.h>

static const PieceLetters english = {
    {"", "P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"}};

enum { UNPROMOTED_TYPES = 8, ALL_TYPES = 14 };

// A name must not be taken for another part of a move, or of the text around it.
static bool is_usable(StringView name) {
    if (name.length == 0 || name.length > sizeof english.names[0] - 2 || view_is(name, "+"))
        return false;
    for (size_t i = name.start[0] == '+'; i < name.length; i++)
        if (!is_letter(name.start[i]) && (unsigned char)name.start[i] < 0x80)
            return false;
    return true;
}

static bool check_distinct(const PieceLetters *letters, Error *error) {
    for (PieceType type = PAWN; type <= DRAGON; type++)
        for (PieceType other = PAWN; other < type; other++)
            if (strcmp(letters->names[type], letters->names[other]) == 0)
                return FAIL(error, "'%s' names both the %s and the %s", letters->names[type],
                            tr(type_name(other)), tr(type_name(type)));
    return true;
}

bool piece_letters_parse(const char *list, PieceLetters *letters, Error *error) {
    static const PieceType order[ALL_TYPES] = {
        PAWN,  LANCE,          KNIGHT,          SILVER,          GOLD,  BISHOP, ROOK, KING,
        TOKIN, PROMOTED_LANCE, PROMOTED_KNIGHT, PROMOTED_SILVER, HORSE, DRAGON};
    *letters = (PieceLetters){0};
    const bool has_commas = strchr(list, ',');
    int count = 0;
    for (const char *at = list; *at; at += *at == ',', count++) {
        const char *start = at;
        if (has_commas)
            at += strcspn(at, ",");
        else
            utf8_next(&at);
        const StringView name = view_trimmed(start, at);
        if (!is_usable(name))
            return FAIL(error, "'%.*s' cannot name a piece: use up to ten bytes of letters",
                        VIEW_ARGS(name));
        if (count < ALL_TYPES)
            memcpy(letters->names[order[count]], name.start, name.length);
    }
    if (count != UNPROMOTED_TYPES && count != ALL_TYPES)
        return FAIL(error,
                    "8 names are needed (P,L,N,S,G,B,R,K), or 14 with the promoted pieces, "
                    "not %d",
                    count);
    for (PieceType type = PAWN; type <= ROOK && count == UNPROMOTED_TYPES; type++) {
        char *name = letters->names[type_promoted(type)];
        name[0] = '+';
        memcpy(name + 1, letters->names[type], sizeof letters->names[0] - 1);
    }
    return check_distinct(letters, error);
}

const char *piece_letters_name(const PieceLetters *letters, PieceType type) {
    return (letters ? letters : &english)->names[type];
}

static char *put_square(char *out, Square square, bool numbered_ranks) {
    *out++ = (char)('1' + square_file(square));
    *out++ = (char)((numbered_ranks ? '1' : 'a') + square_rank(square));
    return out;
}

void western_append_move(WesternStyle style, const Position *position, Move move, Text *text) {
    const PieceType type = piece_type(position_moved_piece(position, move));
    const Square to = move_to(move);
    char rest[8];
    char *out = rest;
    if (!move_is_drop(move) && (style.long_form || !legality_allows(position, move) ||
                                bitboard_has_several(move_origins(position, type, to))))
        out = put_square(out, move_from(move), style.numbered_ranks);
    *out++ = move_is_drop(move) ? '*' : position_is_capture(position, move) ? 'x' : '-';
    out = put_square(out, to, style.numbered_ranks);
    if (move_promotes(move) || move_declines_promotion(position, move))
        *out++ = move_promotes(move) ? '+' : '=';
    text_append(text, piece_letters_name(style.letters, type));
    text_append_bytes(text, rest, (size_t)(out - rest));
}

// Takes the longest name that fits.
static PieceType scan_type(const char **cursor, const PieceLetters *letters) {
    const char *start = *cursor;
    PieceType found = NO_TYPE;
    for (PieceType type = PAWN; type <= DRAGON; type++) {
        const char *at = start;
        if (scan_take(&at, piece_letters_name(letters, type)) && at > *cursor) {
            found = type;
            *cursor = at;
        }
    }
    if (found != NO_TYPE || letters)
        return found;
    return scan_take(cursor, "T")   ? TOKIN
           : scan_take(cursor, "H") ? HORSE
           : scan_take(cursor, "D") ? DRAGON
                                    : NO_TYPE;
}

static bool scan_square(const char **cursor, Square *square) {
    const char *at = *cursor;
    if (at[0] < '1' || at[0] > '9' || at[1] < 'a' || at[1] > 'i')
        return scan_digit_square(cursor, square);
    *square = square_at(at[0] - '1', at[1] - 'a');
    *cursor += 2;
    return true;
}

// Word processors and Japanese keyboards turn the ASCII signs into their typographic kin.
static void scan_action(const char **cursor, MovePattern *pattern) {
    const bool is_ascii = (unsigned char)**cursor < 0x80;
    if (scan_take(cursor, "-") || scan_take(cursor, "x") ||
        (!is_ascii && scan_any(cursor, "–|−|‐|ー|×")))
        pattern->source = SOURCE_BOARD;
    else if (scan_take(cursor, "*") || scan_take(cursor, "'") || scan_take(cursor, "’") ||
             scan_take(cursor, "@"))
        pattern->source = SOURCE_HAND;
}

static bool scan_move(const char **cursor, const PieceLetters *letters, MovePattern *pattern) {
    const char *at = *cursor;
    *pattern = move_pattern_empty();
    pattern->type = is_digit(*at) ? NO_TYPE : scan_type(&at, letters);
    Square first = NO_SQUARE;
    scan_square(&at, &first);
    scan_action(&at, pattern);
    if (scan_square(&at, &pattern->to))
        pattern->from = first;
    else if (first != NO_SQUARE && pattern->source == SOURCE_EITHER)
        pattern->to = first;
    else
        return false;
    const bool has_origin = pattern->from != NO_SQUARE;
    if (has_origin ? pattern->source == SOURCE_HAND : pattern->type == NO_TYPE)
        return false;
    pattern->promotes = scan_take(&at, "+");
    if (!pattern->promotes && scan_take(&at, "=") && pattern->source == SOURCE_EITHER)
        pattern->source = SOURCE_BOARD;
    *cursor = at;
    return true;
}

bool western_scan_move(const char **cursor, const PieceLetters *letters, MovePattern *pattern) {
    const Folded folded = folded_of(*cursor);
    const char *at = folded.text;
    if (!scan_move(&at, letters, pattern))
        return letters && scan_move(cursor, letters, pattern); // they may be full-width themselves
    *cursor = folded_place(*cursor, &folded, at);
    return true;
}

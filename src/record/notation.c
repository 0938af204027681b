#include "record/notation.h"

#include "record/csa.h"
#include "record/japanese.h"
#include "record/scan.h"

#include <stdio.h>
#include <string.h>

bool notation_parse_name(const char *name, NotationKind *kind) {
    static const char *const names[NOTATION_COUNT] = {"western", "japanese", "kif", "usi", "csa"};
    for (NotationKind each = 0; each < NOTATION_COUNT; each++) {
        if (view_is_any_case(view_of(name), names[each])) {
            *kind = each;
            return true;
        }
    }
    return false;
}

void notation_append_move(Notation notation, const Position *position, Move move, Move previous,
                          Text *text) {
    switch (notation.kind) {
    case NOTATION_WESTERN:
        western_append_move(notation.western, position, move, text);
        break;
    case NOTATION_JAPANESE:
        japanese_append_move(position, move, previous, text);
        break;
    case NOTATION_KIF:
        text_append(text, japanese_side_mark(position->side));
        japanese_append_kif_move(position, move, previous, text);
        break;
    case NOTATION_CSA:
        text_append(text, csa_of_move(position, move).text);
        break;
    default:
        text_append(text, sfen_of_move(move).text);
    }
}

NotationText notation_of_move(Notation notation, const Position *position, Move move,
                              Move previous) {
    Text text = {0};
    notation_append_move(notation, position, move, previous, &text);
    NotationText copy;
    snprintf(copy.text, sizeof copy.text, "%s", text_string(&text));
    text_destroy(&text);
    return copy;
}

void notation_append_line(Notation notation, const Position *position, const Move *moves, int count,
                          Move previous, Text *text) {
    Position now = *position;
    for (int i = 0; i < count && legality_allows(&now, moves[i]); i++) {
        if (i > 0)
            text_append_char(text, ' ');
        notation_append_move(notation, &now, moves[i], i > 0 ? moves[i - 1] : previous, text);
        position_play(&now, moves[i]);
    }
}

// Mends the case of "p-7F" or "7776fu".
static bool scan_any_case(const char **cursor, MovePattern *pattern) {
    const Folded folded = folded_of(*cursor);
    Folded upper = {""};
    Folded western = {""};
    for (size_t i = 0; folded.text[i]; i++) {
        const char character = folded.text[i];
        upper.text[i] = is_letter(character) ? (char)(character & ~0x20) : character;
        western.text[i] = is_letter(character) && i != (folded.text[0] == '+')
                              ? (char)(character | 0x20)
                              : upper.text[i];
    }
    const char *in_upper = upper.text;
    const char *in_western = western.text;
    if (!csa_scan(&in_upper, pattern) && !western_scan_move(&in_western, NULL, pattern))
        return false;
    const ptrdiff_t length = in_upper - upper.text + (in_western - western.text);
    *cursor = folded_place(*cursor, &folded, folded.text + length);
    return true;
}

bool notation_scan_move(const char **cursor, const PieceLetters *letters, MovePattern *pattern) {
    if (japanese_scan_move(cursor, pattern))
        return true;
    Color color = COLOR_COUNT;
    const bool marked = japanese_scan_side_mark(cursor, &color);
    const bool found =
        (letters && !is_digit(**cursor) && western_scan_move(cursor, letters, pattern)) ||
        scan_any_case(cursor, pattern);
    if (marked)
        pattern->color = color;
    return found;
}

Move notation_read_next(const Position *position, Move previous, const char **cursor,
                        const PieceLetters *letters, Error *error) {
    const char *start = skip_blanks(*cursor);
    const char *at = start;
    MovePattern pattern;
    const bool found = notation_scan_move(&at, letters, &pattern);
    // A full-width digit may start the next Japanese move.
    if (!found || is_letter(folded_of(at).text[0]) || is_digit(*at)) {
        error_format(error, "'%.*s' is not a move: write it like 7g7f, P-7f or ７六歩",
                     VIEW_ARGS(word_peek(start)));
        return NO_MOVE;
    }
    const StringView written = {start, (size_t)(at - start)};
    Move move;
    Error cause;
    if (!move_pattern_match(&pattern, position, previous, &move, &cause)) {
        error_format(error, "'%.*s' %s", VIEW_ARGS(written), cause.message);
        return NO_MOVE;
    }
    while (scan_sign(&at, '!') || scan_sign(&at, '?'))
        continue;
    *cursor = at;
    return move;
}

Move notation_read_move(const Position *position, Move previous, const char *typed,
                        const PieceLetters *letters, Error *error) {
    const Move move = notation_read_next(position, previous, &typed, letters, error);
    const StringView rest = word_rest(skip_blanks(typed));
    if (move == NO_MOVE || rest.length == 0)
        return move;
    error_format(error, "unexpected '%.*s' after the move", VIEW_ARGS(rest));
    return NO_MOVE;
}

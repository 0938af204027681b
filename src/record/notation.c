#include "record/notation.h"

#include "record/csa_move.h"
#include "record/japanese.h"
#include "record/scan.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

bool notation_parse_name(const char *name, NotationKind *kind) {
    static const char *const names[NOTATION_COUNT] = {"western", "japanese", "kif", "usi", "csa"};
    for (NotationKind each = 0; each < NOTATION_COUNT; each++) {
        if (word_is_any_case(word_of(name), names[each])) {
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

// Mends the case of "p-7F" or "7776fu". Each copy is as long as the text, so lengths carry over.
static bool scan_any_case(const char **cursor, MovePattern *pattern) {
    char upper[16] = "";
    char western[16] = "";
    for (size_t i = 0; i + 1 < sizeof upper && (*cursor)[i]; i++) {
        const unsigned char character = (unsigned char)(*cursor)[i];
        upper[i] = (char)toupper(character);
        western[i] = i == (upper[0] == '+') ? upper[i] : (char)tolower(character);
    }
    const char *at = upper;
    if (csa_scan(&at, pattern)) {
        *cursor += at - upper;
        return true;
    }
    at = western;
    const bool found = western_scan_move(&at, NULL, pattern);
    *cursor += at - western;
    return found;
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
    if (!notation_scan_move(&at, letters, &pattern) || is_letter(*at) || is_digit(*at)) {
        error_format(error, "'%.*s' is not a move: write it like 7g7f, P-7f or ７六歩",
                     WORD_ARGS(word_peek(start)));
        return NO_MOVE;
    }
    const Word written = {start, (size_t)(at - start)};
    Move move;
    Error cause;
    if (!move_pattern_match(&pattern, position, previous, &move, &cause)) {
        error_format(error, "'%.*s' %s", WORD_ARGS(written), cause.message);
        return NO_MOVE;
    }
    *cursor = at + strspn(at, "!?");
    return move;
}

Move notation_read_move(const Position *position, Move previous, const char *typed,
                        const PieceLetters *letters, Error *error) {
    const Move move = notation_read_next(position, previous, &typed, letters, error);
    const Word rest = word_rest(skip_blanks(typed));
    if (move == NO_MOVE || rest.length == 0)
        return move;
    error_format(error, "unexpected '%.*s' after the move", WORD_ARGS(rest));
    return NO_MOVE;
}

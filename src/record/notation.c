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

bool notation_play_moves(Game *game, const char *moves, const PieceLetters *letters, Error *error) {
    for (const char *at = moves; *(at = skip_blanks(at));) {
        const char *after = at;
        int number;
        if (scan_any(&after, ",|，|、|.|．") ||
            (scan_number(&after, &number) && scan_sign(&after, '.'))) {
            at = after;
            continue;
        }
        if (game->length == MAX_GAME_PLIES)
            return FAIL(error, "the game is longer than the limit of %d plies", MAX_GAME_PLIES);
        const Move move =
            notation_read_next(&game->position, game_last_move(game), &at, letters, error);
        if (move == NO_MOVE)
            return FAIL_AT(error, "move %zu", game->length + 1);
        game_play(game, move);
    }
    return true;
}

static bool starts_with_move(const char *text) {
    const StringView first = word_peek(skip_blanks(text));
    int number;
    MovePattern pattern;
    const char *at = first.start;
    if (!scan_number(&at, &number) || !scan_sign(&at, '.'))
        at = first.start;
    at = skip_blanks(at);
    return !memchr(first.start, '/', first.length) && notation_scan_move(&at, NULL, &pattern);
}

// Takes all up to and with the word "moves", and appends what is before that word, in ASCII.
static void take_start(const char **cursor, Text *start) {
    Text typed = {0};
    Text word = {0};
    while (*(*cursor = skip_blanks(*cursor))) {
        text_clear(&typed);
        text_clear(&word);
        while (**cursor && skip_blanks(*cursor) == *cursor)
            text_append_char(&typed, *(*cursor)++);
        text_append_half_width(&word, typed.data);
        if (view_is(view_of(word.data), "moves"))
            break;
        text_format(start, "%s ", word.data);
    }
    text_destroy(&typed);
    text_destroy(&word);
}

bool notation_parse_game(Game *game, const char *typed, Error *error) {
    Text start = {0};
    if (starts_with_move(typed))
        text_append(&start, "startpos");
    else
        take_start(&typed, &start);
    const bool ok = game_parse(game, text_string(&start), error) &&
                    notation_play_moves(game, typed, NULL, error);
    text_destroy(&start);
    return ok;
}

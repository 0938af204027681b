#include "analyze/epd.h"

#include "cli/printable.h"
#include "record/notation.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <string.h>

enum { EPD_MATE = 32767 };

void epd_destroy(Epd *epd) {
    game_destroy(&epd->game);
    text_destroy(&epd->kept);
    text_destroy(&epd->id);
}

bool epd_recognises(const char *line) {
    const StringView first = word_peek(line);
    int slashes = 0;
    for (size_t i = 0; i < first.length; i++)
        slashes += first.start[i] == '/';
    // A date has two.
    return slashes > 2 || view_is(first, "position") || view_is(first, "sfen") ||
           starts_with(first.start, "startpos") || (strstr(line, " bm ") && strchr(line, ';'));
}

// A semicolon may follow the position without a blank.
static StringView next_field(const char **cursor) {
    StringView word = word_peek(*cursor);
    const char *semicolon = memchr(word.start, ';', word.length);
    word.length = semicolon ? (size_t)(semicolon - word.start) : word.length;
    *cursor = word.start + word.length;
    return word;
}

// Goes by the shape of the words alone. Judging them is left to game_parse.
static const char *end_of_position(const char *at) {
    StringView word = next_field(&at);
    while (view_is(word, "position") || view_is(word, "sfen"))
        word = next_field(&at);
    for (int i = 0; i < 2 && !view_is(word, "startpos"); i++)
        next_field(&at);
    for (const char *end = at;; end = at) {
        word = next_field(&at);
        int64_t number;
        if (!view_is(word, "moves") && !view_to_int64(word, &number) && !sfen_parse_move(word))
            return end;
    }
}

static bool parse_moves(const Game *game, StringView operands, MoveSet *set, Error *error) {
    Text copy = {0};
    text_append_bytes(&copy, operands.start, operands.length);
    for (char *mark = fold_typed(copy.data); (mark = strpbrk(mark, ",\""));)
        *mark = ' ';
    const Move previous = game_last_move(game);
    const char *at = skip_blanks(text_string(&copy));
    bool ok = *at || FAIL(error, "no move is given");
    for (; ok && *at; at = skip_blanks(at)) {
        const Move move = notation_read_next(&game->position, previous, &at, NULL, error);
        ok = move != NO_MOVE && (set->count < MAX_EPD_MOVES ||
                                 FAIL(error, "more than the limit of %d moves", MAX_EPD_MOVES));
        if (ok)
            set->moves[set->count++] = move;
    }
    text_destroy(&copy);
    return ok;
}

static bool is_written_by_a_run(StringView opcode) {
    return view_is(opcode, "acd") || view_is(opcode, "acn") || view_is(opcode, "acs") ||
           view_is(opcode, "ce") || view_is(opcode, "pv");
}

static bool take_operation(Epd *epd, StringView opcode, StringView operands, Error *error) {
    if (!is_written_by_a_run(opcode)) {
        text_append_char(&epd->kept, ' ');
        text_append_bytes(&epd->kept, opcode.start, opcode.length);
        text_append(&epd->kept, operands.length > 0 ? " " : "");
        text_append_bytes(&epd->kept, operands.start, operands.length);
        text_append_char(&epd->kept, ';');
    }
    if (view_is_any_case(opcode, "id")) {
        const size_t quote = operands.length >= 2 && operands.start[0] == '"' &&
                             operands.start[operands.length - 1] == '"';
        text_clear(&epd->id);
        text_append_bytes(&epd->id, operands.start + quote, operands.length - 2 * quote);
    }
    MoveSet *set = view_is_any_case(opcode, "bm")   ? &epd->best
                   : view_is_any_case(opcode, "am") ? &epd->avoided
                                                    : NULL;
    return !set || parse_moves(&epd->game, operands, set, error) ||
           FAIL_AT(error, "%.*s", VIEW_ARGS(opcode));
}

static bool parse_operation(Epd *epd, const char **cursor, Error *error) {
    const char *at = *cursor;
    while (is_letter(*at) || (at > *cursor && (is_digit(*at) || *at == '_')))
        at++;
    const StringView opcode = {*cursor, (size_t)(at - *cursor)};
    if (opcode.length == 0 || (skip_blanks(at) == at && !strchr(";\"", *at)))
        return FAIL(error, "expected an operation such as 'bm 7g7f;', not '%.*s'",
                    VIEW_ARGS(word_peek(*cursor)));

    const char *start = at;
    bool is_quoted = false;
    for (; *at && (is_quoted || *at != ';'); at++) {
        if (is_quoted && at[0] == '\\' && at[1])
            at++;
        else
            is_quoted ^= *at == '"';
    }
    if (is_quoted)
        return FAIL(error, "%.*s: a quote is not closed", VIEW_ARGS(opcode));
    *cursor = at;
    return take_operation(epd, opcode, view_trimmed(start, at), error);
}

static bool parse_plain(Epd *epd, const char *line, Error *error) {
    const char *at = end_of_position(line);
    const StringView position = view_trimmed(line, at);
    text_append_bytes(&epd->kept, position.start, position.length);
    if (!game_parse(&epd->game, text_string(&epd->kept), error))
        return false;
    while (*(at = skip_blanks(at)))
        if (!scan_take(&at, ";") && !parse_operation(epd, &at, error))
            return false;
    return true;
}

// Lines that were typed in Japanese or copied from a page have other blanks than ASCII's.
bool epd_parse(Epd *epd, const char *line, Error *error) {
    Text plain = {0};
    for (bool is_quoted = false; *line;) {
        is_quoted ^= *line == '"';
        const char *next = is_quoted ? line : skip_blanks(line);
        text_append_char(&plain, next > line ? ' ' : *line);
        line = next > line ? next : line + 1;
    }
    const bool ok = parse_plain(epd, text_string(&plain), error);
    text_destroy(&plain);
    return ok;
}

static bool holds(const MoveSet *set, Move move) {
    for (int i = 0; i < set->count; i++)
        if (set->moves[i] == move)
            return true;
    return false;
}

bool epd_is_solved_by(const Epd *epd, Move move) {
    return move != NO_MOVE && (epd->best.count == 0 || holds(&epd->best, move)) &&
           !holds(&epd->avoided, move);
}

// From the mover's side. EPD counts a mate down from its largest value, a ply at a time.
static int centipawn_evaluation(Score score, Color mover) {
    if (!score_is_decisive(score) || score.plies == UNKNOWN_PLIES)
        return score_for(score, mover);
    const int value = max_int(EPD_MATE - score.plies, SCORE_WON);
    return score_is_won_by(score, mover) ? value : -value;
}

void epd_format(const Epd *epd, const Analysis *analysis, Text *text) {
    const ScoredLine *line = &analysis->best;
    text_format(text, "%s acd %d; acn %" PRId64 "; acs %" PRId64 ";", text_string(&epd->kept),
                analysis->depth, analysis->nodes, (analysis->milliseconds + 500) / 1000);
    if (analysis->kind != ANALYSIS_NONE)
        text_format(text, " ce %d;", centipawn_evaluation(line->score, epd->game.position.side));
    for (int i = 0; i < line->length; i++)
        text_format(text, "%s %s%s", i == 0 ? " pv" : "", sfen_of_move(line->moves[i]).text,
                    i + 1 == line->length ? ";" : "");
}

#include "record/formats.h"

#include "os/memory.h"
#include "record/scan.h"
#include "record/start.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

// Writers count plies or pairs of moves. The first number that fits only one way settles it.
typedef enum { COUNTS_EITHER, COUNTS_PLIES, COUNTS_PAIRS } Counting;

typedef struct {
    Builder *builder;
    Text value;
    bool has_tags, has_sfen, has_moves, has_numbers, has_result, knows_start;
    Counting counting;
    int number; // the one just read, or 0
    Bracket *brackets;
    size_t depth, bracket_capacity;
} PsnReader;

static bool ends_word(char character) {
    return !is_letter(character) && !is_digit(character);
}

static StringView word_at(const char *at) {
    StringView word = {at, strcspn(at, " \t(){}[],;")};
    while (word.length > 1 && at[word.length - 1] == '.')
        word.length--;
    return word;
}

static bool scan_move(const char **cursor, const PieceLetters *letters, MovePattern *pattern) {
    const char *at = *cursor;
    // "1998年" is no move.
    if (!western_scan_move(&at, letters, pattern) || !ends_word(*at) ||
        (pattern->type == NO_TYPE && scan_any(&at, "年|/")))
        return false;
    *cursor = at;
    return true;
}

// "12.", "12...", "12-", "12)" outside brackets, or a bare "12".
static bool scan_move_number(const char **cursor, int *number) {
    const char *at = *cursor;
    if (!scan_number(&at, number))
        return false;
    if (scan_sign(&at, '.') || scan_take(&at, "…"))
        while (scan_sign(&at, '.') || scan_take(&at, "…"))
            continue;
    else if ((*at == '-' || *at == ':') && !is_digit(at[1]))
        at++;
    else if (*at && skip_blanks(at) == at)
        return false;
    *cursor = at;
    return true;
}

static bool starts_with_move(const char *at, const PieceLetters *letters) {
    MovePattern pattern;
    int number;
    if (scan_move_number(&at, &number))
        at = skip_blanks(at);
    at += strspn(at, ". ");
    return scan_move(&at, letters, &pattern);
}

static bool is_game_without_moves(const char *line) {
    GameResult result;
    return result_parse(word_rest(line), &result) ||
           (scan_take(&line, "1.") && finish_of_word(word_at(line), BLACK, WORDS_OF_PSN).ending);
}

bool psn_recognises(const char *line, const PieceLetters *letters) {
    StringView tag;
    Text value = {0};
    const bool found = starts_with_move(line, letters) || psn_scan_tag(&line, &tag, &value) ||
                       starts_with(line, "# SFEN: ") || is_game_without_moves(line);
    text_destroy(&value);
    return found;
}

// A lone number is Black's score.
static bool read_result_tag(Builder *builder, StringView value) {
    static const char *const scores[][2] = {{"1", "1-0"}, {"0", "0-1"},   {"0.5", "1/2"},
                                            {"½", "1/2"}, {"1:0", "1-0"}, {"0:1", "0-1"},
                                            {"*", ""},    {"?", ""}};
    for (size_t i = 0; i < COUNT_OF(scores); i++)
        if (view_is(value, scores[i][0]))
            value = view_of(scores[i][1]);
    builder_set_result(builder, value);
    return value.length == 0 || builder_is_finish(builder, value.start);
}

static void read_tag(PsnReader *reader, StringView tag, const char *value) {
    Builder *builder = reader->builder;
    const TagRole role = psn_tag_role(tag);
    const StringView trimmed = word_trimmed_rest(value);
    Position start;
    Error error;
    if (trimmed.length == 0 || (role == TAG_RESULT && read_result_tag(builder, trimmed)))
        return;
    if (role == TAG_SFEN) {
        reader->has_sfen = true;
        if (sfen_parse(value, &start, &error))
            builder_set_start(builder, &start);
        else
            builder_fail_game(builder, "%s", error.message);
    } else if (role != TAG_HANDICAP) {
        builder_add_header(builder, psn_key_of_tag(tag), trimmed);
        builder->result_is_field |= role == TAG_RESULT;
    } else {
        reader->knows_start = start_parse(trimmed, &start);
        if (reader->knows_start && !reader->has_sfen)
            builder_set_start(builder, &start);
        if (!reader->knows_start || handicap_of(&start) == HANDICAP_COUNT)
            builder_add_header(builder, view_of(HEADER_HANDICAP), trimmed);
    }
}

// A "#" line is a header such as "Black: Habu; White: Tanigawa", the title, or more about the game.
static void read_title_line(PsnReader *reader, const char *at) {
    Builder *builder = reader->builder;
    StringView tag;
    StringView value;
    if (scan_key_value(at, &tag, &value)) {
        read_tag(reader, tag, value.start);
    } else if (!at[strspn(at, "-=# \t")]) {
        return;
    } else if (record_header(builder->record, HEADER_TITLE)) {
        builder_add_comment(builder, word_trimmed_rest(at));
    } else {
        builder_add_header(builder, view_of(HEADER_TITLE), word_trimmed_rest(at));
    }
}

static void check_number(PsnReader *reader) {
    Builder *builder = reader->builder;
    const Position *start = &builder->record->start;
    const int ply = builder_node(builder)->ply + 1;
    const int written = reader->number;
    reader->number = 0;
    // Handicap games and diagrams are numbered in too many ways to call one wrong.
    if (written == 0 || start->side != BLACK || start->move_number != 1)
        return;
    const int pair = (ply + 1) / 2;
    if (reader->counting == COUNTS_EITHER && ply > 1)
        reader->counting = abs(written - ply) < abs(written - pair) ? COUNTS_PLIES : COUNTS_PAIRS;
    if (reader->counting == COUNTS_PAIRS && ply % 2 == 0 && written == builder->last_number)
        return;
    builder_check_number(builder, written, reader->counting == COUNTS_PLIES ? ply : pair);
}

// Whether the text after a "(" is moves that replace the latest one, rather than commentary.
static bool opens_variation(const PsnReader *reader, const char *at) {
    const Builder *builder = reader->builder;
    MovePattern pattern;
    int number;
    int moves = 0;
    bool numbered = false;
    while (*(at = skip_blanks(at)) && !strchr("(){", *at)) {
        const StringView word = word_at(at);
        if (scan_move(&at, builder->letters, &pattern))
            at += strspn(at, "!?");
        else if (scan_move_number(&at, &number) && (numbered |= moves == 0, true))
            continue;
        else if (numbered && finish_of_word(word, BLACK, WORDS_OF_PSN).ending != ENDING_NONE)
            at += word.length;
        else
            return false;
        moves++;
    }
    return moves > 0 && builder->node != START_NODE && (numbered || reader->has_tags);
}

static const char *read_parenthesis(PsnReader *reader, const char *at) {
    Builder *builder = reader->builder;
    int64_t milliseconds;
    int64_t total_seconds;
    int minutes;
    const char *after = at + 1;
    if (scan_clock(&at, &milliseconds, &total_seconds)) {
        builder_set_time(builder, milliseconds, total_seconds);
        return at;
    }
    if (scan_number(&after, &minutes) && scan_take(&after, ")")) {
        builder_set_time(builder, minutes * INT64_C(60000), NO_TIME);
        return after;
    }
    if (!opens_variation(reader, at + 1))
        return psn_read_comment(builder, at);
    if (reader->depth == MAX_VARIATION_NESTING) {
        builder_fail_game(builder, "variations nest deeper than the limit of %d",
                          MAX_VARIATION_NESTING);
        return NULL;
    }
    reader->brackets = memory_grow(reader->brackets, &reader->bracket_capacity, reader->depth + 1,
                                   sizeof(Bracket));
    reader->brackets[reader->depth++] = builder_open_variation(builder);
    return at + 1;
}

// Something like a move must fail aloud, where other words may pass.
static bool has_square(StringView word) {
    for (size_t i = 1; i + 1 < word.length; i++)
        if (is_digit(word.start[i]) && !ends_word(word.start[i + 1]))
            return true;
    return word.length > 1 && is_letter(word.start[0]) && is_digit(word.start[word.length - 1]);
}

static const char *read_word(PsnReader *reader, const char *at) {
    Builder *builder = reader->builder;
    const StringView word = word_at(at);
    const Outcome finish = finish_of_word(word, builder_turn(builder), WORDS_OF_PSN);
    GameResult result;
    if (result_parse(word, &result)) {
        reader->has_result |= reader->depth == 0;
        if (result != RESULT_UNKNOWN)
            builder_add_finish(builder, outcome_of_result(result), true);
    } else if (finish.ending != ENDING_NONE) {
        builder_add_finish(builder, finish, false);
    } else if ((reader->number || is_digit(*at) || starts_with(at, "½")) &&
               builder_is_finish(builder, at) && builder_read_finish(builder, &at)) {
        reader->number = 0;
        return at;
    } else if (builder_node(builder)->kind != NODE_FINISH && (has_square(word) || reader->number)) {
        builder_fail_line(builder, "'%.*s' is not a move", VIEW_ARGS(word));
    } else {
        // Prose without brackets runs to the end of its line, or else to the next move or result.
        const char *end = at + word.length;
        while (*skip_blanks(end) && word_at(skip_blanks(end)).length > 0 &&
               !result_parse(word_rest(end), &result) &&
               (builder_node(builder)->kind == NODE_FINISH ||
                !starts_with_move(skip_blanks(end), builder->letters)))
            end = skip_blanks(end) + word_at(skip_blanks(end)).length;
        builder_add_comment(builder, (StringView){at, (size_t)(end - at)});
        return end;
    }
    reader->number = 0;
    reader->has_moves = true;
    return at + word.length;
}

static const char *read_item(PsnReader *reader, const char *at) {
    Builder *builder = reader->builder;
    const char *start = at;
    MovePattern pattern;
    int number;
    if (*at == '(')
        return read_parenthesis(reader, at);
    if (*at == '{' || *at == '[')
        return psn_read_comment(builder, at);
    if (*at == ')' && reader->depth > 0) {
        builder_close_variation(builder, reader->brackets[--reader->depth]);
        return at + 1;
    }
    if (strchr(")]},;.", *at))
        return at + 1;
    if (scan_move(&at, builder->letters, &pattern)) {
        check_number(reader);
        builder_add_move(builder, &pattern, (StringView){start, (size_t)(at - start)});
        reader->has_moves = true;
    } else if (scan_move_number(&at, &number)) {
        reader->number = number;
        reader->has_numbers = true;
    } else if (*at == '!' || *at == '?') {
        at += strspn(at, "!?");
        builder_add_comment(builder, (StringView){start, (size_t)(at - start)});
    } else {
        return read_word(reader, at);
    }
    return at;
}

static bool is_prose(const PsnReader *reader, const char *line) {
    int number;
    GameResult result;
    const char *at = line;
    if (strchr("{[(", *line) || result_parse(word_at(line), &result))
        return false;
    if (scan_move_number(&at, &number))
        return number != 1 && !starts_with_move(line, reader->builder->letters);
    return !starts_with_move(line, reader->builder->letters) &&
           !(reader->has_tags && has_square(word_at(line)));
}

// In GNU Shogi's book the next opening may start right after a move.
static bool opens_game_in_line(const PsnReader *reader, const char *at) {
    return reader->has_moves && !reader->has_tags && !reader->has_numbers && reader->depth == 0 &&
           at[0] == '#' && word_peek(at).length == strspn(at, "#");
}

// Returns the part of the line that belongs to the next game, or NULL.
static const char *read_line(PsnReader *reader, const char *line) {
    Builder *builder = reader->builder;
    const char *at = line;
    StringView tag;
    int number;
    if (*at == '#') {
        if (!reader->has_moves)
            read_title_line(reader, skip_blanks(at + 1));
        return reader->has_moves ? line : NULL;
    }
    for (const char *end = at; psn_scan_tag(&end, &tag, &reader->value);
         at = end = skip_blanks(end)) {
        if (reader->has_moves || (reader->has_sfen && psn_tag_role(tag) == TAG_SFEN))
            return at;
        reader->has_tags = true;
        read_tag(reader, tag, text_string(&reader->value));
    }
    const char *after = at;
    if (reader->has_moves && reader->depth == 0 && starts_with_move(at, builder->letters) &&
        (reader->has_result || (builder_node(builder)->ply > 2 && !builder_node(builder)->next &&
                                scan_move_number(&after, &number) && number == 1)))
        return line;
    if (*at && !reader->has_moves && is_prose(reader, at)) {
        StringView value;
        if (scan_key_value(at, &tag, &value) &&
            (psn_tag_role(tag) != TAG_OTHER || psn_key_of_tag(tag).start != tag.start))
            read_tag(reader, tag, value.start);
        else
            builder_pass_over(builder, word_trimmed_rest(at), false);
        return NULL;
    }
    while (at && *at) {
        const char *item = skip_blanks(at);
        if (item > at && opens_game_in_line(reader, item))
            return item;
        at = *item ? read_item(reader, item) : item;
    }
    reader->has_moves |= builder->game_failed && !at;
    return NULL;
}

static void end_game(PsnReader *reader) {
    Builder *builder = reader->builder;
    const char *handicap = record_header(builder->record, HEADER_HANDICAP);
    if (reader->depth > 0)
        builder_fail_game(builder, "a variation is not closed");
    if (handicap && !reader->has_sfen && !reader->knows_start)
        builder_fail_game(builder, "the start '%s' is not a known handicap", handicap);
}

bool psn_read(Builder *builder) {
    PsnReader reader = {.builder = builder};
    for (const char *line; (line = line_source_next(builder->source));) {
        const char *rest = read_line(&reader, skip_blanks(line));
        if (rest) {
            line_source_unread_rest(builder->source, rest);
            break;
        }
    }
    end_game(&reader);
    text_destroy(&reader.value);
    memory_free(reader.brackets);
    return reader.has_tags || reader.has_moves || reader.has_sfen;
}

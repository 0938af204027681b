#include "record/csa.h"

#include "record/evaluation.h"
#include "record/scan.h"
#include "record/start.h"

#include <string.h>

typedef struct {
    Builder *builder;
    Position start;
    unsigned ranks_read; // a bit for each
    bool has_content, has_pieces;
    bool has_start; // the head is over
} CsaReader;

static bool is_version(const char *line) {
    return line[0] == 'V' && (line[1] == '2' || line[1] == '3') && strchr(". \t,", line[2]);
}

static bool is_name(const char *line) {
    return line[0] == 'N' && (line[1] == '+' || line[1] == '-');
}

static bool is_setup(const char *line) {
    return line[0] == 'P' && line[1] && strchr("I123456789+-", line[1]);
}

bool csa_recognises(const char *line) {
    MovePattern pattern;
    const char *at = line;
    const bool has_rank = line[0] == 'P' && line[1] == '1' && line[2] && strchr(" +-", line[2]) &&
                          (line[3] == '*' || csa_parse_type(line + 3) != NO_TYPE);
    const bool has_pieces =
        (scan_take(&at, "P+") || scan_take(&at, "P-") || scan_take(&at, "PI")) && is_digit(at[0]) &&
        is_digit(at[1]) && csa_parse_type(at + 2) != NO_TYPE;
    return is_version(line) || has_rank || has_pieces || view_is(word_rest(line), "PI") ||
           starts_with(line, "BEGIN Game_Summary") ||
           ((line[0] == '+' || line[0] == '-') && csa_scan(&line, &pattern));
}

static bool read_rank(CsaReader *reader, const char *at, int rank, Error *error) {
    reader->ranks_read |= 1U << rank;
    for (int file = FILE_COUNT - 1; file >= 0; file--) {
        at = skip_blanks(at);
        const PieceType type = *at == '+' || *at == '-' ? csa_parse_type(at + 1) : NO_TYPE;
        if (type == NO_TYPE && *at != '*')
            return *at ? FAIL(error, "'%.3s' in rank %d is not a piece", at, rank + 1)
                       : FAIL(error, "rank %d has fewer than nine squares", rank + 1);
        reader->start.board[square_at(file, rank)] =
            type == NO_TYPE ? NO_PIECE : piece_of(*at == '+' ? BLACK : WHITE, type);
        at += type == NO_TYPE ? 1 : 3;
    }
    return !strpbrk(at, "+-*") || FAIL(error, "rank %d has more than nine squares", rank + 1);
}

static bool read_removals(Position *start, const char *at, Error *error) {
    const Position even = handicap_position(HANDICAP_NONE);
    memcpy(start->board, even.board, sizeof even.board);
    for (; *(at = skip_blanks(at)) && *at != ','; at += 2) {
        const char *item = at;
        Square square;
        if (!scan_digit_square(&at, &square) || start->board[square] == NO_PIECE ||
            csa_parse_type(at) != piece_type(start->board[square]))
            return FAIL(error, "'%.4s' is not a piece of the normal start", item);
        start->board[square] = NO_PIECE;
    }
    return true;
}

static bool read_additions(Position *start, Color color, const char *at, Error *error) {
    for (; *(at = skip_blanks(at)) && *at != ','; at += 2) {
        const char *item = at;
        Square square = NO_SQUARE;
        const bool placed = scan_take(&at, "00") || scan_digit_square(&at, &square);
        const PieceType type = csa_parse_type(at);
        if (starts_with(item, "00AL"))
            start_give_rest(start, color);
        else if (!placed || type == NO_TYPE || (square == NO_SQUARE && type > GOLD))
            return FAIL(error, "'%.4s' is not a square and a piece that can be there", item);
        else if (square != NO_SQUARE)
            start->board[square] = piece_of(color, type);
        else if (hand_count(start->hands[color], type) < 2 * type_count_in_set(type))
            start->hands[color] += hand_one(type);
        else
            return FAIL(error, "the hand holds too many %ss", tr(type_name(type)));
    }
    return true;
}

static void read_setup(CsaReader *reader, const char *line) {
    Error error;
    bool ok;
    if (line[1] == 'I')
        ok = read_removals(&reader->start, line + 2, &error);
    else if (is_digit(line[1]))
        ok = read_rank(reader, line + 2, line[1] - '1', &error);
    else
        ok = read_additions(&reader->start, line[1] == '+' ? BLACK : WHITE, line + 2, &error);
    if (!ok)
        builder_fail_game(reader->builder, "%s", error.message);
    reader->has_pieces = true;
}

// Without a line that says whose turn it is, the first move does.
static void settle_start(CsaReader *reader, Color first_mover) {
    if (reader->has_start)
        return;
    reader->has_start = true;
    const char *name = record_header(reader->builder->record, HEADER_HANDICAP);
    Position named = reader->builder->position;
    if (name && !reader->has_pieces)
        start_parse(view_of(name), &named);
    if (!reader->has_pieces)
        memcpy(reader->start.board, named.board, sizeof named.board);
    reader->start.side = first_mover;
    if (reader->ranks_read != 0 && reader->ranks_read != (1U << RANK_COUNT) - 1)
        builder_fail_game(reader->builder, "the board lacks its line P%d",
                          __builtin_ctz(~reader->ranks_read) + 1);
    else
        builder_set_start(reader->builder, &reader->start);
}

static void read_field(Builder *builder, const char *line) {
    StringView name;
    StringView value;
    if (!scan_key_value(line, &name, &value)) {
        builder_pass_over(builder, word_rest(line), false);
        return;
    }
    const char *key = csa_header_key(name);
    builder_add_header(builder, key ? view_of(key) : name, value);
}

// The server's last word, "REASON:BLACK win:WHITE lose", knows when a declaration was false.
static void read_server_summary(CsaReader *reader, const char *summary) {
    static const struct {
        const char *word;
        Ending reason;
    } reasons[] = {{"toryo:", ENDING_RESIGNATION},   {"time up:", ENDING_TIME},
                   {"kachi:", ENDING_DECLARATION},   {"sennichite:", ENDING_REPETITION},
                   {"max_moves", ENDING_MOVE_LIMIT}, {"oute_sennichite:", ENDING_PERPETUAL_CHECK},
                   {"illegal", ENDING_FOUL},         {"uchifuzume:", ENDING_FOUL},
                   {"oute_kaihimore:", ENDING_FOUL}, {"abnormal:", ENDING_DEFAULT}};
    Color winner = strstr(summary, " win:") ? BLACK : COLOR_COUNT;
    winner = strstr(summary, " lose:") ? WHITE : winner;
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (starts_with(summary, reasons[i].word))
            builder_settle_finish(reader->builder, (Outcome){reasons[i].reason, winner});
}

static bool read_evaluation(Builder *builder, const char *text) {
    Evaluation evaluation;
    if (builder->line_failed || builder_node(builder)->evaluation ||
        !evaluation_parse_line(text, &builder->position, &evaluation))
        return false;
    record_set_evaluation(builder->record, builder->node, &evaluation);
    return true;
}

// `at` is past the apostrophe. A plain comment above the moves is a banner, unless it is a header.
static void read_comment(CsaReader *reader, const char *at) {
    Builder *builder = reader->builder;
    StringView key;
    StringView value;
    int number;
    if (scan_take(&at, "*")) {
        if (!reader->has_start || !starts_with(at, "* ") || !read_evaluation(builder, at + 1))
            builder_add_comment(builder, view_of(at));
    } else if (scan_take(&at, "$")) {
        read_field(builder, at);
    } else if (!reader->has_start) {
        if (scan_take(&at, "move_number:") && scan_number(&at, &number))
            reader->start.move_number = clamp_int(number, 1, MAX_MOVE_NUMBER);
        else if (scan_key_value(at, &key, &value))
            builder_add_header(builder, key, value);
        else
            builder->dropped_text |= *skip_blanks(at) && !scan_any(&at, "CSA encoding|encoding");
    } else if (scan_take(&at, "result:")) {
        builder_settle_finish(builder, finish_parse(at));
    } else if (builder_node(builder)->evaluation && scan_take(&at, "search:")) {
        evaluation_parse_details(at, builder_node(builder)->evaluation);
    } else if (scan_take(&at, "summary:")) {
        read_server_summary(reader, at);
    } else if ((builder->node != START_NODE && builder_node(builder)->kind != NODE_FINISH) ||
               builder_is_finish(builder, at)) {
        builder_add_comment(builder, view_of(at));
    } else {
        builder->dropped_text = true;
    }
}

// The lines of the server's Game_Summary, which some clients save as the record.
static bool read_protocol_line(Builder *builder, const char *line) {
    StringView key;
    StringView value;
    if (starts_with(line, "BEGIN ") || starts_with(line, "END "))
        return true;
    if (!is_letter(line[0]) || !is_letter(line[1]) || !scan_key_value(line, &key, &value))
        return false;
    if (view_is(key, "Name+") || view_is(key, "Name-"))
        key = view_of(key.start[4] == '+' ? HEADER_BLACK : HEADER_WHITE);
    builder_add_header(builder, key, value);
    return true;
}

// A saved dialogue with a server ends in a reason, such as "#TIME_UP", and "#WIN" or "#LOSE".
static void read_server_word(CsaReader *reader, StringView word) {
    Builder *builder = reader->builder;
    const char *sign = record_header(builder->record, "Your_Turn");
    const Color turn = builder_turn(builder);
    const Outcome finish = view_is(word, "JISHOGI") ? (Outcome){ENDING_DECLARATION, turn}
                                                    : finish_of_word(word, turn, WORDS_OF_CSA);
    if (reader->has_start && sign && (view_is(word, "WIN") || view_is(word, "LOSE"))) {
        const Color winner = (*sign == '+') == view_is(word, "WIN") ? BLACK : WHITE;
        builder_add_finish(builder, (Outcome){ENDING_UNSTATED, winner}, true);
    } else if (reader->has_start && finish.ending && builder_node(builder)->kind != NODE_FINISH) {
        builder_add_finish(builder, finish, false);
    } else {
        builder->dropped_text = true;
    }
}

// One of the statements that commas may join.
static void read_statement(CsaReader *reader, StringView statement) {
    Builder *builder = reader->builder;
    const char *at = statement.start;
    const char *end = at + statement.length;
    const Color color = *at == '-' ? WHITE : BLACK;
    const bool is_signed = *at == '+' || *at == '-';
    MovePattern pattern;
    int64_t milliseconds;
    if (is_signed && statement.length == 1 && !reader->has_start) {
        settle_start(reader, color);
    } else if (is_signed && (reader->has_start || is_digit(at[1]))) {
        settle_start(reader, color);
        if (csa_scan(&at, &pattern) && at >= end)
            builder_add_move(builder, &pattern, statement);
        else
            builder_fail_line(builder, "'%.*s' is not a move", VIEW_ARGS(statement));
    } else if (scan_take(&at, "%")) {
        settle_start(reader, BLACK);
        const StringView word = {at, statement.length - 1};
        const Outcome finish = finish_of_word(word, builder_turn(builder), WORDS_OF_CSA);
        if (finish.ending == ENDING_NONE)
            builder_pass_over(builder, statement, true);
        else
            builder_add_finish(builder, finish, *at == '+' || *at == '-');
    } else if (scan_take(&at, "T") && scan_duration(&at, &milliseconds) && at == end) {
        builder_set_time(builder, milliseconds, NO_TIME);
    } else if (is_setup(statement.start) && !reader->has_start) {
        read_setup(reader, statement.start);
    } else if (!is_version(statement.start)) {
        builder_pass_over(builder, statement, reader->has_start);
        return;
    }
    reader->has_content = true;
}

static void read_line(CsaReader *reader, const char *line) {
    Builder *builder = reader->builder;
    if (is_name(line)) {
        const char *white = line[1] == '+' ? strstr(line, ",N-") : NULL;
        builder_add_header(builder, view_of(line[1] == '+' ? HEADER_BLACK : HEADER_WHITE),
                           view_trimmed(line + 2, white ? white : line + strlen(line)));
        if (white)
            read_line(reader, white + 1);
        return;
    }
    if (line[0] == '$') {
        read_field(builder, line + 1);
        return;
    }
    if (line[0] == '#') {
        read_server_word(reader, word_rest(line + 1));
        return;
    }
    if (read_protocol_line(builder, line))
        return;
    while (*(line = skip_blanks(line))) {
        if (*line == '\'') {
            read_comment(reader, line + 1);
            return;
        }
        if (reader->has_start && scan_any(&line, "#|//|;")) {
            builder_add_comment(builder, word_trimmed_rest(line));
            return;
        }
        // A blank ends a move, its time or an ending too.
        const bool is_short = line[0] == '%' || (strchr("+-T", line[0]) && is_digit(line[1]));
        const char *end = line + strcspn(line, is_short ? ", \t'" : ",");
        if (end > line)
            read_statement(reader, view_trimmed(line, end));
        line = end + (*end == ',');
    }
}

bool csa_read(Builder *builder) {
    CsaReader reader = {.builder = builder};
    position_clear(&reader.start);
    for (const char *line; (line = line_source_next(builder->source));) {
        line = skip_blanks(line);
        if (line[0] == '/' && !*skip_blanks(line + 1)) {
            if (reader.has_content)
                break;
        } else if (reader.has_start && (is_version(line) || is_name(line) || is_setup(line) ||
                                        starts_with(line, "'CSA encoding"))) {
            // Files that were joined have no separator.
            line_source_unread(builder->source);
            break;
        } else {
            read_line(&reader, line);
        }
    }
    if (reader.has_content)
        settle_start(&reader, BLACK);
    return reader.has_content;
}

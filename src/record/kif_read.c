#include "record/kif.h"

#include "os/memory.h"
#include "record/bod.h"
#include "record/japanese.h"
#include "record/scan.h"
#include "record/start.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINES_AHEAD = 200 };

typedef struct {
    Builder *builder;
    Bod diagram;
    bool has_content, has_handicap, has_ruler;
    Handicap handicap;
    bool has_start; // the head is over
    bool has_moves;
    int number_offset; // of written move numbers over plies
} Reader;

static bool is_ruler(const char *line) {
    return starts_with(line, "手数--");
}

static bool is_version_line(const char *line) {
    return starts_with(line, "#KIF version") || starts_with(line, "#KI2 version");
}

// Takes "12", "12." or "12手目", but not the square of "76歩".
static bool scan_move_number(const char **cursor, int *number) {
    const char *at = *cursor;
    MovePattern pattern;
    if (!is_digit(*at) || (at[1] != ' ' && japanese_scan_move(&at, &pattern)))
        return false;
    scan_number(&at, number);
    if (!scan_take(&at, "手目"))
        scan_take(&at, ".");
    *cursor = skip_blanks(at);
    return true;
}

static Word finish_word_at(const char *at) {
    return word_trimmed(at, at + strcspn(at, " \t(+"));
}

static bool starts_with_move(const char *line) {
    int number;
    MovePattern pattern;
    const bool numbered = scan_move_number(&line, &number);
    return japanese_scan_move(&line, &pattern) ||
           (numbered && finish_of_word(finish_word_at(line), BLACK, WORDS_OF_KIF).reason);
}

bool kif_recognises(const char *line) {
    return is_version_line(line) || is_ruler(line) || starts_with(line, HEADER_HANDICAP) ||
           starts_with(line, "+------") || starts_with_move(line);
}

static void settle_start(Reader *reader) {
    if (reader->has_start)
        return;
    reader->has_start = reader->has_content = true;
    Builder *builder = reader->builder;
    const Bod *diagram = &reader->diagram;
    Position start = diagram->position;
    if (diagram->ranks > 0 && diagram->ranks < RANK_COUNT) {
        builder_abandon(builder, "the diagram has %d ranks, not nine", diagram->ranks);
        return;
    }
    if (diagram->ranks == 0 && reader->handicap == HANDICAP_COUNT) {
        const char *name = record_header(builder->record, HEADER_HANDICAP);
        builder_abandon(builder, "the start '%s' is not a known handicap, and there is no diagram",
                        name ? name : "その他");
        return;
    }
    if (diagram->ranks == 0) {
        const Position named = handicap_position(reader->handicap);
        memcpy(start.board, named.board, sizeof start.board);
        start.side = diagram->has_turn ? start.side : named.side;
    }
    for (Color color = BLACK; color <= WHITE; color++)
        if (diagram->holds_rest[color])
            start_give_rest(&start, color);
    builder_set_start(builder, &start);
}

static void check_number(Reader *reader, int written) {
    Builder *builder = reader->builder;
    // After a diagram, some writers count from 1 and some go on from the diagram's number.
    if (!reader->has_moves && reader->diagram.ranks > 0 && written > 1 &&
        written <= MAX_MOVE_NUMBER) {
        reader->number_offset = written - 1;
        builder->record->start.move_number = builder->position.move_number = written;
    }
    builder_check_number(builder, written, builder_node(builder)->ply + 1 + reader->number_offset);
}

static bool read_finish(Builder *builder, const char **cursor) {
    const char *at = *cursor;
    Color color;
    japanese_scan_side_mark(&at, &color);
    const Word word = finish_word_at(at);
    const Finish finish = finish_of_word(word, builder_turn(builder), WORDS_OF_KIF);
    if (finish.reason == FINISH_NONE)
        return false;
    builder_add_finish(builder, finish);
    *cursor = word.start + word.length;
    return true;
}

// "まで64手で後手の勝ち", which is all that KI2 says of the finish.
static void read_summary(Reader *reader, const char *at) {
    Builder *builder = reader->builder;
    int moves;
    if (builder_node(builder)->kind == NODE_FINISH)
        return;
    scan_take(&at, "、");
    if (japanese_scan_count(&at, &moves) && scan_take(&at, "手") && !builder->lost &&
        !builder->foul_is_open && builder->record->start.move_number == 1 &&
        moves != builder_node(builder)->ply)
        builder_report(builder, FAULT_WARNING,
                       "wrong move number: the summary counts %d moves, "
                       "but there are %d",
                       moves, builder_node(builder)->ply);
    if (!scan_take(&at, "で"))
        scan_take(&at, "にて");
    scan_take(&at, "、");
    const bool timeout = scan_take(&at, "時間切れにより");
    Color subject = builder_turn(builder);
    if (japanese_scan_side_name(&at, &subject))
        scan_take(&at, "の");
    Finish finish = finish_of_word(word_trimmed_rest(at), subject, WORDS_OF_KIF);
    if (starts_with(at, "勝")) {
        const bool resigned = subject != builder_turn(builder);
        finish.reason = timeout ? FINISH_TIMEOUT : resigned ? FINISH_RESIGNATION : FINISH_UNSTATED;
        finish.winner = subject;
    }
    if (finish.reason != FINISH_NONE)
        builder_add_finish(builder, finish);
    else if (*skip_blanks(at))
        builder_pass_over(builder, word_trimmed_rest(at), true);
}

static void read_moves(Reader *reader, const char *at) {
    Builder *builder = reader->builder;
    settle_start(reader);
    while (*(at = skip_blanks(at))) {
        int number;
        int64_t milliseconds;
        int64_t total_seconds;
        if (scan_take(&at, "まで")) {
            read_summary(reader, at);
            break;
        }
        if (scan_move_number(&at, &number))
            check_number(reader, number);
        reader->has_moves = true;
        const char *start = at;
        MovePattern pattern;
        if (japanese_scan_move(&at, &pattern)) {
            builder_add_move(builder, &pattern, (Word){start, (size_t)(at - start)});
        } else if (!read_finish(builder, &at)) {
            if (*at)
                builder_lose_line(builder, "'%.*s' is not a move", WORD_ARGS(word_peek(at)));
            break;
        }
        at = skip_blanks(at);
        if (scan_clock(&at, &milliseconds, &total_seconds))
            builder_set_time(builder, milliseconds, total_seconds);
        at = skip_blanks(at);
        if (!scan_take(&at, "+") && !scan_take(&at, "、"))
            scan_take(&at, ",");
    }
}

static void read_variation(Reader *reader, Word value) {
    int number;
    // Some writers put one above the main line.
    if (!reader->has_moves &&
        !(reader->has_start && builder_node(reader->builder)->kind == NODE_FINISH))
        return;
    if (japanese_scan_count(&value.start, &number))
        builder_branch(reader->builder, number - reader->number_offset);
    else
        builder_lose_line(reader->builder, "the variation does not say at which move it starts");
}

// Lines that other programs pass over, where we keep what KIF has no place for.
static void read_remark(Reader *reader, const char *at) {
    int number;
    if (scan_take(&at, "#result:") && reader->has_start)
        builder_settle_finish(reader->builder, finish_parse(at));
    else if (scan_take(&at, "#move_number:") && scan_number(&at, &number))
        reader->diagram.position.move_number = clamp_int(number, 1, MAX_MOVE_NUMBER);
}

// Headers below the moves either open the next game, or are the last lines of this one.
static bool game_lies_ahead(Source *source) {
    source_unread(source);
    const SourceMark mark = source_mark(source);
    bool found = false;
    const char *line;
    for (int i = 0; !found && (line = source_next(source)); i++)
        found = i == MAX_LINES_AHEAD || kif_recognises(skip_blanks(line));
    const bool is_other_header = found && is_version_line(skip_blanks(line));
    source_rewind(source, mark);
    source_next(source);
    return found && !is_other_header;
}

// Each of the next two returns false if the line belongs to the next game.
static bool read_header(Reader *reader, const char *line) {
    Builder *builder = reader->builder;
    Word key;
    Word value;
    if (!scan_key_value(line, &key, &value)) {
        builder_pass_over(builder, word_trimmed_rest(line), reader->has_moves);
        return true;
    }
    if (word_is(key, "変化")) {
        read_variation(reader, value);
        return true;
    }
    const bool names_start = word_is(key, HEADER_HANDICAP);
    if (names_start && (reader->has_handicap || reader->has_moves))
        return false;
    if (reader->has_moves) {
        // Looking ahead moves the line.
        char *copy = memory_copy_string(line);
        const bool next_game = game_lies_ahead(builder->source);
        if (!next_game && scan_key_value(copy, &key, &value))
            builder_add_header(builder, key, value);
        free(copy);
        return !next_game;
    }
    reader->has_content = true;
    if (names_start && value.length > 0) {
        reader->has_handicap = true;
        reader->handicap = start_parse_name(value);
    }
    if (!names_start || (reader->handicap == HANDICAP_COUNT && !word_is(value, "その他")))
        builder_add_header(builder, key, value);
    return true;
}

static bool read_head_line(Reader *reader, const char *line) {
    Error error;
    const BodStatus status = bod_read_line(&reader->diagram, line, &error);
    if (status == BOD_OTHER_LINE)
        return read_header(reader, line);
    if (status == BOD_NEXT_DIAGRAM || reader->has_moves)
        return false;
    if (status == BOD_FAILED)
        builder_abandon(reader->builder, "%s", error.message);
    reader->has_content = true;
    return true;
}

static bool is_move_line(const Reader *reader, const char *line) {
    Color color;
    Word key;
    Word value;
    if (starts_with_move(line) || starts_with(line, "まで"))
        return true;
    // A broken move must fail aloud, where a title may pass.
    const char *at = line;
    int number;
    if (japanese_scan_side_mark(&at, &color))
        return reader->has_moves || reader->has_ruler;
    return (reader->has_moves || reader->has_ruler) && scan_number(&at, &number) &&
           (skip_blanks(at) > at || !scan_key_value(line, &key, &value));
}

static bool restarts_at_one(const Reader *reader, const char *line) {
    int number;
    return builder_node(reader->builder)->kind == NODE_FINISH && scan_move_number(&line, &number) &&
           number == 1;
}

static bool read_line(Reader *reader, const char *line) {
    Builder *builder = reader->builder;
    if (line[0] == '*') {
        builder_add_comment(builder, word_of(line + 1));
    } else if (line[0] == '&') {
        if (!builder->lost)
            record_set_bookmark(builder->record, builder->node, word_trimmed_rest(line + 1));
    } else if (line[0] == '#') {
        if (is_version_line(line) && reader->has_content)
            return false;
        read_remark(reader, line);
    } else if (is_ruler(line)) {
        if (reader->has_moves && builder_node(builder)->next == NO_NODE)
            return false;
        reader->has_ruler = reader->has_content = true;
    } else if (is_move_line(reader, line)) {
        if (restarts_at_one(reader, line))
            return false;
        read_moves(reader, line);
    } else if (line[0]) {
        return read_head_line(reader, line);
    }
    return true;
}

bool kif_read(Builder *builder) {
    Reader reader = {.builder = builder, .diagram = bod_empty()};
    for (const char *line; (line = source_next(builder->source));) {
        if (!read_line(&reader, skip_blanks(line))) {
            source_unread(builder->source);
            break;
        }
    }
    if (reader.has_content)
        settle_start(&reader);
    return reader.has_content;
}

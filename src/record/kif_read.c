#include "record/formats.h"

#include "os/memory.h"
#include "record/bod.h"
#include "record/japanese.h"
#include "record/scan.h"
#include "record/start.h"
#include "shogi/sfen.h"

#include <string.h>

enum { MAX_LINES_AHEAD = 200 };

typedef struct {
    Builder *builder;
    Bod diagram;
    bool has_content, has_ruler;
    bool has_handicap, has_usual_key; // the start is named, and by HEADER_HANDICAP
    bool knows_start;
    Position named_start;
    bool has_start; // the head is over
    bool has_moves;
    int number_offset; // of written move numbers over plies
} KifReader;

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
    if (!scan_number(&at, number) ||
        (*at != ' ' && japanese_scan_move(&(const char *){*cursor}, &pattern)))
        return false;
    // In "１７六歩" the last digit is the file.
    if (!is_digit(**cursor) && *number > 9 &&
        japanese_scan_move(&(const char *){at - 3}, &pattern)) {
        at -= 3;
        *number /= 10;
    }
    scan_take(&at, "手目");
    if (*at != ' ')
        scan_any(&at, ".|．|:|：|)|）");
    *cursor = skip_blanks(at);
    return true;
}

static bool starts_with_move(const char *line) {
    int number;
    MovePattern pattern;
    const bool numbered = scan_move_number(&line, &number);
    return japanese_scan_move(&line, &pattern) ||
           (numbered &&
            finish_of_word(view_trimmed(line, line + strcspn(line, " \t(+")), BLACK, WORDS_OF_KIF)
                .ending);
}

bool kif_recognises(const char *line) {
    return is_version_line(line) || is_ruler(line) || starts_with(line, HEADER_HANDICAP) ||
           starts_with(line, "+------") || starts_with_move(line);
}

static void settle_start(KifReader *reader) {
    if (reader->has_start)
        return;
    reader->has_start = reader->has_content = true;
    Builder *builder = reader->builder;
    const Bod *diagram = &reader->diagram;
    Position start = diagram->position;
    if (diagram->ranks > 0 && diagram->ranks < RANK_COUNT) {
        builder_fail_game(builder, "the diagram has %d ranks, not nine", diagram->ranks);
        return;
    }
    if (diagram->ranks == 0 && !reader->knows_start) {
        const char *name = record_header(builder->record, HEADER_HANDICAP);
        builder_fail_game(builder,
                          "the start '%s' is not a known handicap, and there is no diagram",
                          name ? name : "その他");
        return;
    }
    if (diagram->ranks == 0) {
        memcpy(start.board, reader->named_start.board, sizeof start.board);
        start.side = diagram->has_turn ? start.side : reader->named_start.side;
    }
    Error error;
    const bool ok = bod_complete(diagram, builder->record, &start, &error);
    if (diagram->ranks == 0 && !start.hands[WHITE])
        start.hands[WHITE] = reader->named_start.hands[WHITE];
    if (ok)
        builder_set_start(builder, &start);
    else
        builder_fail_game(builder, "%s", error.message);
}

static void check_number(KifReader *reader, int written) {
    Builder *builder = reader->builder;
    // After a diagram, some writers count from 1 and some go on from the diagram's number.
    if (!reader->has_moves && reader->diagram.ranks > 0 && written > 1 &&
        written <= MAX_MOVE_NUMBER) {
        reader->number_offset = written - 1;
        builder->record->start.move_number = builder->position.move_number = written;
    }
    builder_check_number(builder, written, builder_node(builder)->ply + 1 + reader->number_offset);
}

static bool is_score(const char *at) {
    return starts_with(at, "1-0") || starts_with(at, "0-1") || starts_with(at, "1/2");
}

// Whether the text after a move is a remark on it, and neither a part of it nor another move. After
// a move with its origin, no part can be missing.
static bool is_remark(const char *at, bool is_apart, bool has_origin) {
    Square square;
    Color color;
    int number;
    if (japanese_scan_side_mark(&at, &color))
        return false;
    if (scan_any(&at, "#|＃|*|＊|//|;|'|{|※"))
        return true;
    const bool in_brackets = scan_any(&at, "(|（|[|【");
    if (scan_number(&at, &number))
        return (in_brackets && has_origin) || scan_any(&at, ":|秒|分");
    if (!(is_apart || in_brackets) || scan_any(&at, "同|まで") ||
        (!has_origin && scan_any(&at, "成|不成|打|左|右|直|上|引|寄")))
        return false;
    for (const char *end = at + (has_origin ? 1 : 300); *at && at < end; at++)
        if (japanese_scan_side_mark(&at, &color) || japanese_scan_square(&at, &square))
            return false;
    return true;
}

// Takes the clock and the signs that may follow a move or an ending.
static const char *read_clock(Builder *builder, const char *at) {
    int64_t milliseconds;
    int64_t total_seconds;
    for (int clocks = 0;;) {
        const char *const start = skip_blanks(at);
        const char *after = start;
        if (scan_clock(&after, &milliseconds, &total_seconds)) {
            if (clocks++ == 0)
                builder_set_time(builder, milliseconds, total_seconds);
            builder->dropped_text |= clocks > 1; // a second column has the opponent's clock
        } else if (!*after || (*after == '+' && is_digit(after[1])) ||
                   !(scan_sign(&after, '+') || scan_sign(&after, ',') || scan_take(&after, "、"))) {
            while (scan_sign(&after, '!') || scan_sign(&after, '?'))
                continue;
            if (after == start)
                return at;
            builder_add_comment(builder, (StringView){start, (size_t)(after - start)});
        }
        at = after;
    }
}

static void read_moves(KifReader *reader, const char *at) {
    Builder *builder = reader->builder;
    settle_start(reader);
    while (*(at = skip_blanks(at))) {
        int number;
        const bool is_summary = starts_with(at, "まで") || starts_with(at, "以上");
        if (!is_score(at) && scan_move_number(&at, &number))
            check_number(reader, number);
        reader->has_moves |= !is_summary;
        const char *start = at;
        MovePattern pattern;
        if (japanese_scan_move(&at, &pattern)) {
            builder_add_move(builder, &pattern, (StringView){start, (size_t)(at - start)});
        } else if (!builder_read_finish(builder, &at)) {
            if (is_summary && !mentions(word_rest(at + strlen("まで")), "の|で|にて"))
                builder->dropped_text = true; // it only counts the moves
            else if (is_summary)
                builder_pass_over(builder, word_trimmed_rest(at), true);
            else if (*at)
                builder_fail_line(builder, "'%.*s' is not a move", VIEW_ARGS(word_peek(at)));
            return;
        }
        const char *end = read_clock(builder, at);
        const bool is_apart = end > at || at[-1] == ')' || skip_blanks(at) > at;
        at = skip_blanks(end);
        if (*at && (is_summary || is_remark(at, is_apart, pattern.from != NO_SQUARE)) &&
            !builder_is_finish(builder, at)) {
            scan_any(&at, "#|＃|*|＊|//|;|'");
            builder_add_comment(builder, word_trimmed_rest(at));
            return;
        }
    }
}

static void read_variation(KifReader *reader, const char *at) {
    int number;
    // Some writers put one above the main line.
    if (!reader->has_moves &&
        !(reader->has_start && builder_node(reader->builder)->kind == NODE_FINISH))
        return;
    if (japanese_scan_count(&at, &number))
        builder_branch(reader->builder, number - reader->number_offset);
    else
        builder_fail_line(reader->builder, "the variation does not say at which move it starts");
}

// Lines that other programs pass over, where we keep what KIF has no place for.
static void read_hash_line(KifReader *reader, const char *at) {
    int number;
    if (scan_take(&at, "#result:") && reader->has_start)
        builder_settle_finish(reader->builder, finish_parse(at));
    else if (scan_take(&at, "#move_number:") && scan_number(&at, &number))
        reader->diagram.position.move_number = clamp_int(number, 1, MAX_MOVE_NUMBER);
    else if (reader->has_moves && builder_is_finish(reader->builder, at + 1))
        builder_read_finish(reader->builder, &(const char *){at + 1});
    else if (!is_version_line(at) && !mentions(view_of(at), "棋譜ファイル|Generated by"))
        reader->builder->dropped_text = true;
}

// Headers below the moves either open the next game, or are the last lines of this one.
static bool game_lies_ahead(LineSource *source) {
    line_source_unread(source);
    const LineSourceMark mark = line_source_mark(source);
    bool found = false;
    const char *line;
    for (int i = 0; !found && (line = line_source_next(source)); i++)
        found = i == MAX_LINES_AHEAD || kif_recognises(skip_blanks(line));
    const bool is_other_header = found && is_version_line(skip_blanks(line));
    line_source_rewind(source, mark);
    line_source_next(source);
    return found && !is_other_header;
}

static void name_start(KifReader *reader, StringView name) {
    reader->has_handicap = true;
    reader->knows_start = start_parse(name, &reader->named_start);
    if (!(reader->knows_start && handicap_of(&reader->named_start) < HANDICAP_COUNT) &&
        !view_is(name, "その他"))
        builder_add_header(reader->builder, view_of(HEADER_HANDICAP), name);
}

// A line without a key may give the ending, or be the bare name of a handicap.
static void read_plain_line(KifReader *reader, const char *line) {
    Builder *builder = reader->builder;
    const StringView text = word_trimmed_rest(line);
    if (reader->has_moves && builder_is_finish(builder, line))
        builder_read_finish(builder, &line);
    else if (reader->has_start || reader->has_handicap || !mentions(text, "落") ||
             !start_parse(text, &reader->named_start))
        builder_pass_over(builder, text,
                          reader->has_moves || reader->has_ruler || reader->diagram.ranks > 0);
}

// Takes the key of the start, with its colon or with only a blank after it.
static bool scan_start_key(const char **cursor, bool has_handicap) {
    const char *end = *cursor;
    if (!scan_any(&end,
                  has_handicap ? HEADER_HANDICAP : HEADER_HANDICAP "|手合割り|手合|手合い|駒落ち"))
        return false;
    const char *at = skip_blanks(end);
    if (!scan_sign(&at, ':') && at == end)
        return false;
    // The other keys have other uses too.
    Position start;
    if (!starts_with(*cursor, HEADER_HANDICAP) && !mentions(view_of(at), "落") &&
        !start_parse(word_trimmed_rest(at), &start))
        return false;
    *cursor = skip_blanks(at);
    return true;
}

// Each of the next two returns false if the line belongs to the next game.
static bool read_header(KifReader *reader, const char *line) {
    Builder *builder = reader->builder;
    StringView key;
    StringView value;
    const char *at = line;
    if (scan_take(&at, "変化") &&
        (at = skip_blanks(at), scan_sign(&at, ':') || is_digit(folded_of(at).text[0]))) {
        read_variation(reader, skip_blanks(at));
        return true;
    }
    const bool is_usual_key = starts_with(line, HEADER_HANDICAP);
    if (scan_start_key(&line, reader->has_handicap)) {
        if (reader->has_usual_key || reader->has_moves)
            return false;
        reader->has_usual_key = is_usual_key && *line;
        reader->has_content = true;
        if (*line)
            name_start(reader, word_trimmed_rest(line));
        return true;
    }
    if (!scan_key_value(line, &key, &value)) {
        read_plain_line(reader, line);
        return true;
    }
    if (reader->has_moves) {
        // Looking ahead moves the line.
        char *copy = memory_copy_string(line);
        const bool next_game = game_lies_ahead(builder->source);
        if (!next_game && scan_key_value(copy, &key, &value))
            builder_add_header(builder, key, value);
        memory_free(copy);
        return !next_game;
    }
    reader->has_content = true;
    builder_add_header(builder, key, value);
    return true;
}

static bool read_head_line(KifReader *reader, const char *line) {
    Error error;
    const BodStatus status = bod_read_line(&reader->diagram, line, &error);
    if (status == BOD_OTHER_LINE)
        return read_header(reader, line);
    if (status == BOD_NEXT_DIAGRAM || reader->has_moves)
        return false;
    if (status == BOD_FAILED)
        builder_fail_game(reader->builder, "%s", error.message);
    reader->has_content = true;
    return true;
}

static bool is_move_line(const KifReader *reader, const char *line) {
    Color color;
    StringView key;
    StringView value;
    if (starts_with_move(line) || starts_with(line, "まで"))
        return true;
    if ((!reader->has_moves && !reader->has_ruler) || bod_is_frame(line))
        return false;
    // A broken move must fail aloud, where a title may pass.
    const char *at = line;
    int number;
    if (japanese_scan_side_mark(&at, &color))
        return !japanese_scan_side_name(&at, &color);
    if (scan_number(&at, &number))
        return skip_blanks(at) > at || (is_digit(*line) && !scan_key_value(line, &key, &value));
    return false;
}

static bool restarts_at_one(const KifReader *reader, const char *line) {
    int number;
    return builder_node(reader->builder)->kind == NODE_FINISH && !is_score(line) &&
           scan_move_number(&line, &number) && number == 1;
}

static bool read_line(KifReader *reader, const char *line) {
    Builder *builder = reader->builder;
    if (scan_sign(&line, '*')) {
        builder_add_comment(builder, view_of(line));
    } else if (line[0] == '&') {
        if (!builder->line_failed)
            record_set_bookmark(builder->record, builder->node, word_trimmed_rest(line + 1));
    } else if (line[0] == '#') {
        if (is_version_line(line) && reader->has_content)
            return false;
        read_hash_line(reader, line);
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
    KifReader reader = {.builder = builder,
                        .diagram = bod_empty(),
                        .knows_start = true,
                        .named_start = builder->position};
    for (const char *line; (line = line_source_next(builder->source));) {
        if (!read_line(&reader, skip_blanks(line))) {
            line_source_unread(builder->source);
            break;
        }
    }
    if (reader.has_content)
        settle_start(&reader);
    return reader.has_content;
}

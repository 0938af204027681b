#include "record/formats.h"

#include "record/notation.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <string.h>

void usi_line_write(const Record *record, NodeId last, Text *text) {
    const SfenText start = sfen_of_position(&record->start);
    if (strcmp(start.text, START_SFEN) == 0)
        text_append(text, "position startpos");
    else
        text_format(text, "position sfen %s", start.text);
    for (NodeId id = START_NODE; id != last;) {
        text_append(text, id == START_NODE ? " moves " : " ");
        id = record->nodes[id].next;
        text_append(text, sfen_of_move(record->nodes[id].move).text);
    }
    text_append_char(text, '\n');
}

static bool is_board(StringView word) {
    size_t slashes = 0;
    for (size_t i = 0; i < word.length; i++)
        slashes += word.start[i] == '/';
    return slashes >= 6 && strspn(word.start, "123456789+/PLNSGBRKplnsgbrk") > word.length / 2;
}

bool usi_line_recognises(const char *line) {
    StringView word = word_next(&line);
    if (view_is(word, "position"))
        word = word_next(&line);
    return view_is(word, "startpos") || is_board(word) ||
           (view_is(word, "sfen") && strchr(line, '/'));
}

static bool read_start(Builder *builder, const char **cursor) {
    if (view_is(word_peek(*cursor), "position"))
        word_next(cursor);
    if (view_is(word_peek(*cursor), "startpos")) {
        word_next(cursor);
        return true;
    }
    if (view_is(word_peek(*cursor), "sfen"))
        word_next(cursor);
    Position start;
    Error error;
    if (sfen_read(cursor, &start, &error))
        builder_set_start(builder, &start);
    else
        builder_fail_game(builder, "%s", error.message);
    return !builder->game_failed;
}

// People who type such a line use any notation, and Japanese moves need no blanks between them.
static bool read_move(Builder *builder, const char **cursor) {
    const StringView word = word_peek(*cursor);
    const char *at = word.start;
    MovePattern pattern;
    if (!western_scan_move(&at, NULL, &pattern) || at != word.start + word.length) {
        at = word.start;
        if (!notation_scan_move(&at, NULL, &pattern) || (*at > ' ' && *at <= '~'))
            return false;
    }
    builder_add_move(builder, &pattern, (StringView){word.start, (size_t)(at - word.start)});
    *cursor = at;
    return true;
}

static void read_ending(Builder *builder, StringView word) {
    GameResult result;
    const bool is_result = result_parse(word, &result);
    const Outcome finish = is_result ? outcome_of_result(result)
                                     : finish_of_word(word, builder_turn(builder), WORDS_OF_PSN);
    if (finish.ending != ENDING_NONE)
        builder_add_finish(builder, finish, is_result);
    else if (!is_result)
        builder_fail_line(builder, "'%.*s' is not a USI move", VIEW_ARGS(word));
}

// A line with moves was meant as a game, and must fail aloud.
static bool has_move(const char *line) {
    for (StringView word; (word = word_next(&line)).length > 0;)
        if (sfen_parse_move(word) != NO_MOVE)
            return true;
    return false;
}

// What else an engine and its GUI say to each other.
static bool is_other_command(const char *line) {
    static const char *const commands[] = {
        "usi", "usiok", "isready",  "readyok", "usinewgame", "setoption", "option", "id",
        "go",  "info",  "bestmove", "stop",    "ponderhit",  "gameover",  "quit"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (view_is(word_peek(line), commands[i]))
            return true;
    return false;
}

bool usi_line_read(Builder *builder) {
    const char *line;
    while ((line = line_source_next(builder->source)) &&
           !usi_line_recognises(line = skip_blanks(line))) {
        builder->dropped_text |= *line != '\0';
        if (!*line || *line == '#' || is_other_command(line))
            continue;
        if (has_move(line) || view_is(word_peek(line), "position")) {
            builder_fail_game(builder, "expected 'startpos' or 'sfen' in '%.*s'",
                              VIEW_ARGS(word_rest(line)));
            return true;
        }
        builder_pass_over(builder, word_rest(line), false);
    }
    if (!line || !read_start(builder, &line))
        return line != NULL;
    if (view_is(word_peek(line), "moves"))
        word_next(&line);
    for (StringView word; !builder->line_failed && (word = word_peek(line)).length > 0;) {
        if (scan_any(&word.start, "#|//|;")) {
            builder_add_comment(builder, word_rest(word.start));
            break;
        }
        if (!read_move(builder, &line))
            read_ending(builder, word_next(&line));
    }
    return true;
}

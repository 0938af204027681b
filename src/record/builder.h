// What the readers of all formats share: it grows a record move by move, judges each move, and
// reports faults. After an error it passes over the rest of that line of play, so that the other
// variations and games are still checked.
#pragma once

#include "record/fault.h"
#include "record/line_source.h"
#include "record/record.h"
#include "record/western.h"

enum {
    MAX_RECORD_NODES = 1000000,
    MAX_RECORD_HEADERS = 1000,
    MAX_VARIATION_NESTING = 500,
    MAX_VARIATIONS_OF_A_MOVE = 1000,
    MAX_COMMENT_BYTES = 16 << 20,
    MAX_FAULTS_IN_A_ROW = 100000,
    MAX_STEPS_BACK = 20000000,
};

// Starts with `source` set, and the rest zero or as the caller wishes.
typedef struct {
    LineSource *source;
    const PieceLetters *letters;
    FaultListener listener;
    size_t line; // for messages; 0 stands for the line that the source gave last

    Record *record;
    NodeId node;       // the end of the line being read
    Position position; // after its last legal move
    bool line_failed;  // that line could not be followed past `node`
    bool game_failed;  // nor can any other
    bool has_error;
    Error first_error;
    size_t faults;     // since a game last loaded
    bool dropped_text; // some of the file's text is in no record

    Undo *undos; // by ply
    size_t undo_capacity;
    Text comment; // for `node`, with a line break after each line
    // An illegal move is an error unless the game ends there, by a resignation or its maker's loss.
    bool foul_is_open;
    size_t foul_line;
    Error foul;
    int last_number;
    Text result;          // as a field or a header gives it
    bool result_is_field; // a mere header may be stale, and overrules nothing
    size_t result_line;
    bool winner_is_named; // by what gave the latest finish
    bool main_line_is_over;
    int longest_line;
    size_t steps_back; // in search of the lines that variations leave
} Builder;

void builder_destroy(Builder *builder);

// These go round each game. It has the even start until builder_set_start gives another.
void builder_begin(Builder *builder, Record *record);
void builder_end(Builder *builder);

void builder_report(Builder *builder, Severity severity, const char *format, ...)
    MESSAGE_LIKE(3, 4);

// Errors that end the present line of play, and the whole game.
void builder_fail_line(Builder *builder, const char *format, ...) MESSAGE_LIKE(2, 3);
void builder_fail_game(Builder *builder, const char *format, ...) MESSAGE_LIKE(2, 3);

// For text that is no part of the format. That is worth a warning if it `matters` by its place, or
// speaks of the position, the moves or the result. Anything else is taken for a title.
void builder_pass_over(Builder *builder, StringView text, bool matters);

// Before any move. Finishes the position, and fails the game if that fails.
void builder_set_start(Builder *builder, Position *start);

// 下手 and 上手 become HEADER_BLACK and HEADER_WHITE, and one header may name both players. Empty
// values are left out.
void builder_add_header(Builder *builder, StringView key, StringView value);

// The format's own field for the result, which is weighed when the main line is over.
void builder_set_result(Builder *builder, StringView result);

// `written` is the move's text, for messages.
void builder_add_move(Builder *builder, const MovePattern *pattern, StringView written);

// Ends the line. If it has ended already, a winner that is named overrules one that only followed
// from the turn, and any other contradiction is a warning.
void builder_add_finish(Builder *builder, Outcome finish, bool names_winner);

// If the text starts with a phrase such as "先手 反則負け", ends the line by it and takes it.
bool builder_read_finish(Builder *builder, const char **cursor);

// Whether the text is such a phrase and no more.
bool builder_is_finish(const Builder *builder, const char *text);

// For what knows better than the format's own word: replaces a finish that is there already.
void builder_settle_finish(Builder *builder, Outcome finish);

// These belong to the latest node. A comment may end in an evaluation.
void builder_add_comment(Builder *builder, StringView line);
void builder_set_time(Builder *builder, int64_t milliseconds, int64_t total_seconds);

// Warns unless the written number is the expected one, or follows on from an earlier slip.
void builder_check_number(Builder *builder, int written, int expected);

// Makes the next move a variation at `ply`, counted from 1, of the latest line that is so long.
void builder_branch(Builder *builder, int ply);

// For variations in brackets: open one to the latest node, and close it to go on from that node.
typedef struct {
    NodeId node;
    bool line_failed, foul_is_open, winner_is_named;
    size_t foul_line;
} Bracket;

Bracket builder_open_variation(Builder *builder);
void builder_close_variation(Builder *builder, Bracket bracket);

static inline size_t builder_line(const Builder *builder) {
    return builder->line ? builder->line : builder->source->number;
}

static inline const Node *builder_node(const Builder *builder) {
    return &builder->record->nodes[builder->node];
}

// Who is to move after the latest node, or was at a finish.
static inline Color builder_turn(const Builder *builder) {
    const Node *node = builder_node(builder);
    if (node->kind == NODE_FOUL)
        return color_other(node->turn);
    return node->kind == NODE_FINISH ? node->turn : builder->position.side;
}

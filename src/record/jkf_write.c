#include "record/jkf.h"

#include "record/csa_move.h"
#include "record/evaluation.h"
#include "record/japanese.h"
#include "record/json.h"
#include "record/scan.h"
#include "record/start.h"
#include "record/time_used.h"

#include <string.h>

// A comma, unless this is the first member of an array or object.
static void separate(Text *text) {
    const char last = text->data[text->length - 1];
    if (last != '{' && last != '[')
        text_append_char(text, ',');
}

static void write_headers(const Record *record, Handicap handicap, Text *text) {
    const bool handicap_names = handicap_gives_pieces(handicap);
    text_append(text, "\"header\":{");
    for (size_t i = 0; i < record->header_count; i++) {
        const char *key = record->headers[i].key;
        if (strcmp(key, HEADER_BLACK) == 0 || strcmp(key, HEADER_WHITE) == 0)
            key =
                japanese_side_name(strcmp(key, HEADER_BLACK) == 0 ? BLACK : WHITE, handicap_names);
        separate(text);
        json_append_string(text, key);
        text_append_char(text, ':');
        json_append_string(text, record->headers[i].value);
    }
    text_append_char(text, '}');
}

static void write_position(const Position *position, Text *text) {
    text_format(text, ",\"data\":{\"color\":%d,\"board\":[", position->side);
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        const Piece piece = position->board[square];
        separate(text);
        text_append(text, square_rank(square) == 0 ? "[{" : "{");
        if (piece != NO_PIECE)
            text_format(text, "\"color\":%d,\"kind\":\"%s\"", piece_color(piece),
                        csa_of_type(piece_type(piece)));
        text_append(text, square_rank(square) == RANK_COUNT - 1 ? "}]" : "}");
    }
    text_append(text, "],\"hands\":[");
    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= GOLD; type++)
            text_format(text, "%c\"%s\":%d", type == PAWN ? '{' : ',', csa_of_type(type),
                        hand_count(position->hands[color], type));
        text_append(text, color == BLACK ? "}," : "}]}");
    }
}

static void write_start(const Position *start, Handicap handicap, Text *text) {
    const bool named = start_is_well_known(handicap);
    text_format(text, ",\"initial\":{\"preset\":\"%s\"",
                named ? start_name(handicap, NAMES_OF_JKF) : "OTHER");
    if (!named)
        write_position(start, text);
    if (start->move_number != 1)
        text_format(text, ",\"moveNumber\":%d", start->move_number);
    text_append_char(text, '}');
}

static void write_square(const char *key, Square square, Text *text) {
    char value[] = "{\"x\":0,\"y\":0}";
    value[5] = (char)('1' + square_file(square));
    value[11] = (char)('1' + square_rank(square));
    text_append(text, key);
    text_append_bytes(text, value, sizeof value - 1);
}

static void write_type(const char *key, PieceType type, Text *text) {
    const char *code = csa_of_type(type);
    text_append(text, key);
    text_append_bytes(text, (char[]){'"', code[0], code[1], '"'}, 4);
}

static void write_relative(const Position *position, Move move, Text *text) {
    static const char *const sides[] = {"", "L", "R", "C"};
    static const char *const motions[] = {"", "U", "D", "M"};
    Direction direction;
    if (move_is_drop(move)) {
        if (move_origins(position, move_dropped_type(move), move_to(move)))
            text_append(text, ",\"relative\":\"H\"");
    } else if (move_direction(position, move, &direction) && (direction.side || direction.motion)) {
        text_format(text, ",\"relative\":\"%s%s\"", sides[direction.side],
                    motions[direction.motion]);
    }
}

static void write_move(const Position *position, const Node *node, Move previous, Text *text) {
    const Move move = node->move;
    const PieceType type = piece_type(position_moved_piece(position, move));
    text_append(text, position->side == BLACK ? "\"move\":{\"color\":0" : "\"move\":{\"color\":1");
    if (!move_is_drop(move))
        write_square(",\"from\":", move_from(move), text);
    write_square(",\"to\":", move_to(move), text);
    write_type(",\"piece\":", type == NO_TYPE ? PAWN : type, text);
    if (previous != NO_MOVE && move_to(previous) == move_to(move))
        text_append(text, ",\"same\":true");
    if (move_promotes(move) || move_declines_promotion(position, move))
        text_append(text, move_promotes(move) ? ",\"promote\":true" : ",\"promote\":false");
    if (position_is_capture(position, move))
        write_type(",\"capture\":", piece_type(position->board[move_to(move)]), text);
    if (node->kind == NODE_MOVE)
        write_relative(position, move, text);
    else if (move_is_drop(move)) // a foul cannot be told from the rules
        text_append(text, ",\"relative\":\"H\"");
    text_append_char(text, '}');
}

static void write_finish(const Node *node, Text *text) {
    text_format(text, "\"special\":\"%s\"", finish_word(node->finish, node->turn, WORDS_OF_CSA));
    if (!finish_word_is_exact(node->finish, node->turn, WORDS_OF_CSA)) {
        text_append(text, ",\"result\":\"");
        finish_format(node->finish, text);
        text_append_char(text, '"');
    }
}

static void write_time(int64_t seconds, int64_t total, Text *text) {
    const struct {
        const char *before;
        int64_t value;
    } parts[] = {{",\"time\":{\"now\":{\"m\":", seconds / 60},
                 {",\"s\":", seconds % 60},
                 {"},\"total\":{\"h\":", total / 3600},
                 {",\"m\":", total / 60 % 60},
                 {",\"s\":", total % 60}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_append(text, parts[i].before);
        put_number(text, parts[i].value, 1, '0');
    }
    text_append(text, "}}");
}

static void write_comments(const Node *node, const Position *position, Text *text) {
    if (!node->comment && !node->evaluation)
        return;
    Text lines = {0};
    put_lines(&lines, "", node->comment);
    if (node->evaluation) {
        evaluation_format_comment(node->evaluation, position, &lines);
        text_append_char(&lines, '\n');
    }
    separate(text);
    text_append(text, "\"comments\":[");
    for (char *line = lines.data, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        separate(text);
        json_append_string(text, line);
    }
    text_append_char(text, ']');
    text_destroy(&lines);
}

static void write_line(const Record *record, NodeId first, Position position, TimeUsed used,
                       Text *text) {
    for (NodeId id = first; id; id = record->nodes[id].next) {
        const Node *node = &record->nodes[id];
        const Node *parent = &record->nodes[node->parent];
        const TimeUsed used_before = used;
        separate(text);
        text_append_char(text, '{');
        if (node->kind == NODE_FINISH)
            write_finish(node, text);
        else
            write_move(&position, node, parent->move, text);
        if (node->milliseconds != NO_TIME)
            write_time(node->milliseconds / 1000, time_used_add(&used, node), text);
        if (node->alternative && parent->next == id) {
            text_append(text, ",\"forks\":[");
            for (NodeId fork = node->alternative; fork; fork = record->nodes[fork].alternative) {
                separate(text);
                text_append_char(text, '[');
                write_line(record, fork, position, used_before, text);
                text_append_char(text, ']');
            }
            text_append_char(text, ']');
        }
        if (node->kind == NODE_MOVE)
            position_play(&position, node->move);
        write_comments(node, &position, text);
        text_append_char(text, '}');
    }
}

void jkf_write(const Record *record, Text *text) {
    const Handicap handicap = handicap_of(&record->start);
    text_append_char(text, '{');
    write_headers(record, handicap, text);
    write_start(&record->start, handicap, text);
    text_append(text, ",\"moves\":[{");
    write_comments(&record->nodes[START_NODE], &record->start, text);
    text_append_char(text, '}');
    write_line(record, record->nodes[START_NODE].next, record->start, (TimeUsed){0}, text);
    text_append(text, "]}\n");
}

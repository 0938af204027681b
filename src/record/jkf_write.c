#include "record/formats.h"

#include "record/csa.h"
#include "record/evaluation.h"
#include "record/japanese.h"
#include "record/json.h"
#include "record/scan.h"
#include "record/start.h"

#include <string.h>

static void write_headers(JsonWriter *json, const Record *record, Handicap handicap) {
    json_begin_object(json, "header");
    for (size_t i = 0; i < record->header_count; i++) {
        const char *key = record->headers[i].key;
        if (strcmp(key, HEADER_BLACK) == 0 || strcmp(key, HEADER_WHITE) == 0)
            key = japanese_side_name(strcmp(key, HEADER_BLACK) == 0 ? BLACK : WHITE,
                                     handicap_gives_pieces(handicap));
        json_write_string(json, key, record->headers[i].value);
    }
    json_end_object(json);
}

static void write_position(JsonWriter *json, const Position *position) {
    json_begin_object(json, "data");
    json_write_int(json, "color", position->side);
    json_begin_array(json, "board");
    for (int file = 0; file < FILE_COUNT; file++) {
        json_begin_array(json, NULL);
        for (int rank = 0; rank < RANK_COUNT; rank++) {
            const Piece piece = position->board[square_at(file, rank)];
            json_begin_object(json, NULL);
            if (piece != NO_PIECE) {
                json_write_int(json, "color", piece_color(piece));
                json_write_string(json, "kind", csa_of_type(piece_type(piece)));
            }
            json_end_object(json);
        }
        json_end_array(json);
    }
    json_end_array(json);
    json_begin_array(json, "hands");
    for (Color color = BLACK; color <= WHITE; color++) {
        json_begin_object(json, NULL);
        for (PieceType type = PAWN; type <= GOLD; type++)
            json_write_int(json, csa_of_type(type), hand_count(position->hands[color], type));
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_start(JsonWriter *json, const Position *start, Handicap handicap) {
    const bool named = start_is_well_known(handicap);
    json_begin_object(json, "initial");
    json_write_string(json, "preset", named ? start_name(handicap, NAMES_OF_JKF) : "OTHER");
    if (!named)
        write_position(json, start);
    if (start->move_number != 1)
        json_write_int(json, "moveNumber", start->move_number);
    json_end_object(json);
}

static void write_square(JsonWriter *json, const char *key, Square square) {
    json_begin_object(json, key);
    json_write_int(json, "x", square_file(square) + 1);
    json_write_int(json, "y", square_rank(square) + 1);
    json_end_object(json);
}

static void write_relative(JsonWriter *json, const Position *position, const Node *node) {
    static const char *const letters[][4] = {{"", "U", "D", "M"},
                                             {"L", "LU", "LD", "LM"},
                                             {"R", "RU", "RD", "RM"},
                                             {"C", "CU", "CD", "CM"}};
    const Move move = node->move;
    const bool is_foul = node->kind == NODE_FOUL; // and so cannot be told from the rules
    Direction direction;
    if (move_is_drop(move)) {
        if (is_foul || move_origins(position, move_dropped_type(move), move_to(move)))
            json_write_string(json, "relative", "H");
    } else if (!is_foul && move_direction(position, move, &direction) &&
               (direction.side || direction.motion)) {
        json_write_string(json, "relative", letters[direction.side][direction.motion]);
    }
}

static void write_move(JsonWriter *json, const Position *position, const Node *node,
                       Move previous) {
    const Move move = node->move;
    const PieceType type = piece_type(position_moved_piece(position, move));
    json_begin_object(json, "move");
    json_write_int(json, "color", position->side);
    if (!move_is_drop(move))
        write_square(json, "from", move_from(move));
    write_square(json, "to", move_to(move));
    json_write_string(json, "piece", csa_of_type(type == NO_TYPE ? PAWN : type));
    if (previous != NO_MOVE && move_to(previous) == move_to(move))
        json_write_bool(json, "same", true);
    if (move_promotes(move) || move_declines_promotion(position, move))
        json_write_bool(json, "promote", move_promotes(move));
    if (position_is_capture(position, move))
        json_write_string(json, "capture", csa_of_type(piece_type(position->board[move_to(move)])));
    write_relative(json, position, node);
    json_end_object(json);
}

static void write_finish(JsonWriter *json, const Node *node) {
    json_write_string(json, "special", finish_word(node->finish, node->turn, WORDS_OF_CSA));
    if (finish_word_is_exact(node->finish, node->turn, WORDS_OF_CSA))
        return;
    Text exact = {0};
    finish_format(node->finish, &exact);
    json_write_string(json, "result", exact.data);
    text_destroy(&exact);
}

static void write_time(JsonWriter *json, int64_t seconds, int64_t total) {
    json_begin_object(json, "time");
    json_begin_object(json, "now");
    json_write_int(json, "m", seconds / 60);
    json_write_int(json, "s", seconds % 60);
    json_end_object(json);
    json_begin_object(json, "total");
    json_write_int(json, "h", total / 3600);
    json_write_int(json, "m", total / 60 % 60);
    json_write_int(json, "s", total % 60);
    json_end_object(json);
    json_end_object(json);
}

static void write_comments(JsonWriter *json, const Node *node, const Position *position) {
    if (!node->comment && !node->evaluation)
        return;
    Text lines = {0};
    put_lines(&lines, "", node->comment);
    if (node->evaluation) {
        evaluation_format_comment(node->evaluation, position, &lines);
        text_append_char(&lines, '\n');
    }
    json_begin_array(json, "comments");
    for (char *line = lines.data, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        json_write_string(json, NULL, line);
    }
    json_end_array(json);
    text_destroy(&lines);
}

static void write_line(JsonWriter *json, const Record *record, NodeId first, Position position,
                       TimeUsed used) {
    for (NodeId id = first; id; id = record->nodes[id].next) {
        const Node *node = &record->nodes[id];
        const Node *parent = &record->nodes[node->parent];
        const TimeUsed used_before = used;
        json_begin_object(json, NULL);
        if (node->kind == NODE_FINISH)
            write_finish(json, node);
        else
            write_move(json, &position, node, parent->move);
        if (node->milliseconds != NO_TIME)
            write_time(json, node->milliseconds / 1000, time_used_add(&used, node));
        if (node->alternative && parent->next == id) {
            json_begin_array(json, "forks");
            for (NodeId fork = node->alternative; fork; fork = record->nodes[fork].alternative) {
                json_begin_array(json, NULL);
                write_line(json, record, fork, position, used_before);
                json_end_array(json);
            }
            json_end_array(json);
        }
        if (node->kind == NODE_MOVE)
            position_play(&position, node->move);
        write_comments(json, node, &position);
        json_end_object(json);
    }
}

void jkf_write(const Record *record, Text *text) {
    const Handicap handicap = handicap_of(&record->start);
    JsonWriter json = {.text = text};
    json_begin_object(&json, NULL);
    write_headers(&json, record, handicap);
    write_start(&json, &record->start, handicap);
    json_begin_array(&json, "moves");
    json_begin_object(&json, NULL);
    write_comments(&json, &record->nodes[START_NODE], &record->start);
    json_end_object(&json);
    write_line(&json, record, record->nodes[START_NODE].next, record->start, (TimeUsed){0});
    json_end_array(&json);
    json_end_object(&json);
    text_append_char(text, '\n');
}

#include "record/csa.h"

#include "record/evaluation.h"
#include "record/scan.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *name, *key;
    bool is_version_3;
} fields[] = {
    {"EVENT", HEADER_EVENT, false},      {"SITE", HEADER_SITE, false},
    {"START_TIME", HEADER_START, false}, {"END_TIME", HEADER_END, false},
    {"OPENING", HEADER_OPENING, false},  {"TIME_LIMIT", HEADER_TIME, false},
    {"TIME", HEADER_TIME, true},         {"TIME+", HEADER_BLACK_TIME, true},
    {"TIME-", HEADER_WHITE_TIME, true},  {"MAX_MOVES", HEADER_MOVE_LIMIT, true},
    {"JISHOGI", HEADER_IMPASSE, true},   {"NOTE", HEADER_NOTE, true},
};

typedef struct {
    Text *text;
    bool needs_version_3;
} CsaWriter;

const char *csa_header_key(StringView name) {
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (view_is(name, fields[i].name))
            return fields[i].key;
    return NULL;
}

// Whether the value is numbers with exactly these characters between them.
static bool is_numbers(const char *value, const char *separators) {
    for (;; separators++) {
        const size_t digits = strspn(value, "0123456789.");
        if (digits == 0 || value[digits] != *separators)
            return false;
        if (!*separators)
            return true;
        value += digits + 1;
    }
}

// Clock fields have a fixed form, which a time control in words does not fit.
static bool field_takes(const char *name, const char *value) {
    if (strncmp(name, "TIME", 4) != 0)
        return true;
    return is_numbers(value, strcmp(name, "TIME_LIMIT") == 0 ? ":+" : "++");
}

static void write_header(CsaWriter *writer, const Header *header) {
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strcmp(header->key, fields[i].key) == 0 && field_takes(fields[i].name, header->value)) {
            text_format(writer->text, "$%s:%s\n", fields[i].name, header->value);
            writer->needs_version_3 |= fields[i].is_version_3;
            return;
        }
    }
    const char *key = header->key;
    if (key[0] && !key[strspn(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")] && !csa_header_key(view_of(key)))
        text_format(writer->text, "$%s:%s\n", key, header->value);
    else
        text_format(writer->text, "'%s%s：%s\n", strchr("*$", key[0]) ? " " : "", key,
                    header->value);
}

static void write_headers(CsaWriter *writer, const Record *record) {
    const char *names[COLOR_COUNT] = {record_header(record, HEADER_BLACK),
                                      record_header(record, HEADER_WHITE)};
    for (Color color = BLACK; color <= WHITE; color++)
        if (names[color])
            text_format(writer->text, "N%c%s\n", csa_sign(color), names[color]);
    for (size_t i = 0; i < record->header_count; i++)
        if (record->headers[i].value != names[BLACK] && record->headers[i].value != names[WHITE])
            write_header(writer, &record->headers[i]);
}

static void write_removed_pieces(const Position *start, Text *text) {
    const Position even = handicap_position(HANDICAP_NONE);
    text_append(text, "PI");
    for (Square square = SQUARE_COUNT - 1; square >= 0; square--)
        if (start->board[square] != even.board[square])
            text_format(text, "%d%d%s", square_file(square) + 1, square_rank(square) + 1,
                        csa_of_type(piece_type(even.board[square])));
    text_append_char(text, '\n');
}

static void write_board(const Position *start, Text *text) {
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        text_format(text, "P%d", rank + 1);
        for (int file = FILE_COUNT - 1; file >= 0; file--) {
            const Piece piece = start->board[square_at(file, rank)];
            text_append_char(text, piece == NO_PIECE ? ' ' : csa_sign(piece_color(piece)));
            text_append(text, csa_of_type(piece_type(piece)));
        }
        text_append_char(text, '\n');
    }
    for (Color color = BLACK; color <= WHITE; color++) {
        if (start->hands[color] == 0)
            continue;
        text_format(text, "P%c", csa_sign(color));
        for (PieceType type = GOLD; type >= PAWN; type--)
            for (int i = 0; i < hand_count(start->hands[color], type); i++)
                text_format(text, "00%s", csa_of_type(type));
        text_append_char(text, '\n');
    }
}

static void write_start(const Position *start, Text *text) {
    if (handicap_of(start) == HANDICAP_COUNT)
        write_board(start, text);
    else
        write_removed_pieces(start, text);
    if (start->move_number != 1)
        text_format(text, "'move_number:%d\n", start->move_number);
    text_format(text, "%c\n", csa_sign(start->side));
}

static void write_time(CsaWriter *writer, int64_t milliseconds) {
    if (milliseconds == NO_TIME)
        return;
    text_append_char(writer->text, 'T');
    put_number(writer->text, milliseconds / 1000, 1, '0');
    if (milliseconds % 1000 != 0) {
        text_format(writer->text, ".%03d", (int)(milliseconds % 1000));
        writer->needs_version_3 = true;
    }
    text_append_char(writer->text, '\n');
}

static void write_evaluation(CsaWriter *writer, const Evaluation *evaluation, Position position) {
    text_format(writer->text, "'** %d", evaluation->score.value);
    for (int i = 0; i < evaluation->line_length; i++) {
        if (!legality_allows(&position, evaluation->line[i]))
            break;
        text_append_char(writer->text, ' ');
        text_append(writer->text, csa_of_move(&position, evaluation->line[i]).text);
        position_play(&position, evaluation->line[i]);
    }
    if (evaluation->nodes > 0) {
        text_format(writer->text, " #%" PRId64, evaluation->nodes);
        writer->needs_version_3 = true;
    }
    text_append_char(writer->text, '\n');
    // What the standard line has no place for goes in a comment that other programs pass over.
    if (evaluation_has_details(evaluation)) {
        text_append(writer->text, "'search:");
        evaluation_format_details(evaluation, writer->text);
        text_append_char(writer->text, '\n');
    }
}

static void write_notes(CsaWriter *writer, const Node *node, const Position *position) {
    put_lines(writer->text, "'*", node->comment);
    if (node->evaluation)
        write_evaluation(writer, node->evaluation, *position);
}

static void write_finish(CsaWriter *writer, Outcome finish, Color turn) {
    text_format(writer->text, "%%%s\n", finish_word(finish, turn, WORDS_OF_CSA));
    writer->needs_version_3 |= finish.ending == ENDING_MOVE_LIMIT;
    if (!finish_word_is_exact(finish, turn, WORDS_OF_CSA)) {
        text_append(writer->text, "'result:");
        finish_format(finish, writer->text);
        text_append_char(writer->text, '\n');
    }
}

static void write_moves(CsaWriter *writer, const Record *record) {
    Position position = record->start;
    write_notes(writer, &record->nodes[START_NODE], &position);
    for (NodeId id = record->nodes[START_NODE].next; id; id = record->nodes[id].next) {
        const Node *node = &record->nodes[id];
        if (node->kind == NODE_FINISH) {
            write_finish(writer, node->finish, node->turn);
        } else {
            text_append(writer->text, csa_of_move(&position, node->move).text);
            text_append_char(writer->text, '\n');
        }
        if (node->kind == NODE_MOVE)
            position_play(&position, node->move);
        write_time(writer, node->milliseconds);
        write_notes(writer, node, &position);
    }
}

void csa_write(const Record *record, Encoding declared, Text *text) {
    Text body = {0};
    CsaWriter writer = {.text = &body};
    write_headers(&writer, record);
    write_start(&record->start, &body);
    write_moves(&writer, record);

    const bool utf8 = declared == ENCODING_UTF8;
    if (writer.needs_version_3 || (utf8 && !text_is_ascii((StringView){body.data, body.length})))
        text_format(text, "'CSA encoding=%s\nV3.0\n", utf8 ? "UTF-8" : "SHIFT_JIS");
    else
        text_append(text, "V2.2\n");
    text_append_bytes(text, body.data, body.length);
    text_destroy(&body);
}

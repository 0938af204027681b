#include "record/formats.h"

#include "record/csa.h"
#include "record/scan.h"
#include "record/start.h"

#include <string.h>

bool jkf_recognises(const char *line) {
    const bool in_array = scan_take(&line, "[");
    line = skip_blanks(line);
    if (!scan_take(&line, "{"))
        return in_array && !*line;
    line = skip_blanks(line);
    return !*line || *line == '"' || *line == '}';
}

// -1 unless the member is a whole number from 0 to `most`.
static int whole_member(const JsonTree *tree, const Json *object, const char *key, int most) {
    const Json *member = json_member(tree, object, key, JSON_NUMBER);
    if (!member || member->number < 0 || member->number > most)
        return -1;
    return member->number == (int)member->number ? (int)member->number : -1;
}

static const char *string_member(const JsonTree *tree, const Json *object, const char *key) {
    return json_string(tree, json_member(tree, object, key, JSON_STRING));
}

static PieceType type_of_code(const char *code) {
    return strlen(code) == 2 ? csa_parse_type(code) : NO_TYPE;
}

static bool read_board(const JsonTree *tree, const Json *board, Position *start, Error *error) {
    int files = 0;
    FOR_EACH_MEMBER (column, board) {
        int ranks = 0;
        FOR_EACH_MEMBER (cell, column) {
            const char *kind = string_member(tree, cell, "kind");
            const int color = whole_member(tree, cell, "color", WHITE);
            if (*kind && (type_of_code(kind) == NO_TYPE || color < 0))
                return FAIL(error, "'%.20s' on file %d of the board is not a piece with a color",
                            kind, files + 1);
            if (*kind && files < FILE_COUNT && ranks < RANK_COUNT)
                start->board[square_at(files, ranks)] = piece_of((Color)color, type_of_code(kind));
            ranks++;
        }
        if (ranks != RANK_COUNT)
            return FAIL(error, "file %d of the board does not have nine squares", files + 1);
        files++;
    }
    return files == FILE_COUNT || FAIL(error, "the board does not have nine files");
}

static bool read_hands(const JsonTree *tree, const Json *hands, Position *start, Error *error) {
    Color color = BLACK;
    FOR_EACH_MEMBER (hand, hands) {
        FOR_EACH_MEMBER (count, hand) {
            const PieceType type = type_of_code(json_key(tree, count));
            if (count->number == 0)
                continue;
            if (color == COLOR_COUNT || type < PAWN || type > GOLD || count->number < 0 ||
                hand_count(start->hands[color], type) + count->number > 2 * type_count_in_set(type))
                return FAIL(error, "a hand cannot hold %g of '%.20s'", count->number,
                            json_key(tree, count));
            start->hands[color] += hand_one(type) * (Hand)count->number;
        }
        color = color == BLACK ? WHITE : COLOR_COUNT;
    }
    return true;
}

static bool read_start(const JsonTree *tree, const Json *game, Position *start, Error *error) {
    const Json *initial = json_member(tree, game, "initial", JSON_OBJECT);
    const Json *data = json_member(tree, initial, "data", JSON_OBJECT);
    const char *preset = string_member(tree, initial, "preset");
    const char *header =
        string_member(tree, json_member(tree, game, "header", JSON_OBJECT), HEADER_HANDICAP);
    position_clear(start);
    if (data) {
        start->side = whole_member(tree, data, "color", WHITE) == WHITE ? WHITE : BLACK;
        if (!read_board(tree, json_member(tree, data, "board", JSON_ARRAY), start, error) ||
            !read_hands(tree, json_member(tree, data, "hands", JSON_ARRAY), start, error))
            return false;
    } else if (!*preset) {
        if (!*header || !start_parse(view_of(header), start))
            *start = handicap_position(HANDICAP_NONE);
    } else if (!start_parse(view_of(preset), start)) {
        return FAIL(error, "the preset '%.20s' is not a known handicap, and there is no board",
                    preset);
    }
    start->move_number = max_int(whole_member(tree, initial, "moveNumber", MAX_MOVE_NUMBER), 1);
    return true;
}

static bool read_square(const JsonTree *tree, const Json *move, const char *key, Square *square) {
    const Json *object = json_member(tree, move, key, JSON_OBJECT);
    const int x = whole_member(tree, object, "x", FILE_COUNT);
    const int y = whole_member(tree, object, "y", RANK_COUNT);
    if (x > 0 && y > 0)
        *square = square_at(x - 1, y - 1);
    return !object || (x >= 0 && y >= 0 && (x > 0) == (y > 0));
}

static void read_relative(const char *letters, MovePattern *pattern) {
    static const char known[] = "LRCUDMH";
    for (const char *found; *letters && (found = strchr(known, *letters)); letters++) {
        const int index = (int)(found - known);
        if (*letters == 'H')
            pattern->source = SOURCE_HAND;
        else if (index < 3)
            pattern->direction.side = (Lateral)(LATERAL_LEFT + index);
        else
            pattern->direction.motion = (Motion)(MOTION_UP + index - 3);
    }
}

static bool is_set(const JsonTree *tree, const Json *object, const char *key) {
    const Json *flag = json_member(tree, object, key, JSON_BOOL);
    return flag && flag->number != 0;
}

// Files that have not been normalised leave out "from" on board moves too, and have "relative".
static void read_move(Builder *builder, const JsonTree *tree, const Json *move, bool *has_origins) {
    MovePattern pattern = move_pattern_empty();
    pattern.type = type_of_code(string_member(tree, move, "piece"));
    if (!read_square(tree, move, "from", &pattern.from) ||
        !read_square(tree, move, "to", &pattern.to) ||
        (pattern.to == NO_SQUARE && !is_set(tree, move, "same")) ||
        (pattern.type == NO_TYPE && pattern.from == NO_SQUARE)) {
        builder_fail_line(builder, "move %d lacks a piece, or a square from 1 to 9",
                          builder_node(builder)->ply + 1);
        return;
    }
    const int color = whole_member(tree, move, "color", WHITE);
    pattern.color = color < 0 ? COLOR_COUNT : (Color)color;
    pattern.promotes = is_set(tree, move, "promote");
    *has_origins |= pattern.from != NO_SQUARE;
    if (pattern.from == NO_SQUARE) {
        read_relative(string_member(tree, move, "relative"), &pattern);
        // Once a game has given an origin, a move without one is a drop.
        if (*has_origins && !pattern.direction.side && !pattern.direction.motion &&
            !pattern.promotes)
            pattern.source = SOURCE_HAND;
    }
    const Square to = pattern.to == NO_SQUARE ? move_to(builder_node(builder)->move) : pattern.to;
    const char *code = csa_of_type(pattern.type);
    const char written[] = {code[0],
                            code[1],
                            ' ',
                            't',
                            'o',
                            ' ',
                            (char)('1' + square_file(to)),
                            (char)('a' + square_rank(to))};
    builder_add_move(builder, &pattern, (StringView){written, sizeof written});
}

static int64_t seconds_of(const JsonTree *tree, const Json *time) {
    int64_t seconds = 0;
    for (const char *const *unit = (const char *const[]){"h", "m", "s", NULL}; *unit; unit++)
        seconds = seconds * 60 + max_int(whole_member(tree, time, *unit, SCAN_NUMBER_LIMIT), 0);
    return min_int64(seconds, SCAN_NUMBER_LIMIT);
}

static void read_finish(Builder *builder, const JsonTree *tree, const Json *entry,
                        StringView special) {
    const Outcome finish = finish_of_word(special, builder_turn(builder), WORDS_OF_CSA);
    if (finish.ending == ENDING_NONE)
        builder_pass_over(builder, special, true);
    else
        builder_add_finish(builder, finish, special.start[0] == '+' || special.start[0] == '-');
    builder_settle_finish(builder, finish_parse(string_member(tree, entry, "result")));
}

static void read_line(Builder *builder, const JsonTree *tree, const Json *entries,
                      bool has_origins) {
    FOR_EACH_MEMBER (entry, entries) {
        builder->line = entry->line;
        const Json *move = json_member(tree, entry, "move", JSON_OBJECT);
        const char *special = string_member(tree, entry, "special");
        if (entry->kind != JSON_OBJECT)
            builder_fail_line(builder, "an entry of the moves is not an object");
        if (move)
            read_move(builder, tree, move, &has_origins);
        if (*special)
            read_finish(builder, tree, entry, view_of(special));

        const Json *time = json_member(tree, entry, "time", JSON_OBJECT);
        const Json *total = json_member(tree, time, "total", JSON_OBJECT);
        if (time)
            builder_set_time(builder,
                             1000 * seconds_of(tree, json_member(tree, time, "now", JSON_OBJECT)),
                             total ? seconds_of(tree, total) : NO_TIME);
        const Json *comments = json_member(tree, entry, "comments", JSON_ARRAY);
        FOR_EACH_MEMBER (comment, comments)
            builder_add_comment(builder, view_of(json_string(tree, comment)));
        const Json *forks = json_member(tree, entry, "forks", JSON_ARRAY);
        FOR_EACH_MEMBER (fork, forks) {
            const Bracket bracket = builder_open_variation(builder);
            read_line(builder, tree, fork, has_origins);
            builder_close_variation(builder, bracket);
        }
    }
}

static void read_headers(Builder *builder, const JsonTree *tree, const Json *headers) {
    FOR_EACH_MEMBER (header, headers) {
        const StringView key = view_of(json_key(tree, header));
        const StringView value = word_trimmed_rest(json_string(tree, header));
        Text number = {0};
        if (header->kind == JSON_NUMBER)
            text_format(&number, "%.15g", header->number);
        if (!view_is(key, HEADER_HANDICAP) || start_parse_name(value) == HANDICAP_COUNT)
            builder_add_header(builder, key, number.data ? view_of(number.data) : value);
        text_destroy(&number);
    }
}

static bool is_known_key(const char *key) {
    static const char *const keys[] = {
        "x",    "y",     "color",  "move",     "from",    "to",        "piece",  "m",
        "s",    "h",     "time",   "now",      "total",   "capture",   "same",   "promote",
        "kind", "moves", "forks",  "relative", "special", "comments",  "result", "header",
        "data", "board", "preset", "hands",    "initial", "moveNumber"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (key[0] == keys[i][0] && strcmp(key, keys[i]) == 0)
            return true;
    return type_of_code(key) != NO_TYPE;
}

static bool has_foreign_member(const JsonTree *tree, const Json *headers) {
    for (const Json *value = tree->values; value < tree->values + tree->count;
         value += value == headers ? value->size : 1) {
        const char *key = json_key(tree, value);
        if (*key && !is_known_key(key))
            return true;
    }
    return false;
}

static void read_game(Builder *builder, const JsonTree *tree) {
    const Json *game = &tree->values[0];
    const Json *initial = json_member(tree, game, "initial", JSON_OBJECT);
    const Json *moves = json_member(tree, game, "moves", JSON_ARRAY);
    builder->line = initial ? initial->line : game->line;
    Position start;
    Error error;
    if (!moves)
        builder_fail_game(builder, "the JSON is not JKF: it has no array \"moves\"");
    else if (read_start(tree, game, &start, &error))
        builder_set_start(builder, &start);
    else
        builder_fail_game(builder, "%s", error.message);
    const Json *headers = json_member(tree, game, "header", JSON_OBJECT);
    read_headers(builder, tree, headers);
    builder->dropped_text = builder->dropped_text || has_foreign_member(tree, headers);
    read_line(builder, tree, moves, false);
}

bool jkf_read(Builder *builder, JsonTree *tree) {
    for (char next; (next = json_tree_peek(tree)) != '{';) {
        if (!next)
            return false;
        if (strchr("[,]", next)) {
            tree->at++;
        } else {
            builder_pass_over(builder, word_rest(tree->at), false);
            tree->at = NULL;
        }
    }
    Error error;
    if (json_tree_read(tree, &error)) {
        read_game(builder, tree);
        return true;
    }
    builder_fail_game(builder, "%s", error.message);
    // Only a brace at the start of a line can be trusted to open the next game.
    do
        tree->at = line_source_next(builder->source);
    while (tree->at && tree->at[0] != '{');
    return true;
}

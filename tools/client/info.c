#include "client/info.h"

#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <stdlib.h>

enum { LONGEST_MATE = 100000, MOST_CENTIPAWNS = 27999 };

// Leaves a word that is no number for the caller, as it may be the next field's name.
static bool take_number(const char **cursor, int64_t *value) {
    if (!view_to_int64(word_peek(*cursor), value))
        return false;
    word_next(cursor);
    return true;
}

static int64_t take_count(const char **cursor, int64_t most) {
    int64_t value = 0;
    take_number(cursor, &value);
    return min_int64(max_int64(value, 0), most);
}

// "mate +" and "mate -" give no length. "mate 0" can only be said by a side that is mated.
static bool take_mate(const char **cursor, Score *score) {
    const StringView word = word_peek(*cursor);
    int64_t plies = 0;
    if (view_is(word, "+") || view_is(word, "-"))
        word_next(cursor);
    else if (!take_number(cursor, &plies))
        return false;
    score->value = plies > 0 || word.start[0] == '+' ? SCORE_WON : -SCORE_WON;
    score->plies = plies ? (int)min_int64(llabs(plies), LONGEST_MATE) : UNKNOWN_PLIES;
    return true;
}

static bool take_centipawns(const char **cursor, Score *score) {
    int64_t value;
    if (!take_number(cursor, &value))
        return false;
    *score = (Score){.value = (int)min_int64(max_int64(value, -MOST_CENTIPAWNS), MOST_CENTIPAWNS)};
    return true;
}

static void take_pv(const char **cursor, const Position *root, Info *info) {
    Position position = *root;
    info->pv_length = 0;
    for (Move move; info->pv_length < INFO_MAX_PV && (move = sfen_parse_move(word_peek(*cursor))) &&
                    legality_allows(&position, move);) {
        info->pv[info->pv_length++] = move;
        position_play(&position, move);
        word_next(cursor);
    }
}

void info_parse(const char *fields, const Position *root, Info *info) {
    *info = (Info){.rank = 1, .string = view_of("")};
    InfoBound bound = INFO_EXACT;
    bool has_score = false;
    for (StringView name; (name = word_next(&fields)).length > 0;) {
        if (view_is(name, "depth"))
            info->depth = (int)take_count(&fields, INT32_MAX);
        else if (view_is(name, "seldepth"))
            info->seldepth = (int)take_count(&fields, INT32_MAX);
        else if (view_is(name, "multipv"))
            info->rank = max_int((int)take_count(&fields, INFO_MAX_RANK), 1);
        else if (view_is(name, "hashfull"))
            info->hashfull = (int)take_count(&fields, 1000);
        else if (view_is(name, "nodes"))
            info->nodes = take_count(&fields, INT64_MAX);
        else if (view_is(name, "nps"))
            info->nps = take_count(&fields, INT64_MAX);
        else if (view_is(name, "time"))
            info->time = take_count(&fields, INT64_MAX);
        else if (view_is(name, "cp"))
            has_score |= take_centipawns(&fields, &info->score);
        else if (view_is(name, "mate"))
            has_score |= take_mate(&fields, &info->score);
        else if (view_is(name, "lowerbound"))
            bound = INFO_LOWER_BOUND;
        else if (view_is(name, "upperbound"))
            bound = INFO_UPPER_BOUND;
        else if (view_is(name, "pv"))
            take_pv(&fields, root, info);
        else if (view_is(name, "string")) {
            info->string = word_rest(fields);
            break;
        }
    }
    info->bound = has_score ? bound : INFO_NO_SCORE;
}

void thinking_destroy(Thinking *thinking) {
    free(thinking->lines);
    *thinking = (Thinking){0};
}

void thinking_clear(Thinking *thinking) {
    *thinking = (Thinking){.lines = thinking->lines, .capacity = thinking->capacity};
}

static Move first_move(const Info *line) {
    return line->pv_length > 0 ? line->pv[0] : NO_MOVE;
}

static void keep_line(Thinking *thinking, const Info *info) {
    const size_t rank = (size_t)info->rank;
    thinking->lines = memory_grow(thinking->lines, &thinking->capacity, rank, sizeof(Info));
    for (; thinking->count < rank; thinking->count++)
        thinking->lines[thinking->count] =
            (Info){.rank = (int)thinking->count + 1, .string = view_of("")};

    Info *line = &thinking->lines[rank - 1];
    const bool same_move = info->pv_length == 0 || first_move(info) == first_move(line);
    if (same_move && line->bound == INFO_EXACT && info->bound != INFO_EXACT)
        return;
    *line = *info;
    line->string = view_of("");
    // Some engines give these on lines of their own.
    line->depth = thinking->depth;
    line->nodes = thinking->nodes;
    line->time = thinking->time;
}

void thinking_add(Thinking *thinking, const Info *info) {
    if (info->depth > 0)
        thinking->depth = info->depth;
    if (info->nodes > 0)
        thinking->nodes = info->nodes;
    if (info->time > 0)
        thinking->time = info->time;
    if (info->bound != INFO_NO_SCORE || info->pv_length > 0)
        keep_line(thinking, info);
}

const Info *thinking_line_of(const Thinking *thinking, Move move) {
    for (size_t i = 0; i < thinking->count; i++)
        if (first_move(&thinking->lines[i]) == move)
            return &thinking->lines[i];
    return thinking->count > 0 && thinking->lines[0].pv_length == 0 ? thinking->lines : NULL;
}

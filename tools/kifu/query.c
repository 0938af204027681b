#include "kifu/query.h"

#include "os/encoding.h"
#include "os/file.h"
#include "record/audit.h"
#include "record/notation.h"
#include "record/scan.h"
#include "shogi/handicap.h"

#include <ctype.h>
#include <string.h>

// A character as it counts in a name: without case or width, and passing blanks and hyphens.
static uint32_t next_significant(const char **cursor) {
    for (;;) {
        *cursor = skip_blanks(*cursor);
        if (!**cursor)
            return 0;
        const uint32_t character = utf8_half_width(utf8_next(cursor));
        if (character != '-' && character != '_')
            return character < 0x80 ? (uint32_t)tolower((int)character) : character;
    }
}

static bool name_contains(const char *name, const char *part) {
    while (name) {
        const char *in_name = name;
        const char *in_part = part;
        uint32_t wanted;
        while ((wanted = next_significant(&in_part)) && wanted == next_significant(&in_name))
            continue;
        if (!wanted)
            return true;
        if (!next_significant(&name))
            break;
    }
    return false;
}

static bool strategy_is(const Strategy *strategy, const char *part) {
    return strategy &&
           (name_contains(strategy->name, part) || name_contains(strategy->japanese, part));
}

// The end of the first game in a file, or in the text itself.
static void read_position(Query *query, const Program *program) {
    const char *text = query->position_text;
    Record record = {0};
    Game game = {0};
    Text typed = {0};
    Error error;
    text_append_half_width(&typed, text);
    if (path_kind(text) == PATH_FILE) {
        if (!record_load(text, &record, &error))
            program_refuse(program, "--position: %s", error.message);
        record_to_game(&record, record_last_move(&record), &game);
    } else if (!game_parse(&game, text_string(&typed), &error)) {
        program_refuse(program, "--position is neither a file nor a position: %s", error.message);
    }
    query->position = game.position;
    query->previous = game_last_move(&game);
    game_destroy(&game);
    text_destroy(&typed);
    record_destroy(&record);
}

static void play_moves(Query *query, const Program *program, const PieceLetters *letters) {
    for (const char *at = query->moves_text; *(at = skip_blanks(at));) {
        const char *after = at;
        int number;
        if (scan_any(&after, ",|，|、|.|．") ||
            (scan_number(&after, &number) && scan_sign(&after, '.'))) {
            at = after;
            continue;
        }
        Error error;
        query->previous =
            notation_read_next(&query->position, query->previous, &at, letters, &error);
        if (query->previous == NO_MOVE)
            program_refuse(program, "--moves: %s", error.message);
        position_play(&query->position, query->previous);
    }
}

static void read_result(Query *query, const Program *program) {
    const Folded typed = folded_of(query->result_text);
    const Word word = word_of(typed.text);
    query->wants = word_is(word, "win")    ? WANTS_WIN
                   : word_is(word, "loss") ? WANTS_LOSS
                                           : WANTS_RESULT;
    if (query->wants != WANTS_RESULT && !query->player)
        program_refuse(program, "--result %s needs --player", query->result_text);
    if (word_is(word, "draw"))
        query->result = RESULT_DRAW;
    else if (word_is(word, "black") || word_is(word, "white"))
        query->result = word_is(word, "black") ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    else if (query->wants == WANTS_RESULT && !result_parse(word, &query->result))
        program_refuse(program, "--result takes 1-0, 0-1, draw, *, win or loss, not '%s'",
                       query->result_text);
}

void query_prepare(Query *query, const Program *program, const PieceLetters *letters) {
    query->position = handicap_position(HANDICAP_NONE);
    query->has_position = query->position_text || query->moves_text;
    if (query->position_text)
        read_position(query, program);
    if (query->moves_text)
        play_moves(query, program, letters);
    if (query->result_text)
        read_result(query, program);
    const Strategy *castle = strategy_castles;
    while (query->castle && castle->name && !strategy_is(castle, query->castle))
        castle++;
    if (!castle->name)
        program_refuse(program, "no castle is called '%s': see 'tokin-kifu names --list'",
                       query->castle);
}

static bool plays(const Record *record, Color color, const char *part) {
    return !part ||
           name_contains(record_header(record, color == BLACK ? HEADER_BLACK : HEADER_WHITE), part);
}

static bool has_result(const Query *query, const Record *record) {
    if (query->wants == WANTS_ANY)
        return true;
    const Finish finish = audit_finish(record);
    if (query->wants == WANTS_RESULT)
        return finish_result(finish) == query->result;
    return finish.winner != COLOR_COUNT &&
           plays(record, query->wants == WANTS_WIN ? finish.winner : color_other(finish.winner),
                 query->player);
}

static bool reaches(const Query *query, const Record *record, NodeId *id) {
    Position position = record->start;
    const uint64_t key = position_key(&query->position);
    *id = START_NODE;
    while (position_key(&position) != key || !position_equals(&position, &query->position)) {
        *id = record_next_move(record, *id);
        if (*id == NO_NODE || !query->has_position)
            return false;
        position_play(&position, record->nodes[*id].move);
    }
    return true;
}

bool query_matches(const Query *query, const CollectedGame *game, Entry *entry, Move *next) {
    const Record *record = game->record;
    if (!plays(record, BLACK, query->names[BLACK]) || !plays(record, WHITE, query->names[WHITE]) ||
        !(plays(record, BLACK, query->player) || plays(record, WHITE, query->player)))
        return false;
    NodeId id;
    const bool reached = reaches(query, record, &id);
    if ((query->has_position && !reached) || !has_result(query, record))
        return false;

    *entry = entry_of(game);
    entry->reached_at = query->has_position ? record->nodes[id].ply : -1;
    *next = reached ? record->nodes[record_next_move(record, id)].move : NO_MOVE;
    const Strategies *played = &entry->strategies;
    return (!query->opening || strategy_is(played->opening, query->opening) ||
            name_contains(record_header(record, HEADER_OPENING), query->opening)) &&
           (!query->castle || strategy_is(played->castles[BLACK], query->castle) ||
            strategy_is(played->castles[WHITE], query->castle));
}

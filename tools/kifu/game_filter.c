#include "kifu/game_filter.h"

#include "os/encoding.h"
#include "os/file.h"
#include "record/audit.h"
#include "record/notation.h"
#include "record/scan.h"
#include "shogi/handicap.h"

#include <string.h>

static bool strategy_is(const Strategy *strategy, const char *part) {
    return strategy &&
           (name_contains(strategy->name, part) || name_contains(strategy->japanese, part));
}

// The end of the first game in a file, or in the text itself.
static void read_position(const char *text, const Program *program, Game *game) {
    Record record = {0};
    Error error;
    if (path_kind(text) == PATH_FILE) {
        if (!record_load(text, &record, &error))
            program_refuse(program, "--position: %s", error.message);
        record_to_game(&record, record_last_move(&record), game);
    } else if (!notation_parse_game(game, text, &error)) {
        program_refuse(program, "--position is neither a file nor a position: %s", error.message);
    }
    record_destroy(&record);
}

static void find_position(GameFilter *filter, const Program *program, const PieceLetters *letters) {
    Game game = {0};
    Error error;
    const Position even = handicap_position(HANDICAP_NONE);
    game_reset(&game, &even);
    if (filter->position_text)
        read_position(filter->position_text, program, &game);
    if (filter->moves_text && !notation_play_moves(&game, filter->moves_text, letters, &error))
        program_refuse(program, "--moves: %s", error.message);
    filter->position = game.position;
    filter->previous = game_last_move(&game);
    game_destroy(&game);
}

static void read_result(GameFilter *filter, const Program *program) {
    const Folded typed = folded_of(filter->result_text);
    const StringView word = view_of(typed.text);
    filter->wants = view_is(word, "win")    ? WANTS_WIN
                    : view_is(word, "loss") ? WANTS_LOSS
                                            : WANTS_RESULT;
    if (filter->wants != WANTS_RESULT && !filter->player)
        program_refuse(program, "--result %s needs --player", filter->result_text);
    if (view_is(word, "draw"))
        filter->result = RESULT_DRAW;
    else if (view_is(word, "black") || view_is(word, "white"))
        filter->result = view_is(word, "black") ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    else if (filter->wants == WANTS_RESULT && !result_parse(word, &filter->result))
        program_refuse(program, "--result takes 1-0, 0-1, draw, *, win or loss, not '%s'",
                       filter->result_text);
}

void game_filter_prepare(GameFilter *filter, const Program *program, const PieceLetters *letters) {
    filter->has_position = filter->position_text || filter->moves_text;
    find_position(filter, program, letters);
    if (filter->result_text)
        read_result(filter, program);
    const Strategy *castle = strategy_castles;
    while (filter->castle && castle->name && !strategy_is(castle, filter->castle))
        castle++;
    if (!castle->name)
        program_refuse(program, "no castle is called '%s': see 'tokin-kifu names --list'",
                       filter->castle);
}

static bool plays(const Record *record, Color color, const char *part) {
    return !part ||
           name_contains(record_header(record, color == BLACK ? HEADER_BLACK : HEADER_WHITE), part);
}

static bool has_result(const GameFilter *filter, const Record *record) {
    if (filter->wants == WANTS_ANY)
        return true;
    const Outcome finish = audit_finish(record);
    if (filter->wants == WANTS_RESULT)
        return outcome_result(finish) == filter->result;
    return finish.winner != COLOR_COUNT &&
           plays(record, filter->wants == WANTS_WIN ? finish.winner : color_other(finish.winner),
                 filter->player);
}

static bool reaches(const GameFilter *filter, const Record *record, NodeId *id) {
    Position position = record->start;
    const uint64_t key = position_key(&filter->position);
    *id = START_NODE;
    while (position_key(&position) != key || !position_equals(&position, &filter->position)) {
        *id = record_next_move(record, *id);
        if (*id == NO_NODE || !filter->has_position)
            return false;
        position_play(&position, record->nodes[*id].move);
    }
    return true;
}

bool game_filter_matches(const GameFilter *filter, const CollectedGame *game, GameSummary *summary,
                         Move *next) {
    const Record *record = game->record;
    if (!plays(record, BLACK, filter->names[BLACK]) ||
        !plays(record, WHITE, filter->names[WHITE]) ||
        !(plays(record, BLACK, filter->player) || plays(record, WHITE, filter->player)))
        return false;
    NodeId id;
    const bool reached = reaches(filter, record, &id);
    if ((filter->has_position && !reached) || !has_result(filter, record))
        return false;

    *summary = game_summary_of(game);
    summary->reached_at = filter->has_position ? record->nodes[id].ply : -1;
    *next = reached ? record->nodes[record_next_move(record, id)].move : NO_MOVE;
    const Strategies *played = &summary->strategies;
    return (!filter->opening || strategy_is(played->opening, filter->opening) ||
            name_contains(record_header(record, HEADER_OPENING), filter->opening)) &&
           (!filter->castle || strategy_is(played->castles[BLACK], filter->castle) ||
            strategy_is(played->castles[WHITE], filter->castle));
}

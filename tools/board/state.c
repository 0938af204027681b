// Tells a page what to show. The page knows no rules, so it is told each move that may be made.
#include "board/room.h"

#include "record/start.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

const char *const room_mode_names[MODE_COUNT] = {"play", "study", "problems"};

void state_write_heading(JsonWriter *json, const Record *record, Outcome finish) {
    const Handicap handicap = handicap_of(&record->start);
    json_begin_array(json, "names");
    json_write_string(json, NULL, record_header(record, HEADER_BLACK));
    json_write_string(json, NULL, record_header(record, HEADER_WHITE));
    json_end_array(json);
    json_write_string(json, "date", record_header(record, HEADER_START));
    json_write_string(json, "event", record_header(record, HEADER_EVENT));
    json_write_string(json, "handicap",
                      handicap_gives_pieces(handicap) ? handicap_name(handicap) : NULL);
    if (outcome_result(finish) == RESULT_UNKNOWN)
        return;
    json_begin_object(json, "finish");
    if (finish.ending != ENDING_UNSTATED && finish.ending != ENDING_DRAW)
        json_write_string(json, "ending", ending_name(finish.ending));
    if (finish.winner != COLOR_COUNT)
        json_write_int(json, "winner", finish.winner);
    json_end_object(json);
}

// The plies of the line at which there is something to be said, or another move to choose.
static void write_signposts(JsonWriter *json, const GameTree *tree) {
    json_begin_object(json, "signposts");
    for (NodeId id = tree->current; id != START_NODE; id = game_tree_node(tree, id)->parent) {
        const Node *node = game_tree_node(tree, id);
        const bool has_others = node->alternative || game_tree_node(tree, node->parent)->next != id;
        char ply[16], signs[3];
        snprintf(ply, sizeof ply, "%d", node->ply);
        snprintf(signs, sizeof signs, "%s%s", has_others ? "+" : "", node->comment ? "*" : "");
        if (node->kind == NODE_MOVE && *signs)
            json_write_string(json, ply, signs);
    }
    json_end_object(json);
}

static void write_line(JsonWriter *json, const GameTree *tree, RoomMode mode) {
    const Node *end = game_tree_node(tree, tree->current);
    Game game = {0};
    record_to_game(&tree->record, tree->current, &game);
    json_begin_object(json, "line");
    state_write_heading(json, &tree->record,
                        end->kind == NODE_FINISH ? end->finish
                        : mode == MODE_STUDY ? finish_of_outcome(game_outcome(&game, (Rules){0}))
                                             : NO_OUTCOME);
    json_write_string(json, "start", sfen_of_position(&game.start).text);
    json_write_int(json, "movesBefore", game_tree_move_number(tree, 0));
    web_write_moves(json, "moves", game.start, NO_MOVE, game.moves, (int)game.length);
    if (mode == MODE_STUDY)
        write_signposts(json, tree);
    json_end_object(json);
    game_destroy(&game);
}

static void write_dangers(JsonWriter *json, const Position *position) {
    const Bitboard occupied = position_occupied(position);
    json_begin_object(json, "dangers");
    FOR_EACH_SQUARE (square, occupied) {
        const Piece piece = position->board[square];
        const Color owner = piece_color(piece);
        const bool is_attacked = position_attackers(position, color_other(owner), square, occupied);
        const bool is_defended = position_attackers(position, owner, square, occupied);
        const char *danger = piece_type(piece) == KING ? is_attacked ? "check" : NULL
                             : is_attacked             ? is_defended ? "attacked" : "hanging"
                             : is_defended             ? NULL
                                                       : "loose";
        char name[16];
        snprintf(name, sizeof name, "%d%c", SQUARE_ARGS(square));
        if (danger)
            json_write_string(json, name, danger);
    }
    json_end_object(json);
}

static void write_position(JsonWriter *json, const Game *game, bool may_move) {
    json_write_int(json, "ply", (int64_t)game->length);
    json_write_string(json, "sfen", sfen_of_position(&game->position).text);
    write_dangers(json, &game->position);
    Move moves[MAX_MOVES];
    const int count = may_move ? movegen_legal(&game->position, moves) : 0;
    json_begin_array(json, "legal");
    for (int i = 0; i < count; i++)
        json_write_string(json, NULL, sfen_of_move(moves[i]).text);
    json_end_array(json);
}

static void write_link(JsonWriter *json, const char *key, const Room *room, Visitor visitor) {
    Text link = {0};
    http_server_append_link(room->server, visitor, &link);
    json_write_string(json, key, link.data);
    text_destroy(&link);
}

// For the owner alone.
static void write_choices(JsonWriter *json, const Room *room, int64_t since) {
    json_begin_object(json, "links");
    write_link(json, "guest", room, AS_GUEST);
    write_link(json, "watcher", room, AS_WATCHER);
    json_write_bool(json, "shared", http_server_is_shared(room->server));
    json_end_object(json);
    json_begin_object(json, "settings");
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++)
        json_write_string(json, setting_name(setting), room->live.settings.texts[setting]);
    json_end_object(json);
    if (since > 0)
        return;
    json_begin_array(json, "handicaps");
    for (Handicap handicap = 0; handicap < HANDICAP_COUNT; handicap++)
        json_write_string(json, NULL, handicap_name(handicap));
    json_end_array(json);
}

void room_write_state(const Room *room, Visitor visitor, int64_t since, Text *text) {
    static const char *const visitor_names[] = {"owner", "guest", "watcher", "ticket"};
    const RoomMode mode = room_mode_of(room, visitor);
    const GameTree *const trees[] = {&room->live.tree, &room->study.tree, &room->practice.tree};
    const bool may_move[] = {playing_may_move(room, visitor), true,
                             practice_may_move(&room->practice)};
    JsonWriter json = {.text = text};
    json_begin_object(&json, NULL);
    json_write_int(&json, "version", room->version);
    json_write_string(&json, "visitor", visitor_names[visitor]);
    json_write_string(&json, "mode", room_mode_names[mode]);
    if (since == 0)
        web_write_words(&json, true);
    if (room->line_version > since)
        write_line(&json, trees[mode], mode);
    write_position(&json, &trees[mode]->game, may_move[mode]);
    playing_write(room, visitor, &json);
    if (visitor == AS_OWNER) {
        write_choices(&json, room, since);
        study_write(&room->study, &json);
        practice_write(&room->practice, &json);
        json_begin_object(&json, "notice");
        json_write_int(&json, "version", room->notice_version);
        json_write_string(&json, "text", room->notice.message);
        json_end_object(&json);
    }
    const Reviewer *reviewer = &room->study.reviewer;
    if (visitor == AS_OWNER && room->review_version > since) {
        const bool is_there = !reviewer->work.is_running && reviewer->json.length > 0;
        text_format(text, ",\"review\":%s", is_there ? reviewer->json.data : "null");
    }
    json_end_object(&json);
}

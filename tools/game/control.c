#include "game/live.h"

#include "messages/language.h"
#include "record/notation.h"

void live_begin(LiveGame *live, Record *record) {
    live_hold(live);
    live_leave(live);
    live_forget_game(live);
    game_tree_adopt(&live->tree, record);
    text_clear(&live->source);
    text_clear(&live->autosaved);
    live->notify(live->context, LIVE_BEGAN, NULL, NULL);
    live_restart_turn(live);
    live->is_paused = live->needs_saving = false;
}

void live_begin_at(LiveGame *live, const Position *start) {
    Record record = {0};
    record_reset(&record, start);
    live_begin(live, &record);
}

bool live_begin_from(LiveGame *live, const char *position, Error *error) {
    Game game = {0};
    const bool ok = notation_parse_game(&game, position, error);
    if (ok) {
        Record record = {0};
        record_from_game(&record, &game);
        live_begin(live, &record);
    }
    game_destroy(&game);
    return ok;
}

void live_pause_if_pressed(LiveGame *live) {
    const TimeControl *control = &live->settings.controls[live_position(live)->side];
    live->is_paused = live_awaits_engine(live) || time_control_is_set(control);
}

// Whether undo and redo may stop here: where a person has a move to make, or if none plays, anyone.
static bool is_resting_place(LiveGame *live, NodeId id) {
    game_tree_show(&live->tree, id);
    return !game_tree_is_over(&live->tree) &&
           game_outcome(&live->tree.game, live_rules(live)).ending == ENDING_NONE &&
           (live_is_human(live, live_position(live)->side) ||
            live->settings.values[SET_PLAY] == PLAY_NONE);
}

static void wind_to(LiveGame *live, NodeId id) {
    game_tree_stand(&live->tree, id);
    live_restart_turn(live);
    live->is_paused = live->settings.values[SET_PLAY] == PLAY_NONE;
}

bool live_undo(LiveGame *live) {
    GameTree *tree = &live->tree;
    live_hold(live);
    for (NodeId id = tree->current; id != START_NODE;) {
        id = game_tree_node(tree, id)->parent;
        if (is_resting_place(live, id)) {
            wind_to(live, id);
            return true;
        }
    }
    game_tree_show(tree, tree->current);
    return false;
}

bool live_redo(LiveGame *live) {
    const GameTree *tree = &live->tree;
    NodeId id = game_tree_node(tree, tree->current)->next;
    if (id == NO_NODE)
        return false;
    live_hold(live);
    while (game_tree_node(tree, id)->next && !is_resting_place(live, id))
        id = game_tree_node(tree, id)->next;
    wind_to(live, id);
    return true;
}

int live_length(const LiveGame *live) {
    const Node *node = game_tree_node(&live->tree, live->tree.current);
    while (node->kind > NODE_MOVE)
        node = game_tree_node(&live->tree, node->parent);
    return node->ply;
}

bool live_show(LiveGame *live, int64_t ply) {
    const int length = live_length(live);
    if (ply < 0 || ply > length)
        return false;
    NodeId id = live->tree.current;
    while (ply < length && game_tree_node(&live->tree, id)->ply > ply)
        id = game_tree_node(&live->tree, id)->parent;
    live_hold(live);
    game_tree_show(&live->tree, id);
    live->notify(live->context, LIVE_JUMPED, NULL, NULL);
    return true;
}

void live_go(LiveGame *live) {
    if (game_tree_is_browsed(&live->tree))
        wind_to(live, live->tree.shown);
    live->is_paused = false;
}

void live_switch_sides(LiveGame *live) {
    // Where nobody played, the user takes the side to move; where they played both, the engine
    // does.
    const int play = live->settings.values[SET_PLAY];
    const bool black_moves = live_position(live)->side == BLACK;
    const bool takes_black = play == PLAY_WHITE || (play == PLAY_NONE && black_moves) ||
                             (play == PLAY_BOTH && !black_moves);
    live_set(live, SET_PLAY, view_of(takes_black ? "black" : "white"));
    live->is_paused = false;
}

bool live_set(LiveGame *live, PlaySetting setting, StringView value) {
    PlaySettings changed = live->settings;
    if (!play_settings_set(&changed, setting, value))
        return false;
    if (setting < SET_THINKING) {
        live_hold(live);
        live_forget_game(live);
    }
    live->settings = changed;
    if (setting == SET_LANGUAGE)
        language_set_japanese(changed.values[setting]);
    live->needs_saving |=
        setting == SET_TIME || setting == SET_PLAY || setting == SET_RULE || setting == SET_LIMIT;
    if (setting == SET_TIME) {
        live->tree.clock_start = live_length(live);
        live->spent = 0;
    }
    return true;
}

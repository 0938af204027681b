// The game: who may move, and when it waits. All else is tools/game's.
#include "board/room.h"

#include "game/ladder.h"
#include "record/reader.h"
#include "shogi/handicap.h"
#include "shogi/sfen.h"

#include <string.h>

// The side that the guest plays, as color_name has it.
#define HEADER_GUEST "tokin-board-guest"
#define FIRST_LEVEL "3"

// Milliseconds without a request, after which a page counts as closed.
enum { ABSENCE = 12000 };

static void hear(void *context, LiveEvent event, const UsiEngine *engine, const Error *error) {
    Room *room = context;
    if (error) {
        room_tell(room, error->message);
    } else if (event == LIVE_LEVEL_IGNORED) {
        room_tell(room, "This engine has no levels, so it plays at full strength.");
    } else if (event == LIVE_HINT) {
        room->hint = engine->reply.kind == REPLY_MOVE ? engine->reply.move : NO_MOVE;
        if (engine->reply.kind == REPLY_DECLARE)
            room_tell(room, "You can declare a win.");
        else if (!room->hint)
            room_tell(room, "The engine sees no move worth playing.");
        room_touch(room);
    } else if (event != LIVE_THINKING) {
        room->hint = NO_MOVE;
        if (event == LIVE_MOVED && game_tree_is_over(&room->live.tree))
            room->suggested_level = ladder_suggest(&room->live);
        room_touch_line(room);
    }
}

static Color side_named(const char *name) {
    Color side = BLACK;
    while (side < COLOR_COUNT && !(name && view_is_any_case(view_of(name), color_name(side))))
        side++;
    return side;
}

static void seat_guest(Room *room) {
    room->guest = side_named(record_header(&room->live.tree.record, HEADER_GUEST));
    room->guest_has_come = false;
}

static bool resume(Room *room, int64_t number, Error *error) {
    LiveGame *live = &room->live;
    if (!live_resume(live, number, error))
        return false;
    const int level = ladder_noted_level(&live->tree.record, NULL);
    char digits[16];
    snprintf(digits, sizeof digits, "%d", level);
    if (level != NO_LEVEL)
        live_set(live, SET_LEVEL, view_of(digits));
    live->is_paused &= !game_tree_is_over(&live->tree);
    seat_guest(room);
    return true;
}

static bool latest_game_is_unfinished(const LiveGame *live) {
    Listing games = live_list_games(live);
    Record record = {0};
    const bool is_unfinished = games.count > 0 &&
                               record_load(games.names[0], &record, &(Error){0}) &&
                               outcome_result(record_finish(&record)) == RESULT_UNKNOWN;
    record_destroy(&record);
    listing_destroy(&games);
    return is_unfinished;
}

void playing_begin(Room *room) {
    LiveGame *live = &room->live;
    live->notify = hear;
    live->context = room;
    live->settings = play_settings_default();
    Error error;
    if (!live_recall_settings(live, &error))
        room_tell(room, error.message);
    if (!live->settings.is_chosen[SET_LEVEL])
        play_settings_set(&live->settings, SET_LEVEL, view_of(FIRST_LEVEL));
    const Position start = handicap_position((Handicap)live->settings.values[SET_HANDICAP]);
    live_begin_at(live, &start);
    live_pause_if_pressed(live);
    seat_guest(room);
    if (latest_game_is_unfinished(live) && !resume(room, 1, &error))
        room_tell(room, error.message);
    room->suggested_level = ladder_suggest(live);
    room_enter(room, MODE_PLAY);
}

static bool is_here(const Room *room, Visitor visitor) {
    return room->seen_at[visitor] && clock_milliseconds() - room->seen_at[visitor] < ABSENCE;
}

// A game on two screens waits until the guest has come, and then for nobody. Any other waits while
// the owner is not looking at it.
void playing_attend(Room *room) {
    LiveGame *live = &room->live;
    const bool guest_is_here = is_here(room, AS_GUEST);
    room->guest_has_come |= guest_is_here;
    const bool waits = room->guest != COLOR_COUNT
                           ? !room->guest_has_come
                           : live->settings.values[SET_PLAY] != PLAY_NONE &&
                                 (room->mode != MODE_PLAY || !is_here(room, AS_OWNER));
    if (waits != live->is_editing || guest_is_here != room->guest_is_here)
        room_touch(room);
    if (waits && !live->is_editing)
        live_hold(live);
    live->is_editing = waits;
    room->guest_is_here = guest_is_here;
}

bool playing_advance(Room *room) {
    playing_attend(room);
    const bool was_running = room->live.is_running;
    const bool has_more = live_advance(&room->live);
    if (room->live.is_running != was_running)
        room_touch(room);
    return has_more;
}

bool playing_has_side(const Room *room, Visitor visitor, Color side) {
    return live_is_human(&room->live, side) &&
           visitor == (side == room->guest ? AS_GUEST : AS_OWNER);
}

// The owner's move ends a pause.
bool playing_may_move(const Room *room, Visitor visitor) {
    const LiveGame *live = &room->live;
    return playing_has_side(room, visitor, live_position(live)->side) && !live->is_editing &&
           !game_tree_is_over(&live->tree) && (visitor == AS_OWNER || !live->is_paused);
}

static bool may_declare(const Room *room, Visitor visitor) {
    const LiveGame *live = &room->live;
    return playing_may_move(room, visitor) &&
           impasse_declare(live_position(live), live_rules(live).impasse) != DECLARATION_LOSES;
}

static void write_seat(const Room *room, Visitor visitor, Color side, const GameClock *clock,
                       JsonWriter *json) {
    Text name = {0};
    live_append_name(&room->live, side, &name);
    json_begin_object(json, NULL);
    json_write_string(json, "kind",
                      side == room->guest                ? "guest"
                      : live_is_human(&room->live, side) ? "owner"
                                                         : "engine");
    json_write_string(json, "name", text_string(&name));
    json_write_bool(json, "mine", playing_has_side(room, visitor, side));
    if (time_control_is_set(&clock->control)) {
        json_begin_object(json, "clock");
        json_write_int(json, "main", game_clock_allowance(clock) - clock->control.byoyomi);
        json_write_int(json, "byoyomi", clock->control.byoyomi);
        json_end_object(json);
    }
    json_end_object(json);
    text_destroy(&name);
}

void playing_write(const Room *room, Visitor visitor, JsonWriter *json) {
    const LiveGame *live = &room->live;
    GameClock clocks[COLOR_COUNT];
    game_tree_clocks(&live->tree, live->settings.controls, clocks);
    json_begin_object(json, "play");
    json_begin_array(json, "seats");
    for (Color side = BLACK; side <= WHITE; side++)
        write_seat(room, visitor, side, &clocks[side], json);
    json_end_array(json);
    json_write_int(json, "turn", live_position(live)->side);
    json_write_int(json, "elapsed", live_elapsed(live));
    json_write_bool(json, "running", live->is_running);
    json_write_bool(json, "paused", live->is_paused);
    json_write_bool(json, "waiting", live->is_editing);
    json_write_bool(json, "guestIsHere", room->guest_is_here);
    json_write_bool(json, "mayDeclare", may_declare(room, visitor));
    if (visitor == AS_OWNER) {
        json_write_bool(json, "hinting", live->engines[HINT_ENGINE].engine.state != ENGINE_IDLE);
        if (room->hint)
            web_write_move(json, "hint", live_position(live), room->hint,
                           game_tree_last_move(&live->tree));
        if (room->suggested_level != NO_LEVEL)
            json_write_int(json, "suggestedLevel", room->suggested_level);
    }
    json_end_object(json);
}

// Lines of "NAME VALUE": the settings, and then what goes into the record.
static bool read_terms(const char *lines, PlaySettings *settings, Record *terms, Error *error) {
    while (*lines) {
        char line[2 * SETTING_LENGTH];
        const size_t length = strcspn(lines, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, lines);
        lines += length + (lines[length] == '\n');
        const char *rest = line;
        const StringView name = word_next(&rest);
        const PlaySetting setting = setting_named(name);
        const char *header = view_is(name, "guest")   ? HEADER_GUEST
                             : view_is(name, "black") ? HEADER_BLACK
                             : view_is(name, "white") ? HEADER_WHITE
                                                      : NULL;
        if (header)
            record_add_header(terms, view_of(header), word_rest(rest));
        else if (setting == SETTING_COUNT)
            return FAIL(error, "there is no setting '%.*s'", VIEW_ARGS(name));
        else if (!play_settings_set(settings, setting, word_rest(rest)))
            return FAIL(error, "%s takes %s", setting_name(setting), setting_takes(setting, false));
    }
    return true;
}

static void remember_changes(Room *room, const PlaySettings *old) {
    Error error;
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting != SET_LANGUAGE &&
            strcmp(old->texts[setting], room->live.settings.texts[setting]) != 0 &&
            !live_remember(&room->live, setting, &error))
            room_tell(room, error.message);
}

// With the word "here", from the position shown in the study.
bool playing_new(Room *room, Order *order) {
    LiveGame *live = &room->live;
    const PlaySettings old = live->settings;
    PlaySettings settings = old;
    Record record = {0};
    record_reset(&record, &room->study.tree.game.position);
    const bool ok = read_terms(order->payload.start, &settings, &record, order->error);
    if (ok) {
        if (!view_is(word_rest(order->words), "here"))
            record.start = handicap_position((Handicap)settings.values[SET_HANDICAP]);
        live_autosave(live);
        live->settings = settings;
        live_begin(live, &record);
        seat_guest(room);
        remember_changes(room, &old);
        room_enter(room, MODE_PLAY);
    }
    record_destroy(&record);
    return ok;
}

bool playing_resume(Room *room, Order *order) {
    int64_t number;
    if (!order_take_number(order, 1, INT32_MAX, &number) || !resume(room, number, order->error))
        return false;
    room_enter(room, MODE_PLAY);
    return true;
}

static bool require_turn(const Room *room, const Order *order) {
    return playing_may_move(room, order->visitor) ||
           room_refuse(order->error, "It is not your turn.");
}

bool playing_move(Room *room, Order *order) {
    const Move move =
        require_turn(room, order) ? order_take_move(order, &room->live.tree.game) : NO_MOVE;
    if (move)
        live_play(&room->live, move);
    return move != NO_MOVE;
}

bool playing_resign(Room *room, Order *order) {
    const Color turn = live_position(&room->live)->side;
    const Color loser = playing_has_side(room, order->visitor, turn) ? turn : color_other(turn);
    if (!playing_has_side(room, order->visitor, loser) || game_tree_is_over(&room->live.tree))
        return room_refuse(order->error, "You have no game to resign.");
    live_end(&room->live, (Outcome){ENDING_RESIGNATION, color_other(loser)});
    return true;
}

bool playing_declare(Room *room, Order *order) {
    if (!may_declare(room, order->visitor))
        return room_refuse(order->error, "The conditions for a declaration are not met.");
    live_declare(&room->live);
    return true;
}

bool playing_undo(Room *room, Order *order) {
    return live_undo(&room->live) || room_refuse(order->error, "There is no move to take back.");
}

bool playing_hint(Room *room, Order *order) {
    return require_turn(room, order) && live_ask_hint(&room->live, order->error);
}

bool playing_pause(Room *room, Order *order) {
    room->live.is_paused = view_is(word_rest(order->words), "on");
    if (room->live.is_paused)
        live_hold(&room->live);
    return true;
}

bool playing_hurry(Room *room, Order *order) {
    return live_move_now(&room->live) || room_refuse(order->error, "No engine is thinking.");
}

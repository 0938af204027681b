// Everything that a page can ask to have done, and who may ask it. No order names a file or a
// program.
#include "board/room.h"

#include <string.h>

bool order_take_number(Order *order, int64_t min, int64_t max, int64_t *number) {
    return (view_to_int64(word_next(&order->words), number) && *number >= min && *number <= max) ||
           room_refuse(order->error, "That is out of range.");
}

Move order_take_move(Order *order, const Game *game) {
    int64_t ply;
    if (order_take_number(order, (int64_t)game->length, (int64_t)game->length, &ply))
        return notation_read_move(&game->position, game_last_move(game),
                                  word_rest(order->words).start, NULL, order->error);
    room_refuse(order->error, "The position has changed.");
    return NO_MOVE;
}

static bool switch_mode(Room *room, Order *order) {
    for (RoomMode mode = 0; mode < MODE_COUNT; mode++) {
        if (view_is(word_rest(order->words), room_mode_names[mode])) {
            room_enter(room, mode);
            return true;
        }
    }
    return room_refuse(order->error, "That is out of range.");
}

static bool share(Room *room, Order *order) {
    return http_server_share(room->server, room->address, order->error);
}

static bool note_departure(Room *room, Order *order) {
    room->seen_at[order->visitor] = 0;
    return true;
}

static const struct {
    const char *name;
    bool (*obey)(Room *room, Order *order);
    Visitor least; // the last in the order of Visitor who may give it
} orders[] = {
    {"leave", note_departure, AS_WATCHER},
    {"move", playing_move, AS_GUEST},
    {"resign", playing_resign, AS_GUEST},
    {"declare", playing_declare, AS_GUEST},

    {"mode", switch_mode, AS_OWNER},
    {"share", share, AS_OWNER},
    {"new", playing_new, AS_OWNER},
    {"resume", playing_resume, AS_OWNER},
    {"undo", playing_undo, AS_OWNER},
    {"hint", playing_hint, AS_OWNER},
    {"pause", playing_pause, AS_OWNER},
    {"hurry", playing_hurry, AS_OWNER},

    {"open", study_open, AS_OWNER},
    {"open-game", library_open_game, AS_OWNER},
    {"open-study", library_open_study, AS_OWNER},
    {"turn-to", study_turn_to, AS_OWNER},
    {"study", study_copy_board, AS_OWNER},
    {"set-up", study_set_up, AS_OWNER},
    {"show", study_show, AS_OWNER},
    {"follow", study_follow, AS_OWNER},
    {"comment", study_comment, AS_OWNER},
    {"promote", study_promote, AS_OWNER},
    {"prune", study_prune, AS_OWNER},
    {"analyse", adviser_switch, AS_OWNER},
    {"mate", adviser_find_mate, AS_OWNER},
    {"review", reviewer_start, AS_OWNER},
    {"stop-review", reviewer_cancel, AS_OWNER},

    {"problems", exercises_open, AS_OWNER},
    {"problem-here", exercises_take_position, AS_OWNER},
    {"harvest", exercises_harvest, AS_OWNER},
    {"problem", practice_choose, AS_OWNER},
    {"try", practice_try, AS_OWNER},
    {"retry", practice_retry, AS_OWNER},
    {"clue", practice_hint, AS_OWNER},
    {"reveal", practice_reveal, AS_OWNER},
};

HttpStatus room_obey(Room *room, Visitor visitor, Text *body, Error *error) {
    Order order = {visitor, text_string(body), view_of(""), error};
    char *end = body->data ? memchr(body->data, '\n', body->length) : NULL;
    if (end) {
        *end++ = '\0';
        order.payload = (StringView){end, body->length - (size_t)(end - body->data)};
    }
    const StringView name = word_next(&order.words);
    size_t i = 0;
    while (i < COUNT_OF(orders) && !view_is(name, orders[i].name))
        i++;
    if (i == COUNT_OF(orders) || visitor > orders[i].least) {
        room_refuse(error, "This link cannot do that.");
        return i == COUNT_OF(orders) ? HTTP_NOT_FOUND : HTTP_FORBIDDEN;
    }
    if (!orders[i].obey(room, &order))
        return HTTP_CONFLICT;
    room_touch(room);
    return HTTP_OK;
}

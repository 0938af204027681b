// A person solves mate problems, and the solver defends.
#include "board/room.h"

#include "shogi/movegen.h"

#include <stdlib.h>
#include <string.h>

// Milliseconds: to judge a move, and to see whether one reply to it escapes.
enum { JUDGING_TIME = 10000, ESCAPE_TIME = 300 };

void practice_destroy(Practice *practice) {
    background_cancel(&practice->work);
    background_cancel(&practice->harvest);
    free(practice->exercises.items);
    free(practice->found.items);
    listing_destroy(&practice->games);
    game_tree_destroy(&practice->tree);
    game_destroy(&practice->game);
    finding_destroy(&practice->solution);
    finding_destroy(&practice->verdict);
}

static Move find_escape(Practice *practice) {
    Position checked = practice->game.position;
    position_play(&checked, practice->move);
    Move replies[MAX_MOVES];
    const int count = movegen_legal(&checked, replies);
    for (int i = 0; i < count && !practice->work.stop; i++) {
        Position after = checked;
        position_play(&after, replies[i]);
        const MateQuery query = {.position = &after, .want = MATE_WANT_VERDICT};
        Finding finding = background_find_mate(&practice->work, query, ESCAPE_TIME);
        const bool escapes = finding.verdict == MATE_DISPROVEN;
        finding_destroy(&finding);
        if (escapes)
            return replies[i];
    }
    return NO_MOVE;
}

static void judge(void *context) {
    Practice *practice = context;
    const MateQuery query = {.game = &practice->game,
                             .want = MATE_WANT_SHORTEST,
                             .first_move = practice->move,
                             .composers_count = true};
    practice->verdict = background_find_mate(&practice->work, query, JUDGING_TIME);
    const bool fails = practice->move && practice->verdict.verdict == MATE_DISPROVEN;
    practice->escape = fails ? find_escape(practice) : NO_MOVE;
}

static void start_judging(Room *room, Move move) {
    Practice *practice = &room->practice;
    background_cancel(&practice->work);
    finding_destroy(&practice->verdict);
    game_copy(&practice->game, &practice->tree.game);
    practice->move = move;
    practice->shows_hint = false;
    if (move)
        game_tree_play(&practice->tree, move, NO_TIME);
    background_start(&practice->work, judge, practice, room->wakeup);
    room_touch_line(room);
}

// The verdict, less its first so many plies, becomes the solution.
static void keep_solution(Practice *practice, int played) {
    const Finding *verdict = &practice->verdict;
    const MateResult rest = {.verdict = MATE_PROVEN,
                             .plies = verdict->plies - played,
                             .shortest = verdict->shortest,
                             .line = verdict->line + played,
                             .length = verdict->length - played};
    finding_take(&practice->solution, &rest);
}

static TryStatus take_verdict(Practice *practice) {
    const Finding *verdict = &practice->verdict;
    if (verdict->verdict == MATE_DISPROVEN) {
        if (practice->escape)
            game_tree_play(&practice->tree, practice->escape, NO_TIME);
        return practice->move ? TRY_FAILED : TRY_NO_MATE;
    }
    if (verdict->verdict == MATE_UNKNOWN || verdict->length == 0)
        return TRY_UNSETTLED;
    if (!practice->move) {
        practice->plies = verdict->shortest ? verdict->plies : 0;
        keep_solution(practice, 0);
        return TRY_OPEN;
    }
    if (verdict->length == 1) {
        practice->exercises.items[practice->index].is_solved = true;
        return TRY_SOLVED;
    }
    const bool is_slower = verdict->shortest && verdict->plies > practice->solution.plies;
    game_tree_play(&practice->tree, verdict->line[1], NO_TIME);
    keep_solution(practice, 2);
    return is_slower ? TRY_SLOWER : TRY_OPEN;
}

static void set_exercise(Room *room, size_t index) {
    Practice *practice = &room->practice;
    Record record = {0};
    record_reset(&record, &practice->exercises.items[index].start);
    game_tree_adopt(&practice->tree, &record);
    finding_destroy(&practice->solution);
    practice->index = index;
    practice->plies = 0;
    practice->status = TRY_OPEN;
    start_judging(room, NO_MOVE);
}

void practice_begin(Room *room, Exercises *exercises) {
    free(room->practice.exercises.items);
    room->practice.exercises = *exercises;
    *exercises = (Exercises){0};
    set_exercise(room, 0);
}

void practice_advance(Room *room) {
    Practice *practice = &room->practice;
    if (background_collect(&practice->work)) {
        practice->status = take_verdict(practice);
        room_touch_line(room);
    }
    if (!background_collect(&practice->harvest))
        return;
    if (practice->found.count > 0)
        practice_begin(room, &practice->found);
    else
        room_tell(room, "No mates were found in your games yet.");
}

bool practice_may_move(const Practice *practice) {
    return practice->exercises.count > 0 && !practice->work.is_running &&
           practice->status <= TRY_SLOWER;
}

bool practice_choose(Room *room, Order *order) {
    int64_t number;
    if (!order_take_number(order, 1, (int64_t)room->practice.exercises.count, &number))
        return false;
    set_exercise(room, (size_t)number - 1);
    return true;
}

static bool require_turn(const Practice *practice, const Order *order) {
    return practice_may_move(practice) || room_refuse(order->error, "It is not your turn.");
}

bool practice_try(Room *room, Order *order) {
    const Game *game = &room->practice.tree.game;
    const Move move = require_turn(&room->practice, order) ? order_take_move(order, game) : NO_MOVE;
    if (!move)
        return false;
    if (!position_gives_check(&game->position, move))
        return room_refuse(order->error, "Every move must give check.");
    start_judging(room, move);
    return true;
}

// Takes back the move that failed.
bool practice_retry(Room *room, Order *order) {
    Practice *practice = &room->practice;
    GameTree *tree = &practice->tree;
    if (practice->work.is_running || !practice->move ||
        (practice->status != TRY_FAILED && practice->status != TRY_UNSETTLED))
        return room_refuse(order->error, "There is no move to take back.");
    while (tree->game.length > practice->game.length)
        game_tree_prune(tree, tree->current);
    practice->status = TRY_OPEN;
    room_touch_line(room);
    return true;
}

bool practice_hint(Room *room, Order *order) {
    room->practice.shows_hint = require_turn(&room->practice, order);
    return room->practice.shows_hint;
}

bool practice_reveal(Room *room, Order *order) {
    Practice *practice = &room->practice;
    if (!require_turn(practice, order))
        return false;
    for (int i = 0; i < practice->solution.length; i++)
        game_tree_play(&practice->tree, practice->solution.line[i], NO_TIME);
    practice->status = TRY_SHOWN;
    room_touch_line(room);
    return true;
}

void practice_write(const Practice *practice, JsonWriter *json) {
    static const char *const statuses[] = {
        [TRY_OPEN] = "open",           [TRY_SLOWER] = "slower", [TRY_FAILED] = "failed",
        [TRY_UNSETTLED] = "unsettled", [TRY_SOLVED] = "solved", [TRY_SHOWN] = "shown",
        [TRY_NO_MATE] = "no mate"};
    const Exercises *exercises = &practice->exercises;
    size_t solved = 0;
    for (size_t i = 0; i < exercises->count; i++)
        solved += exercises->items[i].is_solved;
    json_begin_object(json, "practice");
    json_write_bool(json, "harvesting", practice->harvest.is_running);
    json_write_uint(json, "count", exercises->count);
    json_write_uint(json, "solved", solved);
    json_write_uint(json, "number", practice->index + 1);
    json_write_string(json, "status",
                      practice->work.is_running ? "judging" : statuses[practice->status]);
    json_write_int(json, "plies", practice->plies);
    if (exercises->count > 0) {
        json_write_string(json, "title", exercises->items[practice->index].title);
        json_write_bool(json, "missed", exercises->items[practice->index].was_missed);
    }
    if (practice->shows_hint && practice_may_move(practice) && practice->solution.length > 0)
        web_write_move(json, "hint", &practice->tree.game.position, practice->solution.line[0],
                       game_tree_last_move(&practice->tree));
    json_end_object(json);
}

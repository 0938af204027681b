// Runs the review that tokin-analyze does, on a copy of the study's main line.
#include "board/room.h"

enum { MAX_MILLISECONDS = 60000 };

// A pass starts at 0, and only the first follows a total of 0.
static void note_progress(void *context, const char *label, size_t done, size_t total) {
    (void)label;
    Reviewer *reviewer = context;
    if (done == 0)
        reviewer->is_checking = reviewer->total > 0;
    reviewer->done = done;
    reviewer->total = total;
}

static void run_review(void *context) {
    Reviewer *reviewer = context;
    EnginePool pool;
    Review review = {0};
    if (engine_pool_start(&pool, &reviewer->options, &reviewer->error) &&
        review_run(&review, &reviewer->record, &pool, USUAL_MARK_THRESHOLDS, &reviewer->error))
        web_write_review(&review, (Notation){0}, &(JsonWriter){.text = &reviewer->json});
    review_destroy(&review);
    engine_pool_destroy(&pool);
}

void reviewer_clear(Room *room) {
    Reviewer *reviewer = &room->study.reviewer;
    background_cancel(&reviewer->work);
    record_destroy(&reviewer->record);
    text_destroy(&reviewer->json);
    *reviewer = (Reviewer){0};
    room->review_version = ++room->version;
}

static void copy_main_line(const Record *record, Record *copy) {
    Game game = {0};
    record_to_game(record, record_last_move(record), &game);
    record_from_game(copy, &game);
    if (record_finish(record).ending != ENDING_NONE)
        record_add_finish(copy, (NodeId)game.length, record_finish(record));
    game_destroy(&game);
}

// The word is the milliseconds for each position.
bool reviewer_start(Room *room, Order *order) {
    Reviewer *reviewer = &room->study.reviewer;
    int64_t milliseconds;
    if (!order_take_number(order, 1, MAX_MILLISECONDS, &milliseconds))
        return false;
    reviewer_clear(room);
    copy_main_line(&room->study.tree.record, &reviewer->record);
    reviewer->options = adviser_pool_options(room, room->jobs);
    reviewer->options.milliseconds = milliseconds;
    reviewer->options.stop = &reviewer->work.stop;
    reviewer->options.show_progress = note_progress;
    reviewer->options.context = reviewer;
    background_start(&reviewer->work, run_review, reviewer, room->wakeup);
    return true;
}

bool reviewer_cancel(Room *room, Order *order) {
    (void)order;
    reviewer_clear(room);
    return true;
}

void reviewer_advance(Room *room) {
    Reviewer *reviewer = &room->study.reviewer;
    if (background_collect(&reviewer->work)) {
        room->review_version = ++room->version;
        if (reviewer->json.length == 0)
            room_tell(room, reviewer->error.message);
    } else if (reviewer->done != reviewer->done_as_shown) {
        reviewer->done_as_shown = reviewer->done;
        room_touch(room);
    }
}

void reviewer_write_progress(const Reviewer *reviewer, JsonWriter *json) {
    if (!reviewer->work.is_running)
        return;
    json_begin_object(json, "progress");
    json_write_bool(json, "checking", reviewer->is_checking);
    json_write_uint(json, "done", reviewer->done);
    json_write_uint(json, "total", reviewer->total);
    json_end_object(json);
}

// The game so far as the engine sees it: each side's figures, and the moves that cost the most.
#include "play/ui.h"

#include "review/review.h"

enum { USUAL_MILLISECONDS = 300, LONGEST_MILLISECONDS = 600000, LISTED_MOVES = 6, FEW_PLIES = 5 };

static void warn(void *context, const char *message) {
    ui_say(context, "%s", message);
}

// The screen is not drawn again until the review ends.
static void show_progress(void *context, const char *label, size_t done, size_t total) {
    const PlayUi *ui = context;
    if (!ui->is_interactive)
        return;
    Text line = {0};
    Text padded = {0};
    if (done < total)
        text_format(&line, "%s %zu/%zu", tr(label), done, total);
    append_padded(&padded, -(BOARD_COLUMNS - 1), text_string(&line));
    text_append_char(&padded, '\r');
    print_and_destroy(&padded);
    text_destroy(&line);
}

static void say_figures(PlayUi *ui, Color color, const PlayerSummary *summary) {
    Text line = {0};
    text_format(&line, tr("%s: best move %.0f%%, mean loss %.1f"), words_side(ui, color),
                summary->best_percentage, summary->mean_loss);
    for (MoveMark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        if (summary->marks[mark] > 0)
            text_format(&line, tr(", %s %d"), tr(mark_words(mark)->plural), summary->marks[mark]);
    ui_say_text(ui, &line);
}

// A person learns from their own mistakes, so the engine's are left out unless nobody plays.
static bool is_instructive(const PlayUi *ui, const ReviewStep *step) {
    return step->mark != MARK_NONE && (live_is_human(&ui->live, step_mover(step)) ||
                                       ui->live.settings.values[SET_PLAY] == PLAY_NONE);
}

static bool outranks(const ReviewStep *a, const ReviewStep *b) {
    return a->mark != b->mark ? a->mark > b->mark : a->loss != b->loss ? a->loss > b->loss : a < b;
}

static bool is_listed(const PlayUi *ui, const Review *review, const ReviewStep *step) {
    if (!is_instructive(ui, step))
        return false;
    int worse = 0;
    for (int ply = 1; ply <= review->length; ply++)
        worse += is_instructive(ui, &review->steps[ply]) && outranks(&review->steps[ply], step);
    return worse < LISTED_MOVES;
}

static void say_mistake(PlayUi *ui, const Review *review, int ply) {
    const ReviewStep *step = &review->steps[ply];
    Text line = {0};
    text_format(&line, "%d. %s %s (", review_move_number(review, ply),
                review_move_text(review, ply, step->move, ui_notation(ui)).text,
                tr(mark_words(step->mark)->name));
    review_append_drop(review, step, &line);
    text_append_char(&line, ')');
    ui_say_text(ui, &line);

    text_append(&line, tr("    best: "));
    if (step->best.length == 0)
        text_append(&line, review_move_text(review, ply, NO_MOVE, ui_notation(ui)).text);
    notation_append_line(ui_notation(ui), &step[-1].position, step->best.moves,
                         min_int(step->best.length, FEW_PLIES), step[-1].move, &line);
    ui_say_text(ui, &line);
}

static void say_review(PlayUi *ui, const Review *review) {
    for (Color color = BLACK; color <= WHITE; color++)
        if (review->summaries[color].judged > 0)
            say_figures(ui, color, &review->summaries[color]);
    int first = 0;
    for (int ply = 1; ply <= review->length; ply++) {
        if (!is_listed(ui, review, &review->steps[ply]))
            continue;
        say_mistake(ui, review, ply);
        first = first ? first : ply;
    }
    if (review->turning_point)
        ui_say(ui, "The game turned at move %d.",
               review_move_number(review, review->turning_point));
    if (first)
        ui_say(ui, "'goto %d' shows the position before move %d, and 'go' plays on from it.",
               review_move_number(review, first - 1), review_move_number(review, first));
    else
        ui_say(ui, "The engine found no mistake to show you.");
}

// The moves up to where play stands, without those that were taken back.
static void copy_game(const GameTree *tree, Record *record) {
    Game game = {0};
    const Node *last = game_tree_node(tree, tree->current);
    const bool is_over = last->kind > NODE_MOVE;
    record_to_game(&tree->record, is_over ? last->parent : tree->current, &game);
    record_from_game(record, &game);
    if (last->kind == NODE_FINISH)
        record_add_finish(record, record_last_move(record), last->finish);
    game_destroy(&game);
}

void command_review(PlayUi *ui, const char *seconds) {
    PoolOptions options = {.setup = &ui->live.engines[HINT_ENGINE].setup,
                           .multipv = 1,
                           .milliseconds = USUAL_MILLISECONDS,
                           .warn = warn,
                           .show_progress = show_progress,
                           .context = ui};
    if (*seconds && (!duration_parse(view_of(seconds), 1000, &options.milliseconds) ||
                     options.milliseconds == 0 || options.milliseconds > LONGEST_MILLISECONDS)) {
        ui_say(ui, "Give the seconds for each position, up to 600, such as 'review 2'.");
        return;
    }
    if (live_length(&ui->live) == 0) {
        ui_say(ui, "There are no moves to review.");
        return;
    }
    live_hold(&ui->live);
    Record record = {0};
    copy_game(&ui->live.tree, &record);
    EnginePool pool;
    Review review = {0};
    Error error;
    if (engine_pool_start(&pool, &options, &error) &&
        review_run(&review, &record, &pool, USUAL_MARK_THRESHOLDS, &error))
        say_review(ui, &review);
    else
        ui_say(ui, "%s", error.message);
    review_destroy(&review);
    engine_pool_destroy(&pool);
    record_destroy(&record);
}

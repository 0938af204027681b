#include "game/ladder.h"
#include "game/tree.h"
#include "os/random.h"
#include "record/reader.h"
#include "record/writer.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "support/check.h"

static void wander(GameTree *tree, Random *random) {
    Move moves[MAX_MOVES];
    const Position *position = &tree->game.position;
    const Node *live = game_tree_node(tree, tree->current);
    const uint64_t dice = random_below(random, 10);
    if (game_tree_is_over(tree) || dice < 3) {
        game_tree_stand(tree, live->parent);
    } else if (dice == 3 && live->next) {
        game_tree_stand(tree, live->next);
    } else if (dice == 5 && tree->current != START_NODE) {
        game_tree_prune(tree, tree->current);
    } else if (dice == 4) {
        game_tree_end(tree, (Outcome){ENDING_RESIGNATION, color_other(position->side)});
    } else {
        // Few choices, so that moves often meet those that were taken back.
        const int count = min_int(movegen_legal(position, moves), 3);
        game_tree_play(tree, moves[random_below(random, (uint64_t)count)], 1000);
        game_tree_apply_rules(tree, (Rules){0});
    }
}

static void check_saved(GameTree *tree, Format format) {
    const size_t nodes = tree->record.node_count;
    const NodeId adjournment = game_tree_adjourn(tree);
    Text text = {0};
    record_write(&tree->record, &(WriteOptions){.format = format}, &text);
    game_tree_reopen(tree, adjournment);
    CHECK_INT(tree->record.node_count, nodes);

    Record record = {0};
    Error error;
    CHECK_THAT(record_parse("saved", view_of(text.data), &record, &error), "%s\n%s", error.message,
               text.data);
    if (format != FORMAT_CSA)
        CHECK_INT(record.node_count, nodes + (adjournment != NO_NODE));
    GameTree loaded = {0};
    game_tree_adopt(&loaded, &record);
    CHECK_INT(loaded.game.length, tree->game.length);
    CHECK(position_equals(&loaded.game.position, &tree->game.position));
    CHECK_INT(game_tree_is_over(&loaded), game_tree_is_over(tree));
    game_tree_destroy(&loaded);
    text_destroy(&text);
}

TEST(a_saved_game_ends_where_play_stands_and_keeps_all_that_was_taken_back) {
    static const Format formats[] = {FORMAT_KIF, FORMAT_KI2, FORMAT_JKF, FORMAT_PSN, FORMAT_CSA};
    for (uint64_t seed = 0; seed < 16; seed++) {
        Random random = {seed};
        const Position start = handicap_position((Handicap)(seed % HANDICAP_COUNT));
        Record record = {0};
        record_reset(&record, &start);
        GameTree tree = {0};
        game_tree_adopt(&tree, &record);
        for (size_t step = 0; step < 100; step++) {
            wander(&tree, &random);
            check_saved(&tree, formats[step % COUNT_OF(formats)]);
        }
        game_tree_destroy(&tree);
    }
}

TEST(the_level_moves_fast_at_first_and_then_after_two_like_results) {
    CHECK_INT(ladder_next_level((LadderGame[]){{6, 1}, {3, 1}}, 2), 9);
    CHECK_INT(ladder_next_level((LadderGame[]){{2, -1}}, 1), 0);
    CHECK_INT(ladder_next_level((LadderGame[]){{20, 1}}, 1), 20);
    CHECK_INT(ladder_next_level((LadderGame[]){{5, 0}}, 1), 5);
    CHECK_INT(ladder_next_level((LadderGame[]){{6, -1}, {3, 1}}, 2), 6);
    CHECK_INT(ladder_next_level((LadderGame[]){{6, -1}, {6, -1}, {3, 1}}, 3), 5);
    CHECK_INT(ladder_next_level((LadderGame[]){{5, 1}, {5, 1}, {6, -1}}, 3), 6);
    CHECK_INT(ladder_next_level((LadderGame[]){{6, 1}, {5, 1}, {5, -1}}, 3), 6);
}

#include "shogi/checks.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <string.h>

#define CHECK_MOVE(condition, position, move)                                                      \
    CHECK_THAT(condition, "%s in %s: %s", sfen_of_move(move).text,                                 \
               sfen_of_position(position).text, #condition)

static void compare_with_legality(const Position *position) {
    Move moves[MAX_MOVES];
    bool generated[1 << 16] = {false};
    const int count = movegen_legal(position, moves);
    for (int i = 0; i < count; i++) {
        CHECK_MOVE(!generated[moves[i]], position, moves[i]);
        generated[moves[i]] = true;
    }
    for (int move = 0; move < 1 << 16; move += move < 1 << 15 ? 1 : 97)
        CHECK_MOVE(generated[move] == legality_allows(position, (Move)move), position, (Move)move);
}

TEST(generated_moves_are_exactly_the_legal_bit_patterns) {
    visit_random_positions(1, 6, compare_with_legality);
}

static void compare_parts_with_whole(const Position *position) {
    Move parts[MAX_MOVES];
    const int noisy = movegen_noisy(position, parts);
    int count = noisy + movegen_quiet(position, parts + noisy);
    count += movegen_drops(position, parts + count);
    for (int i = 0; i < count; i++) {
        CHECK_MOVE(legality_allows(position, parts[i]), position, parts[i]);
        CHECK_MOVE(!movegen_is_skipped(position, parts[i]), position, parts[i]);
        CHECK_MOVE(movegen_is_noisy(position, parts[i]) == (i < noisy), position, parts[i]);
    }
    Move whole[MAX_MOVES];
    const int legal = movegen_legal(position, whole);
    for (int i = 0; i < legal; i++)
        count += movegen_is_skipped(position, whole[i]);
    CHECK_INT(count, legal);
}

TEST(the_search_parts_leave_out_only_skipped_moves) {
    visit_random_positions(2, 100, compare_parts_with_whole);
}

static void make_and_unmake_all(const Position *original) {
    Position position = *original;
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&position, moves);
    for (int i = 0; i < count; i++) {
        Undo undo;
        position_make(&position, moves[i], &undo);
        Position fresh = position;
        Error error;
        CHECK_MOVE(position_finish(&fresh, &error), original, moves[i]);
        CHECK_MOVE(memcmp(&fresh, &position, offsetof(Position, board)) == 0, original, moves[i]);
        CHECK_MOVE(memcmp(fresh.kings, position.kings, 2) == 0, original, moves[i]);
        CHECK_MOVE(position_key_after(original, moves[i]) == position_key(&fresh), original,
                   moves[i]);
        CHECK_MOVE(position_gives_check(original, moves[i]) == position_in_check(&fresh), original,
                   moves[i]);
        position_unmake(&position, moves[i], &undo);
        CHECK_MOVE(memcmp(&position, original, offsetof(Position, board)) == 0 &&
                       position_equals(&position, original) &&
                       position.move_number == original->move_number,
                   original, moves[i]);
    }
}

TEST(make_matches_a_fresh_position_and_unmake_restores) {
    visit_random_positions(3, 20, make_and_unmake_all);
}

static int mates_found;

static void verify_mate_in_one(const Position *position) {
    const Move move = mate_in_one(position);
    if (move == NO_MOVE)
        return;
    mates_found++;
    CHECK_MOVE(legality_allows(position, move), position, move);
    Position after = *position;
    position_play(&after, move);
    CHECK_MOVE(position_in_check(&after) && !movegen_has_move(&after), position, move);
}

TEST(every_mate_in_one_is_legal_and_mates) {
    visit_random_positions(4, 2000, verify_mate_in_one);
    CHECK(mates_found > 5000);
}

static int drops_tried;

static void verify_no_drop_mate_is_missed(const Position *position) {
    if (position_in_check(position) || mate_in_one(position))
        return;
    const Square king = position->kings[color_other(position->side)];
    Move drops[MAX_MOVES];
    for (int i = movegen_drops(position, drops); i-- > 0;) {
        const Piece piece = position_moved_piece(position, drops[i]);
        if (!bitboard_has(attack_tables.nearby[piece][move_to(drops[i])], king))
            continue;
        drops_tried++;
        Position after = *position;
        position_play(&after, drops[i]);
        CHECK_MOVE(movegen_has_move(&after), position, drops[i]);
    }
}

TEST(mate_in_one_misses_no_drop_that_cannot_be_blocked) {
    visit_random_positions(5, 500, verify_no_drop_mate_is_missed);
    CHECK(drops_tried > 5000);
}

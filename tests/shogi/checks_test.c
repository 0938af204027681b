#include "shogi/checks.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

static void compare_with_legal_moves(const Position *position) {
    Move legal[MAX_MOVES];
    Move checks[MAX_MOVES];
    const int count = checks_generate(position, checks);
    int expected = 0;
    for (int i = movegen_legal(position, legal) - 1; i >= 0; i--) {
        Position after = *position;
        position_play(&after, legal[i]);
        CHECK(position_board_key_after(position, legal[i]) == after.derived.board_key);
        int times = 0;
        for (int j = 0; j < count; j++)
            times += checks[j] == legal[i];
        CHECK_THAT(times == position_in_check(&after), "%s: %s", sfen_of_position(position).text,
                   sfen_of_move(legal[i]).text);
        CHECK_THAT(!times || movegen_has_move(&after) || checks_may_mate(position, legal[i]),
                   "%s: %s mates", sfen_of_position(position).text, sfen_of_move(legal[i]).text);
        expected += times;
    }
    CHECK_THAT(count == expected, "%s", sfen_of_position(position).text);
}

TEST(checks_are_the_legal_moves_that_check) {
    visit_random_positions(11, 150, compare_with_legal_moves);
}

TEST(checks_in_rare_positions) {
    static const char *const sfens[] = {
        "8k/9/7+R1/9/9/9/9/9/9 b P 1",      // a pawn drop would mate
        "4k4/9/9/9/4K4/9/9/9/4L4 b - 1",    // the king uncovers a check
        "k8/9/2P6/9/4B4/9/9/9/9 b - 1",     // so does a pawn, promoting or not
        "4r4/9/9/2k6/9/4S4/9/9/4K4 b N 1",  // a pinned piece
        "9/9/9/9/l8/9/g8/9/+RK1B4r w nl 1", // no capture through the king
        "9/9/4P4/9/9/9/9/9/K8 b RBGSNLP 1", // no king to check
    };
    for (size_t i = 0; i < COUNT_OF(sfens); i++) {
        const Position position = position_from(sfens[i]);
        compare_with_legal_moves(&position);
    }
}

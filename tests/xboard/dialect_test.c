#include "os/random.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "support/check.h"
#include "xboard/dialect.h"

TEST(moves_have_xboard_s_squares) {
    static const char *const pairs[][2] = {
        {"7g7f", "c3c4"}, {"8h2b+", "b2h8+"}, {"1a9i", "i9a1"}, {"P*5e", "P@e5"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        CHECK_STRING(dialect_of_move(sfen_parse_move(view_of(pairs[i][0]))).text, pairs[i][1]);
        CHECK_STRING(sfen_of_move(dialect_parse_move(view_of(pairs[i][1]))).text, pairs[i][0]);
    }
    CHECK_STRING(sfen_of_move(dialect_parse_move(view_of("b2h8="))).text, "8h2b");
    static const char *const others[] = {"",     "c3",   "c3c0",  "j3c4", "c3c4q",
                                         "K@e5", "?@e5", "P@e5+", "@@@@", "c3c4++"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        CHECK_THAT(!dialect_parse_move(view_of(others[i])), "%s", others[i]);
}

TEST(every_legal_move_reads_back) {
    Random random = {1};
    for (int game = 0; game < 20; game++) {
        Position position = handicap_position(HANDICAP_NONE);
        Move moves[MAX_MOVES];
        for (int count; position.move_number < 200 && (count = movegen_legal(&position, moves));) {
            for (int i = 0; i < count; i++)
                CHECK_INT(dialect_parse_move(view_of(dialect_of_move(moves[i]).text)), moves[i]);
            position_play(&position, moves[random_below(&random, (uint64_t)count)]);
        }
    }
}

TEST(xboard_s_white_is_our_black) {
    static const char *const pairs[][2] = {
        {"8k/9/8+P/9/9/9/9/9/K8[PGPppr] w 0 1", "8k/9/8+P/9/9/9/9/9/K8 b G2Pr2p 1"},
        {"8k/9/9/9/9/9/9/9/9[-] b 12 40", "8k/9/9/9/9/9/9/9/9 w - 1"},
        {"8k/9/9/9/9/9/9/9/K8[] w", "8k/9/9/9/9/9/9/9/K8 b - 1"},
        {"8k/9/9/9/9/9/9/9/K8 b - - 0 1", "8k/9/9/9/9/9/9/9/K8 w - 1"},
    };
    Position position;
    Error error;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        CHECK_THAT(dialect_parse_position(pairs[i][0], &position, &error), "%s", error.message);
        CHECK_STRING(sfen_of_position(&position).text, pairs[i][1]);
    }
    static const char *const others[] = {"",
                                         "[ w",
                                         "[] w",
                                         "8k/9/9/9/9/9/9/9/K8[P w",
                                         "8k/9/9/9/9/9/9/9/K8[Q] w",
                                         "8/8/8/8/8/8/8/8 w"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        CHECK_THAT(!dialect_parse_position(others[i], &position, &error), "%s", others[i]);
}

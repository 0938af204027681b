#include "record/csa.h"
#include "support/check.h"
#include "support/positions.h"

static Move usi(const char *text) {
    return sfen_parse_move(view_of(text));
}

static Record record_of(const char *text) {
    Game game = {0};
    Error error;
    CHECK_THAT(game_parse(&game, text, &error), "%s", error.message);
    Record record = {0};
    record_from_game(&record, &game);
    game_destroy(&game);
    return record;
}

TEST(variations_nest_and_can_be_dropped) {
    Record record = record_of("startpos moves 7g7f 3c3d");
    const NodeId other = record_add_move(&record, 1, usi("8c8d"));
    record_add_comment(&record, record_add_move(&record, other, usi("2g2f")), view_of("gone"));
    const NodeId inner = record_add_move(&record, other, usi("7i6h"));
    record_add_finish(&record, 2, (Outcome){ENDING_RESIGNATION, WHITE});
    CHECK_INT(record_variation_count(&record), 2);
    CHECK_INT(record.nodes[inner].nesting, 2);
    CHECK_INT(record_find_move(&record, 1, usi("8c8d")), other);
    CHECK_INT(record_find_move(&record, 1, usi("1c1d")), NO_NODE);

    Game game = {0};
    Text text = {0};
    record_to_game(&record, inner, &game);
    game_format(&game, &text);
    CHECK_STRING(text.data, "startpos moves 7g7f 8c8d 7i6h");

    record_drop_variations(&record);
    CHECK_INT(record.node_count, 4);
    CHECK_INT(record_last_move(&record), 2);
    CHECK_INT(outcome_result(record_finish(&record)), RESULT_WHITE_WINS);
    text_destroy(&text);
    game_destroy(&game);
    record_destroy(&record);
}

TEST(csa_holds_times_scores_and_lines) {
    Record record = record_of("startpos moves 7g7f 3c3d 8h2b+");
    record_set_header(&record, HEADER_BLACK, "one\n%TORYO");
    record_set_header(&record, HEADER_TIME, "10+0+0.1");
    record.nodes[1].milliseconds = 1050;
    record_add_comment(&record, 1, view_of("a\r\nb"));
    const Evaluation evaluation = {
        .score.value = -35, .depth = 9, .nodes = 1234, .line = {usi("3a2b")}, .line_length = 2};
    record_set_evaluation(&record, 3, &evaluation);
    record_add_finish(&record, 3, (Outcome){ENDING_ADJUDICATION, BLACK});

    Text text = {0};
    csa_write(&record, ENCODING_UTF8, &text);
    CHECK_STRING(text.data, "'CSA encoding=UTF-8\nV3.0\nN+one %TORYO\n$TIME:10+0+0.1\nPI\n+\n"
                            "+7776FU\nT1.050\n'*a\n'*b\n-3334FU\n+8822UM\n'** -35 -3122GI #1234\n"
                            "'search:depth 9\n%TORYO\n'result:1-0 adjudication\n");
    text_destroy(&text);
    record_destroy(&record);
}

TEST(no_word_names_a_wrong_winner) {
    for (Ending reason = ENDING_NONE + 1; reason < ENDING_COUNT; reason++) {
        for (int each = 0; each < 12; each++) {
            const Outcome finish = {reason, (Color)(each % 3)};
            const Color turn = (Color)(each / 3 % 2);
            const FinishWords words = (FinishWords)(each / 6);
            const StringView word = view_of(finish_word(finish, turn, words));
            const Outcome read = finish_of_word(word, turn, words);
            CHECK(read.ending == ENDING_ABORT || outcome_result(read) == outcome_result(finish));
        }
    }
}

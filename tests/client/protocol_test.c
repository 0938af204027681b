#include "client/go.h"
#include "client/info.h"
#include "client/option.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

static Info parsed(const char *fields) {
    const Position start = position_from("startpos");
    Info info;
    info_parse(fields, &start, &info);
    return info;
}

static Move move_named(const char *text) {
    return sfen_parse_move(view_of(text));
}

TEST(info_gives_every_field) {
    const Info info = parsed("depth 9 seldepth 14 multipv 2 score cp -35 upperbound nodes "
                             "5000000000 nps 7 hashfull 12 time 340 pv 7g7f 3c3d 8h2b+");
    CHECK(info.depth == 9 && info.seldepth == 14 && info.rank == 2 && info.hashfull == 12);
    CHECK(info.nodes == 5000000000 && info.nps == 7 && info.time == 340);
    CHECK(info.bound == INFO_UPPER_BOUND);
    CHECK_INT(info.score.value, -35);
    CHECK_INT(info.pv_length, 3);
    CHECK_INT(info.pv[2], move_named("8h2b+"));
}

TEST(info_reads_every_spelling_of_mate) {
    static const struct {
        const char *fields;
        const char *score;
    } cases[] = {{"score mate 5", "+M5"},     {"score mate +5", "+M5"},
                 {"score mate -4", "-M4"},    {"score mate +", "+M"},
                 {"score mate -", "-M"},      {"score mate -0", "-M"},
                 {"score mate 0", "-M"},      {"score cp 99999999999999999999", "+27999"},
                 {"score mate depth 3", "0"}, {"score mate -99999999999999999999", "-M100000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_STRING(score_text(parsed(cases[i].fields).score).text, cases[i].score);
}

TEST(info_passes_over_what_it_cannot_use) {
    CHECK_INT(parsed("pv 7g7f 7f7e 3c3d").pv_length, 1);
    CHECK_INT(parsed("pv 7g7f rep_draw nodes 5").nodes, 5);
    CHECK_INT(parsed("currmove 7g7f depth nodes 5").nodes, 5);
    const Info info = parsed("depth 2 string  score cp 5 ");
    CHECK(info.bound == INFO_NO_SCORE && view_is(info.string, "score cp 5"));
}

TEST(any_jumble_of_words_gives_a_legal_line) {
    static const char *const words[] = {"pv",   "7g7f", "3c3d",  "8h2b+", "3a2b",    "B*4e", "cp",
                                        "mate", "-",    "99999", "-7",    "multipv", "depth"};
    Random random = {1};
    Thinking thinking = {0};
    Text line = {0};
    int longest = 0;
    for (int trial = 0; trial < 5000; trial++) {
        text_clear(&line);
        for (int i = 0; i < 40; i++)
            text_format(&line, "%s ", words[random_below(&random, COUNT_OF(words))]);
        const Info info = parsed(text_string(&line));
        Position position = position_from("startpos");
        for (int i = 0; i < info.pv_length; position_play(&position, info.pv[i++]))
            CHECK(legality_allows(&position, info.pv[i]));
        longest = max_int(longest, info.pv_length);
        thinking_add(&thinking, &info);
        CHECK(thinking.count <= INFO_MAX_RANK && thinking.depth >= 0);
    }
    CHECK(longest >= 2);
    thinking_destroy(&thinking);
    text_destroy(&line);
}

static void hear(Thinking *thinking, const char *fields) {
    const Info info = parsed(fields);
    thinking_add(thinking, &info);
}

TEST(thinking_keeps_the_best_word_on_each_move) {
    Thinking thinking = {0};
    hear(&thinking, "depth 4");
    hear(&thinking, "score cp 10 pv 7g7f");
    hear(&thinking, "depth 5 score cp 90 lowerbound pv 7g7f");
    hear(&thinking, "nodes 77");
    CHECK(thinking.lines[0].score.value == 10 && thinking.lines[0].depth == 4);
    CHECK(thinking.depth == 5 && thinking.nodes == 77);

    hear(&thinking, "score cp 95 lowerbound pv 2g2f");
    hear(&thinking, "multipv 3 score cp 1 pv 1g1f");
    CHECK_INT(thinking_line_of(&thinking, move_named("2g2f"))->score.value, 95);
    CHECK_INT(thinking_line_of(&thinking, move_named("1g1f"))->rank, 3);
    CHECK(!thinking_line_of(&thinking, move_named("7g7f")));

    thinking_clear(&thinking);
    hear(&thinking, "score cp 3");
    CHECK_INT(thinking_line_of(&thinking, move_named("7g7f"))->score.value, 3);
    thinking_destroy(&thinking);
}

TEST(options_may_have_blanks_in_names_and_values) {
    UsiEngineOption option;
    Error error;
    CHECK(usi_engine_option_parse("name Skill Level type spin default 20 min -20 max 20", &option));
    CHECK_STRING(option.name, "Skill Level");
    CHECK(usi_engine_option_check(&option, "-20", &error));
    CHECK(!usi_engine_option_check(&option, "21", &error));
    CHECK(!usi_engine_option_check(&option, "2.5", &error));
    usi_engine_option_destroy(&option);

    CHECK(usi_engine_option_parse("name Style type combo default A b var A b var C", &option));
    CHECK_STRING(option.default_value, "A b");
    CHECK(usi_engine_option_check(&option, "a B", &error));
    CHECK(!usi_engine_option_check(&option, "D", &error));
    CHECK_CONTAINS(error.message, "one of A b, C");
    usi_engine_option_destroy(&option);

    CHECK(usi_engine_option_parse("name Book type filename default my max book.db", &option));
    CHECK_STRING(option.default_value, "my max book.db");
    usi_engine_option_destroy(&option);
    CHECK(usi_engine_option_parse("name Log type string default <empty>", &option));
    CHECK_STRING(option.default_value, "");
    usi_engine_option_destroy(&option);
    CHECK(!usi_engine_option_parse("name type check", &option));
}

static void check_go(Go go, const char *expected) {
    Text line = {0};
    go_format(&go, &line);
    CHECK_STRING(text_string(&line), expected);
    text_destroy(&line);
}

TEST(go_has_only_the_fields_that_are_set) {
    const Move moves[] = {move_named("7g7f"), move_named("P*5e")};
    check_go((Go){.nodes = 5}, " nodes 5");
    check_go((Go){.movetime = 100, .depth = 3}, " movetime 100 depth 3");
    check_go((Go){.has_clocks = true, .byoyomi = 1000}, " btime 0 wtime 0 byoyomi 1000");
    check_go((Go){.has_clocks = true, .time = {1, 2}, .increment = {3, 0}, .moves_to_go = 4},
             " btime 1 wtime 2 binc 3 winc 0 movestogo 4");
    check_go((Go){.infinite = true, .searchmoves = moves, .searchmove_count = 2},
             " infinite searchmoves 7g7f P*5e");
}

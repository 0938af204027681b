#include "record/builder.h"
#include "record/support.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <string.h>

static const char *games_in(const char *text) {
    return games_of(view_of(text));
}

TEST(files_as_people_save_them) {
    static const char *const games[] = {
        "手合割：平手\n手数----指手---------消費時間--\n1 ７六歩(77)\n2 ３四歩(33)\n",
        "先手：甲\n▲７六歩 △３四歩\n",
        "V2.2\nPI\n+\n+7776FU,T1\n-3334FU\n",
        "[Sente \"A\"]\n1.P7g-7f\n2.P3c-3d\n",
        "1. P-7f P-3d\n",
        "position startpos moves 7g7f 3c3d\n",
        ("{\"header\":{},\"moves\":[{},\n{\"move\":{\"to\":{\"x\":7,\"y\":6},\"piece\":\"FU\"}},\n"
         "{\"move\":{\"to\":{\"x\":3,\"y\":4},\"piece\":\"FU\"}}]}\n"),
    };
    static const struct {
        const char *top, *line_end;
    } ways[] = {{"", "\n"},          {"\ufeff", "\r\n"}, {"", "\r"},
                {"\n\n", " \t\n\n"}, {"", "\n  "},       {"My games of 2024\n\n", "\n"},
                {"私の棋譜\n", "\n"}};
    static Text text;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        for (size_t j = 0; j < COUNT_OF(ways); j++) {
            text_clear(&text);
            text_append(&text, ways[j].top);
            for (const char *at = games[i]; *at; at++)
                text_format(&text, "%s", *at == '\n' ? ways[j].line_end : (char[]){*at, '\0'});
            CHECK_THAT(strcmp(games_in(text.data), "7g7f 3c3d") == 0, "%s from\n%s",
                       games_in(text.data), text.data);
        }
    }
}

TEST(text_copied_from_a_page_or_a_terminal) {
    CHECK_STRING(games_in("position\u00a0startpos\u00a0moves\u00a07g7f"), "7g7f");
    CHECK_STRING(games_in("\x1b[1;32mstartpos\x1b[0m moves\x1b"
                          "7g7f"),
                 "7g7f");
    CHECK_STRING(record_header(parsed("先手：\x1b[31m¡Sí!\x1b[m\n▲７六歩"), HEADER_BLACK), "¡Sí!");
}

TEST(gnu_shogis_book_text) {
    const char *book = "# First\nP7f P3d? [a remark] P2f #\nP2f P8d ## Third\n7g7f\n";
    CHECK_STRING(games_in(book), "7g7f 3c3d 2g2f | 2g2f 8c8d | 7g7f");
    const Record *first = parsed(book);
    CHECK_STRING(record_header(first, HEADER_TITLE), "First");
    CHECK_STRING(first->nodes[2].comment, "?\na remark");
    CHECK_CONTAINS(faults_of("P7f P3d # Next\nP7f P7f"), "2: error: move 2");
}

TEST(an_illegal_move_loads_only_as_the_end_of_the_game) {
    const char *head = "PI\n+\n+7776FU\n-3334FU\n+8833UM\n-9394FU\n";
    static const struct {
        const char *rest, *fault;
    } cases[] = {
        {"%ILLEGAL_MOVE", "6: note: the game ends in a foul: move 4, '-9394FU', is illegal"},
        {"%TORYO", "6: warning: the game ends in a foul, not by resignation: move 4"},
        {"%CHUDAN", "6: error: move 4"},
        {"+2726FU\n%TORYO", "6: error: move 4"},
        {"", "6: error: move 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, "%s%s", head, cases[i].rest);
        CHECK_CONTAINS(faults_of(text), cases[i].fault);
        if (strstr(cases[i].fault, "error"))
            CHECK_STRING(games_in(text), "failed");
        else
            CHECK(outcome_equals(record_finish(parsed(text)), (Outcome){ENDING_FOUL, BLACK}));
    }
}

TEST(errors_name_their_line_and_cause) {
    static const struct {
        const char *text, *fault;
    } cases[] = {
        {"▲７六歩\n変化：5手\n▲２六歩", "2: error: a variation at move 5"},
        {"手合割：謎落ち\n△３四歩", "'謎落ち' is not a known handicap"},
        {"V2\nP1-KY-KE\n+", "2: error: rank 1 has fewer than nine squares"},
        {"[Event \"x\"]\n1.P-7f {open\n", "2: error: '{' is not closed"},
        {"1.P-7f P-3d\n3.P-2f P-8d\n7.P-2e", "3: warning: wrong move number: 7 should be 5"},
        {"{\"header\":{},\n\"moves\":[{},", "2: error:"},
        {"startpos\nsfen 9/9/9/9/9/9/9/9/P7K/9 b - 1", "2: error:"},
        {"Dear reader,", "0: error: no game in"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_CONTAINS(faults_of(cases[i].text), cases[i].fault);
}

static const char *faults_of_repeated(const char *head, const char *piece, int count) {
    static Text text;
    text_clear(&text);
    text_append(&text, head);
    for (int i = 0; i < count; i++)
        text_append(&text, piece);
    return faults_of(text.data);
}

TEST(limits_are_named) {
    CHECK_CONTAINS(faults_of_repeated("1.P-7f ", "(1.P-2f ", 100000),
                   "nest deeper than the limit of 500");
    CHECK_CONTAINS(faults_of_repeated("1.P-7f ", "(1.P-2f) ", 2000), "limit of 1000");
    CHECK_CONTAINS(faults_of_repeated("{\"header\":{},\"moves\":", "[", 100000), "limit of 2000");
    CHECK_CONTAINS(faults_of_repeated("V2\n", "$A:b\n", 2000), "more headers than the limit");
}

TEST(a_second_sfen_tag_starts_a_game_even_within_a_line) {
    CHECK_STRING(games_in("[SFEN \"" START_SFEN "\"][SFEN \"" START_SFEN "\"] 1.P-7f\n"),
                 " | 7g7f");
}

// Records as sites and programs write them, and as people type them. " / " parts lines.
#include "record/notation.h"
#include "record/support.h"
#include "shogi/handicap.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <string.h>

#define RULER "手数----指手---------消費時間-- / "
#define ONE RULER "1 ７六歩(77) / "
#define TWO ONE "2 ３四歩(33) / "
#define FOUL TWO "3 ３三角成(88) / 4 ８四歩(83) / "
#define EMPTY_RANK "| ・ ・ ・ ・ ・ ・ ・ ・ ・| / "
#define BOARD                                                                                      \
    "  ９ ８ ７ ６ ５ ４ ３ ２ １ / +---------------------------+ / "                     \
    "| ・ ・ ・ ・v玉 ・ ・ ・ ・|一 / " EMPTY_RANK                                                \
    "| ・ ・ ・ ・ 歩 ・ ・ ・ ・|三 / " EMPTY_RANK EMPTY_RANK EMPTY_RANK EMPTY_RANK EMPTY_RANK    \
        EMPTY_RANK "+---------------------------+ / "
#define PAWNS "/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"

typedef struct {
    const char *text, *answer;
} Case;

static const char *lines_of(const char *text) {
    static Text lines;
    text_clear(&lines);
    for (const char *at = text; *at; at++) {
        const bool breaks = strncmp(at, " / ", 3) == 0;
        text_append_char(&lines, breaks ? '\n' : *at);
        at += breaks ? 2 : 0;
    }
    return lines.data;
}

// It must read without a complaint, and then survive every format.
static const Record *clean(const char *text) {
    const char *faults = faults_of(lines_of(text));
    CHECK_THAT(!strstr(faults, "warning") && !strstr(faults, "error"), "%s from %s", faults, text);
    const Record *record = parsed(lines_of(text));
    for (Format format = FORMAT_KIF; format <= FORMAT_WESTERN; format++)
        check_round_trip(record, &(WriteOptions){.format = format});
    return record;
}

#define CHECK_CASES(cases, read)                                                                   \
    for (const Case *each = cases; each < (cases) + COUNT_OF(cases); each++)                       \
    CHECK_THAT(strstr(read(each->text), each->answer), "'%s' from %s", read(each->text), each->text)

static const char *start_of(const char *text) {
    static SfenText sfen;
    sfen = sfen_of_position(&clean(text)->start);
    return sfen.text;
}

TEST(hands_and_turns_by_any_name) {
    static const Case cases[] = {
        {BOARD "持駒：金", " b G 1"},
        {"持駒：金 / " BOARD, " b G 1"},
        {"持駒：銀 / " BOARD "持駒：金", " b Gs 1"},
        {BOARD "持ち駒　金２", " b 2G 1"},
        {BOARD "持ち駒は金", " b G 1"},
        {BOARD "後手：持駒 金", " b g 1"},
        {BOARD "攻方の持駒：金", " b G 1"},
        {BOARD "攻め方持駒:金 / 後手番", " w g 1"},
        {"玉方の持駒：残り全部 / " BOARD "詰方の持駒：金", " b G2r2b3g4s4n4l17p 1"},
        {"羽生の持駒：歩 / " BOARD "▲持駒：金", " b Gp 1"},
        {BOARD "先手の持駒：飛車　角行、桂馬２枚　香車×2 歩兵 3", " b RB2N2L3P 1"},
        {BOARD "先手の持駒：金 / 手番：後手", " w G 1"},
        {"手番　△ / " BOARD, " w - 1"},
        {BOARD "後手の手番です。", " w - 1"},
        {BOARD "White to move", " w - 1"},
        {"手番：後手 / " BOARD "先手番", " b - 1"},
        {"手番：後手番 / " TWO, START_SFEN},
    };
    CHECK_CASES(cases, start_of);
}

TEST(handicaps_by_any_name) {
    static const Case cases[] = {
        {"手合割：２枚落ち", "lnsgkgsnl/9" PAWNS},
        {"手合割：飛車角落", "lnsgkgsnl/9" PAWNS},
        {"手合割　10枚落ち", "4k4/9" PAWNS},
        {"手合割：飛落ち", "lnsgkgsnl/7b1" PAWNS},
        {"手合割：飛車香落ち", "lnsgkgsn1/7b1" PAWNS},
        {"手合割：両香落ち", "1nsgkgsn1/1r5b1" PAWNS},
        {"手合割：歩三兵", "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 3p 1"},
        {"手合：左香落ち / " RULER, "lnsgkgsn1/1r5b1" PAWNS},
        {"角落ち / △３四歩", "lnsgkgsnl/1r7" PAWNS},
        {"手合割：平手戦", START_SFEN},
        {"[Handicap \"two-piece\"]", "lnsgkgsnl/9" PAWNS},
        {"[Handicap \"両香落ち\"]", "1nsgkgsn1/1r5b1" PAWNS},
        {"Handicap: Bishop / 1.P-3d", "lnsgkgsnl/1r7" PAWNS},
        {"{\"header\":{\"手合割\":\"角落ち\"},\"moves\":[{}]}", "lnsgkgsnl/1r7" PAWNS},
    };
    CHECK_CASES(cases, start_of);
    CHECK_INT(handicap_of(&parsed("V2\n'手合割：角落ち\n-")->start), HANDICAP_BISHOP);
    for (Handicap handicap = HANDICAP_NONE; handicap < HANDICAP_COUNT; handicap++) {
        char text[60];
        snprintf(text, sizeof text, "手合割：%s", handicap_name(handicap));
        CHECK_INT(handicap_of(&clean(text)->start), handicap);
    }
}

static const char *ending_of(const char *text) {
    static Text ending;
    text_clear(&ending);
    finish_format(record_finish(clean(text)), &ending);
    return ending.data;
}

TEST(results_wherever_they_stand) {
    static const Case cases[] = {
        {TWO "*時間切れにて終局", "0-1 time forfeit"},
        {TWO "*時間切れにて終局 / まで2手で後手の勝ち", "0-1 time forfeit"},
        {TWO "*接続切れにて終局 / 変化：2手 / 2 ８四歩(83)", "0-1 disconnection"},
        {TWO "*まで2手で後手の勝ち", "0-1"},
        {TWO "*後手の勝ち", "* unfinished"},
        {ONE "*時間切れにて終局 / 2 ３四歩(33)", "* unfinished"},
        {TWO "*Time-up / 3 中断", "0-1 time forfeit"},
        {TWO "3 中断 / *時間切れにて終局", "0-1 time forfeit"},
        {TWO "# 後手の勝ち", "0-1"},
        {TWO "まで2手", "* unfinished"},
        {"1.P7g-7f / --Sennichite--", "1/2-1/2 repetition"},
        {TWO "3 接続切れ", "0-1 disconnection"},
        {TWO "3 後手 時間切れ負け ( 0:01/00:00:01)", "1-0 time forfeit"},
        {TWO "後手の勝ち", "0-1"},
        {TWO "投了", "0-1 resignation"},
        {TWO "1-0", "1-0"},
        {TWO "3 中断 / まで2手で先手の勝ち", "1-0"},
        {ONE "2 投了 / まで1手で後手の勝ち", "0-1 resignation"},
        {ONE "2 ▲投了", "0-1 resignation"},
        {"▲７六歩 まで１手で先手の反則により後手の勝ち", "0-1 foul"},
        {"▲７六歩 まで1手で先手の時間切れ勝ち", "1-0 time forfeit"},
        {"先手：羽生善治 / 後手：谷川浩司 / ▲７六歩 / まで1手で羽生の勝ち", "1-0 resignation"},
        {"勝者：△ / " TWO, "0-1"},
        {TWO "結果：千日手", "1/2-1/2 repetition"},
        {"[Result \"1\"] / 1.P7g-7f / 2.P3c-3d / --Black Won--", "1-0"},
        {"[Result \"1\"] / 1.P7g-7f / 2.P3c-3d", "1-0"},
        {"[Result \"½-½\"] / 1.P7g-7f", "1/2-1/2"},
        {"[Result \"White wins\"] / 1.P7g-7f", "0-1"},
        {"[Result \"0-1\"] / 1.P7g-7f / 2.Resigns", "0-1 resignation"},
        {"1.P7g-7f / 2.P3c-3d / --Black Lost--", "0-1"},
        {"1.P-7f P-3d 2.White resigns", "1-0 resignation"},
        {"1.P-7f {White wins on time}", "0-1 time forfeit"},
        {"1.P-7f Black wins here P-3d", "* unfinished"},
        {"1.P-7f a short game 1-0", "1-0"},
        {"startpos moves 7g7f resign 0-1", "0-1 resignation"},
        {"PI / + / +7776FU / #TIME_UP", "1-0 time forfeit"},
        {"Your_Turn:- / PI / + / +7776FU / #ILLEGAL_MOVE / #WIN", "0-1 foul"},
        {"PI / + / +7776FU / %TORYO / '先手投了", "0-1 resignation"},
    };
    CHECK_CASES(cases, ending_of);
}

TEST(games_that_end_in_a_foul) {
    static const Case cases[] = {
        {FOUL "*反則手にて終局", "1-0 foul"},
        {FOUL "*反則手にて終局 / 変化：4手 / 4 同　角(22)", "1-0 foul"},
        {FOUL "5 後手 反則負け", "1-0 foul"},
        {FOUL "5 王手放置", "1-0 foul"},
        {FOUL "まで4手で先手の勝ち", "1-0 foul"},
        {ONE "2 先手 反則負け", "0-1 foul"},
        {ONE "2 先手　反則勝ち", "1-0 foul"},
        {ONE "2 後手の反則", "1-0 foul"},
        {ONE "*反則手にて終局", "0-1 foul"},
    };
    CHECK_CASES(cases, ending_of);
}

TEST(what_might_matter_is_never_dropped_in_silence) {
    static const Case cases[] = {
        {BOARD "持駒：金　?", "error: '?' is not a piece that can be in hand"},
        {BOARD "持駒：金 / 先手の持駒：銀", "error: the diagram gives Black two hands"},
        {BOARD "手番：私", "error: the turn '私' is neither"},
        {BOARD "金を一枚足す", "warning: passed over '金を一枚足す'"},
        {"Black has a gold in hand / " BOARD, "warning: passed over"},
        {"手合割：平手 / 1. P-7f", "warning: passed over '1. P-7f'"},
        {"手合割：七枚落ち", "error: the start '七枚落ち' is not a known handicap"},
        {TWO "3 千日手 / まで2手で先手の勝ち", "warning: two results: kept 1/2-1/2"},
        {"[Result \"0-1\"] / 1.P-7f 1-0", "1: warning: two results: kept 1-0"},
        {"[Result \"x\"] / 1.P-7f", "1: warning: the result 'x' is not understood"},
        {TWO "まで2手で誰かの勝ち", "warning: passed over"},
        {"▲７六歩 △３四ほ", "error: '△３四ほ' is not a move"},
        {TWO "3 ２二角なり(88)", "error: 'なり(88)' is not a move"},
        {ONE "2 ３四歩(3)", "error: '(3)' is not a move"},
    };
#define FAULTS(text) faults_of(lines_of(text))
    CHECK_CASES(cases, FAULTS);
}

TEST(both_names_on_one_line) {
    static const char *const texts[] = {
        "先手: A B /\t後手: C\n▲７六歩△４二銀", "後手：C　先手：A B\n▲７六歩",
        "▲先手：A B、△後手：C\n▲７六歩",        "# Black: A B; White: C\nP-7f",
        "Sente: A B vs. Gote: C\n1.P-7f",       "N+A B,N-C\nPI\n+"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        CHECK_STRING(record_header(clean(texts[i]), HEADER_BLACK), "A B");
        CHECK_STRING(record_header(clean(texts[i]), HEADER_WHITE), "C");
    }
    CHECK_STRING(record_header(parsed("先手: A / 後手: B\n▲７六歩△４二銀"), HEADER_WHITE), "B");
}

TEST(moves_with_harmless_extras_or_in_full_width) {
    static const char *const texts[] = {
        "手合割：平手 / " RULER "１ ７六歩(77) / ２ ３四歩(33)",
        "１．７六歩（７７） / ２手目：３四歩兵",
        RULER "1 ７六歩(77) ( 0:01/00:00:01) ( 0:00/00:00:00) / 2 ３四歩(33)",
        RULER "1 ７六歩(77) # first / 2 ３四歩(33) ( 0:01/00:00:01)+ // ８四歩も",
        RULER "1 ７六歩(77)!? / 2 ３四歩(33) 0:01",
        RULER "1 ７六歩(77) 初手 / 2 ３四歩（定跡）",
        RULER "１７六歩(77) +120 / ２３四歩(33) 上手い。８四歩もある",
        "1.P-7f # first / P-3d",
        "1998年の名人戦 / ▲７六歩！ △３四歩",
        "PI / + / +7776FU T3 'first / -3334FU # second",
        "startpos moves 7g7f ３ｃ３ｄ # two moves",
        "１．Ｐ－７ｆ　Ｐー３ｄ",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        CHECK_STRING(moves_of(clean(texts[i])), "7g7f 3c3d");
    CHECK_STRING(clean(ONE "2 ３四歩(33) # second")->nodes[2].comment, "second");
    CHECK_STRING(
        moves_of(clean(TWO "3 ２二角(88)成 / 4 同　銀(31) / 5 ４五角打(00) / 6 ６五角(00)")),
        "7g7f 3c3d 8h2b+ 3a2b B*4e B*6e");
}

TEST(a_variation_leaves_the_latest_line_that_is_long_enough) {
    const Record *record =
        clean(TWO "3 ２六歩(27) / 変化：1手 / 1 ５六歩(57) / 変化：2手 / "
                  "2 ８四歩(83) / 変化 ３手 / 3 ６六歩(67) / 変化：1手 / 1 １六歩(17)");
    CHECK_CONTAINS(written(record, FORMAT_WESTERN),
                   "1.P-7f (1.P-5f) (1.P-1f) 1...P-3d (1...P-8d) 2.P-2f (2.P-6f)");
}

TEST(typed_moves_may_be_full_width) {
    static const char *const texts[] = {"７７７６",       "７ｇ７ｆ", "　Ｐ－７Ｆ！　", "ｐー７６",
                                        "＋７７７６ＦＵ", "７7７6",   "７６歩（７７）", "▲７６歩"};
    const Position start = handicap_position(HANDICAP_NONE);
    Error error;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        CHECK_THAT(notation_read_move(&start, NO_MOVE, texts[i], NULL, &error) ==
                       sfen_parse_move(view_of("7g7f")),
                   "%s", error.message);
    CHECK(notation_read_move(&start, NO_MOVE, "７７７５", NULL, &error) == NO_MOVE);
    CHECK_CONTAINS(error.message, "'７７７５' is illegal");
}

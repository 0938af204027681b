#include "record/notation.h"
#include "record/support.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

TEST(japanese_says_just_enough) {
    static const struct {
        const char *sfen, *move, *text;
    } cases[] = {
        {"9/9/9/9/9/9/9/9/3GGG3 b G", "6i5h", "▲５八金左"},
        {"9/9/9/9/9/9/9/9/3GGG3 b G", "5i5h", "▲５八金直"},
        {"9/9/9/9/9/9/9/9/3GGG3 b G", "4i5h", "▲５八金右"},
        {"9/9/9/9/9/9/9/9/3GGG3 b G", "G*5h", "▲５八金打"},
        {"9/9/9/9/9/9/9/9/3GGG3 b G", "G*5e", "▲５五金"},
        {"9/9/9/9/9/9/4G4/3G5/9 b -", "5g5h", "▲５八金引"},
        {"9/9/9/9/9/9/4G4/3G5/9 b -", "6h5h", "▲５八金寄"},
        {"9/9/9/9/9/9/3S1S3/9/3S1S3 b -", "6g5h", "▲５八銀左引"},
        {"9/9/9/9/9/9/3S1S3/9/3S1S3 b -", "4i5h", "▲５八銀右上"},
        {"9/9/9/9/9/9/9/9/3+R+R4 b -", "6i5h", "▲５八龍左"},
        {"9/9/9/9/9/9/9/9/3+R+R4 b -", "5i5h", "▲５八龍右"},
        {"3g1g3/9/9/9/9/9/9/9/9 w -", "6a5b", "△５二金右"},
        {"9/9/9/4S4/9/9/9/9/9 b -", "5d5c", "▲５三銀不成"},
        {"9/9/9/4+S4/9/9/9/9/9 b -", "5d5c", "▲５三成銀"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Position position = position_from(cases[i].sfen);
        const Move move = move_from_text(&position, cases[i].move);
        CHECK_STRING(
            notation_of_move((Notation){.kind = NOTATION_JAPANESE}, &position, move, NO_MOVE).text,
            cases[i].text);
    }
}

static void check_every_move_reads_back(const Position *position) {
    static const Notation notations[] = {{0},
                                         {.western = {true, true, NULL}},
                                         {.kind = NOTATION_JAPANESE},
                                         {.kind = NOTATION_KIF},
                                         {.kind = NOTATION_USI},
                                         {.kind = NOTATION_CSA}};
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    for (int i = 0; i < count; i++) {
        for (size_t j = 0; j < COUNT_OF(notations); j++) {
            Error error = {""};
            const NotationText text = notation_of_move(notations[j], position, moves[i], moves[0]);
            CHECK_THAT(notation_read_move(position, moves[0], text.text, NULL, &error) == moves[i],
                       "%s in %s: %s", text.text, sfen_of_position(position).text, error.message);
        }
    }
}

TEST(every_move_reads_back_from_every_notation) {
    Random random = {5};
    for (int i = 0; i < 1000; i++) {
        const Position position = crowded_position(&random);
        check_every_move_reads_back(&position);
    }
    const Position most_moves = position_from("8R/kSS1S1K2/4B4/9/9/9/9/9/3L1L1L1 b RB4GS4NL18P 1");
    check_every_move_reads_back(&most_moves);
}

static const char *typed(const char *from, const char *text) {
    static Error error;
    const Position position = position_from(from);
    const Move move = notation_read_move(&position, NO_MOVE, text, NULL, &error);
    if (move != NO_MOVE)
        error_format(&error, "%s", sfen_of_move(move).text);
    return error.message;
}

TEST(moves_as_people_type_them) {
    static const char *const spellings[] = {"7g7f",   "P-7f",       "p7F",    "P76",
                                            "P–7f",   "P77-76",     "7776fu", "76歩",
                                            "７六歩", "☗7六歩(77)", "▲P-7f",  " P-7f! "};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        CHECK_STRING(typed("startpos", spellings[i]), "7g7f");
    CHECK_STRING(typed("startpos", "５八金右上"), "4i5h");
    CHECK_STRING(typed("startpos moves 7g7f 3c3d", "２二角生"), "8h2b");
    CHECK_CONTAINS(typed("startpos", "G-5h"), "ambiguous: the golds on 4i and 6i");
    CHECK_CONTAINS(typed("startpos", "△３四歩"), "it is Black's turn");
    CHECK_CONTAINS(typed("startpos", "同歩"), "but there is none");
    CHECK_CONTAINS(typed("startpos", "e4"), "is not a move");
}

TEST(a_pinned_rival_need_not_be_told_apart) {
    CHECK_STRING(typed("4r4/9/9/9/9/9/9/2G1G4/4K4 b -", "６八金"), "7h6h");
}

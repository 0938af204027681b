// Records of positions that programs have often judged wrongly, in every format.
#include "record/audit.h"
#include "record/support.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <string.h>

#define THRICE(moves) moves moves moves
#define PERPETUAL "8k/9/7R1/9/9/9/9/9/K8 b - 1 moves" THRICE(" 2c1c 1a2a 1c2c 2a1a")
#define REPEATED "startpos moves" THRICE(" 2h3h 8b7b 3h2h 7b8b")
#define ENTERED "+R8/2+NK1+R+P+P1/+P+PPS+P4/6g+b1/7p1/3g5/3+b1g+p1+p/5p3/5k+p2 b G3S3N3L7Pl 1"
#define NO_LEGAL_MOVE "BRBRSSSGG/nPPPPPPPP/n8/n8/n8/ll7/kl7/9/K8 b 10P2gsl 1"

static void list_warning(void *text, const Fault *fault) {
    text_format(text, "%s\n", fault->message);
}

// Each format must give the same warnings.
static const char *warnings_of(const char *game) {
    static Text first;
    static Text warnings;
    for (Format format = FORMAT_KIF; format <= FORMAT_WESTERN; format++) {
        check_round_trip(parsed(game), &(WriteOptions){.format = format});
        Text *text = format == FORMAT_KIF ? &first : &warnings;
        text_clear(text);
        audit_record(parsed(written(parsed(game), format)), "text",
                     (FaultListener){list_warning, text});
        CHECK_STRING(text_string(text), text_string(&first));
    }
    return text_string(&first);
}

static bool ends(const char *game, Ending reason, Color winner) {
    return outcome_equals(audit_finish(parsed(game)), (Outcome){reason, winner});
}

TEST(a_pawn_drop_mate_is_a_foul_even_without_an_own_king) {
    CHECK_CONTAINS(faults_of("8k/9/7+R1/9/9/9/9/9/9 b P 1 moves P*1b"),
                   "error: move 1, 'P*1b', is illegal");
    CHECK_STRING(warnings_of("8k/9/7+R1/9/9/9/9/9/9 b P 1 moves P*1b 0-1"), "");
    CHECK(ends("8k/9/7+R1/9/9/9/9/9/9 b P 1 moves P*1b 0-1", ENDING_FOUL, WHITE));
}

TEST(a_first_move_that_drops_a_missing_piece_survives_every_format) {
    CHECK_STRING(warnings_of("startpos moves B*4e 0-1"), "");
    CHECK(ends("startpos moves B*4e 0-1", ENDING_FOUL, WHITE));
}

TEST(a_side_without_a_move_has_lost) {
    CHECK(ends(NO_LEGAL_MOVE, ENDING_CHECKMATE, WHITE));
    CHECK_STRING(warnings_of(NO_LEGAL_MOVE " moves Mate"), "");
    CHECK_CONTAINS(warnings_of(NO_LEGAL_MOVE " moves 1-0"), "Black has no legal move");
}

TEST(declined_promotions_and_long_slides_are_kept) {
    const char *declines = "5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1 moves 4a2c";
    CHECK_STRING(warnings_of(declines), "");
    CHECK_CONTAINS(written(parsed(declines), FORMAT_KI2), "▲２三角不成");
    CHECK_CONTAINS(written(parsed(declines), FORMAT_WESTERN), "Bx2c=");
    CHECK_STRING(warnings_of("startpos moves 6i7h 3c3d 9g9f 9c9d 7g7f 2b8h"), "");
    CHECK_STRING(
        warnings_of("ln1g3+Rl/1ks4s1/pp1gppbpp/2p3N2/9/5P1P1/PPPP1S1bP/2K1R1G2/LNSG3NL w 4p 42 "
                    "moves 2g5d+"),
        "");
}

TEST(a_false_mate_is_told_from_futile_interpositions) {
    CHECK_CONTAINS(
        warnings_of("8k/R7s/g5N2/1R7/8L/4+b4/9/9/9 b b3g3s3n3l18p 1 moves 1e1b 5f1b 8d8a+ Mate"),
        "not checkmate, as White has 37 legal moves");
    CHECK_STRING(warnings_of("8k/9/8G/9/9/9/9/9/9 b R4g18p 1 moves R*9a Mate"),
                 "wrong ending: not checkmate, as White has 14 legal moves\n");
    CHECK_STRING(warnings_of("8k/6G2/8G/9/9/9/9/9/9 b R2g18p 1 moves R*9a Mate"), "");
}

TEST(a_declaration_needs_its_points) {
    CHECK_STRING(warnings_of(ENTERED " moves Declares"), "");
    CHECK_CONTAINS(warnings_of("startpos moves Declares"), "Black does not meet the conditions");
}

TEST(perpetual_check_loses) {
    CHECK(ends(PERPETUAL, ENDING_PERPETUAL_CHECK, WHITE));
    CHECK_STRING(warnings_of(PERPETUAL " 0-1"), "");
    CHECK_CONTAINS(warnings_of(PERPETUAL " Sennichite"), "Black has lost by perpetual check");
    CHECK_STRING(warnings_of(PERPETUAL " 2c1c 1a2a"),
                 "move 13, 'R-1c=', comes after Black has lost by perpetual check\n");
}

TEST(the_start_counts_towards_a_repetition) {
    CHECK(ends(REPEATED, ENDING_REPETITION, COLOR_COUNT));
    CHECK_STRING(warnings_of(REPEATED " Sennichite"), "");
    CHECK_CONTAINS(warnings_of("startpos moves 2h3h 8b7b 3h2h 7b8b Sennichite"),
                   "has not stood four times");
}

TEST(a_variation_has_its_own_history) {
    static Text warnings;
    const Record *record =
        parsed("[Event \"x\"] R-3h R-7b R-2h R-8b R-3h R-7b R-2h R-8b R-3h R-7b R-2h\n"
               "P-3d (R-8b P-7f) P-7f");
    audit_record(record, "text", (FaultListener){list_warning, &warnings});
    CHECK_STRING(text_string(&warnings),
                 "move 13, 'P-7f', comes after a draw by fourfold repetition\n");
}

TEST(white_moves_first_in_a_handicap_game) {
    const char *game =
        "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 7a6b 7g7f";
    CHECK_STRING(warnings_of(game), "");
    CHECK_CONTAINS(written(parsed(game), FORMAT_KI2), "手合割：二枚落ち\n\n△６二銀    ▲７六歩");
    CHECK_CONTAINS(written(parsed(game), FORMAT_CSA), "PI82HI22KA\n-\n-7162GI");
}

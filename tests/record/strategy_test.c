#include "record/strategy.h"
#include "record/support.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <string.h>

static const char *name_of(const Strategy *strategy) {
    return strategy ? strategy->name : "none";
}

TEST(openings) {
    static const struct {
        const char *name, *moves;
    } cases[] = {
        {"Yagura", "P7f P8d S6h P3d S7g S6b P2f S4b"},
        {"Bishop Exchange", "P7f P8d P2f G3b G7h P8e B7g P3d S8h B7g+ S7g S4b"},
        {"Bishop Exchange", "P7f P3d P2f G3b G7h B8h+ S8h S2b"},
        {"Double Wing", "P2f P8d P2e P8e G7h G3b P2d P2d R2d P*2c"},
        {"Side Pawn", "P7f P3d P2f P8d P2e P8e G7h G3b P2d P2d R2d P8f P8f R8f R3d"},
        {"Twisting Rook", "P2f P8d P2e P8e G7h G3b P2d P2d R2d P*2c R2f S7b P7f P3d P7e P6d R7f"},
        {"Snowroof", "P7f P3d P6f P8d S6h S6b S6g G3b G7h"},
        {"Right Fourth-File Rook", "P7f P3d P4f P4d S4h S4b S4g S4c R4h"},
        {"Sleeve Rook", "P3f P8d R3h"},
        {"Central Rook", "P7f P8d P6f P3d R5h"},
        {"Gokigen Central Rook", "P7f P3d P2f P5d P2e R5b"},
        {"Fourth-File Rook", "P7f P3d P2f P4d S4h R4b"},
        {"Third-File Rook", "P7f P8d R7h"},
        {"Ishida Third-File Rook", "P7f P3d P7e P8d R7h"},
        {"Opposing Rook", "P7f P3d P2f P4d P2e B3c S4h R2b"},
        {"Double Ranging Rook", "P7f P3d P6f R3b R6h"},
        {"none", "P1f P1d"},
        {"none", "[Handicap \"Bishop\"] R5b P7f"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_STRING(name_of(strategies_of(parsed(cases[i].moves)).opening), cases[i].name);
}

TEST(the_furthest_castle_of_each_side_counts) {
    const char *mino = "P7f P3d P6f S6b R6h K4b K4h K3b K3h G6a5b K2h P5d S3h P8d G6i5h";
    char longer[200];
    Strategies played = strategies_of(parsed(mino));
    CHECK_STRING(name_of(played.castles[BLACK]), "Mino");
    CHECK_STRING(name_of(played.castles[WHITE]), "Boat");
    snprintf(longer, sizeof longer, "%s B3c P4f K2b G4g L1b P1f K1a P9f S2b", mino);
    played = strategies_of(parsed(longer));
    CHECK_STRING(name_of(played.castles[BLACK]), "High Mino");
    CHECK_STRING(name_of(played.castles[WHITE]), "Anaguma");
    CHECK_STRING(name_of(strategies_of(parsed("P7f P3d")).castles[BLACK]), "none");
}

// Sets up the first choice of each term, for either side.
TEST(no_castle_is_hidden_by_an_earlier_row) {
    static Record record;
    for (const Strategy *row = strategy_castles; row->name; row++) {
        for (Color seat = BLACK; seat <= WHITE; seat++) {
            Position position;
            Error error;
            position_clear(&position);
            const char *at = row->pattern;
            for (StringView term; (term = word_next(&at)).length > 0;)
                position.board[square_seen_by(
                    seat, square_at(term.start[1] - '1', term.start[2] - 'a'))] =
                    piece_of(seat, piece_type(sfen_piece_of_letter(term.start[0])));
            CHECK(position_finish(&position, &error));
            record_reset(&record, &position);
            CHECK_STRING(name_of(strategies_of(&record).castles[seat]), row->name);
        }
    }
}

TEST(patterns) {
    const Position position = position_from("startpos moves 7g7f 3c3d 8h2b+");
    CHECK(board_pattern_holds("P7f p3d B* !b* P2 !R5 K6h|K5i", &position, BLACK));
    CHECK(board_pattern_holds("P7f b* !B8h", &position, WHITE));
    CHECK(!board_pattern_holds("P7f K6h|K4h", &position, BLACK));
    CHECK(!board_pattern_holds("B2b", &position, BLACK));
}

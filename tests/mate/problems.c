#include "problems.h"

#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <stdlib.h>

static int below(Random *random, int bound) {
    return (int)random_below(random, (uint64_t)bound);
}

static Square square_near(Random *random, Square centre, int distance) {
    const int file = square_file(centre) + below(random, 2 * distance + 1) - distance;
    const int rank = square_rank(centre) + below(random, 2 * distance + 1) - distance;
    return square_at(clamp_int(file, 0, FILE_COUNT - 1), clamp_int(rank, 0, RANK_COUNT - 1));
}

static void place(Position *position, Square square, Piece piece) {
    if (position->board[square] == NO_PIECE)
        position->board[square] = piece;
}

static PieceType random_type(Random *random) {
    const PieceType type = (PieceType)(PAWN + below(random, GOLD));
    return type_can_promote(type) && below(random, 5) == 0 ? type_promoted(type) : type;
}

static void fill_hands(Position *position, Color attacker, Random *random) {
    for (int i = below(random, 4); i > 0; i--)
        position->hands[attacker] += hand_one(type_unpromoted(random_type(random)));
    position->hands[attacker] += hand_one(PAWN) * (below(random, 3) == 0);
    const bool has_plenty = below(random, 2);
    for (PieceType type = PAWN; type <= GOLD; type++)
        position->hands[color_other(attacker)] +=
            hand_one(type) * (has_plenty || below(random, 6) == 0);
}

Position random_problem(Random *random) {
    Position position;
    Error unused;
    do {
        position_clear(&position);
        const Color attacker = position.side = (Color)below(random, 2);
        const Color defender = color_other(attacker);
        const Square king = square_seen_by(attacker, square_at(below(random, 3), below(random, 3)));
        place(&position, king, piece_of(defender, KING));
        if (below(random, 3) == 0)
            place(&position, square_near(random, king, 4), piece_of(attacker, KING));
        for (int i = 1 + below(random, 4); i > 0; i--)
            place(&position, square_near(random, king, 3), piece_of(attacker, random_type(random)));
        for (int i = below(random, 5); i > 0; i--)
            place(&position, square_near(random, king, 2), piece_of(defender, random_type(random)));
        fill_hands(&position, attacker, random);
    } while (!position_finish(&position, &unused));
    return position;
}

static void keep_for_the_referee(const char *sfen, const MateResult *result) {
    const char *path = getenv("MATE_TEST_LINES");
    if (!path)
        return;
    FILE *file = fopen(path, "a");
    CHECK(file);
    fprintf(file, "%s\t", sfen);
    for (int i = 0; i < result->length; i++)
        fprintf(file, "%s%s", i > 0 ? " " : "", sfen_of_move(result->line[i]).text);
    fputc('\n', file);
    CHECK(fclose(file) == 0);
}

void check_mating_line(const Position *start, const MateResult *result) {
    const SfenText sfen = sfen_of_position(start);
    CHECK_THAT(result->verdict == MATE_PROVEN, "%s is not proven", sfen.text);
    CHECK_THAT(result->length <= result->plies, "%s: the line passes its bound", sfen.text);
    Position position = *start;
    for (int i = 0; i < result->length; i++) {
        CHECK_THAT(legality_allows(&position, result->line[i]), "%s: ply %d", sfen.text, i + 1);
        position_play(&position, result->line[i]);
        CHECK_THAT((result->length - i) % 2 == 0 || position_in_check(&position),
                   "%s: ply %d is no check", sfen.text, i + 1);
    }
    CHECK_THAT(position_in_check(&position) && !movegen_has_move(&position),
               "%s: the line does not end in mate", sfen.text);
    keep_for_the_referee(sfen.text, result);
}

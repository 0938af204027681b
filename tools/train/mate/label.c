// Prints examples for mate-fit: positions that the solver meets, each with its moves, marked "+" if
// a quick mate follows and "-" if not.
// Usage: mate-label COUNT SEED [SFEN_FILE]
// The searches start from random problems, and one time in sixteen from the file's next position.
#include "mate/dfpn.h"
#include "os/memory.h"
#include "os/random.h"
#include "shogi/checks.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    QUICK_NODES = 200,
    NODES_BETWEEN_SAMPLES = 250,
    SAMPLES_OF_A_PROBLEM = 8,
    MOVES_OF_A_SAMPLE = 5,
    TABLE_BYTES = 1 << 20,
};

static int below(Random *random, int bound) {
    return (int)random_below(random, (uint64_t)bound);
}

// Takes a piece from the defender's hand, where all start. Pawns are not favoured for their number.
static PieceType take_piece(Position *position, Random *random) {
    PieceType type;
    do
        type = below(random, 4) == 0 ? PAWN : (PieceType)(PAWN + below(random, GOLD));
    while (hand_count(position->hands[WHITE], type) == 0);
    position->hands[WHITE] -= hand_one(type);
    return type;
}

static void scatter_pieces(Position *position, Square king, Random *random) {
    const int radius = 2 + below(random, 4);
    for (int i = 5 + below(random, 6 * radius); i > 0; i--) {
        const int file = square_file(king) + below(random, 2 * radius + 1) - radius;
        const int rank = square_rank(king) + below(random, 2 * radius + 1) - radius;
        if (file < 0 || file >= FILE_COUNT || rank < 0 || rank >= RANK_COUNT ||
            position->board[square_at(file, rank)] != NO_PIECE)
            continue;
        const PieceType type = take_piece(position, random);
        const bool promoted = type_can_promote(type) && below(random, 4) == 0;
        position->board[square_at(file, rank)] =
            piece_of((Color)below(random, COLOR_COUNT), promoted ? type_promoted(type) : type);
    }
}

// Laid out like a composed problem: no attacking king, and all spare pieces with the defender.
static Position random_composition(Random *random) {
    Position position;
    Error unused;
    do {
        position_clear(&position);
        for (PieceType type = PAWN; type <= GOLD; type++)
            position.hands[WHITE] += hand_one(type) * (Hand)type_count_in_set(type);
        const int rank = min_int(below(random, RANK_COUNT), below(random, 2 * RANK_COUNT));
        const Square king = square_at(below(random, FILE_COUNT), rank);
        position.board[king] = piece_of(WHITE, KING);
        scatter_pieces(&position, king, random);
        for (int i = below(random, 6); i > 0; i--)
            position.hands[BLACK] += hand_one(take_piece(&position, random));
    } while (!position_finish(&position, &unused));
    return position;
}

// The file's mates are made harder by handing one of the attacker's pieces to the defender.
static bool read_near_miss(FILE *file, Random *random, Position *position) {
    char line[sizeof(SfenText)];
    const char *cursor = line;
    Error unused;
    if (!fgets(line, sizeof line, file) || !sfen_read(&cursor, position, &unused))
        return false;
    const PieceType type = (PieceType)(PAWN + below(random, GOLD));
    if (hand_count(position->hands[position->side], type) > 0) {
        position->hands[position->side] -= hand_one(type);
        position->hands[color_other(position->side)] += hand_one(type);
    }
    return position_finish(position, &unused);
}

// Returns how many moves it labelled.
static int print_sample(MateSolver *judge, const Position *position, bool attacking,
                        Random *random) {
    Move moves[MAX_MOVES];
    int count = attacking ? checks_generate(position, moves) : movegen_legal(position, moves);
    int printed = 0;
    printf("%s %s", attacking ? "checks" : "evasions", sfen_of_position(position).text);
    while (count > 0 && printed < MOVES_OF_A_SAMPLE) {
        const int pick = below(random, count);
        const Move move = moves[pick];
        moves[pick] = moves[--count];
        // The solver tries most interposed drops only after a pawn's has failed.
        if (!attacking && move_is_drop(move) && move_dropped_type(move) != PAWN && below(random, 6))
            continue;
        mate_solver_clear(judge);
        const MateResult result = mate_solve(judge, &(MateQuery){.position = position,
                                                                 .want = MATE_WANT_VERDICT,
                                                                 .limits.nodes = QUICK_NODES,
                                                                 .defender_to_move = !attacking,
                                                                 .first_move = move});
        printf(" %s %c", sfen_of_move(move).text, result.verdict == MATE_PROVEN ? '+' : '-');
        printed++;
    }
    putchar('\n');
    return printed;
}

// Stops a search of the problem now and then, and labels the position that it stands on.
static int sample_search(ProverPool *pool, MateSolver *judge, const Position *problem,
                         Random *random) {
    Prover *prover = pool->provers[0];
    prover_pool_clear(pool);
    problem_init(&pool->problem, &(MateQuery){.position = problem});
    prover->context.position = *problem;
    prover_start(prover, NO_SQUARE, PLIES_ANY);
    int labelled = 0;
    for (int i = 0; i < SAMPLES_OF_A_PROBLEM && !prover_advance(prover, NODES_BETWEEN_SAMPLES); i++)
        labelled += print_sample(judge, &prover->context.position,
                                 prover->context.position.side == problem->side, random);
    prover_finish(prover);
    problem_destroy(&pool->problem);
    return labelled;
}

int main(int count, char **arguments) {
    FILE *file = count == 4 ? fopen(arguments[3], "r") : NULL;
    if (count != 3 && !file) {
        fputs("usage: mate-label COUNT SEED [SFEN_FILE]\n", stderr);
        return 2;
    }
    shogi_init();
    Random random = {strtoull(arguments[2], NULL, 10)};
    MateSolver *judge = mate_solver_create(NULL, MATE_MIN_BYTES, 1);
    void *memory = memory_zeroed(TABLE_BYTES, 1);
    ProverPool *pool = memory_zeroed(1, sizeof *pool);
    if (!prover_pool_init(pool, memory, TABLE_BYTES, 1) || !judge)
        memory_exhausted();
    for (long left = strtol(arguments[1], NULL, 10); left > 0;) {
        Position problem;
        if (!file || below(&random, 16) > 0 || !read_near_miss(file, &random, &problem))
            problem = random_composition(&random);
        left -= sample_search(pool, judge, &problem, &random);
    }
    prover_pool_destroy(pool);
    free(pool);
    free(memory);
    mate_solver_destroy(judge);
    return file ? fclose(file) : 0;
}

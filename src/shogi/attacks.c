#include "shogi/attacks.h"

Bitboard single_squares[SQUARE_COUNT + 1];
AttackTables attack_tables;

// As Black sees them. Ranks fall going up the board, and files rise going left.
enum { UP = 1, DOWN, LEFT, RIGHT, UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT, JUMP_LEFT, JUMP_RIGHT };

static const struct {
    int files, ranks;
} offsets[] = {{0, 0},   {0, -1}, {0, 1},  {1, 0},  {-1, 0}, {1, -1},
               {-1, -1}, {1, 1},  {-1, 1}, {1, -2}, {-1, -2}};

enum {
    STRAIGHT = 1 << UP | 1 << DOWN | 1 << LEFT | 1 << RIGHT,
    DIAGONAL = 1 << UP_LEFT | 1 << UP_RIGHT | 1 << DOWN_LEFT | 1 << DOWN_RIGHT,
    LIKE_GOLD = STRAIGHT | 1 << UP_LEFT | 1 << UP_RIGHT,
};

static const struct {
    unsigned steps, slides;
} movement[TYPE_COUNT] = {
    [PAWN] = {1 << UP, 0},
    [LANCE] = {0, 1 << UP},
    [KNIGHT] = {1 << JUMP_LEFT | 1 << JUMP_RIGHT, 0},
    [SILVER] = {1 << UP | DIAGONAL, 0},
    [BISHOP] = {0, DIAGONAL},
    [ROOK] = {0, STRAIGHT},
    [GOLD] = {LIKE_GOLD, 0},
    [KING] = {STRAIGHT | DIAGONAL, 0},
    [TOKIN] = {LIKE_GOLD, 0},
    [PROMOTED_LANCE] = {LIKE_GOLD, 0},
    [PROMOTED_KNIGHT] = {LIKE_GOLD, 0},
    [PROMOTED_SILVER] = {LIKE_GOLD, 0},
    [HORSE] = {STRAIGHT | DIAGONAL, DIAGONAL},
    [DRAGON] = {STRAIGHT | DIAGONAL, STRAIGHT},
};

// The squares reached in one direction, up to and including the first that is in `stops`.
static Bitboard walk(Color color, Square from, int direction, Bitboard stops) {
    const int sign = color == BLACK ? 1 : -1;
    int file = square_file(from);
    int rank = square_rank(from);
    Bitboard reached = 0;
    while (!(reached & stops)) {
        file += sign * offsets[direction].files;
        rank += sign * offsets[direction].ranks;
        if (file < 0 || file >= FILE_COUNT || rank < 0 || rank >= RANK_COUNT)
            break;
        reached |= bitboard_of(square_at(file, rank));
    }
    return reached;
}

static void init_piece(Color color, PieceType type, Square from) {
    Bitboard steps = 0;
    Bitboard slides = 0;
    Bitboard nearby = 0;
    for (int direction = UP; direction <= JUMP_RIGHT; direction++) {
        if (movement[type].steps >> direction & 1)
            steps |= walk(color, from, direction, ALL_SQUARES);
        if (movement[type].slides >> direction & 1)
            slides |= walk(color, from, direction, 0);
        if ((movement[type].steps | movement[type].slides) >> direction & 1)
            nearby |= walk(color, from, direction, ALL_SQUARES);
    }
    attack_tables.steps[piece_of(color, type)][from] = steps;
    attack_tables.on_empty_board[piece_of(color, type)][from] = steps | slides;
    attack_tables.nearby[piece_of(color, type)][from] = nearby;
    if (type <= KING)
        attack_tables.origins[color_other(color)][from].by_mover[type - PAWN] = steps | slides;
}

static void init_rays(Square from) {
    Bitboard *ray = attack_tables.ray[from];
    for (int direction = UP; direction <= DOWN_RIGHT; direction++) {
        ray[direction] = walk(BLACK, from, direction, 0);
        FOR_EACH_SQUARE (to, ray[direction])
            attack_tables.direction[from][to] = (uint8_t)direction;
    }
    attack_tables.file_mates[from] = ray[UP] | ray[DOWN];
    attack_tables.rank[from] = (Rays){ray[LEFT], reverse_bytes(ray[RIGHT])};
    attack_tables.diagonals[from][0] = (Rays){ray[UP_LEFT], reverse_bytes(ray[DOWN_RIGHT])};
    attack_tables.diagonals[from][1] = (Rays){ray[DOWN_LEFT], reverse_bytes(ray[UP_RIGHT])};
}

static void init_castle(Color attacker, Square king) {
    Bitboard *origins = attack_tables.castle_origins[attacker][king].by_mover;
    FOR_EACH_SQUARE (to, attacks_king(king) | attacks_step(color_other(attacker), KNIGHT, king))
        for (int i = 0; i < KING; i++)
            origins[i] |= attack_tables.origins[attacker][to].by_mover[i];
}

static void init_closing_checks(Piece piece) {
    const Square king = SQUARE_COUNT / 2;
    FOR_EACH_SQUARE (from, attacks_king(king)) {
        const Bitboard reach = attack_tables.on_empty_board[piece][from];
        const unsigned check = bitboard_has(reach, king) ? ring_of(king, bitboard_of(from)) : 0;
        const unsigned barred = check | ring_of(king, reach & attacks_king(king));
        for (unsigned flights = 0; flights < RING_SETS; flights++)
            attack_tables.closing_checks[flights][piece] |= flights & ~barred ? 0 : check;
    }
}

void attacks_init(void) {
    for (Square square = 0; square < SQUARE_COUNT; square++)
        single_squares[square] = (Bitboard)1 << square;

    for (Square from = 0; from < SQUARE_COUNT; from++) {
        init_rays(from);
        for (PieceType type = PAWN; type <= DRAGON; type++) {
            init_piece(BLACK, type, from);
            init_piece(WHITE, type, from);
        }
    }

    for (Square king = 0; king < SQUARE_COUNT; king++) {
        init_castle(BLACK, king);
        init_castle(WHITE, king);
    }
    for (int piece = 0; piece < PIECE_COUNT; piece++)
        init_closing_checks((Piece)piece);

    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (unsigned inner = 0; inner < 128; inner++) {
            const Bitboard on_file_1 =
                walk(BLACK, rank, UP, inner << 1) | walk(BLACK, rank, DOWN, inner << 1);
            attack_tables.along_file[rank][inner] = on_file_1 * RANK_A;
        }
    }
}

#include "shogi/position.h"

#include "os/random.h"
#include "os/thread.h"

#include <stdio.h>
#include <string.h>

// Keys are sums of these. Entries for NO_PIECE and NO_TYPE are zero, so that a move that captures
// nothing needs no branch. Bit 0 of a key is the side to move.
static uint64_t square_keys[PIECE_COUNT][SQUARE_COUNT];
static uint64_t hand_keys[PIECE_COUNT];

#define WHITE_TO_MOVE_KEY UINT64_C(0x6a09e667f3bcc909)

// Which entries of Position.movers hold each type.
static const uint8_t mover_of[TYPE_COUNT] = {0,    PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD,
                                             KING, GOLD, GOLD,  GOLD,   GOLD,   BISHOP, ROOK};
static const uint8_t second_mover_of[TYPE_COUNT] = {
    [TOKIN] = TOKIN, [HORSE] = KING, [DRAGON] = KING};

static void fill_tables(void) {
    attacks_init();
    Random random = {0x70c1};
    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= DRAGON; type++) {
            const Piece piece = piece_of(color, type);
            hand_keys[piece] = random_next(&random) << 1;
            for (Square square = 0; square < SQUARE_COUNT; square++)
                square_keys[piece][square] = random_next(&random) << 1;
        }
    }
}

void shogi_init(void) {
    static atomic_int state;
    thread_once(&state, fill_tables);
}

// Adds the piece to its bitboards, or takes it out of them.
static inline void toggle(Position *position, Color color, Piece piece, const Bitboard *squares) {
    const BitboardVector change = bitboard_load(squares);
    bitboard_toggle(&position->by_color[color], change);
    bitboard_toggle(&position->movers[mover_of[piece_type(piece)]], change);
    bitboard_toggle(&position->movers[second_mover_of[piece_type(piece)]], change);
}

// Finds the blockers of a side's king, and returns the sliders that check it.
static inline Bitboard scan_lines_to_king(Position *position, Color color) {
    const Square king = position->kings[color];
    const Bitboard occupied = position_occupied(position);
    Bitboard blockers = 0;
    Bitboard checkers = 0;
    FOR_EACH_SQUARE (sniper, position_snipers(position, color_other(color), king)) {
        const Bitboard between = squares_between(king, sniper) & occupied;
        blockers |= bitboard_has_several(between) ? 0 : between;
        checkers |= between ? 0 : bitboard_of(sniper);
    }
    position->derived.blockers[color] = blockers;
    return checkers;
}

void position_clear(Position *position) {
    memset(position, 0, sizeof *position);
    position->kings[BLACK] = position->kings[WHITE] = NO_SQUARE;
    position->move_number = 1;
}

typedef struct {
    Bitboard squares[PIECE_COUNT];
} PieceSquares;

// No branch depends on what stands on a square: the trainer reads millions of unrelated positions.
static PieceSquares derive(Position *position) {
    PieceSquares pieces = {0};
    uint64_t key = position->side == WHITE ? WHITE_TO_MOVE_KEY : 0;
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        pieces.squares[position->board[square]] |= bitboard_of(square);
        key += square_keys[position->board[square]][square];
    }
    PositionState *derived = &position->derived;
    *derived = (PositionState){.board_key = key};

    memset(position->by_color, 0, sizeof position->by_color);
    memset(position->movers, 0, sizeof position->movers);
    for (Color color = BLACK; color <= WHITE; color++) {
        const Bitboard *by_type = &pieces.squares[piece_of(color, NO_TYPE)];
#pragma GCC unroll 16
        for (PieceType type = PAWN; type <= DRAGON; type++)
            toggle(position, color, piece_of(color, type), &by_type[type]);
        position->kings[color] = by_type[KING] ? (uint8_t)bitboard_first(by_type[KING]) : NO_SQUARE;
    }

    for (Color color = BLACK; color <= WHITE; color++) {
        for (PieceType type = PAWN; type <= GOLD; type++)
            derived->hand_key += hand_keys[piece_of(color, type)] *
                                 (uint64_t)hand_count(position->hands[color], type);
        scan_lines_to_king(position, color);
    }
    derived->checkers =
        position_attackers(position, color_other(position->side), position->kings[position->side],
                           position_occupied(position));
    return pieces;
}

static bool check_side(const PieceSquares *pieces, Color color, Error *error) {
    const Bitboard *by_type = &pieces->squares[piece_of(color, NO_TYPE)];
    if (bitboard_has_several(by_type[KING]))
        return FAIL(error, "%s has more than one king", tr(color_name(color)));
    for (PieceType type = PAWN; type <= KNIGHT; type++) {
        const Bitboard stuck = by_type[type] & bitboard_dead_ends(color, type);
        if (stuck)
            return FAIL(error, "%s's %s on %s can never move", tr(color_name(color)),
                        tr(type_name(type)), square_words(bitboard_first(stuck)).text);
    }
    FOR_EACH_SQUARE (square, by_type[PAWN])
        if (attack_tables.file_mates[square] & by_type[PAWN])
            return FAIL(error, "%s has two pawns on file %d", tr(color_name(color)),
                        square_file(square) + 1);
    return true;
}

// Of both sides, promoted or not, and in hand too.
static int count_of_type(const Position *position, const PieceSquares *pieces, PieceType type) {
    Bitboard on_board = 0;
    int in_hand = 0;
    for (Color color = BLACK; color <= WHITE; color++) {
        on_board |= pieces->squares[piece_of(color, type)];
        on_board |= type == GOLD ? 0 : pieces->squares[piece_of(color, type) + PROMOTION];
        in_hand += hand_count(position->hands[color], type);
    }
    return bitboard_count(on_board) + in_hand;
}

bool position_finish(Position *position, Error *error) {
    const PieceSquares pieces = derive(position);
    if (!check_side(&pieces, BLACK, error) || !check_side(&pieces, WHITE, error))
        return false;
    for (PieceType type = PAWN; type <= GOLD; type++) {
        const int count = count_of_type(position, &pieces, type);
        if (count > 2 * type_count_in_set(type))
            return FAIL(error, "%d %ss are more than the limit of %d", count, tr(type_name(type)),
                        2 * type_count_in_set(type));
    }

    const Color waiting = color_other(position->side);
    if (position_is_attacked(position, position->side, position->kings[waiting],
                             position_occupied(position)))
        return FAIL(error, "%s is in check, but it is %s's turn", tr(color_name(waiting)),
                    tr(color_name(position->side)));
    return true;
}

Position position_with_colors_swapped(const Position *position) {
    Position twin = *position;
    for (Square square = 0; square < SQUARE_COUNT; square++) {
        const Piece piece = position->board[square];
        twin.board[square_seen_by(WHITE, square)] =
            piece ? piece_of(color_other(piece_color(piece)), piece_type(piece)) : NO_PIECE;
    }
    twin.hands[BLACK] = position->hands[WHITE];
    twin.hands[WHITE] = position->hands[BLACK];
    twin.side = color_other(position->side);
    derive(&twin);
    return twin;
}

Position position_mirrored(const Position *position) {
    Position twin = *position;
    for (Square square = 0; square < SQUARE_COUNT; square++)
        twin.board[square_mirrored(square)] = position->board[square];
    derive(&twin);
    return twin;
}

static inline uint64_t turn_key(Color mover) {
    return mover == BLACK ? WHITE_TO_MOVE_KEY : -WHITE_TO_MOVE_KEY;
}

// Kings are never captured, so the promotion bit can simply be cleared.
static inline PieceType type_in_hand(Piece captured) {
    return (PieceType)(captured % PROMOTION);
}

void position_make(Position *position, Move move, Undo *undo) {
    const Color us = position->side;
    const Color them = color_other(us);
    const Square to = move_to(move);
    const Piece captured = position->board[to];
    PositionState *derived = &position->derived;
    undo->derived = *derived;
    undo->captured = captured;

    Piece piece = position_moved_piece(position, move);
    if (move_is_drop(move)) {
        position->hands[us] -= hand_one(piece_type(piece));
        derived->hand_key -= hand_keys[piece];
    } else {
        const Square from = move_from(move);
        toggle(position, us, piece, &single_squares[from]);
        position->board[from] = NO_PIECE;
        derived->board_key -= square_keys[piece][from];
        position->kings[us] = piece_type(piece) == KING ? (uint8_t)to : position->kings[us];
        piece += move_promotes(move) * PROMOTION;
        if (captured != NO_PIECE) {
            toggle(position, them, captured, &single_squares[to]);
            position->hands[us] += hand_one(type_in_hand(captured));
            derived->board_key -= square_keys[captured][to];
            derived->hand_key += hand_keys[piece_of(us, type_in_hand(captured))];
        }
    }
    toggle(position, us, piece, &single_squares[to]);
    position->board[to] = piece;
    derived->board_key += square_keys[piece][to] + turn_key(us);
    position->side = them;
    position->move_number++;

    // Of the pieces that step, only the one that just moved can be giving check.
    const Bitboard stepper =
        attacks_step(them, piece_type(piece), position->kings[them]) & bitboard_of(to);
    derived->checkers = scan_lines_to_king(position, them) | stepper;
    scan_lines_to_king(position, us);
}

void position_unmake(Position *position, Move move, const Undo *undo) {
    const Color them = position->side;
    const Color us = color_other(them);
    const Square to = move_to(move);
    const Piece arrived = position->board[to];
    toggle(position, us, arrived, &single_squares[to]);
    position->board[to] = undo->captured;

    if (move_is_drop(move)) {
        position->hands[us] += hand_one(piece_type(arrived));
    } else {
        const Square from = move_from(move);
        const Piece piece = (Piece)(arrived - move_promotes(move) * PROMOTION);
        toggle(position, us, piece, &single_squares[from]);
        position->board[from] = piece;
        position->kings[us] = piece_type(piece) == KING ? (uint8_t)from : position->kings[us];
        if (undo->captured != NO_PIECE) {
            toggle(position, them, undo->captured, &single_squares[to]);
            position->hands[us] -= hand_one(type_in_hand(undo->captured));
        }
    }
    position->derived = undo->derived;
    position->side = us;
    position->move_number--;
}

void position_play(Position *position, Move move) {
    Undo unused;
    position_make(position, move, &unused);
}

void position_make_null(Position *position) {
    position->derived.board_key += turn_key(position->side);
    position->side = color_other(position->side);
    position->move_number++;
}

void position_unmake_null(Position *position) {
    position->side = color_other(position->side);
    position->derived.board_key -= turn_key(position->side);
    position->move_number--;
}

uint64_t position_key_after(const Position *position, Move move) {
    const Square to = move_to(move);
    const Piece piece = position_moved_piece(position, move);
    const Piece captured = position->board[to];
    const uint64_t source =
        move_is_drop(move) ? hand_keys[piece] : square_keys[piece][move_from(move)];
    return position_key(position) + turn_key(position->side) - source +
           square_keys[piece + move_promotes(move) * PROMOTION][to] - square_keys[captured][to] +
           hand_keys[piece_of(position->side, type_in_hand(captured))];
}

uint64_t position_board_key_after(const Position *position, Move move) {
    const Square to = move_to(move);
    const Piece piece = position_moved_piece(position, move);
    const uint64_t source = move_is_drop(move) ? 0 : square_keys[piece][move_from(move)];
    return position->derived.board_key + turn_key(position->side) - source +
           square_keys[piece + move_promotes(move) * PROMOTION][to] -
           square_keys[position->board[to]][to];
}

bool position_equals(const Position *a, const Position *b) {
    return a->side == b->side && a->hands[BLACK] == b->hands[BLACK] &&
           a->hands[WHITE] == b->hands[WHITE] && memcmp(a->board, b->board, SQUARE_COUNT) == 0;
}

SquareWords square_words(Square square) {
    // Each of these characters takes three bytes.
    static const char files[] = "１２３４５６７８９";
    static const char ranks[] = "一二三四五六七八九";
    SquareWords words;
    if (translator_is_set())
        snprintf(words.text, sizeof words.text, "%.3s%.3s", files + 3 * (size_t)square_file(square),
                 ranks + 3 * (size_t)square_rank(square));
    else
        snprintf(words.text, sizeof words.text, "%d%c", SQUARE_ARGS(square));
    return words;
}

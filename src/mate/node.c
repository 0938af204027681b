#include "mate/node.h"

#include "mate/estimate.h"
#include "shogi/checks.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"

enum { WAITING_UNPROMOTED = 1 };

// The cheapest first: a mate that takes a pawn and does not use it works for every other piece.
static const PieceType drop_order[] = {PAWN, LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK};

// What the mover's hand loses and gains.
static inline Hand hand_spent(Move move) {
    return move_is_drop(move) ? hand_one(move_dropped_type(move)) : 0;
}

static inline Hand hand_gained(const Position *position, Move move) {
    const Piece captured = position->board[move_to(move)];
    return captured == NO_PIECE || move & MOVE_FREE
               ? 0
               : hand_one(type_unpromoted(piece_type(captured)));
}

static inline Hand both_hands(const Position *position) {
    return position->hands[BLACK] + position->hands[WHITE];
}

static MateKey node_key_after(const NodeContext *context, Move move) {
    const Position *position = &context->position;
    const MateProblem *problem = context->problem;
    Hand hand = position->hands[problem->attacker];
    if (position->side == problem->attacker)
        hand += hand_gained(position, move) - hand_spent(move);
    return problem_key(problem, position_board_key_after(position, move), hand,
                       problem_interposition(problem, position->side, move));
}

static inline void look_up(const MateNode *node, const NodeContext *context, MateChild *child) {
    const int limit = node_limit_after(node, child->move);
    const Color mover = context->position.side;
    const int least =
        problem_least_plies(context->problem, color_other(mover),
                            problem_interposition(context->problem, mover, child->move));
    if (limit < least) {
        child->value = value_disproven(HAND_OF_PLENTY, least - 1);
    } else if (UNLIKELY(problem_bars(context->problem, child->key))) {
        child->value = value_disproven(child->key.hand, PLIES_ANY);
    } else if (!mate_path_find_repetition(&context->path, child->key, &child->value)) {
        child->value = proof_table_look_up(context->table, child->key, limit);
        if (child->value.looped)
            mate_path_recall_loop(&context->path, child->key, limit, &child->value);
    }
}

// A child's proof or disproof as it bears on its parent.
static inline ProofValue seen_from_parent(const MateNode *node, const NodeContext *context,
                                          const MateChild *child) {
    ProofValue value = child->value;
    if (node->attacking)
        value.hand = hand_less(value.hand + hand_spent(child->move),
                               hand_gained(&context->position, child->move));
    value.hand = hand_min(value.hand, both_hands(&context->position));
    // The defender must be left the piece that he drops.
    if (!node->attacking && value_is_disproven(&value))
        value.hand = hand_min(value.hand, both_hands(&context->position) - hand_spent(child->move));
    if (value.plies != PLIES_ANY)
        value.plies += child->move & MOVE_FREE ? -1 : 1;
    value.loop = loop_of_parent(value.loop);
    value.move = child->move;
    return value;
}

static inline bool wins(const MateNode *node, const ProofValue *value) {
    return node->attacking ? value_is_proven(value) : value_is_disproven(value);
}

// Of two winning moves the attacker likes the shorter, and the defender the one that holds on more
// lines and for longer.
static inline bool is_better_win(const MateNode *node, const ProofValue *a, const ProofValue *b) {
    if (node->attacking)
        return a->plies != b->plies ? a->plies < b->plies : (b->move & ~a->move & MOVE_FREE) != 0;
    if (a->loop.reach != b->loop.reach)
        return a->loop.reach < b->loop.reach;
    return a->plies > b->plies;
}

static void settle(MateNode *node, const NodeContext *context, ProofValue value) {
    value.work = node->value.work;
    value.met_pawn_ban = node->value.met_pawn_ban;
    value.looped = false;
    // With less in hand this board might be barred, so the proof must not claim to need less.
    if (value_is_proven(&value) && problem_bars(context->problem, (MateKey){node->key.board, 0}))
        value.hand = node->key.hand;
    node->value = value;
}

static void note_loss(MateNode *node, const ProofValue *value) {
    ProofValue *lost = &node->lost;
    if (node->attacking) {
        lost->hand = hand_min(lost->hand, value->hand);
        lost->plies = (int16_t)min_int(lost->plies, value->plies);
        lost->loop = loop_union(lost->loop, value->loop);
    } else {
        lost->hand = hand_max(lost->hand, value->hand);
        // Between equals, a line reads better without an interposition.
        if (value->plies > lost->plies ||
            (value->plies == lost->plies && move_is_drop(lost->move))) {
            lost->plies = value->plies;
            lost->move = value->move;
        }
    }
}

static Bitboard interposing_squares(const Position *position, PieceType type) {
    const Color us = position->side;
    const Bitboard squares = legality_check_answers(position) & ~position_occupied(position) &
                             ~bitboard_dead_ends(us, type);
    return type == PAWN ? squares & bitboard_files_without(position_movers(position, us, PAWN))
                        : squares;
}

// Every move has failed. That says nothing of the drops which the mover would have with a type of
// piece that he lacks, so the result reaches only hands that still leave him without it.
static void settle_as_lost(MateNode *node, const NodeContext *context) {
    const Position *position = &context->position;
    const Hand theirs = position->hands[color_other(position->side)];
    ProofValue value = node->lost;
    for (PieceType type = PAWN; type <= GOLD; type++) {
        if (hand_count(position->hands[position->side], type) > 0 || !hand_count(theirs, type))
            continue;
        if (node->attacking && checks_drop_squares(position, type))
            value.hand &= ~hand_mask(type);
        if (!node->attacking && interposing_squares(position, type))
            value.hand = hand_max(value.hand, theirs & hand_mask(type));
    }
    settle(node, context, value);
}

static Move take_waiting_move(MateChild *child) {
    for (size_t i = 0; i < COUNT_OF(drop_order); i++) {
        if (child->waiting & 1 << drop_order[i]) {
            child->waiting ^= 1 << drop_order[i];
            return move_drop(drop_order[i], move_to(child->move));
        }
    }
    child->waiting = 0;
    return child->move & ~MOVE_PROMOTES;
}

static void start_child(const MateNode *node, const NodeContext *context, MateChild *child,
                        Move move) {
    child->move = move;
    child->key = node_key_after(context, move);
    look_up(node, context, child);
}

// Deals with a child that may be settled, and with those that wait behind it. Returns whether an
// open one is left in its place.
static inline bool resolve(MateNode *node, const NodeContext *context, MateChild *child) {
    for (;;) {
        node->value.met_pawn_ban |= child->value.met_pawn_ban;
        if (value_is_open(&child->value))
            return true;
        const ProofValue value = seen_from_parent(node, context, child);
        if (wins(node, &value)) {
            if (value_is_open(&node->value) || is_better_win(node, &value, &node->value))
                settle(node, context, value);
            return false;
        }
        note_loss(node, &value);
        if (!child->waiting)
            return false;
        start_child(node, context, child, take_waiting_move(child));
    }
}

// Declining to promote is worth a try as soon as the ban on mating by a pawn drop is in play: to
// wait for a disproof of the promotion could take for ever. At the root no move waits, so that the
// best one on record is always seen.
static inline bool is_worth_declining(const NodeContext *context, const MateChild *promotion) {
    return promotion->value.met_pawn_ban || context->path.length == 1;
}

// Resolves the children from `first` on, and gives first numbers to those never searched.
static void resolve_from(MateNode *node, NodeContext *context, int first) {
    int kept = first;
    for (int i = first; i < node->count; i++) {
        MateChild *child = &node->children[i];
        const bool open = resolve(node, context, child);
        if (open && node->attacking && child->waiting && is_worth_declining(context, child)) {
            MateChild *unpromoted = &node->children[node->count++];
            unpromoted->waiting = 0;
            start_child(node, context, unpromoted, take_waiting_move(child));
        }
        if (open && kept++ != i)
            node->children[kept - 1] = *child;
    }
    node->count = kept;
    if (!value_is_open(&node->value))
        return;
    if (node->count == 0)
        settle_as_lost(node, context);
    else
        estimate_children(&context->position, node->attacking, node->children + first,
                          kept - first);
}

void node_absorb(MateNode *node, NodeContext *context, int index) {
    MateChild *child = &node->children[index];
    node->value.met_pawn_ban |= child->value.met_pawn_ban;
    if (value_is_open(&child->value) && !(node->attacking && child->waiting))
        return;
    const MateChild last = node->children[node->count - 1];
    node->children[node->count - 1] = *child;
    if (index != node->count - 1)
        *child = last;
    resolve_from(node, context, node->count - 1);
}

static inline void add_child(MateNode *node, Move move, uint8_t waiting) {
    MateChild *child = &node->children[node->count++];
    child->move = move;
    child->waiting = waiting;
}

// A move that declines a pointless promotion follows its twin in the list.
static void add_board_move(MateNode *node, const Position *position, Move move) {
    if (movegen_is_skipped(position, move)) {
        for (int i = node->count - 1; i >= 0; i--) {
            if (node->children[i].move == (move | MOVE_PROMOTES)) {
                node->children[i].waiting = WAITING_UNPROMOTED;
                return;
            }
        }
    }
    add_child(node, move, 0);
}

// Whether the attacker's check is a free capture of the piece just dropped on `interposed`.
static bool futile_is_free_capture(const Position *position, Square interposed, Move check) {
    const Color attacker = position->side;
    const Square king = position->kings[color_other(attacker)];
    if (move_to(check) != interposed || !on_same_ray(king, interposed, move_from(check)) ||
        !bitboard_has(position_snipers(position, attacker, king), move_from(check)))
        return false;

    Position after = *position;
    position_play(&after, check);
    Move replies[MAX_MOVES];
    const int count = movegen_legal(&after, replies);
    const Bitboard before_drop =
        position_occupied(position) ^ bitboard_of(interposed) ^ bitboard_of(king);
    for (int i = 0; i < count; i++) {
        const Square to = move_to(replies[i]);
        if (to == interposed || (move_from(replies[i]) == king &&
                                 position_is_attacked(position, attacker, to, before_drop)))
            return false;
    }
    return true;
}

static void list_checks(MateNode *node, const Position *position) {
    Move moves[MAX_MOVES];
    const int count = checks_generate(position, moves);
    bool pawn_dropped = false;
    for (int i = 0; i < count; i++) {
        pawn_dropped |= move_from(moves[i]) == DROP_ORIGIN + PAWN;
        // Most nodes of a search with a limit are on its last ply.
        if (node->limit <= 2 && !checks_may_mate(position, moves[i]))
            node->lost.plies = 2;
        else
            add_board_move(node, position, moves[i]);
        if (node->interposed != NO_SQUARE &&
            futile_is_free_capture(position, node->interposed, moves[i]))
            add_child(node, moves[i] | MOVE_FREE, 0);
    }
    if (!pawn_dropped && hand_count(node->key.hand, PAWN) && !position_in_check(position))
        node->value.met_pawn_ban |= checks_drop_squares(position, PAWN) != 0;
}

static void list_evasions(MateNode *node, const Position *position) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    uint8_t drops[SQUARE_COUNT] = {0};
    Bitboard dropped_on = 0;
    for (int i = 0; i < count; i++) {
        if (move_is_drop(moves[i])) {
            drops[move_to(moves[i])] |= 1 << move_dropped_type(moves[i]);
            dropped_on |= bitboard_of(move_to(moves[i]));
        } else {
            add_board_move(node, position, moves[i]);
        }
    }
    FOR_EACH_SQUARE (to, dropped_on) {
        add_child(node, move_drop(PAWN, to), drops[to]);
        MateChild *child = &node->children[node->count - 1];
        child->move = take_waiting_move(child);
    }
}

static bool mates_at_once(MateNode *node, const NodeContext *context) {
    // A free capture may be quicker still.
    if (node->limit < 1 || node->interposed != NO_SQUARE)
        return false;
    const Move move = mate_in_one(&context->position);
    if (move != NO_MOVE)
        settle(node, context, value_proven(hand_spent(move), 1, move));
    return move != NO_MOVE;
}

void node_open(MateNode *node, NodeContext *context) {
    const Position *position = &context->position;
    node->count = 0;
    if (node->attacking) {
        if (node->value.work == 0 && mates_at_once(node, context))
            return;
        node->lost = value_disproven(both_hands(position), PLIES_ANY);
        list_checks(node, position);
    } else {
        node->lost = value_proven(0, 0, NO_MOVE);
        list_evasions(node, position);
    }

    for (int i = 0; i < node->count; i++) {
        node->children[i].key = node_key_after(context, node->children[i].move);
        proof_table_prefetch_head(context->table, node->children[i].key.board);
    }
    for (int i = 0; i < node->count; i++)
        proof_table_prefetch_entry(context->table, node->children[i].key.board);
    for (int i = 0; i < node->count; i++)
        look_up(node, context, &node->children[i]);
    resolve_from(node, context, 0);
}

#include "eval/evaluator.h"

#include "os/thread.h"

#include <string.h>

void eval_init(void) {
    shogi_init();
    static atomic_int state;
    thread_once(&state, features_init);
}

static inline const int16_t *row_of(const Weights *weights, Feature feature) {
    return weights->rows + (size_t)feature * (size_t)weights->lanes;
}

// Sums a view's lanes into `out`, and returns the sum of its piece-square values.
static int32_t sum_view(const Weights *weights, const Kernel *kernel, const View *view,
                        const Feature *features, int count, int16_t *out) {
    Feature seen[2 * MAX_ACTIVE_FEATURES];
    count = features_see(view, features, count, seen);
    const int16_t *rows[2 * MAX_ACTIVE_FEATURES + 1];
    rows[0] = weights->biases;
    int32_t value = 0;
    for (int i = 0; i < count; i++) {
        rows[i + 1] = row_of(weights, seen[i]);
        value += weights->values[seen[i]];
    }
    kernel->sum_rows(out, rows, count + 1, weights->lanes);
    return value;
}

static inline int combine(const Weights *weights, int32_t value_lead, int32_t activation) {
    const int64_t lanes =
        (int64_t)activation * weights->scale / (LANE_UNIT * LANE_UNIT * OUTPUT_UNIT);
    // Each view values every piece, so their difference counts it twice.
    return clamp_int(weights->tempo + value_lead / (2 * VALUE_UNIT) + (int)lanes, -EVAL_LIMIT,
                     EVAL_LIMIT);
}

static inline int16_t *lanes_at(Evaluator *evaluator, int ply, Color color) {
    return evaluator->lanes + (ply * COLOR_COUNT + (int)color) * evaluator->weights.lanes;
}

// Exchanges one real feature for another in the lanes, and returns the change in value.
static inline int32_t exchange(const Evaluator *evaluator, const View *view, Feature added,
                               Feature removed, const int16_t *in, int16_t *out) {
    const Weights *weights = &evaluator->weights;
    const Feature comes[] = {view->plain[added], view->round_king[view->plain[added]]};
    const Feature goes[] = {view->plain[removed], view->round_king[view->plain[removed]]};
    evaluator->kernel->replace_two(
        out, in, (const int16_t *[]){row_of(weights, comes[0]), row_of(weights, comes[1])},
        (const int16_t *[]){row_of(weights, goes[0]), row_of(weights, goes[1])}, weights->lanes);
    return weights->values[comes[0]] + weights->values[comes[1]] - weights->values[goes[0]] -
           weights->values[goes[1]];
}

// The features that differ between two positions with the same pieces, which pair off.
typedef struct {
    Feature added[MAX_ACTIVE_FEATURES], removed[MAX_ACTIVE_FEATURES];
    int added_count, removed_count;
} Difference;

static inline void compare_boards(const uint64_t *before, const uint64_t *now,
                                  Difference *difference) {
    const Piece *old_pieces = (const Piece *)before;
    const Piece *new_pieces = (const Piece *)now;
    // Adding 127 sets the top bit of each byte that differs, and the product gathers those bits.
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bytes must lie as bits do");
    Bitboard changed = 0;
    for (int word = 0; word < BOARD_WORDS; word++) {
        const uint64_t tops =
            ((before[word] ^ now[word]) + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080;
        changed |= (Bitboard)(tops * 0x0002040810204081 >> 56) << 8 * word;
    }
    FOR_EACH_SQUARE (square, changed) {
        difference->removed[difference->removed_count] =
            feature_on_board(old_pieces[square], square);
        difference->removed_count += old_pieces[square] != NO_PIECE;
        difference->added[difference->added_count] = feature_on_board(new_pieces[square], square);
        difference->added_count += new_pieces[square] != NO_PIECE;
    }
}

static inline void compare_hands(Color color, Hand before, Hand now, Difference *difference) {
    for (Hand left = before ^ now; left;) {
        const PieceType type = (PieceType)(__builtin_ctzll(left) / 8);
        left &= ~(0xff * hand_one(type));
        for (int copy = hand_count(before, type); copy < hand_count(now, type); copy++)
            difference->added[difference->added_count++] = feature_in_hand(color, type, copy);
        for (int copy = hand_count(now, type); copy < hand_count(before, type); copy++)
            difference->removed[difference->removed_count++] = feature_in_hand(color, type, copy);
    }
}

static void refresh(Evaluator *evaluator, const Position *position, Color color) {
    EvalPly *now = &evaluator->plies[evaluator->ply];
    const View *view = now->views[color];
    const int choice = COLOR_COUNT * position->kings[color] + (int)color;
    LastVisit *visit = &evaluator->visits[choice];
    int16_t *lanes = evaluator->visit_lanes + choice * evaluator->weights.lanes;
    uint64_t board[BOARD_WORDS] = {0};
    memcpy(board, position->board, SQUARE_COUNT);

    if (visit->is_summed) {
        Difference difference;
        difference.added_count = difference.removed_count = 0;
        compare_boards(visit->board, board, &difference);
        for (Color owner = BLACK; owner <= WHITE; owner++)
            compare_hands(owner, visit->hands[owner], position->hands[owner], &difference);
        for (int i = 0; i < min_int(difference.added_count, difference.removed_count); i++)
            visit->value +=
                exchange(evaluator, view, difference.added[i], difference.removed[i], lanes, lanes);
    } else {
        Feature features[MAX_ACTIVE_FEATURES];
        const int count = features_list(position, features);
        visit->value =
            sum_view(&evaluator->weights, evaluator->kernel, view, features, count, lanes);
    }
    memcpy(visit->board, board, sizeof board);
    memcpy(visit->hands, position->hands, sizeof visit->hands);
    visit->is_summed = true;

    evaluator->kernel->sum_rows(lanes_at(evaluator, evaluator->ply, color),
                                &(const int16_t *){lanes}, 1, evaluator->weights.lanes);
    now->values[color] = visit->value;
    now->summed[color] = true;
}

void evaluator_start(Evaluator *evaluator, const Weights *weights, const Kernel *kernel,
                     const Position *position) {
    evaluator->weights = *weights;
    evaluator->kernel = kernel;
    evaluator->ply = 0;
    for (int i = 0; i < KING_CHOICES; i++)
        evaluator->visits[i].is_summed = false;
    for (Color color = BLACK; color <= WHITE; color++) {
        evaluator->plies[0].views[color] = features_view(color, position->kings[color]);
        refresh(evaluator, position, color);
    }
}

static inline void apply_change(Evaluator *evaluator, int ply, Color color) {
    EvalPly *now = &evaluator->plies[ply];
    const View *view = now->views[color];
    int16_t *out = lanes_at(evaluator, ply, color);
    now->values[color] =
        now[-1].values[color] + exchange(evaluator, view, now->added[0], now->removed[0],
                                         lanes_at(evaluator, ply - 1, color), out);
    if (now->captures)
        now->values[color] += exchange(evaluator, view, now->added[1], now->removed[1], out, out);
    now->summed[color] = true;
}

static inline void catch_up(Evaluator *evaluator, const Position *position, Color color) {
    const EvalPly *plies = evaluator->plies;
    int ply = evaluator->ply;
    for (; !plies[ply].summed[color]; ply--) {
        if (UNLIKELY(plies[ply].views[color] != plies[ply - 1].views[color])) {
            refresh(evaluator, position, color);
            return;
        }
    }
    while (ply < evaluator->ply)
        apply_change(evaluator, ++ply, color);
}

int evaluator_score(Evaluator *evaluator, const Position *position) {
    catch_up(evaluator, position, BLACK);
    catch_up(evaluator, position, WHITE);
    const Color us = position->side;
    const Color them = color_other(us);
    const Weights *weights = &evaluator->weights;
    const EvalPly *now = &evaluator->plies[evaluator->ply];
    return combine(weights, now->values[us] - now->values[them],
                   evaluator->kernel->activate(lanes_at(evaluator, evaluator->ply, us),
                                               lanes_at(evaluator, evaluator->ply, them),
                                               weights->output, weights->lanes));
}

int eval_without(const Weights *weights, const Position *position, Feature missing) {
    Feature features[MAX_ACTIVE_FEATURES];
    int count = features_list(position, features);
    for (int i = 0; i < count; i++) {
        if (features[i] == missing) {
            features[i] = features[--count];
            break;
        }
    }
    _Alignas(CACHE_LINE) int16_t lanes[COLOR_COUNT][MAX_LANES];
    int32_t values[COLOR_COUNT];
    for (Color color = BLACK; color <= WHITE; color++)
        values[color] =
            sum_view(weights, &kernel_portable, features_view(color, position->kings[color]),
                     features, count, lanes[color]);
    const Color us = position->side;
    const Color them = color_other(us);
    return combine(
        weights, values[us] - values[them],
        kernel_portable.activate(lanes[us], lanes[them], weights->output, weights->lanes));
}

int eval_position(const Weights *weights, const Position *position) {
    return eval_without(weights, position, NO_FEATURE);
}

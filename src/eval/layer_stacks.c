#include "eval/layer_stacks.h"

#include <math.h>
#include <stdio.h>

// A hand's bucket has a bit for each group of types that it holds, or else goes by its points.
static const struct {
    const char *name;
    int buckets;            // of one hand
    uint8_t bits[GOLD + 1]; // for -, pawn, lance, knight, silver, bishop, rook, gold
    bool by_points;
} hand_rules[] = {
    {"", 1, {0}, false},
    {"hand4", 2, {0, 0, 0, 0, 0, 1, 0, 0}, false},
    {"hand16", 4, {0, 1, 0, 0, 0, 2, 0, 0}, false},
    {"hand64", 8, {0, 1, 1, 1, 2, 4, 2, 2}, false},
    {"hand64z", 8, {0, 1, 2, 2, 3, 5, 5, 3}, true},
    {"hand256", 16, {0, 1, 1, 1, 2, 4, 8, 2}, false},
    {"hand1024", 32, {0, 1, 2, 2, 4, 8, 16, 4}, false},
};

// A king's bucket is that of its rank, and on the last ranks also goes by its file.
static const struct {
    const char *name;
    int buckets; // of one king
    uint8_t by_rank[RANK_COUNT];
    int first_split_rank, files_per_bucket;
} king_rules[] = {
    {"", 1, {0}, RANK_COUNT, 1},
    {"k3k3", 3, {0, 0, 0, 1, 1, 1, 2, 2, 2}, RANK_COUNT, 1},
    {"k9k9", 9, {0, 1, 2, 3, 4, 5, 6, 7, 8}, RANK_COUNT, 1},
    {"k9k9z", 9, {0, 0, 0, 1, 1, 1, 2, 3, 6}, 7, 3},
    {"k13k13z", 13, {0, 1, 2, 3, 4, 5, 6, 7, 10}, 7, 3},
    {"k21k21", 21, {0, 0, 0, 1, 1, 1, 2, 3, 12}, 7, 1},
    {"k29k29", 29, {0, 0, 0, 1, 1, 1, 2, 11, 20}, 6, 1},
};

// The last two have a ninth stack: one leaves it unused, one keeps it for two entering kings.
static const struct {
    const char *name;
    int buckets, stacks;
    bool knows_entering;
} progress_rules[] = {
    {"", 1, 1, false},
    {"progress2", 2, 2, false},
    {"progress3", 3, 3, false},
    {"progress4", 4, 4, false},
    {"progress8", 8, 8, false},
    {"progress16", 16, 16, false},
    {"progress32", 32, 32, false},
    {"progress8kpabs", 8, 9, false},
    {"progress8ek", 8, 9, true},
};

static bool take_if_named(int *choice, size_t index, const char *name, StringView part) {
    if (*choice != 0 || !view_is_any_case(part, name))
        return false;
    *choice = (int)index;
    return true;
}

bool stack_rule_add(StackRule *rule, StringView part) {
    bool taken = false;
    for (size_t i = 1; i < COUNT_OF(hand_rules); i++)
        taken |= take_if_named(&rule->hands, i, hand_rules[i].name, part);
    for (size_t i = 1; i < COUNT_OF(king_rules); i++)
        taken |= take_if_named(&rule->kings, i, king_rules[i].name, part);
    for (size_t i = 1; i < COUNT_OF(progress_rules); i++)
        taken |= take_if_named(&rule->progress, i, progress_rules[i].name, part);
    return taken;
}

StackRuleName stack_rule_name(StackRule rule) {
    StackRuleName name;
    snprintf(name.text, sizeof name.text, "%s%s%s%s%s", hand_rules[rule.hands].name,
             rule.hands && rule.kings ? "_" : "", king_rules[rule.kings].name,
             (rule.hands || rule.kings) && rule.progress ? "_" : "",
             progress_rules[rule.progress].name);
    return name;
}

bool stack_rule_next(StackRule *rule) {
    return (rule->kings = (rule->kings + 1) % (int)COUNT_OF(king_rules)) ||
           (rule->hands = (rule->hands + 1) % (int)COUNT_OF(hand_rules)) ||
           (rule->progress = (rule->progress + 1) % (int)COUNT_OF(progress_rules));
}

bool stack_rule_needs_progress_file(StackRule rule) {
    return progress_rules[rule.progress].stacks > progress_rules[rule.progress].buckets;
}

bool stack_rule_fits(StackRule rule, int64_t stacks) {
    const int64_t each_side = hand_rules[rule.hands].buckets * king_rules[rule.kings].buckets;
    return stacks == each_side * each_side * progress_rules[rule.progress].stacks &&
           (each_side == 1 || !stack_rule_needs_progress_file(rule));
}

void game_progress_init(GameProgress *progress, StackRule rule) {
    feature_map_init(&progress->map, FEATURES_HALFKP);
    // Progress is first rounded down to 256ths, then shared out among the buckets.
    const int buckets = progress_rules[rule.progress].buckets;
    for (int bucket = 1; bucket < buckets; bucket++) {
        const int first = (256 * bucket + buckets - 1) / buckets;
        progress->thresholds[bucket] = (int32_t)lround(log(first / (256.0 - first)) * 65536);
    }
}

static int hand_bucket(int rule, Hand hand) {
    int bits = 0;
    int points = 0;
    for (PieceType type = PAWN; type <= GOLD; type++) {
        bits |= hand_count(hand, type) > 0 ? hand_rules[rule].bits[type] : 0;
        points += hand_count(hand, type) * hand_rules[rule].bits[type];
    }
    return hand_rules[rule].by_points ? min_int((points + 3) / 4, 7) : bits;
}

// As its owner sees it. A missing king counts as one that has not moved.
static Square king_of(const Position *position, Color color) {
    return position->kings[color] == NO_SQUARE ? square_at(FILE_COUNT / 2, RANK_COUNT - 1)
                                               : square_seen_by(color, position->kings[color]);
}

static int king_bucket(int rule, Square king) {
    const int rank = square_rank(king);
    return king_rules[rule].by_rank[rank] +
           (rank >= king_rules[rule].first_split_rank
                ? square_file(king) / king_rules[rule].files_per_bucket
                : 0);
}

static int progress_bucket(int rule, const GameProgress *progress, const Position *position) {
    const int buckets = progress_rules[rule].buckets;
    if (progress_rules[rule].knows_entering &&
        square_rank(king_of(position, BLACK)) <= RANK_COUNT / 2 &&
        square_rank(king_of(position, WHITE)) <= RANK_COUNT / 2)
        return buckets;

    const Placement placement = placement_of(position);
    FeatureDifference all;
    placement_compare(&(Placement){0}, &placement, &all);
    const int64_t out_of_play = position_pieces_out_of_play(position);
    int64_t sum = progress->bias;
    for (Color color = BLACK; color <= WHITE; color++) {
        const Perspective *perspective = progress->map.by_king[color][position->kings[color]];
        const int32_t *weights = progress->weights + perspective->first_row;
        sum += out_of_play * weights[0];
        for (int i = 0; i < all.added_count; i++)
            if (perspective->plain[all.added[i]] != NO_FEATURE)
                sum += weights[perspective->plain[all.added[i]]];
    }
    int bucket = 0;
    for (int i = 1; i < buckets; i++)
        bucket += sum >= progress->thresholds[i];
    return bucket;
}

int stack_rule_choose(StackRule rule, const GameProgress *progress, const Position *position) {
    const Color sides[] = {position->side, color_other(position->side)};
    int stack = 0;
    for (int i = 0; i < COLOR_COUNT && rule.hands; i++)
        stack = stack * hand_rules[rule.hands].buckets +
                hand_bucket(rule.hands, position->hands[sides[i]]);
    for (int i = 0; i < COLOR_COUNT && rule.kings; i++)
        stack = stack * king_rules[rule.kings].buckets +
                king_bucket(rule.kings, king_of(position, sides[i]));
    return rule.progress ? stack * progress_rules[rule.progress].stacks +
                               progress_bucket(rule.progress, progress, position)
                         : stack;
}

// How a network with several stacks of layers chooses one: by the hands, the kings' squares and the
// progress of the game. The names are YaneuraOu's.
#pragma once

#include "eval/feature.h"
#include "os/text.h"

enum { MAX_PROGRESS_BUCKETS = 32, PROGRESS_WEIGHTS = SQUARE_COUNT * BONA_PIECES };

// Each is a place in a table of ways to choose. {0} has one stack.
typedef struct {
    int hands, kings, progress;
} StackRule;

// A logistic model over HalfKP features, in 1/65536 of a logit.
typedef struct {
    int32_t bias;
    int32_t weights[PROGRESS_WEIGHTS];
    int32_t thresholds[MAX_PROGRESS_BUCKETS]; // at which each further bucket starts
    FeatureMap map;
} GameProgress;

// Fills in all but the bias and the weights.
void game_progress_init(GameProgress *progress, StackRule rule);

// Adds a part of a rule's name, such as "k3k3". False if it is none, or a second of its kind.
bool stack_rule_add(StackRule *rule, StringView part);

typedef struct {
    char text[48];
} StackRuleName;

// Such as "hand4_k3k3". Empty for one stack.
StackRuleName stack_rule_name(StackRule rule);

// Steps through all rules, from {0}. False after the last.
bool stack_rule_next(StackRule *rule);

// Whether a file with this many stacks can have the rule.
bool stack_rule_fits(StackRule rule, int64_t stacks);

// Whether the rule is one of those that released networks keep in a progress.bin.
bool stack_rule_needs_progress_file(StackRule rule);

// `progress` may be NULL if the rule does not ask for it.
int stack_rule_choose(StackRule rule, const GameProgress *progress, const Position *position);

// Simulated players of known strength. Measured rates go to the log as TAP comments.
#include "match/statistics.h"
#include "os/random.h"
#include "support/check.h"

#include <math.h>

// Games are drawn around the point where the players are level, and each opening favours a colour.
typedef struct {
    const char *name;
    double draw_elo, opening_elo;
} Conditions;

static const Conditions conditions[] = {
    {"few draws", 10, 30}, {"lopsided openings", 10, 300}, {"many draws", 250, 60}};

// The chances of each score in a pair.
typedef struct {
    double of[PAIR_SCORES];
} Odds;

static double logistic(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

static double game_chance(Conditions under, double lead, int half_points) {
    const double win = logistic(lead - under.draw_elo);
    const double loss = logistic(-lead - under.draw_elo);
    return half_points == 2 ? win : half_points == 0 ? loss : 1 - win - loss;
}

static Odds odds_of(Conditions under, double lead) {
    Odds odds = {0};
    for (int first = 0; first <= 2; first++)
        for (int second = 0; second <= 2; second++)
            odds.of[first + second] += game_chance(under, lead + under.opening_elo, first) *
                                       game_chance(under, lead - under.opening_elo, second);
    return odds;
}

static double true_elo(Odds odds, SprtModel model) {
    double mean = 0;
    double square = 0;
    for (int i = 0; i < PAIR_SCORES; i++) {
        mean += odds.of[i] * i / 4;
        square += odds.of[i] * i * i / 16;
    }
    if (model == SPRT_LOGISTIC)
        return -400 * log10(1 / mean - 1);
    return (mean - 0.5) / sqrt(2 * (square - mean * mean)) * 800 / log(10);
}

static Odds odds_for_elo(Conditions under, SprtModel model, double elo) {
    double lead = 0;
    for (int halvings = 0; halvings < 50; halvings++)
        lead += ldexp(true_elo(odds_of(under, lead), model) < elo ? 512 : -512, -halvings);
    return odds_of(under, lead);
}

static void play_pair(const Odds *odds, Random *random, Pentanomial *pairs) {
    double luck = random_fraction(random);
    int score = 0;
    for (; score < PAIR_SCORES - 1 && luck >= odds->of[score]; score++)
        luck -= odds->of[score];
    pairs->counts[score]++;
}

static double coverage(Conditions under, double elo, int pair_count, Random *random) {
    const int matches = 4000;
    const Odds odds = odds_for_elo(under, SPRT_LOGISTIC, elo);
    int covered = 0;
    for (int match = 0; match < matches; match++) {
        Pentanomial pairs = {0};
        for (int i = 0; i < pair_count; i++)
            play_pair(&odds, random, &pairs);
        const Rating rating = rating_of(&pairs);
        covered += fabs(rating.elo - elo) <= rating.error;
    }
    return (double)covered / matches;
}

TEST(the_interval_holds_the_true_elo_95_times_in_100) {
    static const double strengths[] = {0, 30, -150, 350};
    // A short match has so few possible scores that no interval can hit 95% exactly.
    static const struct {
        int pairs;
        double most;
    } lengths[] = {{10, 1}, {50, 0.98}, {500, 0.965}};
    Random random = {1};
    for (size_t length = 0; length < COUNT_OF(lengths); length++) {
        double least = 1;
        double most = 0;
        for (size_t i = 0; i < COUNT_OF(conditions) * COUNT_OF(strengths); i++) {
            const double share =
                coverage(conditions[i % COUNT_OF(conditions)], strengths[i / COUNT_OF(conditions)],
                         lengths[length].pairs, &random);
            least = fmin(least, share);
            most = fmax(most, share);
        }
        printf("# coverage at %d pairs: %.1f%% to %.1f%%\n", lengths[length].pairs, 100 * least,
               100 * most);
        CHECK(least >= 0.935 && most <= lengths[length].most);
    }
}

TEST(a_long_match_has_the_textbook_figures) {
    // The mean is 0.55 and the variance 0.0725.
    const Rating rating = rating_of(&(Pentanomial){{1000, 1000, 4000, 3000, 1000}});
    const double spread = 1.96 * sqrt(0.0725 / 10000);
    const double half_width =
        200 * (log10(1 / (0.55 - spread) - 1) - log10(1 / (0.55 + spread) - 1));
    CHECK(fabs(rating.elo - 34.860) < 0.001);
    CHECK(fabs(rating.error - half_width) < 0.01);
}

TEST(a_few_pairs_that_agree_claim_no_certainty) {
    CHECK(rating_of(&(Pentanomial){{0, 0, 2, 0, 0}}).error > 150);
    const Rating sweep = rating_of(&(Pentanomial){{0, 0, 0, 0, 10}});
    const Rating rout = rating_of(&(Pentanomial){{10, 0, 0, 0, 0}});
    CHECK(fabs(sweep.elo - 400 * log10(39)) < 1e-6 && fabs(sweep.elo + rout.elo) < 1e-6);
    CHECK(sweep.error > 300 && sweep.error < sweep.elo && sweep.superiority > 0.999);
}

static double error_rate(const Sprt *sprt, Conditions under, bool h1_is_true, Random *random) {
    const int tests = 1000;
    const Odds odds = odds_for_elo(under, sprt->model, h1_is_true ? sprt->elo1 : sprt->elo0);
    int errors = 0;
    for (int test = 0; test < tests; test++) {
        Pentanomial pairs = {0};
        SprtDecision decision = SPRT_UNDECIDED;
        while (decision == SPRT_UNDECIDED) {
            play_pair(&odds, random, &pairs);
            decision = sprt_decide(sprt, sprt_llr(sprt, &pairs));
        }
        errors += (decision == SPRT_ACCEPTS_H1) != h1_is_true;
    }
    return (double)errors / tests;
}

TEST(the_sprt_errs_as_often_as_alpha_and_beta_say) {
    Random random = {2};
    for (SprtModel model = SPRT_NORMALIZED; model <= SPRT_LOGISTIC; model++) {
        const Sprt sprt = {model, -10, 50, .alpha = 0.05, .beta = 0.1};
        double alpha = 0;
        double beta = 0;
        for (size_t i = 0; i < COUNT_OF(conditions); i++) {
            alpha += error_rate(&sprt, conditions[i], false, &random) / 3;
            beta += error_rate(&sprt, conditions[i], true, &random) / 3;
        }
        printf("# %s SPRT: alpha %.1f%% of 5, beta %.1f%% of 10\n", sprt_model_name(model),
               100 * alpha, 100 * beta);
        // A test oversteps its bound with its last pair, and so errs a little less than it may.
        CHECK(alpha > 0.03 && alpha < 0.058);
        CHECK(beta > 0.07 && beta < 0.11);
    }
}

TEST(the_llr_of_a_long_match_is_near_the_normal_approximation) {
    const Pentanomial pairs = {{1000, 2300, 3000, 2500, 1200}};
    const double mean = 0.515;
    const double variance = 0.085 - 0.015 * 0.015;
    const double h1 = logistic(5);
    const double logistic_llr = 10000 * (h1 - 0.5) * (2 * mean - 0.5 - h1) / (2 * variance);
    CHECK(fabs(sprt_llr(&(Sprt){SPRT_LOGISTIC, 0, 5, 0.05, 0.05}, &pairs) / logistic_llr - 1) <
          0.01);

    const double seen = (mean - 0.5) / sqrt(variance);
    const double sought = 5 * sqrt(2) * log(10) / 800;
    const double normalized_llr = 10000 * sought * (2 * seen - sought) / 2;
    CHECK(fabs(sprt_llr(&(Sprt){SPRT_NORMALIZED, 0, 5, 0.05, 0.05}, &pairs) / normalized_llr - 1) <
          0.01);
}

TEST(the_llr_is_sound_for_any_counts) {
    Random random = {3};
    for (int trial = 0; trial < 20000; trial++) {
        Pentanomial pairs = {0};
        Pentanomial mirrored = {0};
        for (int i = 0; i < PAIR_SCORES; i++)
            if (random_below(&random, 2))
                mirrored.counts[PAIR_SCORES - 1 - i] = pairs.counts[i] =
                    (int64_t)pow(1e6, random_fraction(&random));
        const double reach = SPRT_ELO_LIMIT * random_fraction(&random);
        const Sprt sprt = {SPRT_NORMALIZED + trial % 2, -reach, reach, 0.05, 0.05};
        const double llr = sprt_llr(&sprt, &pairs);
        const int64_t *counts = pairs.counts;
        const double count = (double)pentanomial_pairs(&pairs);
        const bool never_behind = counts[0] + counts[1] == 0 && counts[3] + counts[4] > 0;
        CHECK_THAT(fabs(llr + sprt_llr(&sprt, &mirrored)) <= 1e-4 * count &&
                       (!never_behind || llr > 0),
                   "trial %d: LLR %g at %g Elo for %d %d %d %d %d", trial, llr, reach,
                   (int)counts[0], (int)counts[1], (int)counts[2], (int)counts[3], (int)counts[4]);
    }
}

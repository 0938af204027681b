#include "match/statistics.h"

#include <math.h>

#define ELO_PER_LOGIT (400 / log(10))
#define NORMAL_95 1.959963984540054

// A pair's score as a fraction of its two points.
static const double scores[PAIR_SCORES] = {0, 0.25, 0.5, 0.75, 1};

// Weights that add up to 1.
typedef struct {
    double of[PAIR_SCORES];
} Distribution;

int64_t pentanomial_pairs(const Pentanomial *pairs) {
    int64_t total = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        total += pairs->counts[i];
    return total;
}

// A score that has not been seen counts as `floor` pairs.
static Distribution observed(const Pentanomial *pairs, double floor) {
    Distribution shares;
    double total = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        total += shares.of[i] = fmax((double)pairs->counts[i], floor);
    for (int i = 0; i < PAIR_SCORES; i++)
        shares.of[i] /= total;
    return shares;
}

static double mean_of(const Distribution *shares) {
    double mean = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        mean += shares->of[i] * scores[i];
    return mean;
}

static double variance_of(const Distribution *shares) {
    const double mean = mean_of(shares);
    double variance = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        variance += shares->of[i] * (scores[i] - mean) * (scores[i] - mean);
    return variance;
}

// This is Wilson's interval, which is symmetric in Elo, for the number of coin tosses that would be
// as informative as the pairs. With many pairs it is the usual normal interval.
Rating rating_of(const Pentanomial *pairs) {
    const double count = (double)pentanomial_pairs(pairs);
    const Distribution shares = observed(pairs, 0);
    const double half_point = 0.25 / count;
    const double mean = fmin(fmax(mean_of(&shares), half_point), 1 - half_point);
    const double coin_variance = mean * (1 - mean);

    // A few pairs may happen to agree, so their spread starts from that of independent, decisive
    // games, which is half a coin's.
    const double prior_pairs = 4;
    const bool swept = pairs->counts[0] == count || pairs->counts[PAIR_SCORES - 1] == count;
    const double spread = swept ? 0.5
                                : (count * variance_of(&shares) / coin_variance + prior_pairs / 2) /
                                      (count - 1 + prior_pairs);
    const double tosses = count / spread;
    return (Rating){
        .elo = ELO_PER_LOGIT * log(mean / (1 - mean)),
        .error = ELO_PER_LOGIT * 2 * asinh(NORMAL_95 / (2 * sqrt(tosses * coin_variance))),
        .superiority = erfc((0.5 - mean) * sqrt(2 * tosses)) / 2,
    };
}

// The distribution that makes `seen` most likely, among those under which `values` average 0. It is
// seen / (1 + slope * value), for the one slope that meets that condition.
static Distribution likeliest(const Distribution *seen, const double values[PAIR_SCORES]) {
    double low = -1e9;
    double high = 1e9;
    for (int i = 0; i < PAIR_SCORES; i++) {
        if (values[i] > 0)
            low = fmax(low, -1 / values[i]);
        else if (values[i] < 0)
            high = fmin(high, -1 / values[i]);
    }
    // Newton's method, which bisects whenever it would leave the bracket.
    Distribution fit;
    double slope = 0;
    for (int step = 0; step < 100; step++) {
        double average = 0;
        double steepness = 0;
        for (int i = 0; i < PAIR_SCORES; i++) {
            const double factor = 1 / (1 + slope * values[i]);
            fit.of[i] = seen->of[i] * factor;
            average += fit.of[i] * values[i];
            steepness += fit.of[i] * values[i] * values[i] * factor;
        }
        const double next = slope + average / steepness;
        if (fabs(average) < 1e-13 || next == slope)
            break;
        *(average > 0 ? &low : &high) = slope;
        slope = next > low && next < high ? next : (low + high) / 2;
    }
    return fit;
}

static Distribution likeliest_logistic(const Distribution *seen, double elo) {
    const double mean = 1 / (1 + exp(-elo / ELO_PER_LOGIT));
    double values[PAIR_SCORES];
    for (int i = 0; i < PAIR_SCORES; i++)
        values[i] = scores[i] - mean;
    return likeliest(seen, values);
}

// Normalized Elo fixes (mean - 1/2) / deviation. That is not linear in the weights, so we fit its
// tangent at the present guess until the guess stands still (Van den Bergh's method).
static Distribution likeliest_normalized(const Distribution *seen, double elo) {
    const double ratio = elo * sqrt(2) / (2 * ELO_PER_LOGIT);
    Distribution fit = {{0.2, 0.2, 0.2, 0.2, 0.2}};
    double change = 1;
    for (int step = 0; step < 100 && change > 1e-10; step++) {
        const double mean = mean_of(&fit);
        const double deviation = sqrt(variance_of(&fit));
        double values[PAIR_SCORES];
        for (int i = 0; i < PAIR_SCORES; i++) {
            const double distance = (scores[i] - mean) / deviation;
            values[i] = scores[i] - 0.5 - ratio * deviation * (1 + distance * distance) / 2;
        }
        const Distribution next = likeliest(seen, values);
        change = 0;
        for (int i = 0; i < PAIR_SCORES; i++)
            change += fabs(next.of[i] - fit.of[i]);
        fit = next;
    }
    return fit;
}

double sprt_llr(const Sprt *sprt, const Pentanomial *pairs) {
    const Distribution seen = observed(pairs, 1e-3);
    Distribution (*const fit)(const Distribution *, double) =
        sprt->model == SPRT_LOGISTIC ? likeliest_logistic : likeliest_normalized;
    const Distribution h0 = fit(&seen, sprt->elo0);
    const Distribution h1 = fit(&seen, sprt->elo1);
    double llr = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        llr += seen.of[i] * log(h1.of[i] / h0.of[i]);
    return llr * (double)pentanomial_pairs(pairs);
}

double sprt_lower_bound(const Sprt *sprt) {
    return log(sprt->beta / (1 - sprt->alpha));
}

double sprt_upper_bound(const Sprt *sprt) {
    return log((1 - sprt->beta) / sprt->alpha);
}

SprtDecision sprt_decide(const Sprt *sprt, double llr) {
    if (llr >= sprt_upper_bound(sprt))
        return SPRT_ACCEPTS_H1;
    return llr <= sprt_lower_bound(sprt) ? SPRT_ACCEPTS_H0 : SPRT_UNDECIDED;
}

const char *sprt_model_name(SprtModel model) {
    return model == SPRT_LOGISTIC ? "logistic" : "normalized";
}

bool sprt_is_valid(const Sprt *sprt) {
    return sprt->elo0 >= -SPRT_ELO_LIMIT && sprt->elo0 < sprt->elo1 &&
           sprt->elo1 <= SPRT_ELO_LIMIT && sprt->alpha > 0 && sprt->alpha < 0.5 && sprt->beta > 0 &&
           sprt->beta < 0.5;
}

#include "shogi/score.h"

#include <math.h>
#include <stdio.h>

Score score_of_winner(Color winner) {
    return (Score){.value = winner == BLACK ? SCORE_WON : winner == WHITE ? -SCORE_WON : 0};
}

Score score_a_ply_earlier(Score score) {
    score.plies += score_is_decisive(score) && score.plies != UNKNOWN_PLIES;
    return score;
}

int score_mate(Score score) {
    return max_int(score.plies, 0) * (score.value > 0 ? 1 : -1);
}

double score_win_rate(Score score, Color color, double scale) {
    if (score_is_decisive(score))
        return score_is_won_by(score, color) ? 100 : 0;
    return 100 / (1 + exp(-score_for(score, color) / scale));
}

ScoreText score_text(Score score) {
    ScoreText shown = {"0"};
    const char sign = score.value > 0 ? '+' : '-';
    if (score.plies > 0)
        snprintf(shown.text, sizeof shown.text, "%cM%d", sign, score.plies);
    else if (score_is_decisive(score))
        snprintf(shown.text, sizeof shown.text, "%cM", sign);
    else if (score.value != 0)
        snprintf(shown.text, sizeof shown.text, "%+d", score.value);
    return shown;
}

#include "csa/ending.h"

#include <string.h>

static const struct {
    const char *line;
    FinishReason reason;
    bool draws;
} reasons[] = {
    {"#RESIGN", FINISH_RESIGNATION, false},
    {"#TIME_UP", FINISH_TIMEOUT, false},
    {"#ILLEGAL_MOVE", FINISH_FOUL, false},
    {"#ILLEGAL_ACTION", FINISH_FOUL, false},
    {"#OUTE_SENNICHITE", FINISH_PERPETUAL_CHECK, false},
    {"#JISHOGI", FINISH_DECLARATION, false},
    {"#SENNICHITE", FINISH_REPETITION, true},
    {"#MAX_MOVES", FINISH_MOVE_LIMIT, true},
};

// The result prevails over a reason that does not fit it.
static FinishReason reason_if_fitting(FinishReason reason, bool draws, FinishReason otherwise) {
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (reasons[i].reason == reason && reasons[i].draws == draws)
            return reason;
    return otherwise;
}

bool ending_hear(const char *line, Color our_side, Finish *finish) {
    const FinishReason reason = finish->reason;
    const bool won = strcmp(line, "#WIN") == 0;
    if (won || strcmp(line, "#LOSE") == 0) {
        *finish = (Finish){reason_if_fitting(reason, false, FINISH_UNSTATED),
                           won ? our_side : color_other(our_side)};
    } else if (strcmp(line, "#DRAW") == 0) {
        finish->reason = reason == FINISH_DECLARATION
                             ? FINISH_IMPASSE
                             : reason_if_fitting(reason, true, FINISH_DRAW);
    } else if (strcmp(line, "#CENSORED") == 0) {
        finish->reason = reason_if_fitting(reason, true, FINISH_DRAW);
    } else if (strcmp(line, "#CHUDAN") == 0) {
        finish->reason = FINISH_ABORT;
    } else {
        for (size_t i = 0; i < COUNT_OF(reasons); i++)
            if (strcmp(line, reasons[i].line) == 0)
                finish->reason = reasons[i].reason;
        return false;
    }
    return true;
}

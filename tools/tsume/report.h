// An answer in each form of output. All append whole lines.
#pragma once

#include "tsume/answer.h"

typedef struct {
    const Settings *settings;
    const Puzzle *puzzle;
    const Answer *answer;
    bool is_one_of_many;
} Report;

void report_text(const Report *report, Text *text);
void report_json(const Report *report, Text *text);
void report_kif(const Report *report, Text *text);

// The sentences that sum up the answer, without its lines of moves.
void report_summary(const Report *report, Text *text);

// Such as "second solution, mate in 7, left in hand: gold". The count is from the problem's start.
void report_describe_branch(const Report *report, const Branch *branch, Text *text);

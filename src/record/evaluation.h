// Evaluations as text, for formats that keep them in comments. `position` is the one evaluated.
#pragma once

#include "record/record.h"

// The comment from which ShogiGUI and ShogiHome draw their graphs, such as "*解析 0  候補1 深さ 18
// 評価値 -17 読み筋 △３二飛(82)". A mate takes a second line. There is no line break at the end.
void evaluation_format_comment(const Evaluation *evaluation, const Position *position, Text *text);

// Its first line alone, for the analysis of any rank: "候補2" for the second best.
void evaluation_format_candidate(const Evaluation *evaluation, int rank, const Position *position,
                                 Text *text);

// Reads the whole form from the end of a comment, and returns where it starts. NULL unless all of
// it fits an Evaluation, so that nothing is lost by taking it out of the comment.
const char *evaluation_parse_comment(const char *comment, const Position *position,
                                     Evaluation *evaluation);

// Floodgate's "SCORE MOVE... #NODES", with moves in any notation. False unless all of it fits.
bool evaluation_parse_line(const char *text, const Position *position, Evaluation *evaluation);

// What that form has no place for, such as "depth 18 mate 7".
bool evaluation_has_details(const Evaluation *evaluation);
void evaluation_format_details(const Evaluation *evaluation, Text *text);
void evaluation_parse_details(const char *text, Evaluation *evaluation);

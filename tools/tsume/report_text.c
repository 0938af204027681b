#include "tsume/tsume.h"

#include "cli/printable.h"
#include "messages/language.h"

#include <stdio.h>

static const Position *start_of(const TsumeReport *report) {
    return &report->problem->game.position;
}

static void append_hand(Text *text, Hand hand) {
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(hand_order); i++) {
        const int count = hand_count(hand, hand_order[i]);
        if (count == 1)
            text_format(text, "%s%s", separator, tr(type_name(hand_order[i])));
        else if (count > 1 && language_is_japanese())
            text_format(text, "%s%s%d", separator, tr(type_name(hand_order[i])), count);
        else if (count > 1)
            text_format(text, "%s%d %ss", separator, count, type_name(hand_order[i]));
        separator = count > 0 ? tr(", ") : separator;
    }
}

static void append_line(Text *text, const TsumeReport *report, LinePlace place,
                        const Finding *finding) {
    text_append(text, tr(": "));
    notation_append_line(report->options->notation, &place.position, finding->line, finding->length,
                         place.previous, text);
}

// A clause that the sentences below take as an argument, since Japanese puts it first.
typedef struct {
    char text[48];
} Clause;

static Clause length_of(const Finding *mate, int plies_before) {
    Clause clause;
    snprintf(clause.text, sizeof clause.text, mate->shortest ? tr("in %d") : tr("in at most %d"),
             plies_before + mate->plies);
    return clause;
}

static Clause bound_of(const TsumeReport *report) {
    const int plies = (int)report->options->plies;
    Clause clause = {""};
    if (plies > 0)
        snprintf(clause.text, sizeof clause.text, tr(" within %d %s"), plies,
                 plies == 1 ? "ply" : "plies");
    return clause;
}

static size_t count_branches(const TsumeAnswer *answer, BranchKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < answer->branch_count; i++)
        count += answer->branches[i].kind == kind;
    return count;
}

static void append_soundness(Text *text, const TsumeReport *report) {
    const TsumeAnswer *answer = report->answer;
    const size_t seconds = count_branches(answer, BRANCH_SECOND_SOLUTION);
    if (answer->soundness == SOUND) {
        text_format(text, tr("Sound%s"), bound_of(report).text);
    } else if (answer->soundness == SOUNDNESS_UNKNOWN) {
        text_append(text, tr("Soundness unknown: the search was cut short"));
    } else if (answer->main.verdict == MATE_DISPROVEN) {
        text_append(text, tr("Unsound: there is no solution"));
    } else if (seconds > 0) {
        text_format(text, tr("Unsound: %zu second solution%s"), seconds, seconds == 1 ? "" : "s");
    } else {
        text_append(text, tr("Unsound: pieces are left in hand"));
    }
    text_append(text, tr(".\n"));
}

static void append_uniqueness(Text *text, const TsumeReport *report) {
    const TsumeAnswer *answer = report->answer;
    if (answer->branch_count > 0) {
        text_append(text, tr("The first move is not the only one.\n"));
    } else if (answer->quiet_is_complete && answer->main.verdict == MATE_PROVEN) {
        text_format(text, tr("The first move is the only one%s.\n"), bound_of(report).text);
    }
    if (answer->quiet_is_complete)
        return;
    text_append(text, tr("The search was cut short"));
    const int covered = answer->quiet_moves_covered;
    if (covered >= 0)
        text_format(text, tr(", having tried all lines with at most %d quiet move%s"), covered,
                    covered == 1 ? "" : "s");
    text_append(text, tr(".\n"));
}

static void append_solution(Text *text, const TsumeReport *report, bool with_line) {
    const Finding *main = &report->answer->main;
    if (main->verdict == MATE_PROVEN) {
        text_format(text, tr("Mate %s"), length_of(main, 0).text);
        if (with_line)
            append_line(text, report, (LinePlace){*start_of(report), NO_MOVE}, main);
    } else if (main->verdict == MATE_DISPROVEN) {
        text_format(text, tr("No mate%s"), bound_of(report).text);
    } else {
        text_append(text, tr("Unknown: a mate was neither found nor ruled out"));
    }
    text_append(text, with_line && main->verdict == MATE_PROVEN ? "\n" : tr(".\n"));

    const TsumeTask task = report->options->task;
    if (main->length > main->plies)
        text_append(text, tr("The line has futile interpositions, which are not counted.\n"));
    if (task != TASK_QUIET && main->shortest && hand_left_over(start_of(report), main) != 0) {
        text_append(text, tr("Left in hand: "));
        append_hand(text, hand_left_over(start_of(report), main));
        text_append(text, tr(".\n"));
    }
    if (task == TASK_QUIET)
        append_uniqueness(text, report);
    if (task == TASK_CHECK)
        append_soundness(text, report);
}

static void append_threat(Text *text, const TsumeReport *report, bool with_line) {
    const Finding *threat = &report->answer->defences.threat;
    LinePlace passed = {*start_of(report), NO_MOVE};
    const char *const opponent = tr(color_name(color_other(passed.position.side)));
    if (position_in_check(&passed.position)) {
        text_format(text, tr("%s is in check.\n"), tr(color_name(passed.position.side)));
    } else if (threat->verdict == MATE_PROVEN) {
        text_format(text, tr("%s threatens mate %s"), opponent, length_of(threat, 0).text);
        position_make_null(&passed.position);
        if (with_line)
            append_line(text, report, passed, threat);
        text_append(text, with_line ? "\n" : tr(".\n"));
    } else if (threat->verdict == MATE_DISPROVEN) {
        text_format(text, tr("%s threatens no mate%s.\n"), opponent, bound_of(report).text);
    } else {
        text_format(text, tr("Whether %s threatens mate is unknown.\n"), opponent);
    }
}

void tsume_append_summary(const TsumeReport *report, Text *text) {
    if (report->options->task == TASK_DEFEND)
        append_threat(text, report, false);
    else
        append_solution(text, report, false);
}

void tsume_describe_branch(const TsumeReport *report, const TsumeBranch *branch, Text *text) {
    text_append(text, tr(branch_name(branch->kind)));
    if (branch->kind == BRANCH_UNSETTLED)
        return;
    text_format(text, tr(", mate %s"), length_of(&branch->rest, branch->ply).text);
    const LinePlace place = place_after(start_of(report), report->answer->main.line, branch->ply);
    const Hand left = hand_left_over(&place.position, &branch->rest);
    if (left != 0 && report->options->task != TASK_QUIET) {
        text_append(text, tr(" (left in hand: "));
        append_hand(text, left);
        text_append(text, tr(")"));
    }
}

static void append_branches(Text *text, const TsumeReport *report) {
    const TsumeAnswer *answer = report->answer;
    for (size_t i = 0; i < answer->branch_count; i++) {
        const TsumeBranch *branch = &answer->branches[i];
        if (branch->kind == BRANCH_SHORTER_DEFENCE)
            continue;
        Finding shown = branch->rest;
        shown.length = branch->kind == BRANCH_UNSETTLED ? 1 : shown.length;
        text_format(text, tr("Ply %d, "), branch->ply + 1);
        tsume_describe_branch(report, branch, text);
        append_line(text, report, place_after(start_of(report), answer->main.line, branch->ply),
                    &shown);
        text_append_char(text, '\n');
    }
}

typedef enum { AVOIDS, CHECKS, IS_MATED, IS_UNSETTLED, GROUP_COUNT } DefenceGroup;

static DefenceGroup group_of(const Defence *defence) {
    if (defence->mate.verdict == MATE_DISPROVEN)
        return defence->gives_check ? CHECKS : AVOIDS;
    return defence->mate.verdict == MATE_PROVEN ? IS_MATED : IS_UNSETTLED;
}

static void append_group(Text *text, const TsumeReport *report, DefenceGroup group) {
    const Defences *defences = &report->answer->defences;
    for (int i = 0; i < defences->count; i++) {
        if (group_of(&defences->moves[i]) != group)
            continue;
        text_append_char(text, ' ');
        notation_append_move(report->options->notation, start_of(report), defences->moves[i].move,
                             game_last_move(&report->problem->game), text);
    }
    text_append_char(text, '\n');
}

static void append_defences(Text *text, const TsumeReport *report) {
    static const char *const titles[GROUP_COUNT] = {
        TR_LATER("Safe"), TR_LATER("Checks, which may only put a mate off"), TR_LATER("Mated"),
        TR_LATER("Unsettled")};
    const Defences *defences = &report->answer->defences;
    int counts[GROUP_COUNT] = {0};
    for (int i = 0; i < defences->count; i++)
        counts[group_of(&defences->moves[i])]++;
    if (defences->count == 0) {
        text_append(text, tr("There is no legal move.\n"));
        return;
    }
    if (counts[AVOIDS] + counts[IS_UNSETTLED] == 0) {
        text_format(text,
                    counts[CHECKS] > 0 ? tr("No move but a check avoids mate%s.\n")
                                       : tr("No move avoids mate%s.\n"),
                    bound_of(report).text);
    }
    for (DefenceGroup group = AVOIDS; group < GROUP_COUNT; group++) {
        if (counts[group] == 0)
            continue;
        text_format(text, tr("%s (%d of %d)"), tr(titles[group]), counts[group], defences->count);
        // Under a threat nearly every move is mated, and the list would bury the answer.
        if (group == IS_MATED && defences->threat.verdict == MATE_PROVEN) {
            text_append(text, tr(": the others.\n"));
            continue;
        }
        text_append(text, tr(":"));
        append_group(text, report, group);
    }
}

void tsume_write_text(const TsumeReport *report, Text *text) {
    Text body = {0};
    if (report->options->task == TASK_DEFEND) {
        append_threat(&body, report, true);
        append_defences(&body, report);
    } else {
        append_solution(&body, report, true);
        append_branches(&body, report);
    }
    if (report->is_one_of_many) {
        append_printable(text, report->problem->name);
        text_append(text, ": ");
    }
    for (size_t i = 0; i < body.length; i++) {
        text_append_char(text, body.data[i]);
        if (report->is_one_of_many && body.data[i] == '\n' && i + 1 < body.length)
            text_append(text, "  ");
    }
    text_destroy(&body);
}

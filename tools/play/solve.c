#include "play/ui.h"

#include "mate/defence.h"
#include "os/clock.h"

enum { TABLE_BYTES = 128 << 20, DEFAULT_MILLISECONDS = 5000, MAX_SECONDS = 600 };

// Holds the game, since the solver runs on this thread. NULL, having said why, if it cannot run.
static MateSolver *set_up(PlayUi *ui, const char *seconds, MateLimits *limits) {
    int64_t allowed = DEFAULT_MILLISECONDS;
    if (*seconds && (!duration_parse(view_of(seconds), 1000, &allowed) || allowed == 0 ||
                     allowed > MAX_SECONDS * 1000)) {
        ui_say(ui, "Give the seconds to search, up to %d.", MAX_SECONDS);
        return NULL;
    }
    MateSolver *solver = mate_solver_create(NULL, TABLE_BYTES, 1);
    if (!solver) {
        ui_say(ui, "There is no memory for the search.");
        return NULL;
    }
    live_hold(&ui->live);
    // The screen is not drawn again until the search ends.
    if (ui->is_interactive) {
        fputs(tr("Searching...\r"), stdout);
        fflush(stdout);
    }
    *limits = (MateLimits){.deadline = clock_milliseconds() + allowed};
    return solver;
}

static void say_unsettled(PlayUi *ui, const char *command) {
    ui_say(ui, "Time ran out before all was known: '%s 60' searches for a minute.", command);
}

void command_mate(PlayUi *ui, const char *seconds) {
    MateQuery query = {.game = &ui->live.tree.game, .want = MATE_WANT_SHORTEST};
    MateSolver *solver = set_up(ui, seconds, &query.limits);
    if (!solver)
        return;
    const MateResult result = mate_solve(solver, &query);
    const char *side = words_side(ui, ui_position(ui)->side);
    if (result.verdict == MATE_PROVEN) {
        Text text = {0};
        text_format(&text, tr("%s mates in %d%s: "), side, result.plies,
                    result.shortest ? "" : tr(" or fewer"));
        words_append_line(ui, result.line, result.length, &text);
        ui_say_text(ui, &text);
    } else if (result.verdict == MATE_DISPROVEN) {
        ui_say(ui, "%s has no mate by checks.", side);
    } else {
        say_unsettled(ui, tr("mate"));
    }
    mate_solver_destroy(solver);
}

static void say_threat(PlayUi *ui, const Finding *threat) {
    Position passed = *ui_position(ui);
    position_make_null(&passed);
    Text text = {0};
    text_format(&text, tr("%s threatens mate in %d: "), words_side(ui, passed.side), threat->plies);
    notation_append_line(ui_notation(ui), &passed, threat->line, threat->length, NO_MOVE, &text);
    ui_say_text(ui, &text);
}

// Returns how many moves there are with this verdict on the opponent's mate.
static int list_defences(PlayUi *ui, const Defences *defences, MateVerdict verdict, bool checks,
                         const char *label) {
    Text text = {0};
    int count = 0;
    for (const Defence *each = defences->moves; each < defences->moves + defences->count; each++) {
        if (each->mate.verdict == verdict && each->gives_check == checks) {
            text_format(&text, " %s", words_move(ui, each->move).text);
            count++;
        }
    }
    if (count > 0 && label)
        ui_say(ui, "%s%s", label, text.data);
    text_destroy(&text);
    return count;
}

static int count_defences(PlayUi *ui, const Defences *defences, MateVerdict verdict) {
    return list_defences(ui, defences, verdict, false, NULL) +
           list_defences(ui, defences, verdict, true, NULL);
}

static void report_defences(PlayUi *ui, const Defences *defences) {
    const MateVerdict threat = defences->threat.verdict;
    if (threat == MATE_DISPROVEN) {
        ui_say(ui, "No mate is threatened.");
        const char *label = tr("But these would allow one:");
        list_defences(ui, defences, MATE_PROVEN, false, label);
        list_defences(ui, defences, MATE_PROVEN, true, tr("Checks that allow one:"));
    } else {
        if (threat == MATE_PROVEN)
            say_threat(ui, &defences->threat);
        list_defences(ui, defences, MATE_DISPROVEN, false, tr("Defences:"));
        list_defences(ui, defences, MATE_DISPROVEN, true, tr("Checks, which may only put it off:"));
        if (count_defences(ui, defences, MATE_PROVEN) == defences->count)
            ui_say(ui, "There is no defence.");
    }
    if (count_defences(ui, defences, MATE_UNKNOWN) > 0 ||
        (threat == MATE_UNKNOWN && !position_in_check(ui_position(ui))))
        say_unsettled(ui, tr("defend"));
}

void command_defend(PlayUi *ui, const char *seconds) {
    MateLimits limits;
    MateSolver *solver = set_up(ui, seconds, &limits);
    if (!solver)
        return;
    Defences defences = defences_find(solver, &ui->live.tree.game, 0, limits);
    report_defences(ui, &defences);
    defences_destroy(&defences);
    mate_solver_destroy(solver);
}

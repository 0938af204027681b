#include "play/commands.h"

#include "mate/defence.h"
#include "os/clock.h"
#include "play/turn.h"
#include "play/words.h"

enum { TABLE_BYTES = 128 << 20, DEFAULT_MILLISECONDS = 5000, MAX_SECONDS = 600 };

// Holds the game, since the solver runs on this thread. NULL, having said why, if it cannot run.
static MateSolver *set_up(Session *session, const char *seconds, MateLimits *limits) {
    int64_t allowed = DEFAULT_MILLISECONDS;
    if (*seconds && (!duration_parse(word_of(seconds), 1000, &allowed) || allowed == 0 ||
                     allowed > MAX_SECONDS * 1000)) {
        say(session, TR(session, "Give the seconds to search, up to %d.", "秒数は%dまでです。"),
            MAX_SECONDS);
        return NULL;
    }
    MateSolver *solver = mate_solver_create(NULL, TABLE_BYTES, 1);
    if (!solver) {
        say(session, TR(session, "There is no memory for the search.", "メモリが足りません。"));
        return NULL;
    }
    turn_hold(session);
    // The screen is not drawn again until the search ends.
    if (session->is_interactive) {
        fputs(TR(session, "Searching...\r", "探索中...\r"), stdout);
        fflush(stdout);
    }
    *limits = (MateLimits){.deadline = clock_milliseconds() + allowed};
    return solver;
}

static void say_unsettled(Session *session, const char *command) {
    say(session,
        TR(session, "Time ran out before all was known: '%s 60' searches for a minute.",
           "時間内に読み切れませんでした。「%s 60」で1分間読みます。"),
        command);
}

void command_mate(Session *session, const char *seconds) {
    MateQuery query = {.game = &session->sheet.game, .want = MATE_WANT_SHORTEST};
    MateSolver *solver = set_up(session, seconds, &query.limits);
    if (!solver)
        return;
    const MateResult result = mate_solve(solver, &query);
    const char *side = words_side(session, session_position(session)->side);
    if (result.verdict == MATE_PROVEN) {
        Text text = {0};
        text_format(&text, TR(session, "%s mates in %d%s: ", "%sに%d手%sの詰みがあります："), side,
                    result.plies, result.shortest ? "" : TR(session, " or fewer", "以内"));
        words_append_line(session, result.line, result.length, &text);
        say_and_destroy(session, &text);
    } else if (result.verdict == MATE_DISPROVEN) {
        say(session, TR(session, "%s has no mate by checks.", "%sから詰みはありません。"), side);
    } else {
        say_unsettled(session, "mate");
    }
    mate_solver_destroy(solver);
}

static void say_threat(Session *session, const Finding *threat) {
    Position passed = *session_position(session);
    position_make_null(&passed);
    Text text = {0};
    text_format(&text, TR(session, "%s threatens mate in %d: ", "%sの詰めろです（%d手）："),
                words_side(session, passed.side), threat->plies);
    notation_append_line(session_notation(session), &passed, threat->line, threat->length, NO_MOVE,
                         &text);
    say_and_destroy(session, &text);
}

// Returns how many moves there are with this verdict on the opponent's mate.
static int list_defences(Session *session, const Defences *defences, MateVerdict verdict,
                         bool checks, const char *label) {
    Text text = {0};
    int count = 0;
    for (const Defence *each = defences->moves; each < defences->moves + defences->count; each++) {
        if (each->mate.verdict == verdict && each->gives_check == checks) {
            text_format(&text, " %s", words_move(session, each->move).text);
            count++;
        }
    }
    if (count > 0 && label)
        say(session, "%s%s", label, text.data);
    text_destroy(&text);
    return count;
}

static int count_defences(Session *session, const Defences *defences, MateVerdict verdict) {
    return list_defences(session, defences, verdict, false, NULL) +
           list_defences(session, defences, verdict, true, NULL);
}

static void report_defences(Session *session, const Defences *defences) {
    const MateVerdict threat = defences->threat.verdict;
    if (threat == MATE_DISPROVEN) {
        say(session, TR(session, "No mate is threatened.", "詰めろではありません。"));
        const char *label =
            TR(session, "But these would allow one:", "ただし次の手は詰まされます：");
        list_defences(session, defences, MATE_PROVEN, false, label);
        list_defences(session, defences, MATE_PROVEN, true,
                      TR(session, "Checks that allow one:", "詰まされる王手："));
    } else {
        if (threat == MATE_PROVEN)
            say_threat(session, &defences->threat);
        list_defences(session, defences, MATE_DISPROVEN, false, TR(session, "Defences:", "受け："));
        list_defences(
            session, defences, MATE_DISPROVEN, true,
            TR(session, "Checks, which may only put it off:", "王手（一時しのぎの場合も）："));
        if (count_defences(session, defences, MATE_PROVEN) == defences->count)
            say(session, TR(session, "There is no defence.", "受けはありません。"));
    }
    if (count_defences(session, defences, MATE_UNKNOWN) > 0 ||
        (threat == MATE_UNKNOWN && !position_in_check(session_position(session))))
        say_unsettled(session, "defend");
}

void command_defend(Session *session, const char *seconds) {
    MateLimits limits;
    MateSolver *solver = set_up(session, seconds, &limits);
    if (!solver)
        return;
    Defences defences = defences_find(solver, &session->sheet.game, 0, limits);
    report_defences(session, &defences);
    defences_destroy(&defences);
    mate_solver_destroy(solver);
}

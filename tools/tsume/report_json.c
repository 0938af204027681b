#include "record/json.h"
#include "shogi/sfen.h"
#include "tsume/report.h"

enum { JSON_FORMAT = 1 };

static void append_hand(Text *text, Hand hand) {
    const char *separator = "";
    text_append(text, ",\"left_in_hand\":{");
    for (PieceType type = PAWN; type <= GOLD; type++) {
        if (hand_count(hand, type) > 0) {
            text_format(text, "%s\"%c\":%d", separator, type_letter(type), hand_count(hand, type));
            separator = ",";
        }
    }
    text_append_char(text, '}');
}

// The members that every finding has, without braces.
static void append_finding(Text *text, const Report *report, Place place, const Finding *finding) {
    static const char *const verdicts[] = {
        [MATE_UNKNOWN] = "unknown", [MATE_PROVEN] = "mate", [MATE_DISPROVEN] = "nomate"};
    text_format(text, "\"verdict\":\"%s\"", verdicts[finding->verdict]);
    if (finding->verdict != MATE_PROVEN)
        return;
    text_format(text, ",\"plies\":%d,\"shortest\":%s,\"line\":[", finding->plies,
                json_boolean(finding->shortest));
    for (int i = 0; i < finding->length; i++)
        text_format(text, "%s\"%s\"", i > 0 ? "," : "", sfen_of_move(finding->line[i]).text);
    text_append(text, "],\"text\":");
    Text written = {0};
    notation_append_line(report->settings->notation, &place.position, finding->line,
                         finding->length, place.previous, &written);
    json_append_string(text, text_string(&written));
    text_destroy(&written);
    append_hand(text, hand_left_over(&place.position, finding));
}

static void append_branches(Text *text, const Report *report) {
    const Answer *answer = report->answer;
    text_append(text, ",\"branches\":[");
    for (size_t i = 0; i < answer->branch_count; i++) {
        const Branch *branch = &answer->branches[i];
        text_format(text, "%s{\"kind\":\"%s\",\"ply\":%d,\"move\":\"%s\",", i > 0 ? "," : "",
                    branch_name(branch->kind), branch->ply + 1,
                    sfen_of_move(branch->rest.line[0]).text);
        append_finding(text, report,
                       place_after(&report->puzzle->game.position, answer->main.line, branch->ply),
                       &branch->rest);
        text_append_char(text, '}');
    }
    text_append_char(text, ']');
}

static void append_solution(Text *text, const Report *report) {
    static const char *const sound[] = {
        [SOUNDNESS_UNKNOWN] = "null", [SOUND] = "true", [UNSOUND] = "false"};
    const Answer *answer = report->answer;
    append_finding(text, report, (Place){report->puzzle->game.position, NO_MOVE}, &answer->main);
    if (report->settings->task == TASK_SOLVE)
        return;
    if (report->settings->task == TASK_CHECK) {
        text_format(text, ",\"sound\":%s", sound[answer->soundness]);
    } else {
        const bool is_known = answer->main.verdict == MATE_PROVEN &&
                              (answer->quiet_is_complete || answer->branch_count > 0);
        text_format(text, ",\"only_key\":%s,\"complete\":%s,\"quiet_moves_covered\":%d",
                    is_known ? json_boolean(answer->branch_count == 0) : "null",
                    json_boolean(answer->quiet_is_complete), answer->quiet_moves_covered);
    }
    append_branches(text, report);
}

static void append_defences(Text *text, const Report *report) {
    const Position *start = &report->puzzle->game.position;
    const Defences *defences = &report->answer->defences;
    if (position_in_check(start)) {
        text_append(text, "\"in_check\":true,\"threat\":null");
    } else {
        Place passed = {*start, NO_MOVE};
        position_make_null(&passed.position);
        text_append(text, "\"in_check\":false,\"threat\":{");
        append_finding(text, report, passed, &defences->threat);
        text_append_char(text, '}');
    }
    text_append(text, ",\"moves\":[");
    for (int i = 0; i < defences->count; i++) {
        const Defence *defence = &defences->moves[i];
        text_format(text, "%s{\"move\":\"%s\",\"check\":%s,", i > 0 ? "," : "",
                    sfen_of_move(defence->move).text, json_boolean(defence->gives_check));
        append_finding(text, report, place_after(start, &defence->move, 1), &defence->mate);
        text_append_char(text, '}');
    }
    text_append_char(text, ']');
}

void report_json(const Report *report, Text *text) {
    const Puzzle *puzzle = report->puzzle;
    text_format(text, "{\"format\":%d,\"name\":", JSON_FORMAT);
    json_append_string(text, puzzle->name);
    if (puzzle->title) {
        text_append(text, ",\"title\":");
        json_append_string(text, puzzle->title);
    }
    text_format(text, ",\"sfen\":\"%s\",", sfen_of_position(&puzzle->game.position).text);
    if (report->settings->task == TASK_DEFEND)
        append_defences(text, report);
    else
        append_solution(text, report);
    text_append(text, "}\n");
}

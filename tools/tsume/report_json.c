#include "record/json.h"
#include "shogi/sfen.h"
#include "tsume/tsume.h"

enum { JSON_FORMAT = 1 };

static void write_if_known(JsonWriter *json, const char *key, bool is_known, bool value) {
    if (is_known)
        json_write_bool(json, key, value);
    else
        json_write_null(json, key);
}

// The members that every result has.
static void write_finding(JsonWriter *json, const TsumeReport *report, LinePlace place,
                          const Finding *finding) {
    static const char *const verdicts[] = {
        [MATE_UNKNOWN] = "unknown", [MATE_PROVEN] = "mate", [MATE_DISPROVEN] = "nomate"};
    json_write_string(json, "verdict", verdicts[finding->verdict]);
    if (finding->verdict != MATE_PROVEN)
        return;
    json_write_int(json, "plies", finding->plies);
    json_write_bool(json, "shortest", finding->shortest);
    json_begin_array(json, "line");
    for (int i = 0; i < finding->length; i++)
        json_write_string(json, NULL, sfen_of_move(finding->line[i]).text);
    json_end_array(json);

    Text written = {0};
    notation_append_line(report->options->notation, &place.position, finding->line, finding->length,
                         place.previous, &written);
    json_write_string(json, "text", text_string(&written));
    text_destroy(&written);

    const Hand hand = hand_left_over(&place.position, finding);
    json_begin_object(json, "left_in_hand");
    for (PieceType type = PAWN; type <= GOLD; type++)
        if (hand_count(hand, type) > 0)
            json_write_int(json, (char[]){type_letter(type), '\0'}, hand_count(hand, type));
    json_end_object(json);
}

static void write_solution(JsonWriter *json, const TsumeReport *report) {
    const Position *start = &report->problem->game.position;
    const TsumeAnswer *answer = report->answer;
    write_finding(json, report, (LinePlace){*start, NO_MOVE}, &answer->main);
    if (report->options->task == TASK_SOLVE)
        return;
    if (report->options->task == TASK_CHECK) {
        write_if_known(json, "sound", answer->soundness != SOUNDNESS_UNKNOWN,
                       answer->soundness == SOUND);
    } else {
        const bool is_known = answer->main.verdict == MATE_PROVEN &&
                              (answer->quiet_is_complete || answer->branch_count > 0);
        write_if_known(json, "only_key", is_known, answer->branch_count == 0);
        json_write_bool(json, "complete", answer->quiet_is_complete);
        json_write_int(json, "quiet_moves_covered", answer->quiet_moves_covered);
    }
    json_begin_array(json, "branches");
    for (size_t i = 0; i < answer->branch_count; i++) {
        const TsumeBranch *branch = &answer->branches[i];
        json_begin_object(json, NULL);
        json_write_string(json, "kind", branch_name(branch->kind));
        json_write_int(json, "ply", branch->ply + 1);
        json_write_string(json, "move", sfen_of_move(branch->rest.line[0]).text);
        write_finding(json, report, place_after(start, answer->main.line, branch->ply),
                      &branch->rest);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_defences(JsonWriter *json, const TsumeReport *report) {
    const Position *start = &report->problem->game.position;
    const Defences *defences = &report->answer->defences;
    json_write_bool(json, "in_check", position_in_check(start));
    if (position_in_check(start)) {
        json_write_null(json, "threat");
    } else {
        LinePlace passed = {*start, NO_MOVE};
        position_make_null(&passed.position);
        json_begin_object(json, "threat");
        write_finding(json, report, passed, &defences->threat);
        json_end_object(json);
    }
    json_begin_array(json, "moves");
    for (int i = 0; i < defences->count; i++) {
        const Defence *defence = &defences->moves[i];
        json_begin_object(json, NULL);
        json_write_string(json, "move", sfen_of_move(defence->move).text);
        json_write_bool(json, "check", defence->gives_check);
        write_finding(json, report, place_after(start, &defence->move, 1), &defence->mate);
        json_end_object(json);
    }
    json_end_array(json);
}

void tsume_write_json(const TsumeReport *report, Text *text) {
    const TsumeProblem *problem = report->problem;
    JsonWriter json = {.text = text};
    json_begin_object(&json, NULL);
    json_write_int(&json, "format", JSON_FORMAT);
    json_write_string(&json, "name", problem->name);
    if (problem->title)
        json_write_string(&json, "title", problem->title);
    json_write_string(&json, "sfen", sfen_of_position(&problem->game.position).text);
    if (report->options->task == TASK_DEFEND)
        write_defences(&json, report);
    else
        write_solution(&json, report);
    json_end_object(&json);
    text_append_char(text, '\n');
}

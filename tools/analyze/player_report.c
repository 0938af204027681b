#include "analyze/player_report.h"

#include "cli/printable.h"
#include "messages/language.h"
#include "os/memory.h"
#include "record/json.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

enum { PHASE_PLIES = 40, SHOWN_MISTAKES = 10, LABEL_COLUMNS = 32, FIGURE_COLUMNS = 14 };

void player_report_destroy(PlayerReport *report) {
    for (int i = 0; i < report->name_count; i++)
        free(report->names[i]);
    for (int i = 0; i < report->mistakes.count; i++)
        free(report->mistakes.items[i].file);
    for (int i = 0; i < report->missed_mates.count; i++)
        free(report->missed_mates.items[i].file);
    free(report->openings);
}

static void add_name(PlayerReport *report, const char *name) {
    for (int i = 0; i < report->name_count; i++)
        if (strcmp(report->names[i], name) == 0)
            return;
    if (report->name_count < MAX_PLAYER_NAMES)
        report->names[report->name_count++] = memory_copy_string(name);
}

static int games_of(const OpeningResults *results) {
    int games = 0;
    for (Fared fared = 0; fared < FARED_COUNT; fared++)
        games += results->games[BLACK][fared] + results->games[WHITE][fared];
    return games;
}

static void add_result(PlayerReport *report, const Review *review, Color side) {
    const Outcome finish = review_finish(review);
    const Fared fared = finish.winner == side                   ? FARED_WON
                        : finish.winner != COLOR_COUNT          ? FARED_LOST
                        : outcome_result(finish) == RESULT_DRAW ? FARED_DREW
                                                                : FARED_UNKNOWN;
    OpeningResults row = {.opening = strategies_of(review->record).opening};
    size_t at = 0;
    while (at < report->opening_count && report->openings[at].opening != row.opening)
        at++;
    if (at < report->opening_count)
        row = report->openings[at];
    else
        report->openings = memory_grow(report->openings, &report->opening_capacity,
                                       ++report->opening_count, sizeof row);
    row.games[side][fared]++;
    report->all.games[side][fared]++;
    for (; at > 0 && games_of(&report->openings[at - 1]) < games_of(&row); at--)
        report->openings[at] = report->openings[at - 1];
    report->openings[at] = row;
}

static void add_mistake(MistakeList *list, const ReviewStep *step, const CollectedGame *game) {
    if (list->count == MAX_MISTAKES) {
        if (list->items[MAX_MISTAKES - 1].loss >= step->loss)
            return;
        free(list->items[--list->count].file);
    }
    int at = list->count++;
    for (; at > 0 && list->items[at - 1].loss < step->loss; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = (Mistake){.file = memory_copy_string(game->path),
                                .game = game->number,
                                .position = step[-1].position,
                                .previous = step[-1].move,
                                .move = step->move,
                                .best = pv_first_move(&step->best),
                                .loss = step->loss,
                                .mark = step->mark};
}

static void count_move(PhaseTotals *totals, const ReviewStep *step) {
    totals->judged += step->choice == CHOICE_BEST || step->choice == CHOICE_OTHER;
    totals->best += step->choice == CHOICE_BEST;
    totals->loss += step->loss;
    totals->marks[step->mark]++;
}

void player_report_add(PlayerReport *report, const Review *review, const CollectedGame *game,
                       Color side) {
    add_name(report, review_player(review, side));
    add_result(report, review, side);
    for (int ply = 1; ply <= review->length; ply++) {
        const ReviewStep *step = &review->steps[ply];
        const int phase = (review_move_number(review, ply) - 1) / PHASE_PLIES;
        if (step_mover(step) != side)
            continue;
        count_move(&report->phases[clamp_int(phase, PHASE_EARLY, PHASE_END)], step);
        count_move(&report->phases[PHASE_COUNT], step);
        // A missed declaration has no move to find.
        if (step->mark != MARK_NONE && step->best.length > 0)
            add_mistake(step->mark == MARK_MISSED_MATE ? &report->missed_mates : &report->mistakes,
                        step, game);
    }
}

static void write_label(const char *label, Text *text) {
    text_append(text, label);
    put_blanks(text, max_int(LABEL_COLUMNS - display_width(view_of(label)), 0));
}

static void write_cell(const char *cell, Text *text) {
    put_blanks(text, max_int(FIGURE_COLUMNS - display_width(view_of(cell)), 1));
    text_append(text, cell);
}

static void write_results(const char *label, const OpeningResults *results, Text *text) {
    write_label(label, text);
    text_format(text, "%*d", FIGURE_COLUMNS, games_of(results));
    for (Color side = BLACK; side <= WHITE; side++) {
        const int *games = results->games[side];
        char cell[48];
        snprintf(cell, sizeof cell, "%d-%d-%d", games[FARED_WON], games[FARED_LOST],
                 games[FARED_DREW]);
        write_cell(cell, text);
    }
    text_append_char(text, '\n');
}

static void write_openings(const PlayerReport *report, Text *text) {
    write_label(tr("won-lost-drawn"), text);
    write_cell(tr("games"), text);
    write_cell(tr("as Black"), text);
    write_cell(tr("as White"), text);
    text_append_char(text, '\n');
    write_results(tr("all"), &report->all, text);
    for (size_t i = 0; i < report->opening_count; i++) {
        const OpeningResults *row = &report->openings[i];
        write_results(row->opening ? strategy_name(row->opening, language_is_japanese())
                                   : tr("other openings"),
                      row, text);
    }
}

// Of each phase, then of all. Where nothing is known, a dash stands for it.
static void write_means(const PlayerReport *report, bool of_loss, Text *text) {
    for (int i = 0; i <= PHASE_COUNT; i++) {
        const PhaseTotals *phase = &report->phases[i];
        if (phase->judged == 0)
            write_cell("-", text);
        else
            text_format(text, "%*.*f", FIGURE_COLUMNS, of_loss,
                        (of_loss ? phase->loss : 100.0 * phase->best) / phase->judged);
    }
    text_append_char(text, '\n');
}

static void write_phases(const PlayerReport *report, Text *text) {
    const char *const heads[] = {tr("early game"), tr("middle game"), tr("endgame"), tr("all")};
    write_label("", text);
    for (int i = 0; i <= PHASE_COUNT; i++)
        write_cell(heads[i], text);
    text_append_char(text, '\n');
    write_label(tr("best move, %"), text);
    write_means(report, false, text);
    write_label(tr("mean loss"), text);
    write_means(report, true, text);
    for (MoveMark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++) {
        write_label(tr(mark_words(mark)->plural), text);
        for (int i = 0; i <= PHASE_COUNT; i++)
            text_format(text, "%*d", FIGURE_COLUMNS, report->phases[i].marks[mark]);
        text_append_char(text, '\n');
    }
}

static void append_source(const Mistake *mistake, Text *text) {
    append_printable(text, mistake->file);
    if (mistake->game > 1)
        text_format(text, " (%zu)", mistake->game);
}

static void write_mistakes(const char *title, const MistakeList *list, Notation notation,
                           Text *text) {
    if (list->count > 0)
        text_format(text, "\n%s\n", title);
    for (int i = 0; i < min_int(list->count, SHOWN_MISTAKES); i++) {
        const Mistake *mistake = &list->items[i];
        const Position *position = &mistake->position;
        text_format(text, "%6.1f  ", mistake->loss);
        append_source(mistake, text);
        text_format(text, tr(", move %d: %s, best: %s\n"), position->move_number,
                    notation_of_move(notation, position, mistake->move, mistake->previous).text,
                    notation_of_move(notation, position, mistake->best, mistake->previous).text);
    }
}

void player_report_write(const PlayerReport *report, Notation notation, Text *text) {
    for (int i = 0; i < report->name_count; i++) {
        text_append(text, i > 0 ? ", " : "");
        append_printable(text, report->names[i]);
    }
    text_append(text, report->name_count == MAX_PLAYER_NAMES ? ", ...\n\n" : "\n\n");
    write_openings(report, text);
    text_append_char(text, '\n');
    write_phases(report, text);
    write_mistakes(tr("Costliest mistakes"), &report->mistakes, notation, text);
    write_mistakes(tr("Missed mates"), &report->missed_mates, notation, text);
}

static void results_to_json(const OpeningResults *results, JsonWriter *json) {
    static const char *const keys[FARED_COUNT] = {"won", "lost", "drawn", "unknown"};
    json_write_int(json, "games", games_of(results));
    for (Color side = BLACK; side <= WHITE; side++) {
        json_begin_object(json, side == BLACK ? "black" : "white");
        for (Fared fared = 0; fared < FARED_COUNT; fared++)
            json_write_int(json, keys[fared], results->games[side][fared]);
        json_end_object(json);
    }
}

static const char *const mark_keys[MARK_COUNT] = {NULL, "inaccuracies", "mistakes", "blunders",
                                                  "missed_mates"};

static void phase_to_json(const char *key, const PhaseTotals *phase, JsonWriter *json) {
    json_begin_object(json, key);
    json_write_int(json, "moves", phase->judged);
    json_write_int(json, "best", phase->best);
    if (phase->judged > 0)
        json_write_fixed(json, "mean_loss", phase->loss / phase->judged, 2);
    else
        json_write_null(json, "mean_loss");
    for (MoveMark mark = MARK_INACCURACY; mark < MARK_COUNT; mark++)
        json_write_int(json, mark_keys[mark], phase->marks[mark]);
    json_end_object(json);
}

static void mistakes_to_json(const char *key, const MistakeList *list, JsonWriter *json) {
    json_begin_array(json, key);
    for (const Mistake *mistake = list->items; mistake < list->items + list->count; mistake++) {
        json_begin_object(json, NULL);
        json_write_string(json, "file", mistake->file);
        json_write_uint(json, "game", mistake->game);
        json_write_int(json, "ply", mistake->position.move_number);
        json_write_string(json, "sfen", sfen_of_position(&mistake->position).text);
        json_write_string(json, "move", sfen_of_move(mistake->move).text);
        json_write_string(json, "best_move", sfen_of_move(mistake->best).text);
        json_write_fixed(json, "loss", mistake->loss, 1);
        json_end_object(json);
    }
    json_end_array(json);
}

void player_report_write_json(const PlayerReport *report, Text *text) {
    static const char *const phase_keys[] = {"early_game", "middle_game", "endgame", "all"};
    JsonWriter json = {.text = text};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "names");
    for (int i = 0; i < report->name_count; i++)
        json_write_string(&json, NULL, report->names[i]);
    json_end_array(&json);
    results_to_json(&report->all, &json);
    json_begin_array(&json, "openings");
    for (size_t i = 0; i < report->opening_count; i++) {
        const OpeningResults *row = &report->openings[i];
        json_begin_object(&json, NULL);
        json_write_string(&json, "name", row->opening ? row->opening->name : NULL);
        results_to_json(row, &json);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_begin_object(&json, "phases");
    for (int i = 0; i <= PHASE_COUNT; i++)
        phase_to_json(phase_keys[i], &report->phases[i], &json);
    json_end_object(&json);
    mistakes_to_json("mistakes", &report->mistakes, &json);
    mistakes_to_json("missed_mates", &report->missed_mates, &json);
    json_end_object(&json);
    text_append_char(text, '\n');
}

static void write_problem(const Mistake *mistake, Text *text) {
    Text source = {0};
    append_source(mistake, &source);
    text_format(text, "%s bm %s; am %s; id \"", sfen_of_position(&mistake->position).text,
                sfen_of_move(mistake->best).text, sfen_of_move(mistake->move).text);
    // Either would be read as part of the quoting.
    for (const char *at = text_string(&source); *at; at++)
        text_append_char(text, *at == '"' ? '\'' : *at == '\\' ? '/' : *at);
    text_format(text, ", move %d\"; c0 \"%s, loss %.1f\";\n", mistake->position.move_number,
                mark_words(mistake->mark)->name, mistake->loss);
    text_destroy(&source);
}

void player_report_write_suite(const PlayerReport *report, Text *text) {
    for (int i = 0; i < report->mistakes.count; i++)
        write_problem(&report->mistakes.items[i], text);
    for (int i = 0; i < report->missed_mates.count; i++)
        write_problem(&report->missed_mates.items[i], text);
}

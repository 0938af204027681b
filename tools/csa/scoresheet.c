#include "csa/scoresheet.h"

#include "client/recording.h"
#include "os/clock.h"
#include "os/file.h"
#include "record/csa.h"
#include "record/json.h"
#include "record/scan.h"

#include <string.h>

enum { FILE_STEM_LIMIT = 180 };

static const char *side_word(Color color) {
    return color == BLACK ? "black" : "white";
}

// The server chooses the ID, so only harmless characters of it reach the file's name.
static void choose_path(const Summary *summary, const char *folder, Text *path) {
    const char *id = summary->id.length > 0 ? summary->id.data : "game";
    path_join(path, folder, "");
    for (size_t i = 0; id[i] && i < FILE_STEM_LIMIT; i++) {
        const bool harmless =
            is_letter(id[i]) || is_digit(id[i]) || (i > 0 && strchr("+-@", id[i]));
        text_append_char(path, (char)(harmless ? id[i] : '_'));
    }
    text_format(path, "-%s", side_word(summary->side));
    const size_t stem_length = path->length;
    text_append(path, ".csa");
    for (int copy = 2; path_kind(path->data) != PATH_MISSING; copy++) {
        path->length = stem_length;
        text_format(path, "-%d.csa", copy);
    }
}

static void set_header(Record *record, const char *key, const Text *value) {
    if (value->length > 0)
        record_set_header(record, key, value->data);
}

void scoresheet_begin(Summary *summary, const CsaSettings *settings, Text *path) {
    Record *record = &summary->record;
    set_header(record, HEADER_BLACK, &summary->names[BLACK]);
    set_header(record, HEADER_WHITE, &summary->names[WHITE]);
    set_header(record, HEADER_EVENT, &summary->id);
    record_set_header(record, HEADER_SITE, settings->host);
    record_set_header(record, HEADER_START, clock_calendar().text);
    TimeControl controls[COLOR_COUNT];
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        controls[color] = summary_start_clock(summary, color).control;
        controls[color].byoyomi -= summary->times[color].delay;
    }
    record_set_conditions(record, controls, summary->rules);
    if (path_is_standard_stream(settings->out))
        text_append(path, settings->out);
    else
        choose_path(summary, settings->out, path);
}

void scoresheet_finish(Summary *summary, Outcome finish, const char *comment) {
    Record *record = &summary->record;
    record_set_header(record, HEADER_END, clock_calendar().text);
    const NodeId id = record_add_finish(record, record_last_move(record), finish);
    if (*comment)
        record_add_comment(record, id, view_of(comment));
}

bool scoresheet_save(const Summary *summary, const char *path, Error *error) {
    Text text = {0};
    csa_write(&summary->record, ENCODING_UTF8, &text);
    const bool ok = file_write_whole(path, text.data, text.length, error);
    text_destroy(&text);
    return ok;
}

static const char *result_word(Outcome finish, Color side) {
    if (finish.winner != COLOR_COUNT)
        return finish.winner == side ? TR_LATER("win") : TR_LATER("loss");
    return outcome_result(finish) == RESULT_DRAW ? TR_LATER("draw") : TR_LATER("unfinished");
}

static void format_result(const Summary *summary, bool json, const char *path, Text *line) {
    const Record *record = &summary->record;
    const Outcome finish = record_finish(record);
    const int plies = record->nodes[record_last_move(record)].ply;
    const char *result = result_word(finish, summary->side);
    const char *opponent = text_string(&summary->names[color_other(summary->side)]);
    if (!json) {
        text_format(line, tr("%s (%s) as %s against %s after %d plies: %s"), tr(result),
                    tr(ending_name(finish.ending)), tr(color_name(summary->side)), opponent, plies,
                    path);
        return;
    }
    JsonWriter writer = {.text = line};
    json_begin_object(&writer, NULL);
    json_write_string(&writer, "id", text_string(&summary->id));
    json_write_string(&writer, "side", side_word(summary->side));
    json_write_string(&writer, "opponent", opponent);
    json_write_string(&writer, "result", result);
    json_write_string(&writer, "reason", ending_name(finish.ending));
    json_write_string(&writer, "record", path);
    json_write_int(&writer, "plies", plies);
    json_end_object(&writer);
}

bool scoresheet_hand_in(const Summary *summary, const CsaSettings *settings, const char *path,
                        bool is_first, Error *error) {
    const bool is_printed = path_is_standard_stream(path);
    if (is_printed && !is_first)
        fputs(CSA_SEPARATOR, stdout);
    const bool saved = scoresheet_save(summary, path, error);
    Text text = {0};
    if (!saved) {
        csa_write(&summary->record, ENCODING_UTF8, &text);
        fputs(text_string(&text), stderr);
        text_clear(&text);
    }
    format_result(summary, settings->json, path, &text);
    fprintf(is_printed ? stderr : stdout, "%s\n", text_string(&text));
    fflush(stdout);
    text_destroy(&text);
    return saved;
}

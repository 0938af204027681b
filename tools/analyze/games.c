#include "analyze/analyze.h"

#include "cli/printable.h"
#include "os/file.h"
#include "record/audit.h"
#include "record/reader.h"
#include "record/scan.h"
#include "web/web.h"

#include <inttypes.h>

extern const unsigned char page_html[], page_css[], page_js[];

typedef struct {
    const AnalyzeOptions *options;
    const char *name; // of the input, for messages
    RecordReader *reader;
    Record record;
    int64_t number;  // of that record in the file
    EnginePool pool; // started for the first game
} GameFile;

static void hear_fault(void *context, const Fault *fault) {
    const GameFile *file = context;
    const int64_t wanted = file->options->game_number;
    if (fault->severity == FAULT_WARNING && (wanted == 0 || wanted == file->number))
        program_note(PROGRAM_NAME, "%s:%zu: %s", fault->file, fault->line, fault->message);
}

bool check_writable(const char *path, Error *error) {
    if (!path || path_is_standard_output(path) || path_kind(path) == PATH_DEVICE)
        return true;
    Draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    draft_abandon(&draft);
    return true;
}

static bool check_input_survives(const GameFile *file, Error *error) {
    const char *path = file->options->record_path;
    if (!path || path_kind(path) != PATH_FILE || !paths_are_same(file->options->input, path))
        return true;
    Losses losses = {0};
    Text lost = {0};
    losses_add(&losses, &file->record, file->options->record_format);
    losses_format(&losses, &lost);
    const bool ok = (lost.length == 0 && !record_reader_dropped_text(file->reader)) ||
                    FAIL(error, "%s would lose %s if --kif replaced it; give another name", path,
                         lost.length > 0 ? lost.data : tr("text that could not be read"));
    text_destroy(&lost);
    return ok;
}

void review_write_page(const Review *review, Notation notation, Text *text) {
    for (const char *at = (const char *)page_html; *at;) {
        if (scan_take(&at, "/* STYLE */")) {
            web_append_style(text);
            text_append(text, (const char *)page_css);
        } else if (scan_take(&at, "/* SCRIPTS */")) {
            web_append_scripts(text);
            text_append(text, (const char *)page_js);
        } else if (scan_take(&at, "/* REVIEW */")) {
            web_write_review(review, notation, &(JsonWriter){.text = text});
        } else {
            text_append_char(text, *at++);
        }
    }
}

static bool write_page(const Review *review, const AnalyzeOptions *options, Error *error) {
    Text text = {0};
    review_write_page(review, options->notation, &text);
    const bool ok = file_write_whole(options->page_path, text.data, text.length, error);
    text_destroy(&text);
    return ok;
}

static bool write_record(const Review *review, const AnalyzeOptions *options, Error *error) {
    review_annotate(review, options->record_format);
    if (options->record_format == FORMAT_CSA && record_variation_count(review->record) > 0)
        program_note(PROGRAM_NAME, "CSA has no variations, so %s is without them",
                     options->record_path);
    return record_save(review->record, options->record_format, options->record_path, error);
}

// Files come first, as a closed pipe ends the program. A failure does not cost the other outputs.
static bool write_outputs(const GameFile *file, const Review *review, Error *error) {
    const AnalyzeOptions *options = file->options;
    const bool has_page = !options->page_path || write_page(review, options, error);
    const bool has_record = !options->record_path || write_record(review, options, error);
    Text text = {0};
    if (options->json) {
        review_write_json_lines(review, file->name, file->number, options->notation, &text);
    } else if (!path_is_standard_output(options->record_path) &&
               !path_is_standard_output(options->page_path)) {
        if (file->number > 1 && options->game_number == 0)
            text_format(&text, "\n\nGame %" PRId64 "\n", file->number);
        review_write_summary(review, options->notation, &text);
    }
    print_and_destroy(&text);
    return has_page && has_record;
}

static bool review_game(GameFile *file, Error *error) {
    if (!check_input_survives(file, error) ||
        (file->pool.count == 0 && !engine_pool_start(&file->pool, &file->options->pool, error)))
        return false;
    audit_record(&file->record, file->name, (FaultListener){hear_fault, file});
    Review review;
    const bool ok =
        review_run(&review, &file->record, &file->pool, file->options->thresholds, error)
            ? write_outputs(file, &review, error)
            : FAIL_AT(error, "%s: game %" PRId64, file->name, file->number);
    review_destroy(&review);
    return ok;
}

static RecordStatus read_next(GameFile *file, Error *error) {
    file->number++;
    return record_reader_next(file->reader, &file->record, error);
}

static bool review_chosen_game(GameFile *file, Error *error) {
    RecordStatus status = RECORD_READ;
    while (status != RECORD_END && file->number < file->options->game_number)
        status = read_next(file, error);
    if (status == RECORD_END)
        return FAIL(error, "%s: there is no game %" PRId64 "; the last is game %" PRId64,
                    file->name, file->options->game_number, file->number - 1);
    return status == RECORD_READ && review_game(file, error);
}

static bool review_only_game(GameFile *file, Error *error) {
    if (read_next(file, error) != RECORD_READ)
        return false;
    Record second = {0};
    const bool is_alone = record_reader_next(file->reader, &second, error) == RECORD_END;
    record_destroy(&second);
    return is_alone
               ? review_game(file, error)
               : FAIL(error, "%s: there are several games; choose one with --game", file->name);
}

// A game that cannot be read is reported at once, and does not keep the others from their turn.
static bool review_every_game(GameFile *file, Error *error) {
    int64_t unread = 0;
    for (RecordStatus status; (status = read_next(file, error)) != RECORD_END;) {
        if (status == RECORD_READ && !review_game(file, error))
            return false;
        if (status == RECORD_FAILED) {
            program_note(PROGRAM_NAME, "%s", error->message);
            unread++;
        }
    }
    return unread == 0 || FAIL(error, "%s: %" PRId64 " of %" PRId64 " games could not be read",
                               file->name, unread, file->number - 1);
}

bool analyze_games(const AnalyzeOptions *options, Error *error) {
    if (!check_writable(options->record_path, error) || !check_writable(options->page_path, error))
        return false;
    GameFile file = {.options = options};
    file.reader =
        record_reader_open(options->input, &(ReadOptions){.listener = {hear_fault, &file}}, error);
    if (!file.reader)
        return false;
    file.name = record_reader_name(file.reader);
    const bool ok = options->game_number                         ? review_chosen_game(&file, error)
                    : options->record_path || options->page_path ? review_only_game(&file, error)
                                                                 : review_every_game(&file, error);
    engine_pool_destroy(&file.pool);
    record_destroy(&file.record);
    record_reader_close(file.reader);
    return ok;
}

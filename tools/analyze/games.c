#include "analyze/games.h"

#include "analyze/annotate.h"
#include "analyze/outputs.h"
#include "analyze/printing.h"
#include "cli/arguments.h"
#include "os/file.h"
#include "record/reader.h"
#include "record/writer.h"

#include <inttypes.h>

typedef struct {
    const Settings *settings;
    const char *name; // of the input, for messages
    RecordReader *reader;
    Record record;
    int64_t number; // of that record in the file
    Panel panel;    // started for the first game
} Run;

static void hear_fault(void *context, const Fault *fault) {
    const Run *run = context;
    const int64_t wanted = run->settings->game_number;
    if (fault->severity == FAULT_WARNING && (wanted == 0 || wanted == run->number))
        program_note(PROGRAM_NAME, "%s:%zu: %s", fault->file, fault->line, fault->message);
}

// Found out before the analysis, which may take hours.
static bool check_writable(const char *path, Error *error) {
    if (!path || path_is_standard_stream(path) || path_kind(path) == PATH_DEVICE)
        return true;
    Draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    draft_abandon(&draft);
    return true;
}

static bool write_page(const Review *review, const char *path, Error *error) {
    Text text = {0};
    page_write(review, &text);
    if (path_is_standard_stream(path)) {
        print_and_destroy(&text);
        return true;
    }
    const bool ok = file_write_whole(path, text.data, text.length, error);
    text_destroy(&text);
    return ok;
}

static bool write_kif(const Review *review, const char *path, Error *error) {
    annotate_record(review);
    if (!path_is_standard_stream(path))
        return record_save(review->record, FORMAT_KIF, path, error);
    Text text = {0};
    record_write(review->record, &(WriteOptions){.format = FORMAT_KIF}, &text);
    print_and_destroy(&text);
    return true;
}

static void print_review(const Review *review) {
    const Settings *settings = review->settings;
    Text text = {0};
    if (settings->json) {
        json_lines_write(review, &text);
    } else if (!path_is_standard_stream(settings->kif_path) &&
               !path_is_standard_stream(settings->html_path)) {
        if (review->number > 1 && settings->game_number == 0)
            text_format(&text, "\n\nGame %" PRId64 "\n", review->number);
        summary_write(review, &text);
    }
    print_and_destroy(&text);
}

// Files come first, as a closed pipe ends the program. A failure does not cost the other outputs.
static bool write_outputs(const Review *review, Error *error) {
    const Settings *settings = review->settings;
    const bool has_page = !settings->html_path || write_page(review, settings->html_path, error);
    const bool has_kif = !settings->kif_path || write_kif(review, settings->kif_path, error);
    print_review(review);
    return has_page && has_kif;
}

static bool review_game(Run *run, Error *error) {
    if (run->panel.count == 0 && !panel_start(&run->panel, run->settings, error))
        return false;
    Review review;
    const bool ok = review_run(&review, &run->record, run->number, &run->panel, error)
                        ? write_outputs(&review, error)
                        : FAIL_AT(error, "%s: game %" PRId64, run->name, run->number);
    review_destroy(&review);
    return ok;
}

static RecordStatus read_next(Run *run, Error *error) {
    run->number++;
    return record_reader_next(run->reader, &run->record, error);
}

static bool review_chosen_game(Run *run, Error *error) {
    RecordStatus status = RECORD_READ;
    while (status != RECORD_END && run->number < run->settings->game_number)
        status = read_next(run, error);
    if (status == RECORD_END)
        return FAIL(error, "%s: there is no game %" PRId64 "; the last is game %" PRId64, run->name,
                    run->settings->game_number, run->number - 1);
    return status == RECORD_READ && review_game(run, error);
}

static bool review_only_game(Run *run, Error *error) {
    if (read_next(run, error) != RECORD_READ)
        return false;
    Record second = {0};
    const bool is_alone = record_reader_next(run->reader, &second, error) == RECORD_END;
    record_destroy(&second);
    return is_alone ? review_game(run, error)
                    : FAIL(error, "%s: there are several games; choose one with --game", run->name);
}

// A game that cannot be read is reported at once, and does not keep the others from their turn.
static bool review_every_game(Run *run, Error *error) {
    int64_t unread = 0;
    for (RecordStatus status; (status = read_next(run, error)) != RECORD_END;) {
        if (status == RECORD_READ && !review_game(run, error))
            return false;
        if (status == RECORD_FAILED) {
            program_note(PROGRAM_NAME, "%s", error->message);
            unread++;
        }
    }
    return unread == 0 || FAIL(error, "%s: %" PRId64 " of %" PRId64 " games could not be read",
                               run->name, unread, run->number - 1);
}

bool games_run(const Settings *settings, Error *error) {
    if (!check_writable(settings->kif_path, error) || !check_writable(settings->html_path, error))
        return false;
    Run run = {.settings = settings};
    run.reader =
        record_reader_open(settings->input, &(ReadOptions){.listener = {hear_fault, &run}}, error);
    if (!run.reader)
        return false;
    run.name = record_reader_name(run.reader);
    const bool ok = settings->game_number                       ? review_chosen_game(&run, error)
                    : settings->kif_path || settings->html_path ? review_only_game(&run, error)
                                                                : review_every_game(&run, error);
    panel_destroy(&run.panel);
    record_destroy(&run.record);
    record_reader_close(run.reader);
    return ok;
}

// Many games in one call. A first pass counts them, and a second analyses one at a time.
#include "analyze/analyze.h"

#include "analyze/cache.h"
#include "analyze/index_page.h"
#include "analyze/player_report.h"
#include "cli/many_files.h"
#include "cli/printable.h"
#include "cli/progress.h"
#include "os/file.h"
#include "record/audit.h"
#include "record/scan.h"

// After so many, the fault lies with the engine or the disk, and not with the games.
enum { MAX_FAILURES_IN_A_ROW = 3 };

// How well a name fits --player. Only the best fit that any game has counts, so that "bob" is not
// also "bobby".
typedef enum { FIT_NONE, FIT_PART, FIT_WORDS, FIT_COUNT } NameFit;

typedef struct {
    const AnalyzeOptions *options;
    EnginePool pool;
    SearchCache cache;
    InputFiles inputs;
    HashTable names; // of the outputs
    PlayerReport report;
    Text index_rows;
    Progress progress;
    size_t fitting[FIT_COUNT]; // games, by their better fitting player
    NameFit least_fit;
    size_t met, done, recalled, failed; // games; the first counts those of other shards too
    int failures_in_a_row;
    bool has_given_up, cache_has_failed;
    Error *error;
} Batch;

static NameFit fit_of(const Batch *batch, const Record *record, Color side) {
    const char *name = record_header(record, side == BLACK ? HEADER_BLACK : HEADER_WHITE);
    const char *wanted = batch->options->player;
    if (!wanted)
        return FIT_WORDS;
    return !name_contains(name, wanted)     ? FIT_NONE
           : name_starts_with(name, wanted) ? FIT_WORDS
                                            : FIT_PART;
}

static NameFit best_fit(const Batch *batch, const Record *record) {
    return (NameFit)max_int(fit_of(batch, record, BLACK), fit_of(batch, record, WHITE));
}

static Collection collection_of(Batch *batch, bool (*visit)(void *, const CollectedGame *)) {
    return (Collection){.skipped = batch->options->record_path,
                        .only_game = (size_t)batch->options->game_number,
                        .visit = visit,
                        .context = batch};
}

static bool count_game(void *context, const CollectedGame *game) {
    Batch *batch = context;
    batch->fitting[best_fit(batch, game->record)]++;
    return true;
}

// The games of this shard, or 0 if that is not known: a pipe can be read only once.
static size_t survey(Batch *batch) {
    const AnalyzeOptions *options = batch->options;
    batch->least_fit = FIT_PART;
    for (int i = 0; i < options->input_count; i++)
        if (path_kind(options->inputs[i]) == PATH_DEVICE)
            return 0;
    Collection collection = collection_of(batch, count_game);
    collection_read(&collection, options->inputs, options->input_count);
    batch->least_fit = batch->fitting[FIT_WORDS] > 0 ? FIT_WORDS : FIT_PART;
    const size_t games = batch->fitting[batch->least_fit];
    const Shard shard = options->shard;
    return shard.count ? (games + (size_t)(shard.count - shard.index)) / (size_t)shard.count
                       : games;
}

static void hear_fault(void *context, const Fault *fault) {
    Batch *batch = context;
    if (fault->severity == FAULT_NOTE)
        return;
    progress_clear(&batch->progress);
    if (fault->line > 0)
        program_note(PROGRAM_NAME, "%s:%zu: %s", fault->file, fault->line, fault->message);
    else
        program_note(PROGRAM_NAME, "%s: %s", fault->file, fault->message);
}

static void warn(void *context, const char *message) {
    Batch *batch = context;
    progress_clear(&batch->progress);
    program_note(PROGRAM_NAME, "%s", message);
}

static void show_progress(void *context, const char *label, size_t done, size_t total) {
    Batch *batch = context;
    (void)label;
    char detail[48];
    snprintf(detail, sizeof detail, "(%zu/%zu)", done, total);
    progress_update(&batch->progress, batch->done + batch->failed, detail);
}

// The analysis is worth having without the cache.
static void warn_of_cache(Batch *batch, const Error *error) {
    progress_clear(&batch->progress);
    if (!batch->cache_has_failed)
        program_note(PROGRAM_NAME, "%s; searches are not kept for another run", error->message);
    batch->cache_has_failed = true;
}

static bool start_engines(Batch *batch, Error *error) {
    PoolOptions options = batch->options->pool;
    options.warn = warn;
    options.show_progress = show_progress;
    options.context = batch;
    if (!engine_pool_start(&batch->pool, &options, error))
        return false;
    if (!cache_open(&batch->cache, batch->options->cache_folder, &batch->pool, error))
        warn_of_cache(batch, error);
    return true;
}

static bool check_is_no_input(Batch *batch, const char *path, Error *error) {
    return !path || path_kind(path) != PATH_FILE || !input_files_have(&batch->inputs, path) ||
           FAIL(error, "writing '%s' would overwrite the input", path);
}

// A file that is right already keeps its date.
static bool save(Batch *batch, const char *folder, const char *name, const char *extension,
                 const Text *bytes, Error *error) {
    Text path = {0};
    Text parent = {0};
    path_join(&path, folder, name);
    text_format(&path, ".%s", extension);
    text_set(&parent, path_folder(path.data));
    const bool ok =
        (path_kind(path.data) == PATH_FILE && file_holds(path.data, bytes)) ||
        (check_is_no_input(batch, path.data, error) && folder_create(parent.data, error) &&
         file_write_whole(path.data, bytes->data, bytes->length, error));
    text_destroy(&parent);
    text_destroy(&path);
    return ok;
}

static bool write_files(Batch *batch, const Review *review, const char *name, Error *error) {
    const AnalyzeOptions *options = batch->options;
    Text bytes = {0};
    bool ok = true;
    if (options->page_path) {
        review_write_page(review, options->notation, &bytes);
        ok = save(batch, options->page_path, name, "html", &bytes, error);
    }
    if (ok && options->page_path)
        index_append_row(review, name, &batch->index_rows);
    if (ok && options->record_path) {
        review_annotate(review, FORMAT_KIF);
        record_encode_for(review->record, FORMAT_KIF, "game.kif", &bytes);
        ok = save(batch, options->record_path, name, "kif", &bytes, error);
    }
    text_destroy(&bytes);
    return ok;
}

static void report_game(Batch *batch, const Review *review, const CollectedGame *game) {
    const AnalyzeOptions *options = batch->options;
    if (options->player) {
        for (Color side = BLACK; side <= WHITE; side++)
            if (fit_of(batch, game->record, side) >= batch->least_fit)
                player_report_add(&batch->report, review, game, side);
        return;
    }
    Text text = {0};
    if (options->json) {
        review_write_json_lines(review, game->path, (int64_t)game->number, options->notation,
                                &text);
    } else {
        append_printable(&text, game->path);
        if (game->number > 1)
            text_format(&text, " (%zu)", game->number);
        text_append(&text, ": ");
        review_write_brief(review, &text);
        text_append_char(&text, '\n');
    }
    progress_clear(&batch->progress);
    print_and_destroy(&text);
}

static bool review_game(Batch *batch, const CollectedGame *game, const char *name, Error *error) {
    audit_record(game->record, game->path, (FaultListener){hear_fault, batch});
    cache_begin_game(&batch->cache, game->record, batch->options->fresh);
    Review review;
    bool ok = review_run(&review, game->record, &batch->pool, batch->options->thresholds, error) ||
              FAIL_AT(error, "%s: game %zu", game->path, game->number);
    Error cache_error;
    if (!cache_end_game(&batch->cache, &cache_error))
        warn_of_cache(batch, &cache_error);
    ok = ok && write_files(batch, &review, name, error);
    if (ok)
        report_game(batch, &review, game);
    review_destroy(&review);
    return ok;
}

static void take_turn(Batch *batch, const CollectedGame *game, const char *name) {
    Error *error = batch->error;
    if (batch->pool.count == 0 && !start_engines(batch, error)) {
        batch->has_given_up = true;
    } else if (review_game(batch, game, name, error)) {
        // A game that took no time says nothing of how long the rest will take.
        const bool was_known = batch->pool.options.store && !batch->cache.has_news;
        batch->progress.first += was_known;
        batch->recalled += was_known;
        batch->done++;
        batch->failures_in_a_row = 0;
    } else {
        warn(batch, error->message);
        batch->failed++;
        batch->has_given_up = ++batch->failures_in_a_row == MAX_FAILURES_IN_A_ROW;
        error_format(error, "stopped, as %d games in a row failed", batch->failures_in_a_row);
    }
}

// Every game takes its name, so that names do not depend on the shard or the player.
static bool visit_game(void *context, const CollectedGame *game) {
    Batch *batch = context;
    const Shard shard = batch->options->shard;
    Text name = {0};
    output_name_choose(&batch->names, game, &name);
    if (best_fit(batch, game->record) >= batch->least_fit) {
        if (!shard.count || (int64_t)batch->met % shard.count + 1 == shard.index)
            take_turn(batch, game, name.data);
        batch->met++;
    }
    text_destroy(&name);
    return !batch->has_given_up;
}

// A shard's index would take the place of the others', so it is left to a run over all the games.
static bool write_totals(Batch *batch, Error *error) {
    const AnalyzeOptions *options = batch->options;
    Text report = {0};
    Text text = {0};
    bool ok = true;
    if (options->player)
        player_report_write(&batch->report, options->notation, &report);
    if (options->page_path && !options->shard.count) {
        index_write_page(&batch->pool, &batch->index_rows, &report, &text);
        ok = save(batch, options->page_path, "index", "html", &text, error);
    }
    if (options->mistakes_path) {
        text_clear(&text);
        player_report_write_suite(&batch->report, &text);
        ok = file_write_whole(options->mistakes_path, text_string(&text), text.length, error) && ok;
    }
    if (options->player && options->json) {
        text_clear(&report);
        player_report_write_json(&batch->report, &report);
    }
    if (path_is_standard_output(options->mistakes_path))
        text_clear(&report);
    print_and_destroy(&report);
    text_destroy(&text);
    return ok;
}

static bool prepare_outputs(Batch *batch, Error *error) {
    const AnalyzeOptions *options = batch->options;
    input_files_list(&batch->inputs, options->inputs, options->input_count, options->record_path);
    output_name_take(&batch->names, "index");
    return (!options->record_path || folder_create(options->record_path, error)) &&
           (!options->page_path || folder_create(options->page_path, error)) &&
           check_is_no_input(batch, options->mistakes_path, error) &&
           check_writable(options->mistakes_path, error);
}

static bool run(Batch *batch, Error *error) {
    const AnalyzeOptions *options = batch->options;
    if (!prepare_outputs(batch, error))
        return false;
    batch->progress = progress_start(tr("Analysing games"), 0, survey(batch));
    Collection collection = collection_of(batch, visit_game);
    collection.options.listener = (FaultListener){hear_fault, batch};
    collection_read(&collection, options->inputs, options->input_count);
    progress_clear(&batch->progress);
    if (batch->has_given_up || (batch->done > 0 && !write_totals(batch, error)))
        return false;
    if (options->player && batch->met == 0 && collection.games > 0)
        return FAIL(error, "nobody is called '%s' in these games", options->player);
    program_note(PROGRAM_NAME, "games analysed: %zu now, %zu earlier",
                 batch->done - batch->recalled, batch->recalled);
    const size_t failures = collection.failures + batch->failed;
    return failures == 0 || FAIL(error, "files or games passed over: %zu", failures);
}

bool analyze_batch(const AnalyzeOptions *options, Error *error) {
    Batch batch = {.options = options, .error = error};
    const bool ok = run(&batch, error);
    engine_pool_destroy(&batch.pool);
    cache_destroy(&batch.cache);
    input_files_destroy(&batch.inputs);
    hash_table_destroy(&batch.names);
    player_report_destroy(&batch.report);
    text_destroy(&batch.index_rows);
    return ok;
}

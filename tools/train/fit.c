#include "cli/arguments.h"
#include "cli/progress.h"
#include "os/clock.h"
#include "os/file.h"
#include "record/json.h"
#include "train/commands.h"
#include "train/dataset.h"
#include "train/trainer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const Program program = {
    "tokin-train fit",
    "Usage: tokin-train fit FILE... --out WEIGHTS [FLAGS]\n"
    "Trains weights on selfplay or rescore output, on PackedSfenValue files (named .psv or .bin),\n"
    "or on game lists, which have only results. The same command again resumes a stopped fit.\n"
    "\n" TRAINER_HELP "  --epochs N          passes over the data, each of which is saved (8)\n"
    "  --result-weight X   the share of the game's result in the target (0)\n"
    "  --foresight X       how much each later score of a game counts against the last (0.8)\n"
    "  --validation X      the share of games held out (0.01)\n"
    "  --memory MB         for shuffling; more data than that is streamed (1024)\n"
    "\n"
    "Examples:\n"
    "  tokin-train fit round*.games --init eval/tokin.bin --out mine.bin\n"
    "  tokin-train fit round*.games --lanes 0 --out table.bin\n"};

enum { CURVE_WIDTH = 30 };

typedef struct {
    TrainerSettings settings;
    int64_t epochs, megabytes;
    double foresight, result_weight, validation;
    Dataset dataset;
    Trainer *trainer;
    double first_loss;
    Progress progress;
} Fit;

// An epoch spreads the preferences evenly over its batches.
static void add_preferences(const Fit *fit, uint64_t seen, Batch *batch) {
    const uint64_t all = fit->trainer->preferences.count;
    const uint64_t samples = fit->dataset.training_count;
    if (all == 0 || seen + batch->count > samples)
        return;
    const size_t first = (size_t)((Uint128)all * seen / samples);
    batch->preferences = fit->trainer->preferences.items + first;
    batch->preference_count = (size_t)((Uint128)all * (seen + batch->count) / samples) - first;
    batch->preference_weight = (float)(fit->settings.imitation * (double)samples / (double)all);
}

// Gives the mean loss over the epoch.
static bool train_epoch(Fit *fit, double *loss, Error *error) {
    Dataset *dataset = &fit->dataset;
    const size_t batch = (size_t)fit->settings.batch;
    const uint64_t epochs_done = (uint64_t)fit->trainer->rounds_done;
    const uint64_t before = epochs_done * dataset->training_count;
    dataset_rewind(dataset, random_stream((uint64_t)fit->settings.seed, 1 + epochs_done));
    double total = 0;
    uint64_t seen = 0;
    bool ok;
    while ((ok = dataset_next_load(dataset, error)) && dataset->load_count > 0) {
        for (size_t first = 0; first < dataset->load_count; first += batch) {
            const size_t count =
                (size_t)min_int64((int64_t)batch, (int64_t)(dataset->load_count - first));
            Batch next = {.samples = dataset->load + first, .count = count};
            add_preferences(fit, seen, &next);
            total += trainer_learn(fit->trainer, &next,
                                   (double)(before + seen) / (double)fit->progress.total);
            seen += count;
            char detail[32];
            snprintf(detail, sizeof detail, tr("loss %.6f"), total / (double)seen);
            progress_update(&fit->progress, before + seen, detail);
        }
    }
    progress_clear(&fit->progress);
    *loss = total / (double)seen;
    return ok && (isfinite(*loss) || FAIL(error, "the loss is no longer a number; lower --rate"));
}

static void report_epoch(Fit *fit, double loss, double seconds) {
    const Dataset *dataset = &fit->dataset;
    const double validation =
        dataset->validation_count > 0
            ? trainer_measure(fit->trainer, dataset->validation, dataset->validation_count) /
                  (double)dataset->validation_count
            : NAN;
    const double speed = (double)dataset->training_count / fmax(seconds, 1e-6);
    Text line = {0};
    if (fit->settings.json) {
        JsonWriter json = {.text = &line};
        json_begin_object(&json, NULL);
        json_write_int(&json, "epoch", fit->trainer->rounds_done);
        json_write_fixed(&json, "loss", loss, 6);
        json_write_fixed(&json, "validation_loss", validation, 6);
        json_write_fixed(&json, "samples_per_second", speed, 0);
        json_end_object(&json);
    } else {
        text_format(&line, tr("epoch %3d  loss %.6f  validation "), fit->trainer->rounds_done,
                    loss);
        if (isnan(validation))
            text_append(&line, tr("none"));
        else
            text_format(&line, "%.6f", validation);
        text_format(&line, tr("  %8.0f samples/s  "), speed);
        // The bars draw the curve of the validation loss.
        const double shown = isnan(validation) ? loss : validation;
        fit->first_loss = fit->first_loss > 0 ? fit->first_loss : fmax(shown, 1e-9);
        for (int i = 0; i < (int)fmin(CURVE_WIDTH * shown / fit->first_loss, 2 * CURVE_WIDTH); i++)
            text_append_char(&line, '#');
    }
    puts(line.data);
    fflush(stdout);
    text_destroy(&line);
}

static bool resume(Fit *fit, Error *error) {
    const TrainerSettings *settings = &fit->settings;
    char recipe[512];
    snprintf(recipe, sizeof recipe,
             "%d %" PRId64 " %" PRId64 " %" PRId64 " %" PRIu64 " %f %f %f %f %f %zu",
             fit->trainer->model.shape.width, fit->epochs, settings->batch, settings->seed,
             fit->dataset.training_count, settings->rate, settings->decay, fit->result_weight,
             fit->foresight, settings->imitation, fit->trainer->preferences.count);
    if (!trainer_resume(fit->trainer, recipe, error))
        return false;
    if (fit->trainer->rounds_done > 0)
        fprintf(stderr, tr("resuming after epoch %d\n"), fit->trainer->rounds_done);
    return true;
}

static bool train(Fit *fit, Error *error) {
    const Dataset *dataset = &fit->dataset;
    Trainer *trainer = fit->trainer;
    fprintf(stderr, tr("%" PRIu64 " samples to train on, %zu to validate\n"),
            dataset->training_count, dataset->validation_count);
    fit->progress =
        progress_start(TR_LATER("fit"), (uint64_t)trainer->rounds_done * dataset->training_count,
                       (uint64_t)fit->epochs * dataset->training_count);
    while (trainer->rounds_done < fit->epochs) {
        const int64_t started = clock_microseconds();
        double loss;
        if (!train_epoch(fit, &loss, error))
            return false;
        const double seconds = (double)(clock_microseconds() - started) / 1e6;
        if (!trainer_save(trainer, trainer->rounds_done + 1 == fit->epochs, error))
            return false;
        report_epoch(fit, loss, seconds);
    }
    return true;
}

static bool fit_files(Fit *fit, char **paths, int path_count, Error *error) {
    const DatasetSettings data = {paths,
                                  (size_t)path_count,
                                  (size_t)fit->megabytes << 20,
                                  {(float)fit->foresight, (float)fit->result_weight},
                                  fit->validation};
    fit->trainer = trainer_create(&fit->settings, error);
    bool ok = fit->trainer && dataset_open(&fit->dataset, data, error);
    if (ok) {
        ok = resume(fit, error) && train(fit, error);
        dataset_close(&fit->dataset);
    }
    trainer_destroy(fit->trainer);
    return ok;
}

int fit_main(int count, char **arguments) {
    Fit fit = {trainer_settings_default(), .epochs = 8, .megabytes = 1024, .foresight = 0.8,
               .validation = 0.01};
    const Flag flags[] = {TRAINER_FLAGS(fit.settings),
                          {"--epochs", .integer = &fit.epochs, .min = 1, .max = 100000},
                          {"--result-weight", .real = &fit.result_weight, .max = 1},
                          {"--foresight", .real = &fit.foresight, .max = 1},
                          {"--validation", .real = &fit.validation, .max = 0.5},
                          {"--memory", .integer = &fit.megabytes, .min = 1, .max = 1e7},
                          {0}};
    const int path_count = program_parse_flags(&program, flags, count, arguments);
    if (path_count == 0 || !fit.settings.out)
        program_refuse(&program, "an input file and --out are needed");
    trainer_settings_check(&program, &fit.settings);
    for (int i = 0; i < path_count; i++) {
        program_protect_input(&program, arguments[i], fit.settings.out);
        if (path_kind(arguments[i]) == PATH_DEVICE)
            program_refuse(&program, "'%s' is no ordinary file, and each epoch reads it anew",
                           arguments[i]);
    }

    Error error;
    const bool ok = fit_files(&fit, arguments, path_count, &error);
    free(fit.settings.inits.items);
    return program_finish(&program, ok, &error);
}

#include "cli/arguments.h"
#include "cli/progress.h"
#include "os/bytes.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/thread.h"
#include "train/checkpoint.h"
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
    "\n"
    "  --out FILE          the weights, written after every epoch\n"
    "  --init FILE         start from these weights, not from material values\n"
    "  --lanes N           0 for a plain table, or a multiple of 32 (that of --init, or 64)\n"
    "  --epochs N          passes over the data (8)\n"
    "  --rate X            the highest learning rate, which falls to zero by the end (0.002)\n"
    "  --decay X           weight decay (0.05)\n"
    "  --batch N           samples a step (16384)\n"
    "  --result-weight X   the share of the game's result in the target (0)\n"
    "  --foresight X       how much each later score of a game counts against the last (0.8)\n"
    "  --choices FILE      also learn to prefer the moves played in these games\n"
    "  --imitation X       the weight of those preferences in the loss (0.01)\n"
    "  --validation X      the share of games held out (0.01)\n"
    "  --memory MB         for shuffling; more data than that is streamed (1024)\n"
    "  --threads N         (one for each processor)\n"
    "  --seed N            (1)\n"
    "  --json              print a JSON object for each epoch\n"
    "\n"
    "Examples:\n"
    "  tokin-train fit round*.games --init eval/tokin.bin --out mine.bin\n"
    "  tokin-train fit round*.games --lanes 0 --out table.bin\n"};

enum { WARM_UP_STEPS = 50, CURVE_WIDTH = 30 };

typedef struct {
    const char *out, *init, *choices;
    int64_t lanes, epochs, batch, megabytes, threads, seed;
    double rate, decay, foresight, result_weight, validation, imitation;
    bool json;
} Settings;

typedef struct {
    Settings settings;
    Dataset dataset;
    Preferences preferences;
    Trainer trainer;
    Text checkpoint;
    uint32_t recipe;
    int epochs_done;
    double first_loss;
    Progress progress;
} Fit;

static float rate_at(const Fit *fit, uint64_t samples_seen) {
    const double all = (double)fit->settings.epochs * (double)fit->dataset.training_count;
    const double warmth = fmin((double)(fit->trainer.optimiser.steps + 1) / WARM_UP_STEPS, 1);
    return (float)(fit->settings.rate * warmth * fmax(1 - (double)samples_seen / all, 0));
}

// An epoch spreads the preferences evenly over its batches.
static void add_preferences(const Fit *fit, uint64_t seen, Batch *batch) {
    const uint64_t all = fit->preferences.count;
    const uint64_t samples = fit->dataset.training_count;
    if (all == 0 || seen + batch->count > samples)
        return;
    const size_t first = (size_t)((Uint128)all * seen / samples);
    batch->preferences = fit->preferences.items + first;
    batch->preference_count = (size_t)((Uint128)all * (seen + batch->count) / samples) - first;
    batch->preference_weight = (float)(fit->settings.imitation * (double)samples / (double)all);
}

// Gives the mean loss over the epoch.
static bool train_epoch(Fit *fit, double *loss, Error *error) {
    Dataset *dataset = &fit->dataset;
    const size_t batch = (size_t)fit->settings.batch;
    const uint64_t before = (uint64_t)fit->epochs_done * dataset->training_count;
    dataset_rewind(dataset,
                   random_stream((uint64_t)fit->settings.seed, 1 + (uint64_t)fit->epochs_done));
    double total = 0;
    uint64_t seen = 0;
    bool ok;
    while ((ok = dataset_next_load(dataset, error)) && dataset->load_count > 0) {
        for (size_t first = 0; first < dataset->load_count; first += batch) {
            const size_t count =
                (size_t)min_int64((int64_t)batch, (int64_t)(dataset->load_count - first));
            Batch next = {.samples = dataset->load + first, .count = count};
            add_preferences(fit, seen, &next);
            total += trainer_learn(&fit->trainer, &next, rate_at(fit, before + seen),
                                   (float)fit->settings.decay);
            seen += count;
            char detail[32];
            snprintf(detail, sizeof detail, "loss %.6f", total / (double)seen);
            progress_update(&fit->progress, before + seen, detail);
        }
    }
    progress_clear(&fit->progress);
    *loss = total / (double)seen;
    return ok && (isfinite(*loss) || FAIL(error, "the loss is no longer a number; lower --rate"));
}

static void report_epoch(Fit *fit, double loss, double seconds) {
    const Dataset *dataset = &fit->dataset;
    char validation[32] = "null";
    double shown = loss;
    if (dataset->validation_count > 0) {
        shown = trainer_measure(&fit->trainer, dataset->validation, dataset->validation_count) /
                (double)dataset->validation_count;
        snprintf(validation, sizeof validation, "%.6f", shown);
    }
    const double speed = (double)dataset->training_count / fmax(seconds, 1e-6);
    if (fit->settings.json) {
        printf("{\"epoch\":%d,\"loss\":%.6f,\"validation_loss\":%s,\"samples_per_second\":%.0f}\n",
               fit->epochs_done, loss, validation, speed);
    } else {
        // The bars draw the curve of the validation loss.
        fit->first_loss = fit->first_loss > 0 ? fit->first_loss : fmax(shown, 1e-9);
        printf("epoch %3d  loss %.6f  validation %s  %8.0f samples/s  ", fit->epochs_done, loss,
               dataset->validation_count > 0 ? validation : "none", speed);
        for (int i = 0; i < (int)fmin(CURVE_WIDTH * shown / fit->first_loss, 2 * CURVE_WIDTH); i++)
            putchar('#');
        putchar('\n');
    }
    fflush(stdout);
}

static bool save(const Fit *fit, Error *error) {
    Weights weights;
    if (!model_export(&fit->trainer.model, &weights, error))
        return false;
    const bool saved = weights_save(&weights, fit->settings.out, error);
    weights_destroy(&weights);
    if (saved && fit->epochs_done < fit->settings.epochs)
        return checkpoint_save(fit->checkpoint.data, fit->recipe, fit->epochs_done,
                               &fit->trainer.optimiser, error);
    if (saved)
        file_remove(fit->checkpoint.data);
    return saved;
}

static uint32_t recipe_of(const Fit *fit) {
    const Settings *settings = &fit->settings;
    char text[512];
    const int length = snprintf(
        text, sizeof text, "%d %" PRId64 " %" PRId64 " %" PRId64 " %" PRIu64 " %f %f %f %f %f %zu",
        fit->trainer.model.lanes, settings->epochs, settings->batch, settings->seed,
        fit->dataset.training_count, settings->rate, settings->decay, settings->result_weight,
        settings->foresight, settings->imitation, fit->preferences.count);
    return bytes_checksum((const uint8_t *)text, (size_t)length);
}

static bool train(Fit *fit, Error *error) {
    const Dataset *dataset = &fit->dataset;
    fit->recipe = recipe_of(fit);
    text_format(&fit->checkpoint, "%s.checkpoint", fit->settings.out);
    if (path_kind(fit->checkpoint.data) != PATH_MISSING) {
        if (!checkpoint_load(fit->checkpoint.data, fit->recipe, &fit->epochs_done,
                             &fit->trainer.optimiser, error))
            return false;
        optimiser_fold(&fit->trainer.optimiser, &fit->trainer.model);
        fprintf(stderr, "resuming after epoch %d\n", fit->epochs_done);
    }
    fprintf(stderr, "%" PRIu64 " samples to train on, %zu to validate\n", dataset->training_count,
            dataset->validation_count);
    fit->progress = progress_start("fit", (uint64_t)fit->epochs_done * dataset->training_count,
                                   (uint64_t)fit->settings.epochs * dataset->training_count);
    while (fit->epochs_done < fit->settings.epochs) {
        const int64_t started = clock_microseconds();
        double loss;
        if (!train_epoch(fit, &loss, error))
            return false;
        fit->epochs_done++;
        const double seconds = (double)(clock_microseconds() - started) / 1e6;
        if (!save(fit, error))
            return false;
        report_epoch(fit, loss, seconds);
    }
    return true;
}

static bool starting_model(const Settings *settings, Model *model, Error *error) {
    Weights weights = {.lanes = 64};
    if (settings->init && !weights_load(&weights, settings->init, error))
        return false;
    *model = model_create(settings->lanes >= 0 ? (int)settings->lanes : weights.lanes);
    Random random = random_stream((uint64_t)settings->seed, 0);
    model_randomise(model, &random);
    if (settings->init)
        model_import(model, &weights);
    weights_destroy(&weights);
    return true;
}

static bool fit_files(Fit *fit, char **paths, int path_count, Error *error) {
    const Settings *settings = &fit->settings;
    Model start;
    if (!starting_model(settings, &start, error))
        return false;
    trainer_init(&fit->trainer, start, (int)settings->threads);
    const DatasetSettings data = {paths,
                                  (size_t)path_count,
                                  (size_t)settings->megabytes << 20,
                                  {(float)settings->foresight, (float)settings->result_weight},
                                  settings->validation};
    bool ok = dataset_open(&fit->dataset, data, error);
    if (ok) {
        ok = (!settings->choices ||
              preferences_collect(&fit->preferences, settings->choices, &fit->trainer.model,
                                  (uint64_t)settings->seed, error)) &&
             train(fit, error);
        free(fit->preferences.items);
        dataset_close(&fit->dataset);
    }
    trainer_destroy(&fit->trainer);
    text_destroy(&fit->checkpoint);
    return ok;
}

int fit_main(int count, char **arguments) {
    Settings settings = {.lanes = -1,
                         .epochs = 8,
                         .batch = 16384,
                         .megabytes = 1024,
                         .seed = 1,
                         .threads = thread_processor_count(),
                         .rate = 0.002,
                         .decay = 0.05,
                         .foresight = 0.8,
                         .imitation = 0.01,
                         .validation = 0.01};
    const Flag flags[] = {{"--out", .string = &settings.out},
                          {"--init", .string = &settings.init},
                          {"--lanes", .integer = &settings.lanes, .max = MAX_LANES},
                          {"--epochs", .integer = &settings.epochs, .min = 1, .max = 100000},
                          {"--rate", .real = &settings.rate, .max = 1},
                          {"--decay", .real = &settings.decay, .max = 100},
                          {"--batch", .integer = &settings.batch, .min = 1, .max = 1e8},
                          {"--result-weight", .real = &settings.result_weight, .max = 1},
                          {"--foresight", .real = &settings.foresight, .max = 1},
                          {"--choices", .string = &settings.choices},
                          {"--imitation", .real = &settings.imitation, .max = 100},
                          {"--validation", .real = &settings.validation, .max = 0.5},
                          {"--memory", .integer = &settings.megabytes, .min = 1, .max = 1e7},
                          {"--threads", .integer = &settings.threads, .min = 1, .max = 256},
                          {"--seed", .integer = &settings.seed, .max = 1e18},
                          {"--json", .present = &settings.json},
                          {0}};
    const int path_count = program_parse_flags(&program, flags, count, arguments);
    if (path_count == 0 || !settings.out)
        program_refuse(&program, "an input file and --out are needed");
    if (settings.lanes > 0 && settings.lanes % LANE_STEP != 0)
        program_refuse(&program, "--lanes must be a multiple of %d", LANE_STEP);
    for (int i = 0; i < path_count; i++) {
        program_protect_input(&program, arguments[i], settings.out);
        if (path_is_standard_stream(arguments[i]) || path_kind(arguments[i]) == PATH_DEVICE)
            program_refuse(&program, "'%s' is no ordinary file, and each epoch reads it anew",
                           arguments[i]);
    }
    if (settings.choices)
        program_protect_input(&program, settings.choices, settings.out);

    Fit *fit = memory_zeroed(1, sizeof *fit);
    fit->settings = settings;
    Error error;
    const bool ok = fit_files(fit, arguments, path_count, &error);
    free(fit);
    return program_finish(&program, ok, &error);
}

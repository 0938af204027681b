#include "train/trainer.h"

#include "eval/weights_file.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/thread.h"
#include "train/checkpoint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP_STEPS = 50 };

TrainerSettings trainer_settings_default(void) {
    return (TrainerSettings){.width = -1,
                             .batch = 16384,
                             .threads = thread_processor_count(),
                             .seed = 1,
                             .rate = 0.002,
                             .decay = 0.05,
                             .imitation = 0.01};
}

static bool read_hidden(const char *text, int hidden[2]) {
    hidden[0] = hidden[1] = 0;
    if (strcmp(text, "0") == 0)
        return true;
    const size_t comma = strcspn(text, ",");
    const StringView words[] = {{text, comma}, view_of(text + comma + (text[comma] != '\0'))};
    for (int i = 0; i < 2; i++) {
        int64_t size;
        if (!view_to_int64(words[i], &size) || size < 1 || size > TOKIN_MAX_HIDDEN ||
            size % OUTPUT_STEP != 0)
            return false;
        hidden[i] = (int)size;
    }
    return true;
}

void trainer_settings_check(const Program *program, const TrainerSettings *settings) {
    int hidden[2];
    if (settings->width > 0 && settings->width % TOKIN_WIDTH_STEP != 0)
        program_refuse(program, "--lanes must be a multiple of %d", TOKIN_WIDTH_STEP);
    if (settings->hidden && !read_hidden(settings->hidden, hidden))
        program_refuse(program, "--hidden takes 0, or two of 16, 32, 48 and 64, as in 16,32");
    if (path_kind(settings->out) == PATH_DEVICE)
        program_refuse(program, "--out must be a file, since it is written again and again");
    if (settings->choices)
        program_protect_input(program, settings->choices, settings->out);
}

// Asking only for a width that hidden layers cannot have asks for none.
static bool choose_shape(const TrainerSettings *settings, Shape *shape, Error *error) {
    const int width = settings->width >= 0 ? (int)settings->width : shape->width;
    const bool allows_layers = width > 0 && width % PAIRWISE_STEP == 0;
    int hidden[2] = {allows_layers * shape->hidden[0], allows_layers * shape->hidden[1]};
    if (settings->hidden)
        read_hidden(settings->hidden, hidden);
    *shape = own_shape(width > 0 ? FEATURES_TOKIN : FEATURES_PLAIN, width, hidden[0], hidden[1]);
    return allows_layers || hidden[0] == 0 ||
           FAIL(error, "with hidden layers, --lanes must be a multiple of %d", PAIRWISE_STEP);
}

// The first decides the shape. `path` is NULL for a start from material values.
static bool add_start(const TrainerSettings *settings, const char *path, Model *sum, Error *error) {
    Weights weights = {.shape = {.width = 64}};
    if (path && !weights_load(&weights, path, error))
        return false;
    Shape shape = sum->rows ? sum->shape : weights.shape;
    bool ok = sum->rows || choose_shape(settings, &shape, error);
    if (ok) {
        if (!sum->rows)
            *sum = model_create(shape);
        Model model = model_create(shape);
        Random random = random_stream((uint64_t)settings->seed, 0);
        model_randomise(&model, &random);
        ok = !path || model_import(&model, &weights, error) || FAIL_AT(error, "%s", path);
        for (size_t i = 0; i < model.count; i++)
            sum->rows[i] += model.rows[i] / (float)(path ? settings->inits.count : 1);
        model_destroy(&model);
    }
    weights_destroy(&weights);
    return ok;
}

Trainer *trainer_create(const TrainerSettings *settings, Error *error) {
    Model start = {0};
    bool ok = settings->inits.count > 0 || add_start(settings, NULL, &start, error);
    for (size_t i = 0; i < settings->inits.count && ok; i++)
        ok = add_start(settings, settings->inits.items[i], &start, error);
    if (!ok) {
        model_destroy(&start);
        return NULL;
    }
    Trainer *trainer = memory_zeroed(1, sizeof *trainer);
    trainer->settings = *settings;
    optimiser_init(&trainer->optimiser, start);
    trainer->model = model_create(start.shape);
    trainer->model.rounds = model_has_layers(&start);
    optimiser_fold(&trainer->optimiser, &trainer->model);
    trainer->losses = memory_zeroed((size_t)settings->threads, sizeof(BatchLoss));
    trainer->gradients = memory_zeroed((size_t)settings->threads, sizeof(Model));
    for (int i = 0; i < settings->threads; i++)
        trainer->gradients[i] = model_create(start.shape);
    if (!settings->choices || preferences_collect(&trainer->preferences, settings->choices,
                                                  &trainer->model, (uint64_t)settings->seed, error))
        return trainer;
    trainer_destroy(trainer);
    return NULL;
}

void trainer_destroy(Trainer *trainer) {
    if (!trainer)
        return;
    optimiser_destroy(&trainer->optimiser);
    model_destroy(&trainer->model);
    for (int i = 0; i < trainer->settings.threads; i++)
        model_destroy(&trainer->gradients[i]);
    free(trainer->gradients);
    free(trainer->losses);
    free(trainer->preferences.items);
    text_destroy(&trainer->checkpoint);
    free(trainer);
}

bool trainer_resume(Trainer *trainer, const char *recipe, Error *error) {
    trainer->recipe = bytes_checksum((const uint8_t *)recipe, strlen(recipe));
    text_format(&trainer->checkpoint, "%s.checkpoint", trainer->settings.out);
    if (path_kind(trainer->checkpoint.data) == PATH_MISSING)
        return true;
    if (!checkpoint_load(trainer->checkpoint.data, trainer->recipe, &trainer->rounds_done,
                         &trainer->optimiser, error))
        return false;
    optimiser_fold(&trainer->optimiser, &trainer->model);
    return true;
}

bool trainer_save(Trainer *trainer, bool is_last, Error *error) {
    trainer->rounds_done++;
    Weights weights;
    if (!model_export(&trainer->model, &weights, error))
        return false;
    const bool saved = weights_save(&weights, trainer->settings.out, error);
    weights_destroy(&weights);
    if (saved && !is_last)
        return checkpoint_save(trainer->checkpoint.data, trainer->recipe, trainer->rounds_done,
                               &trainer->optimiser, error);
    if (saved)
        file_remove(trainer->checkpoint.data);
    return saved;
}

typedef struct {
    Trainer *trainer;
    const Batch *batch;
    bool wants_gradient;
} BatchJob;

// Where a thread's share starts. Runs stay whole.
static size_t share_start(const Trainer *trainer, size_t count, int index) {
    const size_t threads = (size_t)trainer->settings.threads;
    return (size_t)index == threads ? count
                                    : count / RUN_LENGTH * (size_t)index / threads * RUN_LENGTH;
}

static void run_share(void *argument, int index) {
    const BatchJob *job = argument;
    Trainer *trainer = job->trainer;
    Batch share = *job->batch;
    const size_t first = share_start(trainer, share.count, index);
    share.samples += first;
    share.count = share_start(trainer, share.count, index + 1) - first;
    if (share.preferences) {
        const size_t start = share_start(trainer, share.preference_count, index);
        share.preferences += start;
        share.preference_count = share_start(trainer, share.preference_count, index + 1) - start;
    }
    trainer->losses[index] =
        backprop(&trainer->model, &share, job->wants_gradient ? &trainer->gradients[index] : NULL);
}

static double run_batch(BatchJob job) {
    thread_run_all((int)job.trainer->settings.threads, run_share, &job);
    double loss = 0;
    for (int i = 0; i < job.trainer->settings.threads; i++)
        loss += job.trainer->losses[i].samples;
    return loss;
}

// Each thread moves one stretch of all gradients into the first.
static void merge_share(void *argument, int index) {
    const Trainer *trainer = argument;
    const size_t first = share_start(trainer, trainer->model.count, index);
    const size_t count = share_start(trainer, trainer->model.count, index + 1) - first;
    for (int thread = 1; thread < trainer->settings.threads; thread++) {
        float *terms = trainer->gradients[thread].rows + first;
        float_kernel()->add(trainer->gradients[0].rows + first, terms, count);
        memset(terms, 0, count * sizeof *terms);
    }
}

double trainer_learn(Trainer *trainer, const Batch *batch, double share_done) {
    const TrainerSettings *settings = &trainer->settings;
    const double loss = run_batch((BatchJob){trainer, batch, true});
    thread_run_all((int)settings->threads, merge_share, trainer);
    const double warmth = fmin((double)(trainer->optimiser.steps + 1) / WARM_UP_STEPS, 1);
    optimiser_step(&trainer->optimiser, &trainer->gradients[0],
                   (float)(settings->rate * warmth * fmax(1 - share_done, 0)),
                   (float)settings->decay);
    optimiser_fold(&trainer->optimiser, &trainer->model);
    return loss;
}

double trainer_measure(Trainer *trainer, const Sample *samples, size_t count) {
    const Batch batch = {.samples = samples, .count = count};
    return count > 0 ? run_batch((BatchJob){trainer, &batch, false}) : 0;
}

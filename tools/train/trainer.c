#include "train/trainer.h"

#include "os/memory.h"
#include "os/thread.h"
#include "train/kernel.h"

#include <stdlib.h>
#include <string.h>

void trainer_init(Trainer *trainer, Model start, int threads) {
    optimiser_init(&trainer->optimiser, start);
    trainer->model = model_create(start.lanes);
    optimiser_fold(&trainer->optimiser, &trainer->model);
    trainer->threads = threads;
    trainer->losses = memory_zeroed((size_t)threads, sizeof(double));
    trainer->gradients = memory_zeroed((size_t)threads, sizeof(Model));
    for (int i = 0; i < threads; i++)
        trainer->gradients[i] = model_create(start.lanes);
}

void trainer_destroy(Trainer *trainer) {
    optimiser_destroy(&trainer->optimiser);
    model_destroy(&trainer->model);
    for (int i = 0; i < trainer->threads; i++)
        model_destroy(&trainer->gradients[i]);
    free(trainer->gradients);
    free(trainer->losses);
}

typedef struct {
    Trainer *trainer;
    const Sample *samples;
    size_t count;
    bool wants_gradient;
} Batch;

static size_t share_start(size_t count, int index, int threads) {
    return count * (size_t)index / (size_t)threads;
}

static void run_share(void *argument, int index) {
    const Batch *batch = argument;
    Trainer *trainer = batch->trainer;
    Model *gradient = batch->wants_gradient ? &trainer->gradients[index] : NULL;
    if (gradient)
        memset(gradient->rows, 0, gradient->count * sizeof(float));
    const size_t first = share_start(batch->count, index, trainer->threads);
    const size_t end = share_start(batch->count, index + 1, trainer->threads);
    trainer->losses[index] =
        kernel_loss(&trainer->model, batch->samples + first, end - first, gradient);
}

static double run_batch(Batch batch) {
    thread_run_all(batch.trainer->threads, run_share, &batch);
    double loss = 0;
    for (int i = 0; i < batch.trainer->threads; i++)
        loss += batch.trainer->losses[i];
    return loss;
}

// Each thread adds up one stretch of all gradients, into the first.
static void merge_share(void *argument, int index) {
    const Trainer *trainer = argument;
    float *restrict total = trainer->gradients[0].rows;
    const size_t first = share_start(trainer->model.count, index, trainer->threads);
    const size_t end = share_start(trainer->model.count, index + 1, trainer->threads);
    for (int thread = 1; thread < trainer->threads; thread++)
        for (size_t i = first; i < end; i++)
            total[i] += trainer->gradients[thread].rows[i];
}

double trainer_learn(Trainer *trainer, const Sample *batch, size_t count, float rate, float decay) {
    const double loss = run_batch((Batch){trainer, batch, count, true});
    thread_run_all(trainer->threads, merge_share, trainer);
    optimiser_step(&trainer->optimiser, &trainer->gradients[0], rate, decay);
    optimiser_fold(&trainer->optimiser, &trainer->model);
    return loss;
}

double trainer_measure(Trainer *trainer, const Sample *samples, size_t count) {
    return count > 0 ? run_batch((Batch){trainer, samples, count, false}) : 0;
}

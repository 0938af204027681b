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
    const Batch *batch;
    bool wants_gradient;
} Pass;

static size_t share_start(size_t count, int index, int threads) {
    return count * (size_t)index / (size_t)threads;
}

static void run_share(void *argument, int index) {
    const Pass *pass = argument;
    const Batch *batch = pass->batch;
    Trainer *trainer = pass->trainer;
    Model *gradient = pass->wants_gradient ? &trainer->gradients[index] : NULL;
    if (gradient)
        memset(gradient->rows, 0, gradient->count * sizeof(float));
    const size_t first = share_start(batch->count, index, trainer->threads);
    const size_t end = share_start(batch->count, index + 1, trainer->threads);
    trainer->losses[index] =
        kernel_loss(&trainer->model, batch->samples + first, end - first, gradient);

    for (size_t i = share_start(batch->preference_count, index, trainer->threads);
         i < share_start(batch->preference_count, index + 1, trainer->threads); i++)
        kernel_preference_loss(&trainer->model, &batch->preferences[i], batch->preference_weight,
                               gradient);
}

static double run_pass(Pass pass) {
    thread_run_all(pass.trainer->threads, run_share, &pass);
    double loss = 0;
    for (int i = 0; i < pass.trainer->threads; i++)
        loss += pass.trainer->losses[i];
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

double trainer_learn(Trainer *trainer, const Batch *batch, float rate, float decay) {
    const double loss = run_pass((Pass){trainer, batch, true});
    thread_run_all(trainer->threads, merge_share, trainer);
    optimiser_step(&trainer->optimiser, &trainer->gradients[0], rate, decay);
    optimiser_fold(&trainer->optimiser, &trainer->model);
    return loss;
}

double trainer_measure(Trainer *trainer, const Sample *samples, size_t count) {
    return count > 0
               ? run_pass((Pass){trainer, &(Batch){.samples = samples, .count = count}, false})
               : 0;
}

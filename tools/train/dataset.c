#include "train/dataset.h"

#include "cli/arguments.h"
#include "os/memory.h"

#include <stdlib.h>

enum { MAX_VALIDATION_SAMPLES = 500000 };

static bool is_held_out(const Dataset *dataset, const LabelledGame *game, SourceKind kind) {
    // The positions of one PackedSfenValue game share only their number. Any other game is known
    // by its moves, so that it falls on one side however often it is listed or rescored.
    uint64_t identity = kind == SOURCE_PACKED_SFEN ? game->number : position_key(&game->start);
    for (size_t i = 0; i < game->length && kind != SOURCE_PACKED_SFEN; i++)
        identity = identity * 31 + game->labels[i].move;
    return random_fraction(&(Random){identity}) < dataset->settings.validation_share;
}

static void append(Sample **samples, size_t *count, size_t *capacity, const Sample *sample) {
    *samples = memory_grow(*samples, capacity, *count + 1, sizeof *sample);
    (*samples)[(*count)++] = *sample;
}

static void add_game(Dataset *dataset, SourceKind kind) {
    const LabelledGame *game = &dataset->game;
    const bool held_out = is_held_out(dataset, game, kind);
    if (held_out && (!dataset->surveying || dataset->validation_count >= MAX_VALIDATION_SAMPLES))
        return;
    dataset->targets =
        memory_grow(dataset->targets, &dataset->target_capacity, game->length, sizeof(float));
    sample_targets(game, dataset->settings.targets, dataset->targets);
    Position position = game->start;
    for (size_t i = 0; i < game->length; i++) {
        Sample sample;
        if (sample_is_telling(&position, &game->labels[i], game->result) &&
            sample_set(&sample, &position, dataset->targets[i])) {
            if (held_out)
                append(&dataset->validation, &dataset->validation_count,
                       &dataset->validation_capacity, &sample);
            else
                append(&dataset->load, &dataset->load_count, &dataset->load_capacity, &sample);
        }
        position_play(&position, game->labels[i].move);
    }
}

static void close_source(Dataset *dataset, size_t index) {
    source_close(&dataset->sources[index]);
    dataset->sources[index] = dataset->sources[--dataset->open_count];
}

static bool read_load(Dataset *dataset, Error *error) {
    const DatasetSettings *settings = &dataset->settings;
    dataset->load_count = 0;
    while (dataset->load_count < dataset->load_limit) {
        for (; dataset->open_count < OPEN_SOURCES && dataset->opened < settings->path_count;
             dataset->open_count++)
            if (!source_open(&dataset->sources[dataset->open_count],
                             settings->paths[dataset->order[dataset->opened++]], error))
                return false;
        if (dataset->open_count == 0)
            break;

        const size_t index = random_below(&dataset->random, dataset->open_count);
        const ReadStatus status = source_next(&dataset->sources[index], &dataset->game, error);
        if (status == READ_FAILED)
            return false;
        if (status == READ_CUT_SHORT && dataset->surveying)
            program_note("tokin-train", "%s; using the games before it", error->message);
        if (status == READ_GAME)
            add_game(dataset, dataset->sources[index].kind);
        else
            close_source(dataset, index);
    }
    return true;
}

void dataset_rewind(Dataset *dataset, Random random) {
    while (dataset->open_count > 0)
        close_source(dataset, 0);
    dataset->random = random;
    dataset->opened = dataset->loads_given = 0;
    for (size_t i = 0; i < dataset->settings.path_count; i++) {
        const size_t other = random_below(&dataset->random, i + 1);
        dataset->order[i] = dataset->order[other];
        dataset->order[other] = i;
    }
}

bool dataset_next_load(Dataset *dataset, Error *error) {
    if (dataset->resident_count > 0) {
        dataset->load_count = dataset->loads_given++ == 0 ? dataset->resident_count : 0;
        // Going back to the files' order lets a resumed fit see what an unbroken one would.
        samples_unshuffle(dataset->load, dataset->load_count, dataset->shuffle_seed);
    } else if (!read_load(dataset, error)) {
        return false;
    }
    dataset->shuffle_seed = random_next(&dataset->random);
    samples_shuffle(dataset->load, dataset->load_count, dataset->shuffle_seed);
    return true;
}

bool dataset_open(Dataset *dataset, DatasetSettings settings, Error *error) {
    // A fault that shows at once must not wait until the files before it have been read.
    for (size_t i = 0; i < settings.path_count; i++) {
        Source source;
        if (!source_open(&source, settings.paths[i], error))
            return false;
        source_close(&source);
    }
    *dataset = (Dataset){.settings = settings,
                         .load_limit = 1,
                         .surveying = true,
                         .order = memory_zeroed(settings.path_count, sizeof(size_t))};
    dataset_rewind(dataset, (Random){0});
    bool ok;
    while ((ok = read_load(dataset, error)) && dataset->load_count > 0)
        dataset->training_count += dataset->load_count;
    if (ok && dataset->training_count == 0)
        ok = FAIL(error, "the files hold no position to train on");
    if (!ok) {
        dataset_close(dataset);
        return false;
    }
    dataset->surveying = false;

    // Loads of equal size, so that the last of a pass is as well mixed as the others.
    const uint64_t loads = dataset->training_count * sizeof(Sample) / settings.memory + 1;
    dataset->load_limit = dataset->training_count / loads + 1;
    dataset->load_capacity += dataset->load_limit;
    dataset->load = memory_resize(dataset->load, dataset->load_capacity, sizeof(Sample));
    if (loads > 1)
        return true;

    dataset_rewind(dataset, (Random){0});
    if (!dataset_next_load(dataset, error)) {
        dataset_close(dataset);
        return false;
    }
    dataset->resident_count = dataset->load_count;
    return true;
}

void dataset_close(Dataset *dataset) {
    while (dataset->open_count > 0)
        close_source(dataset, 0);
    free(dataset->order);
    free(dataset->load);
    free(dataset->targets);
    free(dataset->validation);
    labelled_game_destroy(&dataset->game);
}

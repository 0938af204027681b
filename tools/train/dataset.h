// Samples from many files, in shuffled loads that fit a set amount of memory.
#pragma once

#include "os/random.h"
#include "train/sample.h"
#include "train/source.h"

// Files are read this many at a time, so that each load mixes them.
enum { OPEN_SOURCES = 64 };

typedef struct {
    char **paths;
    size_t path_count;
    size_t memory; // bytes for a load
    TargetRecipe targets;
    double validation_share; // of games
} DatasetSettings;

typedef struct {
    DatasetSettings settings;
    uint64_t training_count;
    Sample *validation; // from games that are never trained on
    size_t validation_count, validation_capacity;
    Sample *load;
    size_t load_count, load_capacity, load_limit;
    size_t resident_count; // all the samples, if one load holds them and so is read only once
    uint64_t shuffle_seed; // of the load

    // The pass in progress.
    Random random;
    bool surveying;
    size_t *order;
    size_t opened, open_count, loads_given;
    Source sources[OPEN_SOURCES];
    LabelledGame game;
    float *targets;
    size_t target_capacity;
} Dataset;

// Reads all files once, to check and count them and to set the validation games aside.
bool dataset_open(Dataset *dataset, DatasetSettings settings, Error *error);
void dataset_close(Dataset *dataset);

// Begins a pass over all training samples, in an order that depends only on `random`.
void dataset_rewind(Dataset *dataset, Random random);

// Fills `load` with the pass's next samples. None are left when `load_count` is 0.
bool dataset_next_load(Dataset *dataset, Error *error);

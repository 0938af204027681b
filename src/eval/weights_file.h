// Loads weights from a file of any kind that Tokin reads, and saves its own.
#pragma once

#include "eval/weights.h"

enum { MAX_FV_SCALE = 128 };

// For a YaneuraOu network. An eval_options.txt beside it overrules them. {0} leaves all open.
typedef struct {
    int fv_scale;
    const char *architecture; // YaneuraOu's name for it, or just the end of that, such as "k3k3"
} WeightsOptions;

// `path` is a file, or a folder with an nn.bin.
bool weights_load_with(Weights *weights, const char *path, WeightsOptions options, Error *error);

static inline bool weights_load(Weights *weights, const char *path, Error *error) {
    return weights_load_with(weights, path, (WeightsOptions){0}, error);
}

// The weights that are compiled in.
bool weights_load_default(Weights *weights, Error *error);

// Whether a file that starts with these bytes holds weights.
bool weights_have_magic(const uint8_t *bytes, size_t size);

// Passes each setting of the eval_options.txt that belongs to `path`, if there is one, to `visit`.
typedef bool EvalOptionVisitor(void *context, StringView name, StringView value, Error *error);
bool eval_options_read(const char *path, EvalOptionVisitor *visit, void *context, Error *error);

// The same for a file of that form under any name.
bool option_file_read(const char *path, EvalOptionVisitor *visit, void *context, Error *error);

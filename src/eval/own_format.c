#include "eval/own_format.h"

#include "eval/evaluator.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"

#include <stdlib.h>

static const uint8_t magic[8] = {'T', 'O', 'K', 'I', 'N', 'P', 'S', 'Q'};

// The header's fields, of four bytes each. The checksum covers everything after it.
enum {
    VERSION_AT = 8,
    CHECKSUM_AT = 12,
    FEATURES_AT = 16,
    WIDTH_AT = 20,
    SCALE_AT = 24, // these two in version 1
    TEMPO_AT = 28,
    HIDDEN_AT = 24, // two sizes, in version 2
};

Shape own_shape(FeatureSet features, int width, int first_hidden, int second_hidden) {
    return (Shape){.features = features,
                   .activation = first_hidden > 0 ? ACTIVATION_PAIRWISE : ACTIVATION_SQUARED,
                   .width = width,
                   .hidden = {first_hidden, second_hidden},
                   .stack_count = first_hidden > 0};
}

int own_format_version(Shape shape) {
    return shape.stack_count > 0 ? 2 : 1;
}

bool own_format_has_magic(const uint8_t *bytes, size_t size) {
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

static size_t stored_size(Shape shape) {
    const int rows = feature_sets[shape.features].rows;
    int size = TOKIN_HEADER_SIZE + 2 * (shape.width * (rows + (shape.stack_count ? 1 : 3)) + rows);
    for (int layer = 0; layer < LAYER_COUNT && shape.stack_count; layer++)
        size += shape_outputs(shape, layer) * (4 + shape_inputs(shape, layer));
    return (size_t)size;
}

// Numbers lie in the file as they do in memory. Exactly one of the two is set.
typedef struct {
    const uint8_t *from;
    uint8_t *to;
} Transfer;

static void transfer(Transfer *file, void *memory, int size) {
    if (file->to) {
        memcpy(file->to, memory, (size_t)size);
        file->to += size;
    } else {
        memcpy(memory, file->from, (size_t)size);
        file->from += size;
    }
}

static void transfer_body(Transfer file, const Weights *weights) {
    const Shape shape = weights->shape;
    const int rows = feature_sets[shape.features].rows;
    transfer(&file, weights->rows, 2 * shape.width * (rows + 1));
    transfer(&file, weights->output, shape.stack_count ? 0 : 2 * COLOR_COUNT * shape.width);
    transfer(&file, weights->values, 2 * rows);
    for (int layer = 0; layer < LAYER_COUNT && shape.stack_count; layer++) {
        transfer(&file, weights_layer_biases(weights, 0, layer), 4 * shape_outputs(shape, layer));
        for (int output = 0; output < shape_outputs(shape, layer); output++)
            for (int input = 0; input < shape_inputs(shape, layer); input++)
                transfer(&file, weights_layer_weight(weights, 0, layer, output, input), 1);
    }
}

static int32_t field(const uint8_t *bytes, int at) {
    return (int32_t)bytes_get(bytes + at, 4);
}

static bool is_step_of(int number, int step, int least, int most) {
    return number >= least && number <= most && number % step == 0;
}

static bool read_shape(const uint8_t *bytes, size_t size, Shape *shape, Error *error) {
    if (!own_format_has_magic(bytes, size))
        return FAIL(error, "not a Tokin weights file");
    if (size < TOKIN_HEADER_SIZE)
        return FAIL(error, "truncated: the header is incomplete");
    const int version = field(bytes, VERSION_AT);
    if (version != 1 && version != 2)
        return FAIL(error,
                    "weights format version %d is not known to this Tokin, which reads 1 and 2",
                    version);
    const int rows = field(bytes, FEATURES_AT);
    *shape = own_shape(rows == FEATURE_COUNT ? FEATURES_TOKIN : FEATURES_PLAIN,
                       field(bytes, WIDTH_AT), version == 2 ? field(bytes, HIDDEN_AT) : 0,
                       version == 2 ? field(bytes, HIDDEN_AT + 4) : 0);
    const bool has_sizes =
        version == 1 ? is_step_of(shape->width, TOKIN_WIDTH_STEP, 0, TOKIN_MAX_WIDTH)
                     : is_step_of(shape->width, PAIRWISE_STEP, 1, TOKIN_MAX_WIDTH) &&
                           is_step_of(shape->hidden[0], OUTPUT_STEP, 1, TOKIN_MAX_HIDDEN) &&
                           is_step_of(shape->hidden[1], OUTPUT_STEP, 1, TOKIN_MAX_HIDDEN);
    return (has_sizes && rows == feature_sets[shape->features].rows) ||
           FAIL(error, "unsupported shape: %d features, %s", rows, shape_name(*shape).text);
}

static bool check_numbers(const Weights *weights, Error *error) {
    const int width = weights->shape.width;
    if (weights->scale < 1 || weights->scale > MAX_SCALE || llabs(weights->tempo) > MAX_TEMPO)
        return FAIL(error, "the scale or the tempo is out of range");
    for (int i = 0; i < COLOR_COUNT * width; i++)
        if (abs(weights->output[i]) > WEIGHT_LIMIT)
            return FAIL(error, "output weight %d is beyond the limit of %d", i, WEIGHT_LIMIT);
    if (weights->shape.features == FEATURES_PLAIN)
        return true;
    bool is_zero = weights->values[NO_FEATURE] == 0;
    for (int i = 0; i < width; i++)
        is_zero &= weights->rows[NO_FEATURE * width + i] == 0;
    return is_zero || FAIL(error, "the weights of feature %d are not zero", NO_FEATURE);
}

bool weights_parse(Weights *weights, const uint8_t *bytes, size_t size, Error *error) {
    Shape shape;
    if (!read_shape(bytes, size, &shape, error))
        return false;
    if (size < stored_size(shape))
        return FAIL(error, "truncated: %zu bytes where its shape needs %zu", size,
                    stored_size(shape));
    if (size > stored_size(shape))
        return FAIL(error, "too long: its shape needs %zu bytes", stored_size(shape));
    const uint32_t checksum = (uint32_t)field(bytes, CHECKSUM_AT);
    if (checksum != bytes_checksum(bytes + FEATURES_AT, size - FEATURES_AT))
        return FAIL(error, "damaged: the checksum does not match");
    if (!weights_create(weights, shape, error))
        return false;
    weights->checksum = checksum;
    if (shape.stack_count == 0) {
        weights->scale = field(bytes, SCALE_AT);
        weights->tempo = field(bytes, TEMPO_AT);
    }
    transfer_body((Transfer){.from = bytes + TOKIN_HEADER_SIZE}, weights);
    if (!check_numbers(weights, error)) {
        weights_destroy(weights);
        return false;
    }
    eval_calibrate(weights);
    return true;
}

bool own_format_read(Weights *weights, const uint8_t *start, size_t size, FILE *file,
                     Error *error) {
    Shape shape;
    if (!read_shape(start, size, &shape, error))
        return false;
    // One byte more shows a file that is too long.
    const size_t room = stored_size(shape) + 1;
    uint8_t *bytes = pages_allocate(room);
    if (!bytes)
        return FAIL(error, "no memory to read it");
    memcpy(bytes, start, size);
    size += fread(bytes + size, 1, room - size, file);
    const bool ok = weights_parse(weights, bytes, size, error);
    pages_free(bytes, room);
    return ok;
}

bool weights_save(const Weights *weights, const char *path, Error *error) {
    const Shape shape = weights->shape;
    const size_t size = stored_size(shape);
    uint8_t *bytes = memory_zeroed(size, 1);
    memcpy(bytes, magic, sizeof magic);
    bytes_put(bytes + VERSION_AT, 4, (uint32_t)own_format_version(shape));
    bytes_put(bytes + FEATURES_AT, 4, (uint32_t)feature_sets[shape.features].rows);
    bytes_put(bytes + WIDTH_AT, 4, (uint32_t)shape.width);
    bytes_put(bytes + SCALE_AT, 4,
              (uint32_t)(shape.stack_count ? shape.hidden[0] : weights->scale));
    bytes_put(bytes + TEMPO_AT, 4,
              (uint32_t)(shape.stack_count ? shape.hidden[1] : weights->tempo));
    transfer_body((Transfer){.to = bytes + TOKIN_HEADER_SIZE}, weights);
    bytes_put(bytes + CHECKSUM_AT, 4, bytes_checksum(bytes + FEATURES_AT, size - FEATURES_AT));
    const bool ok = file_write_whole(path, bytes, size, error);
    memory_free(bytes);
    return ok;
}

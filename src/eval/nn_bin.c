#include "eval/nn_bin.h"

#include "eval/evaluator.h"
#include "eval/nn_shape.h"
#include "os/bytes.h"
#include "os/file.h"

#include <math.h>

enum { CHUNK = 1 << 16, USUAL_FV_SCALE = 16 };

// The scales that their makers give.
static const struct {
    uint32_t checksum;
    int fv_scale;
} known_networks[] = {
    {0xDF670125, 24}, // SuishoPetite
    {0x0103DAE5, 16}, // Uonuma
};

bool nn_bin_has_magic(const uint8_t *bytes, size_t size) {
    return size >= 4 && bytes_get(bytes, 4) == 0x7AF32F16;
}

typedef struct {
    FILE *file;
    bool failed;
    // Of the numbers read: the sum of their words, and the sum of those sums (Fletcher's), which
    // keeps up with the disk.
    uint64_t sum, sum_of_sums;
} NetworkStream;

static void take(NetworkStream *input, void *bytes, size_t size) {
    if (fread(bytes, 1, size, input->file) != size) {
        input->failed = true;
        memset(bytes, 0, size);
    }
    uint64_t sum = input->sum;
    uint64_t sum_of_sums = input->sum_of_sums;
    for (size_t at = 0; at + sizeof sum <= size; at += sizeof sum) {
        uint64_t word;
        memcpy(&word, (uint8_t *)bytes + at, sizeof word);
        sum_of_sums += sum += word;
    }
    input->sum = sum;
    input->sum_of_sums = sum_of_sums;
}

static void go_to(NetworkStream *input, uint64_t offset) {
    input->failed |= !file_seek(input->file, offset);
}

static void read_plain_rows(NetworkStream *input, const Weights *weights, int16_t *rows,
                            size_t count) {
    const size_t width = (size_t)weights->shape.width;
    const size_t at_once = (size_t)weights->stride == width ? 4 * (size_t)CHUNK / width : 1;
    for (size_t row = 0; row < count; row += at_once)
        take(input, rows + row * (size_t)weights->stride,
             (count - row < at_once ? count - row : at_once) * width * sizeof *rows);
}

// Signed LEB128. SFNN doubles each number, so that a pair's product loses less.
static void read_compressed_rows(NetworkStream *input, const Weights *weights, int16_t *row,
                                 size_t count, uint64_t size) {
    const int half = weights->shape.width / 2;
    uint8_t bytes[CHUNK];
    uint32_t number = 0;
    int shift = 0;
    int column = 0;
    const int16_t *end = row + count * (size_t)weights->stride;
    for (uint64_t left = size; left > 0 && !input->failed; left -= size) {
        size = left < CHUNK ? left : CHUNK;
        take(input, bytes, size);
        for (size_t i = 0; i < size && row < end; i++) {
            number |= (bytes[i] & 0x7fU) << (shift & 31);
            shift += 7;
            if (bytes[i] >= 0x80)
                continue;
            input->failed |= shift > 21;
            row[column] = (int16_t)(2 * (number - ((bytes[i] & 0x40U) << ((shift - 6) & 31))));
            number = 0;
            shift = 0;
            if (++column == half) {
                column = 0;
                row += weights->stride / 2;
            }
        }
    }
}

static void read_feature_weights(NetworkStream *input, const NnLayout *layout,
                                 const Weights *weights) {
    const FeatureSetInfo *set = &feature_sets[layout->shape.features];
    for (int part = 0; part < 2; part++) {
        const FileSpan span = part == 0 ? layout->biases : layout->rows;
        int16_t *rows = part == 0 ? weights->biases : weights->rows;
        const size_t count = part == 0 ? 1 : (size_t)set->rows;
        go_to(input, span.start);
        if (layout->is_compressed)
            read_compressed_rows(input, weights, rows, count, span.size);
        else
            read_plain_rows(input, weights, rows, count);
    }
    // In ka2 a king has a row as a piece of either side, besides that as its own side's king.
    for (int i = 0; i < COLOR_COUNT * SQUARE_COUNT && layout->shape.features == FEATURES_KA2; i++) {
        int16_t *as_king = weights->rows + (set->king_rows[BLACK] + i) * weights->stride;
        const int16_t *as_piece =
            weights->rows + (BONA_PIECES + i % SQUARE_COUNT) * weights->stride;
        for (int column = 0; column < weights->stride; column++)
            as_king[column] = (int16_t)(as_king[column] + as_piece[column]);
    }
}

static void read_layer(NetworkStream *input, const Weights *weights, int stack, int layer) {
    const int inputs = shape_inputs(weights->shape, layer);
    const int outputs = shape_outputs(weights->shape, layer);
    take(input, weights_layer_biases(weights, stack, layer), (size_t)outputs * sizeof(int32_t));
    int8_t row[2 * MAX_WIDTH];
    for (int output = 0; output < outputs; output++) {
        take(input, row, (size_t)nn_padded(inputs));
        for (int i = 0; i < inputs; i++)
            *weights_layer_weight(weights, stack, layer, output, i) = row[i];
    }
}

// It holds doubles, in logits, and no bias.
static bool read_progress_file(NetworkStream *input, GameProgress *progress, const char *path,
                               Error *error) {
    FILE *network = input->file;
    if (!(input->file = file_open(path, "rb", error)))
        return false;
    bool ok = file_size(input->file) == PROGRESS_WEIGHTS * sizeof(double) ||
              FAIL(error, "%s: not the %d numbers of eight bytes that it should hold", path,
                   PROGRESS_WEIGHTS);
    go_to(input, 0);
    for (int i = 0; i < PROGRESS_WEIGHTS && ok; i++) {
        double weight;
        take(input, &weight, sizeof weight);
        ok = fabs(weight) < INT16_MAX || FAIL(error, "%s: number %d is out of range", path, i + 1);
        progress->weights[i] = ok ? (int32_t)lround(weight * 65536) : 0;
    }
    file_close(input->file);
    input->file = network;
    return ok;
}

static bool read_numbers(NetworkStream *input, const NnLayout *layout, const Weights *weights,
                         const char *progress_path, Error *error) {
    read_feature_weights(input, layout, weights);
    for (int stack = 0; stack < layout->shape.stack_count; stack++) {
        go_to(input, layout->stacks_start + (uint64_t)stack * nn_stack_size(layout->shape) + 4);
        for (int layer = 0; layer < LAYER_COUNT; layer++)
            read_layer(input, weights, stack, layer);
    }
    if (layout->progress_start) {
        go_to(input, layout->progress_start);
        take(input, &weights->progress->bias, sizeof(int32_t));
        take(input, weights->progress->weights, sizeof weights->progress->weights);
    } else if (weights->progress &&
               !read_progress_file(input, weights->progress, progress_path, error)) {
        return false;
    }
    return !input->failed || FAIL(error, "damaged: its numbers cannot be read");
}

bool nn_bin_read(Weights *weights, FILE *file, const char *architecture, const char *progress_path,
                 int fv_scale, Error *error) {
    NnLayout layout;
    if (!nn_layout_find(&layout, file, architecture, progress_path != NULL, error) ||
        !weights_create(weights, layout.shape, error))
        return false;
    NetworkStream input = {.file = file};
    if (!read_numbers(&input, &layout, weights, progress_path, error)) {
        weights_destroy(weights);
        return false;
    }
    uint8_t sums[16];
    bytes_put(sums, 8, input.sum);
    bytes_put(sums + 8, 8, input.sum_of_sums);
    const uint32_t checksum = bytes_checksum(sums, sizeof sums);
    for (size_t i = 0; i < COUNT_OF(known_networks) && fv_scale == 0; i++)
        fv_scale = known_networks[i].checksum == checksum ? known_networks[i].fv_scale : 0;
    weights->fv_scale = fv_scale ? fv_scale : USUAL_FV_SCALE;
    // Another scale or reading of the same file gives other scores.
    const ShapeName name = shape_name(layout.shape);
    weights->checksum = checksum + (uint32_t)weights->fv_scale +
                        bytes_checksum((const uint8_t *)name.text, strlen(name.text));
    eval_calibrate(weights);
    return true;
}

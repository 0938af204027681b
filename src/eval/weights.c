#include "eval/weights.h"

#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

// Written by the build from eval/tokin.bin.
extern const uint8_t default_weights[];
extern const size_t default_weights_size;

static const uint8_t magic[8] = {'T', 'O', 'K', 'I', 'N', 'P', 'S', 'Q'};

// The header's fields, of four bytes each. The checksum covers everything after it.
enum {
    VERSION_AT = 8,
    CHECKSUM_AT = 12,
    FEATURES_AT = 16,
    LANES_AT = 20,
    SCALE_AT = 24,
    TEMPO_AT = 28,
    HEADER_SIZE = 32,
};

static size_t size_of_numbers(int features, int lanes) {
    return (size_t)(lanes * (features + 3) + features) * sizeof(int16_t);
}

static size_t stored_size(int features, int lanes) {
    return HEADER_SIZE + size_of_numbers(features, lanes);
}

// What follows the header, in order.
enum { SECTION_COUNT = 4 };
typedef struct {
    int16_t *numbers;
    int count;
} Section;

static Section section_of(const Weights *weights, int index) {
    const Section sections[SECTION_COUNT] = {{weights->rows, weights->features * weights->lanes},
                                             {weights->biases, weights->lanes},
                                             {weights->output, 2 * weights->lanes},
                                             {weights->values, weights->features}};
    return sections[index];
}

bool weights_create(Weights *weights, int lanes, Error *error) {
    int16_t *numbers = pages_allocate(size_of_numbers(FEATURE_COUNT, lanes));
    if (!numbers)
        return FAIL(error, "no memory for the weights");
    int16_t *biases = numbers + FEATURE_COUNT * lanes;
    *weights = (Weights){.features = FEATURE_COUNT,
                         .lanes = lanes,
                         .scale = 1,
                         .rows = numbers,
                         .biases = biases,
                         .output = biases + lanes,
                         .values = biases + 3 * lanes};
    return true;
}

void weights_destroy(Weights *weights) {
    pages_free(weights->rows, size_of_numbers(FEATURE_COUNT, weights->lanes));
    *weights = (Weights){0};
}

static int32_t field(const uint8_t *bytes, int at) {
    return (int32_t)bytes_get(bytes + at, 4);
}

bool weights_have_magic(const uint8_t *bytes, size_t size) {
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

static bool check_header(const uint8_t *bytes, size_t size, Error *error) {
    if (!weights_have_magic(bytes, size))
        return FAIL(error, "not a Tokin weights file");
    if (size < HEADER_SIZE)
        return FAIL(error, "truncated: the header is incomplete");
    if (field(bytes, VERSION_AT) != WEIGHTS_VERSION)
        return FAIL(error, "weights format version %d is not known to this Tokin, which reads %d",
                    field(bytes, VERSION_AT), WEIGHTS_VERSION);

    const int features = field(bytes, FEATURES_AT);
    const int lanes = field(bytes, LANES_AT);
    if ((features != PLAIN_FEATURE_COUNT && features != FEATURE_COUNT) || lanes < 0 ||
        lanes > MAX_LANES || lanes % LANE_STEP != 0)
        return FAIL(error, "unsupported shape: %d features of %d lanes", features, lanes);
    const size_t needed = stored_size(features, lanes);
    if (size != needed)
        return FAIL(error, "%s: %zu bytes where its shape needs %zu",
                    size < needed ? "truncated" : "too long", size, needed);
    if ((uint32_t)field(bytes, CHECKSUM_AT) !=
        bytes_checksum(bytes + FEATURES_AT, size - FEATURES_AT))
        return FAIL(error, "damaged: the checksum does not match");
    if (field(bytes, SCALE_AT) < 1 || field(bytes, SCALE_AT) > MAX_SCALE ||
        llabs(field(bytes, TEMPO_AT)) > MAX_TEMPO)
        return FAIL(error, "the scale or the tempo is out of range");
    return true;
}

static bool check_numbers(const Weights *weights, Error *error) {
    for (int i = 0; i < 2 * weights->lanes; i++)
        if (abs(weights->output[i]) > OUTPUT_LIMIT)
            return FAIL(error, "output weight %d is beyond the limit of %d", i, OUTPUT_LIMIT);
    bool is_zero = weights->values[NO_FEATURE] == 0;
    for (int i = 0; i < weights->lanes; i++)
        is_zero &= weights->rows[NO_FEATURE * weights->lanes + i] == 0;
    return is_zero || FAIL(error, "the entry of feature %d is not zero", NO_FEATURE);
}

bool weights_parse(Weights *weights, const uint8_t *bytes, size_t size, Error *error) {
    if (!check_header(bytes, size, error) ||
        !weights_create(weights, field(bytes, LANES_AT), error))
        return false;
    weights->scale = field(bytes, SCALE_AT);
    weights->checksum = (uint32_t)field(bytes, CHECKSUM_AT);
    weights->tempo = field(bytes, TEMPO_AT);
    weights->features = field(bytes, FEATURES_AT);
    const uint8_t *at = bytes + HEADER_SIZE;
    for (int index = 0; index < SECTION_COUNT; index++) {
        const Section section = section_of(weights, index);
        for (int i = 0; i < section.count; i++, at += 2)
            section.numbers[i] = (int16_t)bytes_get(at, 2);
    }
    if (check_numbers(weights, error))
        return true;
    weights_destroy(weights);
    return false;
}

bool weights_load(Weights *weights, const char *path, Error *error) {
    Text content = {0};
    bool ok = file_read_whole(path, stored_size(FEATURE_COUNT, MAX_LANES), &content, error);
    if (ok && !weights_parse(weights, (const uint8_t *)content.data, content.length, error))
        ok = FAIL_AT(error, "%s", path);
    text_destroy(&content);
    return ok;
}

bool weights_load_default(Weights *weights, Error *error) {
    return weights_parse(weights, default_weights, default_weights_size, error) ||
           FAIL_AT(error, "the built-in weights");
}

bool weights_save(const Weights *weights, const char *path, Error *error) {
    const size_t size = stored_size(weights->features, weights->lanes);
    uint8_t *bytes = memory_zeroed(size, 1);
    memcpy(bytes, magic, sizeof magic);
    bytes_put(bytes + VERSION_AT, 4, WEIGHTS_VERSION);
    bytes_put(bytes + FEATURES_AT, 4, (uint32_t)weights->features);
    bytes_put(bytes + LANES_AT, 4, (uint32_t)weights->lanes);
    bytes_put(bytes + SCALE_AT, 4, (uint32_t)weights->scale);
    bytes_put(bytes + TEMPO_AT, 4, (uint32_t)weights->tempo);
    uint8_t *at = bytes + HEADER_SIZE;
    for (int index = 0; index < SECTION_COUNT; index++) {
        const Section section = section_of(weights, index);
        for (int i = 0; i < section.count; i++, at += 2)
            bytes_put(at, 2, (uint16_t)section.numbers[i]);
    }
    bytes_put(bytes + CHECKSUM_AT, 4, bytes_checksum(bytes + FEATURES_AT, size - FEATURES_AT));
    const bool ok = file_write_whole(path, bytes, size, error);
    memory_free(bytes);
    return ok;
}

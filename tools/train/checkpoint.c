#include "train/checkpoint.h"

#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t magic[8] = {'T', 'O', 'K', 'I', 'N', 'F', 'I', 'T'};

enum { VERSION = 1, ARRAY_COUNT = 4, LARGEST_FILE = 1 << 28 };
enum {
    VERSION_AT = 8,
    CHECKSUM_AT = 12,
    RECIPE_AT = 16,
    EPOCHS_AT = 20,
    STEPS_AT = 24,
    BODY_AT = 32
};

typedef struct {
    struct {
        float *numbers;
        size_t count;
    } arrays[ARRAY_COUNT];
    size_t file_size;
} Layout;

static Layout layout_of(const Optimiser *optimiser) {
    const size_t all = optimiser->own.count + optimiser->shared_count;
    return (Layout){{{optimiser->own.rows, optimiser->own.count},
                     {optimiser->shared, optimiser->shared_count},
                     {optimiser->means, all},
                     {optimiser->squares, all}},
                    BODY_AT + 3 * all * sizeof(float)};
}

typedef union {
    float number;
    uint32_t bits;
} FloatBits;

bool checkpoint_save(const char *path, uint32_t recipe, int epochs_done, const Optimiser *optimiser,
                     Error *error) {
    const Layout layout = layout_of(optimiser);
    uint8_t *bytes = memory_zeroed(layout.file_size, 1);
    memcpy(bytes, magic, sizeof magic);
    bytes_put(bytes + VERSION_AT, 4, VERSION);
    bytes_put(bytes + RECIPE_AT, 4, recipe);
    bytes_put(bytes + EPOCHS_AT, 4, (uint64_t)epochs_done);
    bytes_put(bytes + STEPS_AT, 8, optimiser->steps);
    uint8_t *at = bytes + BODY_AT;
    for (int array = 0; array < ARRAY_COUNT; array++)
        for (size_t i = 0; i < layout.arrays[array].count; i++, at += 4)
            bytes_put(at, 4, (FloatBits){layout.arrays[array].numbers[i]}.bits);
    bytes_put(bytes + CHECKSUM_AT, 4,
              bytes_checksum(bytes + RECIPE_AT, layout.file_size - RECIPE_AT));
    const bool ok = file_write_whole(path, bytes, layout.file_size, error);
    free(bytes);
    return ok;
}

static bool parse(const uint8_t *bytes, size_t size, uint32_t recipe, int *epochs_done,
                  Optimiser *optimiser, Error *error) {
    if (size < BODY_AT || memcmp(bytes, magic, sizeof magic) != 0)
        return FAIL(error, "not a Tokin checkpoint");
    if (bytes_get(bytes + VERSION_AT, 4) != VERSION)
        return FAIL(error,
                    "checkpoint format version %u is not known to this Tokin, which reads %d",
                    (unsigned)bytes_get(bytes + VERSION_AT, 4), VERSION);
    if (bytes_get(bytes + CHECKSUM_AT, 4) != bytes_checksum(bytes + RECIPE_AT, size - RECIPE_AT))
        return FAIL(error, "truncated or damaged: the checksum does not match");
    const Layout layout = layout_of(optimiser);
    if (bytes_get(bytes + RECIPE_AT, 4) != recipe || size != layout.file_size)
        return FAIL(error, "belongs to a fit with other settings or data; remove it to start anew");

    *epochs_done = (int)(bytes_get(bytes + EPOCHS_AT, 4) & INT32_MAX);
    optimiser->steps = bytes_get(bytes + STEPS_AT, 8);
    const uint8_t *at = bytes + BODY_AT;
    for (int array = 0; array < ARRAY_COUNT; array++)
        for (size_t i = 0; i < layout.arrays[array].count; i++, at += 4)
            layout.arrays[array].numbers[i] =
                (FloatBits){.bits = (uint32_t)bytes_get(at, 4)}.number;
    return true;
}

bool checkpoint_load(const char *path, uint32_t recipe, int *epochs_done, Optimiser *optimiser,
                     Error *error) {
    Text content = {0};
    bool ok = file_read_whole(path, LARGEST_FILE, &content, error);
    if (ok && !parse((const uint8_t *)content.data, content.length, recipe, epochs_done, optimiser,
                     error))
        ok = FAIL_AT(error, "%s", path);
    text_destroy(&content);
    return ok;
}

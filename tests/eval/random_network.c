#include "eval/random_network.h"

#include "os/bytes.h"
#include "os/random.h"
#include "os/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROGRESS_COUNT = 81 * 1548 };

typedef struct {
    const char *name;
    int number;
    uint32_t hash;
} NamePart;

static const NamePart feature_inputs[] = {
    {"kp", 1710, 0x3F5717FF},          {"ka2", 1791, 0x97D5765E},
    {"halfkp", 125388, 0x5D69D5B8},    {"halfkpvm", 69660, 0x0B6B1D9A},
    {"halfkpe9", 1128492, 0x5D69D5B8}, {"halfka1", 138510, 0x5F134CB8},
    {"halfka2", 131949, 0x5F234CB8},   {"halfkahm1", 76950, 0x7F134CB8},
    {"halfkahm2", 73305, 0x7F234CB8}};

typedef struct {
    bool is_sfnn, has_progress;
    NamePart features;
    int sizes[3];
    int stacks;
    Random random;
    Text bytes;
} Builder;

// A rule's name holds its count: "hand64z" has 64 stacks, and "k3k3" has 3 times 3.
static bool read_name(Builder *builder, const char *name) {
    int size_count = 0;
    for (const char *at = name; *at; at += strcspn(at, "_"), at += *at == '_') {
        const StringView part = {at, strcspn(at, "_")};
        const int number = (int)strtol(at + strcspn(at, "0123456789"), NULL, 10);
        const bool is_progress = strncmp(at, "progress", 8) == 0;
        builder->is_sfnn |= view_is(part, "SFNN");
        builder->has_progress |= is_progress;
        for (size_t i = 0; i < COUNT_OF(feature_inputs); i++)
            builder->features =
                view_is(part, feature_inputs[i].name) ? feature_inputs[i] : builder->features;
        if (size_count == 3)
            builder->stacks *=
                *at == 'k' ? number * number : number + (is_progress && part.length > 10);
        else if (*at >= '0' && *at <= '9')
            builder->sizes[size_count++] = number;
    }
    return builder->features.name && size_count == 3;
}

static void put(Builder *builder, int64_t number, int size) {
    uint8_t bytes[8];
    bytes_put(bytes, size, (uint64_t)number);
    text_append_bytes(&builder->bytes, bytes, (size_t)size);
}

// Within `usual` of 0, but one time in `rarity` anywhere in so many bits.
static int draw(Builder *builder, int usual, unsigned rarity, int bits) {
    const uint64_t lot = random_next(&builder->random);
    if ((lot >> 32) % rarity == 0)
        return (int)(lot % (1U << bits)) - (1 << (bits - 1));
    return (int)((lot & 0xffff) * (uint64_t)(2 * usual + 1) >> 16) - usual;
}

static void put_feature_weights(Builder *builder, int64_t count, int offset) {
    text_append(&builder->bytes, builder->is_sfnn ? "COMPRESSED_LEB128size" : "");
    const size_t start = builder->bytes.length;
    for (int64_t i = 0; i < count; i++) {
        int number = offset + draw(builder, 20, 4096, offset ? 8 : 16);
        for (; builder->is_sfnn && (number < -64 || number > 63); number >>= 7)
            put(builder, (number & 0x7f) | 0x80, 1);
        put(builder, builder->is_sfnn ? number & 0x7f : number, builder->is_sfnn ? 1 : 2);
    }
    if (builder->is_sfnn)
        bytes_put((uint8_t *)builder->bytes.data + start - 4, 4, builder->bytes.length - start);
}

static void put_layer(Builder *builder, int inputs, int outputs) {
    for (int i = 0; i < outputs; i++)
        put(builder, 1000 + draw(builder, 4000, 256, 20), 4);
    const int usual = 1 + (int)(150 / sqrt(inputs));
    const int padded = (inputs + 31) / 32 * 32;
    for (int i = 0; i < outputs * padded; i++)
        put(builder, i % padded < inputs ? draw(builder, usual, (unsigned)inputs, 8) : 0, 1);
}

static uint32_t chain_hash(uint32_t before, int outputs) {
    return (0xCC03DAE4U + (uint32_t)outputs) ^ before >> 1 ^ before << 31;
}

static bool flush_to(Builder *builder, const char *path) {
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(builder->bytes.data, builder->bytes.length, 1, file) == 1;
    ok = file && fclose(file) == 0 && ok;
    text_destroy(&builder->bytes);
    return ok;
}

bool random_network_write(const char *name, uint64_t seed, const char *path,
                          const char *progress_path) {
    Builder builder = {.stacks = 1, .random = {seed}};
    if (!read_name(&builder, name))
        return false;
    const int width = builder.sizes[0], first = builder.sizes[1], second = builder.sizes[2];
    const bool is_sfnn = builder.is_sfnn;
    uint32_t stack_hash = chain_hash(0xEC42E90DU ^ (uint32_t)(2 * width), first) + 0x538D24C7U;
    stack_hash = is_sfnn ? 0x6333718A : chain_hash(chain_hash(stack_hash, second) + 0x538D24C7U, 1);
    const uint32_t first_hash =
        is_sfnn ? 0x5F134AB8 : builder.features.hash ^ (uint32_t)(2 * width);
    const char description[] = "Features=HalfKP(Friend)[125388->256x2], as many wrongly say";
    put(&builder, 0x7AF32F16, 4);
    put(&builder, first_hash ^ stack_hash, 4);
    put(&builder, (int64_t)strlen(description), 4);
    text_append(&builder.bytes, description);
    put(&builder, first_hash, 4);
    put_feature_weights(&builder, width, 40);
    put_feature_weights(&builder, (int64_t)width * builder.features.number, 0);

    // The same progress weights go to either place. They have no bias for odd seeds.
    Builder progress = {.random = {~seed}};
    const bool is_inside = builder.has_progress && !progress_path;
    if (is_inside) {
        put(&builder, 0x6F50524F, 4);
        put(&builder, seed % 2 ? 0 : 20000, 4);
    }
    for (int i = 0; i < PROGRESS_COUNT && builder.has_progress; i++) {
        const int weight = draw(&progress, 20000, 4096, 20);
        if (is_inside)
            put(&builder, weight, 4);
        else
            text_append_bytes(&progress.bytes, &(double){weight / 65536.0}, sizeof(double));
    }
    for (int stack = 0; stack < builder.stacks; stack++) {
        put(&builder, stack_hash, 4);
        put_layer(&builder, is_sfnn ? width : 2 * width, first + (is_sfnn && first % 8 == 7));
        put_layer(&builder, is_sfnn ? 2 * first : first, second);
        put_layer(&builder, second, 1);
    }
    const bool ok = !progress.bytes.data || flush_to(&progress, progress_path);
    return flush_to(&builder, path) && ok;
}

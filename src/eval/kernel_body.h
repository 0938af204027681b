// What all kernels share, in the compiler's vector types. A kernel defines KERNEL_TARGET and
// VECTOR_BYTES, includes this file, and then defines the five functions declared here.

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint16_t Shorts __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t Sums __attribute__((vector_size(VECTOR_BYTES), may_alias));
// Four inputs of a layer, which are weighed in one step.
typedef uint32_t Quad __attribute__((may_alias));

enum { SHORTS = VECTOR_BYTES / 2, SUMS = VECTOR_BYTES / 4 };

#define KERNEL_INLINE KERNEL_TARGET SPECIALISED
#define UNROLLED _Pragma("GCC unroll 16")

// Signed numbers, brought between 0 and `top`.
KERNEL_INLINE Shorts clip(Shorts numbers, int16_t top);
// Numbers below 128 as bytes, in their order.
KERNEL_INLINE Bytes pack(Shorts low, Shorts high);
// Adds to each sum four products, of inputs below 128 and signed weights.
KERNEL_INLINE Sums add_byte_products(Sums sums, Bytes inputs, Bytes weights);
// Adds all products of signed numbers, each to any sum.
KERNEL_INLINE Sums add_short_products(Sums sums, Shorts a, Shorts b);
// Lists the quads that are not zero, and returns how many. May write SUMS places further.
KERNEL_INLINE int list_active(const Quad *quads, int count, int32_t *active);

// A tile of the accumulator stays in registers while the rows pass.
KERNEL_INLINE void update_tile(const Weights *weights, const RowDifference *rows, const int16_t *in,
                               int16_t *out, int first, int length) {
    const int16_t *start = weights->rows + first;
    const ptrdiff_t stride = weights->stride;
    Shorts sums[16];
    UNROLLED for (int i = 0; i < length; i++) sums[i] = ((const Shorts *)(in + first))[i];
    for (int row = 0; row < rows->added_count; row++) {
        const Shorts *terms = (const Shorts *)(start + rows->added[row] * stride);
        UNROLLED for (int i = 0; i < length; i++) sums[i] += terms[i];
    }
    for (int row = 0; row < rows->removed_count; row++) {
        const Shorts *terms = (const Shorts *)(start + rows->removed[row] * stride);
        UNROLLED for (int i = 0; i < length; i++) sums[i] -= terms[i];
    }
    UNROLLED for (int i = 0; i < length; i++)((Shorts *)(out + first))[i] = sums[i];
}

KERNEL_TARGET static void update(const Weights *weights, const RowDifference *rows,
                                 const int16_t *in, int16_t *out) {
    const int stride = weights->stride;
    int first = 0;
    for (; first + 16 * SHORTS <= stride; first += 16 * SHORTS)
        update_tile(weights, rows, in, out, first, 16);
    for (; first + 8 * SHORTS <= stride; first += 8 * SHORTS)
        update_tile(weights, rows, in, out, first, 8);
    for (; first + 4 * SHORTS <= stride; first += 4 * SHORTS)
        update_tile(weights, rows, in, out, first, 4);
    for (; first < stride; first += SHORTS)
        update_tile(weights, rows, in, out, first, 1);
}

KERNEL_INLINE Sums weigh_squares(Sums sums, const Shorts *in, const Shorts *output, int count) {
    for (int i = 0; i < count; i++) {
        const Shorts clipped = clip(in[i], SQUARED_UNIT);
        sums = add_short_products(sums, clipped * output[i], clipped);
    }
    return sums;
}

KERNEL_INLINE int32_t propagate_squared(const Weights *weights, const Shorts *ours,
                                        const Shorts *theirs) {
    const int count = weights->stride / SHORTS;
    const Shorts *output = (const Shorts *)weights->output;
    const Sums sums = weigh_squares((Sums){0}, ours, output, count) +
                      weigh_squares((Sums){0}, theirs, output + count, count);
    uint32_t total = 0;
    for (int i = 0; i < SUMS; i++)
        total += sums[i];
    return (int32_t)total;
}

KERNEL_INLINE Shorts multiply_pair(Shorts a, Shorts b) {
    return clip(a, PAIRWISE_UNIT) * clip(b, PAIRWISE_UNIT) >> 9;
}

KERNEL_INLINE void activate_accumulator(const Weights *weights, const Shorts *in, Bytes *out) {
    const int half = weights->stride / SHORTS / 2;
    if (weights->shape.activation == ACTIVATION_PAIRWISE) {
        for (int i = 0; i < half; i += 2)
            *out++ = pack(multiply_pair(in[i], in[half + i]),
                          multiply_pair(in[i + 1], in[half + i + 1]));
    } else {
        for (int i = 0; i < 2 * half; i += 2)
            *out++ = pack(clip(in[i], ACTIVATION_UNIT), clip(in[i + 1], ACTIVATION_UNIT));
    }
}

// Each of several chains takes its own quads, so that no multiplication waits for the last.
enum { TILE = VECTOR_BYTES == 64 ? 2 : 4, CHAINS = VECTOR_BYTES == 64 ? 4 : 2 };

// Without a list, all quads are active. `count` is a multiple of CHAINS.
KERNEL_INLINE void affine_tile(const Sums *biases, ptrdiff_t vectors, const Quad *quads,
                               const int32_t *active, int count, Sums *out, int length) {
    Sums sums[CHAINS][TILE] = {{{0}}};
    for (int first = 0; first < count; first += CHAINS) {
        UNROLLED for (int chain = 0; chain < CHAINS; chain++) {
            const ptrdiff_t quad = active ? active[first + chain] : first + chain;
            const Bytes inputs = (Bytes)((Sums){0} + quads[quad]);
            const Bytes *row = (const Bytes *)biases + (quad + 1) * vectors;
            UNROLLED for (int i = 0; i < length; i++) sums[chain][i] =
                add_byte_products(sums[chain][i], inputs, row[i]);
        }
    }
    UNROLLED for (int i = 0; i < length; i++) {
        out[i] = biases[i];
        UNROLLED for (int chain = 0; chain < CHAINS; chain++) out[i] += sums[chain][i];
    }
}

// Works out at least the first `needed` outputs.
KERNEL_INLINE void affine(const uint8_t *stack, const Layer *layer, int needed, const Quad *quads,
                          const int32_t *active, int count, int32_t *out) {
    const Sums *biases = (const Sums *)(stack + layer->offset);
    const int vectors = layer->outputs / SUMS;
    int first = 0;
    for (; (first + TILE - 1) * SUMS < needed; first += TILE)
        affine_tile(biases + first, vectors, quads, active, count, (Sums *)out + first, TILE);
    for (; TILE > 2 && (first + 1) * SUMS < needed; first += 2)
        affine_tile(biases + first, vectors, quads, active, count, (Sums *)out + first, 2);
    for (; first * SUMS < needed; first++)
        affine_tile(biases + first, vectors, quads, active, count, (Sums *)out + first, 1);
    for (; first < vectors; first++)
        ((Sums *)out)[first] = (Sums){0};
}

KERNEL_INLINE void activate_clipped(const int32_t *restrict sums, int count,
                                    uint8_t *restrict out) {
    for (int first = 0; first < count; first += OUTPUT_STEP)
        for (ptrdiff_t i = first; i < (ptrdiff_t)first + OUTPUT_STEP; i++)
            out[i] = (uint8_t)clamp_int(sums[i] >> WEIGHT_SHIFT, 0, ACTIVATION_UNIT);
}

KERNEL_INLINE void activate_squared(const int32_t *restrict sums, int count,
                                    uint8_t *restrict out) {
    // The square of the largest bounded sum just reaches ACTIVATION_UNIT.
    enum { SHIFT = 2 * WEIGHT_SHIFT + 7, BOUND = 8191 };
    for (int first = 0; first < count; first += OUTPUT_STEP) {
        for (ptrdiff_t i = first; i < (ptrdiff_t)first + OUTPUT_STEP; i++) {
            const int bounded = clamp_int(sums[i], -BOUND, BOUND);
            out[i] = (uint8_t)(bounded * bounded >> SHIFT);
        }
    }
}

KERNEL_INLINE int32_t propagate_layers(const Weights *weights, const uint8_t *stack,
                                       const Shorts *ours, const Shorts *theirs) {
    const Shape *shape = &weights->shape;
    const Layer *layers = weights->layers;
    _Alignas(CACHE_LINE) uint8_t inputs[2 * MAX_WIDTH + sizeof(Quad)];
    _Alignas(CACHE_LINE) int32_t active[2 * MAX_WIDTH / sizeof(Quad) + SUMS + CHAINS];
    _Alignas(CACHE_LINE) int32_t sums[MAX_HIDDEN];
    Quad *quads = (Quad *)inputs;

    // Most inputs of the first layer are zero. The list is padded with one more zero quad, whose
    // weights are whatever follows the layer's.
    const int quad_count = layers[0].inputs / 4;
    activate_accumulator(weights, ours, (Bytes *)inputs);
    activate_accumulator(weights, theirs, (Bytes *)(inputs + layers[0].inputs / 2));
    const int count = list_active(quads, quad_count, active);
    quads[quad_count] = 0;
    UNROLLED for (int i = 0; i < CHAINS; i++) active[count + i] = quad_count;
    affine(stack, &layers[0], shape->hidden[0] + shape->has_shortcut, quads, active, count, sums);
    const uint32_t shortcut = shape->has_shortcut ? (uint32_t)sums[shape->hidden[0]] : 0;

    if (shape->activation == ACTIVATION_PAIRWISE)
        activate_squared(sums, layers[0].outputs, inputs);
    activate_clipped(sums, layers[0].outputs, inputs + layers[1].inputs - layers[0].outputs);
    affine(stack, &layers[1], shape->hidden[1], quads, NULL, layers[1].inputs / 4, sums);
    activate_clipped(sums, layers[1].outputs, inputs);
    affine(stack, &layers[2], 1, quads, NULL, layers[2].inputs / 4, sums);
    return (int32_t)((uint32_t)sums[0] + shortcut);
}

KERNEL_TARGET static int32_t propagate(const Weights *weights, int stack, const int16_t *ours,
                                       const int16_t *theirs) {
    if (weights->shape.activation == ACTIVATION_SQUARED)
        return propagate_squared(weights, (const Shorts *)ours, (const Shorts *)theirs);
    return propagate_layers(weights, weights->stacks + (size_t)stack * weights->stack_size,
                            (const Shorts *)ours, (const Shorts *)theirs);
}

// For the kernels that have no quicker way.
KERNEL_INLINE int list_active_one_by_one(const Quad *quads, int count, int32_t *active) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        active[total] = i;
        total += quads[i] != 0;
    }
    return total;
}

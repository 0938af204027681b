// Adding and subtracting rows, which the compiler's vector types express for any instruction set.
// A kernel defines KERNEL_TARGET and VECTOR_BYTES, then includes this file.

typedef uint16_t Lanes __attribute__((vector_size(VECTOR_BYTES), may_alias));

enum { LANES_IN_VECTOR = VECTOR_BYTES / 2 };

#define LOAD(row, i) (*(const Lanes *)((row) + (i)))

KERNEL_TARGET static void replace_two(int16_t *out, const int16_t *in,
                                      const int16_t *const added[2],
                                      const int16_t *const removed[2], int lanes) {
    const int16_t *const rows[] = {added[0], added[1], removed[0], removed[1]};
    for (int i = 0; i < lanes; i += LANES_IN_VECTOR)
        *(Lanes *)(out + i) =
            LOAD(in, i) + LOAD(rows[0], i) + LOAD(rows[1], i) - LOAD(rows[2], i) - LOAD(rows[3], i);
}

KERNEL_TARGET static void sum_rows(int16_t *out, const int16_t *const *rows, int count, int lanes) {
    for (int i = 0; i < lanes; i += LANES_IN_VECTOR) {
        Lanes sum = LOAD(rows[0], i);
        for (int row = 1; row < count; row++)
            sum += LOAD(rows[row], i);
        *(Lanes *)(out + i) = sum;
    }
}

#!/usr/bin/env bash
# Other processors and another compiler search exactly as this one does.
# shellcheck source=tests/platforms/common.sh
source "$(dirname "$0")/common.sh"

arm=(qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu cortex-a76)

test_aarch64_uses_neon() {
    expect_native_bench NEON "${arm[@]}" "$TOKIN_SOURCE/build-aarch64/src/tokin"
}

test_aarch64_without_dot_products_needs_no_other_program() {
    expect_native_bench portable "${arm[@]}" -cpu cortex-a53 "$TOKIN_SOURCE/build-aarch64/src/tokin"
}

test_neon_gives_the_bits_of_the_portable_kernel() {
    "${arm[@]}" "$TOKIN_SOURCE/build-aarch64/tests/eval/test-eval" every_kernel
}

# An Opteron of 2003 has SSE2 and no more.
test_the_oldest_x86_64_needs_no_other_program() {
    expect_native_bench portable qemu-x86_64 -cpu Opteron_G1 "$TOKIN_NATIVE/src/tokin"
}

test_avx2_is_used_where_avx512_is_missing() {
    expect_native_bench AVX2 qemu-x86_64 -cpu max,-avx512f "$TOKIN_NATIVE/src/tokin"
}

test_clang_builds_the_same_engine() {
    expect_native_bench '.*' "$TOKIN_SOURCE/build-clang/src/tokin"
}

run_tests "$@"

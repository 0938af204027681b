// Runs the target that $TOKIN_FUZZ_TARGET names under libFuzzer, which brings main().
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const Target *target;
    if (!target) {
        const char *name = getenv("TOKIN_FUZZ_TARGET");
        target = name ? target_named(name) : NULL;
        REQUIRE(target);
        shogi_init();
        scratch_enter();
    }
    target_run(target, bytes, size);
    return 0;
}

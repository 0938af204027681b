// Linked into the suites that evaluate, whose tables the harness does not know about.
#include "eval/feature.h"

__attribute__((constructor)) static void fill_feature_tables(void) {
    features_init();
}

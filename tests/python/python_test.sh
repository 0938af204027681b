#!/usr/bin/env bash
# The Python package, over an installed library. tests/platforms has pip install it.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/api/examples.sh
source "$(dirname "$0")/../api/examples.sh"

python() {
    TOKIN_LIBRARY=$libdir/libtokin.so PYTHONPATH=$TOKIN_SOURCE/tools/python \
        python3 -B -X utf8 -W error "$@"
}

test_the_manual_s_examples_run() {
    install_build
    expect_examples tools/python/README.md python python
}

test_the_package() {
    install_build
    python "$TOKIN_SOURCE/tests/python/package_test.py"
}

run_tests "$@"

#!/usr/bin/env bash
# The library as `meson install` leaves it.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/api/examples.sh
source "$(dirname "$0")/examples.sh"

# compile_and_run 'COMPILER' 'PKG_CONFIG_FLAGS' FILE
compile_and_run() {
    # shellcheck disable=SC2046,SC2086
    $1 -pedantic -Wall -Werror -fno-lto "$3" $(pkg-config --cflags --libs $2 tokin) -o example
    LD_LIBRARY_PATH=$libdir ./example
}

test_the_manual_s_examples_run_as_c99_and_as_cpp() {
    install_build
    expect_examples src/api/README.md c compile_and_run 'cc -std=c99' ''
    expect_examples src/api/README.md c compile_and_run 'c++ -std=c++11 -x c++' ''
    rm "$libdir"/libtokin.so*
    expect_examples src/api/README.md c compile_and_run 'cc -std=c99' --static
}

test_the_header_s_functions_are_exported_and_nothing_else() {
    install_build
    grep -v '^typedef' "$(find root -name tokin.h)" | grep -oE 'tokin_\w+\(' | tr -d '(' | sort >declared
    nm --dynamic --defined-only --just-symbols "$libdir/libtokin.so" | sort | diff - declared
    nm --extern-only --defined-only --just-symbols "$libdir/libtokin.a" | sort | diff - declared
    expect_equal "$(objdump -h "$libdir/libtokin.a" | grep -c '\.gnu\.lto')" 0
}

run_tests "$@"

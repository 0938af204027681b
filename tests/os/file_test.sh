#!/usr/bin/env bash
# How every program writes a file, tried through one of them.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

write() {
    "$TOKIN_BUILD/bin/tokin-book" export "$TOKIN_SOURCE/tests/book/samples/book-1.book" --out "$1"
}

test_a_file_keeps_its_mode_and_a_new_one_follows_the_umask() {
    local mode
    umask 027
    write new
    expect_equal "$(stat -c %a new)" 640
    for mode in 600 666 755; do
        echo old >kept
        chmod "$mode" kept
        write kept
        expect_equal "$(stat -c %a kept)" "$mode"
        cmp kept new
    done
}

test_links_stay_and_their_target_is_written() {
    write plain
    mkdir a b
    echo old >b/target
    chmod 600 b/target
    ln -s ../b/target a/near
    ln -s "$PWD/a/near" far
    ln -s b/missing dangling
    write far
    write dangling
    cmp plain b/target
    cmp plain b/missing
    expect_equal "$(find . -type l | wc -l) $(stat -c %a b/target) $(find . -name '*.tmp')" "3 600 "
    ln -s loop loop
    expect_failure 1 "loop: cannot write" write loop
}

test_a_dash_or_a_link_to_an_open_stream_writes_there() {
    write plain
    write - | cmp - plain
    [[ ! -e - ]]
    ln -s /dev/fd/1 output
    ln -s /dev/fd/7 seventh
    write output >filled
    cmp filled plain
    write output | cmp - plain
    write output >>filled
    write seventh 7>>filled
    cat plain plain plain | cmp - filled
    [[ -L output && -L seventh ]]
}

test_a_link_to_a_pipe_is_written_through() {
    write plain
    mkfifo pipe
    ln -s pipe link
    write link &
    cmp pipe plain
    wait $!
    [[ -p pipe && -L link ]]
}

run_tests "$@"

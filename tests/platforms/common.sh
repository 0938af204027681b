# shellcheck shell=bash
# For suites that hold another build against the native one.
# shellcheck source=tests/support/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/tap.sh"

: "${TOKIN_NATIVE:=$TOKIN_SOURCE/build}"

# Each position's move and nodes, and the total, without the kernel's name and the speed.
counts() {
    sed '1d; $s/ nodes .*/ nodes/' <<<"$1"
}

# expect_native_bench KERNEL_PATTERN COMMAND...
expect_native_bench() {
    local depth=9 theirs
    theirs=$("${@:2}" bench "$depth")
    local pattern=", $1 kernel.* nodes "
    [[ $theirs =~ $pattern ]] || fail "line ${BASH_LINENO[0]}: '$theirs'"
    expect_equal "$(counts "$theirs")" "$(counts "$("$TOKIN_NATIVE/src/tokin" bench "$depth")")"
}

# shellcheck shell=bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/tap.sh"

export samples=$TOKIN_SOURCE/tests/record/samples
export sample_moves='position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 4e3d'

kifu() {
    "$TOKIN_BUILD/tools/kifu/tokin-kifu" "$@"
}

expect_lacks() {
    [[ $1 != *"$2"* ]] || fail "line ${BASH_LINENO[0]}: '$1' has '$2'"
}

need_program() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

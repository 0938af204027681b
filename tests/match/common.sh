# shellcheck shell=bash
# What the suites of tokin-match share.
# shellcheck source=tests/support/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/tap.sh"

PATH=$TOKIN_BUILD/tools/match:$TOKIN_BUILD/tests/client:$TOKIN_BUILD/src:$PATH

# A match draws its own seed otherwise, and some openings lead to an early mate.
seeding=(-srand 1)

# duel FIRST_ARGUMENTS SECOND_ARGUMENTS [FLAG...]: stand-ins named a and b play into out/. The
# results go to result.json, and standard error to notes.
duel() {
    tokin-match -engine name=a "arg=--log a.log $1" -engine name=b "arg=--log b.log $2" \
        -each cmd=stand-in nodes=1 -out out --json "${seeding[@]}" "${@:3}" >result.json 2>notes ||
        fail "line ${BASH_LINENO[0]}: $(<notes)"
}

# expect_result JQ_FILTER EXPECTED
expect_result() {
    local actual
    actual=$(jq -c "$1" result.json)
    [[ $actual == "$2" ]] || fail "line ${BASH_LINENO[0]}: $1 is '$actual', not '$2'"
}

# expect_replay COUNT [FOLDER]: tsshogi agrees with the result of each of so many records.
expect_replay() {
    expect_equal "$(node "$TOKIN_SOURCE/tests/match/replay.mjs" "${2:-out}")" "$1"
}

# Writes book.sfen, with 81 openings of two plies.
write_book() {
    local black white
    for black in {1..9}; do
        for white in {1..9}; do
            echo "startpos moves ${black}g${black}f ${white}c${white}d"
        done
    done >book.sfen
}

start_afresh() {
    rm -rf out ./*.log
}

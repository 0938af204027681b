# shellcheck shell=bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/tap.sh"

unset NO_COLOR
tokin_play=$TOKIN_BUILD/tools/play/tokin-play
stand_in=$TOKIN_BUILD/tests/client/stand-in

# play 'LINE;LINE...' [FLAG...]: types the lines, against the stand-in, and sets $said.
play() {
    said=$(tr ';' '\n' <<<"$1" | "$tokin_play" --engine "$stand_in" "${@:2}")
}

# The same between two people, from a position.
play_from() {
    play "$2" --play both --sfen "$1" "${@:3}"
}

expect_said() {
    local words
    for words in "$@"; do
        [[ $said == *"$words"* ]] || fail "line ${BASH_LINENO[0]}: '$said' lacks '$words'"
    done
}

expect_unsaid() {
    [[ $said != *"$1"* ]] || fail "line ${BASH_LINENO[0]}: '$said' has '$1'"
}

expect_last() {
    [[ ${said##*$'\n'} == "$1" ]] || fail "line ${BASH_LINENO[0]}: '$said' does not end in '$1'"
}

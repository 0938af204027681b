# shellcheck shell=bash disable=SC2034
# shellcheck source=tests/support/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/tap.sh"

here=$TOKIN_SOURCE/tests/analyze
game=$here/game.kifu
analyze=$TOKIN_BUILD/tools/analyze/tokin-analyze

# Believes scores.txt of the test's folder, if there is one.
by_oracle() {
    [[ -e scores.txt ]] || cp "$here/scores.txt" .
    "$analyze" --engine "$here/oracle.sh" --engine-args scores.txt --depth 5 "$@"
}

by_stand_in() {
    "$analyze" --engine "$TOKIN_BUILD/tests/client/stand-in" --jobs 1 --engine-args "$@"
}

by_tokin() {
    "$analyze" --engine "$TOKIN_BUILD/src/tokin" --option USI_Hash=1 --nodes 3000 "$@"
}

# The values of one member, from lines of JSON.
column() {
    node -p 'fs.readFileSync(0, "utf8").trim().split("\n")
        .map(line => String(JSON.parse(line)[process.argv[1]])).join(" ")' "$1"
}

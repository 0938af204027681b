#!/usr/bin/env bash
# kifu.sh GAMES [COUNT]: times `tokin-kifu convert` against tsshogi on a folder of the first COUNT
# games (1000) of a file of USI lines, then on one file with ten times more games each time.
# Needs GNU time. All times are CPU seconds.
set -euo pipefail
here=$(dirname "$0")
kifu=${TOKIN_BUILD:-$here/../../build}/tools/kifu/tokin-kifu
count=${2:-1000}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
xz -dcf "${1:?a file of games is needed}" | awk -v count="$count" 'NR <= count' >"$scratch/games"

# seconds_each RUNS COMMAND...
seconds_each() {
    local TIMEFORMAT='%3U %3S' run
    { time for ((run = 0; run < $1; run++)); do "${@:2}" >/dev/null; done; } 2>&1 |
        awk -v runs="$1" '{ print ($1 + $2) / runs }'
}

for pair in kif:csa csa:kif ki2:jkf jkf:ki2; do
    from=${pair%:*} to=${pair#*:}
    "$kifu" convert "$scratch/games" --to "$from" --out "$scratch/$from/" --quiet
    ours=$(seconds_each 10 "$kifu" convert "$scratch/$from" --to "$to" --quiet)
    theirs=$(node "$here/kifu_peer.mjs" "$scratch/$from" "$from" "$to")
    awk "BEGIN { printf \"$from to $to: %.3f s, tsshogi %.2f s, %.0f times as fast\\n\",
        $ours, $theirs, $theirs / $ours }"
done

"$kifu" convert "$scratch/games" --out "$scratch/part.kifu" --quiet
for copies in 1 10 100; do
    for ((i = 0; i < copies; i++)); do cat "$scratch/part.kifu"; done >"$scratch/whole.kifu"
    convert=("$kifu" convert "$scratch/whole.kifu" --to csa --quiet)
    printf '%d games in one file: %.3f s, %s KB\n' $(($(wc -l <"$scratch/games") * copies)) \
        "$(seconds_each $((copies < 100 ? 10 : 1)) "${convert[@]}")" \
        "$(command time -f %M "${convert[@]}" 2>&1 >/dev/null)"
done

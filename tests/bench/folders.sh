#!/usr/bin/env bash
# folders.sh GAMES [COUNT...]: what tokin-analyze needs for a folder of the first COUNT games (100,
# then 1000) of a file of USI lines, writing records and pages, and then for a second run. The
# searches are tiny ($NODES, 100), so that the rest shows. Needs GNU time. Times are CPU seconds with
# the engine's, and the memory is the peak of the larger of the two programs.
set -euo pipefail
bin=${TOKIN_BUILD:-$(dirname "$0")/../../build}/bin
games=${1:?a file of games is needed}
counts=("${@:2}")
((${#counts[@]} > 0)) || counts=(100 1000)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for count in "${counts[@]}"; do
    work=$scratch/$count
    xz -dcf "$games" | awk -v count="$count" 'NR <= count' |
        "$bin/tokin-kifu" convert - --to kif --out "$work/games/" --quiet
    for run in first second; do
        command time -o "$work/time" -f '%U %S %M' "$bin/tokin-analyze" "$work/games" \
            --kif "$work/kif" --html "$work/pages" --cache "$work/cache" --jobs 1 \
            --nodes "${NODES:-100}" --option USI_Hash=1 >/dev/null
        awk -v count="$count" -v run="$run" '{
            printf "%d games, %s run: %.2f s, %.1f ms a game, %.1f MB\n",
                count, run, $1 + $2, 1000 * ($1 + $2) / count, $3 / 1024 }' "$work/time"
    done
    echo "$count games: $(cat "$work"/cache/* | wc -c) bytes of cache"
done

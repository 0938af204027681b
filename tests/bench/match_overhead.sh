#!/usr/bin/env bash
# Measures the CPU time that tokin-match itself spends on a move, without that of its engines.
# For Linux. Arguments replace the default match; records go to a temporary folder.
set -euo pipefail
bin=${TOKIN_BUILD:-$(dirname "$0")/../../build}/bin
scratch=$(mktemp -d)
trap 'kill "$keeper"; rm -rf "$scratch"' EXIT
(($# > 0)) || set -- -engine nodes=1000 -engine nodes=2000 -rounds 20

# Under a parent that never reaps it, the finished runner's own times stay readable.
mkfifo "$scratch/pid"
(
    "$bin/tokin-match" "$@" -out "$scratch/games" --json >"$scratch/result" &
    echo $! >"$scratch/pid"
    exec sleep infinity
) &
keeper=$!
pid=$(<"$scratch/pid")
until read -ra stat <"/proc/$pid/stat" && [[ ${stat[2]} == Z ]]; do
    sleep 0.5
done

jq -r --argjson ticks $((stat[13] + stat[14])) --argjson rate "$(getconf CLK_TCK)" \
    '"\(.plies) moves in \(.total_games) games: \($ticks / $rate * 1e6 / .plies | round) us a move"' \
    "$scratch/result"

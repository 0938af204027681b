#!/usr/bin/env bash
# Plays many games, and fails on any forfeit or on growth in an engine's memory. For Linux; needs jq.
# TOKIN_BUILD may be an unpacked release. The same command again resumes; flags go to tokin-match.
set -euo pipefail
usage='usage: soak.sh ponder|byoyomi|increment|sudden-death OPENINGS FOLDER [FLAG...]'
name=${1:?$usage} openings=${2:?$usage} folder=${3:?$usage}
allowed_growth_kb=1024

case $name in
# The margin is wide so that the machine may be overloaded: only a hang loses on time.
ponder)
    each=(tc=0.3+0.003 timemargin=5000 ponder option.Threads=2 option.USI_Hash=16
        option.NetworkDelay=0 -rounds 1000)
    ;;
byoyomi) each=(byoyomi=100 -rounds 50) ;;
increment) each=(tc=1+0.03 -rounds 100) ;;
sudden-death) each=(tc=2 -rounds 100) ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${TOKIN_BUILD:-$(dirname "$0")/../../build}/bin/tokin-match" -engine name=a -engine name=b \
    -each "${each[@]}" -openings "file=$openings" order=random -out "$folder" --json "${@:4}" \
    >"$scratch/result" &
runner=$!
trap 'kill "$runner"' INT TERM
while sleep 2 && kill -0 "$runner" 2>/dev/null; do
    ps -o pid=,rss= --ppid "$runner" || true
done >"$scratch/memory"
wait "$runner"

jq -r '"\(.total_games) games, \(.plies) plies: \(.endings)"' "$scratch/result"
forfeits=$(jq '[.engines[].forfeits[]] | add // 0' "$scratch/result")
# An engine's first games touch its stack and tables, so growth counts from half a minute in.
growth=$(awk '++samples[$1] == 15 {settled[$1] = $2}
              samples[$1] > 15 && (most == "" || $2 - settled[$1] > most) {most = $2 - settled[$1]}
              END {print most}' "$scratch/memory")
echo "Forfeits: $forfeits. Most growth in an engine's memory, in kB: ${growth:-too few samples}."
[[ $growth ]] && ((forfeits == 0 && growth <= allowed_growth_kb))

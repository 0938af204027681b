#!/usr/bin/env bash
# Plays one of the matches that eval/README.md reports, then has tsshogi replay every record.
# Needs Debian's fairy-stockfish and gpsshogi. The same command again resumes; flags go to
# tokin-match.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
usage='usage: strength.sh fairy|fairy-odds|gps|table|threads OPENINGS FOLDER [FLAG...]'
name=${1:?$usage} openings=${2:?$usage} folder=${3:?$usage}
fairy=(-engine cmd=/usr/games/fairy-stockfish)
tokin=(-engine option.USI_OwnBook=false)
resign=(-resign movecount=3 score=2000 twosided=true)
self_play=(-each st=0.02 option.NetworkDelay=0 "${resign[@]}")

case $name in
fairy) match=("${tokin[@]}" byoyomi=100 "${fairy[@]}" st=0.1 -rounds 50) ;;
fairy-odds)
    match=("${tokin[@]}" st=0.01 option.NetworkDelay=0 "${fairy[@]}" st=0.08 -rounds 100 "${resign[@]}")
    ;;
gps)
    match=("${tokin[@]}" -engine cmd=/usr/games/gpsusi arg="-N 1" name=gps option.BookDepth=0
        timemargin=1000 restart=on -each byoyomi=1000 -rounds 50 "${resign[@]}")
    ;;
table)
    match=("${tokin[@]}" name=Tokin "${tokin[@]}" name=table "option.EvalFile=$root/eval/psq.bin"
        "${self_play[@]}" -rounds 100)
    ;;
threads)
    match=("${tokin[@]}" name=two option.Threads=2 "${tokin[@]}" name=one "${self_play[@]}" -rounds 150)
    ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

"${TOKIN_BUILD:-$root/build}/bin/tokin-match" "${match[@]}" \
    -openings "file=$openings" order=random -out "$folder" "${@:4}"
replayed=$(node "$root/tests/match/replay.mjs" "$folder")
echo "tsshogi agrees with the results of $replayed records."

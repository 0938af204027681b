#!/usr/bin/env bash
# Plays one of the matches that README.md reports, then has tsshogi replay every record.
# The opponents are Debian's fairy-stockfish and gpsshogi, the program $YANEURAOU with the folder
# $NETWORK, and the weights $WEIGHTS. In the same-* and doubling matches Tokin has $NETWORK too. The
# same command again resumes; flags go to tokin-match.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
usage='usage: strength.sh NAME OPENINGS FOLDER [FLAG...]
names: yaneuraou same-100ms same-1s same-clock same-threads doubling doubling-yaneuraou
       weights fairy gps threads'
name=${1:?$usage} openings=${2:?$usage} folder=${3:?$usage}
fairy=(-engine cmd=/usr/games/fairy-stockfish)
tokin=(-engine option.USI_OwnBook=false)
resign=(-resign movecount=3 score=1500 twosided=true)
self_play=(-each st=0.02 option.NetworkDelay=0 "${resign[@]}")

set_up_network() {
    network=("option.EvalDir=${NETWORK:?}" option.FV_SCALE=24)
}

set_up_yaneuraou() {
    set_up_network
    yaneuraou=(-engine "cmd=${YANEURAOU:?}" "${network[@]}" option.BookFile=no_book option.NetworkDelay2=0)
}

# against_yaneuraou ROUNDS THREADS LIMIT
against_yaneuraou() {
    set_up_yaneuraou
    [[ $name != same-* ]] || tokin+=("${network[@]}")
    match=("${tokin[@]}" "${yaneuraou[@]}" name=YaneuraOu -each "$3" "option.Threads=$2"
        option.USI_Hash=64 option.NetworkDelay=0 -rounds "$1" "${resign[@]}")
}

# doubling ENGINE...: twice $NODES a move against $NODES.
doubling() {
    match=("$@" name=twice "nodes=$((2 * ${NODES:?}))" "$@" name=once "nodes=$NODES"
        -each option.Threads=1 option.USI_Hash=64 -rounds 200 "${resign[@]}")
}

case $name in
yaneuraou | same-100ms) against_yaneuraou 200 1 st=0.1 ;;
same-1s) against_yaneuraou 100 1 st=1 ;;
same-clock) against_yaneuraou 100 1 tc=10+0.1 ;;
same-threads) against_yaneuraou 100 2 st=0.25 ;;
doubling) set_up_network && doubling "${tokin[@]}" "${network[@]}" ;;
doubling-yaneuraou) set_up_yaneuraou && doubling "${yaneuraou[@]}" ;;
weights)
    match=("${tokin[@]}" name=Tokin "${tokin[@]}" name=other "option.EvalFile=${WEIGHTS:?}"
        -each st=0.03 option.USI_Hash=64 option.NetworkDelay=0 -rounds 200 "${resign[@]}")
    ;;
fairy) match=("${tokin[@]}" byoyomi=100 "${fairy[@]}" st=0.1 -rounds 50) ;;
gps)
    match=("${tokin[@]}" -engine cmd=/usr/games/gpsusi arg="-N 1" name=gps option.BookDepth=0
        timemargin=1000 restart=on -each byoyomi=1000 -rounds 50 "${resign[@]}")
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

#!/usr/bin/env bash
# Plays Tokin, Fairy-Stockfish and GPS against each other, then has tsshogi replay every record.
# Needs Debian's fairy-stockfish and gpsshogi. A round takes some four minutes.
# Usage: match_peers.sh FOLDER [FLAG...]
set -euo pipefail
tests=$(dirname "$0")/..
folder=${1:?usage: match_peers.sh FOLDER [FLAG...]}

"${TOKIN_BUILD:-$tests/../build}/bin/tokin-match" \
    -engine tc=3+0.1 \
    -engine cmd=/usr/games/fairy-stockfish st=0.1 \
    -engine cmd=/usr/games/gpsusi arg="-N 1" name=gps option.BookDepth=0 restart=on \
        timemargin=1000 \
    -each byoyomi=1000 timemargin=200 -out "$folder" "${@:2}"
replayed=$(node "$tests/match/replay.mjs" "$folder")
echo "tsshogi agrees with the results of $replayed records."

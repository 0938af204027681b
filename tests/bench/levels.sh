#!/usr/bin/env bash
# Plays each level against the one below it, and level 0 against random moves. Needs jq.
# Usage: levels.sh [FIRST [LAST [ROUNDS]]]
set -euo pipefail
here=$(dirname "$0")
for ((level = ${1:-0}; level <= ${2:-20}; level++)); do
    below=("option.SkillLevel=$((level - 1))")
    ((level > 0)) || below=("cmd=$here/random_player.mjs")
    # Only full strength heeds the clock. The others get time enough not to.
    time=$((level == 20 ? 100 : 10000))
    "${TOKIN_BUILD:-$here/../../build}/bin/tokin-match" \
        -engine name=upper "option.SkillLevel=$level" option.USI_Hash=8 "byoyomi=$time" \
        -engine name=lower "${below[@]}" byoyomi=10000 -rounds "${3:-50}" --json 2>/dev/null |
        jq -r --arg level "$level" '"level \($level): +\(.wins) -\(.losses) =\(.draws), " +
            "\(.elo) +- \(.error) Elo, \(.plies / .games | round) plies a game"'
done

#!/usr/bin/env bash
# A USI engine that looks its scores up in the file $1, in lines of "MOVES: INFO FIELDS". It plays
# the first move of its first line, and resigns without a score where it has none.
while read -r command rest; do
    case $command in
    usi) printf 'id name Oracle\noption name MultiPV type spin default 1 min 1 max 9\nusiok\n' ;;
    isready) echo readyok ;;
    position) [[ $rest == *moves* ]] && moves=${rest#*moves } || moves= ;;
    go)
        best=
        while IFS=: read -r key fields; do
            [[ $key == "$moves" ]] || continue
            echo "info depth 5 nodes 1000$fields"
            : "${best:=${fields#* pv }}"
        done <"$1"
        best=${best:-resign}
        echo "bestmove ${best%% *}"
        ;;
    quit) exit ;;
    esac
done

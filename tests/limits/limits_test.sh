#!/usr/bin/env bash
# Every program, given input without end, output that takes nothing, or more than the machine has.
# Each row of a table is STATUS|WHAT IT SAYS|COMMAND, and runs under caps on memory and time.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

export PATH=$TOKIN_BUILD/bin:$PATH
export game=$TOKIN_SOURCE/tests/record/samples/game.kifu
export data=$TOKIN_SOURCE/tests/train/samples/data-1.games
export book=$TOKIN_SOURCE/tests/book/samples/book-1.book
export problem='3sks3/9/4S4/9/9/8B/9/9/9 b S 1'
export quick='--nodes 10 --jobs 1 --option USI_Hash=1'
export pair='-engine -engine -each nodes=1 option.USI_Hash=1 -maxmoves 2'

# A sanitizer reserves more addresses than any cap allows.
memory_cap=1000000
bash -c "ulimit -v $memory_cap -c 0; tokin --version || exit 1" &>/dev/null || memory_cap=unlimited

check_rows() {
    local wanted message command said status failed=0
    while IFS='|' read -r wanted message command; do
        status=0
        said=$(
            ulimit -v $memory_cap -t 60
            HOME=$PWD XDG_CONFIG_HOME=$PWD timeout 300 bash -c "$command" </dev/null 2>&1 | tail -n 30
        ) || status=$?
        if [[ $status != "$wanted" || $said != *"$message"* || $said == *Sanitizer* ]]; then
            echo "$command: wanted $wanted and '$message', got $status and '$said'" >&2
            failed=1
        fi
    done
    return $failed
}

test_an_endless_line_is_refused() {
    check_rows <<'ROWS'
0|longer than the limit|head -c 20000000 /dev/zero | tokin
0|not an ordinary file|printf 'setoption name EvalFile value /dev/zero\nisready\n' | tokin
1|longer than the limit|tokin-kifu check /dev/zero
1|neither a Tokin book|tokin-book probe /dev/zero
1|not a Tokin weights file|tokin-train info /dev/zero
1|too long|tokin-train tune --pairs 1 --out /dev/zero
2|no ordinary file|tokin-train fit /dev/zero --out weights
1|longer than the limit|tokin-tsume solve /dev/zero
1|longer than the limit|tokin-analyze --suite /dev/zero
1|flooded its output|tokin-analyze "$game" --jobs 1 --engine cat --engine-args /dev/zero
1|longer than the limit|tokin-match $pair -openings file=/dev/zero
1|has no end|tokin-play --play both </dev/zero
0|more than 16777216 bytes|head -c 20000000 /dev/zero | tokin-xboard --option USI_Hash=1
1|the password and nothing else|tokin-csa --host localhost --user me --password-file /dev/zero
ROWS
}

test_endless_lines_that_lead_nowhere_are_refused() {
    check_rows <<'ROWS'
1|no game in|yes | tokin-kifu check -
1|one game passes the limit|(echo '1 ７六歩(77)' && yes '') | tokin-kifu check -
1|one game passes the limit|(echo V2 && yes "'$(printf %09999d 0)") | tokin-kifu check -
1|limit of 100000 faults|(echo V2 && yes prose) | tokin-kifu check -
1|no position within the limit|(echo '#YANEURAOU-DB2016' && yes) | tokin-book probe -
1|limit of 200000 lines|yes | tokin-analyze --suite -
ROWS
}

test_a_full_disk_under_the_output_is_named() {
    check_rows <<'ROWS'
1|No space left|tokin --help >/dev/full
1|No space left|yes usi | tokin >/dev/full
1|No space left|yes startpos | tokin-kifu convert - --to csa >/dev/full
1|No space left|yes startpos | tokin-kifu show - >/dev/full
1|No space left|tokin-book export "$book" >/dev/full
1|No space left|tokin-train info "$data" >/dev/full
1|No space left|tokin-tsume solve "$problem" --hash 1 >/dev/full
1|No space left|tokin-analyze "$game" $quick >/dev/full
1|No space left|tokin-match $pair >/dev/full
1|No space left|yes board | tokin-play --play both >/dev/full
1|No space left|yes 'ping 1' | tokin-xboard --option USI_Hash=1 >/dev/full
1|No space left|tokin-csa --help >/dev/full
ROWS
}

# Ignoring the signal, as some parents do, leaves each program to notice by itself.
test_a_closed_pipe_ends_the_work() {
    check_rows <<'ROWS'
0|Broken pipe|(echo 'setoption name USI_Hash value 1' && yes 'go depth 1') | tokin | true
0|cannot write the output|trap '' PIPE; yes startpos | tokin-kifu names - | true
0|cannot write the output|trap '' PIPE; yes board | tokin-play --play both | true
0|cannot write the output|trap '' PIPE; yes 'ping 1' | tokin-xboard --option USI_Hash=1 | true
ROWS
}

test_a_file_that_cannot_be_written_leaves_the_earlier_one_whole() {
    echo earlier >kept
    check_rows <<'ROWS'
0|usiok|ulimit -f 0; printf 'setoption name LogFile value kept\nusi\n' | tokin
1|kept: cannot write|ulimit -f 0; tokin-kifu convert "$game" --to csa --out kept
1|kept: cannot write|ulimit -f 0; tokin-kifu show "$game" --to svg --out kept
1|kept: cannot write|ulimit -f 1; tokin-book merge built-in --out kept
1|kept: cannot write|ulimit -f 1; tokin-train fit "$data" --lanes 0 --epochs 1 --threads 1 --out kept
1|kept: cannot write|ulimit -f 1; tokin-analyze "$game" $quick --html kept
ROWS
    expect_equal "$(echo *) $(<kept)" "kept earlier"
}

test_growing_files_go_on_after_a_full_disk() {
    check_rows <<'ROWS'
1|cannot write|ulimit -f 1; tokin-train selfplay --games 6 --nodes 20 --threads 1 --out games
0|6 games|tokin-train selfplay --games 6 --nodes 20 --threads 1 --out games && tokin-train info games
1|cannot write|ulimit -f 1; tokin-match $pair -rounds 15 -out match
0|"games":30|tokin-match $pair -rounds 15 -out match --json
ROWS
}

test_hash_and_threads_that_cannot_be_had_fall_back_or_are_refused() {
    [[ $memory_cap != unlimited ]] || skip "this build cannot run under a cap on memory"
    check_rows <<'ROWS'
0|no memory for 1000000 MB; using 128 MB|printf 'setoption name USI_Hash value 1000000\ngo depth 1\n' | tokin
0|no memory for 1024; using 1|printf 'setoption name Threads value 1024\ngo depth 1\n' | tokin
0|cannot start 45; using|printf 'setoption name Threads value 45\ngo depth 1\n' | tokin
1|no memory for 1000000 MB|tokin-tsume solve "$problem" --hash 1000000
1|no memory for so many threads|tokin-train selfplay --games 1 --threads 1024 --out games
ROWS
}

run_tests "$@"

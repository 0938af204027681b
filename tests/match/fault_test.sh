#!/usr/bin/env bash
# Engines that misbehave, and children that must not outlive the runner.
# shellcheck source=tests/match/common.sh
source "$(dirname "$0")/common.sh"

# expect_forfeit A'S_FAULT ENDING TRANSCRIPT_PART [A'S_SETTING...]: engine a misbehaves once, loses
# that game alone, is restarted, and leaves a transcript.
expect_forfeit() {
    tokin-match -engine name=a "arg=--log a.log --once done --fault $1" "${@:4}" \
        -engine name=b "arg=--log b.log" -each cmd=stand-in nodes=1 -maxmoves 12 \
        "${seeding[@]}" -out out --json >result.json 2>notes
    expect_result '[.losses, .draws, [.engines[].forfeits]]' "[1,1,[{\"$2\":1},{}]]"
    expect_equal "$(grep -cx usi a.log) $(grep -cx usi b.log)" "2 1"
    expect_equal "$(echo out/*.log)" out/game-000001-black.log
    grep -aqF "$3" out/game-000001-black.log || fail "the transcript lacks '$3'"
    expect_contains "$(<notes)" "game 1: a "
    expect_replay 2
}

test_a_crash_loses() {
    expect_forfeit "crash --after 2" crash "! out of cheese"
    expect_contains "$(<out/game-000001.csa)" "a crashed: it exited with status 3"
}

test_a_crash_before_the_first_move_loses() {
    expect_forfeit "crash --on usinewgame" crash "> usinewgame"
}

test_a_crash_while_pondering_loses() {
    expect_forfeit "crash --after 1" crash "> go ponder" ponder
}

test_a_hang_without_a_clock_loses() {
    expect_forfeit hang hang "no move within timeout=3" timeout=3
}

test_a_hang_on_the_clock_loses() {
    expect_forfeit hang hang "> stop" byoyomi=2000
}

test_endless_chatter_is_a_hang() {
    expect_forfeit chatter hang "blah" timeout=3
}

test_a_flood_loses() {
    expect_forfeit flood flood "(earlier lines are left out)"
    (($(wc -c <out/game-000001-black.log) < 400000))
}

test_an_endless_line_loses() {
    expect_forfeit endless-line flood "flooded its output"
}

test_a_flood_on_standard_error_loses() {
    expect_forfeit error-flood flood "! a warning"
}

test_nonsense_loses() {
    expect_forfeit nonsense nonsense "< bestmove banana"
}

test_an_illegal_move_loses() {
    expect_forfeit illegal "illegal move" "< bestmove 5e5d"
}

test_a_late_move_loses_unless_the_margin_covers_it() {
    duel "--think 60" "--think 60" -each byoyomi=20 -maxmoves 2
    expect_result '[.white_wins, .endings]' '[2,{"time":2}]'
    expect_replay 2
    start_afresh
    duel "--think 60" "--think 60" -each byoyomi=20 timemargin=60s -maxmoves 2
    expect_result .draws 2
}

test_stray_lines_are_no_fault() {
    duel "--fault noise" "--early" -each ponder -maxmoves 10
    expect_result .draws 2
}

test_a_fault_after_the_game_leaves_its_result() {
    duel "--fault crash --on quit" "--fault hang --on quit" -maxmoves 2
    expect_result .draws 2
}

test_a_transcript_is_kept_without_a_folder_for_games() {
    tokin-match -engine "arg=--fault crash" -engine -each cmd=stand-in nodes=1 >report 2>notes
    expect_contains "$(<report)" "2  lost by Stand-in (2)"
    expect_contains "$(<tokin-match-faults/game-000002-white.log)" "out of cheese"
}

test_an_engine_that_cannot_restart_stops_the_match_unscored() {
    printf '#!/bin/sh\nmv engine gone\nexec stand-in --fault crash\n' >engine
    chmod +x engine
    expect_failure 1 "./engine: cannot start" \
        tokin-match -engine cmd=./engine -engine cmd=stand-in -each nodes=1 -rounds 5 -out out
    expect_replay 1
}

is_gone() {
    local state
    state=$(ps -o stat= -p "$1") || return 0
    [[ $state == *Z* ]]
}

# expect_no_survivor SIGNAL A'S_ARGUMENTS: the engine is a script, with a child of its own. Signal 0
# lets the match end by itself.
expect_no_survivor() {
    rm -f pids a.log
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ntrap "" TERM HUP\nsleep 600 &\necho $$ $! >pids\nexec stand-in "$@"\n' >engine
    chmod +x engine
    tokin-match -engine cmd=./engine "arg=--log a.log $2" -engine cmd=stand-in -each nodes=1 \
        -maxmoves 2 >/dev/null 2>&1 &
    local runner=$! pid family
    eventually grep -qs '^go' a.log
    [[ $1 == 0 ]] || kill -s "$1" "$runner"
    wait "$runner" 2>/dev/null || [[ $1 != 0 ]]
    read -ra family <pids
    for pid in "${family[@]}"; do
        eventually is_gone "$pid"
    done
}

test_no_child_outlives_the_runner() {
    expect_no_survivor 0 ""
    expect_no_survivor TERM "--fault hang"
    expect_no_survivor HUP "--fault hang"
    expect_no_survivor KILL "--fault hang"
}

run_tests "$@"

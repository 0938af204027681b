#!/usr/bin/env bash
# The test plays the board's part. tests/bench/xboard_gui.sh has the real one.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

PATH=$TOKIN_BUILD/tools/xboard:$TOKIN_BUILD/tests/client:$TOKIN_BUILD/src:$PATH

# start STAND-IN'S_ARGUMENTS [FLAG...]
start() {
    rm -f commands answers engine.log
    mkfifo commands answers
    tokin-xboard --engine stand-in --engine-args "$1" --log engine.log "${@:2}" <commands >answers &
    adapter=$!
    exec 3>commands 4<answers
    hear "feature done=0"
    say xboard new random "variant shogi"
}

start_tokin() {
    start "" --engine tokin --option USI_Hash=1
}

say() {
    printf '%s\n' "$@" >&3
}

# hear PATTERN: the next line, which is left in `answer`.
hear() {
    IFS= read -r -t 60 answer <&4 || fail "line ${BASH_LINENO[0]}: no '$1' came"
    # shellcheck disable=SC2053
    [[ $answer == $1 ]] || fail "line ${BASH_LINENO[0]}: '$answer' came in place of '$1'"
}

# Passes over other lines.
hear_sometime() {
    hear "*"
    # shellcheck disable=SC2053
    until [[ $answer == $1 ]]; do
        hear "*"
    done
}

hear_nothing_more() {
    say "ping 99"
    hear "pong 99"
}

finish() {
    say quit
    wait "$adapter"
}

# sent REGEX: those of the lines to the engine, between bars.
sent() {
    sed -n 's/^[0-9.]* > //p' engine.log | grep -E "^($1)" | paste -sd '|'
}

last_sent_is() {
    [[ "|$(sent "$1")" == *"|$2" ]]
}

test_the_features_offer_the_engine_s_options() {
    start "--name 'A \"B\"'" --option MultiPV=2
    say "protover 2" "accepted myname"
    hear "feature myname=\"A 'B'\" variants=\"shogi\""
    hear_sometime 'feature option="MultiPV -spin 2 1 600"'
    hear 'feature option="EnteringKingRule -combo CSARule24 /// \*CSARule27"'
    hear 'feature option="Book File -string "'
    hear "feature done=1"
    say "option Book File=my book.db" "option USI_Ponder=1" "option MultiPV=0" "option Typo=1"
    hear "tellusererror option MultiPV takes a whole number*"
    hear "Error (unknown option): option Typo=1"
    finish
    expect_equal "$(sent setoption)" "setoption name MultiPV value 2|setoption name Book File value \
my book.db|setoption name USI_Ponder value true"
}

test_the_board_sets_what_the_user_has_not() {
    start_tokin
    say "memory 68" "cores 2" "cores 2"
    hear_nothing_more
    finish
    expect_equal "$(sent setoption)" "setoption name USI_Hash value 1|setoption name Threads value 2"
}

test_a_game_with_clocks_and_a_move_taken_back() {
    start "--moves '- 3c3d - 3a2b'"
    say "level 0 1 2" "sd 7" "time 5000" "otim 4000" "usermove c3c4"
    hear "move g7g6"
    say "st 3" "usermove b2h8+"
    hear "move g9h8"
    say remove "b2h8="
    hear "move g9h8"
    say "result 1-0 {Black resigns}" "usermove B@e5"
    hear_nothing_more
    finish
    expect_equal "$(sent 'go|gameover')" "go btime 38000 wtime 47900 binc 2000 winc 2000 depth 7|\
go btime 0 wtime 0 byoyomi 2900 depth 7|go btime 0 wtime 0 byoyomi 2900 depth 7|gameover lose"
    last_sent_is position "position startpos moves 7g7f 3c3d 8h2b"
}

test_bad_commands_leave_the_game_as_it_was() {
    start "--moves '- 3c3d'"
    say "usermove c3c5" "usermove P@e5" "usermove banana" undo "level soon" "variant normal" dance
    hear "Illegal move (*): c3c5"
    hear "Illegal move (*hand*): P@e5"
    hear "Illegal move (*): banana"
    hear "Error (command not legal now): undo"
    hear "Error (bad argument): level soon"
    hear "Error (unsupported variant): variant normal"
    hear "Error (unknown command): dance"
    say $'usermove c3c4\r'
    hear "move g7g6"
    say "setboard 7kk/9/9/9/9/9/9/9/K8[-] w 0 1" "usermove a1a2" go
    hear "tellusererror Illegal position: *king*"
    hear "Illegal move (there is no position): a1a2"
    hear "Error (command not legal now): go"
    finish
}

test_a_ping_and_options_wait_for_the_move() {
    start "--slow --moves 7g7f"
    say go "ping 1" "option MultiPV=2" "usermove c3c4"
    hear "Illegal move (it is not your turn): c3c4"
    say "?"
    hear "move c3c4"
    hear "pong 1"
    finish
    expect_equal "$(sent 'stop|setoption')" "stop|setoption name MultiPV value 2"
}

test_a_search_that_is_called_off_makes_no_move() {
    start --slow
    local command
    for command in force new "result * {adjourned}"; do
        say go "ping 1" "$command"
        hear "pong 1"
    done
    say new
    hear_nothing_more
    say go
    finish
    expect_equal "$(cat <&4)" ""
}

test_an_engine_that_would_overstep_is_stopped() {
    start "--slow --moves 7g7f"
    say "time 10" go
    hear "move c3c4"
    finish
}

test_pondering_hits_and_misses() {
    start ""
    say hard go
    hear "move *"
    say hint
    hear "Hint: *"
    say "usermove ${answer#* }"
    hear "move *"
    say hint
    hear "Hint: *"
    say "usermove $(printf '%s\n' i7i6 a7a6 | grep -vxm 1 "${answer#* }")"
    hear "move *"
    say easy
    hear_nothing_more
    finish
    expect_equal "$(sent 'go|stop|ponderhit' | sed 's/ btime[^|]*//g')" \
        "go|go ponder|ponderhit|go ponder|stop|go|go ponder|stop"
}

test_a_hint_is_searched_for_if_none_is_known() {
    start "--moves 2g2f"
    say hint
    hear "Hint: h3h4"
    hear_nothing_more
    finish
}

test_thinking_is_shown_on_request() {
    start "--score -35"
    say post go
    hear "2 -35 +([0-9]) 100 ???? ????"
    hear "move *"
    say nopost go
    hear "move *"
    finish
}

test_analysis_follows_the_board() {
    local start="position sfen 8k/9/8P/9/9/9/9/9/K8 b G 1"
    start_tokin
    say force "setboard 8k/9/8P/9/9/9/9/9/K8[G] w 0 1" analyze
    hear_sometime "* 100001 * G@i8"
    say hint
    hear_sometime "Hint: G@i8"
    say .
    hear_sometime "stat01: * 0 83"
    say "usermove G@i8"
    hear_sometime "0 0 0 0 (no legal move)"
    say undo "exclude all" "include a1b2"
    hear_sometime "* a1b2*"
    last_sent_is go "go infinite searchmoves 9i8h"
    say "usermove a1a2"
    eventually last_sent_is position "$start moves 9i9h"
    say new
    eventually last_sent_is position "position startpos"
    say exit "ping 1"
    hear_sometime "pong 1"
    hear_nothing_more
    last_sent_is 'go|stop' stop
    finish
}

# expect_claim FEN ENGINE'S_MOVES CLAIM [COMMAND...]
expect_claim() {
    start "--moves '$2'"
    say force "setboard $1" "${@:4}" go
    hear_sometime "!(move *)"
    expect_equal "$answer" "$3"
    hear_nothing_more
    finish
}

test_endings_are_claimed() {
    local shuffle=(a1a2 i9i8 a2a1 i8i9) checks=(h7i7 i9h9 i7h7 h9i9)
    local entered="+R+B2K4/+P+P+P+P+P+P+P+P1/9/9/9/9/9/9/4k4"
    expect_claim "8k/9/8P/9/9/9/9/9/K8[G] w" "G*1b" "1-0 {checkmate}"
    expect_claim "8k/9/8P/9/9/9/9/9/K8[G] w" "" "1-0 {checkmate}" G@i8
    expect_claim "8k/9/9/9/9/9/9/9/K8[-] w" resign resign
    expect_claim "8k/9/9/9/9/9/9/9/K8[-] w" "" "1/2-1/2 {repetition}" \
        "${shuffle[@]}" "${shuffle[@]}" "${shuffle[@]}"
    expect_claim "8k/9/7R1/9/9/9/9/9/K8[-] w" "" "0-1 {perpetual check}" \
        "${checks[@]}" "${checks[@]}" "${checks[@]}"
    expect_claim "${entered}[PPPPPPPPPP] w" win "1-0 {declaration: 28 points, where 28 win}"
    expect_claim "${entered}[PPPPPPPPPP] w" win "1/2-1/2 {declaration: 28 points, where 31 win}" \
        "option EnteringKingRule=CSARule24"
    expect_claim "${entered}[P] w" win "0-1 {false declaration: 19 points, where 28 win}"
    expect_claim "8k/9/7+R1/9/9/9/9/9/9[P] w" "P*1b" \
        "0-1 {illegal move: P*1b: a pawn may not be dropped to give mate}"
}

test_a_failed_engine_is_restarted_with_its_options() {
    local fault
    for fault in crash hang; do
        start "--moves 7g7f --fault $fault --once $fault" --timeout 3
        say "option MultiPV=2" "st 0.5" go
        hear "tellusererror Stand-in *; it has been restarted"
        hear "move c3c4"
        finish
        expect_equal "$(sent setoption)" "setoption name MultiPV value 2|setoption name MultiPV value 2"
    done
}

test_a_hopeless_engine_resigns_and_is_tried_in_the_next_game() {
    start "--fault crash --after 1 --on position --moves 7g7f"
    say go
    hear "move c3c4"
    for _ in 1 2 3; do
        say force undo go
        hear "tellusererror *restarted"
        hear "move c3c4"
    done
    say force undo go
    hear "tellusererror *out of cheese*"
    hear resign
    say new go
    hear "tellusererror *restarted"
    hear "move c3c4"
    finish
}

test_piped_commands_get_their_move() {
    expect_equal "$(printf 'new\nsd 3\ngo\nping 1' | tokin-xboard --engine tokin --option USI_Hash=1 |
        cut -d ' ' -f 1 | paste -sd ' ')" "feature move pong"
}

test_a_wrong_call_or_a_missing_engine_is_explained() {
    expect_failure 2 "--log needs a file" tokin-xboard --log -
    expect_failure 2 "name an engine with --engine" tokin-xboard stand-in
    expect_failure 1 "./gone: cannot start" tokin-xboard --engine ./gone
    expect_contains "$(tokin-xboard --engine ./gone 2>/dev/null || true)" "tellusererror ./gone"
    expect_contains "$(tokin-xboard --help)" "Examples:"
}

test_a_line_past_the_limit_is_refused_and_the_next_obeyed() {
    local said
    said=$({ head -c 17000000 /dev/zero | tr '\0' x && printf '\nping 7\n'; } | tokin-xboard --engine stand-in)
    expect_contains "$said" $'Error (a command has more than 16777216 bytes): ...\npong 7'
}

run_tests "$@"

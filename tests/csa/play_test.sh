#!/usr/bin/env bash
# Games on a server: moves, clocks, pondering, endings and records.
# shellcheck source=tests/csa/common.sh
source "$(dirname "$0")/common.sh"

test_a_game_is_played_and_saved() {
    start_client "--moves '7g7f - 8h2b+ - B*4e' --score 35"
    admit
    start_game + Max_Moves:256 "Declaration:Jishogi 1.1"
    hear +7776FU
    say +7776FU,T3 -3334FU,T7
    hear +8822UM
    say +8822UM,T0 -3122GI,T1
    hear +0045KA
    say +0045KA,T2 %TORYO,T1 '#RESIGN' '#WIN'
    expect_logout
    expect_equal "$(jq -c . results)" "$(jq -c . <<<'{"id": "g1", "side": "black", "opponent": "Bob",
        "result": "win", "reason": "resignation", "record": "out/g1-black.csa", "plies": 5}')"
    expect_equal "$(grep -v '_TIME:' out/g1-black.csa | tail -n +3 | paste -sd ' ')" \
        "N+Ann N-Bob \$EVENT:g1 \$SITE:127.0.0.1 \$TIME:600+10+0 \$MAX_MOVES:256 \$JISHOGI:27 PI + \
+7776FU T3 -3334FU T7 +8822UM T0 -3122GI T1 +0045KA T2 %TORYO"
    expect_go_lines "go btime 600000 wtime 600000 byoyomi 9500|go btime 597000 wtime 593000 \
byoyomi 9500|go btime 597000 wtime 592000 byoyomi 9500"
    grep -qx 'gameover win' engine.log
}

test_a_resumed_handicap_game_has_its_moves_and_clocks() {
    clocks=("BEGIN Time+" Total_Time:60 "END Time+" "BEGIN Time-" Total_Time:1000 Increment:50
        Time_Unit:100msec "END Time-")
    position=(PI82HI - "-3334FU,T70" "+7776FU,T9")
    start_client "--moves '- - resign'" --margin 0
    admit
    start_game -
    hear %TORYO
    say %TORYO '#RESIGN' '#LOSE'
    expect_logout
    expect_go_lines "go btime 51000 wtime 98000 binc 0 winc 5000"
    expect_contains "$(<engine.log)" \
        "lnsgkgsnl/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 3c3d 7g7f"
    expect_contains "$(<out/g1-white.csa)" $'$TIME+:60+0+0\n$TIME-:100+0+5\n'
    expect_contains "$(<out/g1-white.csa)" $'PI82HI\n-\n-3334FU\nT7\n+7776FU\nT9\n'
}

test_a_game_without_a_clock_uses_the_time_flag() {
    clocks=()
    start_client "--moves win" --time 2.5
    admit
    start_game +
    hear %KACHI
    say %KACHI,T0 '#ILLEGAL_MOVE' '#LOSE'
    expect_logout
    expect_go_lines "go btime 0 wtime 0 byoyomi 2500"
}

test_the_rules_reach_the_engine_game_by_game() {
    start_client "" --engine tokin --engine-args "" --option USI_Hash=1 --games 2 --log talk.log
    admit
    start_game - Max_Moves:320
    say '#TIME_UP' '#WIN'
    start_game - "Declaration:Jishogi 1.1"
    say '#TIME_UP' '#WIN'
    expect_logout
    expect_equal "$(sed -n 's/.*setoption name \([EM].*\) value /\1=/p' talk.log | paste -sd ' ')" \
        "EnteringKingRule=NoEnteringKing MaxMovesToDraw=319 EnteringKingRule=CSARule27 MaxMovesToDraw=0"
    expect_results .record "out/g1-white.csa out/g1-white-2.csa"
}

test_comments_have_black_s_score_and_the_line_to_come() {
    start_client "--score 35" --comments
    admit
    start_game -
    say +7776FU,T1
    local sent
    read -r _ sent <&4
    [[ $sent =~ ^(-[0-9]{4}[A-Z]{2}),\'\*\ (-35\ \+[0-9]{4}[A-Z]{2})$ ]] || fail "sent $sent"
    say "${BASH_REMATCH[1]},T1" '#TIME_UP' '#WIN'
    expect_logout
    expect_contains "$(<out/g1-white.csa)" "'** ${BASH_REMATCH[2]} #100"
}

# Plays our move, and sets `expected` to the answer that its comment foresees.
echo_move() {
    local move
    IFS=' ,' read -r _ move _ _ expected <&4
    say "$move,T1"
}

test_pondering_hits_and_misses() {
    start_client "" --ponder --comments
    admit
    start_game +
    echo_move
    say "$expected,T2"
    echo_move
    say "$(printf '%s\n' -1314FU -9394FU | grep -vxm 1 -- "$expected"),T2"
    echo_move
    say '#TIME_UP' '#WIN'
    expect_logout
    local free="byoyomi 9500"
    expect_go_lines "go btime 600000 wtime 600000 $free|go ponder btime 599000 wtime 600000 $free|\
ponderhit|go ponder btime 598000 wtime 598000 $free|stop|go btime 598000 wtime 596000 $free|\
go ponder btime 597000 wtime 596000 $free|stop"
}

test_an_ending_in_mid_search_sends_no_move_into_the_next_game() {
    start_client --slow --games 2
    admit
    start_game +
    eventually grep -q '^go' engine.log
    say '#TIME_UP'
    eventually grep -q '^stop' engine.log
    say '#LOSE'
    start_game +
    eventually has_searched 2
    say '#CHUDAN'
    start_game -
    say %TORYO '#RESIGN' '#WIN'
    expect_logout
    expect_results .result "loss unfinished win"
}

has_searched() {
    (($(grep -c '^go' engine.log) >= $1))
}

test_an_engine_that_would_overstep_is_stopped() {
    clocks=("BEGIN Time" Time_Unit:1msec Byoyomi:100 "END Time")
    start_client "--slow --moves 7g7f"
    admit
    start_game +
    hear +7776FU
    say '#TIME_UP' '#LOSE'
    expect_logout
    expect_go_lines "go btime 0 wtime 0 byoyomi 50|stop"
}

test_the_move_limit_is_the_server_s_to_call() {
    start_client "--moves '- 3c3d'" --games 2
    admit
    start_game - Max_Moves:1
    say +7776FU,T1
    hear -3334FU
    say '#MAX_MOVES' '#CENSORED'
    start_game - Max_Moves:1
    say +7776FU,T1 '#MAX_MOVES' '#CENSORED'
    expect_logout
    expect_results .reason "move limit move limit"
}

test_nobody_resigns_when_the_move_limit_saves_the_game() {
    start_client "--moves 'resign - resign'" --games 2
    admit
    start_game + Max_Moves:3
    hear %TORYO
    say %TORYO '#RESIGN' '#LOSE'
    start_game + Max_Moves:2
    hear "+????[A-Z][A-Z]"
    say '#MAX_MOVES' '#CENSORED'
    expect_logout
}

test_a_stopwatch_is_charged_in_seconds() {
    clocks=("BEGIN Time" Time_Unit:1min Total_Time:600 Byoyomi:60 "END Time")
    start_client "--moves '7g7f - resign'"
    admit
    start_game + Game_ID:cup+t-600-060+Ann+Bob+20250131090000
    hear +7776FU
    say +7776FU,T120 -3334FU,T0
    hear %TORYO
    say '#RESIGN' '#LOSE'
    expect_logout
    expect_go_lines "go btime 540000 wtime 540000 byoyomi 59500|go btime 420000 wtime 540000 byoyomi 59500"
}

test_records_can_go_to_standard_output() {
    start_client "--moves 7g7f" --out - --games 2
    admit
    for _ in 1 2; do
        start_game +
        hear +7776FU
        say +7776FU,T1 '#TIME_UP' '#WIN'
    done
    expect_logout
    expect_equal "$(grep '^[+/%].\|^/' results | paste -sd ' ')" "+7776FU %TIME_UP / +7776FU %TIME_UP"
    expect_equal "$(grep -c '"result":"win"' notes)" 2
    [[ ! -e - ]]
}

test_an_illegal_move_of_the_opponent_is_noted_and_not_answered() {
    start_client ""
    admit
    start_game -
    say +7775FU,T1 '#ILLEGAL_MOVE' '#WIN'
    expect_logout
    expect_results '.result, .plies' "win 0"
    expect_contains "$(<out/g1-white.csa)" "the server's '+7775FU,T1' "
    expect_go_lines ""
}

test_a_failed_engine_is_restarted_in_mid_game() {
    clocks=("BEGIN Time" Time_Unit:1msec Byoyomi:500 "END Time")
    local fault
    for fault in crash hang nonsense; do
        start_client "--moves 7g7f --fault $fault --once $fault" --timeout 3
        admit
        start_game +
        hear +7776FU
        say '#TIME_UP' '#LOSE'
        expect_logout
        expect_contains "$(<notes)" "restarting it"
    done
}

test_a_hopeless_engine_resigns() {
    local fault
    for fault in crash illegal; do
        start_client "--fault $fault"
        admit
        start_game +
        hear %TORYO
        say %TORYO '#RESIGN' '#LOSE'
        expect_logout
    done
    expect_contains "$(<out/g1-black.csa)" "Stand-in crashed"
    expect_contains "$(<out/g1-black-2.csa)" "the engine chose 5e5d"
}

test_the_server_s_text_stays_text() {
    start_client ""
    admit
    start_game - Game_ID:../../.hidden/x 'Name+:"\x1b[2J\xff'
    say '#TIME_UP' '#WIN'
    expect_logout
    expect_results '.record, .opponent' 'out/_______hidden_x-white.csa " [2J�'
    [[ -s out/_______hidden_x-white.csa ]]
}

test_a_record_that_cannot_be_saved_is_printed() {
    start_client "--moves 7g7f"
    admit
    rmdir out
    start_game +
    hear +7776FU
    say +7776FU,T1 '#TIME_UP' '#WIN'
    expect_logout 1
    expect_contains "$(<notes)" $'+7776FU\nT1\n%TIME_UP'
}

test_two_clients_play_whole_games_under_tsshogi() {
    trap end_jobs EXIT
    node "$TOKIN_SOURCE/tests/csa/referee.mjs" 2 600000 1000 400 >verdicts &
    eventually test -s verdicts
    local common=(--host 127.0.0.1 --port "$(head -n 1 verdicts)" --games 2 --retries 0 --json)
    local id reason winner moves player
    tokin-csa "${common[@]}" --user a --out a --engine stand-in --ponder >a.json 2>notes &
    tokin-csa "${common[@]}" --user b --out b --engine tokin --option USI_Hash=1 \
        --option NodesLimit=500 --comments >b.json 2>notes
    wait
    expect_equal "$(jq -r .result a.json b.json | paste -sd ' ')" "loss loss win win"
    expect_equal "$(wc -l <verdicts)" 3
    while read -r id reason winner moves; do
        expect_equal "$reason $winner" "RESIGN b"
        for player in a b; do
            expect_equal "$(grep '^[+-][0-9]' "$player/$id"-*.csa | paste -sd ' ')" "$moves"
        done
    done < <(tail -n +2 verdicts)
}

run_tests "$@"

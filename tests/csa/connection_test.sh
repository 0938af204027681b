#!/usr/bin/env bash
# Logging in, the password, and connections that misbehave.
# shellcheck source=tests/csa/common.sh
source "$(dirname "$0")/common.sh"

win_a_game() {
    start_game -
    say %TORYO '#RESIGN' '#WIN'
}

test_wrong_calls_are_refused() {
    start_server
    local call=(tokin-csa --port "$idle_port")
    expect_failure 2 "there is no default server" "${call[@]}" --user me
    call+=(--host 127.0.0.1)
    expect_failure 2 "--user is needed" "${call[@]}"
    expect_failure 2 "no blanks" "${call[@]}" --user $'me x\nLOGOUT'
    call+=(--user me --engine stand-in)
    expect_failure 2 "needs a flag" "${call[@]}" hunter2
    expect_failure 2 "--option takes NAME=VALUE" "${call[@]}" --option =1
    expect_failure 1 "MultiPV takes a whole number" "${call[@]}" --option=MultiPV=0
    expect_failure 1 "there is no password" env -u TOKIN_CSA_PASSWORD "${call[@]}"
    expect_failure 1 "must be one word" env TOKIN_CSA_PASSWORD="two words" "${call[@]}"
    printf 'My password\nhunter2\n' >secret
    expect_failure 1 "secret: the file must hold the password and nothing else" \
        "${call[@]}" --password-file secret
    expect_failure 2 "would overwrite the input" "${call[@]}" --password-file secret --log ./secret
    expect_failure 2 "named like a record" "${call[@]}" --out game.kif
    expect_failure 1 "127.0.0.1:$idle_port: cannot connect" "${call[@]}"
    expect_contains "$(tokin-csa --help)" "Examples:"
}

test_the_password_reaches_the_server_alone() {
    printf '\xef\xbb\xbfswordfish \r\n\r\n' >secret
    printf '#!/bin/sh\nenv >environment\nexec stand-in\n' >engine
    chmod +x engine
    start_client "" --password-file secret --game floodgate-300-10F --log talk.log --engine ./engine
    expect_event connected
    hear "LOGIN me floodgate-300-10F,swordfish"
    say "you said LOGIN me floodgate-300-10F,swordfish" "LOGIN:me OK"
    win_a_game
    expect_logout
    expect_contains "$(<talk.log)" "> LOGIN me floodgate-300-10F,(password)"
    expect_contains "$(<talk.log)" "< #WIN"
    expect_equal "$(grep -rlE 'swordfish|hunter2' talk.log notes results out environment || true)" ""
}

test_the_list_of_processes_shows_no_password() {
    [[ -r /proc/self/environ ]] || skip "there is no /proc"
    start_client ""
    admit
    grep -q PATH= "/proc/$client/environ"
    expect_equal "$(grep -c hunter2 "/proc/$client/environ" || true)" 0
}

test_it_logs_in_again_when_a_server_falls_silent_after_a_game() {
    start_client "" --games 3 --retries 1
    local id
    for id in cup+floodgate-300-10F+Ann+Bob+20250131090000 g1; do
        admit
        start_game - "Game_ID:$id"
        say '#TIME_UP' '#WIN'
        hear LOGOUT
        hang_up
    done
    admit
    offer +
    hear "AGREE g1"
    say "REJECT:g1 by Bob"
    hear LOGOUT
    hang_up
    admit
    win_a_game
    expect_logout
}

test_a_good_login_resets_the_wait_and_later_refusals_blame_no_password() {
    start_client ""
    admit
    hang_up
    expect_event connected
    hear "LOGIN *"
    say LOGIN:incorrect
    expect_event closed
    admit
    hang_up
    admit
    win_a_game
    expect_logout
    expect_equal "$(sed -n 's/.*trying again in //p' notes | paste -sd ' ')" "0.01 s 0.02 s 0.01 s"
    expect_contains "$(<notes)" "still holds the earlier login"
    expect_equal "$(grep -c password notes || true)" 0
}

test_a_first_login_that_is_refused_is_not_repeated() {
    start_client ""
    expect_event connected
    hear "LOGIN *"
    say LOGIN:incorrect
    expect_exit 1
    expect_contains "$(<notes)" "refused the login of me"
}

test_lines_may_be_split_joined_and_padded() {
    start_client "--moves '- 3c3d'"
    expect_event connected
    hear "LOGIN *"
    server 'trickle \nLOGIN:me OK\r\nBEGIN Game_Summary\r\nYour_Turn:-\r\n\r\nBEGIN Position\nPI\n+\nEND Position\nEND Game_Summary\n'
    hear AGREE
    server 'say START:\n \n##[CHAT][x] hello\n+77'
    server 'trickle 76FU,T12\r\n'
    hear -3334FU
    server 'trickle -3334FU,T1\n%TORYO\n#RESIGN\n\n#WIN\n'
    expect_logout
    expect_contains "$(<out/game-white.csa)" $'+7776FU\nT12\n-3334FU\nT1\n%TORYO'
}

test_it_connects_again_between_games() {
    start_client "" --games 3
    admit
    win_a_game
    hang_up
    expect_event connected
    hear "LOGIN *"
    say LOGIN:incorrect
    expect_event closed
    admit
    offer +
    hear "AGREE g1"
    say "REJECT:g1 by Bob"
    win_a_game
    win_a_game
    expect_logout
    expect_results .result "win win win"
    expect_contains "$(<notes)" "the game is off: REJECT:g1 by Bob"
    expect_equal "$(grep -cx usi engine.log)" 1
}

test_a_game_that_is_cut_off_is_saved_and_can_be_resumed() {
    start_client "--moves '7g7f - 2g2f'"
    admit
    start_game +
    hear +7776FU
    server 'say +7776FU,T1\n-3334FU,T1'
    hang_up
    admit
    position=(PI + "+7776FU,T1" "-3334FU,T15")
    start_game +
    hear +2726FU
    hang_up reset
    admit
    position=(PI +)
    win_a_game
    expect_logout
    expect_results '.result, .plies' "unfinished 1 unfinished 2 win 0"
    expect_contains "$(<out/g1-black.csa)" $'T1\n%CHUDAN\n\'*the connection to the server ended'
    expect_contains "$(<engine.log)" "go btime 599000 wtime 585000"
}

test_it_gives_up_on_a_server_that_keeps_failing() {
    start_client "" --retries 2
    admit
    say "BEGIN Game_Summary"
    hang_up
    expect_event connected
    hear "LOGIN *"
    hang_up
    admit
    server "say $(printf '%70000s' x)"
    expect_exit 1
    expect_contains "$(<notes)" "trying again in 0.02 s"
    expect_contains "$(<notes)" "after 3 failures in a row: the server sent a line of more than"
}

test_a_summary_that_makes_no_sense_is_rejected() {
    start_client ""
    admit
    offer + Max_Moves:many
    hear "REJECT*"
    expect_logout 1
    expect_contains "$(<notes)" "game summary: cannot understand 'Max_Moves:many'"
}

test_silence_is_broken_by_empty_lines() {
    start_client "--slow" --keep-alive 0.05
    admit
    hear ""
    hear ""
    offer +
    until [[ ${event:-} == "line AGREE g1" ]]; do
        read -r -t 60 event <&4
    done
    say START:g1
    eventually grep -q '^go' engine.log
    for _ in 1 2 3; do
        hear ""
    done
    expect_contains "$(<notes)" "less than 30 s apart"
}

test_an_interrupt_logs_out_after_the_game() {
    start_client "--moves '7g7f - 2g2f'" --games 0
    admit
    start_game +
    hear +7776FU
    kill -s TERM "$client"
    eventually grep -q "finishing this game" notes
    say +7776FU,T1 -3334FU,T1
    hear +2726FU
    say '#TIME_UP' '#LOSE'
    expect_logout

    start_client ""
    admit
    eventually grep -q "waiting for a game" notes
    kill -s TERM "$client"
    expect_logout 1
    expect_contains "$(<notes)" "interrupted after 0 of 1 games"
}

test_a_kill_leaves_the_record_so_far() {
    start_client "--moves 7g7f"
    admit
    start_game +
    hear +7776FU
    say +7776FU,T4
    eventually test -e out/g1-black.csa
    end_jobs
    expect_contains "$(<out/g1-black.csa)" $'+7776FU\nT4'
}

run_tests "$@"

#!/usr/bin/env bash
# The program on a real terminal, which is tmux.
# shellcheck source=tests/play/support.sh
source "$(dirname "$0")/support.sh"

terminal() {
    tmux -u -f /dev/null -S "$PWD/socket" "$@"
}

# start ROWS [FLAG...]
start() {
    trap 'terminal kill-server' EXIT
    # shellcheck disable=SC2016 # for the shell in the terminal
    XDG_CONFIG_HOME=$PWD terminal new-session -d -x 80 -y "$1" \
        bash -c 'trap : INT; "$@"; echo "status $?"; read -r' - \
        "$tokin_play" --engine "$stand_in" "${@:2}"
}

enter() {
    terminal send-keys -l "$1" \; send-keys Enter
}

await() {
    local deadline=$((SECONDS + 120))
    until said=$(terminal capture-pane -p) && [[ $said == *"$1"* ]]; do
        ((SECONDS < deadline)) || fail "line ${BASH_LINENO[0]}: '$said' lacks '$1'"
        sleep 0.02
    done
}

test_a_first_game_is_interrupted_and_resumed() {
    start 24 --engine-args '--moves="- 3c3d - 3a2b"'
    await "'help' lists all commands"
    expect_contains "$(terminal capture-pane -p -e)" $'\e[48;5;'
    enter help
    await "Enter shows the board"
    enter 7g7f
    await "2. P-3d   Black to move."
    enter 8h2b
    await "Promote? (y/n)"
    enter y
    await "4. Sx2b   Black to move."
    terminal send-keys C-c
    await "status 0"
    expect_said "tokin-play --resume"
    terminal respawn-pane -k
    await "Your last game stopped at move 4"
    enter resume
    await "4. Sx2b   Black to move."
}

test_the_clock_runs_out_and_leaves_typing_alone() {
    start 40 --time 0,1
    await "you"
    terminal send-keys -l mov
    await "White wins by time"
    await "> mov"
    expect_said "▄▄▄▄"
    enter es
    await "No move has been played"
}

test_now_ends_a_search() {
    start 24 --engine "$TOKIN_BUILD/src/tokin" --option USI_Hash=1 --think 3600 --thinking on \
        --sfen 'lnsgkgsnl/1r5b1/ppppppppp/9/9/8P/P1PPPPP2/1B5R1/LNSGKGSNL w 2P 1'
    await "depth "
    enter 7g7f
    await "It is the engine's turn"
    enter now
    await "Black to move."
    terminal send-keys C-d
    await "status 0"
}

test_long_messages_come_in_pages_after_a_resize() {
    start 24 --play both
    await "Black to move."
    terminal resize-window -x 80 -y 19
    enter help
    await "Enter shows more"
    expect_unsaid "help handicap"
    enter ''
    await "help handicap"
}

run_tests "$@"

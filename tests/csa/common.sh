# shellcheck shell=bash
# For suites in which the test plays the server's part, through puppet.mjs.
# shellcheck source=tests/support/tap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/tap.sh"

PATH=$TOKIN_BUILD/tools/csa:$TOKIN_BUILD/tests/client:$TOKIN_BUILD/src:$PATH
export TOKIN_CSA_PASSWORD=hunter2

# A failed test leaves no client behind, to call at a port that is no longer ours.
end_jobs() {
    local running
    mapfile -t running < <(jobs -pr | tac)
    ((${#running[@]} == 0)) || kill -s KILL "${running[@]}"
    wait
} 2>/dev/null

start_server() {
    trap end_jobs EXIT
    mkfifo commands events
    node "$TOKIN_SOURCE/tests/csa/puppet.mjs" <commands >events &
    exec 3>commands 4<events
    read -r _ port <&4
    # shellcheck disable=SC2034
    read -r _ _ idle_port <&4
}

# start_client STAND-IN'S_ARGUMENTS [FLAG...]
start_client() {
    [[ -v port ]] || start_server
    tokin-csa --host 127.0.0.1 --port "$port" --user me --retry-wait 0.01 --json --out out \
        --engine stand-in --engine-args "--log engine.log $1" "${@:2}" >results 2>notes 3>&- 4<&- &
    client=$!
}

server() {
    echo "$*" >&3
}

say() {
    server "say $(printf '%s\\n' "$@")"
}

# expect_event PATTERN
expect_event() {
    local event
    IFS= read -r -t 60 event <&4 || fail "no '$1' came: $(<notes)"
    # shellcheck disable=SC2053
    [[ $event == $1 ]] || fail "'$event' came in place of '$1': $(<notes)"
}

hear() {
    expect_event "line $1"
}

admit() {
    expect_event connected
    hear "LOGIN me hunter2"
    say "LOGIN:me OK"
}

hang_up() {
    server "${1:-close}"
    expect_event closed
}

clocks=("BEGIN Time" Total_Time:600 Byoyomi:10 "END Time")
position=(PI +)

# offer SIDE [LINE...], with `clocks` and `position`.
offer() {
    say "BEGIN Game_Summary" Game_ID:g1 Name+:Ann Name-:Bob "Your_Turn:$1" "${@:2}" "${clocks[@]}" \
        "BEGIN Position" "${position[@]}" "END Position" "END Game_Summary"
}

start_game() {
    offer "$@"
    hear "AGREE *"
    say START:g1
}

expect_exit() {
    local status=0
    wait "$client" || status=$?
    [[ $status == "$1" ]] || fail "line ${BASH_LINENO[0]}: status $status: $(<notes)"
}

expect_logout() {
    hear LOGOUT
    say LOGOUT:completed
    expect_event closed
    expect_exit "${1:-0}"
}

# expect_results JQ_FILTER EXPECTED: the filter's value for each game, between blanks.
expect_results() {
    expect_equal "$(jq -r "$1" results | paste -sd ' ')" "$2"
}

expect_go_lines() {
    expect_equal "$(grep -E '^(go|ponderhit|stop)' engine.log | paste -sd '|')" "$1"
}

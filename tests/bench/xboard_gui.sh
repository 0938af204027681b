#!/usr/bin/env bash
# Tries tokin-xboard in the real XBoard, on a virtual screen: whole games against Fairy-Stockfish,
# and a person's session by mouse and keyboard. Reports in TAP, and takes under a minute.
# Usage: xboard_gui.sh [PART OF A TEST'S NAME]
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

if [[ ! -v ON_VIRTUAL_SCREEN ]]; then
    # shellcheck source=tools/setup.sh
    source "$TOKIN_SOURCE/tools/setup.sh"
    require /usr/games/xboard:xboard xvfb-run:xvfb xauth:xauth xdotool:xdotool \
        /usr/games/fairy-stockfish:fairy-stockfish
    ON_VIRTUAL_SCREEN=1 exec xvfb-run -a -s "-screen 0 1400x1000x24" "$0" "$@"
fi
PATH=$TOKIN_BUILD/tools/xboard:$TOKIN_BUILD/src:$PATH:/usr/games

board=(xboard -variant shogi -fcp "tokin-xboard --engine tokin --log usi.log" -xanimate -xexit
    -soundMove "" -saveSettingsOnExit false -debug -nameOfDebugFile board.log -sgf games.pgn)

expect_no_complaint() {
    expect_equal "$(grep -aE '<first *: (Error|Illegal|tellusererror)' board.log || true)" ""
}

test_whole_games_on_the_clock() {
    HOME=$PWD timeout 600 "${board[@]}" -scp fairy-stockfish -mg 2 -tc 0:04 -inc 0.1 -xponder -autoflag
    grep -E '^\[(White|Black) |\} (1-0|0-1|1/2-1/2)$' games.pgn | grep -oE '\[.*|\{[^{]*$'
    expect_equal "$(grep -ciE '(mates?|resigns|repetition|declaration)[^{]*\} [01/2-]+$' games.pgn)" 2
    expect_no_complaint
}

open_board() {
    HOME=$PWD "${board[@]}" -size medium -startupMessage "" "$@" &
    gui=$!
    trap 'kill "$gui" 2>/dev/null || true' EXIT
    heard "pong 1"
    window=$(timeout 60 xdotool search --sync --onlyvisible --pid "$gui" | head -n 1)
    # It goes on resizing itself for a moment.
    sleep 2
}

heard() {
    eventually grep -asqE "<first *: $1" board.log
}

press() {
    xdotool windowfocus --sync "$window" key "$@"
}

# The board is at the window's foot, with two columns for the hand on either side.
click_squares() {
    local name width height
    read -r width height < <(xdotool getwindowgeometry "$window" | sed -n 's/.*y: \(.*\)x/\1 /p')
    local size=$((width / 13))
    for name in "$@"; do
        local column=$((36#${name:0:1} - 36#a + 2)) rank=${name:1}
        xdotool mousemove --window "$window" $((column * size + size / 2)) \
            $((height - rank * size + size / 2)) click 1 sleep 0.3
    done
}

engine_is_on() {
    [[ $(grep -a '> position' usi.log | tail -n 1) == *" > position "$1 ]]
}

close_board() {
    press ctrl+q
    wait "$gui"
    expect_no_complaint
}

test_a_person_plays_and_takes_back() {
    open_board -tc 5 -mps 40 -depth 6
    click_squares c3 c4
    heard "move "
    eventually grep -q '> go ponder' usi.log
    press ctrl+x
    eventually grep -aq ': remove' board.log
    click_squares h3 h4
    eventually grep -q '> position startpos moves 2g2f$' usi.log
    close_board
}

test_a_loaded_position_is_analysed_back_and_forth() {
    local start="sfen 8k/9/8P/9/9/9/9/9/K8 b G2p 1"
    echo "8k/9/8P/9/9/9/9/9/K8[Gpp] w 0 1" >mate.fen
    open_board -lpf mate.fen
    press ctrl+a
    heard "[0-9]+ 100001 .*G@i8"
    click_squares a1 a2
    eventually engine_is_on "$start moves 9i9h"
    press alt+Left
    eventually engine_is_on "$start"
    heard stat01
    close_board
}

run_tests "$@"

#!/usr/bin/env bash
# What is peculiar to Windows, under Wine. TOKIN_BUILD is a build that wine_wrap has prepared.
# shellcheck source=tests/platforms/common.sh
source "$(dirname "$0")/common.sh"

PATH=$TOKIN_BUILD/bin:$PATH
sample=$TOKIN_SOURCE/tests/record/samples/game.kifu
# In Shift_JIS, the second byte of both 表 and ソ is a backslash.
folder='将棋 ソフト/評価 表'

disassemble() {
    x86_64-w64-mingw32-objdump "$@" "$TOKIN_BUILD"/bin/*.exe
}

test_only_system_dlls_are_needed() {
    expect_equal "$(disassemble -p | sed -n 's/.*DLL Name: //p' | LC_ALL=C sort -u | paste -sd ' ')" \
        "ADVAPI32.dll KERNEL32.dll SHELL32.dll WS2_32.dll msvcrt.dll"
}

test_no_wide_vector_counts_on_an_aligned_stack() {
    disassemble -d | grep -E '%[yz]mm' >wide
    [[ -s wide ]]
    expect_equal "$(grep -E 'vmov(dqa|ap[sd]).*\(' wide || true)" ""
}

test_the_search_is_the_native_one() {
    expect_native_bench '.*' tokin
}

# expect_files_used ENCODING FOLDER_AS_SENT PROGRAM
expect_files_used() {
    mkdir -p "$folder"
    rm -f "$folder/記録.log"
    cp "$TOKIN_SOURCE/eval/psq.bin" "$folder/重み.bin"
    printf 'sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\r\n%s\r\n' \
        '9i9h none 9 1 1' >"$folder/定跡.db"
    printf '%s\r\n' usi "setoption name EvalFile value $2\\重み.bin" \
        "setoption name BookFile value $2\\定跡.db" isready 'bench 1' 'position startpos' \
        'go btime 60000 wtime 60000 nodes 100' | iconv -t "$1" | "$3" >said
    expect_contains "$(<said)" "plain 0x2"
    expect_contains "$(<said)" "bestmove 9i9h"
    expect_equal "$(grep -cP '\r|^info string (Eval|Book)File' said || true)" 0
}

test_japanese_paths_come_in_either_encoding() {
    local path="Z:$PWD/$folder"
    expect_files_used UTF-8 "${path//\//\\}" tokin
    expect_files_used CP932 "${path//\//\\}" tokin
}

test_japanese_paths_are_found_beside_the_program() {
    mkdir -p "$folder"
    cp "$TOKIN_BUILD/bin/tokin" "${folder%/*}"
    expect_files_used UTF-8 "${folder#*/}" "${folder%/*}/tokin"
    expect_files_used CP932 "${folder#*/}" "${folder%/*}/tokin"
}

test_a_path_may_be_in_the_system_s_code_page() {
    cp "$TOKIN_SOURCE/eval/psq.bin" été.bin
    expect_contains "$(printf 'setoption name EvalFile value \xe9t\xe9.bin\nbench 1\n' | tokin)" \
        "plain 0x2"
}

test_a_match_is_played_and_resumed_in_japanese_folders() {
    mkdir -p "$folder"
    cp "$TOKIN_BUILD/bin/tokin.exe" "$folder/と金.exe"
    cp "$TOKIN_SOURCE/eval/psq.bin" "$folder/重み.bin"
    local match=(tokin-match -engine "cmd=${folder//\//\\}\\と金" option.EvalFile=重み.bin
        -engine ponder option.Threads=2 -each nodes=2000 option.USI_Hash=2 -maxmoves 80
        -srand 1 -concurrency 2 -out '対局 結果\一' --json)
    "${match[@]}" >/dev/null
    expect_equal "$("${match[@]}" -rounds 2 2>notes | jq -c '[.games, [.engines[].forfeits]]')" \
        '[4,[{},{}]]'
    expect_contains "$(<notes)" "has 2 of its games"
    expect_equal "$(node "$TOKIN_SOURCE/tests/match/replay.mjs" '対局 結果/一')" 4
}

test_arguments_reach_a_child_as_they_are() {
    local name
    for name in $'a "b" \\" c\\' '歩 \\ 🙂' 'P*5e|x'; do
        expect_equal "$(tokin-match -engine "arg=--name '$name'" -engine -each cmd=stand-in nodes=1 \
            -maxmoves 2 --json | jq -r '.engines[0].name')" "$name"
    done
}

count_engines() {
    [[ $(pgrep -cf "stand-in.exe.*--name $1" || true) == "$2" ]]
}

test_no_child_outlives_the_runner() {
    tokin-match -engine "arg=--name hung-$$ --log a.log --fault hang" -engine \
        -each cmd=stand-in nodes=1 >/dev/null 2>&1 &
    eventually grep -qs '^go' a.log
    count_engines "hung-$$" 1
    kill -s KILL $!
    eventually count_engines "hung-$$" 0
}

test_records_are_written_as_on_other_systems() {
    local name
    for name in a.kif a.ki2 a.csa a.jkf; do
        "$TOKIN_NATIVE/tools/kifu/tokin-kifu" convert "$sample" --out "native-$name"
        tokin-kifu convert "$sample" --out "$name"
        cmp "$name" "native-$name"
        cmp <(tokin-kifu show - <"$name") <("$TOKIN_NATIVE/tools/kifu/tokin-kifu" show - <"$name")
    done
}

test_wildcards_and_long_paths_work() {
    cp "$sample" 一.kifu
    cp "$sample" 二.kifu
    local deep
    deep=$(printf 'a-folder-with-quite-a-long-name/%.0s' {1..10})
    tokin-kifu convert '*.kifu' --to csa --out "${deep//\//\\}"
    expect_equal "$(cd "$deep" && echo *)" "一.csa 二.csa"
    expect_equal "$(tokin-kifu convert "$deep" --to usi | wc -l)" 2
}

terminal() {
    tmux -u -f /dev/null -S "$PWD/socket" "$@"
}

shows() {
    [[ $(terminal capture-pane -p | tr -d ' ') == *"$1"* ]]
}

test_the_console_takes_and_shows_japanese_and_hears_ctrl_c() {
    trap 'terminal kill-server' EXIT
    # shellcheck disable=SC2016 # for the shell in the terminal
    terminal new-session -d -x 100 -y 60 bash -c 'trap : INT; "$@"; echo "status $?"; read -r' - \
        tokin-play --play both --home home --plain --notation usi --pieces kanji
    eventually shows v香v桂
    terminal send-keys -l ７六歩 \; send-keys Enter
    eventually shows 7g7f
    terminal send-keys C-c
    eventually shows status0
}

test_the_board_takes_a_move_and_the_engine_answers() {
    tokin-board --no-browser --port 0 --home home --option USI_Hash=1 >printed 2>/dev/null &
    # shellcheck disable=SC2064 # the number is known now
    trap "kill $!" EXIT
    eventually grep -q http printed
    node --input-type=module - "$(tr -d '\r' <printed)" <<EOF
import {Client} from '$TOKIN_SOURCE/tests/board/client.mjs';
const board = new Client(process.argv[2]);
await board.order('move 0 ７六歩');
await board.until(({ply}) => ply === 2);
EOF
    eventually grep -q ７六歩 home/game.kifu
}

run_tests "$@"

#!/usr/bin/env bash
# The programs in a Japanese locale, as users run them.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

PATH=$TOKIN_BUILD/bin:$PATH
stand_in=$TOKIN_BUILD/tests/client/stand-in
game=$TOKIN_SOURCE/tests/analyze/game.kifu
oracle=(--engine "$TOKIN_SOURCE/tests/analyze/oracle.sh" --engine-args "$TOKIN_SOURCE/tests/analyze/scores.txt")
problem='7kl/9/5+P3/9/9/9/9/9/9 b GS 1'

ja() {
    env -u LC_ALL -u LC_MESSAGES LANG=ja_JP.UTF-8 "$@"
}

without_times() {
    sed -E 's/_ms":[0-9.]+//g'
}

expect_same_in_both() {
    local english japanese
    english=$("$@" 2>/dev/null | without_times) || true
    japanese=$(ja "$@" 2>/dev/null | without_times) || true
    [[ $english ]] || fail "line ${BASH_LINENO[0]}: there is no output"
    [[ $japanese == "$english" ]] || fail "line ${BASH_LINENO[0]}: '$japanese' is not '$english'"
}

test_every_program_has_its_help_in_both_languages() {
    local program
    for program in "$TOKIN_BUILD"/bin/tokin*; do
        expect_contains "$(ja "$program" --help)" "使い方: ${program##*/}"
        expect_equal "$("$program" --help --lang ja)" "$(ja "$program" --help)"
        expect_equal "$(ja "$program" --lang=en --help)" "$("$program" --help)"
        expect_failure 2 "--lang takes en or ja, not 'fr'" "$program" --lang fr
        expect_failure 2 "--lang には値が必要です" ja "$program" --lang
    done
}

test_the_locale_is_that_of_the_first_variable_set() {
    expect_contains "$(LC_ALL='' LC_MESSAGES=ja LANG=C tokin --help)" 使い方
    expect_contains "$(LC_ALL=C LANG=ja_JP.UTF-8 tokin --help)" Usage
    expect_contains "$(ja LANG=jam_JM tokin --help)" Usage
}

test_the_flag_may_stand_anywhere_before_two_dashes() {
    local missing='none.kif: エラー: 開けません：ファイルやフォルダが見つかりません'
    expect_failure 1 "$missing" tokin-kifu --lang ja names none.kif
    expect_failure 1 "$missing" tokin-kifu names none.kif --ｌａｎｇ ＪＡ
    expect_failure 1 "--lang: error: cannot open" tokin-kifu names -- --lang
}

test_the_libraries_errors_are_in_japanese() {
    printf '▲７六歩 △３四歩 ▲２二飛\n' >blocked.ki2
    printf '▲５八金\n' >ambiguous.ki2
    expect_failure 1 'blocked.ki2:1: エラー: 3手目の「▲２二飛」は指せません：他の駒を飛び越える' \
        ja tokin-kifu names blocked.ki2
    expect_failure 1 'ではどの金か決まりません：４九と６九のどちらも５八へ行けます' \
        ja tokin-kifu names ambiguous.ki2
    expect_failure 1 '先手の5筋が二歩です' ja tokin-tsume solve '4k4/9/9/9/4P4/4P4/9/9/9 b - 1'
    expect_failure 1 '起動できません：プログラムが見つかりません' ja tokin-analyze "$game" --engine none
    expect_failure 2 'オプション「--nosuch」はありません' ja tokin-book probe --nosuch
}

test_summaries_and_verdicts_are_in_japanese() {
    expect_contains "$(ja tokin-tsume solve "$problem" --hash 1)" '3手詰め：▲３二銀'
    expect_contains "$(ja tokin-tsume solve "$problem" --hash 1 --plies 1)" '詰みません（1手以内）。'
    expect_contains "$(ja tokin-tsume solve "$problem" --hash 1 --kif)" '*3手詰め。'
    expect_contains "$(ja tokin-kifu show "$game")" '先手の勝ち（投了）'
    expect_contains "$(ja tokin-kifu find "$game")" '該当1局（全1局）'
    expect_contains "$(ja tokin-kifu convert "$game" --to usi 2>&1)" '2件のヘッダ、1通りの変化'
    expect_contains "$(ja tokin-match -engine "cmd=$stand_in" -engine "cmd=$stand_in" -each depth=1 \
        -maxmoves 30 -srand 1 -out games 2>/dev/null)" '最大手数                 2'
    expect_contains "$(<games/game-000001.csa)" '引き分け（最大手数）'
    expect_contains "$(ja tokin-analyze "$game" "${oracle[@]}" --depth 5 --kif -)" \
        '大悪手：勝率'
}

test_what_scripts_read_stays_the_same() {
    printf '▲７六歩 △３四歩 ▲２二飛\n' >blocked.ki2
    expect_same_in_both tokin-kifu check blocked.ki2 none.kif --json
    expect_same_in_both tokin-kifu find "$game" --json
    expect_same_in_both tokin-kifu show "$game" --to tex
    local format
    for format in usi kif csa jkf psn western; do
        expect_same_in_both tokin-kifu convert "$game" --to "$format"
    done
    expect_same_in_both tokin-tsume check "$problem" --hash 1 --threads 1 --plies 5 --json
    expect_same_in_both tokin-book probe built-in --json
    expect_same_in_both tokin-train info "$TOKIN_SOURCE/eval/tokin.bin" --json
    expect_same_in_both tokin-analyze "$game" "${oracle[@]}" --depth 5 --json
    expect_same_in_both tokin-match -engine "cmd=$stand_in" -engine "cmd=$stand_in" -each depth=1 \
        -maxmoves 30 -srand 1 --json
    expect_same_in_both bash -c 'echo position startpos moves 7g7e | tokin'
    expect_same_in_both bash -c "printf 'new\nforce\nusermove c3c5\n' | tokin-xboard --engine '$stand_in'"
}

test_moves_on_a_command_line_may_be_in_any_notation() {
    local moves found
    found=$(tokin-kifu find "$game" --position 'startpos moves 7g7f 3c3d 8h2b+ 3a2b')
    expect_contains "$found" 'after move 4'
    for moves in '７六歩 ３四歩 ２二角成 同　銀' '▲７六歩△３四歩▲２二角成△同銀' 'P-7f P-3d Bx2b+ Sx2b' \
        '+7776FU -3334FU +8822UM -3122GI' '7776 34歩 8h2b+ 同銀'; do
        expect_equal "$(tokin-kifu find "$game" --position "$moves")" "$found"
        expect_equal "$(tokin-kifu find "$game" --position "startpos moves $moves")" "$found"
        expect_contains "$(echo sfen | tokin-play --play both --sfen "$moves")" ' b Bb 5'
        expect_contains "$(tokin-tsume defend --hash 1 --plies 1 --json "startpos moves $moves")" ' b Bb 5'
    done
    expect_equal "$(tokin-book probe built-in ７六歩)" "$(tokin-book probe built-in startpos moves 7g7f)"
    expect_failure 1 "move 2: '３五歩' is illegal" tokin-book probe built-in ７六歩 ３五歩
}

run_tests "$@"

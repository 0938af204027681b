#!/usr/bin/env bash
# shellcheck source=tests/kifu/support.sh
source "$(dirname "$0")/support.sh"

test_moves_with_the_board_at_a_point() {
    expect_equal "$(kifu show "$samples/game.kif" --at 3)" "$(
        cat <<'END'
Tokin 0.1 - 見本
Event: 練習対局
Date: 2025/01/31 09:00:00
Opening: Bishop Exchange

  A short game.
1.P-7f 2.P-3d 3.Bx2b+

White in hand: none
   9  8  7  6  5  4  3  2  1
+----------------------------+
|  l  n  s  g  k  g  s  n  l | a
|  .  r  .  .  .  .  .[+B] . | b
|  p  p  p  p  p  p  .  p  p | c
|  .  .  .  .  .  .  p  .  . | d
|  .  .  .  .  .  .  .  .  . | e
|  .  .  P  .  .  .  .  .  . | f
|  P  P  .  P  P  P  P  P  P | g
|  .  .  .  .  .  .  .  R  . | h
|  L  N  S  G  K  G  S  N  L | i
+----------------------------+
Black in hand: B
After 3.Bx2b+

  角交換
    3.P-2f 4.P-8d
        4.P-4d
4.Sx2b 5.B*4e 6.G6a-5b 7.Bx3d
Black wins by adjudication
END
    )"
}

test_kanji_and_flipped() {
    local text
    text=$(kifu show "$samples/game.kif" --kanji --flip --no-comments --no-variations)
    expect_contains "$text" '3.▲２二角成 4.△同　銀 5.▲４五角 6.△５二金右'
    expect_contains "$text" $'▲先手：歩\n   １  ２'
    expect_contains "$text" '|  ・  ・[v角] ・  ・  ・  ・  ・  ・ | 四'
    expect_contains "$text" '先手の勝ち（判定）'
}

test_other_letters_and_notations() {
    expect_contains "$(kifu show "$samples/game.kif" --letters B,L,S,Si,G,Lä,T,K --numbered)" \
        '|    .   vT    .    .   vG    .    .  vSi    . | 2'
    expect_contains "$(kifu show "$samples/game.kif" --notation csa)" '1.+7776FU 2.-3334FU'
}

test_only_diagrams() {
    expect_equal "$(kifu show "$samples/game.kif" --at start,2,end --no-moves | grep -v '[|+]\|hand\|^ \|^$')" \
        $'Black to move\nAfter 2.P-3d\nAfter 7.Bx3d'
}

test_a_problem_shows_its_start_and_its_mate() {
    local text
    text=$(kifu show - <<<'4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b')
    expect_contains "$text" $'Black in hand: G\nBlack to move\n\n1.G*5b'
    expect_contains "$text" 'Black wins by checkmate'
}

test_long_text_wraps_without_loss() {
    local comment
    comment=$(printf 'word 長い文章。%.0s' {1..40})
    kifu show - --no-headers --at 0 <<<"1.P-7f {$comment}" | sed '1,/^1.P-7f/d' >lines
    expect_equal "$(tr -d ' \n' <lines)" "${comment// /}"
    (($(wc -L <lines) <= 79)) || fail 'a line is too long'
    ! grep -q '^ *。' lines || fail 'a line starts with a stop'
}

test_refusals() {
    expect_failure 1 '--at 9 is past the end' kifu show "$samples/game.kif" --at 9 --out game.svg
    [[ ! -e game.svg ]]
    expect_failure 2 "not 'pdf'" kifu show game.kif --to pdf
    expect_failure 2 '--to is needed' kifu show game.kif --out game.pdf
    expect_failure 2 '--paper takes' kifu show game.kif --paper b5
    cp "$samples/game.kif" mine.kif
    expect_failure 2 'would overwrite' kifu show mine.kif --to svg --out ./mine.kif
}

run_tests "$@"

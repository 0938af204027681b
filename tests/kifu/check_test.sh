#!/usr/bin/env bash
# shellcheck source=tests/kifu/support.sh
source "$(dirname "$0")/support.sh"

# findings STATUS < RECORD: what check says, having exited so.
findings() {
    local status=0
    cat >game
    kifu check game "${@:2}" 2>/dev/null || status=$?
    ((status == $1)) || echo "exit status $status"
}

test_sound_records_pass() {
    expect_equal "$(kifu check "$samples" 2>&1)" '10 games loaded from 10 files: 0 errors, 0 warnings'
}

test_each_fault_has_its_line_and_rule() {
    expect_equal "$(
        findings 1 <<'END'
手数----指手---------消費時間--
   1 ７六歩(77)
   3 ３四歩(33)
   4 ２二飛(28)

変化：1手
   1 ▲５八金
END
    )" "game:3: warning: wrong move number: 3 should be 2
game:4: error: move 3, '２二飛(28)', is illegal: another piece is in the way
game:7: error: move 1, '▲５八金', is ambiguous: the golds on 4i and 6i can both move to 5h"
}

test_a_game_that_ended_in_a_foul_is_ordinary() {
    printf '%s\n' PI P+00FU + +0055FU %ILLEGAL_MOVE >foul.csa
    expect_contains "$(findings 0 <foul.csa)" \
        "game:4: note: the game ends in a foul: move 1, '+0055FU', is illegal: two unpromoted pawns"
    expect_contains "$(kifu convert foul.csa --to kif)" $'1 ５五歩打\n   2 反則勝ち'
}

test_rules_that_need_the_history() {
    local cycle='2h3h 8b7b 3h2h 7b8b'
    expect_equal "$(findings 1 <<<"startpos moves $cycle $cycle $cycle 7g7f 3c3d")" \
        "game:1: warning: move 13, 'P-7f', comes after a draw by fourfold repetition"
}

test_json() {
    expect_equal "$(findings 1 --json <<<'startpos moves 7g7f "x"')" \
        '{"file":"game","line":1,"severity":"error","message":"'"'\\\"x\\\"'"' is not a USI move"}'
}

run_tests "$@"

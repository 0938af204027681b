#!/usr/bin/env bash
# Commands and settings as they are typed in Japanese, and the review of a game.
# shellcheck source=tests/play/support.sh
source "$(dirname "$0")/support.sh"

game=$TOKIN_SOURCE/tests/analyze/game.kifu
oracle=(--engine "$TOKIN_SOURCE/tests/analyze/oracle.sh" --engine-args "$TOKIN_SOURCE/tests/analyze/scores.txt")

# expect_kept TYPED LINE: the settings file gets the line.
expect_kept() {
    play "$1" --home home --play both
    expect_equal "$(tail -1 home/play.conf)" "$2"
}

test_settings_are_typed_and_kept() {
    expect_kept 'レベル 5' 'level 5'
    expect_kept 'レベル７' 'level 7'
    expect_kept '手番　後手' 'play white'
    expect_kept '先読みオン' 'ponder on'
    expect_kept '入玉 24点法' 'rule 24'
    expect_kept '名前　ルー１号' 'name ルー１号'
    expect_kept '時間 10分,30秒' 'time 10分,30秒'
    expect_kept '持ち時間１時間、６０秒' 'time 1時間,60秒'
    expect_kept '時間 10分 秒読み 30秒' 'time 10分,30秒'
    expect_kept '時間 秒読み10秒' 'time 0,10秒'
    expect_kept '時間 3分切れ負け' 'time 3分'
    expect_kept '時間 5分＋10秒' 'time 5分+10秒'
    expect_kept '時間 なし 0,5秒' 'time none 0,5秒'
    expect_kept '思考時間 2秒' 'think 2秒'
}

test_the_clocks_follow_a_time_in_japanese() {
    play '時間 1時間30分 2分5秒' --play both
    expect_said 'Black   1:30:00' 'White   2:05'
}

test_a_wrong_value_is_refused_with_what_is_right() {
    play 'レベル 21;時間 10分秒;手番 上;設定' --lang ja --play both
    expect_said 'レベルの値は 0（最弱）から20（全力） です。' '時間の値は' '手番の値は 観戦|先手|後手|両方' \
        'レベル    20' '手番      両方' '手合割    平手'
}

test_commands_need_no_blank_before_their_argument() {
    play '新規六枚落ち;局面' --play both
    expect_said '2sgkgs2/9/ppppppppp'
    play '編集;全消去 △５一玉 ▲５三歩 ▲金* 残り 先手番 完了;詰み1秒;保存詰み.sfen' --play both --lang ja
    expect_said '先手に1手の詰みがあります：▲５二金'
    expect_contains "$(<詰み.sfen)" '4k4/9/4P4/9/9/9/9/9/9 b G2r2b'
}

test_the_flag_outranks_the_language_that_is_kept() {
    play '言語 日本語' --home home
    play '待った' --home home
    expect_said '戻せる手がありません'
    play '待った' --home home --lang en
    expect_said 'There is no move to take back'
}

test_a_review_names_the_mistakes_of_the_person() {
    play 'review' "$game" "${oracle[@]}" --play both
    expect_said '5. B*4e mistake (46% to 30%)' 'best: S-8h' 'The game turned at move 6.' \
        "'goto 2' shows the position before move 3"
    play '検討;手数 4' "$game" "${oracle[@]}" --play white --lang ja
    expect_said '6. △５四歩 大悪手' '最善：△５二金右 ▲３四角' '先手：一致率'
    expect_unsaid '5. ▲４五角 悪手'
}

test_a_review_leaves_out_moves_taken_back() {
    play '7g7f;3c3d;8h2b+;3a2b;B*4e;undo;undo;undo;review' "${oracle[@]}" --play both
    expect_said 'White: best move 100%' 'found no mistake'
}

test_a_review_says_what_stops_it() {
    play 'review;7g7f;review 0' --play both
    expect_said 'There are no moves to review.' 'Give the seconds for each position'
    play '7g7f;review;3c3d;moves' --play both --engine ./none
    expect_said 'cannot start' '2. P-3d'
}

run_tests "$@"

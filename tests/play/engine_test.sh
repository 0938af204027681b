#!/usr/bin/env bash
# Games against engines.
# shellcheck source=tests/play/support.sh
source "$(dirname "$0")/support.sh"

script='--log=log --moves="7g7f 3c3d 2g2f 8c8d 2f2e 8d8e"'

# The stand-in, with the level option added.
with_levels() {
    cat >levelled <<END
#!/usr/bin/env bash
echo 'option name SkillLevel type spin default 20 min 0 max 20'
exec "$stand_in" --log=log
END
    chmod +x levelled
}

test_undo_and_redo_go_by_the_users_turns() {
    play '7g7f;2g2f;undo;moves;undo;undo;redo;redo;moves' --engine-args "$script"
    expect_said $'\n1. P-7f   2. P-3d\n' "no move to take back"
    expect_last "1. P-7f   2. P-3d   3. P-2f   4. P-8d"
    expect_equal "$(grep -c ^go log)" 2
}

test_switching_sides_and_playing_both() {
    play 'switch;3c3d;play both;8c8d;5g5f;switch;moves' --engine-args "$script"
    expect_said "* White: you"
    expect_said "1. P-7f   2. P-3d   3. P-2f   4. P-8d"
    expect_last "5. P-5f   6. P-8e"
}

test_the_engine_opens_a_handicap_game_on_whites_clock() {
    play '' --handicap rook --time '5m+3 1m+2' --engine-args --log=log
    expect_contains "$(<log)" "go btime 300000 wtime 60000 binc 3000 winc 2000"
    expect_said "* Black: you   5:03"
}

test_limits_reach_the_engine() {
    play '7g7f;depth 3;2g2f;depth 0;time 40/10m,5m;2f2e' --think 0.25 --rule 24 --engine-args "$script"
    expect_equal "$(grep ^go log | sed 's/btime 5[0-9]*/btime 600000/')" 'go btime 0 wtime 0 byoyomi 250
go depth 3
go btime 600000 wtime 600000 movestogo 40'
    expect_contains "$(<log)" "EnteringKingRule value CSARule24"
}

test_the_level_is_an_option_and_hints_ignore_it() {
    with_levels
    play 'level 3;7g7f;hint;level 21' --engine ./levelled
    expect_said "Stand-in, level 3" "Hint: " "level takes 0 (weakest) to 20"
    expect_unsaid "has no SkillLevel"
    expect_equal "$(grep -o 'SkillLevel.*\|^go' log | xargs)" \
        "SkillLevel value 3 go SkillLevel value 20 go"
}

test_an_engine_without_levels_is_reported_once() {
    play '7g7f;new' --level 3
    expect_equal "$(grep -c 'Stand-in has no SkillLevel option' <<<"$said")" 1
    expect_unsaid "level 3"
}

test_thinking_is_shown_for_black() {
    play 7g7f --thinking on --engine-args --score=120
    expect_said "depth 2  Black -120  "
    play 7g7f --engine-args --score=120
    expect_unsaid "-120"
}

test_pondering() {
    play 7g7f --ponder on --notation usi --engine-args --log=first
    local expected
    expected=$(grep -B 1 '^go ponder' first | sed -n '1s/.* //p')
    play "7g7f;$expected" --ponder on --engine-args --log=hit
    expect_contains "$(<hit)" "USI_Ponder value true"
    expect_equal "$(grep -c ^ponderhit hit)" 1
    [[ $expected != 5i5h ]]
    play '7g7f;5i5h' --ponder on --engine-args --log=miss
    expect_said "4. "
    expect_contains "$(<miss)" $'stop\nposition startpos moves 7g7f'
}

test_two_engines_play_a_whole_game() {
    play 'save game.csa' --engine2 "$stand_in" --engine-args '--name=One --log=one' \
        --engine2-args '--name=Two --skill=0 --log=two' --option2 MultiPV=2
    expect_said "Black wins by checkmate."
    expect_contains "$(<game.csa)" $'N+One\nN-Two'
    expect_contains "$(<one)" "gameover win"
    expect_contains "$(<two)" "gameover lose"
    expect_contains "$(<two)" "MultiPV value 2"
}

test_an_engine_resigns_or_declares() {
    play '7g7f;undo' --engine-args '--moves="- resign"'
    expect_said "Black wins by resignation."
    expect_last "Black to move."
    play 7g7f --engine-args '--moves="- win"'
    expect_said "Black wins by "
}

test_an_engine_that_oversteps_loses() {
    play 7g7f --time 'none 0,0.01' --engine-args --think=1500
    expect_said "White: Stand-in   0:00 byoyomi 0:00" "Black wins by time"
}

test_a_failed_engine_costs_nobody_the_game() {
    play '7g7f;go' --engine-args '--fault=crash --once=crashed'
    expect_said "out of cheese" "Paused with White to move"
    expect_contains "${said##*$'\n'}" "Black to move."
    play 7g7f --engine-args --fault=illegal
    expect_said "chose the illegal move 5e5d" "Paused"
    play 7g7f --engine-args --fault=hang --think 0.01 --timeout 3
    expect_said "hung" "Paused"
    expect_failure 1 "./absent" "$tokin_play" --engine ./absent </dev/null
}

test_tokin_finds_the_mate_as_hint_and_as_move() {
    play 'hint;switch' --engine "$TOKIN_BUILD/src/tokin" --option USI_Hash=1 --think 0.3 \
        --sfen '4k4/9/4P4/9/9/9/9/9/4K4 b G 1'
    expect_said "Hint: G*5b" "1. G*5b   Black wins by checkmate."
}

test_after_any_commands_the_saved_game_is_the_game() {
    local seed lines i words=(switch switch switch switch switch undo redo back next return go pause
        hint resign 7g7f 3c3d 2h 5h P 5e y 'goto 2' 'ponder on' 'ponder off' 'play both' 'time 1h+1'
        attacks moves 'edit;x1a done' 'edit;cancel' 'language ja' 'language en' resume)
    for seed in 1 2 3; do
        RANDOM=$seed lines=
        for ((i = 0; i < 120; i++)); do lines+="${words[RANDOM % ${#words[@]}]};"; done
        play "${lines}return;save $seed.kif;sfen" --home "home$seed"
        local sfen=${said##*$'\n'}
        play sfen "$seed.kif" --play both
        expect_last "$sfen"
    done
}

run_tests "$@"

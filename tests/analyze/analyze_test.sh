#!/usr/bin/env bash
# shellcheck source=tests/analyze/support.sh
source "$(dirname "$0")/support.sh"
mate_in_one='4k4/9/4P4/9/9/9/9/9/4K4 b G 1'

test_scores_are_blacks_and_losses_are_the_movers() {
    by_oracle "$game" --json >out
    expect_equal "$(column score <out)" "40 40 -100 -100 -500 300 400"
    expect_equal "$(column best_score <out)" "50 40 40 -100 -100 -500 300"
    expect_equal "$(column loss <out)" "0.4 0 5.8 0 15.5 32 0"
    expect_equal "$(column mark <out)" "null null inaccuracy null mistake blunder null"
    expect_equal "$(column turning_point <out)" "false false false false false true false"
    expect_contains "$(column best_line <out)" " 6a5b,4e3d,B*6e "
}

test_marks_and_scale_can_be_set() {
    expect_equal "$(by_oracle "$game" --json --marks 6,16,40 | column mark)" \
        "null null null null inaccuracy mistake null"
    expect_equal "$(by_oracle "$game" --json --scale 1200 | column loss)" "0.2 0 2.9 0 8.2 16.5 0"
}

test_summary() {
    local said
    said=$(by_oracle "$game" | tr -s ' ')
    expect_contains "$said" "Black wins by resignation after 7 moves"
    expect_contains "$said" $'moves 4 3\nbest move, % 25 67\nmean loss 5.4 10.7\ninaccuracies 1 0'
    expect_contains "$said" "6 White P-5d?? blunder 70% to 38% best: G6a-5b"
    expect_contains "$said" "The game turned at move 6, White's P-5d."
    expect_contains "$(by_oracle "$game")" $' Black     . ?\n'
    expect_contains "$(by_oracle "$game")" $'   50% │______██\n       │   ▀▀█\n'
    expect_contains "$(by_oracle "$game" --notation japanese)" "best: △５二金右"
}

test_bad_news_that_the_best_move_shares_is_no_mistake() {
    cp "$here/scores.txt" .
    echo '7g7f 3c3d 8h2b+ 3a2b 7i8h: score cp 490 pv 6a5b' >>scores.txt
    expect_equal "$(by_oracle "$game" --json | column mark)" \
        "null null inaccuracy null null blunder null"
}

test_several_lines() {
    expect_contains "$(by_oracle "$game" --json --multipv 2)" \
        '"line":["2g2f","8c8d"]},{"score":30,"mate":null,"line":["5g5f"]}]'
    expect_contains "$(by_oracle "$game" --kif - --multipv 2 | sed 's/ 時間 [0-9:.]*//')" \
        '**解析 1  候補1 深さ 5 ノード数 1000 評価値 50 読み筋 ▲２六歩(27) △８四歩(83)
**解析 1  候補2 深さ 5 ノード数 1000 評価値 30 読み筋 ▲５六歩(57)
*#評価値=50'
    by_oracle "$game" --kif out.csa --multipv 2 >/dev/null 2>&1
    expect_contains "$(<out.csa)" "'** 50 +2726FU"
    expect_contains "$(<out.csa)" "候補2"
}

test_a_mate_in_a_further_line_is_not_the_positions() {
    printf '%s\n' ': score cp 5 pv 2g2f' ': multipv 2 score mate -4 pv 5g5f' >scores.txt
    echo startpos | by_oracle - --multipv 2 --kif - >out
    expect_contains "$(<out)" $'評価値 -30000 読み筋 ▲５六歩(57)\n*#評価値=5'
    expect_equal "$(grep -c 詰み= out)" 0
}

test_a_score_that_shogihome_added_stays() {
    printf '%s\n' '**Engines 0 Oracle (tokin-analyze)' '   1 ７六歩(77)' \
        '**解析 0  候補1 評価値 12' '*#評価値=77' >in.kifu
    expect_contains "$(by_oracle in.kifu --kif -)" '*#評価値=77'
}

test_the_number_of_engines_changes_nothing() {
    by_tokin "$game" --jobs 1 >one
    by_tokin "$game" --jobs 3 >three
    cmp one three
}

test_kif_has_scores_and_better_lines_and_keeps_what_was_there() {
    by_oracle "$game" --kif out.kifu >/dev/null
    expect_equal "$(node "$here/read_back.mjs" out.kifu)" \
        "1: 7g7f=40 3c3d=40 8h2b+=-100 3a2b=-100 B*4e=-500 5c5d=300 4e5d=400
2: 8c8d
3: 2g2f 8c8d 2f2e
5: 7i8h
6: 6a5b 4e3d B*6e"
    local words
    for words in "*My own words" "*My own variation" "*Too soon." "**対局 0 評価値 -77" "大悪手"; do
        expect_contains "$(<out.kifu)" "$words"
    done
}

test_analysing_again_adds_nothing() {
    by_oracle "$game" --multipv 2 --kif once.kif >/dev/null
    iconv -f cp932 -t utf-8 once.kif | sed 's/ 時間 [0-9:.]*//' >once
    by_oracle once.kif --multipv 2 --kif once.kif >/dev/null
    iconv -f cp932 -t utf-8 once.kif | sed 's/ 時間 [0-9:.]*//' | diff once -
}

test_other_engines_keep_their_analysis_and_their_numbers() {
    local theirs=('**Engines 0 Other' '**解析 0  候補1 深さ 9 評価値 11 読み筋 ▲７六歩(77)'
        '   1 ７六歩(77)' '**解析 2  候補1 深さ 8 評価値 30000' '*#詰み=先手勝ち:9手'
        '   2 ３四歩(33)' '**解析 0  候補1 評価値 12' '**解析 0  候補2 評価値 -5')
    printf '%s\n' "${theirs[@]}" >o.kifu
    by_oracle o.kifu --kif o.kifu >/dev/null
    by_stand_in '--name=Second --score=7' o.kifu --depth 2 --kif o.kifu >/dev/null
    by_oracle o.kifu --kif o.kifu >/dev/null
    expect_equal "$(grep -Fx -f <(printf '%s\n' "${theirs[@]}") o.kifu | grep -c '^\*')" 6
    expect_equal "$(grep Engines o.kifu)" '**Engines 0 Other
**Engines 3 Oracle (tokin-analyze)
**Engines 4 Second (tokin-analyze)'
    expect_equal "$(grep -o '^..解析 [0-9]' o.kifu | tr -dc 0-9)" 0432430043
    expect_equal "$(grep -c 'analyze] (.) .* a position' o.kifu)" 2
}

test_the_extension_decides_the_format() {
    by_oracle "$game" --kif out.csa >/dev/null 2>notes
    expect_contains "$(<out.csa)" $'+7776FU\n'
    expect_contains "$(<out.csa)" "'** 40 -3334FU"
    expect_contains "$(<notes)" "no variations"
    by_oracle "$game" --kif out.txt >/dev/null
    expect_contains "$(<out.txt)" "#KIF"
    expect_failure 2 "cannot hold" by_oracle "$game" --kif out.sfen
    expect_failure 2 "cannot hold" by_oracle "$game" --kif out.HTML
    expect_failure 2 "name of a record" by_oracle "$game" --html out.kif
    expect_equal "$(by_oracle "$game" --html - | tail -n 1)" "</html>"
    [[ ! -e - ]]
}

test_the_input_is_never_replaced_by_less() {
    printf '%s\n' V2.2 PI + +7776FU T1.5 >fine.txt
    printf '%s\n' '1 ７六歩(77)' 'stray words' '2 ３四歩(33)' >stray.kifu
    cp "$game" named.csa
    ln -s named.csa link.html
    cksum fine.txt stray.kifu named.csa >before
    expect_failure 1 "1 fraction of a second" by_oracle fine.txt --kif fine.txt
    expect_failure 1 "could not be read" by_oracle stray.kifu --kif stray.kifu
    expect_failure 1 "1 variation" by_oracle named.csa --kif named.csa
    expect_failure 2 "would overwrite" by_oracle named.csa --html link.html
    expect_failure 2 "would overwrite" by_oracle - --html link.html <named.csa
    cksum fine.txt stray.kifu named.csa | diff before -
}

test_no_character_is_lost() {
    printf '%s\n' '先手：Müller' '後手：𠮷田' '1 ７六歩(77)' '*김철수' >in.kifu
    by_oracle in.kifu --kif out.kif >/dev/null
    expect_equal "$(grep -c 'Müller\|𠮷田\|김철수' out.kif)" 3
}

test_flags_may_be_full_width() {
    expect_equal "$(by_oracle "$game" ーーｊｓｏｎ --marks ６、１６，４０ －－ｓｃａｌｅ＝６００ | column mark)" \
        "null null null null inaccuracy mistake null"
}

test_only_a_proven_result_shows_as_certain() {
    printf '%s\n' ': score mate 1 pv G*5b' 'G*9i: score cp -9000 pv 5a4a' >scores.txt
    echo "sfen $mate_in_one moves G*9i" >game.usi
    expect_contains "$(by_oracle game.usi | tr -s ' ')" "missed mate mate to 99% best: G*5b, mate in 1"
    expect_contains "$(by_oracle game.usi | tr -s ' ')" "best move, % 0 -"
    expect_contains "$(by_oracle game.usi --kif -)" "(詰み逃し): mate to 99%."
    cp "$here/scores.txt" .
    expect_contains "$(by_oracle "$game" --marks 0.3,10,20)" "52.1% to 51.7%"
}

test_a_perpetual_check_is_no_draw_whatever_the_record_calls_it() {
    local cycle=(+2313HI -1121OU +1323HI -2111OU)
    printf '%s\n' P-11OU P+23HI99OU + "${cycle[@]}" "${cycle[@]}" "${cycle[@]}" %SENNICHITE >game.csa
    expect_contains "$(by_stand_in --score=700 game.csa --depth 2 2>/dev/null)" \
        "White wins by perpetual check after 12 moves"
}

test_moves_keep_their_numbers_from_the_sfen() {
    echo 'sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 41 moves' \
        '7g7f 3c3d 8h2b+ 3a2b B*4e 5c5d 4e5d' >game.usi
    expect_equal "$(by_oracle game.usi --json | column ply)" "41 42 43 44 45 46 47"
    local words
    for words in "after 47 moves" "move 40" "46 White P-5d??" "turned at move 46"; do
        expect_contains "$(by_oracle game.usi | tr -s ' ')" "$words"
    done
    expect_failure 1 "before move 48" by_stand_in --fault=crash game.usi --depth 2
}

test_a_missed_mate() {
    echo "sfen $mate_in_one moves G*9i" | by_tokin - --json >out
    expect_equal "$(column mark <out) $(column best_line <out) $(column best_mate <out)" \
        "missed mate G*5b 1"
}

test_a_mate_ends_the_game() {
    expect_contains "$(echo "sfen $mate_in_one moves G*5b" | by_tokin -)" \
        "Black wins by checkmate after 1 move"
}

test_a_forced_move_takes_the_score_of_what_follows() {
    printf '%s\n' ': score cp 900 pv 2c1c' '2c1c 1a2a: score cp 800 pv 1c2c' >scores.txt
    echo 'sfen 8k/7p1/7R1/9/9/9/9/9/K8 b - 1 moves 2c1c 1a2a' |
        by_oracle - --json >out
    expect_equal "$(column choice <out)" "best forced"
    expect_equal "$(column score <out)" "800 800"
}

test_white_moves_first_in_a_handicap_game() {
    printf '%s\n' ': score cp -900 pv 7a6b' '3c3d: score cp 2000 pv 7g7f' >scores.txt
    echo 'sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 3c3d' |
        by_oracle - --json >out
    expect_contains "$(<out)" '"side":"white"'
    expect_equal "$(column best_score <out) $(column score <out) $(column mark <out)" \
        "900 2000 mistake"
    expect_equal "$(column turning_point <out)" false
}

test_the_rules_score_a_repetition() {
    local last=(by_stand_in --score=700 - --depth 2 --json) round='2h3h 8b7b 3h2h 7b8b'
    expect_contains "$(echo "startpos moves $round $round $round" | "${last[@]}" | tail -n 1)" \
        '"score":0,"mate":null,"win_rate":50.0,"line":[]'
    round='2c1c 1a2a 1c2c 2a1a'
    expect_contains "$(echo "sfen 8k/9/7R1/9/9/9/9/9/K8 b - 1 moves $round $round $round" |
        "${last[@]}" | tail -n 1)" '"score":-30000,"mate":null,"win_rate":0.0,"line":[]'
}

test_a_missed_declaration() {
    local sfen='+R8/2+NK1+R+P+P1/+P+PPS+P4/6g+b1/7p1/3g5/3+b1g+p1+p/5p3/5k+p2 b G3S3N3L7Pl 1'
    expect_contains "$(echo "sfen $sfen moves G*9i" | by_stand_in --moves=win - --depth 2)" \
        "best: declaring a win"
}

test_all_of_the_longest_move_list() {
    echo '8R/kSS1S1K2/4B4/9/9/9/9/9/3L1L1L1 b RB4GS4NL18P 1' |
        by_stand_in "" --suite - --depth 2 --multipv 600 --json 2>/dev/null >out
    expect_equal "$(grep -o '"line":' out | wc -l)" 593
}

test_a_position_without_a_score_is_not_judged() {
    grep -v '^7g7f 3c3d 8h2b+:' "$here/scores.txt" >scores.txt
    expect_equal "$(by_oracle "$game" --json 2>notes | column choice)" \
        "other best unjudged unjudged other other best"
    expect_contains "$(<notes)" "no score for 1 of 8 positions"
    : >scores.txt
    expect_failure 1 "Oracle gave no scores" by_oracle "$game"
}

test_limits_reach_the_engine() {
    echo startpos | by_stand_in --log=log - --nodes 500 --depth 7 --option "Book File=a b" >/dev/null
    expect_contains "$(<log)" "setoption name Book File value a b"
    expect_contains "$(grep ^go log)" "nodes 500"
    expect_contains "$(grep ^go log)" "depth 7"
    echo startpos | by_stand_in --log=log - --time 0.01 >/dev/null
    expect_contains "$(<log)" $'go infinite\nstop'
}

test_an_engine_that_fails_gets_one_more_try() {
    expect_equal "$(by_stand_in "--fault=crash --once=crashed" "$game" --depth 2 --json | wc -l)" 7
    [[ -e crashed ]]
    echo old >out.kif
    expect_failure 1 "before move 8" by_stand_in --fault=crash "$game" --depth 2 --kif out.kif
    expect_equal "$(<out.kif)" old
    expect_failure 1 "illegal move 5e5d" by_stand_in --fault=illegal "$game" --depth 2
}

test_files_of_several_games() {
    printf 'startpos moves %s\n' 7g7f '7g7f 7g7f' '7g7f 3c3d' >games.usi
    expect_failure 1 "games.usi:2" by_oracle games.usi
    expect_equal "$(by_oracle games.usi --json 2>/dev/null | column game)" "1 3 3"
    expect_equal "$(by_oracle games.usi --json --game 3 | column move)" "7g7f 3c3d"
    expect_failure 1 "there is no game 4" by_oracle games.usi --game 4
    expect_failure 1 "choose one with --game" by_oracle games.usi --html out.html
    expect_failure 2 "would replace all" by_oracle games.usi --game 1 --kif games.usi
}

test_wrong_calls() {
    expect_failure 2 "give game records" "$analyze"
    expect_failure 2 "three rising percentages" by_oracle "$game" --marks 10,5,20
    expect_failure 2 "only one of" by_oracle "$game" --json --kif -
    cp "$game" mine.kif
    expect_failure 2 "would overwrite" by_oracle mine.kif --html ./mine.kif
    expect_failure 2 "would replace all" by_oracle mine.kif --game 1 --kif "$PWD/mine.kif"
    expect_failure 1 "missing.kif" by_oracle missing.kif
    expect_failure 1 "nowhere/out.html" by_oracle "$game" --html nowhere/out.html
    expect_failure 1 "./absent" "$analyze" "$game" --engine ./absent
}

test_a_suite_is_scored_and_written_back() {
    cat >suite.epd <<'END'
My tests
startpos bm 7g7f P-2f; id "either; one"; ce 9;
# kept
startpos moves 7g7f am △３四歩; id "avoid"; c0 "note";
startpos moves 7g7f 3c3d
END
    by_oracle --suite suite.epd 2>/dev/null | sed 's/acs [0-9]*/acs N/' >out
    expect_equal "$(<out)" 'My tests
startpos bm 7g7f P-2f; id "either; one"; acd 5; acn 1000; acs N; ce 50; pv 2g2f 8c8d;
# kept
startpos moves 7g7f am △３四歩; id "avoid"; c0 "note"; acd 5; acn 1000; acs N; ce -40; pv 3c3d 2g2f;
startpos moves 7g7f 3c3d acd 5; acn 1000; acs N; ce 40; pv 2g2f 8c8d 2f2e;
# tokin-analyze: failed line 4 (avoid) with 3c3d
# tokin-analyze: solved 1 of 2 (50.0%); Oracle, depth 5 a position'
    by_oracle --suite out 2>/dev/null | sed 's/acs [0-9]*/acs N/' | diff out -
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' suite.epd; } >windows.epd
    iconv -t cp932 -f utf-8 suite.epd >shift_jis.epd
    sed $'s/ /\xc2\xa0/; s/ /　/' suite.epd >blanks.epd
    for file in windows.epd shift_jis.epd blanks.epd; do
        expect_equal "$(by_oracle --suite $file --json 2>/dev/null | head -n 3 | column solved)" \
            "true false null"
    done
}

test_a_suite_of_mates() {
    printf '%s\n' "$mate_in_one bm G*5b;" \
        'BRBRSSSGG/nPPPPPPPP/n8/n8/n8/ll7/kl7/9/K8 b 10P2gsl 1' | by_tokin --suite - >out 2>notes
    expect_contains "$(<out)" "ce 32766; pv G*5b;"
    expect_contains "$(<out)" "acn 0; acs 0; ce -32767;"
    expect_contains "$(<notes)" "solved 1 of 1"
}

test_a_bad_suite_line_is_named() {
    printf '%s\n' 'startpos bm 7g7f;' '8k/9/7+R1/9/9/9/9/9/9 b P 1 bm P*1b;' >suite.epd
    expect_failure 1 "suite.epd:2: bm: " by_oracle --suite suite.epd
    printf '%s\n' 'strtpos bm 7g7f;' 'startpos' >suite.epd
    expect_failure 1 "suite.epd:1: " by_oracle --suite suite.epd
    echo 'startpos id "open;' >suite.epd
    expect_failure 1 "suite.epd:1: id: a quote is not closed" by_oracle --suite suite.epd
}

run_tests "$@"

#!/usr/bin/env bash
# Saving, loading, resuming, and the settings.
# shellcheck source=tests/play/support.sh
source "$(dirname "$0")/support.sh"

samples=$TOKIN_SOURCE/tests/play/samples
opening='startpos moves 7g7f 3c3d 8h2b+'
reached='lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4'

test_games_and_positions_come_back_in_every_format() {
    local file
    for file in a.kif a.ki2 a.csa a.jkf a.psn a.usi a.sfen a.bod '"my game"' \~/b.kifu; do
        HOME=$PWD play_from "$opening" "save $file;new;load $file;sfen"
        expect_last "$reached"
    done
    [[ -e "my game.kif" && -e b.kifu ]]
    expect_equal "$(<a.sfen)" "$reached"
}

test_a_bad_file_leaves_the_game_as_it_was() {
    printf '1 ７六歩(77)\n2 ５五歩(53)\n' >bad.kif
    : >empty.kif
    play_from "$opening" 'load bad.kif;load empty.kif;load absent;load .;load -;sfen 9/9 b;save no/a;sfen'
    expect_said "Not loaded: bad.kif:2:" "Not loaded: empty.kif" "Not loaded: absent:" "Not set up" \
        "Not saved: no/a.kif"
    expect_last "$reached"
    expect_failure 1 "bad.kif:2:" play '' bad.kif
}

test_another_file_is_replaced_only_on_request() {
    echo precious >a.sfen
    play_from "$opening" 'save a.sfen;n;save a.sfen;board'
    expect_equal "$(<a.sfen)" precious
    play_from "$opening" 'save a.sfen;y;undo;save'
    expect_contains "$(<a.sfen)" " b - 3"
}

test_comments_and_moves_taken_back_are_kept() {
    printf '1 ７六歩(77)\n*mine\n2 ３四歩(33)\n' >in.kifu
    play 'undo;8c8d;save out.kifu;save out.csa' in.kifu --play both
    expect_contains "$(<out.kifu)" $'*mine\n   2 ８四歩'
    expect_contains "$(<out.kifu)" $'変化：2手\n   2 ３四歩'
    expect_said "leaves out the variations"
}

test_the_kept_samples_open() {
    cp -r "$samples" home
    play 'redo;undo;undo;play black' --home home --resume
    expect_said "  White   4:40" "Black   9:00 byoyomi 0:30" "3. 2g2f   Paused with White" "4. 8c8d" \
        "Black: Ann Other" "L   N   S"
}

test_a_game_can_be_resumed_even_after_another() {
    play '7g7f;3c3d' --home home --play both
    play '' --home home --play white
    play 'resume;moves;new;2g2f;resume;moves;resume;moves' --home home
    expect_equal "$(grep -x '1\. P-[27]f\(   2\. P-3d\)\?' <<<"$said" | xargs)" \
        "1. P-7f 2. P-3d 1. P-7f 2. P-3d 1. P-2f"
    expect_failure 1 "no game to resume" play '' --home elsewhere --resume
}

# What `resume` opens, so many times over, by each game's first move.
resumed_games() {
    local i lines=
    for ((i = 0; i < $1; i++)); do lines+='resume;moves;'; done
    play "$lines" --home home --play both --notation western
    grep -o '^1\. P-.f' <<<"$said" | uniq | cut -c6 | xargs
}

test_every_unfinished_game_can_be_resumed() {
    cp -r "$samples" home
    cp home/game.kifu home/previous.kifu
    sed -i 's/７六歩(77)/９六歩(97)/' home/previous.kifu
    play '1g1f;new;2g2f;resign;new;3g3f' --home home --play both
    play 'games;resume 5;moves;resume 6;resume x' --home home --notation western
    expect_equal "$(grep -o '^resume .: at move .' <<<"$said" | tr -dc '0-9')" 11314353
    expect_said "1. P-9f" "no game to resume" "Give a number"
    expect_equal "$(resumed_games 6)" "9 3 2 1 7 9"
}

test_a_game_is_resumed_under_its_own_rules() {
    play '7g7f;3c3d' --home home --play both --rule try --limit 3
    play 'limit 1;resume;rule;2g2f' --home home
    expect_said "rule try" "3. P-2f   Drawn by move limit"
}

test_programs_that_share_a_folder_keep_all_their_games() {
    local file
    for file in 1 2 3; do
        printf '%s\n' "${file}g${file}f" 9c9d 9g9f 8c8d 8g8f 7c7d 'depth 1' |
            "$tokin_play" --home home --play both >/dev/null &
    done
    wait
    play games --home home
    expect_equal "$(grep -c 'at move 6' <<<"$said") $(find home -name '*.kifu' | wc -l)" "3 3"
    expect_equal "$(resumed_games 3 | xargs -n 1 | sort | xargs)" "1 2 3"
}

test_a_game_that_goes_on_in_two_programs_becomes_two() {
    play 7g7f --home home --play both
    mkfifo keys
    "$tokin_play" --home home --resume <keys >first &
    exec 3>keys
    eventually grep -q "White to move" first
    play 3c3d --home home --resume
    echo 8c8d >&3
    exec 3>&-
    wait
    grep -q ８四歩 home/game.kifu
    grep -q ３四歩 home/previous.kifu
}

test_a_loaded_file_is_never_replaced_by_less() {
    printf 'startpos moves %s\n' 7g7f '2g2f 8c8d' >two.usi
    echo "$opening" | tee one.usi >moves.sfen
    printf '%s\n' V2.2 PI + +7776FU -3334FU %TORYO >lost.csa
    printf '%s\n' '1 ７六歩(77)' 'stray words' '2 ３四歩(33)' >stray.kifu
    cksum ./* >.before
    local line
    for line in 'load two.usi;save two.usi' 'load two.usi;new;save ./two.usi' \
        'load one.usi;back;save one.usi' 'load moves.sfen;save moves.sfen' \
        'load lost.csa;undo;save lost.csa' 'load stray.kifu;save stray.kifu'; do
        play "$line;y" --play both
        expect_said "would lose"
    done
    expect_said "stray.kifu:2:"
    cksum ./* | diff .before -
    play '3a2b;save one.usi;y' one.usi --play both
    expect_contains "$(<one.usi)" "8h2b+ 3a2b"
}

test_any_game_of_a_file_can_be_loaded() {
    printf 'startpos moves %s\n' 7g7f '2g2f 8c8d' >'two games.usi'
    play 'load two games.usi 3;load two games.usi　２;moves' --play both
    expect_said "not so many games"
    expect_last "1. P-2f   2. P-8d"
    play moves 'two games.usi' --game 2 --play both
    expect_last "1. P-2f   2. P-8d"
}

test_an_ending_without_a_result_survives() {
    printf '%s\n' '1 ７六歩(77)' '2 不詰' >a.kifu
    play 'save a.kifu;y' a.kifu --play both
    expect_contains "$(<a.kifu)" "2 不詰"
}

test_names_and_paths_keep_their_characters() {
    play 'ｎａｍｅ　𠮷田Ｍüｌｌｅｒ;7g7f;ｓａｖｅ　第１局ー.kif;save -'
    grep -q '先手：𠮷田Ｍüｌｌｅｒ' 第１局ー.kif
    expect_said "先手：𠮷田Ｍüｌｌｅｒ" "1 ７六歩(77)"
    [[ ! -e - ]]
}

test_a_line_that_is_too_long_costs_only_itself() {
    said=$({ head -c 17000000 /dev/zero | tr '\0' a && printf '\n7g7f\n'; } | "$tokin_play" --play both)
    expect_said "too long" "1. P-7f"
}

test_typed_settings_are_remembered_and_flags_are_not() {
    play 'pieces letters;depth 2;depth 4;play both' --home home --language ja
    expect_equal "$(<home/play.conf)" $'version 1\npieces letters\ndepth 4'
    play 'depth;pieces;language' --home home --pieces kanji
    expect_said "depth 4" "pieces kanji" "language en"
    LC_ALL='' LANG=ja_JP.UTF-8 play '' 2>/dev/null
    expect_said "先手の番です"
}

test_a_script_leaves_the_users_folder_alone() {
    XDG_CONFIG_HOME=$PWD play 'depth 2;7g7f'
    expect_equal "$(ls)" ""
}

test_a_damaged_settings_file_gives_what_it_can() {
    mkdir home
    printf '\xef\xbb\xbf# mine\r\n\r\nlevel 99\r\ndepth 4\r\n' >home/play.conf
    play 'depth;think 2' --home home
    expect_said "play.conf:3: level takes" "depth 4"
    expect_equal "$(<home/play.conf)" $'# mine\n\nlevel 99\ndepth 4\nthink 2'
    echo 'version 2' >home/play.conf
    play 'depth 1' --home home
    expect_said "later version"
    expect_equal "$(<home/play.conf)" "version 2"
}

test_names_cannot_command_the_terminal() {
    play $'name a\e[2Jb;board;\e[31m' --engine-args $'--name=c\e[2Jd'
    expect_said "a [2Jb" "[2Jd"
    expect_unsaid $'\e'
}

test_wrong_calls() {
    expect_failure 2 "--time takes" play '' --time soon
    expect_failure 2 "--play takes none|black|white|both" play '' --play red
    expect_failure 2 "only one of" play '' a.kif --resume
    expect_failure 1 "--sfen: " play '' --sfen 9/9
}

run_tests "$@"

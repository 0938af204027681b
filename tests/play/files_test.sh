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

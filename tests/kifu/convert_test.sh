#!/usr/bin/env bash
# shellcheck source=tests/kifu/support.sh
source "$(dirname "$0")/support.sh"

test_each_kept_sample_is_what_we_write_and_still_reads() {
    for kind in kifu kif ki2u csa jkf psn txt usi sfen bod; do
        kifu convert "$samples/game.kifu" --out "game.$kind" --quiet
        cmp "game.$kind" "$samples/game.$kind"
        kifu convert - --out "again.$kind" --quiet <"$samples/game.$kind"
        [[ $kind == bod ]] || cmp "again.$kind" "$samples/game.$kind"
    done
    expect_equal "$(kifu convert "$samples/game.bod" --to sfen)" "$(<"$samples/game.sfen")"
    expect_equal "$(<game.usi)" "$sample_moves"
}

test_encodings_are_told_from_the_bytes() {
    for encoding in CP932 EUC-JP UTF-16 UTF-16LE UTF-16BE; do
        iconv -f UTF-8 -t "$encoding" "$samples/game.kifu" >game.csa
        kifu convert game.csa --to kif | cmp - "$samples/game.kifu"
    done
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$samples/game.kifu"; } >windows
    kifu convert windows --to kif | cmp - "$samples/game.kifu"
}

test_losses_are_told() {
    expect_failure 0 'csa cannot hold: 2 variations, 1 bookmark' \
        kifu convert "$samples/game.kifu" --to csa
    expect_failure 0 'ki2 cannot hold: 8 times' kifu convert "$samples/game.kifu" --to ki2
    expect_equal "$(kifu convert "$samples/game.kifu" --to kif 2>&1 >/dev/null)" ''
    expect_equal "$(kifu convert "$samples/game.kifu" --to usi --quiet 2>&1)" "$sample_moves"
}

test_characters_that_shift_jis_lacks() {
    echo '[Sente "Kōji"] 1.P-7f' >game.psn
    expect_failure 0 'game.kif is in UTF-8' kifu convert game.psn --out game.kif
    expect_contains "$(<game.kif)" $'encoding=UTF-8\n手合割：平手\n先手：Kōji'
    expect_failure 1 "game.psn:1: error: Shift_JIS has no 'ō' (U+014D)" \
        kifu convert game.psn --out other.kif --encoding sjis
    [[ ! -e other.kif ]]
    for name in Müller 𠮷田 김철수 '¥5' 'あ〜'; do
        printf '[Sente "%s"] 1.P-7f\n' 羽生 "$name" 谷川 >three.psn
        kifu convert three.psn --out three.kif --quiet
        kifu convert three.psn --to kif | cmp - three.kif
    done
    expect_contains "$(kifu convert three.psn --to kif --encoding sjis | iconv -f CP932 -t UTF-8)" あ～
    kifu convert three.psn --game 3 --out three.kif
    expect_contains "$(iconv -f CP932 -t UTF-8 three.kif)" $'先手：谷川\r\n'
    expect_equal "$(echo three*)" 'three.kif three.psn'
}

test_files_joined_from_several_encodings() {
    for encoding in CP932 UTF-8 EUC-JP CP932; do
        iconv -f UTF-8 -t "$encoding" "$samples/game.kifu"
    done >joined.kif
    for number in 1 2 3 4; do
        kifu convert joined.kif --game $number --to kif | cmp - "$samples/game.kifu"
    done
    printf '[Sente "M\xfcller"] 1.P-7f\n' >latin.psn
    expect_contains "$(kifu names latin.psn)" Müller
    # The surrogate pairs of one or the other straddle the end of a block.
    for start in '*' '*a'; do
        { printf '▲７六歩\n%s' "$start" && printf '𠮷%.0s' {1..9000} && echo; } >long.ki2u
        iconv -f UTF-8 -t UTF-16 long.ki2u | kifu convert - --to ki2 | tail -n 2 | cmp - long.ki2u
    done
}

# The command, whose last word is the file, must fail and leave it as it was.
expect_kept() {
    cp "${*: -1}" before
    expect_failure 1 'is left as it was' kifu "$@"
    cmp "${*: -1}" before
}

test_an_input_is_never_replaced_by_less() {
    mkdir games
    kifu convert "$samples/game.kifu" "$samples/game.psn" --out games/two.kif
    cp "$samples/game.usi" l.usi
    cp "$samples/game.kifu" one.kifu
    cp "$samples/game.kifu" variations.txt
    ln -s games/two.kif link.kif
    ln games/two.kif hard.kif
    cp l.usi games/
    { echo 'My games' && cat one.kifu; } >titled.kifu
    printf '# to study\nstartpos moves 7g7f\n' >remark.usi
    echo 'startpos moves 7g7f 1-0' >result.usi
    echo '{"header":{},"moves":[{}],"mine":1}' >extra.jkf

    expect_kept convert games/two.kif --game 1 --out games/two.kif
    expect_kept convert games/two.kif --game 1 --force --out ./games/two.kif
    expect_kept convert link.kif --game 2 --out games/two.kif
    expect_kept convert games/two.kif --game 2 --out link.kif
    expect_kept convert games/two.kif --game 2 --out hard.kif
    expect_kept convert - --game 1 --out link.kif <games/two.kif
    expect_kept convert games --out games/two.kif
    expect_kept find games/two.kif --limit 1 --out games/two.kif
    expect_kept find l.usi --position one.kifu --out one.kifu
    expect_kept convert l.usi --at 1 --out l.usi
    for flag in --no-headers --no-comments --no-variations --no-times; do
        expect_kept convert one.kifu $flag --out one.kifu
    done
    expect_kept convert one.kifu --to ki2 --out one.kifu
    expect_kept convert variations.txt --to csa --out variations.txt
    for file in titled.kifu remark.usi result.usi extra.jkf; do
        expect_kept convert $file --out $file
    done
    expect_failure 1 'two.kif is left as it was' \
        kifu convert games/two.kif --to kif --encoding sjis --force --out games/
    cmp games/two.kif hard.kif
    expect_failure 2 'would overwrite an input' kifu show . --out variations.txt
}

test_an_input_may_be_replaced_by_as_much() {
    cp "$samples/game.kif" "$samples/game.usi" .
    chmod u+w game.*
    kifu convert game.kif --encoding utf-8 --out game.kif
    cmp game.kif "$samples/game.kifu"
    kifu convert "$samples/game.psn" game.kif --out game.kif
    expect_equal "$(kifu names game.kif | wc -l)" 2
    kifu convert game.usi --at all --out game.usi
    expect_equal "$(wc -l <game.usi)" 8
}

test_the_extension_decides_the_format() {
    kifu convert "$samples/game.kifu" --out game.JSON --quiet
    cmp game.JSON "$samples/game.jkf"
    expect_failure 2 'has the extension of kif, but --to asks for csa' \
        kifu convert game.JSON --to csa --out game.kif
    expect_failure 2 'has the extension of svg' kifu show game.JSON --to tex --out game.svg
    expect_equal "$(kifu convert game.JSON --to usi --at ｅｎｄ --out - --quiet)" "$sample_moves"
    expect_equal "$(kifu find game.JSON --moves '１．７７７６' --to usi --out - --quiet)" "$sample_moves"
    expect_contains "$(kifu show game.JSON --out -)" 'Black in hand'
    expect_equal "$(echo *)" game.JSON
}

test_parts_can_be_left_out() {
    expect_equal "$(kifu convert "$samples/game.csa" --to western --no-headers --no-comments --no-times |
        head -n 2)" $'#\n1.P-7f P-3d 2.Bx2b+ Sx2b 3.B*4e G6a-5b 4.Bx3d Resigns {[%result 1-0 adjudication]}'
    local text
    text=$(kifu convert "$samples/game.kifu" --to kif --no-variations)
    expect_lacks "$text" 変化
    expect_contains "$text" '*角交換'
}

western() {
    kifu convert - --quiet "$@" <<<"$sample_moves" | grep '^1\.'
}

test_western_styles() {
    expect_contains "$(western --to psn)" '1.P7g-7f 2.P3c-3d 3.B8hx2b+ 4.S3ax2b 5.B*4e'
    expect_contains "$(western --to psn --short --numbered)" '3.Bx22+ 4.Sx22 5.B*45 6.G61-52'
    expect_contains "$(western --to western --long)" '1.P7g-7f P3c-3d 2.'
    western --to western --letters B,L,S,Si,G,Lä,T,K >german.txt
    expect_contains "$(<german.txt)" '1.B-7f B-3d 2.Läx2b+ Six2b'
    expect_equal "$(kifu convert german.txt --letters-in B,L,S,Si,G,Lä,T,K --to usi)" "$sample_moves"
}

test_points_of_a_game() {
    expect_equal "$(kifu convert "$samples/game.kif" --to usi --at 2,start,end)" \
        $'position startpos\nposition startpos moves 7g7f 3c3d\n'"$sample_moves"
    kifu convert "$samples/game.kif" --to sfen --at all >all.sfen
    expect_equal "$(wc -l <all.sfen)" 8
    kifu convert "$samples/game.kif" --to bod --at all | kifu convert - --to sfen | cmp - all.sfen
    expect_failure 1 'game.kif:1: error: --at 8 is past the end: the game has 7 moves' \
        kifu convert "$samples/game.kif" --to usi --at 8
    echo "startpos moves$(printf ' 2h3h 8b7b 3h2h 7b8b%.0s' {1..1300})" >long.usi
    expect_failure 1 'at most 5000 moves' kifu convert long.usi --to usi --at all
}

test_a_bad_game_does_not_stop_the_others() {
    printf 'startpos moves %s\n' 7g7f 7g7e 2g2f >three.usi
    expect_failure 1 "three.usi:2: error: move 1, '7g7e', is illegal" \
        kifu convert three.usi --out good.csa
    expect_equal "$(kifu convert good.csa --to usi | cut -d' ' -f4 | xargs)" '7g7f 2g2f'
    expect_equal "$(kifu convert three.usi --to usi --game 3 2>&1)" 'position startpos moves 2g2f'
    expect_failure 1 'there is no game 4' kifu convert three.usi --to usi --game 4

    cp three.usi copy
    expect_failure 1 'three.usi is left as it was' kifu convert three.usi --out three.usi
    cmp three.usi copy
    expect_equal "$(echo *)" 'copy good.csa three.usi'
}

test_folders() {
    mkdir -p in/deep
    cp "$samples/game.kif" "$samples/game.psn" in
    printf 'startpos moves %s\n' 7g7f 2g2f >in/deep/two.usi
    echo 'not a record' >in/photo.jpg
    for _ in 1 2; do
        kifu convert in --to ki2 --encoding shift_jis --out in/out/ --quiet
        expect_equal "$(cd in/out && find . -type f | sort | xargs)" \
            './deep/two-2.ki2 ./deep/two.ki2 ./game.ki2 ./game~2.ki2'
    done
    rm -r in/out
    for _ in 1 2; do
        kifu convert in --out in/all.usi --quiet
        expect_equal "$(wc -l <in/all.usi)" 4
    done
}

test_files_in_a_folder_are_replaced_only_by_force() {
    mkdir out
    echo mine >out/game.csa
    expect_failure 1 'out/game.csa exists' kifu convert "$samples/game.kifu" --to csa --out out
    expect_equal "$(<out/game.csa)" mine
    kifu convert "$samples/game.kifu" --to csa --out out --force --quiet
    cmp out/game.csa "$samples/game.csa"
}

test_bad_input_and_output() {
    : >empty.kif
    mkdir bare
    expect_failure 1 'empty.kif: error: no game in' kifu convert empty.kif --to usi
    expect_failure 1 'missing: error: cannot open' kifu convert missing --to usi
    expect_failure 1 'holds no record files' kifu convert bare --to usi
    expect_failure 1 'no/game.csa: cannot write' kifu convert "$samples/game.kif" --out no/game.csa
    [[ ! -e /dev/full ]] ||
        expect_failure 1 'No space left' kifu convert "$samples/game.kif" --to csa --out /dev/full
}

test_wrong_calls() {
    expect_failure 2 'a command is needed' kifu
    expect_failure 2 'a file or folder is needed' kifu convert --to usi
    expect_failure 2 '--to is needed' kifu convert game.kif
    expect_failure 2 "not 'pgn'" kifu convert game.kif --to pgn
    expect_failure 2 'JKF is always UTF-8' kifu convert game.kif --to jkf --encoding shift_jis
    expect_failure 2 '--at is for usi' kifu convert game.kif --to kif --at 3
    expect_failure 2 "not 'x'" kifu convert game.kif --to usi --at 3,x
    expect_failure 2 'are for psn and western' kifu convert game.kif --to kif --long
    expect_failure 2 '8 names are needed' kifu convert game.kif --to psn --letters PLN
    expect_contains "$(kifu convert --help)" Examples
    expect_contains "$(kifu --version)" 'tokin-kifu '
}

run_tests "$@"

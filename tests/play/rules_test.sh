#!/usr/bin/env bash
# Games between two people: the board, the rules, and the help with them.
# shellcheck source=tests/play/support.sh
source "$(dirname "$0")/support.sh"

entered='+R8/2+NK1+R+P+P1/+P+PPS+P4/6g+b1/7p1/3g5/3+b1g+p1+p/5p3/5k+p2 b G3S3N3L7Pl 1'

test_the_board_is_plain_when_piped() {
    play_from 'startpos moves 7g7f 3c3d 8h2b+' 'pieces letters;flip'
    expect_said "   ・ v飛  ・  ・  ・  ・  ・  馬' ・  b       2. P-3d" "In hand:  角" \
        $'    1   2   3   4   5   6   7   8   9\n    L   N   S   G   K   G   S   N   L  i' \
        "    .  +B'  .   .   .   .   .   r   .  b"
    expect_unsaid $'\e'
}

test_moves_in_every_notation() {
    play_from startpos '7g7f;p-3d;▲２二角成;同　銀;B*45;-6152KI;2726;8四歩;moves'
    expect_said $'1. P-7f   2. P-3d   3. Bx2b+   4. Sx2b\n5. B*4e   6. G6a-5b   7. P-2f   8. P-8d'
}

test_all_may_be_typed_full_width() {
    play_from startpos '７７７６;Ｐー３ｄ;８８;２２;ｙ;同　銀;Ｂ＊４ｅ;ｇｏｔｏ　２;ｒｅｔｕｒｎ;ｍｏｖｅｓ'
    expect_said $'1. P-7f   2. P-3d   3. Bx2b+   4. Sx2b\n5. B*4e' "2. P-3d   'return'"
    play 'ｌｅｖｅｌ　５;ｔｉｍｅ　１０ｍ、３０;ｔｈｉｎｋ　０。５;ｎｅｗ　２枚落ち;ｓｆｅｎ' ーーｐｌａｙ ｂｏｔｈ
    expect_said "level is now 5." "time is now 10m,30." "think is now 0.5." "lnsgkgsnl/9/ppp"
    play 'ｅｄｉｔ;ｃｌｅａｒ　ｋ５ａ　▲５三歩　Ｇ＊２　ｄｏｎｅ;sfen' --play both
    expect_last "4k4/9/4P4/9/9/9/9/9/9 b 2G 1"
}

test_moves_keep_their_numbers_from_the_sfen() {
    play_from '8k/9/9/9/9/9/9/9/K8 b - 41' '9i9h;1a1b;moves;goto 1;goto 41'
    expect_said "41. K-9h   42. K-1b" "from 40, the start, to 42" "41. K-9h   'return'"
}

# explains POSITION MOVE ENGLISH JAPANESE
explains() {
    play_from "$1" "$2;language ja;$2;moves"
    expect_said "$3" "$4" "まだ指していません"
}

test_an_illegal_move_is_explained() {
    explains '8k/9/7+R1/9/9/9/9/9/9 b P 1' 'P*1b' "may not be dropped to give mate" 打ち歩詰め
    explains '8k/9/9/9/9/9/4P4/9/K8 b P 1' 'P*5e' "would share a file" 二歩
    explains '8k/4P4/9/9/9/9/9/9/K8 b - 1' P-5a "must promote" 成らなければ
    explains 'r7k/9/9/9/9/9/9/G8/K8 b - 1' 9h8h "king would be in check" 自玉に王手
    explains startpos B-3c "another piece is in the way" 飛び越える
    explains startpos G-5h "ambiguous" どの金か決まりません
    explains startpos △３四歩 "it is Black's turn" 先手の番です
    explains startpos banana "no move or command" コマンドでもありません
}

test_a_picked_piece_shows_its_squares() {
    play_from '8k/9/9/9/4L4/9/9/9/K8 b N 1' '5e;4e;5b;y;K-1b;N;1a;2d'
    expect_said $'* can go to: 5d\n+ may promote on: 5b 5c\n! must promote on: 5a' \
        "'4e' is illegal: the piece does not move that way" "Promote? (y/n)" "1. L-5b+" \
        "can go to: 1c 1d" "'1a' is illegal: the dropped piece could never move" "3. N*2d   Check!"
    play_from '8k/9/9/9/4L4/9/9/9/K8 b - 1' '５五;53;n;undo;5e;5a;G'
    expect_said "1. L-5c=" "1. L-5a+" "White has no gold in hand"
}

test_attacks_and_defences() {
    play_from 'startpos moves 7g7f 3c3d 7i6h' 'attacks;attacks 8h;5e'
    expect_said "! Black, attacked and loose: bishop on 8h" \
        "* White, attacked but defended: bishop on 2b" \
        "Attacked by: bishop on 2b. Defended by: nothing." \
        "Reached by Black: bishop on 8h. By White: bishop on 2b."
}

test_the_rules_end_the_game() {
    play_from '4k4/9/4P4/9/9/9/9/9/4K4 b G 1' 'G*5b;5a4a;undo'
    expect_said "Black wins by checkmate." "The game is over"
    expect_last "Black to move."
    local round='2h3h;8b7b;3h2h;7b8b'
    play_from startpos "$round;$round;$round"
    expect_said "Third repetition" "12. R-8b   Drawn by repetition."
    round='2c1c;1a2a;1c2c;2a1a'
    play_from '8k/9/7R1/9/9/9/9/9/K8 b - 1' "$round;$round;$round"
    expect_said "White wins by perpetual check."
    play_from 'BRBRSSSGG/nPPPPPPPP/n8/n8/n8/ll7/kl7/9/K8 b 10P2gsl 1' ''
    expect_said "White wins"
    play_from '9/4K4/9/9/9/9/9/9/k8 b - 1' 5b5a --rule try
    expect_said "Black wins by try"
    play_from startpos '7g7f;3c3d' --limit 2
    expect_said "Drawn by move limit"
    play_from '4k4/9/4P4/9/9/9/9/9/4K4 b G 1' '５二金;待った;投了' --language ja
    expect_said "先手の勝ち（詰み）。" "後手の勝ち（投了）。"
    play_from startpos 7g7f --limit 1 --language ja
    expect_said "引き分け（最大手数）。"
}

test_resigning_and_declaring() {
    play_from startpos '7g7f;declare;resign;undo'
    expect_said "would lose now" "Black wins by resignation."
    expect_last "1. P-7f   White to move."
    play_from "$entered" 'impasse;declare'
    expect_said "Black: king entered; 10 of 10 pieces; 35 of 28 points (35 in all)." \
        "White: king entered; 6 of 10 pieces; 11 of 27 points (19 in all)." \
        "Black wins by declaration."
    play_from "${entered/7P/2P}" declare --rule 24
    expect_said "Drawn by impasse."
}

test_handicaps() {
    play 'new 2-piece;sfen;handicap 香落ち;new;sfen;new queen' --play both
    expect_said "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1" "lnsgkgsn1/1r5b1/" \
        "There is no handicap 'queen'" "right-7-piece"
    play '' --play both --handicap 10-piece --language ja
    expect_last "上手の番です。"
}

test_looking_back_and_playing_on() {
    play_from 'startpos moves 7g7f 3c3d 2g2f' 'goto 1;next;back;back;back;goto 4;return'
    expect_said "1. P-7f   'return' goes back" "2. P-3d   'return'" "from 0, the start, to 3"
    expect_last "3. P-2f   White to move."
    play_from 'startpos moves 7g7f 3c3d 2g2f' 'goto 1;8c8d;redo;moves'
    expect_said "no move to redo"
    expect_last "1. P-7f   2. P-8d"
}

test_the_editor() {
    play_from startpos 'edit;clear k5a ▲５四歩 5d5c +r1i x1i K9i G* p*3 △銀* white;done;sfen'
    expect_last "4k4/9/4P4/9/9/9/9/9/K8 w Gs3p 1"
    play_from startpos 'edit;clear k5a G*2 rest done;sfen'
    expect_last "4k4/9/9/9/9/9/9/9/9 b 2G2r2b2g4s4n4l18p 1"
    play_from 'startpos moves 7g7f' 'edit;P5e done;+G5e;P*37;K*;cancel;moves'
    expect_said "Black has two pawns on file 5" "cannot do '+G5e'" "cannot do 'P*37'" "cannot do 'K*'"
    expect_last "1. P-7f"
}

test_finding_a_mate() {
    play_from '5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1' 'mate 600;new;mate 600;mate soon'
    expect_said "Black mates in 5: Bx2c=" "Black has no mate by checks." "Give the seconds"
}

test_finding_a_defence() {
    play_from '4k4/9/4P4/9/9/9/9/9/9 w G 1' 'defend 600;new;defend 600'
    expect_said "Black threatens mate in 1: G*5b" "Defences: K-4a K-4b K-6a K-6b" \
        "No mate is threatened."
    play_from '8k/9/7PP/9/9/9/9/9/9 w G 1' 'defend 600'
    expect_last "There is no defence."
}

test_help_fits_the_screen() {
    local language
    for language in en ja; do
        play 'help;help time;help edit;settings' --play both --language $language
        case $language in
        en) expect_said "help handicap" "5m+10" "rest" "notation" ;;
        ja) expect_said "ヘルプ 手合割" "5分+10秒" "残り" "表記" ;;
        esac
        (($(wc -L <<<"$said") <= 80)) || fail "a line of help in '$language' is too long"
    done
}

run_tests "$@"

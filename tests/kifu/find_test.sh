#!/usr/bin/env bash
# shellcheck source=tests/kifu/support.sh
source "$(dirname "$0")/support.sh"

write_games() {
    printf '[Sente "%s"] [Gote "%s"] %s\n' \
        'Aoki Jun' '青木　純' 'P7f P3d P2f P8d 1-0' \
        '青木 純' 'Baba' 'P2f P3d P7f P4d P2e R4b 0-1' \
        'Baba' 'AOKI Jun' 'P2f P3d P7f P8d 1/2-1/2' \
        'Chiba' 'Baba' 'P7f P3d P2f *' \
        'Chiba' 'Aoki Jun' 'P7f P3d R6h P8d K4h P8e K3h P9d K2h P1d S3h 0-1' >games.psn
}

# The numbers of the games found.
found() {
    kifu find games.psn --json "$@" | jq -r '.game // empty' | xargs
}

test_a_position_is_found_through_transpositions() {
    write_games
    expect_equal "$(kifu find games.psn --moves '1.P-7f 3c3d ▲２六歩' --limit 2)" "$(
        cat <<'END'
games.psn:1: Aoki Jun - 青木　純, 1-0, after move 3
games.psn:2: 青木 純 - Baba, 0-1, Fourth-File Rook, after move 3
4 of 5 games
Next move       Games    1-0   Draw    0-1  White's score
P-8d                2      1      1      0    25.0%
P-4d                1      0      0      1   100.0%
All                 4      1      1      1    50.0%
END
    )"
    expect_equal "$(found --position 'startpos moves 2g2f 3c3d 7g7f' --moves P-8d)" '1 3'
    kifu convert games.psn --game 3 --out third.bod --quiet
    expect_equal "$(found --position third.bod)" '1 3'
    expect_equal "$(found --position "$(kifu convert third.bod --to sfen)")" '1 3'
    expect_equal "$(found --moves P-1f)" ''
}

test_hands_and_the_turn_are_part_of_a_position() {
    printf '4k4/9/9/9/9/9/9/9/4K4 %s\n' 'b P' 'b p' 'w P' >games.psn
    expect_equal "$(found --position '4k4/9/9/9/9/9/9/9/4K4 b P 77')" 1
}

test_players_and_results() {
    write_games
    expect_equal "$(found --player 'aoki jun')" '1 3 5'
    expect_equal "$(found --player 青木純)" '1 2'
    expect_equal "$(found --black chiba --white baba)" 4
    expect_equal "$(found --result 0-1)" '2 5'
    expect_equal "$(found --result draw)" 3
    expect_equal "$(found --player aoki --result win)" '1 5'
    expect_equal "$(found --player chiba --result loss)" 5
}

test_openings_and_castles() {
    write_games
    expect_equal "$(found --opening 'fourth file')" '2 5'
    expect_equal "$(found --opening 四間飛車 --castle mino)" 5
    expect_equal "$(kifu names games.psn --game 5)" \
        'games.psn:5: Chiba - Aoki Jun, 0-1, Fourth-File Rook, Black: Half Mino'
    expect_contains "$(kifu names games.psn --kanji)" '四間飛車, ▲片美濃'
    expect_equal "$(kifu names --list | grep -c Anaguma)" 1
}

test_totals_as_json() {
    write_games
    expect_equal "$(kifu find games.psn --json --limit 0 | jq -c '[.searched, .score, .next[0]]')" \
        '[5,0.375,{"move":"7g7f","games":3,"black_wins":1,"draws":0,"white_wins":1,"score":0.5}]'
}

test_found_games_can_be_saved() {
    write_games
    expect_equal "$(kifu find games.psn --result draw --to usi --quiet)" \
        'position startpos moves 2g2f 3c3d 7g7f 8c8d'
    expect_contains "$(kifu find games.psn --player baba --out baba.csa)" '3 of 5 games'
    expect_equal "$(grep -c '^N.Baba' baba.csa)" 3
}

test_wrong_calls() {
    expect_failure 2 "'G-5h' is ambiguous" kifu find games --moves G-5h
    expect_failure 2 'neither a file nor a position' kifu find games --position nowhere
    expect_failure 2 'needs --player' kifu find games --result win
    expect_failure 2 "no castle is called 'keep'" kifu find games --castle keep
}

run_tests "$@"

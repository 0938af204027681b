#!/usr/bin/env bash
# shellcheck source=tests/analyze/support.sh
source "$(dirname "$0")/support.sh"

export XDG_CACHE_HOME=cache

# write_game FILE BLACK WHITE PLIES: the start of the game that scores.txt knows, then a resignation.
write_game() {
    local moves=(+7776FU -3334FU +8822UM -3122GI +0045KA -5354FU +4554KA)
    mkdir -p "$(dirname "$1")"
    printf '%s\n' V2.2 "N+$2" "N-$3" PI + "${moves[@]:0:$4}" %TORYO >"$1"
}

write_games() {
    write_game games/a.csa 'Bob 三段' alice 7
    write_game games/b.csa alice bob 6
    write_game games/old/a.csa bobby alice 5
}

files_in() {
    (cd "$1" && find . -type f | LC_ALL=C sort | xargs)
}

searches_for() {
    : >log
    by_stand_in --log=log --depth 2 "$@" >/dev/null 2>&1
    grep -c ^go log || true
}

test_each_game_gets_what_it_would_get_alone() {
    write_games
    by_oracle games --kif kif --html pages >out 2>notes
    expect_equal "$(files_in kif)" "./a.kif ./b.kif ./old/a.kif"
    expect_equal "$(files_in pages)" "./a.html ./b.html ./index.html ./old/a.html"
    expect_contains "$(<out)" "games/a.csa: Black wins by resignation after 7 moves; Bob 三段: mean loss 5.4"
    expect_contains "$(<pages/index.html)" '<a href="./old/a.html">'
    by_oracle games/b.csa --html b.html --kif b.kifu >/dev/null
    cmp b.html pages/b.html
    iconv -f cp932 -t utf-8 kif/b.kif >mine.kifu
    expect_equal "$(node "$here/read_back.mjs" mine.kifu)" "$(node "$here/read_back.mjs" b.kifu)"
    expect_equal "$(by_oracle games/*.csa --json 2>notes | column file | xargs -n 1 | uniq -c | xargs)" \
        "7 games/a.csa 6 games/b.csa"
}

test_bad_files_are_passed_over() {
    write_games
    printf '%s\n' PI + +7776FU -7776XX >games/aa.csa
    expect_failure 1 "games/aa.csa:4: " by_oracle games --kif kif
    expect_failure 1 "passed over: 2" by_oracle missing.kif games
    expect_equal "$(files_in kif)" "./a.kif ./b.kif ./old/a.kif"
    expect_failure 1 "3 games in a row" by_stand_in --fault=crash games --depth 2
    expect_failure 1 "./absent" "$analyze" games --engine ./absent
}

test_a_second_run_does_what_is_left() {
    write_games
    local all
    all=$(searches_for games --kif kif --multipv 2)
    ((all >= 21))
    touch -t 200001010000 kif/a.kif
    cp kif/b.kif b.kif && rm kif/b.kif
    expect_equal "$(searches_for games --kif kif --html pages --multipv 2)" 0
    cmp b.kif kif/b.kif
    [[ kif/a.kif -ot games/a.csa ]]
    write_game games/c.csa x y 1
    expect_equal "$(searches_for games --multipv 2)" 2
    expect_equal "$(searches_for games --multipv 2 --fresh)" $((all + 2))
    expect_equal "$(searches_for games/c.csa --cache elsewhere)" 2
}

test_other_settings_and_damaged_files_are_searched_anew() {
    write_game games/c.csa x y 1
    mkdir net && echo 1 >net/nn.bin
    local flags
    for flags in "" "--nodes 9" "--option A=1" "--option EvalDir=net"; do
        # shellcheck disable=SC2086
        expect_equal "$(searches_for games $flags) $(searches_for games $flags)" "2 0"
    done
    echo 2 >net/nn.bin
    expect_equal "$(searches_for games --option EvalDir=net)" 2
    echo 'FV_SCALE 24' >net/eval_options.txt
    expect_equal "$(searches_for games --option EvalDir=net)" 2
    for flags in cache/tokin/analysis/*; do echo >>"$flags"; done
    expect_equal "$(searches_for games) $(searches_for games)" "2 0"
}

test_a_cache_that_cannot_be_made_costs_no_analysis() {
    write_games
    : >cache
    expect_equal "$(by_oracle games 2>notes | wc -l)" 3
    expect_contains "$(<notes)" "searches are not kept"
}

test_shards_add_up_to_the_whole() {
    write_games
    write_game games/a.txt x y 2
    by_tokin games --html whole --cache one >/dev/null 2>&1
    by_tokin games --html parts --shard 1/3 >first 2>/dev/null &
    by_tokin games --html parts --shard 2/3 >second 2>/dev/null
    wait $!
    by_tokin games --html parts --shard 3/3 >third 2>/dev/null
    expect_equal "$(wc -l <first) $(wc -l <second) $(wc -l <third)" "2 1 1"
    expect_equal "$(files_in parts)" "./a.html ./a~2.html ./b.html ./old/a.html"
    expect_contains "$(by_tokin games --html parts 2>&1)" "0 now, 4 earlier"
    diff -r whole parts
}

test_a_players_games_are_summed_up() {
    write_games
    local said
    said=$(by_oracle games --player BOB --mistakes bob.epd 2>notes | tr -s ' ')
    expect_contains "$said" $'Bob 三段, bob\n'
    expect_contains "$said" $'all 2 1-0-0 1-0-0\n'
    expect_contains "$said" $'mean loss 7.7 - - 7.7\ninaccuracies 1 0 0 1'
    expect_contains "$said" $'32.0 games/b.csa, move 6: P-5d, best: G6a-5b\n 15.5 games/a.csa, move 5'
    expect_contains "$(head -n 1 bob.epd)" ' w b 6 bm 6a5b; am 5c5d; id "games/b.csa, move 6";'
    expect_equal "$(by_tokin --suite bob.epd --json 2>notes | tail -n 1 | column tests)" 3
    expect_contains "$(by_oracle games --player lic --json 2>notes)" \
        '{"names":["alice"],"games":3,"black":{"won":0,"lost":1,"drawn":0,"unknown":0},"white":{"won":0,"lost":2,'
    expect_failure 1 "nobody is called 'carol'" by_oracle games --player carol
}

test_phases_openings_and_missed_mates() {
    mkdir games
    printf '%s\n' ': score mate 1 pv G*5b' 'G*9i: score cp -900 pv 5a4a' >scores.txt
    printf '%s\n' '[Sente "alice"]' '[SFEN "4k4/9/4P4/9/9/9/9/9/4K4 b G 81"]' 'G*9i' >games/mate.psn
    by_oracle games --player alice --json --mistakes out.epd >out 2>notes
    expect_contains "$(<out)" '"endgame":{"moves":1,"best":0,"mean_loss":18.20,'
    expect_contains "$(<out)" '"mistakes":[],"missed_mates":[{"file":"games/mate.psn","game":1,"ply":81,'
    expect_contains "$(<out.epd)" 'bm G*5b; am G*9i;'
    printf '%s\n' N+alice PI + +7776FU -3334FU +6766FU -8384FU +2868HI %TORYO >games/rook.csa
    expect_contains "$(by_stand_in "" games --depth 2 --player alice 2>notes | tr -s ' ')" \
        "ook 1 1-0-0 0-0-0"
}

test_names_stay_text() {
    write_game 'games/<b>"#?.csa' '<script>' '&' 7
    write_game games/index.csa x y 1
    by_oracle games --html pages --player '<script>' --mistakes out.epd >/dev/null 2>&1
    expect_equal "$(grep -c '<script>\|<b>' pages/index.html)" 0
    expect_contains "$(<pages/index.html)" 'href="./%3Cb%3E%22%23%3F.html"'
    expect_contains "$(by_tokin --suite out.epd --json 2>notes | column id)" "games/<b>'#?.csa, move 5"
    by_oracle games --html pages >/dev/null 2>&1
    expect_contains "$(<pages/index.html)" 'href="./index~2.html"'
}

test_inputs_are_never_written_over() {
    write_games
    expect_failure 2 "folder of its own" by_oracle games --kif games/
    expect_failure 2 "folder of its own" by_oracle games/*.csa --kif ./games
    expect_failure 1 "would overwrite" by_oracle games --player bob --mistakes games/b.csa
    mkdir out && cp "$game" games/z.kif && ln games/z.kif out/a.kif
    expect_failure 1 "would overwrite" by_oracle games --kif out
    cmp "$game" out/a.kif
    by_oracle games --kif games/out >/dev/null 2>&1
    expect_equal "$(by_oracle games --kif games/out 2>notes | wc -l)" 4
}

test_wrong_calls() {
    write_games
    expect_failure 2 "takes a folder" by_oracle games --kif all.kif
    expect_failure 2 "takes a folder" by_oracle games --html -
    expect_failure 2 "needs --player" by_oracle games --mistakes out.epd
    expect_failure 2 "do not go with --suite" by_oracle --suite x.epd --shard 1/2
}

run_tests "$@"

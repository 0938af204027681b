#!/usr/bin/env bash
# Interrupted matches, shards and merging.
# shellcheck source=tests/match/common.sh
source "$(dirname "$0")/common.sh"

match=(tokin-match -engine name=a -engine name=b "arg=--skill 60" -each cmd=stand-in nodes=1
    -openings file=book.sfen order=random -srand 1 --json)

count_games() {
    grep -c '^game' out/match.journal || true
}

has_games() {
    (($(count_games) >= $1))
}

# Every file's name and content, without what depends on the clock.
digest() {
    (cd "$1" && grep -Ev '^(T[0-9]|[$](START|END)_TIME)' game-*)
}

# expect_same_match FOLDER JSON: as the single run in whole/ and whole.json.
expect_same_match() {
    cmp "$2" whole.json
    cmp <(digest "$1") <(digest whole)
    cmp <(grep -h '^game' "$1"/*.journal | sort) <(grep '^game' whole/match.journal | sort)
}

test_a_match_that_is_stopped_again_and_again_ends_the_same() {
    write_book
    "${match[@]}" -rounds 20 -out whole >whole.json
    "${match[@]}" -out out >/dev/null
    local games signal
    for signal in KILL TERM KILL INT KILL; do
        games=$(count_games)
        # So many rounds that the match cannot end first. The last run counts only its own.
        "${match[@]}" -rounds 100000 -concurrency 3 -out out >partial.json 2>notes &
        eventually has_games $((games + 3))
        kill -s "$signal" $!
        wait $! 2>/dev/null && fail "an unfinished match succeeded"
        [[ $signal == KILL ]] || expect_contains "$(<notes)" "the same command resumes"
        [[ $signal == KILL ]] || expect_equal "$(jq .finished partial.json)" false
    done
    "${match[@]}" -rounds 20 -out out >out.json 2>/dev/null
    cmp out.json whole.json
    expect_equal "$(cut -d ' ' -f 1,2 out/match.journal | grep '^game' | sort | uniq -d)" ""
    cmp <(digest out | grep -E '^game-0000([0-3].|40)') <(digest whole)
}

test_a_game_whose_line_was_torn_is_played_again() {
    write_book
    "${match[@]}" -rounds 2 -out whole >whole.json
    cp -r whole out
    head -c -4 whole/match.journal >out/match.journal
    touch out/game-000004.csa.123.tmp out/game-000004-black.log
    "${match[@]}" -rounds 2 -out out >out.json 2>notes
    expect_contains "$(<notes)" "resuming: out has 3 of its games"
    expect_same_match out out.json
    expect_equal "$(ls out)" "$(ls whole)"
}

test_a_finished_match_plays_no_more_until_it_is_lengthened() {
    duel "" "" -maxmoves 2
    duel "" "" -maxmoves 2
    expect_equal "$(grep -cx usinewgame a.log)" 2
    duel "" "" -maxmoves 2 -rounds 2
    expect_equal "$(grep -cx usinewgame a.log)" 4
    expect_result .games 4
}

test_another_match_s_folder_is_refused_and_left_alone() {
    write_book
    "${match[@]}" -out out >/dev/null
    cp -r out before
    expect_failure 1 "'setting engine 1 nodes=1' in place of 'setting engine 1 nodes=2'" \
        "${match[@]}" -each nodes=2 -out out
    echo startpos >>book.sfen
    expect_failure 1 "this is another match" "${match[@]}" -out out -shard 1/2
    diff -r out before
    "${match[@]}" -out other >/dev/null
    expect_failure 1 "other/match.journal: this is another match" tokin-match merge out other
}

test_a_new_build_of_an_engine_is_pointed_out() {
    printf '#!/bin/sh\nexec stand-in\n' >engine
    chmod +x engine
    duel "" "" -each cmd=./engine -maxmoves 2
    echo "# improved" >>engine
    duel "" "" -each cmd=./engine -maxmoves 2
    expect_contains "$(<notes)" "games by another build of a"
}

test_two_runs_cannot_share_a_journal() {
    local stuck=(tokin-match -engine -engine -each cmd=stand-in nodes=1 "arg=--fault hang" -out out)
    "${stuck[@]}" >/dev/null 2>&1 &
    eventually test -s out/match.journal
    expect_failure 1 "another tokin-match is at work" "${stuck[@]}"
    kill -s KILL $!
    wait $! 2>/dev/null || true
}

test_a_suspended_runner_charges_no_engine_for_it() {
    tokin-match -engine "arg=--log a.log --fault hang --once done" -engine \
        -each cmd=stand-in byoyomi=2000 -maxmoves 2 --json >result.json &
    eventually test -e "done"
    kill -s STOP $!
    kill -s CONT $!
    wait $!
    expect_result '[.draws, .games]' '[2,2]'
}

test_shards_run_by_parallel_merge_into_the_single_run() {
    command -v parallel >/dev/null || skip "GNU parallel is not installed"
    write_book
    local real=(tokin-match -engine name=new nodes=400 -engine name=old nodes=100 -each cmd=tokin
        option.USI_Hash=1 -openings file=book.sfen seed=3 -rounds 4 -maxmoves 120 --json)
    "${real[@]}" -out whole >whole.json
    HOME=$PWD parallel --quote "${real[@]}" -shard {}/3 -out part{} ::: 1 2 3 >/dev/null
    tokin-match merge part3 part1 part2 part1 -out merged --json >merged.json
    expect_same_match merged merged.json
    expect_replay 8 merged
}

test_shards_may_share_a_folder_and_leave_the_sprt_to_merge() {
    write_book
    local test=("${match[@]}" -rounds 12 -sprt elo0=-200 elo1=100)
    "${test[@]}" -out whole >whole.json
    "${test[@]}" -shard 1/2 -out out >result.json &
    "${test[@]}" -shard 2/2 -out out >/dev/null
    wait $!
    expect_result '[.games, .sprt]' '[12,null]'
    tokin-match merge out --json >result.json
    expect_result .sprt "$(jq -c .sprt whole.json)"
    expect_result .sprt.accepted '"H1"'
}

test_a_missing_shard_is_reported_and_can_be_made_up() {
    write_book
    "${match[@]}" -rounds 3 -out whole >whole.json
    "${match[@]}" -rounds 3 -shard 2/2 -out part >/dev/null
    tokin-match merge part -out out >report 2>notes
    expect_contains "$(<report)" "Unfinished: 2 of 6 games"
    expect_contains "$(<notes)" "is a shard missing"
    "${match[@]}" -rounds 3 -out out >out.json 2>/dev/null
    tokin-match merge part -out out >/dev/null
    expect_same_match out out.json
    mkdir empty
    expect_failure 1 "empty: holds no match" tokin-match merge part empty
}

test_the_journal_of_version_1_opens_and_resumes() {
    local sample=$TOKIN_SOURCE/tests/match/samples/version-1.journal
    mkdir out
    cp "$sample" out/match.journal
    tokin-match merge out --json >result.json 2>/dev/null
    expect_result '[.wins, .losses, .draws, .pentanomial, .sprt.pairs, .engines[1].forfeits]' \
        '[3,1,1,[0,0,0,1,1],2,{"crash":1}]'
    write_book
    tokin-match -engine name=a option.MultiPV=2 tc=40/60,60+1 ponder \
        -engine name=b "arg=--skill 60" st=60 restart=on -each cmd=stand-in nodes=1 \
        -openings file=book.sfen seed=5 start=2 -resign movecount=3 score=900 \
        -draw movecount=8 score=0 -rounds 3 -out out --json >result.json 2>/dev/null
    expect_result '[.wins, .losses, .draws]' '[3,1,2]'
}

test_a_journal_of_version_1_without_openings_goes_on_from_the_start() {
    mkdir out
    cp "$TOKIN_SOURCE/tests/match/samples/version-1-startpos.journal" out/match.journal
    duel "" "" -rounds 2
    expect_result .games 4
    expect_equal "$(grep -A1 -m1 usinewgame a.log | tail -n 1)" "position startpos"
}

test_the_journal_of_version_2_opens() {
    mkdir out
    cp "$TOKIN_SOURCE/tests/match/samples/version-2.journal" out/match.journal
    tokin-match merge out --json >result.json
    expect_result '[.wins, .losses, .seed, [.engines[].mean_move_ms]]' '[2,0,7,[900,250]]'
}

test_each_match_draws_a_seed_and_keeps_it() {
    write_book
    local shuffled=(-openings file=book.sfen order=random -maxmoves 4) seed seeding=()
    duel "" "" "${shuffled[@]}"
    seed=$(jq .seed result.json)
    expect_contains "$(<notes)" "seed=$seed"
    duel "" "" "${shuffled[@]}" -rounds 9
    expect_result '[.seed, .games, .repeated_games]' "[$seed,18,0]"
    start_afresh
    duel "" "" "${shuffled[@]}"
    expect_result ".seed != $seed" true
}

test_shards_agree_without_a_seed() {
    local shard seeding=()
    for shard in 1 2; do
        duel "" "" -rounds 4 -maxmoves 100 -shard $shard/2 -out part$shard
    done
    tokin-match merge part1 part2 -out out --json >result.json
    expect_result '[.games, .repeated_games]' '[8,0]'
    cmp {part1,out}/book-openings.sfen
}

test_a_match_keeps_the_openings_that_it_took_from_the_book() {
    duel "" "" -maxmoves 100
    duel "" "" -maxmoves 100 -rounds 2
    expect_result .games 4
    sed -i 1d out/book-openings.sfen
    expect_failure 1 "it has 'setting openings count=" tokin-match -engine name=a "arg=--log a.log " \
        -engine name=b "arg=--log b.log " -each cmd=stand-in nodes=1 -out out -maxmoves 100
}

test_games_that_no_journal_lists_are_not_overwritten() {
    duel "" "" -maxmoves 2
    mkdir mine
    cp out/game-000001.csa mine
    expect_failure 1 "mine: holds game-000001.csa but no journal" "${match[@]}" -out mine \
        -openings file=mine/game-000001.csa plies=1
    expect_failure 1 "but no journal" tokin-match merge out -out mine
    expect_equal "$(ls mine)" game-000001.csa
}

test_a_damaged_journal_is_named_with_its_line() {
    mkdir out
    sed 's/^game 2 0-1/game 2 2-0/' "$TOKIN_SOURCE/tests/match/samples/version-1.journal" >out/a.journal
    expect_failure 1 "out/a.journal:19: cannot understand 'game 2 2-0" tokin-match merge out
    echo "tokin-match-journal 3" >out/a.journal
    expect_failure 1 "needs a newer tokin-match" tokin-match merge out
}

run_tests "$@"

#!/usr/bin/env bash
# Settings, rules, records and reports, as a user meets them.
# shellcheck source=tests/match/common.sh
source "$(dirname "$0")/common.sh"

# expect_go "A'S SETTINGS" "EACH'S SETTINGS" FIRST_GO_LINE
expect_go() {
    local own each
    read -ra own <<<"$1"
    read -ra each <<<"$2"
    rm -f a.log
    tokin-match -engine "arg=--log a.log" "${own[@]}" -engine nodes=1 \
        -each cmd=stand-in timemargin=60s "${each[@]}" -maxmoves 1 >/dev/null
    expect_equal "$(grep '^go' a.log)" "$3"
}

test_only_the_go_fields_asked_for_are_sent() {
    expect_go "" "nodes=500" "go nodes 500"
    expect_go "depth=3" "st=0.25" "go movetime 250 depth 3"
    expect_go "" "byoyomi=1000" "go btime 0 wtime 0 byoyomi 1000"
    expect_go "" "tc=1:00" "go btime 60000 wtime 60000"
    expect_go "" "tc=10+0.1" "go btime 10000 wtime 10000 binc 100 winc 100"
    expect_go "" "tc=40/60,10+1" "go btime 60000 wtime 60000 movestogo 40"
    expect_go "tc=N=7" "tc=movetime=2" "go movetime 2000 nodes 7"
}

test_an_engine_s_own_time_prevails_and_gives_odds() {
    expect_go "tc=5+1" "tc=10+2" "go btime 5000 wtime 10000 binc 1000 winc 2000"
    expect_go "tc=5" "tc=10,2" "go btime 5000 wtime 10000"
    expect_go "tc=5" "byoyomi=300" "go btime 5000 wtime 0 byoyomi 300"
    expect_go "st=1" "byoyomi=300" "go movetime 1000"
    expect_go "byoyomi=300 nodes=0" "tc=10+2 nodes=9" "go btime 0 wtime 10000 byoyomi 300"
}

test_engines_get_their_options_folder_and_the_rules() {
    mkdir home
    duel "" "" -each dir=home option.multipv=2 "option.Book File=my book.db" option.Typo=1 \
        -rule 24 -maxmoves 2
    expect_equal "$(grep -v '^position\|^go' home/a.log | paste -sd '|')" "$(printf '%s|' usi \
        'setoption name MultiPV value 2' 'setoption name Book File value my book.db' \
        'setoption name Typo value 1' isready 'setoption name EnteringKingRule value CSARule24' \
        isready usinewgame 'gameover draw' isready usinewgame 'gameover draw')quit"
    expect_contains "$(<notes)" "a declares no option 'Typo'"
}

# write_engine PATH OPTION_LINE...: a script that tells how it was started, and logs to talk.
write_engine() {
    mkdir -p "$(dirname "$1")"
    {
        # shellcheck disable=SC2016
        printf '#!/bin/sh\necho "$0 in $(pwd -P)" >"%s/started"\n' "$PWD"
        printf 'echo "option name %s"\n' "${@:2}"
        printf 'exec stand-in --log "%s/talk"\n' "$PWD"
    } >"$1"
    chmod +x "$1"
}

# expect_options "A'S SETTINGS" EXPECTED: what the engine is told, as NAME=VALUE between blanks.
expect_options() {
    local own
    read -ra own <<<"$1"
    rm -f talk
    tokin-match -engine "${own[@]}" -engine cmd=stand-in -each nodes=1 -maxmoves 2 >/dev/null
    expect_equal "$(sed -n 's/^setoption name \(.*\) value /\1=/p' talk | paste -sd ' ')" "$2"
}

test_an_engine_starts_in_its_own_folder_and_typed_paths_hold() {
    local here
    here=$(pwd -P)
    write_engine eng/e {EvalDir,Model,Style}" type string default x" \
        {LearnFile,BookFile}" type filename default x"
    mkdir eval eng/eval nets fast
    touch m.onnx
    expect_options "cmd=eng/e option.EvalDir=nets option.Model=m.onnx option.LearnFile=new" \
        "EvalDir=$here/nets Model=$here/m.onnx LearnFile=$here/new"
    expect_equal "$(<started)" "$here/eng/e in $here/eng"
    expect_options "cmd=eng/e option.EvalDir=eval option.Style=fast option.BookFile=no_book" \
        "EvalDir=eval Style=fast BookFile=no_book"
    expect_options "cmd=eng/e dir=eng option.EvalDir=nets option.LearnFile=new" \
        "EvalDir=$here/nets LearnFile=new"
    expect_options "cmd=eng/e arg=m.onnx option.EvalDir=nets" EvalDir=nets
    expect_equal "$(<started)" "$here/eng/e in $here"
}

test_an_engine_s_first_argument_leads_to_it_from_any_folder() {
    mkdir eng
    cp "$(command -v bash)" eng/sh
    # shellcheck disable=SC2016
    tokin-match -engine cmd=eng/sh dir=eng 'arg=-c '\''test -x "$0" && exec stand-in'\' \
        -engine cmd=stand-in -each nodes=1 -maxmoves 2 >/dev/null
}

test_margins_for_a_network_are_lowered_unless_the_user_sets_them() {
    local spin="type spin default"
    write_engine yo "NetworkDelay $spin 120 min 0 max 9999" "NetworkDelay2 $spin 1120 min 0 max 9999" \
        "MinimumThinkingTime $spin 2000 min 1000 max 9999" "RoundUpToFullSecond type check default true"
    local rest="MinimumThinkingTime=1000 RoundUpToFullSecond=false NetworkDelay=0"
    expect_options "cmd=./yo byoyomi=900" "NetworkDelay2=120 $rest NetworkDelay2=90"
    expect_options "cmd=./yo byoyomi=900 option.NetworkDelay2=500" "NetworkDelay2=500 $rest"
    write_engine dl "Time_Margin $spin 1000 min 0 max 9999" "Draw_Ply $spin 0 min 0 max 999" \
        "NetworkDelay $spin 120 min 0 max 9999"
    expect_options "cmd=./dl tc=60" "Time_Margin=120 Draw_Ply=2"
}

test_a_timed_match_shows_each_side_s_time() {
    duel "--think 30" "" -each tc=60 -maxmoves 4
    expect_result '[.engines[].mean_move_ms] | [.[0] >= 30, .[1] >= 0]' '[true,true]'
    tokin-match merge out | grep -A1 '^Mean time a move' | grep -Eq '^  a +[0-9]{2,} ms$'
}

test_openings_come_from_the_book_unless_others_are_given() {
    duel "" "" -rounds 5 -maxmoves 100
    expect_result '[.games, .repeated_games]' '[10,0]'
    (($(sort -u out/book-openings.sfen | wc -l) >= 200))
    start_afresh
    duel "" "" -rounds 5 -maxmoves 100 -openings handicap=rook
    expect_result .repeated_games 0
    start_afresh
    duel "" "" -maxmoves 100 -openings plies=0
    expect_contains "$(first_positions a.log)" "startpos|"
}

test_games_can_be_printed_and_read_as_openings() {
    write_book
    local two=(tokin-match -engine "arg=--log a.log" -engine -each cmd=stand-in nodes=1 -maxmoves 4)
    "${two[@]}" -openings file=book.sfen -out - >games.csa 2>report
    expect_contains "$(<report)" "move limit"
    expect_equal "$(grep -c '^/$' games.csa) $(grep -c '^%' games.csa)" "1 2"
    start_afresh
    "${two[@]}" -openings file=games.csa plies=2 -out out >/dev/null
    expect_contains "$(first_positions a.log)" "startpos moves 1g1f 1c1d|"
    expect_equal "$(tokin-match merge out -out - 2>/dev/null)" "$(cat out/*1.csa <(echo /) out/*2.csa)"
    expect_failure 2 "named like a record" "${two[@]}" -out games.kif
    [[ ! -e - ]]
}

test_restart_gives_each_game_a_new_process() {
    duel "" "" -each restart=on -rounds 2 -maxmoves 2
    expect_equal "$(grep -cx usi a.log)" 4
}

test_pondering_changes_no_move() {
    write_book
    duel "" "--skill 70" -openings file=book.sfen -rounds 3
    mv result.json plain.json
    start_afresh
    duel "" "--skill 70" -openings file=book.sfen -rounds 3 -each ponder
    cmp result.json plain.json
    for line in ponderhit stop 'go ponder nodes 1' 'setoption name USI_Ponder value true'; do
        grep -qx "$line" a.log
    done
}

first_positions() {
    grep -h -A1 '^usinewgame' "$1" | sed -n 's/^position //p' | paste -sd '|'
}

test_a_round_plays_one_opening_in_both_colours() {
    printf '\xef\xbb\xbfMy book\r\n\r\nstartpos moves 7g7f 3c3d\r\nstartpos moves 2g2f 8c8d 2f2e' >book
    duel "" "" -openings file=- start=2 plies=2 -rounds 3 -maxmoves 3 <book
    local expected="startpos moves 2g2f 8c8d|startpos moves 7g7f 3c3d|startpos moves 2g2f 8c8d"
    expect_equal "$(first_positions a.log)" "$expected"
    expect_equal "$(first_positions b.log)" "$expected"
    expect_result .repeated_games 2
}

test_a_seed_fixes_the_order_of_openings() {
    write_book
    local seed orders=()
    for seed in "seed=7" "order=random -srand 7" "seed=8"; do
        start_afresh
        read -ra seed <<<"$seed"
        duel "" "" -rounds 20 -maxmoves 3 -openings file=book.sfen "${seed[@]}"
        orders+=("$(first_positions a.log)")
        expect_result .repeated_games 0
    done
    expect_equal "${orders[0]}" "${orders[1]}"
    [[ ${orders[0]} != "${orders[2]}" ]]
}

test_white_moves_first_in_a_handicap_game() {
    duel "" "--seed 1" -openings handicap=2-piece
    expect_contains "$(<out/game-000001.csa)" $'PI82HI22KA\n-\n-'
    expect_contains "$(first_positions b.log)" "sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/"
    expect_replay 2
}

# expect_ending OPENING MOVES ENDING BLACK_WINS-WHITE_WINS [FLAG...]
expect_ending() {
    start_afresh
    echo "$1" >book
    duel "--moves '$2'" "--moves '$2'" -openings file=book "${@:5}"
    expect_result .endings "{\"$3\":2}"
    expect_result '[.black_wins, .white_wins]' "[${4/-/,}]"
    expect_replay 2
}

test_every_ending_is_judged_and_recorded() {
    local shuffle="2h3h 8b7b 3h2h 7b8b" checks="2c1c 1a2a 1c2c 2a1a"
    local entered="+R+B2K4/+P+P+P+P+P+P+P+P1/9/9/9/9/9/9/4k4 b"
    expect_ending startpos "7g7f resign" resignation 2-0
    expect_ending startpos "$shuffle $shuffle $shuffle" repetition 0-0
    expect_ending startpos "" "move limit" 0-0 -maxmoves 7
    expect_ending "8k/9/7R1/9/9/9/9/9/K8 b - 1" "$checks $checks $checks" "perpetual check" 0-2
    expect_ending "8k/9/6R2/9/9/9/9/9/K8 b - 1" "3c1c 1a2a 1c2c 2a1a $checks $checks 2c1c" \
        "perpetual check" 0-2
    expect_ending "8k/9/7+R1/9/9/9/9/9/K8 b P 1" 9i9h "no legal move" 2-0
    expect_ending "8k/9/7+R1/9/9/9/9/9/K8 b P 1" "P*1b" "illegal move" 0-2
    expect_ending "$entered 10P 1" win declaration 2-0
    expect_ending "$entered 10P 1" win declaration 0-0 -rule 24
    expect_ending "$entered 9P 1" win "false declaration" 0-2
    expect_ending "9/4K4/9/9/9/9/9/9/k8 b - 1" 5b5a "try rule" 2-0 -rule try
}

test_positions_that_other_referees_misjudge() {
    expect_ending "8k/9/7+R1/9/9/9/9/9/9 b P 1" "P*1b" "illegal move" 0-2
    expect_ending "ln1g3+Rl/1ks4s1/pp1gppbpp/2p3N2/9/5P1P1/PPPP1S1bP/2K1R1G2/LNSG3NL w 4p 42" \
        2g5d+ "move limit" 0-0 -maxmoves 42
    expect_ending "8k/R7s/g5N2/1R7/8L/4+b4/9/9/9 b b3g3s3n3l18p 1" "1e1b 5f1b 8d8a+ resign" \
        resignation 2-0
    expect_ending "+R8/2+NK1+R+P+P1/+P+PPS+P4/6g+b1/7p1/3g5/3+b1g+p1+p/5p3/5k+p2 b G3S3N3L7Pl 1" \
        win declaration 2-0
}

test_scores_can_end_a_game() {
    duel "--score -800" "--score 800" -resign movecount=3 score=800 twosided=true
    expect_result '[.losses, .plies, .endings.adjudication]' '[2,11,2]'
    expect_replay 2
    start_afresh
    duel "--score 5" "" -draw movenumber=6 movecount=4 score=5
    expect_result '[.draws, .plies, .endings.adjudication]' '[2,12,2]'
    expect_replay 2
}

test_a_record_has_times_scores_and_lines() {
    duel "--score 40" "--score 25 --think 20" -each tc=60+1 -maxmoves 2 -event "Spring cup"
    local record
    record=$(<out/game-000001.csa)
    expect_contains "$record" $'N+a\nN-b\n$EVENT:Spring cup\n'
    expect_contains "$record" $'$TIME:60+0+1\n'
    # Scores are from Black's side, and a line starts with the answer to the move.
    grep -Eqx "'\*\* 40 -[0-9]{4}[A-Z]{2} #100" <<<"$record"
    grep -Eqx "'\*\* -25 \+[0-9]{4}[A-Z]{2} #100" <<<"$record"
    grep -A1 '^-[0-9]' <<<"$record" | awk '/^T/ { exit !(substr($0, 2) + 0 >= 0.02) }'
    expect_equal "$(grep -c '^T' <<<"$record")" 2
}

field=(-engine name=weak "arg=--skill 0" -engine name=fair "arg=--skill 50" -engine name=good
    -each cmd=stand-in nodes=1 -openings file=book.sfen -concurrency 3)

test_a_round_robin_ranks_the_field() {
    write_book
    tokin-match "${field[@]}" -rounds 8 -out out >report
    expect_equal "$(awk 'NR >= 2 && NR <= 4 { print $2, $5 }' report | paste -sd ' ')" \
        "good 32 fair 32 weak 32"
    grep -Eq '^ 1 good +\. +[0-9]+-[0-9]+-[0-9]+ +[0-9]+-[0-9]+-[0-9]+$' report
    expect_contains "$(<report)" $'How games ended\n  checkmate'
    expect_replay 48
}

test_in_a_gauntlet_only_the_first_meets_everyone() {
    write_book
    tokin-match "${field[@]}" -engine -engine -tournament gauntlet -maxmoves 4 --json >result.json
    expect_result '[.games, .total_games, [.engines[].games]]' '[8,8,[8,2,2,2,2]]'
    expect_result '[.engines[3:][].name]' '["Stand-in","Stand-in #5"]'
}

test_an_sprt_stops_when_it_is_decided() {
    write_book
    duel "" "--skill 0" -openings file=book.sfen -sprt elo0=0 elo1=100 -concurrency 2
    expect_result '[.sprt.accepted, .sprt.llr > 2.94, .finished, .elo > .error]' '["H1",true,true,true]'
    start_afresh
    duel "--skill 0" "" -openings file=book.sfen -sprt elo0=0 elo1=100 model=logistic
    expect_result '[.sprt.accepted, .games == 2 * .sprt.pairs]' '["H0",true]'
}

test_a_name_stays_text() {
    duel "" "" -engine $'arg=--name \x82\xc6\x8b\xe0' -engine 'name=","x":<%s>' -maxmoves 1
    expect_result '[.engines[2:][].name]' '["と金","\",\"x\":<%s>"]'
    expect_replay 12
}

test_a_terminal_gets_a_live_table_and_a_bar() {
    command -v script >/dev/null || skip "there is no script(1) to make a terminal"
    script -qec "tokin-match -engine -engine -each cmd=stand-in nodes=1 'arg=--think 100' \
        -maxmoves 2 -rounds 2 >report" /dev/null </dev/null >screen
    expect_contains "$(<screen)" " 1 Stand-in"
    expect_contains "$(<screen)" "Games ["
    expect_contains "$(<screen)" $'\e[3A'
    ! grep -q $'\e' report
}

test_wrong_calls_are_refused() {
    local two=(tokin-match -engine -engine -each cmd=stand-in)
    expect_failure 2 "at least two engines" tokin-match -engine nodes=1
    expect_failure 2 "engine 1 needs a limit" "${two[@]}"
    expect_failure 2 "unknown setting 'node'" "${two[@]}" node=1
    expect_failure 2 "'10+' is not a time control" "${two[@]}" tc=10+
    expect_failure 2 "no byoyomi with an increment" "${two[@]}" tc=10+1 byoyomi=5
    expect_failure 2 "st= cannot go with" "${two[@]}" tc=10 st=1
    expect_failure 2 "control character" "${two[@]}" nodes=1 $'option.X=1\nquit'
    expect_failure 2 "unknown flag '-round'" "${two[@]}" nodes=1 -round 5
    expect_failure 2 "-rounds takes a whole number" "${two[@]}" nodes=1 -rounds -5
    expect_failure 2 "elo0= below elo1=" "${two[@]}" nodes=1 -sprt elo0=5 elo1=0
    expect_failure 2 "just two engines" "${two[@]}" nodes=1 -engine -sprt elo0=0 elo1=5
    expect_failure 2 "needs -rounds" "${two[@]}" nodes=1 -sprt elo0=0 elo1=5 -shard 1/2 -out out
    expect_failure 2 "I from 1 to N" "${two[@]}" nodes=1 -shard 0/2
    expect_contains "$(tokin-match --help)$(tokin-match merge --help)" "Example:"
    expect_contains "$(tokin-match --version)" "tokin-match "
}

test_bad_input_stops_the_match_before_its_first_game() {
    local two=(tokin-match -out out -engine cmd=stand-in -each nodes=1 -engine cmd=stand-in)
    expect_failure 1 "engine 2: ./gone: cannot start" "${two[@]}" cmd=./gone
    expect_failure 1 "MultiPV takes a whole number from 1 to 600" "${two[@]}" option.MultiPV=0
    expect_failure 1 "crashed: it exited with status 3" "${two[@]}" "arg=--fault crash --on usi"
    printf 'startpos\nstartpos moves 7g7e\n' >book
    expect_failure 1 "book:2: move 1" "${two[@]}" -openings file=book
    printf 'startpos\n8k/8G/8P/9/9/9/9/9/K8 w - 1\n' >book
    expect_failure 1 "book:2: this opening has already ended" "${two[@]}" -openings file=book
    [[ ! -e out ]]
}

test_tokin_plays_fairy_stockfish() {
    [[ -x /usr/games/fairy-stockfish ]] || skip "Fairy-Stockfish is not installed"
    tokin-match -engine cmd=tokin -engine cmd=/usr/games/fairy-stockfish -each nodes=300 \
        -maxmoves 200 "${seeding[@]}" -out out --json >result.json
    expect_result '[.games, .plies > 40, [.engines[].forfeits]]' '[2,true,[{},{}]]'
    expect_replay 2
}

run_tests "$@"

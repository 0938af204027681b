#!/usr/bin/env bash
# tokin-train as its users call it.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

train=$TOKIN_BUILD/bin/tokin-train
samples=$TOKIN_SOURCE/tests/train/samples

selfplay() {
    "$train" selfplay --nodes 50 --threads 1 "$@"
}

field() {
    grep -o "\"$1\":[^,}]*" | cut -d: -f2
}

test_selfplay_depends_only_on_its_seed() {
    selfplay --games 3 --out a
    selfplay --games 3 --out b
    selfplay --games 3 --out c --seed 2
    cmp a b
    if cmp -s <(tail -c +17 a) <(tail -c +17 c); then fail "the seed changed nothing"; fi
}

test_a_run_cut_off_in_mid_game_resumes_to_the_same_file() {
    selfplay --games 4 --out whole
    head -c -20 whole >resumed
    expect_failure 1 "record 4: truncated" "$train" info resumed
    expect_equal "$(selfplay --games 4 --out resumed --json | field new_games)" 1
    cmp whole resumed
    expect_failure 1 "other settings" selfplay --games 4 --out resumed --seed 2
    cmp whole resumed
}

test_shards_and_threads_play_the_same_games() {
    local whole
    whole=$(selfplay --games 5 --threads 3 --out whole --json | field new_positions)
    expect_equal "$whole" $(($(selfplay --games 5 --shard 1/2 --out 1 --json | field new_positions) +
        $(selfplay --games 5 --shard 2/2 --out 2 --json | field new_positions)))
}

test_games_start_where_a_king_has_entered() {
    printf '%s\n' 'startpos moves 7g7f' 'sfen k8/9/9/8K/9/9/9/9/9 b G 1 moves 1d1c 9a9b' >list
    selfplay --games 12 --openings list --random-plies 0 --handicaps 0 --entered 1 --out games
    expect_equal "$(grep -aoE '([1-9a-zA-Z]+/){8}[1-9a-zA-Z]+ [bw]' games | grep -c '/8K/9/9/9/9/9/9 ')" 12
    # A list without such a game is still of use.
    head -n 1 list >short
    selfplay --games 1 --openings short --handicaps 0 --entered 1 --out plain
    grep -aq lnsgkgsnl plain
}

test_rescore_labels_a_game_list() {
    printf 'Two games\r\nstartpos moves 7g7f 3c3d 8h2b+\t1-0\r\nstartpos moves 2g2f\t0-1\r\n' |
        "$train" rescore - --nodes 50 --threads 2 --out scored
    expect_equal "$("$train" info scored | sed -n 1p)" \
        "training data: 2 games, 4 positions, 4 with scores; Black won 1, White 1, 0 drawn"
}

test_fit_learns_weights_that_the_engine_loads() {
    local losses
    mapfile -t losses < <("$train" fit "$samples/data-1.games" --lanes 32 --epochs 6 --batch 16 \
        --threads 2 --out mine.bin --json | field loss)
    awk "BEGIN { exit !(${losses[5]} < ${losses[0]} / 2) }" || fail "the loss went ${losses[*]}"
    expect_equal "$(ls)" mine.bin
    expect_contains "$(printf 'setoption name EvalFile value mine.bin\nbench 1\n' |
        "$TOKIN_BUILD/bin/tokin")" "Tokin 32x2"
}

distil() {
    "$train" distil --teacher "$TOKIN_SOURCE/eval/psq.bin" --lanes 128 --hidden 16,16 --nodes 30 \
        --weights "$TOKIN_SOURCE/eval/psq.bin" --keep 0.5 --batch 1024 --memory 1 --threads 1 --json "$@"
}

test_distil_learns_from_teachers_of_any_format_and_its_shards_join() {
    local before losses
    "${TOKIN_NATIVE:-$TOKIN_BUILD}/tests/eval/make-network" kp_32x2_8_8 1 nn.bin
    mapfile -t losses < <(distil --teacher . --shares 9,1 --positions 60000 --shard 1/2 --out 1.bin |
        field loss)
    before=$(distil --teacher . --shares 9,1 --positions 9000 --rate 0 --out 0.bin | field loss)
    awk "BEGIN { exit !(${losses[-1]} < $before * 0.8) }" || fail "$before became ${losses[*]}"
    distil --teacher . --shares 9,1 --positions 60000 --shard 2/2 --out 2.bin >second
    expect_equal "$(field positions <second | tail -n 1)" 30720
    distil --init 1.bin --init 2.bin --positions 1 --rate 0 --out joined.bin
    expect_equal "$(cksum 1.bin 2.bin joined.bin | cut -d' ' -f1 | sort -u | wc -l)" 3
    expect_contains "$(printf 'setoption name EvalFile value joined.bin\nbench 1\n' |
        "$TOKIN_BUILD/bin/tokin")" "Tokin 128-16-16"
    expect_failure 1 "cannot be trained further" distil --init nn.bin --positions 1 --out x.bin
    expect_failure 1 "--shares needs" distil --shares 1,2 --positions 1 --out x.bin
    expect_failure 2 "would overwrite" distil --teacher 1.bin --positions 1 --out 1.bin
}

test_tune_resumes_and_gives_numbers_that_the_engine_takes() {
    # With fewer nodes both settings often play the same game, and a tied pair moves nothing.
    local tune=("$train" tune --nodes 400 --threads 2 --rate 1 --fixed razor_margin --json) margin
    "${tune[@]}" --pairs 1 --rate 0 --out unmoved >before
    "${tune[@]}" --pairs 3 --out tuned >/dev/null
    "${tune[@]}" --pairs 12 --out tuned >after
    expect_equal "$(field pairs <after)" 12
    expect_equal "$(field razor_margin <after)" "$(field razor_margin <before)"
    if cmp -s <(tail -n +2 unmoved) <(tail -n +2 tuned); then fail "no number moved"; fi
    margin=$(field probcut_margin <after)
    expect_equal "$(printf 'setoption name Tune.probcut_margin value %s\nisready\n' "$margin" |
        "$TOKIN_BUILD/bin/tokin")" readyok
}

test_a_tuning_file_may_be_edited_by_hand() {
    printf '\xef\xbb\xbf# mine\r\n\r\ntokin-tune-1 5\r\nrazor_margin 777\r\nretired 1\r\n' >mine
    expect_equal "$("$train" tune --pairs 5 --out mine --json | field razor_margin)" 777
    printf 'tokin-tune-1 5\nrazor_margin many\n' >bad
    expect_failure 1 "bad:2: expected a number" "$train" tune --pairs 1 --out bad
    echo notes >notes
    expect_failure 1 "notes:1: not a tuning file" "$train" tune --pairs 1 --out notes
    expect_equal "$(cat notes)" notes
    : >empty
    expect_failure 1 "empty: not a tuning file: it is empty" "$train" tune --pairs 1 --out empty
    expect_failure 2 "no number called 'x'" "$train" tune --pairs 1 --out mine --fixed x
}

test_info_prints_boards_of_values_and_the_lanes_in_use() {
    "$train" fit "$samples/data-1.games" --lanes 0 --epochs 1 --rate 0 --out material.bin
    "$train" info material.bin >described
    expect_contains "$(grep -A 11 '^gold' described)" "   540   540  i"$'\n'"in hand, each copy: 540 540"
    expect_equal "$("$train" info --json - <material.bin | field lanes)" 0
    "$train" fit "$samples/data-1.games" --lanes 32 --epochs 1 --rate 0 --out narrow.bin
    "$train" fit "$samples/data-1.games" --init narrow.bin --lanes 64 --epochs 1 --rate 0 --out wide.bin
    expect_contains "$("$train" info wide.bin)" "64 lanes (32 in use)"
}

test_the_kept_samples_of_format_1_still_open() {
    expect_equal "$("$train" info "$samples/data-1.games" | sed -n 1p)" \
        "training data: 8 games, 859 positions, 859 with scores; Black won 5, White 3, 0 drawn"
    cp "$samples/checkpoint-1" resumed.bin.checkpoint
    expect_equal "$("$train" fit "$samples/data-1.games" --lanes 0 --epochs 20 --out resumed.bin \
        --json | field epoch | sed -n 1p)" 3
    cp "$samples/search-1.tune" kept.tune
    expect_equal "$("$train" tune --pairs 1 --out kept.tune --json | field razor_margin)" 496
    "$train" tune --pairs 5 --nodes 50 --rate 0 --out kept.tune >/dev/null
    expect_equal "$(grep -vxFf kept.tune "$samples/search-1.tune")" "tokin-tune-1 4"
}

test_bad_files_and_calls_are_named() {
    cp "$samples/data-1.games" damaged
    printf '?' | dd of=damaged bs=1 seek=40 conv=notrunc status=none
    expect_failure 1 "damaged: record 1: damaged: the checksum" "$train" fit damaged --out w
    expect_failure 1 "holds weights" "$train" fit "$TOKIN_SOURCE/eval/psq.bin" --out w
    printf 'short' >short.psv
    expect_failure 1 "short.psv: truncated" "$train" fit short.psv --out w
    head -c 80 /dev/zero >zeros.psv
    expect_failure 1 "not a PackedSfenValue" "$train" fit zeros.psv --out w
    echo "startpos moves 7g7e" >list
    expect_failure 1 "list:1: move 1" selfplay --games 1 --openings list --out games
    expect_failure 1 "not a Tokin training data file" selfplay --games 1 --out list
    expect_failure 2 "would overwrite" "$train" fit list --out ./list
    expect_failure 2 "multiple of 32" "$train" fit list --lanes 40 --out w
    expect_failure 2 "--shard takes I/N" selfplay --games 1 --out games --shard 3/2
    expect_failure 2 "unknown flag '--gmes'" selfplay --gmes 1
    expect_failure 2 "unknown command" "$train" play
}

test_an_error_does_not_pass_a_files_control_characters_on() {
    printf 'startpos moves \033[2J\n' >list
    expect_failure 1 "move 1: ' [2J' is not a USI move" "$train" fit list --out w
}

run_tests "$@"

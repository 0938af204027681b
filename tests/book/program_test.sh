#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
book=$TOKIN_BUILD/bin/tokin-book

# moves BOOK FIELD [MOVE...]: each book move after those from the start, with that field.
moves() {
    "$book" probe "$1" startpos moves "${@:3}" --json | jq -r ".move + \":\" + (.$2 | tostring)" | xargs
}

write_text_book() {
    printf '%s\r\n' '# Static rook' '1. P7f P3d 2. P2f P8d' '' '# By another road' \
        '1. P2f P3d 2. P7f P4d (ranging rook)' '# A trap' '1. P7f P3d 2. S6h? Bx8h+' >lines.tbk
}

test_build_joins_transpositions_and_forbids_marked_moves() {
    write_text_book
    expect_equal "$("$book" build lines.tbk --out a.book)" "7 positions, 10 moves, 1 of them forbidden"
    expect_equal "$(moves a.book count)" "7g7f:2 2g2f:1"
    expect_equal "$(moves a.book count 2g2f 3c3d 7g7f)" "4c4d:1 8c8d:1"
    expect_equal "$(moves a.book forbidden 7g7f 3c3d)" "2g2f:false 7i6h:true"
    "$book" build lines.tbk --min-count 2 --max-ply 2 --side white --out b.book
    expect_equal "$(moves b.book count)/$(moves b.book count 7g7f)" "/3c3d:2"
}

test_exports_read_back_to_the_same_book() {
    write_text_book
    echo 'sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 7a6b 7g7f' >handicap.sfen
    "$book" build lines.tbk handicap.sfen --out a.book
    "$book" export a.book | "$book" merge - --out b.book
    "$book" export a.book --to text | "$book" build - --out c.book
    cmp a.book b.book
    diff <("$book" export a.book | sed -E 's/ [0-9]+$//') <("$book" export c.book | sed -E 's/ [0-9]+$//')
    "$book" export a.book | grep '^sfen' | LC_ALL=C sort --check
}

test_merge_adds_counts_and_keeps_the_deeper_score() {
    local start='sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1'
    printf '%s\n' "$start" '7g7f none 10 20 3' '2g2f none 5 9 1' >a.db
    printf '%s\n' "$start" '7g7f none 99 8 4' '2g2f none 50 30 1' >b.db
    "$book" merge a.db b.db --out a.book
    expect_equal "$(moves a.book score) $(moves a.book count)" "7g7f:10 2g2f:50 7g7f:7 2g2f:2"
}

test_score_deepens_the_ends_of_lines() {
    printf 'startpos moves 7g7f 3c3d %s\n' '8h3c+ 2b3c' 2g2f >games.sfen
    "$book" build games.sfen --out a.book
    least_depth() { "$book" score a.book --nodes 50 "$@" --out - | awk 'NF == 5 && !/^sfen/ { print $4 }' | sort -n | head -n 1; }
    (($(least_depth) < 7))
    expect_equal "$(least_depth --depth 7)" 7
}

test_score_backs_up_prunes_and_extends_alike_on_any_threads() {
    local score=("$book" score a.book --nodes 2000 --weights "$TOKIN_SOURCE/eval/psq.bin")
    printf 'startpos moves 7g7f 3c3d %s\n' '8h3c+ 2b3c' 2g2f >games.sfen
    "$book" build games.sfen --out a.book
    "${score[@]}" --threads 1 --out one.book
    "${score[@]}" --threads 3 --out three.book
    cmp one.book three.book
    local giveaway taken
    giveaway=$(moves one.book score 7g7f 3c3d | sed 's/.*8h3c+://')
    taken=$(moves one.book score 7g7f 3c3d 8h3c+)
    ((giveaway < -500))
    expect_equal "$taken" "2b3c:$((-giveaway))"

    local sound
    sound=$(moves one.book score 7g7f 3c3d | sed 's/2g2f://; s/ .*//')
    expect_equal "$(moves one.book score 7g7f)" "3c3d:$((-sound))"
    "${score[@]}" --average --out mean.book
    expect_equal "$(moves mean.book score 7g7f)" "3c3d:$((-(sound + giveaway) / 2))"

    "${score[@]}" --prune 400 --extend 5 --out vetted.book
    expect_equal "$(moves vetted.book count 7g7f 3c3d)" 2g2f:1
    local reply
    reply=$(moves vetted.book count 7g7f 3c3d 2g2f)
    expect_contains "$(moves vetted.book count 7g7f 3c3d 2g2f "${reply%:*}")" :1
}

test_the_shipped_book_is_made_of_its_source() {
    "$book" merge "$TOKIN_SOURCE/book/tokin.db" --out made.book
    cmp made.book "$TOKIN_SOURCE/book/tokin.book"
}

test_bad_input_is_named_and_harms_no_file() {
    echo kept >out
    printf 'startpos moves 7g7f\nstartpos moves 7g7e\n' >games.sfen
    expect_failure 1 "games.sfen:2" "$book" build games.sfen --out out
    expect_failure 1 "games.sfen: neither" "$book" merge games.sfen --out out
    expect_failure 1 "/dev/zero: neither" "$book" merge /dev/zero --out out
    expect_failure 1 "7g7e" "$book" probe built-in startpos moves 7g7e
    expect_failure 2 "--to must be" "$book" export built-in --to kif
    expect_failure 2 "would overwrite" "$book" build games.sfen --out ./games.sfen
    expect_failure 2 "would overwrite" "$book" export out --to text --out out
    expect_equal "$(<out)" kept
    expect_contains "$("$book" build games.sfen --skip-bad --out out)" "1 positions"
}

test_the_extension_decides_the_format() {
    write_text_book
    "$book" build lines.tbk --out a.book
    "$book" export a.book >expected
    "$book" build lines.tbk --out a.db
    "$book" merge a.book --out b.DB
    "$book" build lines.tbk --out - >c.db
    "$book" export a.book --out - >d.db
    "$book" export a.db --out b.book
    cat a.db b.DB c.db d.db | cmp - <(cat expected expected expected expected)
    cmp a.book b.book
    [[ ! -e - ]]
    "$book" merge a.book --out again.tbk
    "$book" export a.book --to text | cmp - again.tbk
    "$book" score a.book --nodes 100 --out scored.db
    expect_equal "$(head -1 scored.db)" "#YANEURAOU-DB2016 1.00"
    expect_failure 2 "can be written as" "$book" merge a.book --out a.kif
    expect_failure 2 "does not agree" "$book" export a.book --to text --out a.db

    ln -s /dev/fd/1 output
    "$book" merge a.db --out output | "$book" export - | cmp - expected
}

test_an_input_is_never_replaced_by_less_than_it_held() {
    local start='sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1' line
    for line in '# mine' '2g2f none 0 0 1 // sharp' '2g2e' 'resign' '2g2f none 0 999 1'; do
        printf '%s\n' "$start" '7g7f none 10 20 3' "$line" | tee a.db >before
        expect_failure 1 "a.db:3: writing over" "$book" merge built-in a.db --out ./a.db
        expect_failure 1 "a.db:3: writing over" "$book" export a.db --out a.db
        cmp a.db before
    done
    printf '%s\n' "$start" '7g7f none 10 20 3' >a.db
    expect_failure 1 "the input's scores" "$book" score a.db --out a.db
    "$book" merge a.db <(printf '%s\n' "$start" 2g2f) --out a.db
    expect_equal "$(moves a.db count)" "7g7f:3 2g2f:1"

    mkdir games
    printf 'startpos moves 7g7f 3c3d %s\n' '8h3c+ 2b3c' 2g2f | tee games/all.txt >before
    expect_failure 2 "would overwrite" "$book" build games --out games/all.txt
    # shellcheck disable=SC2094
    expect_failure 2 "would overwrite" "$book" build - --out games/all.txt <games/all.txt
    cmp games/all.txt before
    "$book" build games --out a.book
    "$book" score a.book --nodes 2000 --prune 400 --out a.book
    expect_equal "$(moves a.book forbidden 7g7f 3c3d)" "2g2f:false 8h3c+:true"
}

# columns BOOK FIELDS: the book as sorted lines of a position and those fields of a move.
columns() {
    "$book" export "$1" | awk -v fields="$2" '
        /^sfen/ { at = $2 $3 $4 }
        /^[1-9A-Z]/ { line = at; for (i = 1; i <= length(fields); i++) line = line " " $(substr(fields, i, 1)); print line }' | sort
}

test_other_programs_formats_keep_what_they_can_hold() {
    write_text_book
    echo 'sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 7a6b 7g7f' >handicap.sfen
    echo 'startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e B*8e' >drops.sfen
    "$book" build lines.tbk handicap.sfen drops.sfen --out a.book
    "$book" score a.book --nodes 100 --out a.book
    local pair
    for pair in ybb:134 sbk:15 bin:135; do
        "$book" export a.book --out "a.${pair%:*}"
        expect_equal "$(columns "a.${pair%:*}" "${pair#*:}")" "$(columns a.book "${pair#*:}")"
        expect_equal "$(moves "a.${pair%:*}" forbidden 7g7f 3c3d 8h2b+ 3a2b)" 'B*4e:false'
    done
    "$book" export built-in --to ybb | tee whole.ybb | "$book" export - --to ybb >again.ybb
    cmp whole.ybb again.ybb
    echo 'sfen 4k4/9/9/9/9/9/9/9/4K4 b P 1 moves P*5e' | "$book" build - --out far.bin
    expect_contains "$("$book" export far.bin 2>&1)" "no line of play leads to 1 of"
}

hex_of() {
    od -An -v -tx1 "$1" | tr -d ' \n'
}

# The bytes are those that ShogiHome writes for the same move.
test_other_programs_formats_have_the_right_bytes() {
    printf '%s\n' 'sfen lnsgkgsn1/7r1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w Bb 7' \
        'B*4e none -25 9 3' >a.db
    "$book" export a.db --out a.ybb
    "$book" export a.db --out a.bin
    "$book" export a.db --out a.sbk
    expect_equal "$(hex_of a.ybb | cut -c 65-)" \
        59241261587f13f1b39c24e17825c223115e89f09c92e05825c2324a84e1f14c0000000000000000070001009f42e7ff0900
    expect_equal "$(hex_of a.bin)" ee89b3a109199bda9f2a0300e7ffffff
    expect_contains "$(hex_of a.sbk)" 08808a81b0f9ffffffff01
}

test_bans_in_other_programs_formats() {
    write_text_book
    local format
    for format in ybb bin sbk; do "$book" build lines.tbk --out a.$format; done
    expect_equal "$(moves a.ybb forbidden 7g7f 3c3d) $(moves a.bin forbidden 7g7f 3c3d)" \
        "2g2f:false 2g2f:false"
    expect_equal "$(moves a.sbk forbidden 7g7f 3c3d)" "2g2f:false 7i6h:true"
    # One state without a position, in which 7g7f is forced and 2g2f is good.
    printf '\x1a\x1c\x4a\x0c\x08\xf7\xec\x81\x08\x10\x01\x18\x01\x20\x85\x01' >forced.sbk
    printf '\x4a\x0c\x08\xa7\xcc\x80\x08\x10\x02\x18\x09\x20\x85\x01' >>forced.sbk
    expect_equal "$(moves forced.sbk forbidden)" "2g2f:true 7g7f:false"
}

test_an_apery_book_for_one_side_converts_whole() {
    write_text_book
    local side
    for side in black white; do
        "$book" build lines.tbk --side $side --out a.bin
        "$book" build lines.tbk --side $side --out a.db
        expect_equal "$(columns a.bin 15)" "$(columns a.db 15)"
    done
}

test_damaged_books_of_other_programs_are_named() {
    write_text_book
    local pair
    for pair in ybb:truncated bin:truncated 'sbk:not a ShogiGUI book'; do
        "$book" build lines.tbk --out "a.${pair%:*}"
        head -c -3 "a.${pair%:*}" >"cut.${pair%:*}"
        expect_failure 1 "cut.${pair%:*}: ${pair#*:}" "$book" probe "cut.${pair%:*}"
        expect_failure 1 "with less" "$book" merge built-in "a.${pair%:*}" --out "a.${pair%:*}"
    done
    expect_failure 1 "psq.bin: neither" "$book" probe "$TOKIN_SOURCE/eval/psq.bin"
    printf '%s\n' 'sfen 4k4/9/9/9/9/9/9/9/4K4 b 19P 1' 'P*5e' >rich.db
    expect_failure 1 "at most one set" "$book" export rich.db --out rich.ybb
    expect_failure 1 "so many pieces" "$book" export rich.db --out rich.bin
    [[ ! -e rich.ybb && ! -e rich.bin ]]
}

test_our_own_books_open_under_the_name_bin() {
    cp "$TOKIN_SOURCE/book/tokin.book" a.bin
    cp "$TOKIN_SOURCE/book/tokin.db" b.bin
    expect_equal "$(moves a.bin count)/$(moves b.bin count)" "$(moves built-in count)/$(moves built-in count)"
}

test_public_books_keep_every_sound_position() {
    need_shared
    local packed positions kept passed_over
    for packed in "$TOKIN_SOURCE"/../shared/data/books/*.db.xz; do
        xz -dc "$packed" >public.db
        positions=$(awk '/^sfen/ { at = $2 $3 $4 } /^([1-9][a-i]|[A-Z]\*)[1-9]/ { print at }' public.db | sort -u | wc -l)
        kept=$("$book" merge public.db --out public.book --json 2>warning | jq .positions)
        passed_over=$(sed -E 's/.*over: ([0-9]+).*/\1/' warning)
        ((kept <= positions && kept >= positions - passed_over && passed_over < 5))
    done
}

run_tests "$@"

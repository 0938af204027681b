#!/usr/bin/env bash
# Runs the printed forms through the programs that set them. Those for Ghostscript and LaTeX skip
# where these are not installed.
# shellcheck source=tests/kifu/support.sh
source "$(dirname "$0")/support.sh"

# Text that one of the forms would take for a command.
# shellcheck disable=SC2016
awkward=('.bp' "'br" '\input{x}\fB' '</text>&amp;' '(a))%%EOF' '$5#_^~' ']]>' 'Kōji' 'Müller')

write_game() {
    printf '%s\n' "先手：${awkward[*]}" "後手：$1" '▲７六歩 △３四歩 ▲２二角成' "${awkward[@]/#/*}" >game.ki2
}

ghostscript() {
    gs -q -dSAFER -dBATCH -dNOPAUSE "$@"
}

need_japanese_postscript() {
    need_program gs
    [[ $(ghostscript -dNODISPLAY -c '/Ryumin-Light-UniJIS-UTF16-H 10 selectfont
        <6b69> stringwidth pop round cvi =' 2>&1) == 10 ]] || skip 'Ghostscript has no Japanese font'
}

need_latex() {
    need_program pdflatex
    need_program gs
    for file in pict2e.sty "$@"; do
        kpsewhich "$file" >/dev/null || skip "LaTeX lacks $file"
    done
}

# expect_pages FILE COUNT TEXT...: so many pages, all their ink within the margins, and this text.
expect_pages() {
    ghostscript -sDEVICE=bbox "$1" 2>&1 | grep '^%%BoundingBox' >boxes
    expect_equal "$(wc -l <boxes)" "$2"
    awk '$2 < 40 || $3 < 10 || $4 > 555 || $5 > 802 || $5 - $3 < 200 { exit 1 }' boxes ||
        fail "ink in the wrong place: $(<boxes)"
    local text part
    text=$(ghostscript -sDEVICE=txtwrite -o - "$1" | tr -d ' ')
    for part in "${@:3}"; do
        expect_contains "$text" "$part"
    done
}

# The kanji must leave ink: more than the same page has without them.
expect_kanji() {
    local with without
    with=$(ghostscript -sDEVICE=inkcov -o - "$1" | awk 'NR == 1 { print $4 }')
    without=$(ghostscript -sDEVICE=inkcov -dFILTERTEXT -o - "$1" | awk 'NR == 1 { print $4 }')
    awk "BEGIN { exit !($with - $without > 0.004) }" || fail "ink: $with with text, $without without"
}

latex_quietly() {
    pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape "$1" >said 2>&1 ||
        fail "$(tail -n 20 said)"
    ! grep -a 'Missing character' "${1%.tex}.log" || fail 'a character is missing'
}

groff_quietly() {
    groff -ww "$@" 2>said
    expect_equal "$(<said)" ''
}

test_svg() {
    write_game '羽生😀'
    kifu show game.ki2 --kanji --at 0,3 --out game.svg
    local text part
    text=$(xmllint --xpath 'string(/)' game.svg)
    for part in "${awkward[@]}" '羽生😀'; do
        expect_contains "$text" "$part"
    done
    # White has 20 pieces on the board at first, and then 19.
    expect_equal "$(grep -c 'rotate(180' game.svg)" 39
    expect_equal "$(grep -c 'fill="#c7c7c7"' game.svg)" 1
}

test_roff_on_a_terminal() {
    write_game 羽生
    kifu show game.ki2 --kanji --out game.roff
    local text part
    text=$(groff_quietly -Tutf8 -P-cbou game.roff)
    for part in "${awkward[@]:0:7}" 羽生 '[ 馬]'; do
        expect_contains "$text" "$part"
    done
}

test_roff_typeset() {
    write_game B
    kifu show game.ki2 --at all --out game.roff
    groff_quietly -Tps -P-pa4 game.roff >game.ps
    need_program gs
    expect_pages game.ps 2 "${awkward[@]:0:7}" 'After3.Bx2b+'
}

test_roff_typeset_in_kanji() {
    need_japanese_postscript
    kifu show "$samples/game.kif" --kanji --no-moves --to roff | groff_quietly -Tps -P-pa4 >game.ps
    expect_equal "$(grep -c 'findfont 17000 u' game.ps)" 38 # the pieces, at their full size
    expect_pages game.ps 1
    expect_kanji game.ps
}

test_characters_that_the_fonts_lack_are_spelt_out() {
    printf '先手：B김«\n▲７六歩\n' >game.ki2
    for form in ps roff tex; do
        expect_contains "$(kifu show game.ki2 --to $form 2>/dev/null)" 'B[U+AE40]'
    done
    expect_contains "$(kifu show game.ki2 --to tex 2>/dev/null)" '[U+00AB]'
    expect_contains "$(kifu show game.ki2 --to svg)" 'B김«'
}

test_postscript() {
    need_program gs
    write_game 'B😀'
    expect_failure 0 "the fonts lack 1 character" kifu show game.ki2 --at all --out game.ps
    expect_pages game.ps 2 "${awkward[@]}" 'After3.Bx2b+'
    expect_contains "$(<game.ps)" 'B[U+1F600]'
    expect_equal "$(grep -c '^%%EOF' game.ps)" 1
}

test_postscript_in_kanji() {
    need_japanese_postscript
    kifu show "$samples/game.kif" --kanji --no-moves --out game.ps
    expect_pages game.ps 1
    expect_kanji game.ps
}

test_latex() {
    need_latex
    write_game B
    kifu show game.ki2 --at all --out game.tex
    latex_quietly game.tex
    expect_pages game.pdf 2 'input{x}' '</text>&amp;' '(a))%%EOF' 'After3.Bx2b+'
}

test_latex_in_kanji() {
    need_latex CJKutf8.sty udmj6b.tfm
    write_game '髙見～①😀'
    expect_failure 0 "the fonts lack 2 characters" kifu show game.ki2 --kanji --out game.tex
    latex_quietly game.tex
    expect_pages game.pdf 1
    expect_kanji game.pdf
}

run_tests "$@"

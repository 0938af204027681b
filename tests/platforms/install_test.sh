#!/usr/bin/env bash
# Each way to install, from a repository that holds the working tree. Needs wine_start. With
# TOKIN_ARCHIVES, the archives in that folder are tried in place of quick ones.
# shellcheck source=tests/platforms/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tools/release/wine.sh
source "$TOKIN_SOURCE/tools/release/wine.sh"
# shellcheck source=tests/api/examples.sh
source "$TOKIN_SOURCE/tests/api/examples.sh"

quick=(-Doptimization=0 -Db_lto=false)
# Only the installed programs may be found.
unset WINEPATH

clone() {
    mkdir origin
    (cd "$TOKIN_SOURCE" && git ls-files -z --cached --others --exclude-standard |
        tar --null --ignore-failed-read -T - -cf -) | tar -C origin -xf -
    git -C origin init -q
    git -C origin add -A
    git -C origin -c user.name=test -c user.email= commit -qm test
    git clone -q "file://$PWD/origin" source
    rm -rf origin
}

# install_from SOURCE, which is then removed.
install_from() {
    meson setup "$1/build" "$1" --prefix "$PWD/the prefix" "${quick[@]}" >/dev/null
    ninja -C "$1/build" --quiet manuals library
    meson install -C "$1/build" --no-rebuild --quiet
    rm -rf "$1"
}

# expect_programs FOLDER: all are there, the engine plays, and the tools find it.
expect_programs() {
    local main name
    for main in "$TOKIN_SOURCE"/tools/*/main.c; do
        name=tokin-$(basename "${main%/*}")
        expect_contains "$("$1/$name" --version)" "$name "
    done
    expect_native_bench '.*' "$1/tokin"
    expect_equal "$("$1/tokin-match" -engine -engine -each nodes=200 option.USI_Hash=2 -maxmoves 20 \
        -srand 1 --json | jq -c '[.games, [.engines[].forfeits]]')" '[2,[{},{}]]'
    expect_contains "$("$1/tokin-analyze" - --nodes 200 --jobs 1 --json <<<'startpos moves 7g7f')" 7g7f
}

# expect_manuals PREFIX: each program has a page that groff takes, with every flag of its help.
expect_manuals() {
    local program page text flag
    for program in "$1"/bin/*; do
        page=$1/share/man/man6/${program##*/}.6
        expect_equal "$(groff -k -man -Tutf8 -ww -z "$page" 2>&1)" ""
        text=$(groff -k -man -Tascii -P-cbou "$page" 2>/dev/null)
        for flag in $("$program" --help | grep -oE -- ' --?[a-z]+'); do
            expect_contains "$text" "$flag"
        done
    done
    expect_contains "$(<"$1/share/man/man6/tokin-kifu.6")" '.SH "tokin-kifu convert"'
}

test_from_a_clone() {
    clone
    install_from source
    expect_programs "the prefix/bin"
    expect_manuals "the prefix"
}

test_from_meson_dist() {
    clone
    meson setup source/build source >/dev/null
    meson dist -C source/build --no-tests --formats gztar >/dev/null
    tar -xf source/build/meson-dist/*.tar.gz
    rm -rf source
    install_from tokin-*
    expect_programs "the prefix/bin"
    expect_manuals "the prefix"
}

test_the_python_package_from_a_git_url() {
    clone
    SETUP=${quick[*]} pip3 install --quiet --no-index --no-cache-dir --target site \
        "git+file://$PWD/source#subdirectory=tools/python"
    rm -rf source
    PYTHONPATH=site expect_examples tools/python/README.md python python3 -X utf8
}

build_as_parent() {
    cp "$1" parent/main.c
    [[ -e parent/build ]] || meson setup parent/build parent "${quick[@]}" >/dev/null
    ninja -C parent/build --quiet >&2
    parent/build/main
}

test_the_library_as_a_subproject() {
    clone
    mkdir -p parent/subprojects
    mv source parent/subprojects/tokin
    printf '%s\n' "project('parent', 'c', default_options: 'c_std=c99')" \
        "executable('main', 'main.c', dependencies: dependency('tokin'))" >parent/meson.build
    expect_examples src/api/README.md c build_as_parent
}

# archive SYSTEM: prints its path.
archive() {
    # With a profile but no optimisation at all, mingw's gcc 12 crashes on vector code.
    [[ ${TOKIN_ARCHIVES:-} ]] ||
        OUT=out SETUP="-Doptimization=g -Db_lto=false" "$TOKIN_SOURCE/tools/release/package" "$1" >&2
    (cd "${TOKIN_ARCHIVES:-out}" && sha256sum --quiet --check SHA256SUMS && echo "$PWD"/*-"$1"-*)
}

test_from_the_linux_archive() {
    tar -xf "$(archive linux)"
    expect_programs tokin-*/bin
    expect_manuals tokin-*
    [[ -s $(echo tokin-*/share/doc/tokin/tools/match/README.md) ]]
}

# run_on_windows LIBRARY FILE
run_on_windows() {
    x86_64-w64-mingw32-gcc -std=c99 -I include "$2" "lib/$1" -o example.exe
    "$WINELOADER" example.exe | tr -d '\r'
}

test_from_the_windows_archive() {
    unzip -q "$(archive windows)" -d '将棋 ソフト'
    wine_wrap "$PWD/将棋 ソフト"
    expect_programs '将棋 ソフト'/tokin-*
    cd '将棋 ソフト'/tokin-* || return
    expect_examples src/api/README.md c run_on_windows libtokin.dll.a
    expect_equal "$(x86_64-w64-mingw32-objdump -p libtokin.dll | sed -n 's/.*DLL Name: //p' | xargs)" \
        "ADVAPI32.dll KERNEL32.dll msvcrt.dll"
    rm libtokin.dll
    expect_examples src/api/README.md c run_on_windows libtokin.a
}

run_tests "$@"

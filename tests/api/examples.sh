# shellcheck shell=bash
# Runs the examples in the manuals.

# expect_examples MANUAL LANGUAGE COMMAND...: the command, given a file that holds an example in
# that language, prints the text block that follows it.
expect_examples() {
    local example
    rm -f example-*
    awk -v language="$2" '
        /^```$/ { file = "" }
        file { print >file }
        $0 == "```" language { file = "example-" ++count "." language }
        $0 == "```text" { file = "example-" count ".expected" }' "$TOKIN_SOURCE/$1"
    for example in example-*."$2"; do
        "${@:3}" "$example" >printed
        diff printed "${example%.*}.expected"
    done
}

# Installs the build under ./root, and sets `libdir` and pkg-config's way there.
install_build() {
    meson install -C "$TOKIN_BUILD" --no-rebuild --quiet --tags devel,runtime --destdir "$PWD/root"
    libdir=$(dirname "$(find "$PWD/root" -name libtokin.a)")
    export PKG_CONFIG_SYSROOT_DIR=$PWD/root PKG_CONFIG_PATH=$libdir/pkgconfig
}

# shellcheck shell=bash
# Shared by the scripts that build Tokin. All its talk goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each need is COMMAND:DEBIAN_PACKAGE, where the command may be a file's full path.
require() {
    local need packages=() as_root=()
    for need in "$@"; do
        command -v "${need%%:*}" >/dev/null || [[ -e ${need%%:*} ]] || packages+=("${need#*:}")
    done
    ((${#packages[@]} > 0)) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
        echo "Please install these first (as Debian names them): ${packages[*]}" >&2
        exit 1
    fi
    echo "Tokin needs these Debian packages, which are missing: ${packages[*]}" >&2
    echo "They will now be installed with '${as_root[*]:+sudo }apt-get install'. Ctrl-C stops that." >&2
    {
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${packages[@]}"
    } </dev/null >&2
}

# require_compiler [NEED...]
require_compiler() {
    local needs=("${CC:-cc}:gcc" meson:meson ninja:ninja-build)
    # Debian packs the C headers apart from the compiler.
    ! command -v apt-get >/dev/null || needs+=(/usr/include/stdio.h:libc6-dev)
    require "${needs[@]}" "$@"
}

require_cross_compilers() {
    require x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32 \
        aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu \
        /usr/aarch64-linux-gnu/include/stdio.h:libc6-dev-arm64-cross
}

require_emulators() {
    require /usr/lib/wine/wine64:wine64 qemu-aarch64:qemu-user
}

# The compiler, and the outside programs that tests and benchmarks use as referees and opponents.
# They are asked for together, so that the user sees the whole list first.
require_referees() {
    require_compiler xz:xz-utils node:nodejs npm:npm jq:jq parallel:parallel ps:procps \
        /usr/games/fairy-stockfish:fairy-stockfish groff:groff-base xmllint:libxml2-utils \
        chromium:chromium tmux:tmux c++:g++ pkg-config:pkgconf python3:python3
    if ! cmp -s "$root/tests/package-lock.json" "$root/tests/node_modules/.installed"; then
        echo "Installing the packages of tests/package.json in tests/node_modules" >&2
        npm ci --prefix "$root/tests" --no-audit --no-fund </dev/null >&2
        cp "$root/tests/package-lock.json" "$root/tests/node_modules/.installed"
    fi
}

# configure FOLDER [MESON_OPTION...]
configure() {
    if [[ ! -e $1/build.ninja ]]; then
        meson setup "$1" "$root" "${@:2}" </dev/null >&2
    elif (($# > 1)); then
        meson configure "$@" </dev/null >&2
    fi
}

# shellcheck shell=bash
# Makes a build for Windows look like a native one to the suites.

# Debian's own `wine` script complains on standard error that 32-bit Wine is missing.
WINELOADER=/usr/lib/wine/wine64
wineserver=/usr/lib/wine/wineserver64

# wine_start BUILD: beside each NAME.exe goes a script, NAME, which runs it.
wine_start() {
    export WINELOADER WINEPREFIX WINEDEBUG=-all
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export LC_ALL=C.UTF-8 WINEPATH="Z:$1/bin;Z:$1"
    unset DISPLAY
    WINEPREFIX=$(mktemp -d)
    wine_is_ours=yes
    "$wineserver" --persistent
    "$WINELOADER" wineboot --init </dev/null >/dev/null 2>&1

    local program
    while read -r program; do
        # A test may copy the script elsewhere, and means the program to go with it.
        # shellcheck disable=SC2016
        printf '#!/bin/sh\n[ -e "$0.exe" ] || cp "%s" "$0.exe"\nexec "$WINELOADER" "$0.exe" "$@"\n' \
            "$program" >"${program%.exe}"
        chmod +x "${program%.exe}"
    done < <(find "$1" -name '*.exe')
}

# Ends the Windows programs of our own prefix, and no others.
wine_stop() {
    [[ ${wine_is_ours:-} ]] || return 0
    "$wineserver" --kill || true
    "$wineserver" --wait
    rm -rf "$WINEPREFIX"
    wine_is_ours=
}

# shellcheck shell=bash
# Runs a build for Windows under Wine, in a prefix of its own.

wineserver=/usr/lib/wine/wineserver64

# Then `"$WINELOADER" PROGRAM.exe` runs a program. A script's children share its prefix.
wine_start() {
    [[ ! ${TOKIN_WINE_OWNER:-} ]] || return 0
    # Debian's own `wine` script complains on standard error that 32-bit Wine is missing.
    export WINELOADER=/usr/lib/wine/wine64 WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY
    WINEPREFIX=$(mktemp -d)
    export TOKIN_WINE_OWNER=$$
    "$wineserver" --persistent </dev/null >/dev/null 2>&1
    "$WINELOADER" wineboot --init </dev/null >/dev/null 2>&1
}

# Ends the Windows programs of that prefix, and no others.
wine_stop() {
    [[ ${TOKIN_WINE_OWNER:-} == "$$" ]] || return 0
    "$wineserver" --kill || true
    "$wineserver" --wait
    rm -rf "$WINEPREFIX"
    unset TOKIN_WINE_OWNER
}

# wine_wrap FOLDER: beside each NAME.exe under it goes a script, NAME, which runs it.
wine_wrap() {
    local program
    while read -r program; do
        # A test may copy the script elsewhere, and means the program to go with it.
        # shellcheck disable=SC2016
        printf '#!/bin/sh\n[ -e "$0.exe" ] || cp "%s" "$0.exe"\nexec "$WINELOADER" "$0.exe" "$@"\n' \
            "$program" >"${program%.exe}"
        chmod +x "${program%.exe}"
    done < <(find "$1" -name '*.exe')
}

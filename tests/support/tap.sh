# shellcheck shell=bash
# For suites that run finished programs. Source it, define functions named test_*, and end with
# run_tests. Each runs in an empty folder of its own, and fails at its first failed command.

: "${TOKIN_SOURCE:=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}"
: "${TOKIN_BUILD:=$TOKIN_SOURCE/build}"
export TOKIN_SOURCE TOKIN_BUILD
export LC_ALL=C.UTF-8 # the programs speak the locale's language

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*" >"$skip_note"
    exit 0
}

need_shared() {
    [[ -d $TOKIN_SOURCE/../shared/data ]] || skip "the public test data is not in ../shared/data"
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "line ${BASH_LINENO[0]}: '$1' is not '$2'"
}

expect_contains() {
    [[ $1 == *"$2"* ]] || fail "line ${BASH_LINENO[0]}: '$1' lacks '$2'"
}

# expect_failure STATUS MESSAGE COMMAND...: the command exits so, with the message on stderr.
expect_failure() {
    local wanted=$1 message=$2 status=0 said
    said=$("${@:3}" 2>&1 >/dev/null) || status=$?
    [[ $status == "$wanted" && $said == *"$message"* ]] ||
        fail "line ${BASH_LINENO[0]}: wanted status $wanted and '$message', got $status and '$said'"
}

# Waits until the command succeeds, for up to a minute.
eventually() {
    local tries=0
    until "$@"; do
        ((++tries < 3000)) || fail "line ${BASH_LINENO[0]}: never true: $*"
        sleep 0.02
    done
}

# Runs every test, or those whose name holds $1.
run_tests() {
    local count=0 failures=0 name scratch status
    for name in $(compgen -A function test_); do
        [[ $name == *"${1:-}"* ]] || continue
        scratch=$(mktemp -d)
        skip_note=$scratch/.skipped
        set +e
        (
            set -euo pipefail
            cd "$scratch"
            "$name"
        ) >&2
        status=$?
        count=$((count + 1))
        if ((status != 0)); then
            echo "not ok $count - ${name#test_}"
            failures=$((failures + 1))
        elif [[ -e $skip_note ]]; then
            echo "ok $count - ${name#test_} # SKIP $(<"$skip_note")"
        else
            echo "ok $count - ${name#test_}"
        fi
        rm -rf "$scratch"
    done
    echo "1..$count"
    ((failures == 0 && count > 0))
}

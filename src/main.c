#include "messages/language.h"
#include "os/file.h"
#include "usi/session.h"

#include <errno.h>
#include <string.h>

static const char help[] =
    "Usage: tokin              speak USI on standard input and output\n"
    "       tokin bench [N]    search fixed positions to depth N; print nodes and speed\n"
    "       tokin --help | --version\n"
    "\n"
    "Tokin is a shogi engine. Register this program in ShogiGUI, Shogidokoro or ShogiHome,\n"
    "or pipe commands into it. Its command 'help' lists them all.\n"
    "\n"
    "Examples:\n"
    "  printf 'position startpos moves 7g7f\\ngo movetime 1000\\n' | tokin\n"
    "  printf 'setoption name MultiPV value 3\\ngo depth 15\\n' | tokin\n";

static int complain(const Error *error, int status) {
    fprintf(stderr, "tokin: %s\n", error->message);
    if (status == 2)
        fprintf(stderr, tr("Try '%s --help'.\n"), "tokin");
    return status;
}

static int print(const char *text) {
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return 0;
    Error error;
    error_format(&error, "cannot write the output: %s", error_cause(errno));
    return complain(&error, 1);
}

static int print_help(void) {
    Text page = {0};
    language_append_help(help, &page);
    const int status = print(text_string(&page));
    text_destroy(&page);
    return status;
}

int main(int count, char **arguments) {
    Error error;
    if (!language_take_flag(&count, arguments, &error))
        return complain(&error, 2);
    const char *first = count > 1 ? arguments[1] : "-";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        return print_help();
    if (strcmp(first, "--version") == 0)
        return print("tokin " TOKIN_VERSION "\n");

    const bool benches = strcmp(first, "bench") == 0;
    const int expected = benches ? 3 : strcmp(first, "-") == 0 ? 2 : 1;
    if (count > expected) {
        error_format(&error, "unexpected argument '%s'", arguments[expected]);
        return complain(&error, 2);
    }

    // From here on all that is said is protocol.
    language_set_japanese(false);
    file_ignore_broken_pipes();
    UsiSession session;
    if (!usi_session_init(&session, stdout, &error))
        return complain(&error, 1);
    int status = 0;
    if (!benches)
        status = usi_session_run(&session, stdin);
    else if (!bench_run(&session, count > 2 ? arguments[2] : "", &error))
        status = complain(&error, 2);
    usi_session_destroy(&session);
    return status;
}

#include "client/flags.h"
#include "os/file.h"
#include "xboard/adapter.h"
#include "xboard/dialect.h"

static const Program program = {
    "tokin-xboard",
    "Lets XBoard and WinBoard play and analyse shogi with Tokin or any USI engine.\n"
    "The board starts it, and talks to it on standard input and output.\n"
    "\n"
    "Usage: tokin-xboard [FLAGS]\n"
    "\n" ENGINE_FLAGS_HELP
    "  --byoyomi-only       states each clock as a byoyomi, for engines that know no other\n"
    "  --log FILE           adds all talk with the engine\n"
    "\n"
    "Examples:\n"
    "  xboard @shogi -fcp tokin-xboard\n"
    "  xboard -variant shogi -fcp \"tokin-xboard --engine ./other --option MultiPV=3\"\n",
};

int main(int count, char **arguments) {
    shogi_init();
    EngineFlags engine;
    bool byoyomi_only = false;
    const char *log = NULL;
    const Flag flags[] = {
        {"--byoyomi-only", .present = &byoyomi_only}, {"--log", .string = &log}, {0}};
    if (engine_flags_parse(&engine, &program, flags, count, arguments) > 0)
        program_refuse(&program, "unexpected '%s': name an engine with --engine", arguments[0]);
    if (path_is_standard_output(log))
        program_refuse(&program, "--log needs a file: standard output is the board's");

    // From here on all that is said is protocol.
    language_set_japanese(false);
    // The board would otherwise wait only two seconds for a slow engine to start.
    xboard_say("feature done=0");
    Error error;
    Adapter adapter = {0};
    engine.setup.log = log ? file_open(log, "ab", &error) : NULL;
    const bool ok = (!log || engine.setup.log) &&
                    adapter_start(&adapter, &engine.setup, byoyomi_only, &error) &&
                    adapter_run(&adapter, &error);
    if (!ok)
        xboard_say("tellusererror %.400s", error.message);
    adapter_destroy(&adapter);
    file_close(engine.setup.log);
    return program_finish(&program, ok, &error);
}

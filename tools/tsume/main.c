#include "cli/arguments.h"
#include "mate/quiet.h"
#include "os/thread.h"
#include "tsume/tsume.h"

enum { MAX_THREADS = 1024 };

static const Program program = {
    "tokin-tsume",
    "Solves and checks shogi mate problems.\n"
    "\n"
    "Usage: tokin-tsume solve  [FLAGS] PROBLEM...   the solution, as composers count it\n"
    "       tokin-tsume check  [FLAGS] PROBLEM...   is the problem sound?\n"
    "       tokin-tsume defend [FLAGS] PROBLEM...   is mate threatened, and what avoids it?\n"
    "\n"
    "A problem is an SFEN, a file of them, a record or diagram file, a folder of such files,\n"
    "or - for standard input. If the attacker has no king, the pieces not shown go to the\n"
    "defender's hand.\n"
    "\n"
    "Flags:\n"
    "  --plies N         only mates within N plies count\n"
    "  --quiet-moves     solve: the attacker need not check, as in brinkmate; needs --plies\n"
    "  --notation NAME   western (the default), japanese, usi, kif or csa\n"
    "  --kif             prints a KIF record with variations\n"
    "  --json            prints one line of JSON for each problem\n"
    "  --at N            takes the position after N plies of a record\n"
    "  --as-given        adds no pieces to the defender's hand\n"
    "  --time SECONDS    for each problem (60; 0 for no limit)\n"
    "  --nodes N         for each problem (no limit)\n"
    "  --threads N       default: one for each processor\n"
    "  --hash MB         memory for all threads together (256)\n"
    "\n"
    "Ctrl-C prints what is known so far.\n"
    "\n"
    "Examples:\n"
    "  tokin-tsume solve '3sks3/9/4S4/9/9/8B/9/9/9 b S 1' --notation japanese\n"
    "  tokin-tsume check problem.kif --kif > checked.kifu\n"
    "  tokin-tsume solve --quiet-moves --plies 5 brinkmates.sfen\n"
    "  tokin-tsume defend game.kif --at 96 --plies 9\n",
};

// Returns how many arguments are left, which name the problems.
static int parse_options(TsumeOptions *options, int count, char **arguments) {
    bool quiet_moves = false;
    bool json = false;
    bool kif = false;
    const char *notation = NULL;
    const Flag flags[] = {
        {"--plies", .integer = &options->plies, .min = 1, .max = MATE_MAX_PLIES},
        {"--quiet-moves", .present = &quiet_moves},
        {"--notation", .string = &notation, .is_keyword = true},
        {"--kif", .present = &kif},
        {"--json", .present = &json},
        {"--at", .integer = &options->at_ply, .min = 0, .max = MAX_GAME_PLIES},
        {"--as-given", .present = &options->as_given},
        {"--time", .real = &options->seconds, .min = 0, .max = 1e9},
        {"--nodes", .integer = &options->nodes, .min = 1, .max = 1e18},
        {"--threads", .integer = &options->threads, .min = 1, .max = MAX_THREADS},
        {"--hash", .integer = &options->hash_megabytes, .min = 1, .max = 1 << 20},
        {0},
    };
    const int left = program_parse_flags(&program, flags, count, arguments);
    if (left == 0)
        program_refuse(&program, "a problem is needed: an SFEN, a file, or - for standard input");
    if (language_is_japanese() && !json)
        options->notation.kind = NOTATION_JAPANESE;
    if (notation && !notation_parse_name(notation, &options->notation.kind))
        program_refuse(&program, "--notation is western, japanese, usi, kif or csa, not '%s'",
                       notation);
    if (json && kif)
        program_refuse(&program, "choose one of --json and --kif");
    if (quiet_moves && options->task != TASK_SOLVE)
        program_refuse(&program, "--quiet-moves goes only with solve");
    if (quiet_moves && (options->plies == 0 || options->plies > QUIET_MAX_PLIES))
        program_refuse(&program, "--quiet-moves needs --plies N, with N from 1 to %d",
                       QUIET_MAX_PLIES);
    options->task = quiet_moves ? TASK_QUIET : options->task;
    options->output = json ? OUTPUT_JSON : kif ? OUTPUT_KIF : OUTPUT_TEXT;
    return left;
}

static int run(TsumeTask task, int count, char **arguments) {
    TsumeOptions options = {.task = task,
                            .at_ply = USUAL_PLY,
                            .seconds = 60,
                            .threads = min_int(thread_processor_count(), MAX_THREADS),
                            .hash_megabytes = 256};
    const int left = parse_options(&options, count, arguments);
    TsumeProblems problems = tsume_problems_read(&options, arguments, left);
    Error error;
    const bool ok = problems.count == 0 || tsume_run(&options, &problems, &error);
    const bool all_read = problems.refused == 0;
    tsume_problems_destroy(&problems);
    const int status = program_finish(&program, ok, &error);
    return all_read ? status : EXIT_FAILED;
}

static int solve(int count, char **arguments) {
    return run(TASK_SOLVE, count, arguments);
}

static int check(int count, char **arguments) {
    return run(TASK_CHECK, count, arguments);
}

static int defend(int count, char **arguments) {
    return run(TASK_DEFEND, count, arguments);
}

int main(int count, char **arguments) {
    shogi_init();
    static const Subcommand subcommands[] = {
        {"solve", solve}, {"check", check}, {"defend", defend}, {0}};
    return program_dispatch(&program, subcommands, count, arguments);
}

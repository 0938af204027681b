#include "client/flags.h"
#include "match/runner.h"

#include <string.h>

static const Program match_program = {
    PROGRAM_NAME,
    "Plays shogi engines that speak USI against each other.\n"
    "\n"
    "Usage: tokin-match -engine SETTINGS -engine SETTINGS... [-each SETTINGS] [FLAGS]\n"
    "       tokin-match merge FOLDER... [-out FOLDER] [--json]\n"
    "\n"
    "Settings of an engine, or of each:\n"
    "  cmd=PROGRAM         default: the tokin beside this program\n"
    "  name=NAME  arg=\"ARGUMENTS\"  dir=FOLDER  option.NAME=VALUE\n"
    "  tc=10+0.1           main time and increment in seconds; stages as 40/60,10+1\n"
    "  byoyomi=MS          for each move, after any main time\n"
    "  st=SECONDS          a fixed time for each move, sent as 'go movetime'\n"
    "  nodes=N  depth=N\n"
    "  timemargin=MS       how late a move may be (0, or 250 with st=)\n"
    "  timeout=SECONDS     for start-up, and for a move that has no clock (60)\n"
    "  ponder              thinks on the opponent's time\n"
    "  restart=on          is started anew for each game\n"
    "\n"
    "Flags:\n"
    "  -rounds N           pairs of games for each pairing (1; with -sprt, no limit)\n"
    "  -concurrency N      games at once (1)\n"
    "  -tournament roundrobin|gauntlet [-seeds N]\n"
    "  -openings [file=FILE | handicap=NAME] [order=sequential|random] [seed=N]\n"
    "            [start=N] [plies=N]    default: lines of Tokin's book, shuffled\n"
    "  -sprt elo0=E elo1=E [alpha=0.05] [beta=0.05] [model=normalized|logistic]\n"
    "  -rule 27|27h|24|24h|try|none    how an entered king wins (27)\n"
    "  -maxmoves N|inf     plies until a draw (512)\n"
    "  -resign movecount=N score=CP [twosided=true]\n"
    "  -draw movecount=N score=CP [movenumber=N]\n"
    "  -out FOLDER         keeps each game as CSA; the same command then resumes\n"
    "  -out -              prints the games, and the results on standard error\n"
    "  -shard I/N          plays only part I of N, for 'merge' to put together\n"
    "  -event NAME  -site NAME  -srand SEED  -ratinginterval GAMES\n"
    "  --json              prints the results as JSON\n"
    "\n"
    "Examples:\n"
    "  tokin-match -engine cmd=./new -engine cmd=./old -each tc=10+0.1 \\\n"
    "      -sprt elo0=0 elo1=10 -out test/\n"
    "  tokin-match -engine cmd=tokin option.Threads=2 \\\n"
    "      -engine cmd=/usr/games/gpsusi arg=\"-N 1\" name=gps restart=on timemargin=1000 \\\n"
    "      -each byoyomi=1000 timemargin=200 -rounds 50 -concurrency 2 -out games/\n",
};

static const Program merge_program = {
    "tokin-match merge",
    "Prints the results of a match from the folders of its shards. Each game counts once.\n"
    "\n"
    "Usage: tokin-match merge FOLDER... [-out FOLDER] [--json]\n"
    "\n"
    "  -out FOLDER   also gathers the games there, as if one run had played them\n"
    "  --json        prints the results as JSON\n"
    "\n"
    "Example:\n"
    "  parallel tokin-match -engine cmd=./new -engine cmd=./old -each nodes=10000 \\\n"
    "      -srand 7 -rounds 500 -shard {}/4 -out part{} ::: 1 2 3 4\n"
    "  tokin-match merge part1 part2 part3 part4 -out games\n",
};

static int merge(int count, char **arguments) {
    const char *out = NULL;
    bool json = false;
    const Flag flags[] = {
        {"-out", .string = &out},
        {"--out", .string = &out},
        {"-json", .present = &json},
        {"--json", .present = &json},
        {0},
    };
    const int folders = program_parse_flags(&merge_program, flags, count, arguments);
    if (folders == 0)
        program_refuse(&merge_program, "the folder of at least one shard is needed");
    program_require_folder(&merge_program, "-out", out);
    Error error;
    return program_finish(&merge_program, merge_run(arguments, folders, out, json, &error), &error);
}

int main(int count, char **arguments) {
    shogi_init();
    count = program_choose_language(&match_program, count, arguments);
    if (count > 1 && strcmp(arguments[1], "merge") == 0)
        return merge(count - 1, arguments + 1);
    program_answer_help(&match_program, count, arguments);
    MatchSettings settings;
    match_settings_parse(&settings, &match_program, count, arguments);
    Error error;
    const bool ok = runner_run(&settings, &error);
    match_settings_destroy(&settings);
    return program_finish(&match_program, ok, &error);
}

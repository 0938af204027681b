#include "analyze/games.h"
#include "analyze/suite.h"

static const Program program = {
    PROGRAM_NAME,
    "Shows where a shogi game turned, or runs test positions, with any USI engine.\n"
    "\n"
    "Usage: tokin-analyze RECORD [FLAGS]\n"
    "       tokin-analyze --suite FILE [FLAGS]\n"
    "\n"
    "RECORD is in any format that tokin-kifu reads. '-' is standard input or output.\n"
    "\n"
    "Output (by default a summary and a graph):\n"
    "  --kif OUT            the record with evaluations, marks and better lines\n"
    "  --html OUT           one page with a board and a graph, which works offline\n"
    "  --json               a line for each move or test position\n"
    "  --notation NAME      western (the default), japanese, kif, usi or csa\n"
    "  --game N             only this game of a file that has several\n"
    "\n"
    "Search (the first limit reached ends it):\n"
    "  --time SECONDS       for each position (1, if there is no other limit)\n"
    "  --nodes N  --depth N\n"
    "  --multipv N          lines for each position (1)\n"
    "  --jobs N             engines at once (as many as fill the cores)\n"
    "\n"
    "Engine:\n" ENGINE_FLAGS_HELP "\n"
    "Marks:\n"
    "  --marks I,M,B        points of win rate that an inaccuracy, a mistake and a\n"
    "                       blunder lose at least (5,10,20)\n"
    "  --scale CP           the win rate is 1 / (1 + exp(-score / CP)) (600)\n"
    "\n"
    "Examples:\n"
    "  tokin-analyze game.kif\n"
    "  tokin-analyze game.csa --nodes 2000000 --html game.html --kif analysed.kif\n"
    "  tokin-analyze game.kif --engine ./other --option USI_Hash=512 --multipv 3 --json\n"
    "  tokin-analyze --suite tactics.epd --time 5 > results.epd\n",
};

int main(int count, char **arguments) {
    shogi_init();
    Settings settings;
    settings_parse(&settings, &program, count, arguments);
    Error error;
    const bool ok = settings.is_suite ? suite_run(&settings, &error) : games_run(&settings, &error);
    return program_finish(&program, ok, &error);
}

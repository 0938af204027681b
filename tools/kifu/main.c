#include "cli/arguments.h"
#include "kifu/command.h"
#include "shogi/position.h"

static const Program program = {
    "tokin-kifu",
    "Reads shogi records in KIF, KI2, BOD, CSA, JKF, PSN, Western text, USI and SFEN, telling\n"
    "format and encoding from the bytes.\n"
    "\n"
    "Usage: tokin-kifu COMMAND FILE|FOLDER|-... [FLAGS]\n"
    "\n"
    "  convert   writes the games in another format\n"
    "  show      prints the moves with diagrams, as text, SVG, LaTeX, PostScript or roff\n"
    "  check     names each illegal or ambiguous move, wrong move number and wrong ending\n"
    "  find      lists games by position, player, result or opening, with the next moves played\n"
    "  names     gives each game's opening and castles\n"
    "\n"
    "Each command has its own --help.\n"
    "\n"
    "Examples:\n"
    "  tokin-kifu convert game.kif --to usi\n"
    "  tokin-kifu show game.kif --at 30,end --kanji\n"
    "  tokin-kifu check games/\n"
    "  tokin-kifu find games/ --moves 'P-7f P-3d' --player Habu\n",
};

int main(int count, char **arguments) {
    shogi_init();
    static const Subcommand commands[] = {
        {"convert", command_convert}, {"show", command_show},   {"check", command_check},
        {"find", command_find},       {"names", command_names}, {0},
    };
    return program_dispatch(&program, commands, count, arguments);
}

#include "cli/arguments.h"
#include "kifu/commands.h"
#include "shogi/position.h"

static const Program program = {
    "tokin-kifu",
    "Reads shogi records in KIF, KI2, BOD, CSA, JKF, PSN, Western text, USI and SFEN, telling\n"
    "format and encoding from the bytes.\n"
    "\n"
    "Usage: tokin-kifu COMMAND FILE|FOLDER|-... [FLAGS]\n"
    "\n"
    "  convert   writes the games in another format\n"
    "  check     names each illegal or ambiguous move, wrong move number and wrong ending\n"
    "\n"
    "Each command has its own --help.\n"
    "\n"
    "Examples:\n"
    "  tokin-kifu convert game.kif --to usi\n"
    "  tokin-kifu check games/\n",
};

int main(int count, char **arguments) {
    shogi_init();
    static const Subcommand commands[] = {
        {"convert", command_convert},
        {"check", command_check},
        {0},
    };
    return program_dispatch(&program, commands, count, arguments);
}

#include "book/commands.h"
#include "eval/evaluator.h"

static const Program program = {
    "tokin-book",
    "Makes and reads opening books. A BOOK is in Tokin's format, YaneuraOu's (.db, .ybb),\n"
    "ShogiGUI's (.sbk) or Apery's (.bin), or is the word built-in.\n"
    "\n"
    "Usage: tokin-book COMMAND [ARGUMENTS]\n"
    "\n"
    "  build    makes a book of game records and GNU Shogi text books\n"
    "  score    searches its positions, drops bad moves and backs the scores up\n"
    "  merge    joins books\n"
    "  probe    lists a position's moves\n"
    "  export   writes a book in another format\n"
    "\n"
    "The extension of --out decides the format: .db, .ybb, .sbk, .bin, .tbk or .txt (GNU Shogi\n"
    "text), or else Tokin's. --out - writes a .db to standard output. Each command has its own\n"
    "--help.\n"
    "\n"
    "Examples:\n"
    "  tokin-book build games/ --min-count 2 --out mine.book\n"
    "  tokin-book probe mine.book startpos moves 7g7f\n"};

int main(int count, char **arguments) {
    shogi_init();
    static const Subcommand commands[] = {{"build", build_main},   {"score", score_main},
                                          {"merge", merge_main},   {"probe", probe_main},
                                          {"export", export_main}, {0}};
    return program_dispatch(&program, commands, count, arguments);
}

#include "cli/arguments.h"
#include "shogi/position.h"
#include "train/commands.h"

static const Program program = {
    "tokin-train", "Usage: tokin-train COMMAND [FLAGS]\n"
                   "Makes evaluation weights for Tokin.\n"
                   "\n"
                   "  selfplay   play games and keep their positions with scores\n"
                   "  rescore    label the positions of existing games by search\n"
                   "  fit        train weights on labelled positions\n"
                   "  distil     train weights on the scores of other networks\n"
                   "  tune       find better numbers for the search by playing games\n"
                   "  info       describe a weights file or a file of training data\n"
                   "\n"
                   "Each command has its own --help. One round of training:\n"
                   "  tokin-train selfplay --games 100000 --out round1.games\n"
                   "  tokin-train fit round1.games --init eval/tokin.bin --out mine.bin\n"};

int main(int count, char **arguments) {
    static const Subcommand subcommands[] = {{"selfplay", selfplay_main},
                                             {"rescore", rescore_main},
                                             {"fit", fit_main},
                                             {"distil", distil_main},
                                             {"tune", tune_main},
                                             {"info", info_main},
                                             {0}};
    shogi_init();
    return program_dispatch(&program, subcommands, count, arguments);
}

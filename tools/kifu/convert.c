#include "kifu/command.h"
#include "kifu/destination.h"

static const Program program = {
    "tokin-kifu convert",
    "Writes games in another format, and says on standard error what that cannot hold.\n"
    "\n"
    "Usage: tokin-kifu convert FILE|FOLDER|-... [--to FORMAT] [--out PATH] [FLAGS]\n"
    "\n"
    "  --to FORMAT         usi, sfen, kif, ki2, csa, jkf, psn, western or bod\n"
    "  --out FILE          all games in one file, whose extension can stand for --to\n"
    "  --out FOLDER/       a file for each game\n"
    "  --force             replaces files in that folder, or the one file even after errors;\n"
    "                      an input is never replaced by less than it held\n"
    "  --encoding NAME     utf-8, or shift_jis (with CRLF) as for a file named .kif or .ki2\n"
    "  --at N[,M...]       for usi, sfen and bod: after so many moves, or start, end, all (end)\n"
    "  --quiet             does not say what was dropped\n" WESTERN_HELP INPUT_HELP TRIM_HELP
    "  --no-times\n"
    "\n"
    "Examples:\n"
    "  (tokin-kifu convert game.kif --to usi --at 40; echo go byoyomi 1000) | tokin\n"
    "  tokin-kifu convert game.csa --out game.kif\n"
    "  tokin-kifu convert games/ --to ki2 --encoding shift_jis --out converted/\n"
    "  tokin-kifu convert game.kif --to western --numbered --letters B,L,S,Si,G,Lä,T,K\n",
};

static bool convert_game(void *destination, const CollectedGame *game) {
    return destination_add(destination, game);
}

int command_convert(int count, char **arguments) {
    Input input = {0};
    Destination destination = {0};
    StyleFlags style = {0};
    const char *at = NULL;
    const Flag flags[] = {
        INPUT_FLAGS(input),
        TRIM_FLAGS(input),
        DESTINATION_FLAGS(destination),
        WESTERN_FLAGS(style),
        {"--no-times", .present = &input.no_times},
        {"--at", .string = &at},
        {0},
    };
    input_parse(&input, &program, flags, count, arguments);
    destination_choose(&destination, &input, &style);

    const Format format = destination.options.format;
    if (format != FORMAT_PSN && format != FORMAT_WESTERN &&
        (style.long_form || style.short_form || style.numbered || style.letters_list))
        program_refuse(&program,
                       "--long, --short, --numbered and --letters are for psn and western");

    PlySelection selection;
    if (at && !format_is_position(format))
        program_refuse(&program, "--at is for usi, sfen and bod");
    if (at) {
        ply_selection_parse(&selection, &program, at);
        destination.selection = &selection;
    }
    input_read(&input, convert_game, &destination);
    return destination_finish(&destination);
}

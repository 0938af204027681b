#include "kifu/style.h"

#include "kifu/input.h"

Notation style_notation(StyleFlags *flags, const Program *program, Notation usual) {
    if (flags->notation && !notation_parse_name(flags->notation, &usual.kind))
        program_refuse(program, "--notation takes western, japanese, kif, usi or csa, not '%s'",
                       flags->notation);
    if (flags->long_form && flags->short_form)
        program_refuse(program, "--long and --short do not go together");
    usual.western = (WesternStyle){
        .long_form = flags->long_form || (usual.western.long_form && !flags->short_form),
        .numbered_ranks = flags->numbered,
        .letters = letters_of_flag(program, "--letters", flags->letters_list, &flags->letters)};
    return usual;
}

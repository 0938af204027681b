// The flags that say how moves are written.
#pragma once

#include "cli/arguments.h"
#include "record/notation.h"

typedef struct {
    const char *notation, *letters_list;
    bool long_form, short_form, numbered;
    PieceLetters letters;
} StyleFlags;

// clang-format off
#define WESTERN_FLAGS(style)                                                                       \
    {"--long", .present = &(style).long_form},                                                     \
    {"--short", .present = &(style).short_form},                                                   \
    {"--numbered", .present = &(style).numbered},                                                  \
    {"--letters", .string = &(style).letters_list}
#define NOTATION_FLAGS(style) {"--notation", .string = &(style).notation}, WESTERN_FLAGS(style)
// clang-format on

#define WESTERN_HELP                                                                               \
    "  --long  --short     Western moves always with their origin, or only where needed\n"         \
    "  --numbered          ranks as digits: P-76, not P-7f\n"                                      \
    "  --letters LIST      piece letters for P,L,N,S,G,B,R,K, and perhaps the six promoted\n"
#define NOTATION_HELP "  --notation NAME     western, japanese, kif, usi or csa\n" WESTERN_HELP

// `usual` holds wherever the flags are silent. The result points into them.
Notation style_notation(StyleFlags *flags, const Program *program, Notation usual);

#include "shogi/handicap.h"

#include "shogi/sfen.h"

#include <stdio.h>

static const struct {
    const char *name;
    const char *back_ranks;
} handicaps[HANDICAP_COUNT] = {
    {"even", "lnsgkgsnl/1r5b1"},
    {"lance", "lnsgkgsn1/1r5b1"},
    {"right-lance", "1nsgkgsnl/1r5b1"},
    {"bishop", "lnsgkgsnl/1r7"},
    {"rook", "lnsgkgsnl/7b1"},
    {"rook-lance", "lnsgkgsn1/7b1"},
    {"2-piece", "lnsgkgsnl/9"},
    {"3-piece", "lnsgkgsn1/9"},
    {"4-piece", "1nsgkgsn1/9"},
    {"5-piece", "2sgkgsn1/9"},
    {"left-5-piece", "1nsgkgs2/9"},
    {"6-piece", "2sgkgs2/9"},
    {"left-7-piece", "2sgkg3/9"},
    {"right-7-piece", "3gkgs2/9"},
    {"8-piece", "3gkg3/9"},
    {"10-piece", "4k4/9"},
};

Position handicap_position(Handicap handicap) {
    SfenText sfen;
    snprintf(sfen.text, sizeof sfen.text, "%s/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL %c -",
             handicaps[handicap].back_ranks, handicap == HANDICAP_NONE ? 'b' : 'w');
    Position position;
    Error unused;
    sfen_parse(sfen.text, &position, &unused);
    return position;
}

const char *handicap_name(Handicap handicap) {
    return handicaps[handicap].name;
}

Handicap handicap_of(const Position *position) {
    Handicap handicap = HANDICAP_NONE;
    for (; handicap < HANDICAP_COUNT; handicap++) {
        const Position start = handicap_position(handicap);
        if (position_equals(position, &start))
            break;
    }
    return handicap;
}

// Positions, moves and the ends of games.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_rules[] = {
    {0},
};

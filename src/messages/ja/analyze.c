// tokin-analyze, and the review of a game.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_analyze[] = {
    {0},
};

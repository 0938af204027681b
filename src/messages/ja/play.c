// tokin-play, and the game in progress.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_play[] = {
    {0},
};

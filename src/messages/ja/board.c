// tokin-board.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_board[] = {
    {0},
};

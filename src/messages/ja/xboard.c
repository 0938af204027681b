// tokin-xboard.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_xboard[] = {
    {0},
};

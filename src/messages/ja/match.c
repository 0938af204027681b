// tokin-match.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_match[] = {
    {0},
};

// tokin-csa.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_csa[] = {
    {0},
};

// tokin-tsume.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_tsume[] = {
    {0},
};

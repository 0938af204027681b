// tokin-train.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_train[] = {
    {0},
};

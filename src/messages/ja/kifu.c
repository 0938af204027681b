// tokin-kifu.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_kifu[] = {
    {0},
};

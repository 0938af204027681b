// The tokin program, and weights files.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_engine[] = {
    {0},
};

// What all programs share: flags, files and the system's errors.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_common[] = {
    {0},
};

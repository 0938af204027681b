// Reading and writing game records.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_records[] = {
    {0},
};

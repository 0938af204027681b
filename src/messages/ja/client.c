// Running an engine, clocks and connections.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_client[] = {
    {0},
};

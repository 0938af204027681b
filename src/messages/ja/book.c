// tokin-book, and book files.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_book[] = {
    {0},
};

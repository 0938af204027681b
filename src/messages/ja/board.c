// tokin-board.
#include "messages/catalogue.h"

const Translation ja_board[] = {
    {0},
};

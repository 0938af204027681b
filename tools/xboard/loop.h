#pragma once

#include "xboard/adapter.h"

// Obeys standard input until "quit", or until it has ended and no move is owed.
bool loop_run(Adapter *adapter, Error *error);

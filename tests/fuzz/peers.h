// Stands in, at link time, for child processes, sockets and the listener's thread. Whole
// conversations then run in one thread, the same each time, and nothing leaves the process.
#pragma once

#include "os/text.h"

// What every engine says from now on. If `start` is NULL, engines answer as they should.
void peers_script_engine(StringView bytes);

// What the server says on the next connection, the only one that can be made.
void peers_script_server(StringView bytes);

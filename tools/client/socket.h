// A TCP connection to a server. One thread may receive while another sends.
#pragma once

#include "os/error.h"

typedef struct Socket Socket;

// Tries each address of the host for so long, or until the user interrupts. A send may later take
// as long.
Socket *socket_connect(const char *host, int port, int64_t milliseconds, Error *error);

// Sends all of it without delay. False if the connection is broken.
bool socket_send(Socket *connection, const void *bytes, size_t size);

// Waits for some bytes, and returns how many came: 0 once the connection has ended.
size_t socket_receive(Socket *connection, void *bytes, size_t capacity);

// Ends the connection, and with it any wait in socket_receive.
void socket_hang_up(Socket *connection);

// Safe on NULL.
void socket_destroy(Socket *connection);

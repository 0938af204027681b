// A TCP connection, or a port that waits for them. One thread may receive while another sends.
#pragma once

#include "os/error.h"
#include "os/text.h"

typedef struct Socket Socket;

// Tries each address of the host for so long, or until the user interrupts. A send may later take
// as long.
Socket *socket_connect(const char *host, int port, int64_t milliseconds, Error *error);

// Listens at one IPv4 address of this machine. A port of 0 is replaced by one that is free.
Socket *socket_listen(const char *address, int *port, Error *error);

// Waits a moment for a connection, on which a send may take so long. NULL if none came.
Socket *socket_accept(Socket *listening, int64_t milliseconds);

// Appends the IPv4 address by which others on the network reach this machine, if it has one.
bool socket_network_address(Text *address);

// Sends all of it without delay. False if the connection is broken.
bool socket_send(Socket *connection, const void *bytes, size_t size);

// Waits for some bytes, and returns how many came: 0 once the connection has ended.
size_t socket_receive(Socket *connection, void *bytes, size_t capacity);

// Ends the connection, and with it any wait in socket_receive.
void socket_hang_up(Socket *connection);

// Safe on NULL.
void socket_destroy(Socket *connection);

// Takes connections, and hands whole requests to one thread. Each connection has a thread of its
// own to read and write, so that a client that stalls holds up nobody else.
#pragma once

#include "board/http.h"
#include "client/process.h"

enum {
    MAX_CONNECTIONS = 128,     // past this, the oldest that has shown no secret is cut off
    MAX_LINK_CONNECTIONS = 32, // with any one secret
};

typedef struct HttpServer HttpServer;

typedef struct {
    HttpRequest request;
    Text body;
} HttpExchange;

// Listens on loopback, at any free port for 0. Signals the wakeup whenever a request is complete.
HttpServer *http_server_start(int port, Wakeup *wakeup, Error *error);

// Listens at an address on the network as well: the machine's usual one for NULL.
bool http_server_share(HttpServer *server, const char *address, Error *error);
bool http_server_is_shared(const HttpServer *server);

// Cuts off every connection, answered or not. Safe on NULL.
void http_server_end(HttpServer *server);

// Only the links of guests and watchers name the shared address.
void http_server_append_link(const HttpServer *server, Visitor visitor, Text *link);

// The oldest request not yet taken, or NULL. It lasts until it is answered, now or later.
HttpExchange *http_server_take(HttpServer *server);

// Never waits.
void http_exchange_answer(HttpExchange *exchange, HttpStatus status, const char *type,
                          StringView body);

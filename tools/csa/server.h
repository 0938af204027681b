// One connection to a CSA server: login, lines, keep-alive and the log.
#pragma once

#include "client/listener.h"
#include "client/socket.h"
#include "csa/settings.h"

enum { SERVER_LINE_LIMIT = 1 << 16 };

typedef struct {
    const Settings *settings;
    int64_t last_sent;
    Text line;
    bool logged_in;
    bool ended;
    Socket *socket;
    Listener *listener;

    // The listener's own, until it has ended.
    char chunk[4096];
    size_t chunk_size, chunk_taken;
    bool overflowed;
} Server;

// Whether this succeeds or not, end with server_close. The Server must not move meanwhile.
bool server_log_in(Server *server, const Settings *settings, Error *error);
void server_log_out(Server *server);
void server_close(Server *server);

void server_send(Server *server, const char *line);

// Never waits. NULL if there is no line yet, or if `ended` says that none will come. A line is not
// empty, is UTF-8 without control characters, and lasts until the next call.
const char *server_receive(Server *server);

// Sleeps for at most so long, until the server or the engine (which may be NULL) has something to
// say. Keeps the connection alive.
void server_wait(Server *server, UsiEngine *engine, int64_t milliseconds);

// Says why the connection has ended, and returns false.
bool server_explain_end(const Server *server, Error *error);

// One connection to a CSA server: login, lines, keep-alive and the log.
#pragma once

#include "client/flags.h"
#include "client/listener.h"
#include "client/socket.h"

// What the user has asked for. Times are in milliseconds.
typedef struct {
    const char *host, *user;
    const char *game_name; // NULL, or what goes before the password on floodgate
    int64_t port;
    Text password;
    int64_t games; // 0 for no limit
    int64_t retries, retry_wait;
    int64_t keep_alive; // 0 for none
    int64_t margin;
    int64_t untimed_move; // for a game that has no clock
    bool ponders, comments, json;
    const char *out;
    FILE *log; // NULL for none
    EngineFlags engine;
} CsaSettings;

// Tells the user how things stand, on standard error and with the time of day.
void note(const char *format, ...) MESSAGE_LIKE(1, 2);

enum { SERVER_LINE_LIMIT = 1 << 16 };

typedef struct {
    const CsaSettings *settings;
    int64_t last_sent;
    Text line;
    bool logged_in, refused, ended;
    Socket *socket;
    Listener *listener;

    // The listener's own, until it has ended.
    char chunk[4096];
    size_t chunk_size, chunk_taken;
    bool overflowed;
} Server;

// Whether this succeeds or not, end with server_close. The Server must not move meanwhile.
bool server_log_in(Server *server, const CsaSettings *settings, Error *error);
void server_log_out(Server *server);
void server_close(Server *server);

void server_send(Server *server, const char *line);

// Never waits. NULL if there is no line yet, or if `ended` says that none will come. A line is not
// empty, is UTF-8 without control characters, and lasts until the next call.
const char *server_receive(Server *server);

// Sleeps for at most so long, until the server or the engine (which may be NULL) has something to
// say. Keeps the connection alive.
void server_wait(Server *server, UsiEngine *engine, int64_t milliseconds);

// Waits for a line that begins with `start`, and passes over all others. NULL if the connection or
// the patience ends first.
const char *server_await(Server *server, const char *start, int64_t patience, bool interruptible);

// Says why the connection has ended, and returns false.
bool server_explain_end(const Server *server, Error *error);

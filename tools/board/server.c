#include "board/server.h"

#include "board/system.h"
#include "client/socket.h"
#include "os/clock.h"
#include "os/memory.h"
#include "os/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Milliseconds that a client gets: to send a head, to send or take a body, and to see a refusal.
enum { HEAD_TIME = 10000, BODY_TIME = 60000, REFUSAL_TIME = 1000 };

typedef struct {
    HttpServer *server;
    Socket *socket;
    Thread *thread;
    char address[32]; // with the port
} Entrance;

typedef enum { RECEIVING, RECEIVED, TAKEN, ANSWERED, CLOSED } ConnectionState;

typedef struct {
    HttpExchange exchange; // first, so that each points to the other
    const Entrance *entrance;
    Socket *socket;
    Thread *thread;
    Text response;
    // The monitor guards these.
    ConnectionState state;
    Visitor visitor; // VISITOR_COUNT until it is admitted
    int64_t deadline;
} Connection;

struct HttpServer {
    Secrets secrets;
    int port;
    Wakeup *wakeup;
    Entrance loopback, network;
    atomic_bool is_ending, ticket_is_spent;
    Monitor *monitor;
    Connection *connections[MAX_CONNECTIONS]; // the oldest first
    int count;
};

static void enter_state(Connection *connection, ConnectionState state, int64_t milliseconds) {
    Monitor *monitor = connection->entrance->server->monitor;
    monitor_lock(monitor);
    connection->state = state;
    connection->deadline = milliseconds ? clock_milliseconds() + milliseconds : INT64_MAX;
    monitor_wake_all(monitor);
    monitor_unlock(monitor);
}

static bool receive_more(Connection *connection, Text *bytes) {
    char piece[16 << 10];
    const size_t size = socket_receive(connection->socket, piece, sizeof piece);
    text_append_bytes(bytes, piece, size);
    return size > 0;
}

static bool find_room_for(Connection *connection, Visitor visitor) {
    HttpServer *server = connection->entrance->server;
    monitor_lock(server->monitor);
    int others = 0;
    for (int i = 0; i < server->count; i++)
        others +=
            server->connections[i]->visitor == visitor && server->connections[i]->state != CLOSED;
    if (others < MAX_LINK_CONNECTIONS)
        connection->visitor = visitor;
    monitor_unlock(server->monitor);
    return others < MAX_LINK_CONNECTIONS;
}

// No body is read before its head has been admitted.
static HttpStatus receive_request(Connection *connection, Text *bytes) {
    HttpServer *server = connection->entrance->server;
    HttpRequest *request = &connection->exchange.request;
    size_t head = 0;
    while (head == 0 && bytes->length < HTTP_HEAD_LIMIT) {
        if (!receive_more(connection, bytes))
            return HTTP_BAD_REQUEST;
        head = http_head_length((StringView){bytes->data, bytes->length});
    }
    if (head == 0 || head > HTTP_HEAD_LIMIT)
        return HTTP_HEAD_TOO_LARGE;
    const HttpStatus status = http_admit((StringView){bytes->data, head},
                                         connection->entrance->address, &server->secrets, request);
    if (status != HTTP_OK)
        return status;
    if (request->visitor == AS_TICKET)
        return atomic_exchange(&server->ticket_is_spent, true) ? HTTP_FORBIDDEN : HTTP_SEE_OTHER;
    if (!find_room_for(connection, request->visitor))
        return HTTP_TOO_MANY;
    enter_state(connection, RECEIVING, BODY_TIME);
    while (bytes->length < head + request->body_length)
        if (!receive_more(connection, bytes))
            return HTTP_BAD_REQUEST;
    text_set(&connection->exchange.body, (StringView){bytes->data + head, request->body_length});
    return HTTP_OK;
}

static bool await_answer(Connection *connection) {
    HttpServer *server = connection->entrance->server;
    enter_state(connection, RECEIVED, 0);
    wakeup_signal(server->wakeup);
    monitor_lock(server->monitor);
    while (connection->state != ANSWERED && !server->is_ending)
        monitor_wait(server->monitor);
    const bool is_answered = connection->state == ANSWERED;
    monitor_unlock(server->monitor);
    return is_answered;
}

// To close with bytes unread would reset the connection, and the client would not see why.
static void turn_away(Connection *connection, HttpStatus status, Text *bytes) {
    text_clear(bytes);
    if (status == HTTP_SEE_OTHER) {
        http_server_append_link(connection->entrance->server, AS_OWNER, bytes);
        http_format_response(status, "text/plain", view_of(bytes->data), &connection->response);
    } else {
        http_format_refusal(status, &connection->response);
    }
    enter_state(connection, ANSWERED, REFUSAL_TIME);
    socket_send(connection->socket, connection->response.data, connection->response.length);
    while (receive_more(connection, bytes))
        text_clear(bytes);
}

static void serve(void *argument) {
    Connection *connection = argument;
    Text bytes = {0};
    const HttpStatus status = receive_request(connection, &bytes);
    // Browsers open connections in case they will need one. Those get no answer.
    if (status != HTTP_OK && bytes.length > 0)
        turn_away(connection, status, &bytes);
    else if (status == HTTP_OK && await_answer(connection))
        socket_send(connection->socket, connection->response.data, connection->response.length);
    text_destroy(&bytes);
    socket_hang_up(connection->socket);
    enter_state(connection, CLOSED, 0);
}

static void connection_destroy(Connection *connection) {
    if (connection->thread)
        thread_join(connection->thread);
    socket_destroy(connection->socket);
    text_destroy(&connection->exchange.body);
    text_destroy(&connection->response);
    free(connection);
}

// Under the monitor: frees the connections that have closed, and cuts off those that are overdue.
static void sweep(HttpServer *server) {
    int kept = 0;
    for (int i = 0; i < server->count; i++) {
        Connection *connection = server->connections[i];
        if (connection->state == CLOSED) {
            connection_destroy(connection);
            continue;
        }
        if (server->is_ending || clock_milliseconds() > connection->deadline)
            socket_hang_up(connection->socket);
        server->connections[kept++] = connection;
    }
    server->count = kept;
}

// Under the monitor. The links together cannot fill the table, so there is always a stranger.
static void cut_off_oldest_stranger(HttpServer *server) {
    Connection **oldest = server->connections;
    while (oldest < server->connections + server->count - 1 && (*oldest)->visitor != VISITOR_COUNT)
        oldest++;
    socket_hang_up((*oldest)->socket);
    monitor_wait_for(server->monitor, 10);
    sweep(server);
}

static void add_connection(const Entrance *entrance, Socket *socket) {
    HttpServer *server = entrance->server;
    while (server->count == MAX_CONNECTIONS)
        cut_off_oldest_stranger(server);
    Connection *connection = memory_zeroed(1, sizeof *connection);
    *connection = (Connection){.entrance = entrance,
                               .socket = socket,
                               .visitor = VISITOR_COUNT,
                               .deadline = clock_milliseconds() + HEAD_TIME};
    server->connections[server->count++] = connection;
    connection->thread = thread_start(serve, connection);
    if (!connection->thread)
        connection->state = CLOSED;
}

static void keep_entrance(void *argument) {
    const Entrance *entrance = argument;
    HttpServer *server = entrance->server;
    while (!server->is_ending) {
        Socket *socket = socket_accept(entrance->socket, BODY_TIME);
        monitor_lock(server->monitor);
        sweep(server);
        if (socket)
            add_connection(entrance, socket);
        monitor_unlock(server->monitor);
    }
}

static bool open_entrance(HttpServer *server, Entrance *entrance, const char *address,
                          Error *error) {
    *entrance =
        (Entrance){.server = server, .socket = socket_listen(address, &server->port, error)};
    if (!entrance->socket)
        return false;
    snprintf(entrance->address, sizeof entrance->address, "%s:%d", address, server->port);
    entrance->thread = thread_start(keep_entrance, entrance);
    return entrance->thread || FAIL(error, "no thread could be started");
}

static bool draw_secrets(Secrets *secrets, Error *error) {
    uint8_t bytes[VISITOR_COUNT][SECRET_LENGTH];
    if (!system_random_bytes(&bytes[0][0], sizeof bytes, error))
        return false;
    for (Visitor visitor = 0; visitor < VISITOR_COUNT; visitor++)
        for (size_t i = 0; i < SECRET_LENGTH; i++)
            secrets->of[visitor][i] = "abcdefghijkmnpqrstuvwxyz23456789"[bytes[visitor][i] % 32];
    return true;
}

HttpServer *http_server_start(int port, Wakeup *wakeup, Error *error) {
    HttpServer *server = memory_zeroed(1, sizeof *server);
    server->port = port;
    server->wakeup = wakeup;
    server->monitor = monitor_create();
    if (draw_secrets(&server->secrets, error) &&
        open_entrance(server, &server->loopback, "127.0.0.1", error))
        return server;
    http_server_end(server);
    return NULL;
}

bool http_server_share(HttpServer *server, const char *address, Error *error) {
    Text usual = {0};
    const bool ok =
        http_server_is_shared(server) ||
        ((address || socket_network_address(&usual) ||
          FAIL(error, "this machine is on no network")) &&
         open_entrance(server, &server->network, address ? address : usual.data, error));
    text_destroy(&usual);
    return ok;
}

bool http_server_is_shared(const HttpServer *server) {
    return server->network.thread != NULL;
}

void http_server_end(HttpServer *server) {
    if (!server)
        return;
    server->is_ending = true;
    const Entrance *const entrances[] = {&server->loopback, &server->network};
    for (size_t i = 0; i < COUNT_OF(entrances); i++) {
        if (entrances[i]->thread)
            thread_join(entrances[i]->thread);
        socket_destroy(entrances[i]->socket);
    }
    monitor_lock(server->monitor);
    monitor_wake_all(server->monitor);
    for (sweep(server); server->count > 0; sweep(server))
        monitor_wait_for(server->monitor, 10);
    monitor_unlock(server->monitor);
    monitor_destroy(server->monitor);
    free(server);
}

void http_server_append_link(const HttpServer *server, Visitor visitor, Text *link) {
    const bool is_for_others = visitor == AS_GUEST || visitor == AS_WATCHER;
    const Entrance *entrance =
        is_for_others && http_server_is_shared(server) ? &server->network : &server->loopback;
    text_format(link, "http://%s/%s/", entrance->address, server->secrets.of[visitor]);
}

HttpExchange *http_server_take(HttpServer *server) {
    Connection *taken = NULL;
    monitor_lock(server->monitor);
    for (int i = 0; i < server->count && !taken; i++)
        if (server->connections[i]->state == RECEIVED)
            taken = server->connections[i];
    if (taken)
        taken->state = TAKEN;
    monitor_unlock(server->monitor);
    return (HttpExchange *)taken;
}

void http_exchange_answer(HttpExchange *exchange, HttpStatus status, const char *type,
                          StringView body) {
    Connection *connection = (Connection *)exchange;
    http_format_response(status, type, body, &connection->response);
    enter_state(connection, ANSWERED, BODY_TIME);
}

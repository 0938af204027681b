#include "csa/server.h"

#include "cli/printable.h"
#include "client/interrupt.h"
#include "os/clock.h"
#include "record/scan.h"

#include <string.h>

// In milliseconds.
enum { CONNECT_PATIENCE = 30000, LOGIN_PATIENCE = 30000, LOGOUT_PATIENCE = 2000 };

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s ", clock_calendar().text);
    vfprintf(stderr, tr(format), arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

// A line that the end of the connection cuts short is dropped: half a move may read as another.
static bool read_line(void *context, Text *line) {
    Server *server = context;
    while (line->length <= SERVER_LINE_LIMIT) {
        if (server->chunk_taken == server->chunk_size) {
            server->chunk_taken = 0;
            server->chunk_size =
                socket_receive(server->socket, server->chunk, sizeof server->chunk);
            if (server->chunk_size == 0)
                return false;
        }
        const unsigned char byte = (unsigned char)server->chunk[server->chunk_taken++];
        if (byte == '\n')
            return true;
        text_append_char(line, (char)(byte < ' ' || byte == 0x7f ? ' ' : byte));
    }
    server->overflowed = true;
    return false;
}

static void log_line(const Server *server, char mark, const char *line) {
    FILE *log = server->settings->log;
    if (log) {
        fprintf(log, "%s %c %s\n", clock_calendar().text, mark, line);
        fflush(log);
    }
}

// After a failed send the listener still brings what had arrived, and then the end.
static void send_unlogged(Server *server, const char *line) {
    Text whole = {0};
    text_format(&whole, "%s\n", line);
    if (!socket_send(server->socket, whole.data, whole.length))
        socket_hang_up(server->socket);
    text_destroy(&whole);
    server->last_sent = clock_milliseconds();
}

void server_send(Server *server, const char *line) {
    send_unlogged(server, line);
    log_line(server, '>', line);
}

static void tidy(Text *raw, Text *line) {
    const StringView trimmed = word_rest(text_string(raw));
    if (trimmed.length == 0)
        return;
    raw->data[trimmed.start + trimmed.length - raw->data] = '\0';
    append_printable(line, trimmed.start);
}

const char *server_receive(Server *server) {
    Text raw = {0};
    text_clear(&server->line);
    ListenerStatus status = LISTENER_LINE;
    while (server->line.length == 0 &&
           (status = listener_take(server->listener, &raw)) == LISTENER_LINE)
        tidy(&raw, &server->line);
    text_destroy(&raw);
    server->ended = status == LISTENER_ENDED;
    if (status != LISTENER_LINE)
        return NULL;
    // A server that does not understand the login may quote it, so that talk is not logged as is.
    if (server->logged_in)
        log_line(server, '<', server->line.data);
    return server->line.data;
}

void server_wait(Server *server, UsiEngine *engine, int64_t milliseconds) {
    const int64_t interval = server->settings->keep_alive;
    if (interval > 0 && server->logged_in) {
        if (clock_milliseconds() >= server->last_sent + interval)
            server_send(server, "");
        milliseconds = min_int64(milliseconds, server->last_sent + interval - clock_milliseconds());
    }
    usi_engine_wait(&engine, engine != NULL, listener_wakeup(server->listener),
                    min_int64(milliseconds, INTERRUPT_CHECK_INTERVAL));
}

bool server_explain_end(const Server *server, Error *error) {
    if (server->overflowed)
        return FAIL(error, "the server sent a line of more than %d bytes", SERVER_LINE_LIMIT);
    return FAIL(error, "the connection to the server ended");
}

const char *server_await(Server *server, const char *start, int64_t patience, bool interruptible) {
    const int64_t began = clock_milliseconds();
    while (!server->ended && !(interruptible && interrupt_requested())) {
        const char *line = server_receive(server);
        const int64_t left = patience - (clock_milliseconds() - began);
        if (line && starts_with(line, start))
            return line;
        if (left <= 0)
            break;
        if (!line)
            server_wait(server, NULL, left);
    }
    return NULL;
}

static void send_login(Server *server) {
    const CsaSettings *settings = server->settings;
    Text line = {0};
    text_format(&line, "LOGIN %s ", settings->user);
    if (settings->game_name)
        text_format(&line, "%s,", settings->game_name);
    const size_t public_length = line.length;
    text_append(&line, text_string(&settings->password));
    send_unlogged(server, line.data);
    line.length = public_length;
    text_append(&line, "(password)");
    log_line(server, '>', line.data);
    text_destroy(&line);
}

static bool hear_login(Server *server, Error *error) {
    const char *answer = server_await(server, "LOGIN:", LOGIN_PATIENCE, true);
    if (!answer && server->ended)
        return server_explain_end(server, error) || FAIL_AT(error, "no answer to the login");
    if (!answer)
        return FAIL(error, "no answer to the login came within %d s", LOGIN_PATIENCE / 1000);
    server->logged_in = strcmp(answer + strlen(answer) - strlen(" OK"), " OK") == 0;
    log_line(server, '#', server->logged_in ? "logged in" : "login refused");
    server->refused = !server->logged_in;
    return server->logged_in ||
           FAIL(error, "the server refused the login of %s", server->settings->user);
}

bool server_log_in(Server *server, const CsaSettings *settings, Error *error) {
    *server = (Server){.settings = settings};
    server->socket = socket_connect(settings->host, (int)settings->port, CONNECT_PATIENCE, error);
    if (!server->socket)
        return false;
    server->listener = listener_start(read_line, server, error);
    if (!server->listener)
        return false;
    send_login(server);
    return hear_login(server, error);
}

void server_log_out(Server *server) {
    if (!server->logged_in || server->ended)
        return;
    server_send(server, "LOGOUT");
    server_await(server, "LOGOUT:", LOGOUT_PATIENCE, false);
}

void server_close(Server *server) {
    if (server->socket)
        socket_hang_up(server->socket);
    listener_end(server->listener);
    socket_destroy(server->socket);
    text_destroy(&server->line);
    *server = (Server){0};
}

#include "fuzz/peers.h"

#include "client/listener.h"
#include "client/socket.h"
#include "fuzz/target.h"
#include "os/memory.h"
#include "shogi/game.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_SIZE = 61 }; // so that lines arrive in pieces

static StringView engine_script, server_script;

void peers_script_engine(StringView bytes) {
    engine_script = bytes;
}

void peers_script_server(StringView bytes) {
    server_script = bytes;
}

static size_t take(StringView *rest, void *bytes, size_t capacity) {
    const size_t size =
        (size_t)min_int64((int64_t)rest->length, min_int64((int64_t)capacity, PIECE_SIZE));
    memcpy(bytes, rest->start, size);
    *rest = (StringView){rest->start + size, rest->length - size};
    return size;
}

struct Process {
    bool is_scripted, owes_move;
    Text heard, said;
    size_t taken; // of what it said
    Game game;
};

Process *process_start(const char *const *arguments, const char *folder, Error *error) {
    (void)arguments, (void)folder, (void)error;
    Process *process = memory_zeroed(1, sizeof *process);
    process->is_scripted = engine_script.start != NULL;
    text_append_bytes(&process->said, process->is_scripted ? engine_script.start : "",
                      engine_script.length);
    return process;
}

const char *process_path(const Process *process) {
    (void)process;
    return "peer";
}

void process_end(Process *process, int64_t grace_milliseconds, Text *fate) {
    (void)grace_milliseconds;
    if (fate)
        text_append(fate, "ended");
    text_destroy(&process->heard);
    text_destroy(&process->said);
    game_destroy(&process->game);
    free(process);
}

static void give_move(Process *process) {
    Move moves[MAX_MOVES];
    Position position = process->game.position;
    process->owes_move = false;
    if (movegen_legal(&position, moves) == 0) {
        text_append(&process->said, "bestmove resign\n");
        return;
    }
    const MoveText move = sfen_of_move(moves[0]);
    position_play(&position, moves[0]);
    const MoveText reply = sfen_of_move(movegen_legal(&position, moves) > 0 ? moves[0] : NO_MOVE);
    text_format(&process->said, "info depth 1 score cp 5 pv %s %s\nbestmove %s ponder %s\n",
                move.text, reply.text, move.text, reply.text);
}

static void answer(Process *process, const char *line) {
    const StringView command = word_next(&line);
    Error error;
    if (view_is(command, "usi"))
        text_append(&process->said, "option name Threads type spin default 1 min 1 max 9\n"
                                    "option name USI_Ponder type check default false\nusiok\n");
    else if (view_is(command, "isready"))
        text_append(&process->said, "readyok\n");
    else if (view_is(command, "position") && !game_parse(&process->game, line, &error))
        target_fail(__FILE__, __LINE__, error.message);
    else if (view_is(command, "go") && (strstr(line, "ponder") || strstr(line, "infinite")))
        process->owes_move = true;
    else if (view_is(command, "go") ||
             (process->owes_move && (view_is(command, "stop") || view_is(command, "ponderhit"))))
        give_move(process);
}

void process_write(Process *process, const void *bytes, size_t size) {
    for (const char *at = bytes; !process->is_scripted && size-- > 0; at++) {
        if (*at != '\n') {
            text_append_char(&process->heard, *at);
            continue;
        }
        answer(process, text_string(&process->heard));
        text_clear(&process->heard);
    }
}

size_t process_read(Process *process, ProcessStream stream, void *bytes, size_t capacity) {
    StringView rest = {process->said.data + process->taken, process->said.length - process->taken};
    const size_t size = stream == PROCESS_OUTPUT ? take(&rest, bytes, capacity) : 0;
    process->taken += size;
    return size;
}

bool process_output_ended(const Process *process) {
    return process->is_scripted && process->taken == process->said.length;
}

void process_wait(Process *const *processes, int count, Wakeup *wakeup, int64_t milliseconds) {
    (void)processes, (void)count, (void)wakeup, (void)milliseconds;
}

struct Socket {
    StringView rest;
};

Socket *socket_connect(const char *host, int port, int64_t milliseconds, Error *error) {
    (void)host, (void)port, (void)milliseconds;
    if (!server_script.start) {
        error_format(error, "the server has gone");
        return NULL;
    }
    Socket *connection = memory_zeroed(1, sizeof *connection);
    connection->rest = server_script;
    server_script = (StringView){0};
    return connection;
}

bool socket_send(Socket *connection, const void *bytes, size_t size) {
    (void)connection;
    REQUIRE(memchr(bytes, '\n', size) == (const char *)bytes + size - 1);
    return true;
}

size_t socket_receive(Socket *connection, void *bytes, size_t capacity) {
    return take(&connection->rest, bytes, capacity);
}

void socket_hang_up(Socket *connection) {
    connection->rest.length = 0;
}

void socket_destroy(Socket *connection) {
    free(connection);
}

struct Listener {
    LineFetcher source;
    void *context;
    unsigned calls;
    bool ended;
};

Listener *listener_start(LineFetcher source, void *context, Error *error) {
    (void)error;
    Listener *listener = memory_zeroed(1, sizeof *listener);
    *listener = (Listener){.source = source, .context = context};
    return listener;
}

void listener_end(Listener *listener) {
    free(listener);
}

Wakeup *listener_wakeup(const Listener *listener) {
    (void)listener;
    return NULL;
}

// The quiet between lines gives the engine its turn.
ListenerStatus listener_take(Listener *listener, Text *line) {
    enum { CALLS_FOR_A_LINE = 4 };
    if (!listener->ended && ++listener->calls % CALLS_FOR_A_LINE != 0)
        return LISTENER_QUIET;
    text_clear(line);
    listener->ended = listener->ended || !listener->source(listener->context, line);
    return listener->ended ? LISTENER_ENDED : LISTENER_LINE;
}

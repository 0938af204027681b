#include "client/socket.h"

#include "client/interrupt.h"
#include "os/clock.h"
#include "os/memory.h"
#include "os/windows/wide.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>
#include <ws2tcpip.h>

enum { CHECK_INTERVAL_MS = 100 };

struct Socket {
    SOCKET handle;
    atomic_bool is_hung_up;
};

// Waits a moment for bytes to read, or else for a connection to be made or refused.
static bool is_ready(SOCKET handle, bool to_read) {
    fd_set ready = {1, {handle}};
    fd_set failed = {1, {handle}};
    struct timeval moment = {0, CHECK_INTERVAL_MS * 1000};
    return (to_read ? select(0, &ready, NULL, NULL, &moment)
                    : select(0, NULL, &ready, &failed, &moment)) != 0;
}

static bool set_option(SOCKET handle, int level, int name, DWORD value) {
    return setsockopt(handle, level, name, (const char *)&value, sizeof value) == 0;
}

static Socket *socket_of(SOCKET handle) {
    Socket *connection = memory_zeroed(1, sizeof *connection);
    connection->handle = handle;
    return connection;
}

static void keep_from_children(SOCKET handle) {
    SetHandleInformation((HANDLE)handle, HANDLE_FLAG_INHERIT, 0); // NOLINT(*-no-int-to-ptr)
}

static bool configure(SOCKET handle, int64_t milliseconds) {
    return ioctlsocket(handle, (long)FIONBIO, &(u_long){0}) == 0 &&
           set_option(handle, IPPROTO_TCP, TCP_NODELAY, TRUE) &&
           set_option(handle, SOL_SOCKET, SO_KEEPALIVE, TRUE) &&
           set_option(handle, SOL_SOCKET, SO_SNDTIMEO, wait_limit(milliseconds));
}

// Returns 0, or the cause of the failure.
static int establish(SOCKET handle, const ADDRINFOW *address, int64_t milliseconds) {
    const int64_t deadline = clock_milliseconds() + milliseconds;
    keep_from_children(handle);
    if (ioctlsocket(handle, (long)FIONBIO, &(u_long){1}) != 0 ||
        (connect(handle, address->ai_addr, (int)address->ai_addrlen) != 0 &&
         WSAGetLastError() != WSAEWOULDBLOCK))
        return WSAGetLastError();
    while (!is_ready(handle, false))
        if (interrupt_requested() || clock_milliseconds() >= deadline)
            return interrupt_requested() ? WSAEINTR : WSAETIMEDOUT;
    int failure = 0;
    getsockopt(handle, SOL_SOCKET, SO_ERROR, (char *)&failure, &(int){sizeof failure});
    if (failure)
        return failure;
    return configure(handle, milliseconds) ? 0 : WSAGetLastError();
}

static int look_up(const char *host, int port, ADDRINFOW **addresses) {
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    wchar_t *wide_host = wide_string(host, CP_UTF8);
    wchar_t *wide_service = wide_string(service, CP_UTF8);
    WSADATA library;
    int failure = WSAStartup(MAKEWORD(2, 2), &library);
    if (!failure)
        failure = GetAddrInfoW(wide_host, wide_service, &(ADDRINFOW){.ai_socktype = SOCK_STREAM},
                               addresses);
    free(wide_host);
    free(wide_service);
    return failure;
}

Socket *socket_connect(const char *host, int port, int64_t milliseconds, Error *error) {
    ADDRINFOW *addresses = NULL;
    int failure = look_up(host, port, &addresses);
    if (failure) {
        error_format(error, "%s: cannot find the host: %s", host,
                     error_of_code((DWORD)failure).message);
        return NULL;
    }
    Socket *connection = NULL;
    for (const ADDRINFOW *at = addresses; at && !connection && failure != WSAEINTR;
         at = at->ai_next) {
        const SOCKET handle = socket(at->ai_family, SOCK_STREAM, 0);
        failure =
            handle == INVALID_SOCKET ? WSAGetLastError() : establish(handle, at, milliseconds);
        if (failure)
            closesocket(handle);
        else
            connection = socket_of(handle);
    }
    FreeAddrInfoW(addresses);
    if (!connection)
        error_format(error, "%s:%d: cannot connect: %s", host, port,
                     error_of_code((DWORD)failure).message);
    return connection;
}

Socket *socket_listen(const char *address, int *port, Error *error) {
    WSADATA library;
    WSAStartup(MAKEWORD(2, 2), &library);
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_port = htons((u_short)*port)};
    if (inet_pton(AF_INET, address, &place.sin_addr) != 1) {
        error_format(error, "%s: not an IPv4 address", address);
        return NULL;
    }
    const SOCKET handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle == INVALID_SOCKET || ioctlsocket(handle, (long)FIONBIO, &(u_long){1}) != 0 ||
        !set_option(handle, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, TRUE) ||
        bind(handle, (struct sockaddr *)&place, sizeof place) != 0 ||
        listen(handle, SOMAXCONN) != 0 ||
        getsockname(handle, (struct sockaddr *)&place, &(int){sizeof place}) != 0) {
        error_format(error, "%s:%d: cannot listen: %s", address, *port,
                     error_of_code((DWORD)WSAGetLastError()).message);
        closesocket(handle);
        return NULL;
    }
    keep_from_children(handle);
    *port = ntohs(place.sin_port);
    return socket_of(handle);
}

Socket *socket_accept(Socket *listening, int64_t milliseconds) {
    const SOCKET handle =
        is_ready(listening->handle, true) ? accept(listening->handle, NULL, NULL) : INVALID_SOCKET;
    if (handle == INVALID_SOCKET)
        return NULL;
    keep_from_children(handle);
    if (configure(handle, milliseconds))
        return socket_of(handle);
    closesocket(handle);
    return NULL;
}

// To Windows, the empty name stands for all of this machine's addresses.
bool socket_network_address(Text *address) {
    ADDRINFOW *addresses = NULL;
    if (look_up("", 0, &addresses) != 0)
        return false;
    char digits[INET_ADDRSTRLEN];
    bool is_found = false;
    for (const ADDRINFOW *at = addresses; at && !is_found; at = at->ai_next)
        is_found = at->ai_family == AF_INET &&
                   getnameinfo(at->ai_addr, (int)at->ai_addrlen, digits, sizeof digits, NULL, 0,
                               NI_NUMERICHOST) == 0 &&
                   strncmp(digits, "127.", 4) != 0;
    if (is_found)
        text_append(address, digits);
    FreeAddrInfoW(addresses);
    return is_found;
}

// A blocking send takes everything or fails.
bool socket_send(Socket *connection, const void *bytes, size_t size) {
    return send(connection->handle, bytes, (int)size, 0) == (int)size;
}

// Here a shutdown does not wake a thread that is already in recv.
size_t socket_receive(Socket *connection, void *bytes, size_t capacity) {
    while (!atomic_load(&connection->is_hung_up))
        if (is_ready(connection->handle, true))
            return (size_t)max_int(recv(connection->handle, bytes, (int)capacity, 0), 0);
    return 0;
}

void socket_hang_up(Socket *connection) {
    atomic_store(&connection->is_hung_up, true);
    shutdown(connection->handle, SD_BOTH);
}

void socket_destroy(Socket *connection) {
    if (connection)
        closesocket(connection->handle);
    free(connection);
}

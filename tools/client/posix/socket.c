#include "client/socket.h"

#include "client/interrupt.h"
#include "os/clock.h"
#include "os/memory.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

// Where these are missing, `configure` makes up for them.
#ifndef SOCK_CLOEXEC
#define SOCK_CLOEXEC 0
#define accept4(descriptor, address, size, flags) accept(descriptor, address, size)
#endif
#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

struct Socket {
    int descriptor;
};

static Socket *socket_of(int descriptor) {
    Socket *connection = memory_zeroed(1, sizeof *connection);
    connection->descriptor = descriptor;
    return connection;
}

// These return 0, or the cause of the failure as errno would have it.
static int await_connection(int descriptor, int64_t milliseconds) {
    const int64_t deadline = clock_milliseconds() + milliseconds;
    struct pollfd watched = {descriptor, POLLOUT, 0};
    while (poll(&watched, 1, INTERRUPT_CHECK_INTERVAL) <= 0) {
        if (interrupt_requested())
            return EINTR;
        if (clock_milliseconds() >= deadline)
            return ETIMEDOUT;
    }
    int failure = 0;
    socklen_t size = sizeof failure;
    return getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &failure, &size) == 0 ? failure : errno;
}

static int configure(int descriptor, int64_t milliseconds) {
    const int on = 1;
    const struct timeval limit = {milliseconds / 1000, milliseconds % 1000 * 1000};
#ifdef SO_NOSIGPIPE
    setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    const bool ok = fcntl(descriptor, F_SETFL, 0) == 0 &&
                    fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
                    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
                    setsockopt(descriptor, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on) == 0 &&
                    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) == 0;
    return ok ? 0 : errno;
}

static int connect_to(const struct addrinfo *address, int64_t milliseconds, int *descriptor) {
    *descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (*descriptor < 0)
        return errno;
    fcntl(*descriptor, F_SETFL, O_NONBLOCK);
    int failure = connect(*descriptor, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
    if (failure == EINPROGRESS)
        failure = await_connection(*descriptor, milliseconds);
    if (!failure)
        failure = configure(*descriptor, milliseconds);
    if (failure)
        close(*descriptor);
    return failure;
}

Socket *socket_connect(const char *host, int port, int64_t milliseconds, Error *error) {
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    const struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    const int lookup = getaddrinfo(host, service, &wanted, &addresses);
    if (lookup != 0) {
        error_format(error, "%s: cannot find the host: %s", host, gai_strerror(lookup));
        return NULL;
    }
    int descriptor = -1;
    int failure = EHOSTUNREACH;
    for (const struct addrinfo *at = addresses; at && failure && failure != EINTR; at = at->ai_next)
        failure = connect_to(at, milliseconds, &descriptor);
    freeaddrinfo(addresses);
    if (failure) {
        error_format(error, "%s:%d: cannot connect: %s", host, port, error_cause(failure));
        return NULL;
    }
    return socket_of(descriptor);
}

Socket *socket_listen(const char *address, int *port, Error *error) {
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_port = htons((uint16_t)*port)};
    if (inet_pton(AF_INET, address, &place.sin_addr) != 1) {
        error_format(error, "%s: not an IPv4 address", address);
        return NULL;
    }
    const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0 ||
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(descriptor, (struct sockaddr *)&place, sizeof place) != 0 ||
        listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&place, &(socklen_t){sizeof place}) != 0) {
        error_format(error, "%s:%d: cannot listen: %s", address, *port, error_cause(errno));
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
    *port = ntohs(place.sin_port);
    return socket_of(descriptor);
}

Socket *socket_accept(Socket *listening, int64_t milliseconds) {
    if (poll(&(struct pollfd){listening->descriptor, POLLIN, 0}, 1, INTERRUPT_CHECK_INTERVAL) <= 0)
        return NULL;
    const int descriptor = accept4(listening->descriptor, NULL, NULL, SOCK_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    if (configure(descriptor, milliseconds) == 0)
        return socket_of(descriptor);
    close(descriptor);
    return NULL;
}

bool socket_network_address(Text *address) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return false;
    const struct ifaddrs *at = interfaces;
    while (at && !(at->ifa_addr && at->ifa_addr->sa_family == AF_INET &&
                   (at->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING))
        at = at->ifa_next;
    char digits[INET_ADDRSTRLEN];
    const bool is_found = at && getnameinfo(at->ifa_addr, sizeof(struct sockaddr_in), digits,
                                            sizeof digits, NULL, 0, NI_NUMERICHOST) == 0;
    if (is_found)
        text_append(address, digits);
    freeifaddrs(interfaces);
    return is_found;
}

bool socket_send(Socket *connection, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t sent =
            send(connection->descriptor, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)max_int64(sent, 0);
    }
    return true;
}

size_t socket_receive(Socket *connection, void *bytes, size_t capacity) {
    ssize_t size;
    do
        size = recv(connection->descriptor, bytes, capacity, 0);
    while (size < 0 && errno == EINTR);
    return (size_t)max_int64(size, 0);
}

void socket_hang_up(Socket *connection) {
    shutdown(connection->descriptor, SHUT_RDWR);
}

void socket_destroy(Socket *connection) {
    if (connection)
        close(connection->descriptor);
    free(connection);
}

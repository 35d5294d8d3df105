// The socket is bound here because libwebsockets, given 127.0.0.1, listens on every interface.
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "server/transport/internal.h"

static int listen_at(const struct addrinfo *address)
{
    int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return -1;
    int on = 1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on); // Accepted sockets inherit it.
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 && listen(descriptor, SOMAXCONN) == 0)
        return descriptor;
    int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}

static void note_address(Transport *transport, int descriptor)
{
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getsockname(descriptor, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    buffer_format(&transport->address, bound.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
    transport->is_loopback = strncmp(host, "127.", strlen("127.")) == 0 || strcmp(host, "::1") == 0;
    buffer_string(&transport->address);
}

int listener_open(Transport *transport, Buffer *error)
{
    char port[NI_MAXSERV];
    snprintf(port, sizeof port, "%d", transport->settings.port);
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    int failure = getaddrinfo(transport->settings.host, port, &wanted, &addresses);
    if (failure) {
        buffer_append_string(error, gai_strerror(failure));
        return -1;
    }
    int descriptor = -1;
    for (const struct addrinfo *address = addresses; address && descriptor < 0; address = address->ai_next)
        descriptor = listen_at(address);
    if (descriptor < 0)
        buffer_append_string(error, errno == EADDRINUSE ? "address already in use" : strerror(errno));
    else
        note_address(transport, descriptor);
    freeaddrinfo(addresses);
    return descriptor;
}

void listener_accept(struct lws *listener)
{
    enum { PAUSE_MICROSECONDS = 10000 };
    int descriptor = accept4(lws_get_socket_fd(listener), NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (descriptor >= 0)
        lws_adopt_socket_vhost(lws_get_vhost(listener), descriptor); // Closes it if there is no room.
    else if (errno == EMFILE || errno == ENFILE)
        usleep(PAUSE_MICROSECONDS); // The listener stays readable, and would spin.
}

// A debugger runs any code it is sent, so a web page must not reach it: neither from its own origin,
// which the Origin header gives away, nor by pointing its own name at this address, which Host does.
#include <arpa/inet.h>

#include "server/transport/internal.h"

static bool is_port_or_nothing(const char *rest)
{
    return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

static bool host_is_allowed(const char *host)
{
    bool is_bracketed = *host == '[';
    const char *start = host + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":");
    char name[HEADER_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, start);

    struct in6_addr address;
    if (is_bracketed)
        return start[length] && is_port_or_nothing(start + length + 1) && inet_pton(AF_INET6, name, &address) == 1;
    return is_port_or_nothing(start + length) &&
           (strcasecmp(name, "localhost") == 0 || inet_pton(AF_INET, name, &address) == 1);
}

static bool origin_is_allowed(const TransportSettings *settings, const char *origin, const char *host)
{
    static const char scheme[] = "http://";
    if (strncmp(origin, scheme, strlen(scheme)) == 0 && strcasecmp(origin + strlen(scheme), host) == 0)
        return true;
    for (size_t index = 0; index < settings->allowed_origin_count; index++) {
        if (strcasecmp(origin, settings->allowed_origins[index]) == 0)
            return true;
    }
    return strcmp(origin, "devtools://devtools") == 0;
}

bool access_is_allowed(const Transport *transport, struct lws *socket, char host[HEADER_SIZE])
{
    char origin[HEADER_SIZE];
    // A header that does not fit is left empty, and must not pass for an absent one.
    if (lws_hdr_copy(socket, host, HEADER_SIZE, WSI_TOKEN_HOST) < 0 ||
        lws_hdr_copy(socket, origin, sizeof origin, WSI_TOKEN_ORIGIN) < 0)
        return false;
    return host_is_allowed(host) && (!*origin || origin_is_allowed(&transport->settings, origin, host));
}

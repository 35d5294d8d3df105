#include "server/endpoint.h"

#include <stdio.h>

static bool route(void *context, const char *host, const char *path, HttpResponse *response)
{
    return routes_answer(&((Endpoint *)context)->site, host, path, response);
}

static void wake(void *context)
{
    const Endpoint *endpoint = context;
    if (endpoint->wake)
        endpoint->wake(endpoint->owner);
}

bool endpoint_listen(Endpoint *endpoint, const char *host, int port, const char *socket_path, const StringList *origins)
{
    TransportSettings settings = {host, port, socket_path, origins->items, origins->count, route, wake, endpoint};
    CLEANUP(buffer_free) Buffer error = {0};
    endpoint->transport = transport_start(&settings, &error);
    if (!endpoint->transport) {
        fprintf(stderr, "Starting inspector on %s:%d failed: %s\n", host, port, buffer_string(&error));
        return false;
    }
    if (!transport_is_loopback(endpoint->transport)) {
        fprintf(stderr, "Warning: %s is not a loopback address: anyone who can reach it can %s.\n",
                transport_address(endpoint->transport), socket_path ? "run code as you" : "read the profile");
    }
    return true;
}

void endpoint_print_page(const Endpoint *endpoint)
{
    fprintf(stderr, "See the types at http://%s/\n", transport_address(endpoint->transport));
}

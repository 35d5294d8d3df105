// endpoint.h: a listening transport together with what it serves.
#pragma once

#include "server/routes.h"

#define EXIT_CANNOT_LISTEN 12 // As Node.

typedef struct {
    Site site;
    void (*wake)(void *owner); // See TransportSettings.wake. May be NULL.
    void *owner;
    Transport *transport; // NULL while it does not listen.
} Endpoint;

// Says on stderr why not, if it cannot listen, and warns if the address is not loopback.
// `socket_path` may be NULL, and must last.
bool endpoint_listen(Endpoint *endpoint, const char *host, int port, const char *socket_path,
                     const StringList *origins);

// Tells the user where the page is.
void endpoint_print_page(const Endpoint *endpoint);

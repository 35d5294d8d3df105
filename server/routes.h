// routes.h: what the server answers over plain HTTP: the discovery routes and the page.
#pragma once

#include "server/settings.h"
#include "server/transport/transport.h"

// It does not change while it is served, because the transport's thread reads it.
typedef struct {
    const char *target_id; // NULL if no program runs, and then so are the next two.
    const char *title;
    const char *url;
    Profile *profile;       // The saved profile that `view` shows, or NULL. Only the transport's thread uses it.
    const Buffer *document; // Its text.
    const TypingsWriter *typings;
    bool is_unlisted; // The discovery routes are not served.
} Site;

// For TransportSettings.route.
bool routes_answer(const Site *site, const char *host, const char *path, HttpResponse *response);

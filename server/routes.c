#include "server/routes.h"

#include "protocol/schema.h"
#include "server/page.h"

static const char json_type[] = "application/json; charset=UTF-8";

static void write_targets(JsonWriter *writer, const Site *site, const char *host)
{
    static const char front_end[] = "devtools://devtools/bundled/%s.html?experiments=true&v8only=true&ws=%s/%s";
    json_begin_array(writer, NULL);
    if (site->target_id) {
        json_begin_object(writer, NULL);
        json_string(writer, "description", "typescope instance");
        json_format(writer, "devtoolsFrontendUrl", front_end, "js_app", host, site->target_id);
        json_format(writer, "devtoolsFrontendUrlCompat", front_end, "inspector", host, site->target_id);
        json_string(writer, "id", site->target_id);
        json_string(writer, "title", site->title);
        json_string(writer, "type", "node");
        json_string(writer, "url", site->url);
        json_format(writer, "webSocketDebuggerUrl", "ws://%s/%s", host, site->target_id);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_version(JsonWriter *writer)
{
    json_begin_object(writer, NULL);
    json_string(writer, "Browser", "typescope/" TYPESCOPE_VERSION);
    json_string(writer, "Protocol-Version", PROTOCOL_VERSION_MAJOR "." PROTOCOL_VERSION_MINOR);
    json_end_object(writer);
}

// The response takes the writer's memory.
static bool answer_with_json(const JsonWriter *writer, HttpResponse *response)
{
    *response = (HttpResponse){json_type, NULL, writer->buffer.bytes, writer->buffer.size, writer->buffer};
    return true;
}

// A slash may follow.
static bool is_route(const char *path, const char *route)
{
    size_t length = strlen(route);
    return strncmp(path, route, length) == 0 && (!path[length] || strcmp(path + length, "/") == 0);
}

static bool answer_discovery(const Site *site, const char *host, const char *path, HttpResponse *response)
{
    JsonWriter writer = {0};
    if (is_route(path, "/json") || is_route(path, "/json/list"))
        write_targets(&writer, site, host);
    else if (is_route(path, "/json/version"))
        write_version(&writer);
    else if (is_route(path, "/json/protocol"))
        schema_write(&writer);
    else
        return false;
    return answer_with_json(&writer, response);
}

static bool answer_for_saved_profile(const Site *site, const char *path, HttpResponse *response)
{
    static const char typings[] = "/typings/";
    if (strcmp(path, "/profile.json") == 0) {
        *response = (HttpResponse){json_type, NULL, site->document->bytes, site->document->size};
        return true;
    }
    if (strncmp(path, typings, strlen(typings)) != 0)
        return false;
    JsonWriter writer = {0};
    site->typings->of_hash(&writer, NULL, site->profile, path + strlen(typings));
    return answer_with_json(&writer, response);
}

bool routes_answer(const Site *site, const char *host, const char *path, HttpResponse *response)
{
    return (site->profile && answer_for_saved_profile(site, path, response)) || page_answer(path, response) ||
           (!site->is_unlisted && answer_discovery(site, host, path, response));
}

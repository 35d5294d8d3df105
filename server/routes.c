#include "server/routes.h"

#include "protocol/schema.h"
#include "runtime/base/embedded.h"

extern const EmbeddedFiles web_files;

static const char json_type[] = "application/json; charset=UTF-8";

// The editor sets styles from script, so they may be inline. Scripts may not.
static const char page_policy[] = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
                                  "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
                                  "frame-ancestors 'none'";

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

static bool answer_discovery(const Site *site, const char *host, const char *path, HttpResponse *response)
{
    JsonWriter writer = {0};
    if (strcmp(path, "/json") == 0 || strcmp(path, "/json/") == 0 || strcmp(path, "/json/list") == 0)
        write_targets(&writer, site, host);
    else if (strcmp(path, "/json/version") == 0)
        write_version(&writer);
    else if (strcmp(path, "/json/protocol") == 0)
        schema_write(&writer);
    else
        return false;
    *response = (HttpResponse){json_type, NULL, writer.buffer.bytes, writer.buffer.size, writer.buffer};
    return true;
}

static const char *content_type_of(const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *extension = strrchr(name, '.');
    for (size_t index = 0; extension && index < COUNT_OF(types); index++) {
        if (strcmp(extension, types[index][0]) == 0)
            return types[index][1];
    }
    return "text/plain; charset=utf-8";
}

bool routes_answer(const Site *site, const char *host, const char *path, HttpResponse *response)
{
    if (site->profile && strcmp(path, "/profile.json") == 0) {
        *response = (HttpResponse){json_type, NULL, site->profile, site->profile_size};
        return true;
    }
    // Only names in the binary's own table are served, so no path reaches the file system.
    const EmbeddedFile *file = *path == '/' ? embedded_find(&web_files, path[1] ? path + 1 : "index.html") : NULL;
    if (!file)
        return answer_discovery(site, host, path, response);
    *response = (HttpResponse){content_type_of(file->name), page_policy, file->bytes, embedded_size(file)};
    return true;
}

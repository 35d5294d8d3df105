#include "runtime/base/paths.h"

#include <fnmatch.h>
#include <unistd.h>

#include "runtime/base/buffer.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"

static const char file_scheme[] = "file://";

static void append_segments(Buffer *out, const char *path)
{
    for (size_t size = 0; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        if (size == 2 && !memcmp(path, "..", 2)) {
            while (out->size && out->bytes[--out->size] != '/')
                continue;
        } else if (size > 1 || (size == 1 && *path != '.')) {
            buffer_append_byte(out, '/');
            buffer_append(out, path, size);
        }
    }
}

char *path_resolve(const char *folder, const char *path)
{
    Buffer out = {0};
    if (*path != '/') {
        CLEANUP(memory_release) char *current = folder ? NULL : getcwd(NULL, 0);
        append_segments(&out, folder ?: current ?: "");
    }
    append_segments(&out, path);
    if (!out.size)
        buffer_append_byte(&out, '/');
    return buffer_take(&out);
}

const char *path_below(const char *folder, const char *path)
{
    size_t size = strlen(folder);
    size -= size && folder[size - 1] == '/';
    return strncmp(folder, path, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

char *url_decode(const char *text, size_t size)
{
    Buffer decoded = {0};
    for (const uint8_t *at = (const uint8_t *)text, *end = at + size; at < end; at++) {
        if (*at == '%' && end - at > 2 && number_digit_value(at[1]) < 16 && number_digit_value(at[2]) < 16) {
            buffer_append_byte(&decoded, (char)(number_digit_value(at[1]) << 4 | number_digit_value(at[2])));
            at += 2;
        } else {
            buffer_append_byte(&decoded, (char)*at);
        }
    }
    return buffer_take(&decoded);
}

char *path_from_url(const char *url)
{
    if (strncmp(url, file_scheme, strlen(file_scheme)) != 0)
        return NULL;
    url += strlen(file_scheme);
    return url_decode(url, strcspn(url, "?#"));
}

char *path_to_url(const char *path)
{
    Buffer url = {0};
    buffer_append_string(&url, file_scheme);
    for (const uint8_t *at = (const uint8_t *)path; *at; at++) {
        if (*at <= ' ' || *at >= 0x7F || strchr("\"#%<>?[\\]^`{|}~", *at))
            buffer_format(&url, "%%%02X", *at);
        else
            buffer_append_byte(&url, (char)*at);
    }
    return buffer_take(&url);
}

char *path_to_folder_url(const char *folder)
{
    CLEANUP(buffer_free) Buffer path = {0};
    buffer_format(&path, "%s%s", folder, *folder && folder[strlen(folder) - 1] == '/' ? "" : "/");
    return path_to_url(buffer_string(&path));
}

// NULL after the last segment.
static const char *next_segment(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static bool segment_matches(const char *glob, const char *path)
{
    CLEANUP(buffer_free) Buffer pattern = {0};
    CLEANUP(buffer_free) Buffer name = {0};
    buffer_append(&pattern, glob, strcspn(glob, "/"));
    buffer_append(&name, path, strcspn(path, "/"));
    return fnmatch(buffer_string(&pattern), buffer_string(&name), 0) == 0;
}

// After a mismatch, the last `**` takes one more segment. Earlier ones need not: the time stays quadratic.
bool path_matches_glob(const char *glob, const char *path)
{
    const char *retry_glob = NULL;
    const char *retry_path = NULL;
    while (glob || path) {
        if (glob && !strncmp(glob, "**", 2) && (!glob[2] || glob[2] == '/')) {
            retry_glob = glob = next_segment(glob);
            retry_path = path;
        } else if (glob && path && segment_matches(glob, path)) {
            glob = next_segment(glob);
            path = next_segment(path);
        } else if (retry_path) {
            glob = retry_glob;
            path = retry_path = next_segment(retry_path);
        } else {
            return false;
        }
    }
    return true;
}

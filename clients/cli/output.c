#include "clients/cli/output.h"

#include <sys/stat.h>

#include "clients/cli/command.h"
#include "protocol/json/reader.h"
#include "protocol/json/spans.h"
#include "runtime/base/files.h"

static const char *const kind_names[] = {"profile", "page", "CPU profile"};

static bool starts_with(const Buffer *text, const char *start)
{
    return text->size >= strlen(start) && memcmp(text->bytes, start, strlen(start)) == 0;
}

// A profile that is cut short, reformatted or of a later version is still a profile.
static bool is_of_kind(const Buffer *text, OutputKind kind)
{
    static const char data_element[] = "<script type=\"application/json\" id=\"profile\">";
    if (kind == OUTPUT_PAGE)
        return starts_with(text, "<!doctype html>") && strstr(text->bytes, "<title>typescope</title>") &&
               strstr(text->bytes, data_element);
    size_t mark_size = starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    JsonMembers members = {0};
    json_split((JsonSpan){text->bytes + mark_size, text->bytes + text->size}, '{', &members);
    JsonSpan format_text = json_find_span(&members, "format");
    bool has_samples = json_find_span(&members, "nodes").start && json_find_span(&members, "timeDeltas").start;
    VECTOR_FREE(&members);
    if (kind == OUTPUT_CPU_PROFILE)
        return has_samples;
    CLEANUP(json_release) cJSON *format = format_text.start ? json_parse_span(format_text) : NULL;
    return cJSON_IsString(format) && strcmp(format->valuestring, PROFILE_FORMAT) == 0;
}

bool output_may_replace(const char *path, OutputKind kind, Buffer *error)
{
    // An empty file is what mktemp and the shell's `>` leave to be filled.
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    CLEANUP(buffer_free) Buffer text = {0};
    if (!file_read(path, INT32_MAX, &text, error))
        return false;
    buffer_string(&text);
    if (is_of_kind(&text, kind))
        return true;
    buffer_format(error, "%s: not overwritten, since it is not a %s of typescope", path, kind_names[kind]);
    return false;
}

bool output_is_usable(const char *path, OutputKind kind, bool force)
{
    CLEANUP(buffer_free) Buffer error = {0};
    if (!force && !output_may_replace(path, kind, &error))
        return !command_fail("%s (--force overwrites it)", buffer_string(&error));
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return true; // Its reader would take a trial for the end.
    AtomicFile file;
    if (!atomic_file_open(&file, path, &error))
        return !command_fail("cannot save the %s: %s", kind_names[kind], buffer_string(&error));
    atomic_file_discard(&file);
    return true;
}

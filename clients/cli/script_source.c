#include "clients/cli/script_source.h"

#include <sys/stat.h>

#include "clients/cli/command.h"
#include "protocol/json/reader.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"

static Text keep_if_same(Text source, const char *sha256)
{
    char hash[SHA256_TEXT_SIZE];
    profile_source_hash(source, hash);
    if (strcmp(hash, sha256) == 0)
        return source;
    text_free(&source);
    return (Text){0};
}

static Text read_if_same(const char *path, const char *sha256)
{
    CLEANUP(buffer_free) Buffer contents = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !file_read(path, INT32_MAX, &contents, &error))
        return (Text){0};
    if (bytes_are_utf16(contents.bytes, contents.size))
        command_note("%s: the file is UTF-16, and must be saved as UTF-8", path);
    return keep_if_same(text_decode_utf8(buffer_string(&contents), contents.size), sha256);
}

Text script_source(const Profile *profile, const ProfileScript *script)
{
    if (!script->sha256)
        return script->source ? lossless_decode(script->source) : (Text){0};
    if (script->source) {
        Text own = keep_if_same(lossless_decode(script->source), script->sha256);
        if (own.units)
            return own;
        command_note("%s: its source in the profile was edited after recording, and is not used",
                     profile_script_name(script));
    }
    Text source = read_if_same(script->path, script->sha256);
    CLEANUP(memory_release) char *recorded_path = path_from_url(script->url);
    return source.units ? source : read_if_same(recorded_path, script->sha256);
}

static bool is_within(const char *folder, const char *path)
{
    return path && (strcmp(folder, path) == 0 || path_below(folder, path));
}

bool script_name_matches(const Profile *profile, const char *name, const char *wanted)
{
    if (strcmp(name, wanted) == 0)
        return true;
    CLEANUP(memory_release) char *absolute = path_resolve(NULL, wanted);
    if (strncmp(name, "file:", strlen("file:")) == 0) {
        CLEANUP(memory_release) char *path = path_from_url(name);
        return is_within(absolute, path);
    }
    // The file may be named as it is in this checkout, or where it was recorded.
    CLEANUP(memory_release) char *root = profile->root ? path_from_url(profile->root) : NULL;
    CLEANUP(memory_release) char *here = path_resolve(NULL, name);
    CLEANUP(memory_release) char *recorded = path_resolve(root, name);
    return is_within(absolute, here) || is_within(absolute, recorded);
}

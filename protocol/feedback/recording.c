#include "protocol/feedback/recording.h"

#include "protocol/feedback/worker_profiles.h"
#include "runtime/base/paths.h"

static const char packages_folder[] = "node_modules";

// A process has one root, because its current folder may change under it. Both are set before any worker starts.
static char *root;
static const RecordingSettings *process_settings;

const char *recording_root(void)
{
    if (!root)
        root = path_resolve(NULL, ".");
    return root;
}

// The first `node_modules` segment of a path, or NULL.
static const char *find_packages_folder(const char *path)
{
    for (const char *at = path; (at = strstr(at, packages_folder)); at++) {
        if ((at == path || at[-1] == '/') && at[strlen(packages_folder)] == '/')
            return at;
    }
    return NULL;
}

// A glob also matches all that lies below a folder which it matches.
static bool matches(const char *prefix, const char *glob, const char *path)
{
    glob += strncmp(glob, "./", 2) == 0 ? 2 : 0;
    size_t size = strlen(glob);
    CLEANUP(buffer_free) Buffer whole = {0};
    buffer_format(&whole, "%s%.*s/**", prefix, (int)(size - (size && glob[size - 1] == '/')), glob);
    return path_matches_glob(buffer_string(&whole), path);
}

// The start of a glob, up to the segment with its first wildcard, is a path: it may lead out of the root, or through a
// link, as to a package of a workspace. Modules are known by their real paths.
static bool matches_from_its_start(const char *folder, const char *glob, const char *path)
{
    size_t size = strcspn(glob, "*?[\\");
    while (glob[size] && size && glob[size - 1] != '/')
        size--;
    if (!size)
        return false;
    CLEANUP(buffer_free) Buffer start = {0};
    buffer_append(&start, glob, size);
    CLEANUP(memory_release) char *named = path_resolve(folder, buffer_string(&start));
    CLEANUP(memory_release) char *real = realpath(named, NULL);
    const char *rest = path_below(named, path) ?: real ? path_below(real, path) : NULL;
    if (!glob[size])
        return rest || strcmp(named, path) == 0 || (real && strcmp(real, path) == 0);
    return rest && matches("", glob + size, rest);
}

// A package may lie in a node_modules at any level, so a glob that starts there matches in each.
static bool glob_matches(const char *folder, const char *glob, const char *path, const char *relative)
{
    bool names_package = find_packages_folder(glob) == glob || strcmp(glob, packages_folder) == 0;
    return matches(names_package ? "**/" : "", glob, *glob == '/' ? path : relative) ||
           matches_from_its_start(folder, glob, path);
}

bool recording_selects(const RecordingSettings *settings, const char *path)
{
    const char *relative = path_below(settings->root, path) ?: path;
    for (size_t index = 0; index < settings->excludes.count; index++) {
        const char *glob = settings->excludes.items[index];
        if (glob_matches(settings->root, glob, path, relative) ||
            (!strchr(glob, '/') && matches("**/", glob, relative)))
            return false;
    }
    bool by_default = !find_packages_folder(relative);
    for (size_t index = 0; index < settings->includes.count; index++) {
        if (glob_matches(settings->root, settings->includes.items[index], path, relative))
            return true;
        // Asking for a package adds it to the project's files. Any other glob narrows them.
        by_default &= strstr(settings->includes.items[index], packages_folder) != NULL;
    }
    return by_default;
}

char *recording_script_path(const char *name)
{
    return *name == '/' ? memory_copy_string(name) : path_from_url(name);
}

static bool selects_script(void *settings, const char *name)
{
    CLEANUP(memory_release) char *path = recording_script_path(name);
    return !path || recording_selects(settings, path);
}

static void configure(Vm *vm, bool was_started_by_code)
{
    const RecordingSettings *settings = process_settings;
    TypeProfileOptions options = {0};
    if (settings)
        options = (TypeProfileOptions){selects_script, (void *)settings, settings->exhaustive, settings->all_keys,
                                       settings->eval_source};
    options.was_started_by_code = was_started_by_code;
    type_profile_configure(vm, &options);
}

void recording_configure(Vm *vm)
{
    configure(vm, true);
}

void recording_start(Vm *vm, const RecordingSettings *settings)
{
    if (settings->root != root) {
        free(root);
        root = memory_copy_string(settings->root);
    }
    process_settings = settings;
    configure(vm, settings->is_inherited);
    type_session_start(type_session_shared(vm, true));
    worker_profiles_follow(type_session_shared(vm, false), SESSION_STARTED);
}

char *recording_script_url(const ProfiledScript *script)
{
    return *script->saved_name == '/' ? path_to_url(script->saved_name) : memory_copy_string(script->saved_name);
}

bool recording_script_is_named(void *wanted, const ProfiledScript *script)
{
    if (strcmp(script->name, wanted) == 0)
        return true;
    CLEANUP(memory_release) char *path = recording_script_path(script->name);
    CLEANUP(memory_release) char *wanted_path = path_from_url(wanted) ?: path_resolve(recording_root(), wanted);
    return path && strcmp(path, wanted_path) == 0;
}

uint32_t recording_find_script(Vm *vm, const char *url)
{
    return type_profile_find_script(vm, recording_script_is_named, (void *)url);
}

void recording_note_module(Vm *vm, const char *path, Value exports)
{
    type_profile_note_exports(vm, recording_find_script(vm, path), exports);
}

bool recording_is_in_package(const char *path)
{
    return find_packages_folder(path_below(recording_root(), path) ?: path) != NULL;
}

const RecordingSettings *recording_settings(void)
{
    return process_settings;
}

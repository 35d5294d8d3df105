#include "clients/cli/record/record_children.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/command.h"
#include "protocol/feedback/worker_profiles.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"

enum { STRAGGLER_POLLS = 200, POLL_MICROSECONDS = 10000, MARKER_SIZE_LIMIT = 1 << 20 };

static const char marker_suffix[] = ".process";
static const char saving_suffix[] = ".saving";
static const char part_suffix[] = ".json";

static void write_globs(JsonWriter *json, const char *key, Globs globs)
{
    json_begin_array(json, key);
    for (size_t index = 0; index < globs.count; index++)
        json_string(json, NULL, globs.items[index]);
    json_end_array(json);
}

static bool make_node_link(ProcessFamily *family)
{
    CLEANUP(memory_release) char *self = realpath("/proc/self/exe", NULL);
    CLEANUP(memory_release) char *programs = path_resolve(family->folder, "bin");
    CLEANUP(memory_release) char *link = path_resolve(programs, "node");
    if (!self || mkdir(programs, 0700) != 0 || symlink(self, link) != 0)
        return false;
    family->node = memory_copy_string(link);
    return true;
}

bool family_found(ProcessFamily *family)
{
    const char *temporary = getenv("TMPDIR");
    CLEANUP(memory_release) char *base = path_resolve(NULL, temporary && *temporary ? temporary : "/tmp");
    family->folder = path_resolve(base, "typescope-XXXXXX");
    if (!mkdtemp(family->folder) || !make_node_link(family)) {
        free(family->folder);
        family->folder = NULL;
        return false;
    }
    CLEANUP(json_writer_free) JsonWriter json = {0};
    json_begin_object(&json, NULL);
    json_string(&json, "folder", family->folder);
    json_string(&json, "root", family->settings.root);
    write_globs(&json, "includes", family->settings.includes);
    write_globs(&json, "excludes", family->settings.excludes);
    json_boolean(&json, "exhaustive", family->settings.exhaustive);
    json_boolean(&json, "noSource", family->no_source);
    json_end_object(&json);
    setenv(FAMILY_VARIABLE, buffer_string(&json.buffer), true);
    return true;
}

static size_t read_globs(ProcessFamily *family, const char *key)
{
    const cJSON *globs = json_get(family->inherited, key);
    const cJSON *glob = NULL;
    cJSON_ArrayForEach (glob, globs)
        VECTOR_PUSH(&family->globs, cJSON_GetStringValue(glob) ?: "");
    return family->globs.count;
}

void family_join(ProcessFamily *family, const char *program)
{
    const char *text = getenv(FAMILY_VARIABLE);
    family->inherited = text ? json_parse(text, strlen(text)) : NULL;
    const char *folder = json_get_string(family->inherited, "folder");
    const char *root = json_get_string(family->inherited, "root");
    if (!folder || !root)
        return;
    Buffer marker = {0};
    buffer_format(&marker, "%s/%d-XXXXXX%s", folder, getpid(), marker_suffix);
    family->marker = buffer_take(&marker);
    // It stays open, and so locked, until the process is gone.
    int descriptor = mkostemps(family->marker, (int)strlen(marker_suffix), O_CLOEXEC);
    if (descriptor < 0)
        return; // The recording is over.
    flock(descriptor, LOCK_EX);
    dprintf(descriptor, "%s (process %d)", program, getpid());
    family->marker_lock = descriptor;
    family->is_worker = getenv("NODE_CHANNEL_FD");

    size_t include_count = read_globs(family, "includes");
    size_t exclude_count = read_globs(family, "excludes") - include_count;
    VECTOR_PUSH(&family->globs, NULL);
    family->settings = (RecordingSettings){root,
                                           {family->globs.items, include_count},
                                           {family->globs.items + include_count, exclude_count},
                                           json_get_boolean(family->inherited, "exhaustive")};
    family->no_source = json_get_boolean(family->inherited, "noSource");
    family->folder = (char *)folder;
    family->node = path_resolve(folder, "bin/node");
}

static char *path_beside(const char *marker, const char *suffix)
{
    Buffer path = {0};
    buffer_format(&path, "%s%s", marker, suffix);
    return buffer_take(&path);
}

void family_take_snapshot(const ProcessFamily *family, Vm *vm, Profile *profile)
{
    SnapshotOptions options = {family->no_source ? SOURCES_NONE : SOURCES_ALL};
    recording_snapshot(vm, type_session_shared(vm, false), &options, profile);
    if (worker_profiles_add(type_session_shared(vm, false), &options, WORKERS_AT_EXIT, profile))
        command_note("a worker thread is blocked in a system call, so its part of the profile is lost");
}

// A failure needs no message here: the first process reports the part as lost.
static void save_part(const ProcessFamily *family, Vm *vm)
{
    static Profile profile; // The process is about to end, which frees it faster.
    CLEANUP(memory_release) char *part = path_beside(family->marker, part_suffix);
    CLEANUP(buffer_free) Buffer error = {0};
    family_take_snapshot(family, vm, &profile);
    profile_save(&profile, part, &error);
}

// A pool gives its workers little time to end: jest sends SIGTERM after half a second, and SIGKILL after one.
void family_hand_in(const ProcessFamily *family, Vm *vm)
{
    CLEANUP(memory_release) char *notice = path_beside(family->marker, saving_suffix);
    mknod(notice, S_IFREG | 0600, 0);
    pid_t copy = family->is_worker ? fork() : -1;
    if (copy < 0)
        save_part(family, vm);
    if (copy != 0)
        return;
    // Out of the pool's reach, and holding no pipe that the pool waits for. The marker stays locked.
    setsid();
    dup2(family->marker_lock, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    save_part(family, vm);
    _exit(EXIT_SUCCESS);
}

typedef VECTOR(char *) Paths;

static Paths list_files(const char *folder, const char *suffix)
{
    Paths paths = {0};
    DIR *listing = folder ? opendir(folder) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strcmp(strrchr(entry->d_name, '.') ?: "", suffix) == 0)
            VECTOR_PUSH(&paths, path_resolve(folder, entry->d_name));
    }
    if (listing)
        closedir(listing);
    return paths;
}

static void paths_free(Paths *paths)
{
    VECTOR_FOR_EACH (path, paths)
        free(*path);
    VECTOR_FREE(paths);
}

size_t family_count_parts(const ProcessFamily *family)
{
    CLEANUP(paths_free) Paths parts = list_files(family->folder, part_suffix);
    return parts.count;
}

static bool is_running(const char *marker)
{
    int descriptor = open(marker, O_RDONLY | O_CLOEXEC);
    bool is_locked = descriptor >= 0 && flock(descriptor, LOCK_SH | LOCK_NB) != 0;
    if (descriptor >= 0)
        close(descriptor);
    return is_locked;
}

// A process that is saving is waited for. Others may have had their parent's signal, and together get a short while.
static bool load_part(const char *marker, int *polls_left, Profile *part)
{
    CLEANUP(memory_release) char *path = path_beside(marker, part_suffix);
    CLEANUP(memory_release) char *notice = path_beside(marker, saving_suffix);
    while (access(path, F_OK) != 0 && is_running(marker) && (access(notice, F_OK) == 0 || (*polls_left)-- > 0))
        usleep(POLL_MICROSECONDS);
    CLEANUP(buffer_free) Buffer error = {0};
    if (profile_load(part, path, &error))
        return true;
    CLEANUP(buffer_free) Buffer name = {0};
    file_read(marker, MARKER_SIZE_LIMIT, &name, &error);
    command_note("%s %s, so its part of the profile is lost", buffer_string(&name),
                 is_running(marker) ? "is still running" : "crashed or was killed");
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    remove(path);
    return 0;
}

size_t family_collect(ProcessFamily *family, Profile *profile)
{
    CLEANUP(paths_free) Paths markers = list_files(family->folder, marker_suffix);
    ProfileMerger merger = {.into = profile};
    bool shows_progress = markers.count > 1 && isatty(STDERR_FILENO);
    int polls_left = STRAGGLER_POLLS;
    size_t count = 0;
    VECTOR_FOR_EACH (marker, &markers) {
        CLEANUP(profile_free) Profile part = {0};
        if (!load_part(*marker, &polls_left, &part))
            continue;
        if (shows_progress)
            fprintf(stderr, "typescope: merging %zu of %zu\r", count + 1, markers.count);
        profile_merger_add(&merger, &part);
        count++;
        if (shows_progress)
            fputs("\033[K", stderr);
    }
    if (count)
        profile_canonicalize(profile);
    if (family->folder)
        nftw(family->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return count;
}

#include "clients/cli/record/record_children.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/command.h"
#include "clients/cli/record/markers.h"
#include "protocol/feedback/worker_profiles.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"

enum { DESCRIPTION_SIZE_LIMIT = 1 << 20 };

static const char link_name[] = "bin/node";
static const char parts_name[] = "parts";
static const char description_name[] = "parts/description";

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

static void publish_description(ProcessFamily *family, const char *description)
{
    family->description = memory_copy_string(description);
    setenv(FAMILY_VARIABLE, description, true);
    CLEANUP(memory_release) char *path = path_resolve(family->folder, description_name);
    FILE *file = fopen(path, "we");
    if (!file)
        return;
    fputs(description, file);
    fclose(file);
}

bool family_found(ProcessFamily *family)
{
    family->folder = path_resolve(temporary_folder(), "typescope-XXXXXX");
    family->parts = mkdtemp(family->folder) ? path_resolve(family->folder, parts_name) : NULL;
    if (!family->parts || mkdir(family->parts, 0700) != 0 || !make_node_link(family)) {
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
    json_boolean(&json, "allKeys", family->settings.all_keys);
    json_boolean(&json, "evalSource", family->settings.eval_source);
    json_boolean(&json, "noSource", family->no_source);
    json_end_object(&json);
    publish_description(family, buffer_string(&json.buffer));
    ProcessObserver observer = family_observer(family);
    node_observe_process(&observer);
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

// In new memory. NULL if no process above is recording.
static char *find_description(void)
{
    const char *variable = getenv(FAMILY_VARIABLE);
    if (variable)
        return memory_copy_string(variable);
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    if (!started_as || !path_matches_glob("/**/typescope-*/bin/node", started_as))
        return NULL;
    CLEANUP(memory_release) char *folder = path_resolve(started_as, "../..");
    CLEANUP(memory_release) char *path = path_resolve(folder, description_name);
    CLEANUP(buffer_free) Buffer text = {0};
    return file_read_regular(path, DESCRIPTION_SIZE_LIMIT, &text) ? buffer_take(&text) : NULL;
}

// It stays open, and so locked, until the process is gone.
static bool make_marker(ProcessFamily *family, const char *program)
{
    Buffer marker = {0};
    buffer_format(&marker, "%s/%d-XXXXXX%s", family->parts, getpid(), MARKER_SUFFIX);
    family->marker = buffer_take(&marker);
    family->marker_lock = mkostemps(family->marker, (int)strlen(MARKER_SUFFIX), O_CLOEXEC);
    if (family->marker_lock < 0) {
        command_note("%s is not recorded: %s", program, errno == ENOENT ? "the recording has ended" : strerror(errno));
        unsetenv(FAMILY_VARIABLE);
        return false;
    }
    node_signals_hold(); // From here on they save a part.
    marker_set_lock(family->marker_lock, MARKER_RUNNING, true);
    dprintf(family->marker_lock, "%s (process %d)", program, getpid());
    return true;
}

static void save_early_part(void *data);

void family_join(ProcessFamily *family, const char *program)
{
    const char *text = family->description = find_description();
    family->inherited = text ? json_parse(text, strlen(text)) : NULL;
    const char *folder = json_get_string(family->inherited, "folder");
    const char *root = json_get_string(family->inherited, "root");
    if (!folder || !root)
        return;
    family->parts = path_resolve(folder, parts_name);
    if (!make_marker(family, path_below(root, program) ?: program))
        return;

    size_t include_count = read_globs(family, "includes");
    size_t exclude_count = read_globs(family, "excludes") - include_count;
    VECTOR_PUSH(&family->globs, NULL);
    family->settings = (RecordingSettings){root,
                                           {family->globs.items, include_count},
                                           {family->globs.items + include_count, exclude_count},
                                           json_get_boolean(family->inherited, "exhaustive"),
                                           json_get_boolean(family->inherited, "allKeys"),
                                           json_get_boolean(family->inherited, "evalSource"),
                                           .is_inherited = true};
    family->no_source = json_get_boolean(family->inherited, "noSource");
    family->folder = (char *)folder;
    family->node = path_resolve(folder, link_name);
    ProcessObserver observer = family_observer(family);
    observer.checkpoint = save_early_part;
    node_observe_process(&observer);
}

static void take_snapshot(const ProcessFamily *family, Vm *vm, WorkersFreshness freshness, Profile *profile)
{
    SnapshotOptions options = {family->no_source ? SOURCES_NONE : SOURCES_ALL};
    recording_snapshot(vm, type_session_shared(vm, false), &options, profile);
    if (worker_profiles_add(type_session_shared(vm, false), &options, freshness, profile))
        profile_add_loss(profile, "a worker thread was blocked in a system call, so its part is missing");
}

void family_take_snapshot(const ProcessFamily *family, Vm *vm, Profile *profile)
{
    take_snapshot(family, vm, WORKERS_AT_EXIT, profile);
}

// A failure needs no message here: the first process reports the part as lost.
static void save_part(const ProcessFamily *family, Profile *profile, const char *suffix)
{
    CLEANUP(memory_release) char *path = marker_sibling(family->marker, suffix);
    CLEANUP(buffer_free) Buffer error = {0};
    profile_save(profile, path, &error);
}

static void save_early_part(void *data)
{
    const ProcessFamily *family = data;
    CLEANUP(profile_free) Profile profile = {0};
    marker_set_lock(family->marker_lock, MARKER_CHECKPOINTING, true);
    take_snapshot(family, family->vm, WORKERS_AS_OF_NOW, &profile);
    save_part(family, &profile, EARLY_PART_SUFFIX);
    marker_set_lock(family->marker_lock, MARKER_CHECKPOINTING, false);
}

// Out of a pool's reach, and holding no pipe that the pool waits for.
static void detach_copy(const ProcessFamily *family, int readiness)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    setsid();
    dup2(family->marker_lock, STDIN_FILENO);
    dup2(readiness, STDOUT_FILENO);
    closefrom(STDERR_FILENO);
    marker_set_lock(STDIN_FILENO, MARKER_SAVING, true); // Last, since closing a file drops the locks on it.
    close(STDOUT_FILENO);
}

// A pool gives its workers little time to end: jest sends SIGTERM after half a second, and SIGKILL after one.
void family_hand_in(const ProcessFamily *family, Vm *vm)
{
    static Profile profile; // The process is about to end, which frees it faster.
    int readiness[2];
    pid_t copy = pipe2(readiness, O_CLOEXEC) == 0 ? fork() : -1;
    if (copy > 0) {
        close(readiness[1]);
        TEMP_FAILURE_RETRY(read(readiness[0], &(char){0}, 1));
        close(readiness[0]);
        return;
    }
    if (copy == 0)
        detach_copy(family, readiness[1]);
    else
        marker_set_lock(family->marker_lock, MARKER_CHECKPOINTING, true);
    family_take_snapshot(family, vm, &profile);
    save_part(family, &profile, PART_SUFFIX);
    if (copy == 0)
        _exit(EXIT_SUCCESS);
}

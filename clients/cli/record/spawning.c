// spawning.c: keeps the children that a recorded program starts, and kills, in the recording.
#include <fcntl.h>
#include <paths.h>
#include <unistd.h>

#include "clients/cli/record/markers.h"
#include "clients/cli/record/record_children.h"
#include "runtime/base/paths.h"

enum { LAST_CALL_SECONDS = 5 };

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool has_variable(char *const *environment, const char *name)
{
    for (; *environment; environment++) {
        if (strncmp(*environment, name, strlen(name)) == 0 && (*environment)[strlen(name)] == '=')
            return true;
    }
    return false;
}

static bool is_this_program(const char *path)
{
    CLEANUP(memory_release) char *real = realpath(path, NULL);
    CLEANUP(memory_release) char *self = executable_of(getpid());
    return real && self && strcmp(real, self) == 0;
}

// A child that is started through the link finds the recording by that, so most environments stay as they were given.
static char *child_variable(void *data, const char *file, char *const *environment)
{
    const ProcessFamily *family = data;
    Buffer variable = {0};
    if ((strcmp(file, "node") == 0 || strcmp(file, _PATH_BSHELL) == 0) && !has_variable(environment, "PATH"))
        buffer_format(&variable, "PATH=%s/bin:/usr/local/sbin:/usr/local/bin:%s", family->folder, _PATH_STDPATH);
    else if (!has_variable(environment, FAMILY_VARIABLE) && strcmp(file, family->node) != 0 &&
             (strcmp(file, "typescope") == 0 || is_this_program(file)))
        buffer_format(&variable, "%s=%s", FAMILY_VARIABLE, family->description);
    return variable.size ? buffer_take(&variable) : NULL;
}

static void leave_note(const ProcessFamily *family, pid_t child, const char *suffix, const char *text)
{
    CLEANUP(buffer_free) Buffer path = {0};
    buffer_format(&path, "%s/%d%s", family->parts, child, suffix);
    int descriptor = open(buffer_string(&path), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return; // The recording is over.
    dprintf(descriptor, "%s", text);
    close(descriptor);
}

// npm and npx are meant to run on the user's own Node, and a question about the version runs no code.
static bool runs_project_code(char *const *arguments)
{
    static const char *const others[] = {"npm", "npx", "npm-cli.js", "npx-cli.js", "-v", "--version"};
    for (size_t index = 0; arguments[1] && index < COUNT_OF(others); index++) {
        if (strcmp(base_name(arguments[1]), others[index]) == 0)
            return false;
    }
    return strcmp(base_name(arguments[0]), "node") == 0;
}

static bool may_start_node(const char *file)
{
    static const char *const launchers[] = {"env", "sh", "dash", "bash"};
    for (size_t index = 0; index < COUNT_OF(launchers); index++) {
        if (strcmp(base_name(file), launchers[index]) == 0)
            return true;
    }
    return is_this_program(file);
}

static void child_started(void *data, pid_t child, char *const *arguments, bool is_detached)
{
    CLEANUP(memory_release) char *file = executable_of(child);
    if (!file || !arguments[0])
        return;
    if (strcmp(base_name(file), "node") == 0 && !is_this_program(file) && runs_project_code(arguments)) {
        CLEANUP(buffer_free) Buffer loss = {0};
        buffer_format(&loss, "a child ran on %s, so its part is missing", file);
        leave_note(data, child, LOST_SUFFIX, buffer_string(&loss));
    } else if (is_detached || may_start_node(file)) {
        leave_note(data, child, STARTED_SUFFIX, "");
    }
}

static bool is_hit(pid_t process, pid_t target)
{
    return process > 0 && (target > 0 ? process == target : getpgid(process) == (target ? -target : getpgrp()));
}

// A runner kills a worker that is slow to end, or kills it outright. The worker first gets the time to leave a copy of
// itself, which saves its part.
static void before_kill(void *data, pid_t target)
{
    const ProcessFamily *family = data;
    CLEANUP(paths_free) Paths markers = paths_with_suffix(family->parts, MARKER_SUFFIX);
    VECTOR(const char *) called = {0};
    VECTOR_FOR_EACH (marker, &markers) {
        bool is_own = family->marker && strcmp(*marker, family->marker) == 0;
        pid_t process = is_own ? 0 : marker_holder(*marker, MARKER_RUNNING);
        if (is_hit(process, target) && kill(process, NODE_SIGNAL_LAST_CALL) == 0)
            VECTOR_PUSH(&called, *marker);
    }
    int polls_left = LAST_CALL_SECONDS * MARKER_POLLS_PER_SECOND;
    VECTOR_FOR_EACH (marker, &called) {
        while (marker_holder(*marker, MARKER_RUNNING) && !marker_holder(*marker, MARKER_SAVING) &&
               !marker_sibling_identity(*marker, PART_SUFFIX) &&
               (marker_holder(*marker, MARKER_CHECKPOINTING) || polls_left-- > 0))
            usleep(MARKER_POLL_MICROSECONDS);
    }
    VECTOR_FREE(&called);
}

ProcessObserver family_observer(ProcessFamily *family)
{
    return (ProcessObserver){family, child_variable, child_started, before_kill};
}

#include "clients/cli/record/record_command.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clients/cli/command.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"

#define OWN_NODE_VARIABLE "TYPESCOPE_USER_NODE"

enum {
    EXIT_NOT_FOUND = 127,
    EXIT_BY_SIGNAL = 128,
    PROGRESS_SECONDS = 2,
    SHUTDOWN_POLLS = 200,
    SHUTDOWN_POLL_MICROSECONDS = 50000
};

// The first `node` on the PATH that is not this program, or NULL.
static char *find_users_node(const char *search_path, const char *self)
{
    CLEANUP(memory_release) char *folders = memory_copy_string(search_path);
    for (char *rest = folders; rest;) {
        CLEANUP(memory_release) char *folder = path_resolve(NULL, strsep(&rest, ":"));
        CLEANUP(memory_release) char *candidate = path_resolve(folder, "node");
        char *real = access(candidate, X_OK) == 0 ? realpath(candidate, NULL) : NULL;
        if (real && strcmp(real, self) != 0)
            return real;
        free(real);
    }
    return NULL;
}

void record_command_put_node_on_path(const char *folder)
{
    CLEANUP(memory_release) char *self = realpath("/proc/self/exe", NULL);
    CLEANUP(memory_release) char *programs = path_resolve(folder, "bin");
    if (!self)
        return;
    const char *old_path = getenv("PATH") ?: "/usr/local/bin:/usr/bin:/bin";
    CLEANUP(memory_release) char *users_node = find_users_node(old_path, self);
    CLEANUP(buffer_free) Buffer path = {0};
    buffer_format(&path, "%s:%s", programs, old_path);
    setenv(OWN_NODE_VARIABLE, users_node ?: "", true);
    setenv("PATH", buffer_string(&path), true);
}

bool record_command_is_package_manager(const char *program, char **argv)
{
    const char *users_node = getenv(OWN_NODE_VARIABLE);
    CLEANUP(memory_release) char *path = users_node && program ? realpath(program, NULL) : NULL;
    const char *name = path ? strrchr(path, '/') + 1 : "";
    if (!users_node || (strcmp(name, "npm-cli.js") != 0 && strcmp(name, "npx-cli.js") != 0))
        return false;
    if (*users_node)
        execv(users_node, argv);
    return true;
}

static pid_t parent_of(pid_t process)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    CLEANUP(buffer_free) Buffer text = {0};
    // The line is "ID (NAME) STATE PARENT ...", and the name may hold anything.
    const char *name_end = file_read_regular(path, INT32_MAX, &text) ? strrchr(buffer_string(&text), ')') : NULL;
    return name_end && strlen(name_end) > strlen(") S") ? (pid_t)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

// Signals each child of this process that is not in `told` yet.
static void signal_orphans(int number, HashMap *told)
{
    DIR *processes = opendir("/proc");
    for (const struct dirent *entry; processes && (entry = readdir(processes));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && !hash_map_find(told, (uint64_t)process) && parent_of(process) == getpid()) {
            hash_map_insert(told, (uint64_t)process);
            kill(process, number);
        }
    }
    if (processes)
        closedir(processes);
}

// The shell that npm starts dies of a signal without passing it on. What it leaves running becomes a child of this
// process, and gets the signal from here, once: a server may take a second one as the order to drop its work.
static void end_orphans(int number)
{
    CLEANUP(hash_map_free) HashMap told = {0};
    for (int polls_left = SHUTDOWN_POLLS; polls_left > 0; polls_left--) {
        pid_t reaped = 0;
        while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
            continue;
        if (reaped < 0)
            return;
        signal_orphans(number, &told);
        usleep(SHUTDOWN_POLL_MICROSECONDS);
    }
}

static bool has_ended(pid_t child, int *status)
{
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, status, WNOHANG)) > 0 && reaped != child)
        continue;
    return reaped != 0;
}

// Passes on the signals that are sent to this process. Those from the terminal reach the command by themselves.
static int wait_for(pid_t child, const ProcessFamily *family, const sigset_t *signals)
{
    size_t shown_count = 0;
    int status = 0;
    int passed_on = 0;
    while (!has_ended(child, &status)) {
        siginfo_t received;
        int number = sigtimedwait(signals, &received, &(struct timespec){PROGRESS_SECONDS});
        if (number > 0 && number != SIGCHLD && received.si_code != SI_KERNEL)
            kill(child, passed_on = number);
        size_t count = number < 0 && isatty(STDERR_FILENO) ? family_count_parts(family) : 0;
        if (count > shown_count)
            command_note("recorded %zu process%s so far", count, count == 1 ? "" : "es");
        shown_count = MAXIMUM(shown_count, count);
    }
    bool asks_to_end = passed_on == SIGINT || passed_on == SIGTERM || passed_on == SIGHUP || passed_on == SIGQUIT;
    if (asks_to_end || (WIFSIGNALED(status) && WTERMSIG(status) == passed_on))
        end_orphans(passed_on);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BY_SIGNAL + WTERMSIG(status);
}

static int spawn(const StringList *words, const sigset_t *mask, pid_t *child)
{
    CLEANUP(memory_release) char **arguments = NEW_ARRAY(char *, words->count + 1);
    memcpy(arguments, words->items, words->count * sizeof *arguments);
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int error = posix_spawnp(child, arguments[0], NULL, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

bool record_command(ProcessFamily *family, const StringList *words, int *status)
{
    family->adopts_orphans = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
    sigset_t signals;
    sigset_t old_mask;
    sigemptyset(&signals);
    static const int awaited[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM};
    for (size_t index = 0; index < COUNT_OF(awaited); index++)
        sigaddset(&signals, awaited[index]);
    // They stay blocked, so that a second Ctrl-C cannot cut the merge short.
    pthread_sigmask(SIG_BLOCK, &signals, &old_mask);
    if (isatty(STDERR_FILENO))
        command_note("recording every `node` that %s starts", words->items[0]);
    pid_t child = 0;
    int error = spawn(words, &old_mask, &child);
    *status = error ? EXIT_NOT_FOUND : wait_for(child, family, &signals);
    if (error)
        command_note("cannot run %s: %s", words->items[0], strerror(error));
    return !error;
}

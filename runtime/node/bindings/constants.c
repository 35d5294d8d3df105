// native:constants: the system's numbers for signals, errors and files.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/node/bindings/binding.h"

typedef struct {
    const char *name;
    int value;
} Constant;

#define CONSTANT(name) \
    {                  \
#name, name    \
    }

// clang-format off
static const Constant signals[] = {
    CONSTANT(SIGHUP), CONSTANT(SIGINT), CONSTANT(SIGQUIT), CONSTANT(SIGILL), CONSTANT(SIGTRAP), CONSTANT(SIGABRT),
    CONSTANT(SIGIOT), CONSTANT(SIGBUS), CONSTANT(SIGFPE), CONSTANT(SIGKILL), CONSTANT(SIGUSR1), CONSTANT(SIGSEGV),
    CONSTANT(SIGUSR2), CONSTANT(SIGPIPE), CONSTANT(SIGALRM), CONSTANT(SIGTERM), CONSTANT(SIGCHLD), CONSTANT(SIGSTKFLT),
    CONSTANT(SIGCONT), CONSTANT(SIGSTOP), CONSTANT(SIGTSTP), CONSTANT(SIGTTIN), CONSTANT(SIGTTOU), CONSTANT(SIGURG),
    CONSTANT(SIGXCPU), CONSTANT(SIGXFSZ), CONSTANT(SIGVTALRM), CONSTANT(SIGPROF), CONSTANT(SIGWINCH), CONSTANT(SIGIO),
    CONSTANT(SIGPOLL), CONSTANT(SIGPWR), CONSTANT(SIGSYS),
};

static const Constant files[] = {
    CONSTANT(UV_FS_SYMLINK_DIR), CONSTANT(UV_FS_SYMLINK_JUNCTION),
    CONSTANT(O_RDONLY), CONSTANT(O_WRONLY), CONSTANT(O_RDWR), CONSTANT(O_CREAT), CONSTANT(O_EXCL), CONSTANT(O_NOCTTY),
    CONSTANT(O_TRUNC), CONSTANT(O_APPEND), CONSTANT(O_DIRECTORY), CONSTANT(O_NOATIME), CONSTANT(O_NOFOLLOW),
    CONSTANT(O_SYNC), CONSTANT(O_DSYNC), CONSTANT(O_DIRECT), CONSTANT(O_NONBLOCK),
    CONSTANT(UV_DIRENT_UNKNOWN), CONSTANT(UV_DIRENT_FILE), CONSTANT(UV_DIRENT_DIR), CONSTANT(UV_DIRENT_LINK),
    CONSTANT(UV_DIRENT_FIFO), CONSTANT(UV_DIRENT_SOCKET), CONSTANT(UV_DIRENT_CHAR), CONSTANT(UV_DIRENT_BLOCK),
    CONSTANT(S_IFMT), CONSTANT(S_IFREG), CONSTANT(S_IFDIR), CONSTANT(S_IFCHR), CONSTANT(S_IFBLK), CONSTANT(S_IFIFO),
    CONSTANT(S_IFLNK), CONSTANT(S_IFSOCK),
    CONSTANT(S_IRWXU), CONSTANT(S_IRUSR), CONSTANT(S_IWUSR), CONSTANT(S_IXUSR),
    CONSTANT(S_IRWXG), CONSTANT(S_IRGRP), CONSTANT(S_IWGRP), CONSTANT(S_IXGRP),
    CONSTANT(S_IRWXO), CONSTANT(S_IROTH), CONSTANT(S_IWOTH), CONSTANT(S_IXOTH),
    CONSTANT(F_OK), CONSTANT(R_OK), CONSTANT(W_OK), CONSTANT(X_OK),
    {"COPYFILE_EXCL", UV_FS_COPYFILE_EXCL}, {"COPYFILE_FICLONE", UV_FS_COPYFILE_FICLONE},
    {"COPYFILE_FICLONE_FORCE", UV_FS_COPYFILE_FICLONE_FORCE},
    CONSTANT(UV_FS_COPYFILE_EXCL), CONSTANT(UV_FS_COPYFILE_FICLONE), CONSTANT(UV_FS_COPYFILE_FICLONE_FORCE),
    CONSTANT(UV_FS_O_FILEMAP),
};

static const Constant loading[] = {
    CONSTANT(RTLD_LAZY), CONSTANT(RTLD_NOW), CONSTANT(RTLD_GLOBAL), CONSTANT(RTLD_LOCAL), CONSTANT(RTLD_DEEPBIND),
};

static const Constant priorities[] = {
    {"PRIORITY_LOW", UV_PRIORITY_LOW}, {"PRIORITY_BELOW_NORMAL", UV_PRIORITY_BELOW_NORMAL},
    {"PRIORITY_NORMAL", UV_PRIORITY_NORMAL}, {"PRIORITY_ABOVE_NORMAL", UV_PRIORITY_ABOVE_NORMAL},
    {"PRIORITY_HIGH", UV_PRIORITY_HIGH}, {"PRIORITY_HIGHEST", UV_PRIORITY_HIGHEST},
};
// clang-format on

#define AS_ERROR_CONSTANT(name, description) {#name, -UV_##name},
static const Constant errors[] = {UV_ERRNO_MAP(AS_ERROR_CONSTANT)};

static void put_group(Vm *vm, Object *exports, const char *name, const Constant *constants, size_t count)
{
    Object *group = object_new_of_class(vm, &ordinary_class, NULL);
    for (size_t index = 0; index < count; index++)
        result_put(vm, group, constants[index].name, value_from_int(constants[index].value));
    result_put(vm, exports, name, value_from_cell(group));
}

void constants_binding(Vm *vm, Object *exports)
{
    put_group(vm, exports, "signals", signals, COUNT_OF(signals));
    put_group(vm, exports, "fs", files, COUNT_OF(files));
    put_group(vm, exports, "dlopen", loading, COUNT_OF(loading));
    put_group(vm, exports, "priority", priorities, COUNT_OF(priorities));
    put_group(vm, exports, "errno", errors, COUNT_OF(errors));
}

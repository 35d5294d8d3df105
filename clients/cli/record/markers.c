#include "clients/cli/record/markers.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/buffer.h"
#include "runtime/base/paths.h"

void marker_set_lock(int descriptor, MarkerLock lock, bool is_held)
{
    fcntl(descriptor, F_SETLK, &(struct flock){.l_type = is_held ? F_WRLCK : F_UNLCK, .l_start = lock, .l_len = 1});
}

pid_t marker_holder(const char *marker, MarkerLock lock)
{
    int descriptor = open(marker, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    struct flock query = {.l_type = F_RDLCK, .l_start = lock, .l_len = 1};
    bool is_held = fcntl(descriptor, F_GETLK, &query) == 0 && query.l_type != F_UNLCK;
    close(descriptor);
    return is_held ? (query.l_pid > 0 ? query.l_pid : -1) : 0;
}

char *marker_sibling(const char *marker, const char *suffix)
{
    Buffer path = {0};
    buffer_format(&path, "%s%s", marker, suffix);
    return buffer_take(&path);
}

ino_t marker_sibling_identity(const char *marker, const char *suffix)
{
    CLEANUP(memory_release) char *path = marker_sibling(marker, suffix);
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ino : 0;
}

Paths paths_with_suffix(const char *folder, const char *suffix)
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

void paths_free(Paths *paths)
{
    VECTOR_FOR_EACH (path, paths)
        free(*path);
    VECTOR_FREE(paths);
}

const char *temporary_folder(void)
{
    static char *folder;
    const char *chosen = getenv("TMPDIR");
    folder = folder ?: path_resolve(NULL, chosen && *chosen ? chosen : "/tmp");
    return folder;
}

char *executable_of(pid_t process)
{
    char link[32];
    snprintf(link, sizeof link, "/proc/%d/exe", process);
    return realpath(link, NULL);
}

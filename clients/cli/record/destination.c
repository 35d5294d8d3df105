// A profile that has changed since this recording began is another's, and is joined. The same holds along a chain of
// recordings of which each overlaps the next, so each tells the next which version the first one found. It does so by
// the place of a byte that it locks in the folder: that leaves no file behind, however the process ends.
#include "clients/cli/record/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/command.h"
#include "clients/cli/output.h"
#include "clients/cli/record/markers.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"

enum { LOCK_POLLS = 6000, LOCK_POLL_MICROSECONDS = 10000 };

// Each save makes a new inode. Zero if there is no regular file.
static uint32_t version_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return 0;
    char identity[96];
    snprintf(identity, sizeof identity, "%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
             (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    return text_hash(text_from_ascii(identity)) | 1;
}

// It gives up in the end, since the lock may be that of a `flock . COMMAND` which waits for this process.
static void lock_folder(const Destination *destination)
{
    for (int polls = LOCK_POLLS; flock(destination->folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && polls;
         polls--)
        usleep(LOCK_POLL_MICROSECONDS);
}

static void join_chain(Destination *destination)
{
    CLEANUP(memory_release) char *real = realpath(destination->path, NULL) ?: memory_copy_string(destination->path);
    CLEANUP(memory_release) char *folder = path_resolve(real, "..");
    destination->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    destination->old_version = version_of(real);
    // Each name has a range of its own, with one byte for each version.
    off_t range = (off_t)(text_hash(text_from_ascii(strrchr(real, '/'))) >> 2) << 32;
    struct flock other = {.l_type = F_WRLCK, .l_start = range, .l_len = (off_t)1 << 32};
    if (fcntl(destination->folder, F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK && other.l_len == 1)
        destination->old_version = (uint32_t)(other.l_start - range);
    struct flock own = {.l_type = F_RDLCK, .l_start = range + destination->old_version, .l_len = 1};
    fcntl(destination->folder, F_OFD_SETLK, &own);
}

bool destination_open(Destination *destination, const char *name, bool force)
{
    *destination = (Destination){name, path_resolve(NULL, name), force, -1};
    if (!output_is_usable(name, OUTPUT_PROFILE, force))
        return false;
    join_chain(destination);
    return true;
}

static bool join_and_save(const Destination *destination, Profile *profile, Buffer *error)
{
    uint32_t version = version_of(destination->path);
    if (version && version != destination->old_version) {
        CLEANUP(profile_free) Profile other = {0};
        CLEANUP(buffer_free) Buffer cause = {0};
        if (profile_load(&other, destination->path, &cause)) {
            command_note("joining what another recording saved in %s meanwhile", destination->name);
            profile_merge(profile, &other);
            profile_canonicalize(profile);
        } else if (!destination->force && !output_may_replace(destination->path, OUTPUT_PROFILE, error)) {
            return false;
        }
    }
    // A test run may clear the folder for its reports.
    return folders_create_for(destination->path, error) && profile_save(profile, destination->path, error);
}

static void save_elsewhere(Profile *profile)
{
    CLEANUP(memory_release) char *path = path_resolve(temporary_folder(), "typescope-profile-XXXXXX.json");
    CLEANUP(buffer_free) Buffer error = {0};
    int descriptor = mkstemps(path, (int)strlen(".json"));
    if (descriptor < 0)
        return;
    close(descriptor);
    if (profile_save(profile, path, &error))
        command_note("it is in %s instead", path);
    else
        unlink(path);
}

bool destination_save(Destination *destination, Profile *profile)
{
    CLEANUP(buffer_free) Buffer error = {0};
    lock_folder(destination);
    bool is_saved = join_and_save(destination, profile, &error);
    close(destination->folder);
    destination->folder = -1;
    if (!is_saved) {
        command_note("cannot save the profile: %s", buffer_string(&error));
        save_elsewhere(profile);
    }
    return is_saved;
}

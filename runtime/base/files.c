#include "runtime/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/memory.h"

enum { READ_SIZE = 1 << 16 };

static bool fail(Buffer *error, const char *path, int cause)
{
    buffer_format(error, "%s: %s", path, strerror(cause));
    return false;
}

bool file_read(const char *path, size_t size_limit, Buffer *contents, Buffer *error)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return fail(error, path, errno);
    struct stat status;
    size_t size = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
    bool fits = size <= size_limit;
    if (fits)
        buffer_reserve(contents, size + READ_SIZE);
    while (fits && !feof(stream) && !ferror(stream)) {
        contents->size += fread(buffer_reserve(contents, READ_SIZE), 1, READ_SIZE, stream);
        fits = contents->size <= size_limit;
    }
    int cause = ferror(stream) ? errno : 0;
    fclose(stream);
    if (!fits)
        buffer_format(error, "%s: larger than the limit of %zu MB", path, size_limit >> 20);
    return cause ? fail(error, path, cause) : fits;
}

bool file_read_regular(const char *path, size_t size_limit, Buffer *contents)
{
    CLEANUP(buffer_free) Buffer error = {0};
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && file_read(path, size_limit, contents, &error);
}

bool bytes_are_utf16(const char *bytes, size_t size)
{
    return size >= 2 && (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2));
}

static mode_t mode_of_new_file(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool atomic_file_open(AtomicFile *file, const char *path, Buffer *error)
{
    *file = (AtomicFile){.name = path};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "we");
        return file->stream || fail(error, path, errno);
    }
    file->path = realpath(path, NULL) ?: memory_copy_string(path);
    Buffer temporary = {0};
    buffer_format(&temporary, "%s.tmp-XXXXXX", file->path);
    file->temporary_path = buffer_take(&temporary);
    int descriptor = mkostemp(file->temporary_path, O_CLOEXEC);
    if (descriptor >= 0) {
        fchmod(descriptor, exists ? status.st_mode & 07777 : mode_of_new_file());
        file->stream = fdopen(descriptor, "w");
        if (!file->stream)
            memory_exhausted();
        return true;
    }
    fail(error, path, errno);
    free(file->path);
    free(file->temporary_path);
    return false;
}

bool atomic_file_commit(AtomicFile *file, Buffer *error)
{
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    if (written && file->temporary_path) {
        written = fsync(fileno(file->stream)) == 0 && rename(file->temporary_path, file->path) == 0;
        if (written) {
            free(file->temporary_path);
            file->temporary_path = NULL;
        }
    }
    if (!written)
        fail(error, file->name, errno);
    atomic_file_discard(file);
    return written;
}

void atomic_file_discard(AtomicFile *file)
{
    fclose(file->stream);
    if (file->temporary_path)
        unlink(file->temporary_path);
    free(file->path);
    free(file->temporary_path);
    *file = (AtomicFile){0};
}

bool folders_create_for(const char *path, Buffer *error)
{
    CLEANUP(memory_release) char *folder = memory_copy_string(path);
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
            buffer_format(error, "%s: %s", folder, strerror(errno));
            return false;
        }
    }
    return true;
}

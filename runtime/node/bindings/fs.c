// native:fs: libuv's file calls. Each takes a callback first, and is synchronous if that is undefined.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/buffer.h"
#include "runtime/node/bindings/file_name.h"
#include "runtime/node/threads/descriptors.h"
#include "runtime/object/bigint.h"

#define PATH(index) file_name_to_bytes(vm, argument_string(vm, call, index), NULL)
#define INTEGER(index) ((int)argument_integer(call, index))
#define NUMBER(index) argument_number(call, index)

// The name of each uv_fs_ function, and its arguments.
#define FILE_CALLS(X)                                         \
    X(access, PATH(1), INTEGER(2))                            \
    X(chmod, PATH(1), INTEGER(2))                             \
    X(chown, PATH(1), INTEGER(2), INTEGER(3))                 \
    X(close, INTEGER(1))                                      \
    X(copyfile, PATH(1), PATH(2), INTEGER(3))                 \
    X(fchmod, INTEGER(1), INTEGER(2))                         \
    X(fchown, INTEGER(1), INTEGER(2), INTEGER(3))             \
    X(fdatasync, INTEGER(1))                                  \
    X(fstat, INTEGER(1))                                      \
    X(fsync, INTEGER(1))                                      \
    X(ftruncate, INTEGER(1), argument_integer(call, 2))       \
    X(futime, INTEGER(1), NUMBER(2), NUMBER(3))               \
    X(lchown, PATH(1), INTEGER(2), INTEGER(3))                \
    X(link, PATH(1), PATH(2))                                 \
    X(lstat, PATH(1))                                         \
    X(lutime, PATH(1), NUMBER(2), NUMBER(3))                  \
    X(mkdir, PATH(1), INTEGER(2))                             \
    X(mkdtemp, PATH(1))                                       \
    X(open, PATH(1), INTEGER(2), INTEGER(3))                  \
    X(read, INTEGER(1), &span, 1, argument_position(call, 5)) \
    X(readlink, PATH(1))                                      \
    X(realpath, PATH(1))                                      \
    X(rename, PATH(1), PATH(2))                               \
    X(rmdir, PATH(1))                                         \
    X(scandir, PATH(1), 0)                                    \
    X(stat, PATH(1))                                          \
    X(statfs, PATH(1))                                        \
    X(symlink, PATH(1), PATH(2), 0)                           \
    X(unlink, PATH(1))                                        \
    X(utime, PATH(1), NUMBER(2), NUMBER(3))                   \
    X(write, INTEGER(1), &span, 1, argument_position(call, 5))

#define AS_FILE_CALL(name, ...) FILE_CALL_##name,
typedef enum { FILE_CALLS(AS_FILE_CALL) } FileCall;

// A thread of the pool never touches the heap: a script could detach a buffer under it. So the bytes
// of an asynchronous read or write are a copy.
typedef struct {
    uv_fs_t request;
    HeldCallback callback;
    Value target; // The view that a read fills, retained.
    int64_t target_offset;
    uint8_t bytes[];
} PendingCall;

static int64_t argument_position(const Call *call, uint32_t index)
{
    Value value = call_argument(call, index);
    return value_is_bigint(value) ? (int64_t)bigint_to_uint64(value_as_bigint(value)) : argument_integer(call, index);
}

// The inode is a BigInt where a number could not tell it from its neighbours.
static Value describe_stat(Vm *vm, const uv_stat_t *s)
{
#define TIME(time) (double)(time).tv_sec, (double)(time).tv_nsec
    const double fields[] = {
        (double)s->st_dev,  (double)s->st_mode,    (double)s->st_nlink, (double)s->st_uid,    (double)s->st_gid,
        (double)s->st_rdev, (double)s->st_blksize, (double)s->st_ino,   (double)s->st_size,   (double)s->st_blocks,
        TIME(s->st_atim),   TIME(s->st_mtim),      TIME(s->st_ctim),    TIME(s->st_birthtim),
    };
    enum { INODE_FIELD = 7 };
    Value list = value_from_numbers(vm, fields, COUNT_OF(fields));
    if (s->st_ino > MAX_SAFE_INTEGER)
        object_set_index(vm, value_as_object(list), INODE_FIELD, value_from_cell(bigint_from_uint64(vm, s->st_ino)));
    return list;
}

static Value describe_file_system(Vm *vm, const uv_statfs_t *s)
{
    const double fields[] = {(double)s->f_type,   (double)s->f_bsize, (double)s->f_blocks, (double)s->f_bfree,
                             (double)s->f_bavail, (double)s->f_files, (double)s->f_ffree};
    return value_from_numbers(vm, fields, COUNT_OF(fields));
}

// Names and types in turn.
static Value describe_folder(Vm *vm, uv_fs_t *request)
{
    Array *listing = array_new(vm, 0);
    for (uv_dirent_t entry; uv_fs_scandir_next(request, &entry) == 0;) {
        array_append(vm, listing, file_name_from_string(vm, entry.name));
        array_append(vm, listing, value_from_int(entry.type));
    }
    return value_from_cell(listing);
}

static Value describe_result(Vm *vm, uv_fs_t *request)
{
    switch (request->result < 0 ? UV_FS_UNKNOWN : request->fs_type) {
    case UV_FS_STAT:
    case UV_FS_LSTAT:
    case UV_FS_FSTAT:
        return describe_stat(vm, &request->statbuf);
    case UV_FS_OPEN:
        descriptors_note_open(vm, (int)request->result);
        return value_from_integer(request->result);
    case UV_FS_STATFS:
        return describe_file_system(vm, request->ptr);
    case UV_FS_SCANDIR:
        return describe_folder(vm, request);
    case UV_FS_READLINK:
    case UV_FS_REALPATH:
        return file_name_from_string(vm, request->ptr);
    case UV_FS_MKDTEMP:
        return file_name_from_string(vm, request->path);
    default:
        return value_from_integer(request->result);
    }
}

static void pending_call_free(Vm *vm, PendingCall *pending)
{
    callback_release(vm, &pending->callback);
    vm_release(vm, pending->target);
    uv_fs_req_cleanup(&pending->request);
    free(pending);
}

static void on_done(uv_fs_t *request)
{
    Vm *vm = ((NodeHost *)request->loop->data)->vm;
    PendingCall *pending = (PendingCall *)request;
    ByteSpan target;
    if (request->result > 0 && value_as_bytes(pending->target, &target) && target.data) {
        target = bytes_slice(target, pending->target_offset, pending->target_offset + request->result);
        memcpy(target.data, pending->bytes, target.size);
    }
    callback_run(vm, &pending->callback, ARGUMENTS(describe_result(vm, request)));
    pending_call_free(vm, pending);
}

static int start_call(Vm *vm, const Call *call, uv_fs_t *request, uv_buf_t span, uv_fs_cb done)
{
#define AS_CASE(name, ...) \
    case FILE_CALL_##name: \
        return uv_fs_##name(&node_host(vm)->loop, request, __VA_ARGS__, done);
    switch ((FileCall)call_variant(call)) {
        FILE_CALLS(AS_CASE)
    }
    return UV_ENOSYS;
}

// Read and write take (callback, fd, view, offset, length, position).
static Value fs_call(Vm *vm, const Call *call)
{
    if (call_variant(call) == FILE_CALL_close)
        descriptors_note_close(vm, INTEGER(1));
    int64_t offset = argument_integer(call, 3);
    ByteSpan bytes =
        bytes_slice(argument_bytes(call, 2), offset, offset + MINIMUM(argument_integer(call, 4), INT32_MAX));
    if (value_is_undefined(call_argument(call, 0))) {
        uv_fs_t request = {0};
        request.result = start_call(vm, call, &request, uv_buf_init((char *)bytes.data, bytes.size), NULL);
        Value result = describe_result(vm, &request);
        uv_fs_req_cleanup(&request);
        return result;
    }

    PendingCall *pending = memory_allocate(sizeof *pending + bytes.size);
    bool is_read = call_variant(call) == FILE_CALL_read;
    if (!is_read)
        memcpy(pending->bytes, bytes.data, bytes.size);
    pending->target = is_read ? call_argument(call, 2) : VALUE_UNDEFINED;
    pending->target_offset = offset;
    vm_retain(vm, pending->target);
    callback_hold(vm, &pending->callback, call_argument(call, 0));
    int status = start_call(vm, call, &pending->request, uv_buf_init((char *)pending->bytes, bytes.size), on_done);
    if (status == 0)
        return VALUE_UNDEFINED;
    pending_call_free(vm, pending);
    return vm_call(vm, call_argument(call, 0), VALUE_UNDEFINED, ARGUMENTS(value_from_int(status)));
}

// The next three serve the module loaders, and are synchronous. A path with a zero byte names nothing.
static const char *whole_path(Vm *vm, const Call *call)
{
    size_t size = 0;
    const char *path = string_to_utf8(vm, argument_string(vm, call, 0), &size);
    return strlen(path) == size ? path : "";
}

// "file", "folder" or undefined.
static Value fs_file_kind(Vm *vm, const Call *call)
{
    struct stat status;
    if (stat(whole_path(vm, call), &status) != 0)
        return VALUE_UNDEFINED;
    return S_ISDIR(status.st_mode) ? LITERAL(vm, "folder") : LITERAL(vm, "file");
}

// The path as it is, if it cannot be resolved: /dev/stdin may lead to a pipe, which has no name.
static Value fs_real_path(Vm *vm, const Call *call)
{
    CLEANUP(memory_release) char *resolved = realpath(whole_path(vm, call), NULL);
    return resolved ? value_from_utf8(vm, resolved) : call_argument(call, 0);
}

// Zero or a negative error number.
static int read_to_end(int descriptor, Buffer *contents)
{
    enum { SMALLEST_READ = 16 * 1024 };
    struct stat status;
    size_t wanted = fstat(descriptor, &status) == 0 ? MAXIMUM((size_t)status.st_size, SMALLEST_READ) : SMALLEST_READ;
    for (; contents->size + wanted <= STRING_MAX_LENGTH; wanted = SMALLEST_READ) {
        ssize_t count = read(descriptor, buffer_reserve(contents, wanted), wanted);
        if (count <= 0)
            return count < 0 ? -errno : 0;
        contents->size += (size_t)count;
    }
    return UV_EFBIG;
}

// A whole UTF-8 file, or an error number.
static Value fs_read_text(Vm *vm, const Call *call)
{
    int descriptor = open(whole_path(vm, call), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return value_from_int(-errno);
    CLEANUP(buffer_free) Buffer contents = {0};
    int status = read_to_end(descriptor, &contents);
    close(descriptor);
    return status < 0 ? value_from_int(status) : value_from_cell(string_from_utf8(vm, contents.bytes, contents.size));
}

static Value fs_name_from_bytes(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    return file_name_from_bytes(vm, bytes.data, bytes.size);
}

// It gives an ArrayBuffer.
static Value fs_name_to_bytes(Vm *vm, const Call *call)
{
    size_t size = 0;
    const char *bytes = file_name_to_bytes(vm, argument_string(vm, call, 0), &size);
    return array_buffer_new(vm, bytes, size);
}

void fs_binding(Vm *vm, Object *exports)
{
#define AS_METHOD(name, ...) BUILTIN_METHOD(#name, fs_call, 1, .variant = FILE_CALL_##name),
    static const Builtin functions[] = {
        BUILTIN_METHOD("fileKind", fs_file_kind, 1),        BUILTIN_METHOD("realPath", fs_real_path, 1),
        BUILTIN_METHOD("readText", fs_read_text, 1),        BUILTIN_METHOD("nameFromBytes", fs_name_from_bytes, 1),
        BUILTIN_METHOD("nameToBytes", fs_name_to_bytes, 1), FILE_CALLS(AS_METHOD) BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}

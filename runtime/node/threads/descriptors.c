#include "runtime/node/threads/descriptors.h"

#include <sys/stat.h>
#include <unistd.h>

#include "runtime/node/host.h"

typedef struct {
    bool is_tracking;
    HashMap files; // From a descriptor plus one to the identity of its file.
} Descriptors;

static uint64_t identity_of(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 ? status.st_ino ^ (uint64_t)status.st_dev << 40 : 0;
}

// A socket that was given a descriptor closes it unseen, and the number may be another thread's by now.
static void close_all(Vm *vm, void *state)
{
    Descriptors *descriptors = state;
    HASH_MAP_FOR_EACH (entry, &descriptors->files) {
        if (identity_of((int)entry->key - 1) == entry->number)
            close((int)entry->key - 1);
    }
    hash_map_free(&descriptors->files);
}

static Descriptors *descriptors_of(Vm *vm)
{
    static const Extension extension = {sizeof(Descriptors), .destroy = close_all};
    return vm_extension(vm, &extension);
}

void descriptors_start_tracking(Vm *vm)
{
    descriptors_of(vm)->is_tracking = true;
}

static void warn(Vm *vm, int descriptor, const char *complaint)
{
    if (node_host(vm)->is_stopping)
        return;
    Value message = value_from_cell(string_format(vm, "File descriptor %d %s", descriptor, complaint));
    if (value_is_exception(library_call(vm, "process", KEY(vm, "emitWarning"), 1, &message)))
        vm_take_exception(vm);
}

void descriptors_note_open(Vm *vm, int descriptor)
{
    Descriptors *descriptors = descriptors_of(vm);
    if (!descriptors->is_tracking || descriptor < 0)
        return;
    bool is_known = hash_map_find(&descriptors->files, (uint64_t)descriptor + 1);
    hash_map_insert(&descriptors->files, (uint64_t)descriptor + 1)->number = identity_of(descriptor);
    if (is_known)
        warn(vm, descriptor, "opened in unmanaged mode twice");
}

void descriptors_note_close(Vm *vm, int descriptor)
{
    Descriptors *descriptors = descriptors_of(vm);
    if (!descriptors->is_tracking || descriptor < 0)
        return;
    if (hash_map_find(&descriptors->files, (uint64_t)descriptor + 1))
        hash_map_remove(&descriptors->files, (uint64_t)descriptor + 1);
    else
        warn(vm, descriptor, "closed but not opened in unmanaged mode");
}

static void drop_descriptor(void *descriptor)
{
    close(*(int *)descriptor);
    free(descriptor);
}

static const ParcelKind descriptor_parcel = {.drop = drop_descriptor};

Value descriptor_wrap(Vm *vm, int descriptor)
{
    descriptors_note_close(vm, descriptor);
    return parcel_wrap(vm, &descriptor_parcel, memory_copy(&descriptor, sizeof descriptor));
}

int descriptor_unwrap(Vm *vm, Value parcel)
{
    CLEANUP(memory_release) int *descriptor = parcel_unwrap(parcel, &descriptor_parcel);
    if (descriptor)
        descriptors_note_open(vm, *descriptor);
    return descriptor ? *descriptor : -1;
}

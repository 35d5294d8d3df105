#include "runtime/node/serial/parcel.h"

#include "runtime/builtins/binary/shared_memory.h"

typedef struct {
    Object object;
    Parcel parcel;
} ParcelObject;

static void drop(Parcel *parcel)
{
    const ParcelKind *kind = parcel->kind;
    parcel->kind = NULL;
    if (kind)
        kind->drop(parcel->contents);
}

static void finalize(Vm *vm, void *cell)
{
    drop(&((ParcelObject *)cell)->parcel);
}

static const ObjectClass parcel_class = {"Parcel", sizeof(ParcelObject), .hooks = {.finalize = finalize}};

Value parcel_wrap(Vm *vm, const ParcelKind *kind, void *contents)
{
    ParcelObject *wrapper = object_new_of_class(vm, &parcel_class, NULL);
    wrapper->parcel = (Parcel){kind, contents};
    return value_from_cell(wrapper);
}

Parcel *value_as_parcel(Value value)
{
    ParcelObject *wrapper = value_as_instance(value, &parcel_class);
    return wrapper ? &wrapper->parcel : NULL;
}

void *parcel_unwrap(Value value, const ParcelKind *kind)
{
    Parcel *parcel = value_as_parcel(value);
    if (!parcel || parcel->kind != kind)
        return NULL;
    parcel->kind = NULL;
    return parcel->contents;
}

Parcel parcel_pass_on(Parcel *parcel)
{
    Parcel passed = *parcel;
    if (parcel->kind && parcel->kind->copy)
        passed.contents = parcel->kind->copy(parcel->contents);
    else
        parcel->kind = NULL;
    return passed;
}

void parcels_free(Parcels *parcels)
{
    VECTOR_FOR_EACH (parcel, parcels)
        drop(parcel);
    VECTOR_FREE(parcels);
}

static void *copy_shared_memory(void *memory)
{
    return shared_memory_retain(memory);
}

static void drop_shared_memory(void *memory)
{
    shared_memory_release(memory);
}

const ParcelKind shared_memory_parcel = {copy_shared_memory, drop_shared_memory};

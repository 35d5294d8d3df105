// parcel.h: something native that travels in a message: a port, a descriptor, a key, shared memory.
//
// A binding wraps its thing with parcel_wrap, and the library puts that object in the data of a host object (see
// lib/internal/worker/clone.js). On the other thread, the same binding takes the thing out again. A parcel that is
// never opened, as in a message that nobody reads, is dropped.
#pragma once

#include "runtime/object/vm.h"

// Both functions may be called on any thread.
typedef struct {
    void *(*copy)(void *contents); // Most often adds a reference. NULL for a thing that can only move.
    void (*drop)(void *contents);
} ParcelKind;

typedef struct {
    const ParcelKind *kind; // NULL once it is empty.
    void *contents;
} Parcel;

typedef VECTOR(Parcel) Parcels;

// An object that owns `contents`.
Value parcel_wrap(Vm *vm, const ParcelKind *kind, void *contents);
// The contents, which the caller now owns. NULL unless `value` is a full parcel of this kind.
void *parcel_unwrap(Value value, const ParcelKind *kind);

Parcel *value_as_parcel(Value value); // Or NULL.
// A copy if the kind has copies. Otherwise the parcel itself, which leaves `parcel` empty.
Parcel parcel_pass_on(Parcel *parcel);
void parcels_free(Parcels *parcels);

// Holds a reference to a SharedMemory.
extern const ParcelKind shared_memory_parcel;

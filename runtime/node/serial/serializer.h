// serializer.h: writes values in V8's wire format: the first half of the structured clone algorithm.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/node/serial/parcel.h"

// Fill in the first four fields, and leave the rest zero. It lies on the C stack, or inside `owner`.
typedef struct {
    Vm *vm;
    // A v8.Serializer, whose `_writeHostObject` and the like are called. For a message it is VALUE_EMPTY, and
    // lib/internal/worker/clone.js describes host objects.
    Value delegate;
    void *owner;
    bool views_are_host_objects;

    Buffer bytes;
    Parcels parcels;
    HashMap numbers;   // Of the objects that have begun.
    HashMap transfers; // From an object to its place in the transfer list.
    ValueList kept;    // The keys of both maps, so that no other object can come to have their address.
} Serializer;

void serializer_write_header(Serializer *serializer);
Value serializer_write_value(Serializer *serializer, Value value);
void serializer_write_varint(Serializer *serializer, uint64_t number);
Value serializer_write_bytes(Serializer *serializer, const void *bytes, size_t size);

// The object will be written as `place` alone: it travels by other means.
void serializer_add_transfer(Serializer *serializer, Value object, uint32_t place);

void serializer_free(Serializer *serializer);

// worker_threads.markAsUncloneable.
void serializer_mark_uncloneable(Vm *vm, Object *object);
// The symbol under which a host object's prototype has its hooks.
void serializer_set_host_symbol(Vm *vm, Symbol *symbol);

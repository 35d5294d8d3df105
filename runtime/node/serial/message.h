// message.h: a serialized value with its parcels. It lies outside every heap, so that any thread can read it.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/node/serial/parcel.h"

typedef struct Message {
    Buffer bytes;
    Parcels parcels;
    struct Message *transfers; // Describes what was transferred, if anything was.
    struct Message *next;      // In a queue.
} Message;

extern const ParcelKind message_parcel;

// A parcel of a new message. The objects of `transfers` are written as their places in it.
Value message_pack(Vm *vm, Value value, const ValueList *transfers);
// Frees the message. `transfers` may be NULL.
Value message_unpack(Vm *vm, Message *message, Object *transfers);

// For another receiver. What can only move goes to the copy.
Message *message_copy(Message *message);
void message_free(Message *message);

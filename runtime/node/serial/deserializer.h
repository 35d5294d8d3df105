// deserializer.h: reads values in V8's wire format. The bytes may be anything: what is malformed throws.
#pragma once

#include "runtime/node/serial/parcel.h"

// Leave the fields from `offset` on zero. It lies on the C stack, or inside `owner`.
typedef struct {
    Vm *vm;
    const uint8_t *bytes; // Out of any script's reach.
    size_t size;
    Value delegate;    // A v8.Deserializer, whose `_readHostObject` is called, or VALUE_EMPTY.
    Parcels *parcels;  // Those of a message, which are taken as they are read. NULL for anything else.
    Object *transfers; // What was transferred, by place. May be NULL.
    void *owner;

    size_t offset;
    uint32_t version;
    ValueList objects; // By number. VALUE_EMPTY for one that has begun, and does not exist yet.
} Deserializer;

Value deserializer_read_header(Deserializer *reader);
Value deserializer_read_value(Deserializer *reader);

// These two throw nothing. They give false and NULL where the bytes end too soon.
bool deserializer_read_varint(Deserializer *reader, uint64_t *number);
const uint8_t *deserializer_read_bytes(Deserializer *reader, uint64_t size);

#include "runtime/node/serial/message.h"

#include "runtime/node/serial/deserializer.h"
#include "runtime/node/serial/serializer.h"
#include "runtime/node/serial/wire.h"

static void drop_message(void *message)
{
    message_free(message);
}

const ParcelKind message_parcel = {.drop = drop_message};

Value message_pack(Vm *vm, Value value, const ValueList *transfers)
{
    CLEANUP(serializer_free) Serializer serializer = {vm};
    for (uint32_t place = 0; place < transfers->count; place++)
        serializer_add_transfer(&serializer, transfers->items[place], place);
    TRY(serializer_write_value(&serializer, value));
    Message *message = NEW(Message);
    *message = (Message){serializer.bytes, serializer.parcels};
    serializer.bytes = (Buffer){0};
    serializer.parcels = (Parcels){0};
    return parcel_wrap(vm, &message_parcel, message);
}

Value message_unpack(Vm *vm, Message *message, Object *transfers)
{
    Deserializer reader = {vm,
                           (const uint8_t *)message->bytes.bytes,
                           message->bytes.size,
                           .parcels = &message->parcels,
                           .transfers = transfers,
                           .version = WIRE_VERSION};
    Value value = deserializer_read_value(&reader);
    message_free(message);
    return value;
}

Message *message_copy(Message *message)
{
    Message *copy = NEW(Message);
    buffer_append(&copy->bytes, message->bytes.bytes, message->bytes.size);
    VECTOR_FOR_EACH (parcel, &message->parcels)
        VECTOR_PUSH(&copy->parcels, parcel_pass_on(parcel));
    copy->transfers = message->transfers;
    message->transfers = NULL;
    return copy;
}

// A message may hold a port, whose queue holds messages, to any depth: so the inner ones wait their turn.
void message_free(Message *message)
{
    static _Thread_local Message *waiting;
    static _Thread_local bool is_freeing;
    message->next = waiting;
    waiting = message;
    if (is_freeing)
        return;
    is_freeing = true;
    while ((message = waiting)) {
        waiting = message->next;
        if (message->transfers) {
            message->transfers->next = waiting;
            waiting = message->transfers;
        }
        parcels_free(&message->parcels);
        buffer_free(&message->bytes);
        free(message);
    }
    is_freeing = false;
}

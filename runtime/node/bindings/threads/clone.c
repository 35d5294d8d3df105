// native:clone: values to and from messages, for structuredClone and postMessage.
#include "runtime/builtins/binary/shared_memory.h"
#include "runtime/node/bindings/binding.h"
#include "runtime/node/serial/message.h"
#include "runtime/node/serial/serializer.h"
#include "runtime/node/threads/descriptors.h"

// pack(value, transfers) gives a message.
static Value clone_pack(Vm *vm, const Call *call)
{
    ValueList transfers = {0};
    const Array *list = value_is_array(call_argument(call, 1)) ? value_as_array(call->arguments[1]) : NULL;
    for (uint32_t place = 0; list && place < list->length; place++)
        value_list_push(vm, &transfers, value_or_undefined(object_element(&list->object, place)));
    return message_pack(vm, call_argument(call, 0), &transfers);
}

// unpack(message, transfers, neighbour) uses the message up. The value belongs to the realm of the function
// `neighbour`, if that is given.
static Value clone_unpack(Vm *vm, const Call *call)
{
    Realm *outer = vm->realm;
    Message *message = parcel_unwrap(call_argument(call, 0), &message_parcel);
    Value transfers = call_argument(call, 1);
    if (!message)
        return VALUE_UNDEFINED;
    if (value_is_function(call_argument(call, 2)))
        vm->realm = value_as_function(call->arguments[2])->code->realm;
    Value value = message_unpack(vm, message, value_is_object(transfers) ? value_as_object(transfers) : NULL);
    vm->realm = outer;
    return value;
}

static Message *peek_message(Value value)
{
    const Parcel *parcel = value_as_parcel(value);
    return parcel && parcel->kind == &message_parcel ? parcel->contents : NULL;
}

// attachTransfers(message, otherMessage)
static Value clone_attach_transfers(Vm *vm, const Call *call)
{
    Message *message = peek_message(call_argument(call, 0));
    if (message && !message->transfers && call_argument(call, 0) != call_argument(call, 1))
        message->transfers = parcel_unwrap(call_argument(call, 1), &message_parcel);
    return VALUE_UNDEFINED;
}

// takeTransfers(message) gives what was attached, or undefined.
static Value clone_take_transfers(Vm *vm, const Call *call)
{
    Message *message = peek_message(call_argument(call, 0));
    if (!message || !message->transfers)
        return VALUE_UNDEFINED;
    Message *transfers = message->transfers;
    message->transfers = NULL;
    return parcel_wrap(vm, &message_parcel, transfers);
}

// discard(parcel) drops it now, and not at some later collection.
static Value clone_discard(Vm *vm, const Call *call)
{
    const Parcel *parcel = value_as_parcel(call_argument(call, 0));
    const ParcelKind *kind = parcel ? parcel->kind : NULL;
    if (kind)
        kind->drop(parcel_unwrap(call->arguments[0], kind));
    return VALUE_UNDEFINED;
}

static void drop_loose_buffer(void *loose)
{
    free(((LooseBuffer *)loose)->bytes);
    free(loose);
}

static const ParcelKind loose_buffer_parcel = {.drop = drop_loose_buffer};

static ArrayBuffer *value_as_detachable(Value value)
{
    ArrayBuffer *buffer = value_as_instance(value, &array_buffer_class);
    return buffer && !array_buffer_is_detached(buffer) && !array_buffer_is_pinned(buffer) ? buffer : NULL;
}

static Value clone_can_detach(Vm *vm, const Call *call)
{
    return value_from_bool(value_as_detachable(call_argument(call, 0)));
}

// takeBuffer(arrayBuffer) detaches it, and gives a parcel of its bytes.
static Value clone_take_buffer(Vm *vm, const Call *call)
{
    ArrayBuffer *buffer = value_as_detachable(call_argument(call, 0));
    if (!buffer)
        return VALUE_UNDEFINED;
    LooseBuffer loose = array_buffer_take(vm, buffer);
    return parcel_wrap(vm, &loose_buffer_parcel, memory_copy(&loose, sizeof loose));
}

static Value clone_adopt_buffer(Vm *vm, const Call *call)
{
    CLEANUP(memory_release) LooseBuffer *loose = parcel_unwrap(call_argument(call, 0), &loose_buffer_parcel);
    return loose ? array_buffer_adopt(vm, *loose) : VALUE_UNDEFINED;
}

static Value clone_wrap_descriptor(Vm *vm, const Call *call)
{
    return descriptor_wrap(vm, (int)argument_integer(call, 0));
}

static Value clone_unwrap_descriptor(Vm *vm, const Call *call)
{
    return value_from_int(descriptor_unwrap(vm, call_argument(call, 0)));
}

static Value clone_mark_uncloneable(Vm *vm, const Call *call)
{
    if (value_is_object(call_argument(call, 0)))
        serializer_mark_uncloneable(vm, value_as_object(call->arguments[0]));
    return VALUE_UNDEFINED;
}

static Value clone_set_host_symbol(Vm *vm, const Call *call)
{
    if (value_is_symbol(call_argument(call, 0)))
        serializer_set_host_symbol(vm, value_as_symbol(call->arguments[0]));
    return VALUE_UNDEFINED;
}

void clone_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("pack", clone_pack, 2),
        BUILTIN_METHOD("unpack", clone_unpack, 3),
        BUILTIN_METHOD("attachTransfers", clone_attach_transfers, 2),
        BUILTIN_METHOD("takeTransfers", clone_take_transfers, 1),
        BUILTIN_METHOD("discard", clone_discard, 1),
        BUILTIN_METHOD("canDetach", clone_can_detach, 1),
        BUILTIN_METHOD("takeBuffer", clone_take_buffer, 1),
        BUILTIN_METHOD("adoptBuffer", clone_adopt_buffer, 1),
        BUILTIN_METHOD("wrapDescriptor", clone_wrap_descriptor, 1),
        BUILTIN_METHOD("unwrapDescriptor", clone_unwrap_descriptor, 1),
        BUILTIN_METHOD("markUncloneable", clone_mark_uncloneable, 1),
        BUILTIN_METHOD("setHostSymbol", clone_set_host_symbol, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}

#include "runtime/node/bindings/results.h"

static void trace_prototype(Vm *vm, void *state)
{
    heap_mark(vm_heap(vm), *(Object **)state);
}

static const Extension buffer_prototype = {.size = sizeof(Object *), .trace = trace_prototype};

Value buffer_from_bytes(Vm *vm, const void *data, size_t size)
{
    Object **prototype = vm_extension(vm, &buffer_prototype);
    if (!*prototype) {
        Value exports = TRY(library_require(vm, "buffer"));
        Value constructor = TRY(value_get(vm, exports, key_from_ascii(vm, "Buffer")));
        Value found = TRY(value_get(vm, constructor, key_from_ascii(vm, "prototype")));
        *prototype = value_is_object(found) ? value_as_object(found) : NULL;
    }
    Value buffer = TRY(typed_array_new(vm, ELEMENT_UINT8, size, *prototype));
    ByteSpan bytes;
    if (data && size > 0 && value_as_bytes(buffer, &bytes))
        memcpy(bytes.data, data, size);
    return buffer;
}

Object *coded_error_new(Vm *vm, Intrinsic prototype, const char *code, const char *message)
{
    Object *error = error_new(vm, prototype, string_from_utf8(vm, message, strlen(message)));
    if (code)
        result_put(vm, error, "code", value_from_utf8(vm, code));
    return error;
}

Value throw_coded_error(Vm *vm, Intrinsic prototype, const char *code, const char *message)
{
    return throw_value(vm, value_from_cell(coded_error_new(vm, prototype, code, message)));
}

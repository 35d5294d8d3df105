#include "runtime/node/bindings/binding.h"

#include "runtime/include/type_profile.h"

double argument_number(const Call *call, uint32_t index)
{
    Value value = call_argument(call, index);
    return value_is_number(value) ? value_as_number(value) : 0;
}

int64_t argument_integer(const Call *call, uint32_t index)
{
    double number = argument_number(call, index);
    return isnan(number) ? 0 : (int64_t)fmax(fmin(number, MAX_SAFE_INTEGER), -MAX_SAFE_INTEGER);
}

String *argument_string(Vm *vm, const Call *call, uint32_t index)
{
    Value value = call_argument(call, index);
    return value_is_string(value) ? value_as_string(value) : vm->empty_string;
}

const char *argument_utf8(Vm *vm, const Call *call, uint32_t index)
{
    return string_to_utf8(vm, argument_string(vm, call, index), NULL);
}

ByteSpan argument_bytes(const Call *call, uint32_t index)
{
    static uint8_t nothing; // The C library wants a pointer even for no bytes.
    ByteSpan bytes;
    return value_as_bytes(call_argument(call, index), &bytes) && bytes.data ? bytes : (ByteSpan){&nothing, 0};
}

ByteSpan bytes_slice(ByteSpan bytes, int64_t start, int64_t end)
{
    start = MINIMUM(MAXIMUM(start, 0), (int64_t)bytes.size);
    end = MINIMUM(MAXIMUM(end, start), (int64_t)bytes.size);
    return (ByteSpan){bytes.data + start, (size_t)(end - start)};
}

Value value_from_utf8(Vm *vm, const char *string)
{
    return string ? value_from_cell(string_from_utf8(vm, string, strlen(string))) : VALUE_UNDEFINED;
}

Value value_from_utf8_list(Vm *vm, const char *const *strings, size_t count)
{
    Array *array = array_new(vm, (uint32_t)count);
    for (size_t index = 0; index < count; index++)
        array_append(vm, array, value_from_utf8(vm, strings[index]));
    return value_from_cell(array);
}

Value value_from_numbers(Vm *vm, const double *numbers, size_t count)
{
    Array *array = array_new(vm, (uint32_t)count);
    for (size_t index = 0; index < count; index++)
        array_append(vm, array, value_from_number(numbers[index]));
    return value_from_cell(array);
}

Value value_from_address(Vm *vm, const void *socket_address)
{
    char text[INET6_ADDRSTRLEN] = "";
    uv_ip_name(socket_address, text, sizeof text);
    return value_from_utf8(vm, text);
}

void result_put(Vm *vm, Object *result, const char *name, Value value)
{
    type_profile_note_key(vm, name);
    object_put(vm, result, key_from_ascii(vm, name), value, ATTRIBUTES_DEFAULT);
}

// Bytes for v8.deserialize, after the version. What it accepts must be written as bytes that it accepts again.
#include "tests/fuzz/fuzz.h"

#include "runtime/node/serial/deserializer.h"
#include "runtime/node/serial/serializer.h"
#include "runtime/node/serial/wire.h"

static Value read_value(Vm *vm, const void *bytes, size_t size)
{
    Deserializer reader = {vm, bytes, size, .version = WIRE_VERSION};
    return deserializer_read_value(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { SHALLOW_SIZE = 500 }; // No value this short nests deeply enough to be refused for it.
    Vm *vm = fuzz_vm();
    Value value = read_value(vm, data, size);
    if (value_is_exception(value)) {
        FUZZ_CHECK(value_is_object(vm_take_exception(vm)));
        return 0;
    }
    if (size > SHALLOW_SIZE)
        return 0;
    CLEANUP(serializer_free) Serializer first = {vm, value_from_cell(object_new(vm))};
    FUZZ_CHECK(!value_is_exception(serializer_write_value(&first, value)));
    Value again = read_value(vm, first.bytes.bytes, first.bytes.size);
    FUZZ_CHECK(!value_is_exception(again));
    CLEANUP(serializer_free) Serializer second = {vm, first.delegate};
    FUZZ_CHECK(!value_is_exception(serializer_write_value(&second, again)));
    FUZZ_CHECK(first.bytes.size == second.bytes.size &&
               memcmp(first.bytes.bytes, second.bytes.bytes, first.bytes.size) == 0);
    return 0;
}

#include "runtime/interpreter/natives.h"

#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/runtime.h"
#include "runtime/object/error.h"

// It is called with exactly `argument_count` arguments, of any type.
typedef struct {
    const char *name;
    uint32_t argument_count;
    Value (*call)(Vm *vm, const Value *arguments);
} Native;

static Value collect_garbage(Vm *vm, const Value *arguments)
{
    vm_collect_garbage(vm);
    return VALUE_UNDEFINED;
}

static Value have_same_shape(Vm *vm, const Value *arguments)
{
    return value_from_bool(value_is_object(arguments[0]) && value_is_object(arguments[1]) &&
                           value_as_object(arguments[0])->shape == value_as_object(arguments[1])->shape);
}

static const Native natives[] = {
    {"CollectGarbage", 1, collect_garbage},
    {"HaveSameMap", 2, have_same_shape},
};

int32_t natives_find(Text name)
{
    for (size_t index = 0; index < COUNT_OF(natives); index++) {
        if (text_equals(name, text_from_ascii(natives[index].name)))
            return (int32_t)index;
    }
    return -1;
}

RUNTIME_FUNCTION(call_native)
{
    const Native *native = &natives[value_as_int(arguments[0])];
    if (count - 1 != native->argument_count)
        return throw_syntax_error(vm, "Runtime function given wrong number of arguments");
    return native->call(vm, arguments + 1);
}

#include "runtime/interpreter/natives.h"

#include "runtime/bytecode/compile.h"
#include "runtime/feedback/type_slot.h"
#include "runtime/feedback/vector.h"
#include "runtime/interpreter/slow_paths/runtime.h"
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

static Value get_invocation_count(Vm *vm, const Value *arguments)
{
    if (!value_is_function(arguments[0]))
        return throw_type_error(vm, "%%GetInvocationCount needs a function of a script");
    const FeedbackVector *feedback = value_as_function(arguments[0])->code->feedback;
    return value_from_integer(feedback ? (int64_t)feedback->invocation_count : 0);
}

static Value baseline_on_next_call(Vm *vm, const Value *arguments)
{
    if (!value_is_function(arguments[0]))
        return throw_type_error(vm, "%%BaselineFunctionOnNextCall needs a function of a script");
    Code *code = value_as_function(arguments[0])->code;
    if (!code->instructions)
        TRY(compile_function(vm, code));
    code->feedback->compile_at = code->feedback->attend_at = 0;
    return VALUE_UNDEFINED;
}

static Value has_machine_code(Vm *vm, const Value *arguments)
{
    return value_from_bool(value_is_function(arguments[0]) && value_as_function(arguments[0])->code->machine_code);
}

static Value debug_print(Vm *vm, const Value *arguments)
{
    if (value_is_function(arguments[0]))
        feedback_print_code(vm, value_as_function(arguments[0])->code, stdout);
    else
        puts(value_describe(vm, arguments[0]));
    fflush(stdout);
    return arguments[0];
}

static const Native natives[] = {
    {"BaselineFunctionOnNextCall", 1, baseline_on_next_call},
    {"CollectGarbage", 1, collect_garbage},
    {"DebugPrint", 1, debug_print},
    {"GetInvocationCount", 1, get_invocation_count},
    {"HasMachineCode", 1, has_machine_code},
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

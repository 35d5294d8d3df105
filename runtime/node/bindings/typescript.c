// native:typescript: TypeScript to JavaScript, by the engine's own parser.
#include "runtime/syntax/typescript/typescript.h"

#include "runtime/node/bindings/binding.h"

static Value describe_error(Vm *vm, const ParseError *error)
{
    if (error->status == PARSE_STACK_OVERFLOW)
        return throw_stack_overflow(vm);
    Object *result = object_new(vm);
    result_put(vm, result, "message", value_from_utf8(vm, error->message));
    result_put(vm, result, "start", value_from_integer(error->start));
    result_put(vm, result, "isUnsupported", value_from_bool(error->status == PARSE_UNSUPPORTED));
    return value_from_cell(result);
}

// (source, transforms) gives {code, shifts}, where `shifts` has two numbers for each Shift, or else an error's
// {message, start, isUnsupported}.
static Value typescript_strip(Vm *vm, const Call *call)
{
    TypeScriptMode mode = call_argument(call, 1) == VALUE_TRUE ? TYPESCRIPT_TRANSFORM : TYPESCRIPT_STRIP;
    CLEANUP(typescript_free) TypeScript program;
    ParseError error;
    if (!typescript_read(&program, string_text(vm, argument_string(vm, call, 0)), mode, vm->c_stack_limit, &error))
        return describe_error(vm, &error);
    if (program.javascript.length > STRING_MAX_LENGTH)
        return throw_range_error(vm, "Invalid string length");
    Array *shifts = array_new(vm, 0);
    VECTOR_FOR_EACH (shift, &program.shifts) {
        array_append(vm, shifts, value_from_integer(shift->generated));
        array_append(vm, shifts, value_from_integer(shift->original));
    }
    Object *result = object_new(vm);
    result_put(vm, result, "code", value_from_cell(string_new(vm, program.javascript)));
    result_put(vm, result, "shifts", value_from_cell(shifts));
    return value_from_cell(result);
}

void typescript_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("strip", typescript_strip, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}

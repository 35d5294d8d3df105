#include "runtime/object/error.h"

#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/interpreter/stack_trace.h"
#include "runtime/object/convert.h"
#include "runtime/object/internal.h"
#include "runtime/object/proxy.h"

enum { LONGEST_DESCRIPTION = 128, LONGEST_QUOTED_STRING = 64 * 1024 };

const ObjectClass error_class = {"Error", sizeof(Object)};

Value throw_value(Vm *vm, Value value)
{
    if (vm->is_terminating)
        return VALUE_EXCEPTION;
    vm->exception = value;
    vm->exception_was_seen = false;
    return VALUE_EXCEPTION;
}

Value vm_take_exception(Vm *vm)
{
    Value exception = value_or_undefined(vm->exception);
    vm->exception = VALUE_EMPTY;
    vm->is_terminating = false;
    return exception;
}

Value vm_terminate(Vm *vm)
{
    throw_value(vm, VALUE_NULL);
    vm->is_terminating = true;
    return VALUE_EXCEPTION;
}

bool vm_is_terminating(const Vm *vm)
{
    return vm->is_terminating;
}

Object *error_new(Vm *vm, Intrinsic prototype, String *message)
{
    Object *error = object_new_with_shape(vm, shape_root(vm, &error_class, vm_intrinsic(vm, prototype), NULL), 2);
    if (message)
        object_put(vm, error, KEY(vm, "message"), value_from_cell(message), ATTRIBUTES_BUILTIN);
    stack_trace_capture(vm, error, NULL);
    return error;
}

Value throw_error(Vm *vm, Intrinsic prototype, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    String *message = string_format_list(vm, format, arguments);
    va_end(arguments);
    return throw_value(vm, value_from_cell(error_new(vm, prototype, message)));
}

Value throw_stack_overflow(Vm *vm)
{
    return throw_range_error(vm, "Maximum call stack size exceeded");
}

Value throw_uninitialized(Vm *vm, Text name)
{
    if (text_equals(name, text_from_ascii(RETURNED_THIS)))
        return throw_missing_super_call(vm, vm->frame);
    if (text_equals(name, text_from_ascii("this")))
        return throw_reference_error(vm, "Must call super constructor in derived class before accessing 'this' or "
                                         "returning from derived constructor");
    return throw_reference_error(vm, "Cannot access '%s' before initialization",
                                 string_to_utf8(vm, string_new(vm, name), NULL));
}

Value throw_not_a_function(Vm *vm, Value value)
{
    return throw_type_error(vm, "%s is not a function", value_describe(vm, value));
}

Value throw_not_a_constructor(Vm *vm, Value value)
{
    return throw_type_error(vm, "%s is not a constructor", value_describe(vm, value));
}

String *object_constructor_name(Vm *vm, Object *object)
{
    Object *maker = shape_has(object->shape, SHAPE_OF_PROTOTYPE) ? NULL : object->shape->constructor;
    if (maker && string_length(function_display_name(vm, maker)))
        return function_display_name(vm, maker);
    for (Object *holder = object; holder; holder = holder->shape->prototype) {
        Value tag = object_peek_own(holder, vm_symbol(vm, SYMBOL_TO_STRING_TAG));
        if (tag != VALUE_EMPTY && value_is_string(tag))
            return value_as_string(tag);
        Value constructor = holder == object ? VALUE_EMPTY : object_peek_own(holder, KEY(vm, "constructor"));
        if (constructor == VALUE_EMPTY || !value_is_callable(constructor))
            continue;
        String *name = function_display_name(vm, value_as_object(constructor));
        if (string_length(name) && !string_equals_ascii(vm, name, "Object"))
            return name;
    }
    return string_from_ascii(vm, object_class(object) == &proxy_class ? "Object" : object_class(object)->name);
}

static const char *peek_text(Vm *vm, const Object *object, PropertyKey key)
{
    Value value = object_peek(object, key);
    return value != VALUE_EMPTY && value_is_string(value) ? value_describe(vm, value) : "";
}

static String *describe_function(Vm *vm, Object *function)
{
    if (function->cell.kind != CELL_FUNCTION)
        return string_format(vm, "function %s() { [native code] }",
                             string_to_utf8(vm, function_display_name(vm, function), NULL));
    String *source = code_source_text(vm, ((Function *)function)->code);
    uint32_t length = string_length(source);
    if (length <= LONGEST_DESCRIPTION)
        return source;
    const char *start = string_to_utf8(vm, string_slice(vm, source, 0, LONGEST_DESCRIPTION - 17), NULL);
    return string_format(vm, "%s...<omitted>...%s", start,
                         string_to_utf8(vm, string_slice(vm, source, length - 2, length), NULL));
}

static String *describe_object(Vm *vm, Object *object)
{
    if (object->cell.flags & OBJECT_CALLABLE)
        return describe_function(vm, object);
    if (object_class(object) == &error_class) {
        const char *name = peek_text(vm, object, KEY(vm, "name"));
        const char *message = peek_text(vm, object, KEY(vm, "message"));
        return string_format(vm, "%s%s%s", name, *name && *message ? ": " : "", message);
    }
    Value usual = object_peek_own(vm_intrinsic(vm, INTRINSIC_OBJECT_PROTOTYPE), KEY(vm, "toString"));
    if (object_class(object) == &proxy_class || object_peek(object, KEY(vm, "toString")) == usual)
        return string_format(vm, "#<%s>", string_to_utf8(vm, object_constructor_name(vm, object), NULL));
    const char *tag = peek_text(vm, object, vm_symbol(vm, SYMBOL_TO_STRING_TAG));
    return string_format(vm, "[object %s]", *tag ? tag : object_class(object)->name);
}

const char *value_describe(Vm *vm, Value value)
{
    if (value_is_symbol(value))
        return key_to_utf8(vm, value_as_key(value));
    String *text = value_is_object(value) ? describe_object(vm, value_as_object(value))
                                          : value_as_string(convert_to_string(vm, value));
    return string_to_utf8(vm, string_slice(vm, text, 0, MINIMUM(string_length(text), LONGEST_QUOTED_STRING)), NULL);
}

// ECMA-262 20.5 Error Objects, with V8's captureStackTrace and stackTraceLimit.
#include "runtime/builtins/error/error_builtins.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/interpreter/stack_trace.h"
#include "runtime/object/proxy.h"

enum { DEFAULT_STACK_TRACE_LIMIT = 10 };

// What all the constructors do first. The row's variant is the constructor's intrinsic.
static Value error_create(Vm *vm, const Call *call, Value message, Value options)
{
    Value new_target = value_is_undefined(call->new_target) ? value_from_cell(call->callee) : call->new_target;
    Object *error = value_as_object(TRY(object_from_constructor(vm, &error_class, new_target, call_variant(call) + 1)));
    // A trace starts where `new` stands, so it leaves out the constructors of subclasses.
    stack_trace_capture(vm, error, value_is_function(new_target) ? value_as_object(new_target) : call->callee);
    if (!value_is_undefined(message))
        object_put(vm, error, KEY(vm, "message"), TRY(convert_to_string(vm, message)), ATTRIBUTES_BUILTIN);
    if (value_is_object(options) && TRY(object_has(vm, value_as_object(options), KEY(vm, "cause"))) == VALUE_TRUE) {
        Value cause = TRY(object_get(vm, value_as_object(options), KEY(vm, "cause")));
        object_put(vm, error, KEY(vm, "cause"), cause, ATTRIBUTES_BUILTIN);
    }
    return value_from_cell(error);
}

// 20.5.1.1 Error ( message [ , options ] ) and 20.5.6.1.1 NativeError ( message [ , options ] )
static Value error_construct(Vm *vm, const Call *call)
{
    return error_create(vm, call, call_argument(call, 0), call_argument(call, 1));
}

// 20.5.7.1.1 AggregateError ( errors, message [ , options ] )
static Value aggregate_error_construct(Vm *vm, const Call *call)
{
    Value error = TRY(error_create(vm, call, call_argument(call, 1), call_argument(call, 2)));
    ValueList errors = {0};
    TRY(iterable_to_list(vm, call_argument(call, 0), &errors));
    Value array = value_from_cell(array_from_values(vm, errors.items, errors.count));
    object_put(vm, value_as_object(error), KEY(vm, "errors"), array, ATTRIBUTES_BUILTIN);
    return error;
}

static Object *with_suppression(Vm *vm, Object *object, Value error, Value suppressed)
{
    object_put(vm, object, KEY(vm, "error"), error, ATTRIBUTES_BUILTIN);
    object_put(vm, object, KEY(vm, "suppressed"), suppressed, ATTRIBUTES_BUILTIN);
    return object;
}

// 20.5.8.1.1 SuppressedError ( error, suppressed, message )
static Value suppressed_error_construct(Vm *vm, const Call *call)
{
    Object *object = value_as_object(TRY(error_create(vm, call, call_argument(call, 2), VALUE_UNDEFINED)));
    return value_from_cell(with_suppression(vm, object, call_argument(call, 0), call_argument(call, 1)));
}

Object *suppressed_error_new(Vm *vm, Value error, Value suppressed)
{
    String *message = value_as_string(LITERAL(vm, "An error was suppressed during disposal"));
    return with_suppression(vm, error_new(vm, INTRINSIC_SUPPRESSED_ERROR_PROTOTYPE, message), error, suppressed);
}

Value error_heading(Vm *vm, String *name, String *message)
{
    if (string_length(name) && string_length(message))
        name = value_as_string(TRY(string_concat(vm, name, value_as_string(LITERAL(vm, ": ")))));
    return string_concat(vm, name, message);
}

static Value property_text(Vm *vm, Object *object, PropertyKey key, Value fallback)
{
    Value value = TRY(object_get(vm, object, key));
    return value_is_undefined(value) ? fallback : convert_to_string(vm, value);
}

Value error_to_string(Vm *vm, Object *error)
{
    Value name = TRY(property_text(vm, error, KEY(vm, "name"), LITERAL(vm, "Error")));
    Value message = TRY(property_text(vm, error, KEY(vm, "message"), LITERAL(vm, "")));
    return error_heading(vm, value_as_string(name), value_as_string(message));
}

// 20.5.3.4 Error.prototype.toString ( )
static Value error_prototype_to_string(Vm *vm, const Call *call)
{
    if (!value_is_object(call->receiver))
        return builtin_receiver(vm, call, &error_class);
    return error_to_string(vm, value_as_object(call->receiver));
}

// 20.5.2.1 Error.isError ( arg )
static Value error_is_error(Vm *vm, const Call *call)
{
    return value_from_bool(value_as_instance(call_argument(call, 0), &error_class));
}

// Error.captureStackTrace ( object [ , skipThrough ] )
static Value error_capture_stack_trace(Vm *vm, const Call *call)
{
    Value target = call_argument(call, 0);
    if (!value_is_object(target) || value_as_instance(target, &proxy_class))
        return throw_type_error(vm, "Invalid argument %s", value_describe(vm, target));
    Descriptor placeholder = descriptor_of_accessor(VALUE_UNDEFINED, VALUE_UNDEFINED, ATTRIBUTE_CONFIGURABLE);
    TRY(object_define(vm, value_as_object(target), KEY(vm, "stack"), &placeholder)); // It may be frozen.
    Value skipped = call_argument(call, 1);
    bool is_function = value_is_function(skipped) ||
                       (value_has_kind(skipped, CELL_NATIVE_FUNCTION) && !value_as_bound_function(skipped));
    stack_trace_capture(vm, value_as_object(target), is_function ? value_as_object(skipped) : call->callee);
    return VALUE_UNDEFINED;
}

static const Builtin error_statics[] = {
    BUILTIN_METHOD("captureStackTrace", error_capture_stack_trace, 2),
    BUILTIN_METHOD("isError", error_is_error, 1),
    BUILTIN_END,
};

static const Builtin error_methods[] = {
    BUILTIN_STRING("name", "Error"),
    BUILTIN_STRING("message", ""),
    BUILTIN_METHOD("toString", error_prototype_to_string, 0),
    BUILTIN_END,
};

#define ERROR_CLASS(title, id, construct, parameter_count)                                                           \
    {                                                                                                                \
        BUILTIN_METHOD(title, construct, parameter_count, .variant = (id)),                                          \
            .intrinsic = (id),                                                                                       \
            .methods = (const Builtin[]){BUILTIN_STRING("name", title), BUILTIN_STRING("message", ""), BUILTIN_END}, \
            .parent = INTRINSIC_ERROR,                                                                               \
    }

static const BuiltinClass error_classes[] = {
    {BUILTIN_METHOD("Error", error_construct, 1, .variant = INTRINSIC_ERROR), INTRINSIC_ERROR, error_statics,
     error_methods},
    ERROR_CLASS("AggregateError", INTRINSIC_AGGREGATE_ERROR, aggregate_error_construct, 2),
    ERROR_CLASS("EvalError", INTRINSIC_EVAL_ERROR, error_construct, 1),
    ERROR_CLASS("RangeError", INTRINSIC_RANGE_ERROR, error_construct, 1),
    ERROR_CLASS("ReferenceError", INTRINSIC_REFERENCE_ERROR, error_construct, 1),
    ERROR_CLASS("SuppressedError", INTRINSIC_SUPPRESSED_ERROR, suppressed_error_construct, 3),
    ERROR_CLASS("SyntaxError", INTRINSIC_SYNTAX_ERROR, error_construct, 1),
    ERROR_CLASS("TypeError", INTRINSIC_TYPE_ERROR, error_construct, 1),
    ERROR_CLASS("URIError", INTRINSIC_URI_ERROR, error_construct, 1),
};

void error_install(Vm *vm)
{
    for (size_t index = 0; index < COUNT_OF(error_classes); index++)
        builtin_class_install(vm, &error_classes[index]);
    object_put(vm, vm_intrinsic(vm, INTRINSIC_ERROR), KEY(vm, "stackTraceLimit"),
               value_from_int(DEFAULT_STACK_TRACE_LIMIT), ATTRIBUTES_DEFAULT);
}

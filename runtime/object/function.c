#include "runtime/object/function.h"

#include "runtime/bytecode/compile.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"
#include "runtime/object/proxy.h"

enum { NATIVE_IS_SETTER = OBJECT_CLASS_FLAG };
enum { BOUND_TARGET, BOUND_RECEIVER, BOUND_FIRST_ARGUMENT };

static void function_trace(Vm *vm, void *cell)
{
    const Function *function = cell;
    trace_cell(vm, function->code);
    trace_cell(vm, function->context);
    trace_cell(vm, function->home_object);
    trace_cell(vm, function->instance_shape);
}

static void native_function_trace(Vm *vm, void *cell)
{
    const NativeFunction *function = cell;
    trace_cell(vm, function->realm);
    trace_values(vm, function->captures, function->capture_count);
}

const ObjectClass function_class = {"Function", sizeof(Function), CELL_FUNCTION, {function_trace}};
const ObjectClass native_function_class = {
    "Function", sizeof(NativeFunction), CELL_NATIVE_FUNCTION, {native_function_trace}};

Function *function_new(Vm *vm, Code *code, Context *context)
{
    return closure_new(vm, code, context);
}

Object *native_function_new(Vm *vm, const Builtin *builtin, uint32_t capture_count, const Value *captures)
{
    NativeFunction *function =
        cell_allocate(vm, CELL_NATIVE_FUNCTION, sizeof(NativeFunction) + capture_count * sizeof(Value));
    function->object.cell.flags = OBJECT_CALLABLE;
    function->object.shape = vm->realm->shapes[REALM_SHAPE_NATIVE_FUNCTION];
    function->builtin = builtin;
    function->callback = builtin->callback;
    function->realm = vm->realm;
    function->capture_count = capture_count;
    for (uint32_t index = 0; index < capture_count && captures; index++)
        function->captures[index] = captures[index];
    return &function->object;
}

Object *native_setter_new(Vm *vm, const Builtin *accessor)
{
    Object *setter = native_function_new(vm, accessor, 0, NULL);
    setter->cell.flags |= NATIVE_IS_SETTER;
    ((NativeFunction *)setter)->callback = accessor->setter;
    return setter;
}

// ECMA-262 10.4.1.1 [[Call]] and 10.4.1.2 [[Construct]]
static Value call_bound(Vm *vm, const Call *call)
{
    const Value *captures = call_captures(call);
    uint32_t bound_count = ((NativeFunction *)call->callee)->capture_count - BOUND_FIRST_ARGUMENT;
    uint32_t count = bound_count + call->count;
    const Value *arguments = call->count ? call->arguments : captures + BOUND_FIRST_ARGUMENT;
    if (bound_count && call->count) {
        Value *joined = value_array_new(vm, count)->items;
        memcpy(joined, captures + BOUND_FIRST_ARGUMENT, bound_count * sizeof(Value));
        memcpy(joined + bound_count, call->arguments, call->count * sizeof(Value));
        arguments = joined;
    }
    Value target = captures[BOUND_TARGET];
    if (value_is_undefined(call->new_target))
        return vm_call(vm, target, captures[BOUND_RECEIVER], count, arguments);
    return vm_construct(vm, target, call->new_target == value_from_cell(call->callee) ? target : call->new_target,
                        count, arguments);
}

Value bound_function_new(Vm *vm, Object *target, Value receiver, uint32_t count, const Value *arguments)
{
    static const Builtin bound = {"", call_bound, .kind = BUILTIN_KIND_METHOD};
    Value prototype = TRY(object_get_prototype(vm, target));
    Object *object = native_function_new(vm, &bound, BOUND_FIRST_ARGUMENT + count, NULL);
    Value *captures = ((NativeFunction *)object)->captures;
    captures[BOUND_TARGET] = value_from_cell(target);
    captures[BOUND_RECEIVER] = receiver;
    for (uint32_t index = 0; index < count; index++)
        captures[BOUND_FIRST_ARGUMENT + index] = arguments[index];
    object->cell.flags |= target->cell.flags & OBJECT_CONSTRUCTOR;
    object->shape =
        shape_root(vm, &native_function_class, value_is_null(prototype) ? NULL : value_as_object(prototype), NULL);
    return value_from_cell(object);
}

NativeFunction *value_as_bound_function(Value value)
{
    return value_is_builtin(value, call_bound) ? value_as_cell(value) : NULL;
}

static String *name_from_key(Vm *vm, PropertyKey key, const char *prefix)
{
    bool is_bracketed = key_is_symbol(key) && !key_is_private(key);
    String *name = is_bracketed ? value_as_symbol(key.bits)->description : key_to_string(vm, key);
    if (!prefix && !is_bracketed)
        return name;
    StringBuilder builder = {.vm = vm};
    if (prefix) {
        string_builder_append_ascii(&builder, prefix);
        string_builder_append_unit(&builder, ' ');
    }
    if (name && string_length(name) < STRING_MAX_LENGTH / 2) {
        string_builder_append_ascii(&builder, is_bracketed ? "[" : "");
        string_builder_append_string(&builder, name);
        string_builder_append_ascii(&builder, is_bracketed ? "]" : "");
    }
    return value_as_string(string_builder_finish(&builder));
}

static String *native_name(Vm *vm, const NativeFunction *function)
{
    const Builtin *builtin = function->builtin;
    const char *prefix = NULL;
    if (builtin->kind == BUILTIN_KIND_ACCESSOR)
        prefix = function->object.cell.flags & NATIVE_IS_SETTER ? "set" : "get";
    if (!builtin->name && !builtin->symbol)
        return vm->empty_string;
    return name_from_key(vm, builtin->name ? key_from_ascii(vm, builtin->name) : vm_symbol(vm, builtin->symbol),
                         prefix);
}

static void add_prototype_property(Vm *vm, Function *function)
{
    const Code *code = function->code;
    Object *prototype = NULL;
    if (code->is_generator) {
        Intrinsic parent = code->is_async ? INTRINSIC_ASYNC_GENERATOR_PROTOTYPE : INTRINSIC_GENERATOR_PROTOTYPE;
        prototype = object_new_of_class(vm, &ordinary_class, code->realm->intrinsics[parent]);
    } else if (code->is_constructor && !code->is_class_constructor) {
        prototype = ordinary_object_new(vm, code->realm->shapes[REALM_SHAPE_OBJECT], 2);
        object_add_slot(vm, prototype, KEY(vm, "constructor"), value_from_cell(function), ATTRIBUTES_BUILTIN);
    } else {
        return;
    }
    object_add_slot(vm, &function->object, KEY(vm, "prototype"), value_from_cell(prototype), ATTRIBUTE_WRITABLE);
}

void function_materialize(Vm *vm, Object *object)
{
    if (LIKELY(!shape_has(object->shape, SHAPE_LAZY_FUNCTION)))
        return;
    const Code *code = object->cell.kind == CELL_FUNCTION ? ((Function *)object)->code : NULL;
    const NativeFunction *native = (NativeFunction *)object;
    uint32_t length = code ? code->length : object->cell.flags & NATIVE_IS_SETTER ? 1 : native->builtin->length;
    String *name = !code ? native_name(vm, native) : code->name ? code->name : vm->empty_string;
    object->shape = shape_root(vm, object_class(object), object->shape->prototype, NULL);
    object_add_slot(vm, object, KEY(vm, "length"), value_from_integer(length), ATTRIBUTE_CONFIGURABLE);
    object_add_slot(vm, object, KEY(vm, "name"), value_from_cell(name), ATTRIBUTE_CONFIGURABLE);
    if (code)
        add_prototype_property(vm, (Function *)object);
}

void function_set_name(Vm *vm, Object *function, PropertyKey name, const char *prefix)
{
    object_put(vm, function, KEY(vm, "name"), value_from_cell(name_from_key(vm, name, prefix)), ATTRIBUTE_CONFIGURABLE);
}

String *function_display_name(Vm *vm, Object *function)
{
    Value name = object_peek_own(function, KEY(vm, "name"));
    if (name != VALUE_EMPTY && value_is_string(name) && string_length(value_as_string(name)))
        return value_as_string(name);
    if (function->cell.kind == CELL_FUNCTION)
        return string_new(vm, code_display_name(((Function *)function)->code));
    return function->cell.kind == CELL_NATIVE_FUNCTION ? native_name(vm, (NativeFunction *)function) : vm->empty_string;
}

Value function_realm(Vm *vm, Object *function)
{
    for (;;) {
        const NativeFunction *bound = value_as_bound_function(value_from_cell(function));
        const Proxy *proxy = value_as_instance(value_from_cell(function), &proxy_class);
        if (proxy && !proxy->handler)
            return throw_type_error(vm, "Cannot perform 'getPrototypeOf' on a proxy that has been revoked");
        if (!bound && !proxy)
            break;
        function = bound ? value_as_object(bound->captures[BOUND_TARGET]) : proxy->target;
    }
    if (function->cell.kind == CELL_FUNCTION)
        return value_from_cell(((Function *)function)->code->realm);
    return value_from_cell(function->cell.kind == CELL_NATIVE_FUNCTION ? ((NativeFunction *)function)->realm
                                                                       : vm->realm);
}

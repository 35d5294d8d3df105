// ECMA-262 27.3 DisposableStack Objects and 27.4 AsyncDisposableStack Objects. A row's variant says
// whether it serves the second.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/interpreter/async/promise_capability.h"
#include "runtime/interpreter/resources.h"

typedef struct {
    Object object;
    Resources *resources; // NULL once it is disposed.
} DisposableStack;

static void trace_resources(Vm *vm, void *cell)
{
    trace_cell(vm, ((DisposableStack *)cell)->resources);
}

static const ObjectClass stack_classes[] = {
    {"DisposableStack", sizeof(DisposableStack), .hooks = {.trace = trace_resources}},
    {"AsyncDisposableStack", sizeof(DisposableStack), .hooks = {.trace = trace_resources}},
};

static Value stack_new(Vm *vm, bool is_async, Value new_target, Resources *resources)
{
    Intrinsic prototype = is_async ? INTRINSIC_ASYNC_DISPOSABLE_STACK_PROTOTYPE : INTRINSIC_DISPOSABLE_STACK_PROTOTYPE;
    DisposableStack *stack =
        value_as_cell(TRY(object_from_constructor(vm, &stack_classes[is_async], new_target, prototype)));
    stack->resources = resources;
    return value_from_cell(stack);
}

static Value stack_construct(Vm *vm, const Call *call)
{
    Value new_target = TRY(builtin_require_new(vm, call));
    return stack_new(vm, call_variant(call), new_target, resources_new(vm));
}

static Value this_stack(Vm *vm, const Call *call)
{
    return builtin_receiver(vm, call, &stack_classes[call_variant(call)]);
}

// The receiver's Resources.
static Value open_resources(Vm *vm, const Call *call)
{
    const DisposableStack *stack = value_as_cell(TRY(this_stack(vm, call)));
    if (stack->resources)
        return value_from_cell(stack->resources);
    const char *name = object_class(&stack->object)->name;
    return throw_reference_error(vm, "Cannot call %s.prototype.%s on an already-disposed %s", name, builtin_name(call),
                                 name);
}

// The same, or VALUE_EMPTY, and the receiver is disposed from now on.
static Value take_resources(Vm *vm, const Call *call)
{
    DisposableStack *stack = value_as_cell(TRY(this_stack(vm, call)));
    Resources *resources = stack->resources;
    stack->resources = NULL;
    return value_from_cell(resources);
}

// use ( value )
static Value stack_use(Vm *vm, const Call *call)
{
    Resources *resources = value_as_cell(TRY(open_resources(vm, call)));
    TRY(resources_add(vm, resources, call_argument(call, 0), call_variant(call)));
    return call_argument(call, 0);
}

static Value add_callback(Vm *vm, const Call *call, Value callback, Value argument)
{
    Resources *resources = value_as_cell(TRY(open_resources(vm, call)));
    resources_add_callback(vm, resources, TRY(require_callable(vm, callback)), argument, call_variant(call));
    return value_or_undefined(argument);
}

// adopt ( value, onDispose )
static Value stack_adopt(Vm *vm, const Call *call)
{
    return add_callback(vm, call, call_argument(call, 1), call_argument(call, 0));
}

// defer ( onDispose )
static Value stack_defer(Vm *vm, const Call *call)
{
    return add_callback(vm, call, call_argument(call, 0), VALUE_EMPTY);
}

// move ( )
static Value stack_move(Vm *vm, const Call *call)
{
    TRY(open_resources(vm, call));
    return stack_new(vm, call_variant(call), VALUE_UNDEFINED, value_as_cell(take_resources(vm, call)));
}

// get disposed
static Value stack_is_disposed(Vm *vm, const Call *call)
{
    const DisposableStack *stack = value_as_cell(TRY(this_stack(vm, call)));
    return value_from_bool(!stack->resources);
}

// DisposableStack.prototype.dispose ( )
static Value stack_dispose(Vm *vm, const Call *call)
{
    Resources *resources = value_as_cell(TRY(take_resources(vm, call)));
    return resources ? value_or_undefined(resources_dispose(vm, resources)) : VALUE_UNDEFINED;
}

enum { DISPOSAL_RESOURCES, DISPOSAL_PROMISE };

// Goes on after an await. `data` is a ValueArray.
static Value continue_disposal(Vm *vm, Value data, Value result, bool rejected)
{
    const Value *disposal = ((ValueArray *)value_as_cell(data))->items;
    Resources *resources = value_as_cell(disposal[DISPOSAL_RESOURCES]);
    for (;; rejected = true, result = vm_take_exception(vm)) {
        if (rejected)
            resources_add_error(vm, resources, result);
        Value awaited = resources_dispose(vm, resources);
        if (awaited == VALUE_EMPTY || value_is_exception(awaited))
            return capability_settle(vm, &(Capability){disposal[DISPOSAL_PROMISE]}, value_or_undefined(awaited));
        Value promise = promise_from_value(vm, awaited);
        if (!value_is_exception(promise)) {
            promise_when_settled(vm, value_as_cell(promise), continue_disposal, data);
            return disposal[DISPOSAL_PROMISE];
        }
        if (vm_is_terminating(vm))
            return VALUE_EXCEPTION;
    }
}

// AsyncDisposableStack.prototype.disposeAsync ( )
static Value stack_dispose_async(Vm *vm, const Call *call)
{
    Capability capability = {value_from_cell(promise_new(vm))};
    Value resources = take_resources(vm, call);
    if (resources == VALUE_EMPTY || value_is_exception(resources))
        return capability_settle(vm, &capability, value_or_undefined(resources));
    ValueArray *disposal = value_array_from(vm, (Value[]){resources, capability.promise}, 2);
    return continue_disposal(vm, value_from_cell(disposal), VALUE_UNDEFINED, false);
}

#define SHARED_METHODS(is_async)                                        \
    BUILTIN_METHOD("use", stack_use, 1, .variant = (is_async)),         \
        BUILTIN_METHOD("adopt", stack_adopt, 2, .variant = (is_async)), \
        BUILTIN_METHOD("defer", stack_defer, 1, .variant = (is_async)), \
        BUILTIN_METHOD("move", stack_move, 0, .variant = (is_async)),   \
        BUILTIN_GETTER("disposed", stack_is_disposed, .variant = (is_async))

static const Builtin stack_methods[] = {
    SHARED_METHODS(false),
    BUILTIN_METHOD("dispose", stack_dispose, 0),
    BUILTIN_ALIAS(SYMBOL_DISPOSE, "dispose"),
    BUILTIN_TO_STRING_TAG("DisposableStack"),
    BUILTIN_END,
};

static const Builtin async_stack_methods[] = {
    SHARED_METHODS(true),
    BUILTIN_METHOD("disposeAsync", stack_dispose_async, 0, .variant = true),
    BUILTIN_ALIAS(SYMBOL_ASYNC_DISPOSE, "disposeAsync"),
    BUILTIN_TO_STRING_TAG("AsyncDisposableStack"),
    BUILTIN_END,
};

static Value discard_result(Vm *vm, const Call *call)
{
    return VALUE_UNDEFINED;
}

static Value call_return(Vm *vm, Value iterator, const Capability *capability)
{
    static const Builtin discarder = BUILTIN_METHOD("", discard_result, 1);
    Value method = TRY(value_get_method(vm, iterator, KEY(vm, "return")));
    if (value_is_undefined(method))
        return VALUE_UNDEFINED;
    Value result = TRY(vm_call(vm, method, iterator, NO_ARGUMENTS));
    Promise *promise = value_as_cell(TRY(promise_from_value(vm, result)));
    promise_perform_then(vm, promise, value_from_cell(native_function_new(vm, &discarder, 0, NULL)), VALUE_UNDEFINED,
                         capability);
    return VALUE_EMPTY;
}

// %AsyncIteratorPrototype% [ %Symbol.asyncDispose% ] ( )
static Value async_iterator_dispose(Vm *vm, const Call *call)
{
    Capability capability = {value_from_cell(promise_new(vm))};
    Value outcome = call_return(vm, call->receiver, &capability);
    return outcome == VALUE_EMPTY ? capability.promise : capability_settle(vm, &capability, outcome);
}

void disposable_stack_install(Vm *vm)
{
    static const Builtin async_iterator_methods[] = {BUILTIN_METHOD(SYMBOL_ASYNC_DISPOSE, async_iterator_dispose, 0),
                                                     BUILTIN_END};
    static const BuiltinClass classes[] = {
        {BUILTIN_METHOD("DisposableStack", stack_construct, 0), INTRINSIC_DISPOSABLE_STACK, .methods = stack_methods},
        {BUILTIN_METHOD("AsyncDisposableStack", stack_construct, 0, .variant = true), INTRINSIC_ASYNC_DISPOSABLE_STACK,
         .methods = async_stack_methods},
    };
    builtin_class_install(vm, &classes[0]);
    builtin_class_install(vm, &classes[1]);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_ASYNC_ITERATOR_PROTOTYPE), async_iterator_methods);
}

// ECMA-262 27.2.3 to 27.2.5: the Promise constructor and prototype. The machinery is in the interpreter.
#include "runtime/builtins/library.h"
#include "runtime/builtins/promise/promise_combinators.h"
#include "runtime/interpreter/async/promise_capability.h"
#include "runtime/interpreter/async/promise_events.h"

// 27.2.3.1 Promise ( executor )
static Value promise_construct(Vm *vm, const Call *call)
{
    Value executor = call_argument(call, 0);
    if (value_is_undefined(call->new_target))
        return throw_type_error(vm, "Promise constructor cannot be invoked without 'new'");
    if (!value_is_callable(executor))
        return throw_type_error(vm, "Promise resolver %s is not a function", value_describe(vm, executor));
    Capability capability = {
        TRY(object_from_constructor(vm, &promise_class, call->new_target, INTRINSIC_PROMISE_PROTOTYPE))};
    ((Promise *)value_as_cell(capability.promise))->result = VALUE_UNDEFINED;
    promise_announce(vm, PROMISE_EVENT_CREATED, value_as_cell(capability.promise), NULL);
    capability_expose(vm, &capability);
    Value outcome = vm_call(vm, executor, VALUE_UNDEFINED, ARGUMENTS(capability.resolve, capability.reject));
    return value_is_exception(outcome) ? capability_settle(vm, &capability, outcome) : capability.promise;
}

static Value require_object_receiver(Vm *vm, const Call *call, const char *operation)
{
    return value_is_object(call->receiver) ? call->receiver
                                           : throw_type_error(vm, "%s called on non-object", operation);
}

// 27.2.4.7 Promise.resolve ( x )
static Value promise_static_resolve(Vm *vm, const Call *call)
{
    Value constructor = TRY(require_object_receiver(vm, call, "PromiseResolve"));
    return promise_from_value_with_constructor(vm, constructor, call_argument(call, 0));
}

// 27.2.4.6 Promise.reject ( r )
static Value promise_static_reject(Vm *vm, const Call *call)
{
    Capability capability;
    TRY(capability_new(vm, TRY(require_object_receiver(vm, call, "PromiseReject")), &capability));
    if (capability.reject == VALUE_EMPTY && vm->hooks.promise_rejected)
        vm->hooks.promise_rejected(vm, value_as_object(capability.promise), call_argument(call, 0));
    return capability_reject(vm, &capability, call_argument(call, 0));
}

// 27.2.4.8 Promise.try ( callback, ...args )
static Value promise_try(Vm *vm, const Call *call)
{
    Capability capability;
    TRY(capability_new(vm, TRY(require_object_receiver(vm, call, "Promise.try")), &capability));
    uint32_t count = call->count ? call->count - 1 : 0;
    return capability_settle(vm, &capability,
                             vm_call(vm, call_argument(call, 0), VALUE_UNDEFINED, count, call->arguments + 1));
}

// 27.2.4.9 Promise.withResolvers ( )
static Value promise_with_resolvers(Vm *vm, const Call *call)
{
    Capability capability;
    TRY(capability_new(vm, call->receiver, &capability));
    capability_expose(vm, &capability);
    Object *object = object_new(vm);
    object_put(vm, object, KEY(vm, "promise"), capability.promise, ATTRIBUTES_DEFAULT);
    object_put(vm, object, KEY(vm, "resolve"), capability.resolve, ATTRIBUTES_DEFAULT);
    object_put(vm, object, KEY(vm, "reject"), capability.reject, ATTRIBUTES_DEFAULT);
    return value_from_cell(object);
}

// 27.2.5.1 Promise.prototype.catch ( onRejected )
static Value promise_catch(Vm *vm, const Call *call)
{
    return value_invoke(vm, call->receiver, KEY(vm, "then"), ARGUMENTS(VALUE_UNDEFINED, call_argument(call, 0)));
}

// Returns or throws the outcome from before the `finally` handler.
static Value repeat_outcome(Vm *vm, const Call *call)
{
    return call_variant(call) ? throw_value(vm, call_captures(call)[0]) : call_captures(call)[0];
}

// Captures the handler and the constructor. The variant is whether the promise was rejected.
static Value run_finally(Vm *vm, const Call *call)
{
    static const Builtin repeaters[] = {BUILTIN_METHOD("", repeat_outcome, 0),
                                        BUILTIN_METHOD("", repeat_outcome, 0, .variant = true)};
    Value result = TRY(vm_call(vm, call_captures(call)[0], VALUE_UNDEFINED, NO_ARGUMENTS));
    Value promise = TRY(promise_from_value_with_constructor(vm, call_captures(call)[1], result));
    Object *repeater = native_function_new(vm, &repeaters[call_variant(call)], ARGUMENTS(call_argument(call, 0)));
    return value_invoke(vm, promise, KEY(vm, "then"), ARGUMENTS(value_from_cell(repeater)));
}

// 27.2.5.3 Promise.prototype.finally ( onFinally )
static Value promise_finally(Vm *vm, const Call *call)
{
    static const Builtin rows[] = {BUILTIN_METHOD("", run_finally, 1),
                                   BUILTIN_METHOD("", run_finally, 1, .variant = true)};
    Value promise = TRY(require_object_receiver(vm, call, "Promise.prototype.finally"));
    Value constructor =
        TRY(object_species_constructor(vm, value_as_object(promise), vm_intrinsic(vm, INTRINSIC_PROMISE)));
    Value on_finally = call_argument(call, 0);
    Value handlers[] = {on_finally, on_finally};
    for (size_t index = 0; index < COUNT_OF(handlers) && value_is_callable(on_finally); index++)
        handlers[index] = value_from_cell(native_function_new(vm, &rows[index], ARGUMENTS(on_finally, constructor)));
    return value_invoke(vm, promise, KEY(vm, "then"), COUNT_OF(handlers), handlers);
}

static const Builtin promise_statics[] = {
    BUILTIN_METHOD("resolve", promise_static_resolve, 1),
    BUILTIN_METHOD("reject", promise_static_reject, 1),
    BUILTIN_METHOD("try", promise_try, 1),
    BUILTIN_METHOD("withResolvers", promise_with_resolvers, 0),
    BUILTIN_SPECIES,
    BUILTIN_END,
};

static const Builtin promise_methods[] = {
    BUILTIN_METHOD("then", promise_then, 2),
    BUILTIN_METHOD("catch", promise_catch, 1),
    BUILTIN_METHOD("finally", promise_finally, 1),
    BUILTIN_TO_STRING_TAG("Promise"),
    BUILTIN_END,
};

void promise_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("Promise", promise_construct, 1),
        .intrinsic = INTRINSIC_PROMISE,
        .statics = promise_statics,
        .methods = promise_methods,
    };
    builtins_install(vm, builtin_class_install(vm, &class), promise_combinators);
    CELL_SET(vm, vm->realm, shapes[REALM_SHAPE_PROMISE],
             shape_root(vm, &promise_class, vm_intrinsic(vm, INTRINSIC_PROMISE_PROTOTYPE), NULL));
}

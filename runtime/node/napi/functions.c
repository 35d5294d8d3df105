// Node-API's functions and classes, and calls from an addon to JavaScript.
#include "runtime/node/napi/env.h"

// The one capture of a function that an addon made.
typedef struct {
    Record record;
    napi_env env;
    napi_callback callback;
    void *data;
    Value owner; // See addon_function_new.
} AddonFunction;

struct napi_callback_info__ {
    const Call *call;
    Value receiver;
    void *data;
};

static void trace_function(Vm *vm, void *cell)
{
    trace_value(vm, ((AddonFunction *)cell)->owner);
}

// As for a sloppy function. A new instance is marked with its constructor, which its methods ask for.
static Value receiver_of(Vm *vm, const Call *call, napi_env env)
{
    if (value_is_undefined(call->new_target))
        return value_is_nullish(call->receiver) ? vm->realm->global_this : convert_to_object(vm, call->receiver);
    Value instance = TRY(object_from_constructor(vm, &ordinary_class, call->new_target, INTRINSIC_OBJECT_PROTOTYPE));
    object_put(vm, value_as_object(instance), env->addons->class_key, value_from_cell(call->callee), 0);
    return instance;
}

static Value call_addon(Vm *vm, const Call *call)
{
    TRY(vm_check_stack(vm));
    const AddonFunction *function = value_as_cell(call_captures(call)[0]);
    napi_env env = function->env;
    struct napi_callback_info__ info = {call, TRY(receiver_of(vm, call, env)), function->data};
    if (function->owner != VALUE_EMPTY &&
        object_peek_own(value_as_object(info.receiver), env->addons->class_key) != function->owner)
        return throw_type_error(vm, "Illegal invocation");
    Visit visit = visit_begin(env);
    Value result = TRY(visit_end(env, visit, function->callback(env, &info)));
    return value_is_undefined(call->new_target) || value_is_object(result) ? result : info.receiver;
}

Value addon_function_new(napi_env env, Value name, napi_callback callback, void *data, Value owner)
{
    static const Builtin row = BUILTIN_METHOD("", call_addon, 0);
    static const CellHooks hooks = {.trace = trace_function};
    if (!callback)
        return VALUE_UNDEFINED;
    Vm *vm = env->vm;
    AddonFunction *target = record_new(vm, &hooks, sizeof *target);
    *target = (AddonFunction){target->record, env, callback, data, owner};
    Object *function = native_function_new(vm, &row, ARGUMENTS(value_from_cell(target)));
    function_materialize(vm, function);
    object_put(vm, function, KEY(vm, "name"), name, ATTRIBUTE_CONFIGURABLE);
    Object *prototype = object_new(vm);
    object_put(vm, prototype, KEY(vm, "constructor"), value_from_cell(function), ATTRIBUTES_BUILTIN);
    object_put(vm, function, KEY(vm, "prototype"), value_from_cell(prototype), ATTRIBUTE_WRITABLE);
    function->cell.flags |= OBJECT_CONSTRUCTOR;
    return value_from_cell(function);
}

napi_status napi_create_function(napi_env env, const char *utf8name, size_t length, napi_callback cb, void *data,
                                 napi_value *result)
{
    ENTER_SCRIPT(cb && result);
    napi_value name;
    napi_status status = napi_create_string_utf8(env, utf8name, utf8name ? length : 0, &name);
    if (status != napi_ok)
        return status;
    return give(env, addon_function_new(env, from_handle(name), cb, data, VALUE_EMPTY), result);
}

napi_status napi_define_class(napi_env env, const char *utf8name, size_t length, napi_callback constructor, void *data,
                              size_t property_count, const napi_property_descriptor *properties, napi_value *result)
{
    ENTER_SCRIPT(utf8name && (properties || !property_count));
    napi_status status = napi_create_function(env, utf8name, length, constructor, data, result);
    if (status != napi_ok)
        return status;
    Object *class = value_as_object(from_handle(*result));
    Object *prototype = value_as_object(object_peek_own(class, KEY(env->vm, "prototype")));
    for (size_t index = 0; index < property_count && status == napi_ok; index++) {
        const napi_property_descriptor *property = &properties[index];
        status = property->attributes & napi_static
                     ? addon_define_property(env, class, property, VALUE_EMPTY)
                     : addon_define_property(env, prototype, property, value_from_cell(class));
    }
    return status;
}

napi_status napi_get_cb_info(napi_env env, napi_callback_info cbinfo, size_t *argc, napi_value *argv,
                             napi_value *this_arg, void **data)
{
    ENTER(cbinfo && (argc || !argv));
    for (size_t index = 0; argv && index < *argc; index++)
        argv[index] = value_as_cell(call_argument(cbinfo->call, (uint32_t)index)); // The frame keeps these alive.
    if (argc)
        *argc = cbinfo->call->count;
    if (this_arg)
        *this_arg = value_as_cell(cbinfo->receiver);
    if (data)
        *data = cbinfo->data;
    return napi_ok;
}

napi_status napi_get_new_target(napi_env env, napi_callback_info cbinfo, napi_value *result)
{
    ENTER(cbinfo && result);
    *result = value_is_undefined(cbinfo->call->new_target) ? NULL : value_as_cell(cbinfo->call->new_target);
    return napi_ok;
}

static bool can_call(napi_value function, size_t count, const napi_value *arguments)
{
    if (!function || !value_is_callable(from_handle(function)) || count > MAX_ARGUMENTS || (count && !arguments))
        return false;
    for (size_t index = 0; index < count; index++) {
        if (!arguments[index])
            return false;
    }
    return true;
}

napi_status napi_call_function(napi_env env, napi_value recv, napi_value func, size_t argc, const napi_value *argv,
                               napi_value *result)
{
    ENTER_SCRIPT(recv && can_call(func, argc, argv));
    Value outcome = vm_call(env->vm, from_handle(func), from_handle(recv), (uint32_t)argc, (const Value *)argv);
    env->last_error.error_code = napi_ok; // The callee may have called the addon again.
    return give(env, ATTEMPT(outcome), result);
}

napi_status napi_new_instance(napi_env env, napi_value constructor, size_t argc, const napi_value *argv,
                              napi_value *result)
{
    ENTER_SCRIPT(result && can_call(constructor, argc, argv));
    Value callee = from_handle(constructor);
    Value outcome = vm_construct(env->vm, callee, callee, (uint32_t)argc, (const Value *)argv);
    env->last_error.error_code = napi_ok;
    return give(env, ATTEMPT(outcome), result);
}

napi_status napi_run_script(napi_env env, napi_value script, napi_value *result)
{
    ENTER_SCRIPT(script && result);
    REQUIRE(value_is_string(from_handle(script)), napi_string_expected);
    Text source = string_text(env->vm, value_as_string(from_handle(script)));
    return give(env, ATTEMPT_OR(vm_evaluate(env->vm, source, ""), napi_generic_failure), result);
}

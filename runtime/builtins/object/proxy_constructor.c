// ECMA-262 28.2 Proxy Objects. What a proxy does is in object/proxy.c.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/object/proxy.h"

// 10.5.15 ProxyCreate ( target, handler )
static Value proxy_create(Vm *vm, Value target, Value handler)
{
    if (!value_is_object(target) || !value_is_object(handler))
        return throw_type_error(vm, "Cannot create proxy with a non-object as target or handler");
    Proxy *proxy = object_new_of_class(vm, &proxy_class, NULL);
    proxy->target = value_as_object(target);
    proxy->handler = value_as_object(handler);
    proxy->object.cell.flags |= proxy->target->cell.flags & (OBJECT_CALLABLE | OBJECT_CONSTRUCTOR);
    return value_from_cell(proxy);
}

// 28.2.1.1 Proxy ( target, handler )
static Value proxy_construct(Vm *vm, const Call *call)
{
    TRY(builtin_require_new(vm, call));
    return proxy_create(vm, call_argument(call, 0), call_argument(call, 1));
}

static Value proxy_revoke(Vm *vm, const Call *call)
{
    Proxy *proxy = value_as_cell(call_captures(call)[0]);
    proxy->target = proxy->handler = NULL;
    return VALUE_UNDEFINED;
}

// 28.2.2.1 Proxy.revocable ( target, handler )
static Value proxy_revocable(Vm *vm, const Call *call)
{
    static const Builtin revoker = BUILTIN_METHOD("", proxy_revoke, 0);
    Value proxy = TRY(proxy_create(vm, call_argument(call, 0), call_argument(call, 1)));
    Value revoke = value_from_cell(native_function_new(vm, &revoker, ARGUMENTS(proxy)));
    Object *result = object_new(vm);
    object_put(vm, result, KEY(vm, "proxy"), proxy, ATTRIBUTES_DEFAULT);
    object_put(vm, result, KEY(vm, "revoke"), revoke, ATTRIBUTES_DEFAULT);
    return value_from_cell(result);
}

void proxy_install(Vm *vm)
{
    static const Builtin row = BUILTIN_METHOD("Proxy", proxy_construct, 2);
    static const Builtin statics[] = {BUILTIN_METHOD("revocable", proxy_revocable, 2), BUILTIN_END};
    Object *constructor = native_function_new(vm, &row, 0, NULL);
    constructor->cell.flags |= OBJECT_CONSTRUCTOR;
    builtins_install(vm, constructor, statics);
    object_put(vm, vm->realm->global, KEY(vm, "Proxy"), value_from_cell(constructor), ATTRIBUTES_BUILTIN);
}

#include "runtime/builtins/builtin.h"

static PropertyKey row_key(Vm *vm, const Builtin *row)
{
    return row->name ? key_from_ascii(vm, row->name) : vm_symbol(vm, row->symbol);
}

static Value row_value(Vm *vm, Object *target, const Builtin *row)
{
    switch (row->kind) {
    case BUILTIN_KIND_ALIAS:
        return object_peek_own(target, key_from_ascii(vm, row->text));
    case BUILTIN_KIND_NUMBER:
        return value_from_number(row->number);
    case BUILTIN_KIND_STRING:
        return value_from_cell(atom_from_text(vm, text_from_ascii(row->text)));
    default:
        return value_from_cell(native_function_new(vm, row, 0, NULL));
    }
}

void builtins_install(Vm *vm, Object *target, const Builtin *table)
{
    for (const Builtin *row = table; row && row->kind != BUILTIN_KIND_END; row++) {
        Attributes attributes = row->kind == BUILTIN_KIND_NUMBER ? ATTRIBUTES_NONE : ATTRIBUTES_BUILTIN;
        if (row->attributes)
            attributes = row->attributes & ATTRIBUTES_DEFAULT;
        if (row->kind != BUILTIN_KIND_ACCESSOR) {
            object_put(vm, target, row_key(vm, row), row_value(vm, target, row), attributes);
            continue;
        }
        Value getter = row->callback ? row_value(vm, target, row) : VALUE_UNDEFINED;
        Value setter = row->setter ? value_from_cell(native_setter_new(vm, row)) : VALUE_UNDEFINED;
        object_put_accessor(vm, target, row_key(vm, row), getter, setter, attributes);
    }
}

Object *builtin_prototype_install(Vm *vm, Intrinsic prototype, Intrinsic parent, const Builtin *table)
{
    if (!vm_intrinsic(vm, prototype))
        CELL_SET(vm, vm->realm, intrinsics[prototype],
                 object_new_of_class(vm, &ordinary_class, vm_intrinsic(vm, parent)));
    Object *object = vm_intrinsic(vm, prototype);
    object_become_prototype(vm, object); // Now, so that filling it builds no chain of shared shapes.
    builtins_install(vm, object, table);
    return object;
}

Object *builtin_class_install(Vm *vm, const BuiltinClass *class)
{
    Object *constructor = native_function_new(vm, &class->constructor, 0, NULL);
    constructor->cell.flags |= OBJECT_CONSTRUCTOR;
    CELL_SET(vm, vm->realm, intrinsics[class->intrinsic], constructor);
    if (class->parent)
        object_try_set_prototype(vm, constructor, vm_intrinsic(vm, class->parent));

    Object *prototype = builtin_prototype_install(vm, class->intrinsic + 1, class->parent + 1, NULL);
    object_put(vm, constructor, KEY(vm, "prototype"), value_from_cell(prototype), ATTRIBUTES_NONE);
    object_put(vm, prototype, KEY(vm, "constructor"), value_from_cell(constructor), ATTRIBUTES_BUILTIN);
    builtins_install(vm, constructor, class->statics);
    builtins_install(vm, prototype, class->methods);
    if (!class->is_hidden)
        object_put(vm, vm->realm->global, row_key(vm, &class->constructor), value_from_cell(constructor),
                   ATTRIBUTES_BUILTIN);
    return constructor;
}

Object *builtin_namespace_install(Vm *vm, const char *name, const Builtin *table)
{
    Object *object = object_new(vm);
    builtins_install(vm, object, table);
    object_put(vm, vm->realm->global, key_from_ascii(vm, name), value_from_cell(object), ATTRIBUTES_BUILTIN);
    return object;
}

Value builtin_receiver(Vm *vm, const Call *call, const ObjectClass *class)
{
    if (LIKELY(value_as_instance(call->receiver, class)))
        return call->receiver;
    const Builtin *row = ((NativeFunction *)call->callee)->builtin;
    return throw_type_error(vm, "Method %s%s.prototype.%s called on incompatible receiver %s",
                            row->kind == BUILTIN_KIND_ACCESSOR ? "get " : "", class->name,
                            key_to_utf8(vm, row_key(vm, row)), value_describe(vm, call->receiver));
}

Value builtin_require_new(Vm *vm, const Call *call)
{
    if (LIKELY(!value_is_undefined(call->new_target)))
        return call->new_target;
    return throw_type_error(vm, "Constructor %s requires 'new'", ((NativeFunction *)call->callee)->builtin->name);
}

Value builtin_return_this(Vm *vm, const Call *call)
{
    return call->receiver;
}

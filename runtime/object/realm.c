#include "runtime/object/realm.h"

#include "runtime/object/arguments.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"
#include "runtime/object/wrapper.h"

static void realm_trace(Vm *vm, void *cell)
{
    const Realm *realm = cell;
    trace_cell(vm, realm->global);
    trace_value(vm, realm->global_this);
    trace_cell(vm, realm->global_lexicals);
    trace_value(vm, realm->host_data);
    trace_cell(vm, realm->own_jobs);
    trace_cell(vm, realm->array_values.validity);
    trace_cell(vm, realm->array_iterator_next.validity);
    for (size_t index = 0; index < REALM_SHAPE_COUNT; index++)
        trace_cell(vm, realm->shapes[index]);
    for (size_t index = 0; index < INTRINSIC_COUNT; index++)
        trace_cell(vm, realm->intrinsics[index]);
}

static void *add_prototype(Vm *vm, Intrinsic intrinsic, const ObjectClass *class, Intrinsic parent)
{
    Object *prototype = object_new_of_class(vm, class, vm_intrinsic(vm, parent));
    object_become_prototype(vm, prototype);
    vm->realm->intrinsics[intrinsic] = prototype;
    return prototype;
}

static Shape *lazy_function_shape(Vm *vm, const ObjectClass *class, Intrinsic prototype)
{
    Shape *shape = shape_new(vm, class, vm_intrinsic(vm, prototype));
    shape->cell.flags |= SHAPE_LAZY_FUNCTION;
    heap_tenure(vm_heap(vm), shape);
    return shape;
}

static Value return_undefined(Vm *vm, const Call *call)
{
    return VALUE_UNDEFINED;
}

// ECMA-262 10.2.4.1 %ThrowTypeError%. It is also the getter of a function's `caller` and `arguments`,
// which V8 lets a sloppy function read as null.
static Value throw_restricted_property(Vm *vm, const Call *call)
{
    const Code *code = value_is_function(call->receiver) ? value_as_function(call->receiver)->code : NULL;
    if (code && code->is_constructor && !code->is_strict)
        return VALUE_NULL;
    return throw_type_error(vm, "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode "
                                "functions or the arguments objects for calls to them");
}

static void add_function_intrinsics(Vm *vm, Realm *realm)
{
    static const Builtin empty = {"", return_undefined, .kind = BUILTIN_KIND_METHOD};
    static const Builtin thrower = {"", throw_restricted_property, .kind = BUILTIN_KIND_METHOD};
    static const Intrinsic prototypes[] = {INTRINSIC_FUNCTION_PROTOTYPE, INTRINSIC_GENERATOR_FUNCTION_PROTOTYPE,
                                           INTRINSIC_ASYNC_FUNCTION_PROTOTYPE,
                                           INTRINSIC_ASYNC_GENERATOR_FUNCTION_PROTOTYPE};
    realm->shapes[REALM_SHAPE_NATIVE_FUNCTION] =
        lazy_function_shape(vm, &native_function_class, INTRINSIC_OBJECT_PROTOTYPE);
    realm->intrinsics[INTRINSIC_FUNCTION_PROTOTYPE] = native_function_new(vm, &empty, 0, NULL);
    realm->shapes[REALM_SHAPE_NATIVE_FUNCTION] =
        lazy_function_shape(vm, &native_function_class, INTRINSIC_FUNCTION_PROTOTYPE);
    for (size_t index = 0; index < COUNT_OF(prototypes); index++) {
        if (index)
            add_prototype(vm, prototypes[index], &ordinary_class, INTRINSIC_FUNCTION_PROTOTYPE);
        realm->shapes[REALM_SHAPE_FUNCTION + index] = lazy_function_shape(vm, &function_class, prototypes[index]);
    }
    realm->intrinsics[INTRINSIC_THROW_TYPE_ERROR] = native_function_new(vm, &thrower, 0, NULL);
    object_seal(vm, realm->intrinsics[INTRINSIC_THROW_TYPE_ERROR], true);
}

static void add_other_prototypes(Vm *vm)
{
    Intrinsic object = INTRINSIC_OBJECT_PROTOTYPE;
    add_prototype(vm, INTRINSIC_ARRAY_PROTOTYPE, &array_class, object);
    ((Wrapper *)add_prototype(vm, INTRINSIC_BOOLEAN_PROTOTYPE, &boolean_wrapper_class, object))->primitive =
        VALUE_FALSE;
    ((Wrapper *)add_prototype(vm, INTRINSIC_NUMBER_PROTOTYPE, &number_wrapper_class, object))->primitive =
        value_from_int(0);
    ((Wrapper *)add_prototype(vm, INTRINSIC_STRING_PROTOTYPE, &string_wrapper_class, object))->primitive =
        value_from_cell(vm->empty_string);
    add_prototype(vm, INTRINSIC_SYMBOL_PROTOTYPE, &ordinary_class, object);
    add_prototype(vm, INTRINSIC_BIGINT_PROTOTYPE, &ordinary_class, object);
    add_prototype(vm, INTRINSIC_ITERATOR_PROTOTYPE, &ordinary_class, object);
    add_prototype(vm, INTRINSIC_ASYNC_ITERATOR_PROTOTYPE, &ordinary_class, object);
    add_prototype(vm, INTRINSIC_GENERATOR_PROTOTYPE, &ordinary_class, INTRINSIC_ITERATOR_PROTOTYPE);
    add_prototype(vm, INTRINSIC_ASYNC_GENERATOR_PROTOTYPE, &ordinary_class, INTRINSIC_ASYNC_ITERATOR_PROTOTYPE);
}

static Shape *arguments_shape(Vm *vm, Attributes callee_attributes)
{
    Shape *shape = shape_root(vm, &arguments_class, vm_intrinsic(vm, INTRINSIC_OBJECT_PROTOTYPE), NULL);
    shape = shape_with_property(vm, shape, KEY(vm, "length"), ATTRIBUTES_BUILTIN);
    shape = shape_with_property(vm, shape, KEY(vm, "callee"), callee_attributes);
    return shape_with_property(vm, shape, vm_symbol(vm, SYMBOL_ITERATOR), ATTRIBUTES_BUILTIN);
}

static void add_shapes(Vm *vm, Realm *realm)
{
    realm->shapes[REALM_SHAPE_ARRAY] = shape_root(vm, &array_class, vm_intrinsic(vm, INTRINSIC_ARRAY_PROTOTYPE), NULL);
    Shape *with_value =
        shape_with_property(vm, realm->shapes[REALM_SHAPE_OBJECT], KEY(vm, "value"), ATTRIBUTES_DEFAULT);
    realm->shapes[REALM_SHAPE_ITERATOR_RESULT] =
        shape_with_property(vm, with_value, KEY(vm, "done"), ATTRIBUTES_DEFAULT);
    realm->shapes[REALM_SHAPE_SLOPPY_ARGUMENTS] = arguments_shape(vm, ATTRIBUTES_BUILTIN);
    realm->shapes[REALM_SHAPE_STRICT_ARGUMENTS] = arguments_shape(vm, ATTRIBUTE_ACCESSOR);
}

Realm *realm_new(Vm *vm, const ObjectClass *global_class)
{
    static const CellHooks hooks = {realm_trace};
    Realm *realm = vm->realm = record_new(vm, &hooks, sizeof(Realm));
    Object *object_prototype = object_new_of_class(vm, &object_prototype_class, NULL);
    realm->intrinsics[INTRINSIC_OBJECT_PROTOTYPE] = object_prototype;
    realm->shapes[REALM_SHAPE_OBJECT] = shape_root(vm, &ordinary_class, object_prototype, NULL);
    add_function_intrinsics(vm, realm);
    add_other_prototypes(vm);
    add_shapes(vm, realm);
    realm->global = object_new_of_class(vm, global_class, object_prototype);
    realm->global_this = value_from_cell(realm->global);
    realm->global_lexicals = object_new_of_class(vm, &ordinary_class, NULL);
    realm->host_data = VALUE_UNDEFINED;
    object_own_shape(vm, realm->global, 0);
    object_own_shape(vm, realm->global_lexicals, 0);
    // Other realms are rare, and walk the prototypes instead.
    if (!vm->first_realm) {
        vm->first_realm = realm;
        realm->plain_array_shape = realm->shapes[REALM_SHAPE_ARRAY];
    }
    return realm;
}

void realm_note_prototype_change(Vm *vm, const Object *prototype)
{
    Realm *realm = vm->first_realm;
    if (realm && (prototype == realm->intrinsics[INTRINSIC_ARRAY_PROTOTYPE] ||
                  prototype == realm->intrinsics[INTRINSIC_OBJECT_PROTOTYPE]))
        realm->plain_array_shape = NULL;
}

void realm_declare_lexical(Vm *vm, PropertyKey name, bool is_constant)
{
    object_own_shape(vm, vm->realm->global, CHANGE_ALTERS);
    object_put(vm, vm->realm->global_lexicals, name, VALUE_EMPTY,
               ATTRIBUTE_ENUMERABLE | (is_constant ? 0 : ATTRIBUTE_WRITABLE));
}

Value shape_from_constructor(Vm *vm, const ObjectClass *class, Value new_target, Intrinsic fallback_prototype)
{
    if (value_is_undefined(new_target))
        return value_from_cell(shape_root(vm, class, vm_intrinsic(vm, fallback_prototype), NULL));
    Object *constructor = value_as_object(new_target);
    Value prototype = TRY(object_get(vm, constructor, KEY(vm, "prototype")));
    if (!value_is_object(prototype)) {
        const Realm *realm = value_as_cell(TRY(function_realm(vm, constructor)));
        prototype = value_from_cell(realm->intrinsics[fallback_prototype]);
    }
    return value_from_cell(
        shape_root(vm, class, value_as_object(prototype), value_is_function(new_target) ? constructor : NULL));
}

Value object_from_constructor(Vm *vm, const ObjectClass *class, Value new_target, Intrinsic fallback_prototype)
{
    Shape *shape = value_as_cell(TRY(shape_from_constructor(vm, class, new_target, fallback_prototype)));
    uint32_t slot_capacity = shape->constructor ? ((Function *)shape->constructor)->code->instance_slots : 0;
    return value_from_cell(object_new_with_shape(vm, shape, slot_capacity));
}

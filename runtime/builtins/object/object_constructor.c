// ECMA-262 20.1.1 and 20.1.2: the Object constructor and its properties.
#include "runtime/builtins/collection/collection.h"
#include "runtime/builtins/library.h"
#include "runtime/builtins/object/object_builtins.h"
#include "runtime/builtins/object/own_properties.h"
#include "runtime/feedback/cache.h"
#include "runtime/object/descriptor_object.h"
#include "runtime/object/proxy.h"

// 20.1.1.1 Object ( [ value ] )
static Value object_static_construct(Vm *vm, const Call *call)
{
    if (!value_is_undefined(call->new_target) && call->new_target != value_from_cell(call->callee))
        return object_from_constructor(vm, &ordinary_class, call->new_target, INTRINSIC_OBJECT_PROTOTYPE);
    Value value = call_argument(call, 0);
    return value_is_nullish(value) ? value_from_cell(object_new(vm)) : convert_to_object(vm, value);
}

static Value first_object(Vm *vm, const Call *call)
{
    return convert_to_object(vm, call_argument(call, 0));
}

static Value assign_property(Vm *vm, Object *target, PropertyKey key, Value value)
{
    return key_is_index(key) ? object_set_index(vm, target, key_as_index(key), value)
                             : cache_store(vm, NULL, value_from_cell(target), key, value, true);
}

// 20.1.2.1 Object.assign ( target, ...sources )
static Value object_static_assign(Vm *vm, const Call *call)
{
    Object *target = value_as_object(TRY(first_object(vm, call)));
    for (const Value *source = call->arguments + 1; source < call->arguments + call->count; source++) {
        if (value_is_nullish(*source))
            continue;
        OwnProperties walk;
        TRY(own_properties_start(vm, &walk, value_as_object(convert_to_object(vm, *source)), true));
        for (uint32_t index = 0; index < walk.count; index++) {
            Value value = TRY(own_properties_get(vm, &walk, index));
            if (value != VALUE_EMPTY)
                TRY(assign_property(vm, target, value_as_key(walk.keys[index]), value));
        }
    }
    return value_from_cell(target);
}

// 20.1.2.3.1 ObjectDefineProperties ( O, Properties )
static Value define_properties(Vm *vm, Object *object, Value properties)
{
    OwnProperties walk;
    Object *source = value_as_object(TRY(convert_to_object(vm, properties)));
    TRY(own_properties_start(vm, &walk, source, true));

    // All are read before any is defined.
    enum { KEY_BITS, VALUE, GETTER, SETTER, ATTRIBUTES, FIELDS, ROW_SIZE };
    ValueList rows = {0};
    for (uint32_t index = 0; index < walk.count; index++) {
        Value description = TRY(own_properties_get(vm, &walk, index));
        if (description == VALUE_EMPTY)
            continue;
        Descriptor read;
        TRY(descriptor_from_object(vm, description, &read));
        Value row[] = {
            walk.keys[index],           read.value, read.getter, read.setter, value_from_int(read.attributes),
            value_from_int(read.fields)};
        for (int column = 0; column < ROW_SIZE; column++)
            value_list_push(vm, &rows, row[column]);
    }
    for (uint32_t start = 0; start < rows.count; start += ROW_SIZE) {
        const Value *row = rows.items + start;
        Descriptor wanted = {row[VALUE], row[GETTER], row[SETTER], value_as_int(row[ATTRIBUTES]),
                             value_as_int(row[FIELDS])};
        TRY(object_define(vm, object, value_as_key(row[KEY_BITS]), &wanted));
    }
    return value_from_cell(object);
}

// 20.1.2.2 Object.create ( O, Properties )
static Value object_static_create(Vm *vm, const Call *call)
{
    Value prototype = TRY(require_prototype(vm, call_argument(call, 0)));
    Object *object =
        object_new_of_class(vm, &ordinary_class, value_is_null(prototype) ? NULL : value_as_object(prototype));
    Value properties = call_argument(call, 1);
    return value_is_undefined(properties) ? value_from_cell(object) : define_properties(vm, object, properties);
}

static Value definition_target(Vm *vm, const Call *call)
{
    Value target = call_argument(call, 0);
    return value_is_object(target) ? target
                                   : throw_type_error(vm, "Object.%s called on non-object", builtin_name(call));
}

// 20.1.2.3 Object.defineProperties ( O, Properties )
static Value object_static_define_properties(Vm *vm, const Call *call)
{
    return define_properties(vm, value_as_object(TRY(definition_target(vm, call))), call_argument(call, 1));
}

// 20.1.2.4 Object.defineProperty ( O, P, Attributes )
static Value object_static_define_property(Vm *vm, const Call *call)
{
    Value target = TRY(definition_target(vm, call));
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, call_argument(call, 1))));
    Descriptor descriptor;
    TRY(descriptor_from_object(vm, call_argument(call, 2), &descriptor));
    TRY(object_define(vm, value_as_object(target), key, &descriptor));
    return target;
}

// 20.1.2.5 Object.entries ( O ) and 20.1.2.24 Object.values ( O )
static Value object_static_entries(Vm *vm, const Call *call)
{
    OwnProperties walk;
    Object *object = value_as_object(TRY(first_object(vm, call)));
    TRY(own_properties_start(vm, &walk, object, false));
    Array *result = array_new(vm, MINIMUM(walk.count, MAX_ELEMENTS));
    for (uint32_t index = 0; index < walk.count; index++) {
        Value value = TRY(own_properties_get(vm, &walk, index));
        if (value == VALUE_EMPTY)
            continue;
        if (call_variant(call) == ITERATE_ENTRIES) {
            Value pair[] = {key_to_value(vm, value_as_key(walk.keys[index])), value};
            value = value_from_cell(array_from_values(vm, pair, 2));
        }
        array_append(vm, result, value);
    }
    return value_from_cell(result);
}

// 20.1.2.19 Object.keys ( O )
static Value object_static_keys(Vm *vm, const Call *call)
{
    OwnProperties walk;
    Object *object = value_as_object(TRY(first_object(vm, call)));
    TRY(own_properties_start_enumerable(vm, &walk, object));
    if (walk.is_simple)
        return value_from_cell(array_from_values(vm, walk.keys, walk.count));
    Array *result = array_new(vm, MINIMUM(walk.count, MAX_ELEMENTS));
    for (uint32_t index = 0; index < walk.count; index++)
        array_append(vm, result, key_to_value(vm, value_as_key(walk.keys[index])));
    return value_from_cell(result);
}

enum { SEALED, FROZEN };

// 20.1.2.6 Object.freeze ( O ) and 20.1.2.22 Object.seal ( O )
static Value object_static_seal(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (value_is_object(value) &&
        TRY(object_seal(vm, value_as_object(value), call_variant(call) == FROZEN)) == VALUE_FALSE)
        return throw_type_error(vm, "Cannot %s", builtin_name(call));
    return value;
}

// 20.1.2.17 Object.isFrozen ( O ) and 20.1.2.18 Object.isSealed ( O )
static Value object_static_is_sealed(Vm *vm, const Call *call)
{
    if (!value_is_object(call_argument(call, 0)))
        return VALUE_TRUE;
    Object *object = value_as_object(call->arguments[0]);
    if (TRY(object_is_extensible(vm, object)) == VALUE_TRUE)
        return VALUE_FALSE;
    Attributes forbidden =
        call_variant(call) == FROZEN ? ATTRIBUTE_CONFIGURABLE | ATTRIBUTE_WRITABLE : ATTRIBUTE_CONFIGURABLE;
    ValueList keys = {0};
    TRY(object_own_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        Descriptor found;
        bool exists = TRY(object_get_own_property(vm, object, value_as_key(keys.items[index]), &found)) == VALUE_TRUE;
        if (exists && (found.attributes & forbidden))
            return VALUE_FALSE;
    }
    return VALUE_TRUE;
}

static Value define_entry(Vm *vm, Object *object, Value entry)
{
    Value name, value;
    TRY(entry_unpack(vm, entry, &name, &value));
    return object_create_data_property(vm, object, value_as_key(TRY(convert_to_key(vm, name))), value);
}

// 20.1.2.7 Object.fromEntries ( iterable )
static Value object_static_from_entries(Vm *vm, const Call *call)
{
    Object *object = object_new(vm);
    Iteration entries;
    TRY(iteration_open(vm, &entries, call_argument(call, 0)));
    for (Value entry; (entry = TRY(iteration_step(vm, &entries))) != VALUE_EMPTY;) {
        if (value_is_exception(define_entry(vm, object, entry)))
            return iteration_close(vm, &entries, VALUE_EXCEPTION);
    }
    return value_from_cell(object);
}

// 20.1.2.8 Object.getOwnPropertyDescriptor ( O, P )
static Value object_static_get_own_property_descriptor(Vm *vm, const Call *call)
{
    Object *object = value_as_object(TRY(first_object(vm, call)));
    return object_describe_property(vm, object, value_as_key(TRY(convert_to_key(vm, call_argument(call, 1)))));
}

// 20.1.2.9 Object.getOwnPropertyDescriptors ( O )
static Value object_static_get_own_property_descriptors(Vm *vm, const Call *call)
{
    Object *object = value_as_object(TRY(first_object(vm, call)));
    ValueList keys = {0};
    TRY(object_own_keys(vm, object, &keys));
    Object *result = object_new(vm);
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Value description = TRY(object_describe_property(vm, object, key));
        if (!value_is_undefined(description))
            TRY(object_create_data_property(vm, result, key, description));
    }
    return value_from_cell(result);
}

// 20.1.2.10 Object.getOwnPropertyNames ( O ) and 20.1.2.11 Object.getOwnPropertySymbols ( O )
static Value object_static_get_own_keys(Vm *vm, const Call *call)
{
    return own_keys_array(vm, value_as_object(TRY(first_object(vm, call))), call_variant(call));
}

// 20.1.2.12 Object.getPrototypeOf ( O )
static Value object_static_get_prototype_of(Vm *vm, const Call *call)
{
    return object_get_prototype(vm, value_as_object(TRY(first_object(vm, call))));
}

static Value add_to_group(Vm *vm, Collection *groups, Value classify, Value item, int64_t index, bool by_property)
{
    Value key = TRY(vm_call(vm, classify, VALUE_UNDEFINED, ARGUMENTS(item, value_from_integer(index))));
    if (by_property)
        key = key_to_value(vm, value_as_key(TRY(convert_to_key(vm, key))));
    Value group = collection_get(vm, groups, key);
    if (group == VALUE_EMPTY)
        return collection_put(vm, groups, key, value_from_cell(array_from_values(vm, &item, 1)));
    array_append(vm, value_as_array(group), item);
    return VALUE_UNDEFINED;
}

// 7.3.35 GroupBy ( items, callback, keyCoercion )
Value group_by(Vm *vm, const Call *call, bool by_property)
{
    if (value_is_nullish(call_argument(call, 0)))
        return throw_type_error(vm, "%s.groupBy called on null or undefined", by_property ? "Object" : "Map");
    Value classify = TRY(require_callable(vm, call_argument(call, 1)));
    Collection *groups = value_as_cell(collection_new(vm, &map_class, VALUE_UNDEFINED));
    Iteration items;
    TRY(iteration_open(vm, &items, call->arguments[0]));
    int64_t index = 0;
    for (Value item; (item = TRY(iteration_step(vm, &items))) != VALUE_EMPTY; index++) {
        if (value_is_exception(add_to_group(vm, groups, classify, item, index, by_property)))
            return iteration_close(vm, &items, VALUE_EXCEPTION);
    }
    return value_from_cell(groups);
}

// 20.1.2.13 Object.groupBy ( items, callback )
static Value object_static_group_by(Vm *vm, const Call *call)
{
    const Collection *groups = value_as_cell(TRY(group_by(vm, call, true)));
    Object *result = object_new_of_class(vm, &ordinary_class, NULL);
    TableCursor cursor = {groups->table};
    for (const TableEntry *group; (group = table_cursor_next(&cursor));)
        TRY(object_create_data_property(vm, result, value_as_key(convert_to_key(vm, group->key)), group->value));
    return value_from_cell(result);
}

// 20.1.2.14 Object.hasOwn ( O, P )
static Value object_static_has_own(Vm *vm, const Call *call)
{
    Object *object = value_as_object(TRY(first_object(vm, call)));
    return object_has_own(vm, object, value_as_key(TRY(convert_to_key(vm, call_argument(call, 1)))));
}

// 20.1.2.15 Object.is ( value1, value2 )
static Value object_static_is(Vm *vm, const Call *call)
{
    return value_from_bool(value_same_value(vm, call_argument(call, 0), call_argument(call, 1)));
}

// 20.1.2.16 Object.isExtensible ( O )
static Value object_static_is_extensible(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    return value_is_object(value) ? object_is_extensible(vm, value_as_object(value)) : VALUE_FALSE;
}

// 20.1.2.20 Object.preventExtensions ( O )
static Value object_static_prevent_extensions(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (value_is_object(value) && TRY(object_try_prevent_extensions(vm, value_as_object(value))) == VALUE_FALSE)
        return throw_type_error(vm, "%s",
                                value_as_instance(value, &proxy_class)
                                    ? "'preventExtensions' on proxy: trap returned falsish"
                                    : "Cannot prevent extensions");
    return value;
}

// 20.1.2.23 Object.setPrototypeOf ( O, proto )
static Value object_static_set_prototype_of(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (value_is_nullish(value))
        return throw_type_error(vm, "Object.setPrototypeOf called on null or undefined");
    Value prototype = TRY(require_prototype(vm, call_argument(call, 1)));
    if (value_is_object(value))
        TRY(object_set_prototype(vm, value_as_object(value), prototype));
    return value;
}

static const Builtin object_statics[] = {
    BUILTIN_METHOD("assign", object_static_assign, 2),
    BUILTIN_METHOD("getOwnPropertyDescriptor", object_static_get_own_property_descriptor, 2),
    BUILTIN_METHOD("getOwnPropertyDescriptors", object_static_get_own_property_descriptors, 1),
    BUILTIN_METHOD("getOwnPropertyNames", object_static_get_own_keys, 1, .variant = KEYS_STRINGS),
    BUILTIN_METHOD("getOwnPropertySymbols", object_static_get_own_keys, 1, .variant = KEYS_SYMBOLS),
    BUILTIN_METHOD("hasOwn", object_static_has_own, 2),
    BUILTIN_METHOD("is", object_static_is, 2),
    BUILTIN_METHOD("preventExtensions", object_static_prevent_extensions, 1),
    BUILTIN_METHOD("seal", object_static_seal, 1, .variant = SEALED),
    BUILTIN_METHOD("create", object_static_create, 2),
    BUILTIN_METHOD("defineProperties", object_static_define_properties, 2),
    BUILTIN_METHOD("defineProperty", object_static_define_property, 3),
    BUILTIN_METHOD("freeze", object_static_seal, 1, .variant = FROZEN),
    BUILTIN_METHOD("getPrototypeOf", object_static_get_prototype_of, 1),
    BUILTIN_METHOD("setPrototypeOf", object_static_set_prototype_of, 2),
    BUILTIN_METHOD("isExtensible", object_static_is_extensible, 1),
    BUILTIN_METHOD("isFrozen", object_static_is_sealed, 1, .variant = FROZEN),
    BUILTIN_METHOD("isSealed", object_static_is_sealed, 1, .variant = SEALED),
    BUILTIN_METHOD("keys", object_static_keys, 1),
    BUILTIN_METHOD("entries", object_static_entries, 1, .variant = ITERATE_ENTRIES),
    BUILTIN_METHOD("fromEntries", object_static_from_entries, 1),
    BUILTIN_METHOD("values", object_static_entries, 1, .variant = ITERATE_VALUES),
    BUILTIN_METHOD("groupBy", object_static_group_by, 2),
    BUILTIN_END,
};

void object_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("Object", object_static_construct, 1),
        .intrinsic = INTRINSIC_OBJECT,
        .statics = object_statics,
        .methods = object_prototype_methods,
    };
    builtin_class_install(vm, &class);
}

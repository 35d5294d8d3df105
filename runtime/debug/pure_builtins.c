// The built-ins that an evaluation without side effects may call. Whatever they call is checked in turn.
//
// They are found on the realm's own objects and remembered by their rows, so that a program cannot
// put another function on the list by giving it one of these names.
#include "runtime/debug/side_effects.h"

typedef struct {
    Intrinsic intrinsic;
    const char *global; // For a namespace, in place of the intrinsic.
    Purity purity;
    // Separated by spaces. "*" is every method and "get" every getter; "@" is each method with a symbol for its key.
    const char *names;
} PureGroup;

#define ARRAY_READERS                                                                                               \
    "at entries every filter find findIndex findLast findLastIndex forEach includes indexOf join keys lastIndexOf " \
    "map reduce reduceRight slice some toLocaleString toReversed toSorted toString values with"

static const PureGroup groups[] = {
    {INTRINSIC_OBJECT, NULL, PURITY_PURE,
     "create entries fromEntries getOwnPropertyDescriptor getOwnPropertyDescriptors getOwnPropertyNames "
     "getOwnPropertySymbols getPrototypeOf groupBy hasOwn is isExtensible isFrozen isSealed keys values"},
    {INTRINSIC_OBJECT_PROTOTYPE, NULL, PURITY_PURE,
     "get hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf __lookupGetter__ "
     "__lookupSetter__"},
    {INTRINSIC_FUNCTION_PROTOTYPE, NULL, PURITY_PURE, "*"},
    {INTRINSIC_ARRAY, NULL, PURITY_PURE, "get from isArray of"},
    {INTRINSIC_ARRAY_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_ARRAY_PROTOTYPE, NULL, PURITY_PURE, ARRAY_READERS " concat flat flatMap toSpliced"},
    {INTRINSIC_TYPED_ARRAY, NULL, PURITY_PURE, "get *"},
    {INTRINSIC_TYPED_ARRAY_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_TYPED_ARRAY_PROTOTYPE, NULL, PURITY_PURE, ARRAY_READERS " get subarray"},
    {INTRINSIC_ARRAY_BUFFER, NULL, PURITY_PURE, "get isView"},
    {INTRINSIC_ARRAY_BUFFER_PROTOTYPE, NULL, PURITY_PURE, "get slice"},
    {INTRINSIC_SHARED_ARRAY_BUFFER_PROTOTYPE, NULL, PURITY_PURE, "get"},
    {INTRINSIC_DATA_VIEW_PROTOTYPE, NULL, PURITY_PURE,
     "get getInt8 getUint8 getInt16 getUint16 getInt32 getUint32 getFloat16 getFloat32 getFloat64 getBigInt64 "
     "getBigUint64"},
    {INTRINSIC_STRING, NULL, PURITY_PURE, "*"},
    {INTRINSIC_STRING_PROTOTYPE, NULL, PURITY_PURE, "*"},
    {INTRINSIC_NUMBER, NULL, PURITY_PURE, "*"},
    {INTRINSIC_NUMBER_PROTOTYPE, NULL, PURITY_PURE, "*"},
    {INTRINSIC_BOOLEAN_PROTOTYPE, NULL, PURITY_PURE, "*"},
    {INTRINSIC_BIGINT, NULL, PURITY_PURE, "*"},
    {INTRINSIC_BIGINT_PROTOTYPE, NULL, PURITY_PURE, "*"},
    {INTRINSIC_SYMBOL, NULL, PURITY_PURE, "*"},
    {INTRINSIC_SYMBOL_PROTOTYPE, NULL, PURITY_PURE, "get *"},
    {INTRINSIC_ERROR_PROTOTYPE, NULL, PURITY_PURE, "toString"},
    {INTRINSIC_DATE, NULL, PURITY_PURE, "*"},
    {INTRINSIC_DATE_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_DATE_PROTOTYPE, NULL, PURITY_PURE,
     "@ getDate getDay getFullYear getHours getMilliseconds getMinutes getMonth getSeconds getTime getTimezoneOffset "
     "getUTCDate getUTCDay getUTCFullYear getUTCHours getUTCMilliseconds getUTCMinutes getUTCMonth getUTCSeconds "
     "toDateString toISOString toJSON toLocaleDateString toLocaleString toLocaleTimeString toString toTimeString "
     "toUTCString valueOf"},
    {INTRINSIC_REGEXP, NULL, PURITY_PURE, "get escape"},
    {INTRINSIC_REGEXP_PROTOTYPE, NULL, PURITY_MATCHES, "@ exec test"},
    {INTRINSIC_REGEXP_PROTOTYPE, NULL, PURITY_PURE, "get toString"},
    {INTRINSIC_MAP, NULL, PURITY_PURE, "get groupBy"},
    {INTRINSIC_MAP_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_MAP_PROTOTYPE, NULL, PURITY_PURE, "get entries forEach has keys values"},
    {INTRINSIC_SET, NULL, PURITY_PURE, "get"},
    {INTRINSIC_SET_PROTOTYPE, NULL, PURITY_PURE, "get *"},
    {INTRINSIC_SET_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "add clear delete"},
    {INTRINSIC_WEAK_MAP_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_WEAK_MAP_PROTOTYPE, NULL, PURITY_PURE, "get has"},
    {INTRINSIC_WEAK_SET_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_WEAK_SET_PROTOTYPE, NULL, PURITY_PURE, "has"},
    {INTRINSIC_WEAK_REF_PROTOTYPE, NULL, PURITY_PURE, "deref"},
    {INTRINSIC_ITERATOR_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_ITERATOR_HELPER_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_ARRAY_ITERATOR_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_STRING_ITERATOR_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_REGEXP_STRING_ITERATOR_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_MAP_ITERATOR_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_SET_ITERATOR_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {INTRINSIC_GENERATOR_PROTOTYPE, NULL, PURITY_CHANGES_RECEIVER, "*"},
    {0, "JSON", PURITY_PURE, "*"},
    {0, "Math", PURITY_PURE, "*"},
    {0, "Reflect", PURITY_PURE, "apply construct get getOwnPropertyDescriptor getPrototypeOf has isExtensible ownKeys"},
    {0, "globalThis", PURITY_PURE,
     "decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape eval isFinite isNaN parseFloat "
     "parseInt"},
};

static bool is_listed(const char *names, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = names; length && (at = strstr(at, name)); at += length) {
        if ((at == names || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

// The row of a built-in that stands under its own name, or NULL.
static const Builtin *row_of(Vm *vm, Value value, PropertyKey key)
{
    if (value == VALUE_EMPTY || !value_has_kind(value, CELL_NATIVE_FUNCTION) || value_is_constructor(value))
        return NULL;
    const Builtin *row = ((NativeFunction *)value_as_cell(value))->builtin;
    if (!row)
        return NULL;
    return key_equals(key, row->name ? key_from_ascii(vm, row->name) : vm_symbol(vm, row->symbol)) ? row : NULL;
}

static void add_group(Vm *vm, const PureGroup *group, const Object *holder)
{
    for (uint32_t slot = 0; slot < shape_slot_count(holder->shape); slot++) {
        PropertyKey key = shape_key_at(holder->shape, slot);
        if (!key.bits)
            continue;
        bool is_getter = shape_attributes_at(holder->shape, slot) & ATTRIBUTE_ACCESSOR;
        Value value = holder->slots[slot];
        const Builtin *row = row_of(vm, is_getter ? ((Accessor *)value_as_cell(value))->getter : value, key);
        if (row && (is_getter ? is_listed(group->names, "get")
                              : is_listed(group->names, "*") || is_listed(group->names, row->name ? row->name : "@")))
            hash_map_insert(&debug_state(vm)->pure_builtins, (uintptr_t)row)->number = group->purity;
    }
}

static void find_pure_builtins(Vm *vm)
{
    for (const PureGroup *group = groups; group < groups + COUNT_OF(groups); group++) {
        Value holder = group->global ? object_peek_own(vm->first_realm->global, key_from_ascii(vm, group->global))
                                     : value_from_cell(vm->first_realm->intrinsics[group->intrinsic]);
        if (holder != VALUE_EMPTY && value_is_object(holder))
            add_group(vm, group, value_as_object(holder));
    }
}

// All only make an object, but a promise's executor may reject it, and a registry calls back later.
static bool is_pure_constructor(const NativeFunction *function)
{
    for (Intrinsic intrinsic = 0; intrinsic < INTRINSIC_ARRAY_ITERATOR_PROTOTYPE; intrinsic += 2) {
        if (function->realm->intrinsics[intrinsic] == &function->object)
            return intrinsic != INTRINSIC_PROMISE && intrinsic != INTRINSIC_FINALIZATION_REGISTRY;
    }
    return false;
}

Purity builtin_purity(Vm *vm, const NativeFunction *function)
{
    HashMap *known = &debug_state(vm)->pure_builtins;
    if (!known->count)
        find_pure_builtins(vm);
    const HashEntry *entry = function->builtin ? hash_map_find(known, (uintptr_t)function->builtin) : NULL;
    if (entry && function->callback == function->builtin->callback) // A setter shares its getter's row.
        return (Purity)entry->number;
    return is_pure_constructor(function) ? PURITY_PURE : PURITY_NONE;
}

// ECMA-262 24.3 WeakMap Objects and 24.4 WeakSet Objects
//
// A value is alive only while its key is. Marking one value can bring another key to life, so a full
// collection returns to each map until nothing more is marked.
#include "runtime/builtins/collection/weak_collection.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/builtins/library.h"

enum { OF_MAP, OF_SET };

static void weak_collection_trace(Vm *vm, void *cell)
{
    WeakCollection *collection = cell;
    if (collection_is_full(vm)) {
        heap_defer(vm_heap(vm), cell);
        return;
    }
    HASH_MAP_FOR_EACH (entry, &collection->entries) {
        trace_value(vm, entry->key);
        trace_value(vm, entry->number);
    }
}

static void weak_collection_retrace(Vm *vm, void *cell)
{
    WeakCollection *collection = cell;
    HASH_MAP_FOR_EACH (entry, &collection->entries) {
        if (entry->number != VALUE_EMPTY && value_is_cell(entry->number))
            heap_mark_with(vm_heap(vm), value_as_cell(entry->key), value_as_cell(entry->number));
    }
}

static void count_growth(Vm *vm, size_t old_capacity, size_t capacity)
{
    if (capacity != old_capacity)
        heap_count_external(vm_heap(vm),
                            ((ptrdiff_t)capacity - (ptrdiff_t)old_capacity) * (ptrdiff_t)sizeof(HashEntry));
}

static void weak_collection_sweep(Vm *vm, void *cell)
{
    HashMap *entries = &((WeakCollection *)cell)->entries;
    VECTOR(Value) dead = {0};
    HASH_MAP_FOR_EACH (entry, entries) {
        if (!cell_is_alive(vm, value_as_cell(entry->key)))
            VECTOR_PUSH(&dead, entry->key);
    }
    for (size_t index = 0; index < dead.count; index++)
        hash_map_remove(entries, dead.items[index]);
    VECTOR_FREE(&dead);
}

static void weak_collection_finalize(Vm *vm, void *cell)
{
    HashMap *entries = &((WeakCollection *)cell)->entries;
    count_growth(vm, entries->capacity, 0);
    hash_map_free(entries);
}

#define WEAK_HOOKS                                                                                      \
    {                                                                                                   \
        weak_collection_trace, weak_collection_retrace, weak_collection_sweep, weak_collection_finalize \
    }

const ObjectClass weak_map_class = {"WeakMap", sizeof(WeakCollection), .hooks = WEAK_HOOKS};
const ObjectClass weak_set_class = {"WeakSet", sizeof(WeakCollection), .hooks = WEAK_HOOKS};

static Value this_collection(Vm *vm, const Call *call)
{
    return builtin_receiver(vm, call, call_variant(call) == OF_SET ? &weak_set_class : &weak_map_class);
}

static HashEntry *find_entry(WeakCollection *collection, Value key)
{
    return value_is_cell(key) ? hash_map_find(&collection->entries, key) : NULL;
}

static Value key_to_insert(Vm *vm, const Call *call)
{
    Value key = call_argument(call, 0);
    if (value_can_be_held_weakly(key))
        return key;
    return throw_type_error(vm, "Invalid value used %s",
                            call_variant(call) == OF_SET ? "in weak set" : "as weak map key");
}

static void insert(Vm *vm, WeakCollection *collection, Value key, Value value)
{
    size_t capacity = collection->entries.capacity;
    hash_map_insert(&collection->entries, key)->number = value;
    cell_barrier(vm, collection);
    count_growth(vm, capacity, collection->entries.capacity);
}

// 24.3.1.1 WeakMap ( [ iterable ] ) and 24.4.1.1 WeakSet ( [ iterable ] )
static Value weak_collection_construct(Vm *vm, const Call *call)
{
    Value new_target = TRY(builtin_require_new(vm, call));
    bool is_map = call_variant(call) == OF_MAP;
    Value collection =
        TRY(object_from_constructor(vm, is_map ? &weak_map_class : &weak_set_class, new_target,
                                    is_map ? INTRINSIC_WEAK_MAP_PROTOTYPE : INTRINSIC_WEAK_SET_PROTOTYPE));
    return collection_fill(vm, collection, call_argument(call, 0), is_map);
}

static Value weak_collection_has(Vm *vm, const Call *call)
{
    return value_from_bool(find_entry(value_as_cell(TRY(this_collection(vm, call))), call_argument(call, 0)));
}

static Value weak_collection_delete(Vm *vm, const Call *call)
{
    WeakCollection *collection = value_as_cell(TRY(this_collection(vm, call)));
    if (!find_entry(collection, call_argument(call, 0)))
        return VALUE_FALSE;
    hash_map_remove(&collection->entries, call->arguments[0]);
    return VALUE_TRUE;
}

// WeakMap.prototype.set ( key, value ) and WeakSet.prototype.add ( value )
static Value weak_collection_put(Vm *vm, const Call *call)
{
    WeakCollection *collection = value_as_cell(TRY(this_collection(vm, call)));
    Value key = TRY(key_to_insert(vm, call));
    insert(vm, collection, key, call_variant(call) == OF_SET ? VALUE_UNDEFINED : call_argument(call, 1));
    return call->receiver;
}

static Value weak_map_get(Vm *vm, const Call *call)
{
    const HashEntry *entry = find_entry(value_as_cell(TRY(this_collection(vm, call))), call_argument(call, 0));
    return entry ? entry->number : VALUE_UNDEFINED;
}

static Value get_or_insert(Vm *vm, const Call *call, bool is_computed)
{
    WeakCollection *map = value_as_cell(TRY(this_collection(vm, call)));
    Value key = TRY(key_to_insert(vm, call));
    Value value = is_computed ? TRY(require_callable(vm, call_argument(call, 1))) : call_argument(call, 1);
    const HashEntry *known = find_entry(map, key);
    if (known)
        return known->number;
    if (is_computed)
        value = TRY(vm_call(vm, value, VALUE_UNDEFINED, 1, &key));
    insert(vm, map, key, value);
    return value;
}

static Value weak_map_get_or_insert(Vm *vm, const Call *call)
{
    return get_or_insert(vm, call, false);
}

static Value weak_map_get_or_insert_computed(Vm *vm, const Call *call)
{
    return get_or_insert(vm, call, true);
}

static const Builtin weak_map_methods[] = {
    BUILTIN_METHOD("delete", weak_collection_delete, 1),
    BUILTIN_METHOD("get", weak_map_get, 1),
    BUILTIN_METHOD("set", weak_collection_put, 2),
    BUILTIN_METHOD("has", weak_collection_has, 1),
    BUILTIN_METHOD("getOrInsert", weak_map_get_or_insert, 2),
    BUILTIN_METHOD("getOrInsertComputed", weak_map_get_or_insert_computed, 2),
    BUILTIN_TO_STRING_TAG("WeakMap"),
    BUILTIN_END,
};

static const Builtin weak_set_methods[] = {
    BUILTIN_METHOD("delete", weak_collection_delete, 1, .variant = OF_SET),
    BUILTIN_METHOD("has", weak_collection_has, 1, .variant = OF_SET),
    BUILTIN_METHOD("add", weak_collection_put, 1, .variant = OF_SET),
    BUILTIN_TO_STRING_TAG("WeakSet"),
    BUILTIN_END,
};

void weak_collection_install(Vm *vm)
{
    static const BuiltinClass weak_map = {
        BUILTIN_METHOD("WeakMap", weak_collection_construct, 0),
        .intrinsic = INTRINSIC_WEAK_MAP,
        .methods = weak_map_methods,
    };
    static const BuiltinClass weak_set = {
        BUILTIN_METHOD("WeakSet", weak_collection_construct, 0, .variant = OF_SET),
        .intrinsic = INTRINSIC_WEAK_SET,
        .methods = weak_set_methods,
    };
    builtin_class_install(vm, &weak_map);
    builtin_class_install(vm, &weak_set);
}

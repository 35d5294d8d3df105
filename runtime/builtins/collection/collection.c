// ECMA-262 24.1 Map Objects and 24.2 Set Objects. A row's variant says which of the two it serves.
#include "runtime/builtins/collection/collection.h"

#include "runtime/builtins/library.h"
#include "runtime/builtins/object/object_builtins.h"

// The low bits of a variant are an IterationKind.
enum { KIND_MASK = 3, OF_SET = 4 };

static void collection_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((Collection *)cell)->table);
}

const ObjectClass map_class = {"Map", sizeof(Collection), .hooks = {.trace = collection_trace}};
const ObjectClass set_class = {"Set", sizeof(Collection), .hooks = {.trace = collection_trace}};

Value collection_new(Vm *vm, const ObjectClass *class, Value new_target)
{
    OrderedTable *table = ordered_table_new(vm);
    Intrinsic prototype = class == &map_class ? INTRINSIC_MAP_PROTOTYPE : INTRINSIC_SET_PROTOTYPE;
    Collection *collection = value_as_cell(TRY(object_from_constructor(vm, class, new_target, prototype)));
    collection->table = table;
    return value_from_cell(collection);
}

Value collection_get(Vm *vm, Collection *collection, Value key)
{
    const TableEntry *entry = ordered_table_find(vm, collection->table, key);
    return entry ? entry->value : VALUE_EMPTY;
}

static void use_table(Vm *vm, Collection *collection, OrderedTable *table)
{
    if (UNLIKELY(table != collection->table))
        CELL_SET(vm, collection, table, table);
}

Value collection_put(Vm *vm, Collection *collection, Value key, Value value)
{
    OrderedTable *table = ordered_table_set(vm, collection->table, key, value);
    if (!table)
        return throw_range_error(vm, "%s maximum size exceeded", object_class(&collection->object)->name);
    use_table(vm, collection, table);
    return value_from_cell(collection);
}

bool collection_remove(Vm *vm, Collection *collection, Value key)
{
    TableEntry *entry = ordered_table_find(vm, collection->table, key);
    if (entry)
        use_table(vm, collection, ordered_table_remove(vm, collection->table, entry));
    return entry;
}

static const ObjectClass *class_of_row(const Call *call)
{
    return call_variant(call) & OF_SET ? &set_class : &map_class;
}

ALWAYS_INLINE Value receiver_of_class(Vm *vm, const Call *call, const ObjectClass *class)
{
    return LIKELY(value_as_instance(call->receiver, class)) ? call->receiver : builtin_receiver(vm, call, class);
}

ALWAYS_INLINE Value this_collection(Vm *vm, const Call *call)
{
    return receiver_of_class(vm, call, class_of_row(call));
}

// 24.1.3.6 Map.prototype.get ( key )
static Value map_get(Vm *vm, const Call *call)
{
    Collection *map = value_as_cell(TRY(receiver_of_class(vm, call, &map_class)));
    return value_or_undefined(collection_get(vm, map, call_argument(call, 0)));
}

// 24.1.3.11 Map.prototype.set ( key, value )
static Value map_set(Vm *vm, const Call *call)
{
    Collection *map = value_as_cell(TRY(receiver_of_class(vm, call, &map_class)));
    return collection_put(vm, map, call_argument(call, 0), call_argument(call, 1));
}

// 24.1.3.7 Map.prototype.getOrInsert ( key, value ) and 24.1.3.8 getOrInsertComputed ( key, callback )
static Value map_get_or_insert(Vm *vm, const Call *call)
{
    Collection *map = value_as_cell(TRY(receiver_of_class(vm, call, &map_class)));
    Value key = collection_key(call_argument(call, 0));
    Value value = call_argument(call, 1);
    bool is_computed = call_variant(call);
    if (is_computed)
        TRY(require_callable(vm, value));
    Value known = collection_get(vm, map, key);
    if (known != VALUE_EMPTY)
        return known;
    if (is_computed)
        value = TRY(vm_call(vm, value, VALUE_UNDEFINED, 1, &key));
    TRY(collection_put(vm, map, key, value));
    return value;
}

// 24.1.2.1 Map.groupBy ( items, callback )
static Value map_group_by(Vm *vm, const Call *call)
{
    return group_by(vm, call, false);
}

// 24.2.4.1 Set.prototype.add ( value )
static Value set_add(Vm *vm, const Call *call)
{
    Collection *set = value_as_cell(TRY(receiver_of_class(vm, call, &set_class)));
    Value key = collection_key(call_argument(call, 0));
    return collection_put(vm, set, key, key);
}

static Value collection_has(Vm *vm, const Call *call)
{
    Collection *collection = value_as_cell(TRY(this_collection(vm, call)));
    return value_from_bool(ordered_table_find(vm, collection->table, call_argument(call, 0)));
}

static Value collection_delete(Vm *vm, const Call *call)
{
    Collection *collection = value_as_cell(TRY(this_collection(vm, call)));
    return value_from_bool(collection_remove(vm, collection, call_argument(call, 0)));
}

static Value collection_clear(Vm *vm, const Call *call)
{
    Collection *collection = value_as_cell(TRY(this_collection(vm, call)));
    use_table(vm, collection, ordered_table_clear(vm, collection->table));
    return VALUE_UNDEFINED;
}

static Value collection_get_size(Vm *vm, const Call *call)
{
    return value_from_integer(collection_size(value_as_cell(TRY(this_collection(vm, call)))));
}

static Value collection_for_each(Vm *vm, const Call *call)
{
    const Collection *collection = value_as_cell(TRY(this_collection(vm, call)));
    Value callback = TRY(require_callable(vm, call_argument(call, 0)));
    TableCursor cursor = {collection->table};
    for (const TableEntry *entry; (entry = table_cursor_next(&cursor));) {
        TRY(vm_call(vm, callback, call_argument(call, 1), ARGUMENTS(entry->value, entry->key, call->receiver)));
        TRY(vm_poll(vm));
    }
    return VALUE_UNDEFINED;
}

Value entry_unpack(Vm *vm, Value entry, Value *key, Value *value)
{
    *key = *value = VALUE_UNDEFINED;
    if (!value_is_object(entry))
        return throw_type_error(vm, "Iterator value %s is not an entry object", value_describe(vm, entry));
    *key = TRY(object_get_index(vm, value_as_object(entry), 0));
    *value = TRY(object_get_index(vm, value_as_object(entry), 1));
    return VALUE_UNDEFINED;
}

static Value add_item(Vm *vm, Value target, Value adder, Value item, bool is_entry)
{
    Value pair[] = {collection_key(item), VALUE_UNDEFINED};
    if (is_entry)
        TRY(entry_unpack(vm, item, &pair[0], &pair[1]));
    if (value_is_builtin(adder, is_entry ? map_set : set_add) &&
        value_as_instance(target, is_entry ? &map_class : &set_class))
        return collection_put(vm, value_as_cell(target), pair[0], pair[is_entry]);
    return vm_call(vm, adder, target, 1 + is_entry, is_entry ? pair : &item);
}

// 24.1.1.2 AddEntriesFromIterable ( target, iterable, adder )
Value collection_fill(Vm *vm, Value target, Value iterable, bool with_entries)
{
    if (value_is_nullish(iterable))
        return target;
    PropertyKey name = with_entries ? KEY(vm, "set") : KEY(vm, "add");
    Value adder = TRY(object_get(vm, value_as_object(target), name));
    if (!value_is_callable(adder))
        return throw_type_error(vm, "'%s' returned for property '%s' of object '%s' is not a function",
                                value_describe(vm, adder), key_to_utf8(vm, name), value_describe(vm, target));
    Iteration items;
    TRY(iteration_open(vm, &items, iterable));
    for (Value item; (item = TRY(iteration_step(vm, &items))) != VALUE_EMPTY;) {
        if (value_is_exception(add_item(vm, target, adder, item, with_entries)))
            return iteration_close(vm, &items, VALUE_EXCEPTION);
    }
    return target;
}

// 24.1.1.1 Map ( [ iterable ] ) and 24.2.2.1 Set ( [ iterable ] )
static Value collection_construct(Vm *vm, const Call *call)
{
    Value new_target = TRY(builtin_require_new(vm, call));
    Value collection = TRY(collection_new(vm, class_of_row(call), new_target));
    return collection_fill(vm, collection, call_argument(call, 0), class_of_row(call) == &map_class);
}

// 24.1.5.1 CreateMapIterator ( map, kind ) and 24.2.6.1 CreateSetIterator ( set, kind )
static Value collection_iterate(Vm *vm, const Call *call)
{
    const Collection *collection = value_as_cell(TRY(this_collection(vm, call)));
    bool of_set = call_variant(call) & OF_SET;
    Object *prototype = vm_intrinsic(vm, of_set ? INTRINSIC_SET_ITERATOR_PROTOTYPE : INTRINSIC_MAP_ITERATOR_PROTOTYPE);
    CollectionIterator *iterator =
        object_new_of_class(vm, of_set ? &set_iterator_class : &map_iterator_class, prototype);
    iterator->cursor.table = collection->table;
    iterator->kind = call_variant(call) & KIND_MASK;
    return value_from_cell(iterator);
}

static Value collection_iterator_step(Vm *vm, Object *object)
{
    CollectionIterator *iterator = (CollectionIterator *)object;
    const TableEntry *entry = table_cursor_next(&iterator->cursor);
    cell_barrier(vm, iterator);
    if (!entry)
        return VALUE_EMPTY;
    if (iterator->kind == ITERATE_ENTRIES)
        return value_from_cell(array_from_values(vm, (Value[]){entry->key, entry->value}, 2));
    return iterator->kind == ITERATE_KEYS ? entry->key : entry->value;
}

static Value iterator_next_of_class(Vm *vm, const Call *call, const ObjectClass *class)
{
    Object *iterator = value_as_object(TRY(receiver_of_class(vm, call, class)));
    return iterator_result_from_step(vm, collection_iterator_step(vm, iterator));
}

static Value map_iterator_next(Vm *vm, const Call *call)
{
    return iterator_next_of_class(vm, call, &map_iterator_class);
}

static Value set_iterator_next(Vm *vm, const Call *call)
{
    return iterator_next_of_class(vm, call, &set_iterator_class);
}

static void collection_iterator_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((CollectionIterator *)cell)->cursor.table);
}

const ObjectClass map_iterator_class = {
    .name = "Map Iterator",
    .size = sizeof(CollectionIterator),
    .hooks = {.trace = collection_iterator_trace},
    .next = map_iterator_next,
    .step = collection_iterator_step,
};

const ObjectClass set_iterator_class = {
    .name = "Set Iterator",
    .size = sizeof(CollectionIterator),
    .hooks = {.trace = collection_iterator_trace},
    .next = set_iterator_next,
    .step = collection_iterator_step,
};

static const Builtin map_methods[] = {
    BUILTIN_METHOD("get", map_get, 1),
    BUILTIN_METHOD("set", map_set, 2),
    BUILTIN_METHOD("has", collection_has, 1),
    BUILTIN_METHOD("delete", collection_delete, 1),
    BUILTIN_METHOD("clear", collection_clear, 0),
    BUILTIN_METHOD("entries", collection_iterate, 0, .variant = ITERATE_ENTRIES),
    BUILTIN_METHOD("forEach", collection_for_each, 1),
    BUILTIN_METHOD("keys", collection_iterate, 0, .variant = ITERATE_KEYS),
    BUILTIN_GETTER("size", collection_get_size),
    BUILTIN_METHOD("values", collection_iterate, 0, .variant = ITERATE_VALUES),
    BUILTIN_METHOD("getOrInsert", map_get_or_insert, 2),
    BUILTIN_METHOD("getOrInsertComputed", map_get_or_insert, 2, .variant = true),
    BUILTIN_TO_STRING_TAG("Map"),
    BUILTIN_ALIAS(SYMBOL_ITERATOR, "entries"),
    BUILTIN_END,
};

// Those that take two sets are in set_algebra.c.
static const Builtin set_methods[] = {
    BUILTIN_METHOD("has", collection_has, 1, .variant = OF_SET),
    BUILTIN_METHOD("add", set_add, 1),
    BUILTIN_METHOD("delete", collection_delete, 1, .variant = OF_SET),
    BUILTIN_METHOD("clear", collection_clear, 0, .variant = OF_SET),
    BUILTIN_METHOD("entries", collection_iterate, 0, .variant = OF_SET | ITERATE_ENTRIES),
    BUILTIN_METHOD("forEach", collection_for_each, 1, .variant = OF_SET),
    BUILTIN_GETTER("size", collection_get_size, .variant = OF_SET),
    BUILTIN_METHOD("values", collection_iterate, 0, .variant = OF_SET | ITERATE_VALUES),
    BUILTIN_ALIAS("keys", "values"),
    BUILTIN_TO_STRING_TAG("Set"),
    BUILTIN_ALIAS(SYMBOL_ITERATOR, "values"),
    BUILTIN_END,
};

void map_install(Vm *vm)
{
    static const Builtin statics[] = {BUILTIN_METHOD("groupBy", map_group_by, 2), BUILTIN_SPECIES, BUILTIN_END};
    static const Builtin iterator_methods[] = {
        BUILTIN_METHOD("next", map_iterator_next, 0),
        BUILTIN_TO_STRING_TAG("Map Iterator"),
        BUILTIN_END,
    };
    static const BuiltinClass class = {BUILTIN_METHOD("Map", collection_construct, 0), INTRINSIC_MAP, statics,
                                       map_methods};
    builtin_class_install(vm, &class);
    builtin_prototype_install(vm, INTRINSIC_MAP_ITERATOR_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE, iterator_methods);
}

void set_install(Vm *vm)
{
    static const Builtin statics[] = {BUILTIN_SPECIES, BUILTIN_END};
    static const Builtin iterator_methods[] = {
        BUILTIN_METHOD("next", set_iterator_next, 0),
        BUILTIN_TO_STRING_TAG("Set Iterator"),
        BUILTIN_END,
    };
    static const BuiltinClass class = {BUILTIN_METHOD("Set", collection_construct, 0, .variant = OF_SET), INTRINSIC_SET,
                                       statics, set_methods};
    builtin_class_install(vm, &class);
    builtin_prototype_install(vm, INTRINSIC_SET_ITERATOR_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE, iterator_methods);
}

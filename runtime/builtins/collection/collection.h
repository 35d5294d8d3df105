// collection.h: what Map and Set share (ECMA-262 24.1 and 24.2). A Set maps each key to itself.
//
// To read one without allocating or running JavaScript:
//     TableCursor cursor = {collection->table}; // Or a copy of an iterator's cursor.
//     for (const TableEntry *entry; (entry = table_cursor_next(&cursor));)
#pragma once

#include "runtime/builtins/array/array_iterator.h"
#include "runtime/builtins/collection/ordered_table.h"
#include "runtime/interpreter/iteration.h"

typedef struct {
    Object object;
    OrderedTable *table;
} Collection;

typedef struct {
    Object object;
    TableCursor cursor; // Its table is NULL once it has ended.
    IterationKind kind;
} CollectionIterator;

extern const ObjectClass map_class;
extern const ObjectClass set_class;
extern const ObjectClass map_iterator_class;
extern const ObjectClass set_iterator_class;

ALWAYS_INLINE uint32_t collection_size(const Collection *collection)
{
    return collection->table->count;
}

// An empty Map or Set. `new_target` may be undefined.
Value collection_new(Vm *vm, const ObjectClass *class, Value new_target);

Value collection_get(Vm *vm, Collection *collection, Value key);              // VALUE_EMPTY if it has none.
Value collection_put(Vm *vm, Collection *collection, Value key, Value value); // Throws if it is too full.
bool collection_remove(Vm *vm, Collection *collection, Value key);

// CanonicalizeKeyedCollectionKey, which also gives each whole number one form.
ALWAYS_INLINE Value collection_key(Value key)
{
    return value_is_number(key) && !value_is_int(key) ? value_from_number(value_as_double(key) + 0.0) : key;
}

// For the constructors, weak ones too: calls `target.set` with each entry, or `target.add` with each value.
Value collection_fill(Vm *vm, Value target, Value iterable, bool with_entries);

// Reads one `[key, value]` that an iterable gave.
Value entry_unpack(Vm *vm, Value entry, Value *key, Value *value);

// ordered_table.h: a hash table that remembers the order of insertion, for Map and Set.
//
// Entries are appended, and a removed one stays as a gap until the table is full. The live entries
// then move to a new table, and the old one points at it, so that a cursor can find its place again.
#pragma once

#include "runtime/object/cell.h"

typedef struct {
    Value key; // VALUE_EMPTY in a gap.
    Value value;
    uint32_t hash;
    uint32_t next; // In the same bucket: an index plus one.
} TableEntry;

typedef struct OrderedTable {
    Record record;
    struct OrderedTable *successor;
    uint32_t capacity;    // A power of two.
    uint32_t count;       // Without the gaps.
    uint32_t first;       // There are only gaps before this entry.
    uint32_t end;         // After the last entry.
    TableEntry entries[]; // Then as many buckets.
} OrderedTable;

enum { ORDERED_TABLE_MAX_COUNT = 1 << 24 }; // As V8.

// A place among the entries that survives any change to them. Start with `{table}`.
typedef struct {
    OrderedTable *table;
    uint32_t index;
} TableCursor;

// The next entry, or NULL. It is good until the table next changes. Never allocates.
const TableEntry *table_cursor_next(TableCursor *cursor);

OrderedTable *ordered_table_new(Vm *vm);
OrderedTable *ordered_table_copy(Vm *vm, const OrderedTable *table);

// Keys are compared by SameValueZero. NULL if there is none.
TableEntry *ordered_table_find(Vm *vm, OrderedTable *table, Value key);

// These three return the table to use from now on.
OrderedTable *ordered_table_set(Vm *vm, OrderedTable *table, Value key, Value value); // NULL if it is too full.
OrderedTable *ordered_table_remove(Vm *vm, OrderedTable *table, TableEntry *entry);
OrderedTable *ordered_table_clear(Vm *vm, OrderedTable *table);

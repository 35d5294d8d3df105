#include "runtime/builtins/collection/ordered_table.h"

#include "runtime/builtins/collection/collection.h"
#include "runtime/object/bigint.h"
#include "runtime/object/convert.h"

enum { SMALLEST_CAPACITY = 4 };

static void table_trace(Vm *vm, void *cell)
{
    const OrderedTable *table = cell;
    trace_cell(vm, table->successor);
    // Of a table that has been replaced, only the gaps matter.
    for (uint32_t index = table->first; !table->successor && index < table->end; index++) {
        trace_value(vm, table->entries[index].key);
        trace_value(vm, table->entries[index].value);
    }
}

static OrderedTable *table_allocate(Vm *vm, uint32_t capacity)
{
    static const CellHooks hooks = {.trace = table_trace};
    OrderedTable *table = record_new(vm, &hooks, sizeof *table + capacity * (sizeof(TableEntry) + sizeof(uint32_t)));
    table->capacity = capacity;
    return table;
}

static uint32_t *bucket_of(OrderedTable *table, uint32_t hash)
{
    return (uint32_t *)(table->entries + table->capacity) + (hash & (table->capacity - 1));
}

// `key` is canonical. Cells never move, so an address is as good as an identity.
static uint32_t hash_key(Vm *vm, Value key)
{
    if (value_is_string(key))
        return string_hash(vm, value_as_string(key));
    if (LIKELY(!value_is_bigint(key)))
        return hash_word(key);
    const BigInt *bigint = value_as_bigint(key);
    uint32_t hash = (uint32_t)bigint->sign;
    for (uint32_t index = 0; index < bigint->cell.size; index++)
        hash = hash_word(bigint->limbs[index] + hash);
    return hash;
}

ALWAYS_INLINE TableEntry *find_hashed(Vm *vm, OrderedTable *table, Value key, uint32_t hash)
{
    for (uint32_t link = *bucket_of(table, hash); link;) {
        TableEntry *entry = &table->entries[link - 1];
        if (entry->key == key || (entry->hash == hash && value_strictly_equals(vm, entry->key, key)))
            return entry;
        link = entry->next;
    }
    return NULL;
}

static void append(OrderedTable *table, Value key, Value value, uint32_t hash)
{
    uint32_t *bucket = bucket_of(table, hash);
    table->entries[table->end] = (TableEntry){key, value, hash, *bucket};
    *bucket = ++table->end;
    table->count++;
}

static OrderedTable *copy_with_capacity(Vm *vm, const OrderedTable *table, uint32_t capacity)
{
    OrderedTable *copy = table_allocate(vm, capacity);
    for (const TableEntry *entry = table->entries + table->first; entry < table->entries + table->end; entry++) {
        if (entry->key != VALUE_EMPTY)
            append(copy, entry->key, entry->value, entry->hash);
    }
    return copy;
}

static OrderedTable *replace(Vm *vm, OrderedTable *table, uint32_t capacity)
{
    OrderedTable *successor = copy_with_capacity(vm, table, capacity);
    CELL_SET(vm, table, successor, successor);
    return successor;
}

const TableEntry *table_cursor_next(TableCursor *cursor)
{
    const OrderedTable *table = cursor->table;
    if (!table)
        return NULL;
    for (; UNLIKELY(table->successor); table = cursor->table = table->successor) {
        uint32_t moved = 0;
        for (uint32_t index = table->first; index < cursor->index; index++)
            moved += table->entries[index].key != VALUE_EMPTY;
        cursor->index = moved;
    }
    for (cursor->index = MAXIMUM(cursor->index, table->first); cursor->index < table->end;) {
        const TableEntry *entry = &table->entries[cursor->index++];
        if (entry->key != VALUE_EMPTY)
            return entry;
    }
    cursor->table = NULL;
    return NULL;
}

OrderedTable *ordered_table_new(Vm *vm)
{
    return table_allocate(vm, SMALLEST_CAPACITY);
}

OrderedTable *ordered_table_copy(Vm *vm, const OrderedTable *table)
{
    return copy_with_capacity(vm, table, table->capacity);
}

TableEntry *ordered_table_find(Vm *vm, OrderedTable *table, Value key)
{
    key = collection_key(key);
    return find_hashed(vm, table, key, hash_key(vm, key));
}

OrderedTable *ordered_table_set(Vm *vm, OrderedTable *table, Value key, Value value)
{
    key = collection_key(key);
    uint32_t hash = hash_key(vm, key);
    TableEntry *entry = find_hashed(vm, table, key, hash);
    if (entry) {
        cell_store(vm, table, &entry->value, value);
        return table;
    }
    if (table->count == ORDERED_TABLE_MAX_COUNT)
        return NULL;
    if (table->end == table->capacity)
        table = replace(vm, table, table->count > table->capacity / 2 ? table->capacity * 2 : table->capacity);
    append(table, key, value, hash);
    if (value_is_cell(key) || value_is_cell(value))
        cell_barrier(vm, table);
    return table;
}

OrderedTable *ordered_table_remove(Vm *vm, OrderedTable *table, TableEntry *entry)
{
    uint32_t *link = bucket_of(table, entry->hash);
    while (&table->entries[*link - 1] != entry)
        link = &table->entries[*link - 1].next;
    *link = entry->next;
    *entry = (TableEntry){VALUE_EMPTY};
    table->count--;
    // A Map that serves as a queue or a cache loses its oldest entry again and again.
    while (table->first < table->end && table->entries[table->first].key == VALUE_EMPTY)
        table->first++;
    bool is_sparse = table->capacity > 8 * SMALLEST_CAPACITY && table->count < table->capacity / 8;
    return is_sparse ? replace(vm, table, table->capacity / 4) : table;
}

OrderedTable *ordered_table_clear(Vm *vm, OrderedTable *table)
{
    if (!table->count)
        return table;
    table->first = table->end;
    return replace(vm, table, SMALLEST_CAPACITY);
}

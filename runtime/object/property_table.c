#include "runtime/object/internal.h"

enum { LARGEST_UNHASHED_TABLE = 8 };

PropertyTable *property_table_new(Vm *vm, uint32_t room)
{
    size_t capacity = 4;
    while (capacity < room)
        capacity *= 2;
    size_t bucket_count = capacity > LARGEST_UNHASHED_TABLE ? capacity * 2 : 0;
    size_t size =
        sizeof(PropertyTable) + capacity * (sizeof(PropertyKey) + sizeof(Attributes)) + bucket_count * sizeof(uint32_t);
    PropertyTable *table = cell_allocate(vm, CELL_PROPERTY_TABLE, size);
    uint32_t *buckets = (uint32_t *)(table->keys + capacity);
    table->cell.size = (uint32_t)capacity;
    table->buckets = bucket_count ? buckets : NULL;
    table->attributes = (Attributes *)(buckets + bucket_count);
    return table;
}

void property_table_append(PropertyTable *table, PropertyKey key, Attributes attributes)
{
    uint32_t slot = table->count++;
    table->keys[slot] = key;
    table->attributes[slot] = attributes;
    if (!key.bits) {
        table->removed_count++;
    } else if (table->buckets) {
        uint32_t mask = table->cell.size * 2 - 1;
        uint32_t index = key_hash(key);
        // A removed key's bucket is reused, or a key that comes and goes would search ever further.
        while (table->buckets[index & mask] && table->keys[table->buckets[index & mask] - 1].bits)
            index++;
        table->buckets[index & mask] = slot + 1;
    }
}

PropertyTable *property_table_copy(Vm *vm, const PropertyTable *table, uint32_t count, uint32_t room)
{
    PropertyTable *copy = property_table_new(vm, room);
    for (uint32_t slot = 0; slot < count; slot++)
        property_table_append(copy, table->keys[slot], table->attributes[slot]);
    return copy;
}

void attributes_clear(PropertyTable *table, Attributes cleared)
{
    for (uint32_t slot = 0; slot < table->count; slot++) {
        if (table->keys[slot].bits && !key_is_private(table->keys[slot]))
            table->attributes[slot] &= (Attributes)~cleared;
    }
}

void property_table_trace(Heap *heap, Cell *cell)
{
    const PropertyTable *table = (PropertyTable *)cell;
    if (heap->is_full_collection) // Keys are tenured.
        trace_values(heap_vm(heap), &table->keys[0].bits, table->count);
}

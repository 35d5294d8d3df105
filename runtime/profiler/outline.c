// outline.c: a hash of the kinds and shapes inside a value, which costs far less than its Type.
//
// Items of a container that have the same outline have the same Type, so only one of them is sampled.
#include "runtime/profiler/sampler.h"

enum { DISTINCT_LIMIT = 16 };

static uint64_t mix(uint64_t hash, uint64_t part)
{
    hash = (hash ^ part) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

// Most values are primitives, which are not worth a call.
ALWAYS_INLINE uint64_t outline_of_part(Sampler *sampler, Value value, int depth)
{
    if (value == VALUE_EMPTY)
        return 0;
    return value_is_object(value) ? outline_of(sampler, value, depth) : field_kind_of(value);
}

// Neither the order of the values matters nor how often each comes.
static uint64_t outline_of_items(Sampler *sampler, const Value *values, uint32_t count, size_t stride, int depth)
{
    uint64_t distinct[DISTINCT_LIMIT];
    size_t distinct_count = 0;
    uint64_t sum = 0;
    for (uint32_t index = 0; index < count && distinct_count < DISTINCT_LIMIT; index++) {
        if (!sampler_can_afford(sampler, 1))
            break;
        sampler_charge(sampler, 1);
        uint64_t outline = outline_of_part(sampler, values[index * stride], depth);
        size_t known = 0;
        while (known < distinct_count && distinct[known] != outline)
            known++;
        if (outline && known == distinct_count) {
            distinct[distinct_count++] = outline;
            sum += mix(1, outline);
        }
    }
    return sum;
}

static uint64_t outline_in_order(Sampler *sampler, const Value *values, uint32_t count, int depth)
{
    uint64_t hash = count;
    sampler_charge(sampler, count);
    for (uint32_t index = 1; index < count; index++)
        prefetch_value(values[index]);
    for (uint32_t index = 0; index < count; index++)
        hash = mix(hash, outline_of_part(sampler, values[index], depth));
    return hash;
}

static uint64_t outline_inside(Sampler *sampler, const Object *object, TypeKind kind, int depth)
{
    if (kind == TYPE_ARRAY) {
        uint32_t count = MINIMUM(((const Array *)object)->length, object_element_capacity(object));
        return count <= TUPLE_LIMIT ? outline_in_order(sampler, object->elements, count, depth)
                                    : outline_of_items(sampler, object->elements, count, 1, depth);
    }
    if (kind == TYPE_MAP || kind == TYPE_SET) {
        const OrderedTable *table = ((const Collection *)object)->table;
        size_t stride = sizeof(TableEntry) / sizeof(Value);
        return table ? mix(outline_of_items(sampler, &table->entries[0].key, table->end, stride, depth) << 1,
                           outline_of_items(sampler, &table->entries[0].value, table->end, stride, depth))
                     : 0;
    }
    if (kind == TYPE_PROMISE) {
        const Promise *promise = (const Promise *)object;
        return promise->state == PROMISE_FULFILLED ? outline_of(sampler, promise->result, depth) : 0;
    }
    if (kind != TYPE_OBJECT) // What else has type arguments is not told apart by them.
        return ++sampler->opaque_count % DISTINCT_LIMIT;
    uint32_t slot_count = shape_slot_count(object->shape);
    uint64_t fields = slot_count > SHARED_SHAPE_MAX_SLOTS
                          ? outline_of_items(sampler, object->slots, slot_count, 1, depth)
                          : outline_in_order(sampler, object->slots, slot_count, depth);
    uint32_t capacity = object_element_capacity(object);
    return mix(fields, capacity ? outline_of_items(sampler, object->elements, capacity, 1, depth) : 0);
}

uint64_t outline_of(Sampler *sampler, Value value, int depth)
{
    if (!value_is_object(value)) // A slot may also hold an Accessor, which reads as some other primitive.
        return field_kind_of(value);
    Object *object = value_as_object(value);
    uint32_t type_id = object->shape->type_id ?: type_id_of_object(sampler->profiler, object);
    const Family *family = family_of(sampler->profiler, type_id);
    if (family->type)
        return type_id;
    if (value_is_function(value))
        return (uintptr_t)value_as_function(value)->code;
    if (value_has_kind(value, CELL_NATIVE_FUNCTION))
        return mix(type_id, (uintptr_t)((const NativeFunction *)object)->builtin);
    if (depth <= 0 || !sampler_can_afford(sampler, 1))
        return type_id;
    return mix(type_id, outline_inside(sampler, object, family->kind, depth - 1));
}

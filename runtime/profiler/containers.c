// containers.c: the Type of an array, a map, a set, or another built-in that holds values.
#include "runtime/builtins/collection/weak_collection.h"
#include "runtime/profiler/sampler.h"

enum {
    ITEM_LIMIT = 64,        // Of the elements or entries that are looked at.
    INNER_OBJECT_LIMIT = 8, // Of those that are looked into.
    TUPLE_LIMIT = 4,
};

void add_item(Sampler *sampler, Items *items, Value value)
{
    TypeProfiler *profiler = sampler->profiler;
    if (value_is_object(value) && !family_of(profiler, type_id_of_object(profiler, value_as_object(value)))->type &&
        ++items->inner_objects > INNER_OBJECT_LIMIT) {
        items->truncated = true;
        return;
    }
    const Type *type = describe(sampler, value);
    if (type != items->last)
        items->type = type_join(&profiler->table, items->type, type);
    items->last = type;
}

// Looks at values spread evenly from the first to the last. The step is odd, so that pairs show both halves.
static Items describe_spread(Sampler *sampler, const Value *values, uint32_t count)
{
    uint32_t step = (count / ITEM_LIMIT + (count > ITEM_LIMIT)) | 1;
    Items items = {.truncated = step > 1};
    if (count && values[count - 1] != VALUE_EMPTY)
        add_item(sampler, &items, values[count - 1]);
    for (uint32_t index = 0; index + 1 < count; index += step) {
        if (values[index] != VALUE_EMPTY)
            add_item(sampler, &items, values[index]);
    }
    return items;
}

static bool is_tuple(const Value *items, uint32_t count)
{
    uint32_t categories = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (items[index] == VALUE_EMPTY)
            return false;
        categories |= category_bit(items[index]);
    }
    return categories & (categories - 1);
}

const Type *describe_array(Sampler *sampler, const Array *array)
{
    const Value *elements = array->object.elements;
    uint32_t count = MINIMUM(array->length, object_element_capacity(&array->object));
    Type type = {.kind = TYPE_ARRAY};
    TypePart parts[TUPLE_LIMIT];
    if (count == array->length && count <= TUPLE_LIMIT && is_tuple(elements, count)) {
        for (type.parts = parts; type.part_count < count; type.part_count++) {
            parts[type.part_count] = (TypePart){.type = describe(sampler, elements[type.part_count])};
            type.element = type_join(&sampler->profiler->table, type.element, parts[type.part_count].type);
        }
        return intern(sampler, type);
    }
    Items items = describe_spread(sampler, elements, count);
    // A frozen or a sparse array keeps its items among its properties.
    const Shape *shape = array->object.shape;
    for (uint32_t slot = 0; shape_has(shape, SHAPE_HAS_INDEX_KEYS) && slot < shape_slot_count(shape); slot++) {
        if (slot == ITEM_LIMIT) {
            items.truncated = true;
            break;
        }
        if (key_is_index(shape_key_at(shape, slot)) && !(shape_attributes_at(shape, slot) & ATTRIBUTE_ACCESSOR))
            add_item(sampler, &items, array->object.slots[slot]);
    }
    sampler->unfinished |= !items.type;
    return intern(sampler, (Type){.kind = TYPE_ARRAY, .element = items.type, .truncated = items.truncated});
}

const Type *describe_collection(Sampler *sampler, const Collection *collection, TypeKind kind)
{
    const OrderedTable *table = collection->table;
    Items keys = {0};
    Items values = {0};
    uint32_t step = table ? ((table->end - table->first) / ITEM_LIMIT) | 1 : 1;
    for (uint32_t index = table ? table->first : 0; table && index < table->end; index += step) {
        const TableEntry *entry = &table->entries[index];
        if (entry->key == VALUE_EMPTY)
            continue;
        if (kind == TYPE_MAP)
            add_item(sampler, &keys, entry->key);
        add_item(sampler, &values, entry->value);
    }
    sampler->unfinished |= !values.type;
    bool truncated = step > 1 || keys.truncated || values.truncated;
    return intern(sampler, (Type){.kind = kind, .key = keys.type, .element = values.type, .truncated = truncated});
}

const Type *describe_promise(Sampler *sampler, const Promise *promise)
{
    sampler->unfinished |= promise->state == PROMISE_PENDING;
    const Type *result = promise->state == PROMISE_FULFILLED ? describe(sampler, promise->result) : NULL;
    return intern(sampler, (Type){.kind = TYPE_PROMISE, .element = result});
}

static void add_weak_entries(Sampler *sampler, Type *type, const WeakCollection *collection)
{
    Items keys = {0};
    Items values = {0};
    uint32_t count = 0;
    bool is_map = object_class(&collection->object) == &weak_map_class;
    HASH_MAP_FOR_EACH (entry, &collection->entries) {
        if (++count > ITEM_LIMIT)
            break;
        if (is_map)
            add_item(sampler, &keys, entry->key);
        add_item(sampler, &values, is_map ? entry->number : entry->key);
    }
    sampler->unfinished |= !count;
    type->key = keys.type;
    type->element = values.type;
    type->truncated = count > ITEM_LIMIT || keys.truncated || values.truncated;
}

// A built-in with type arguments. A generator's are those of its function, whose sites see what it yields.
const Type *describe_generic(Sampler *sampler, Object *object)
{
    TypeProfiler *profiler = sampler->profiler;
    const ObjectClass *class = object_class(object);
    Type type = {.kind = TYPE_INSTANCE, .class = family_of(profiler, type_id_of_object(profiler, object))->class};
    if (class == &generator_class || class == &async_generator_class)
        type.key = type_of_code(profiler, ((const Coroutine *)object)->function->code);
    else if (class == &weak_map_class || class == &weak_set_class)
        add_weak_entries(sampler, &type, (const WeakCollection *)object);
    else if (class == &weak_ref_class && !value_is_undefined(((const WeakRef *)object)->target))
        type.element = describe(sampler, ((const WeakRef *)object)->target);
    return intern(sampler, type);
}

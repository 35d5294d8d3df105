// containers.c: the Type of an array, a map, a set, or another built-in that holds values.
#include "runtime/builtins/collection/weak_collection.h"
#include "runtime/profiler/rare.h"
#include "runtime/profiler/sampler.h"

enum {
    SPREAD_COUNT = 64, // Of the items that are looked at, when there is no allowance for all.
    SETTLED_KINDS = 32,
    FREE_OUTLINES = 8,          // So many unlike objects are sampled whatever the allowance.
    BUDGET_OF_ITEM = 8,         // The objects that may be looked into for each further one.
    WORK_OF_ITEM = 256,         // What that costs.
    ITEMS_PER_WORK = 4,         // A look at an item's kind is less work than one into it.
    PREFETCH_LEAST_COUNT = 512, // Fewer items are likely to be in the cache.
    PREFETCH_DISTANCE = 32,
    PREFETCH_WIDTH = 8,
};

// False if an item like it has been added, or there is no room for it.
static bool is_worth_sampling(Sampler *sampler, Items *items, Value value)
{
    if (sampler->depth > 0 && !sampler_can_afford(sampler, 1) && items->outline_count)
        items->truncated = true; // The outline no longer shows what is inside.
    uint64_t outline = outline_of(sampler, value, sampler->depth);
    sampler_charge(sampler, 1);
    bool is_rare = value_is_rare(value) && sampler->rare_count < OUTLINE_LIMIT;
    for (uint32_t index = 0; index < items->outline_count && !is_rare; index++) {
        if (items->outlines[index] == outline)
            return false;
    }
    bool is_paid = items->outline_count < OUTLINE_LIMIT && sampler_can_afford(sampler, WORK_OF_ITEM);
    if (!is_paid && !is_rare && items->outline_count >= FREE_OUTLINES) {
        items->truncated = true;
        return false;
    }
    if (is_paid && items->outline_count && sampler->budget < BUDGET_OF_ITEM) {
        sampler_charge(sampler, WORK_OF_ITEM);
        sampler->budget = BUDGET_OF_ITEM;
    }
    sampler->rare_count += is_rare;
    if (items->outline_count < OUTLINE_LIMIT)
        items->outlines[items->outline_count++] = outline;
    return true;
}

void add_item(Sampler *sampler, Items *items, Value value)
{
    TypeProfiler *profiler = sampler->profiler;
    uint32_t kind = field_kind_of(value) ?: type_id_of_object(profiler, value_as_object(value));
    if (!value_is_object(value)) {
        if (items->primitives & 1U << kind)
            return;
        items->primitives |= 1U << kind;
    } else if (family_of(profiler, kind)->type) {
        if (items->last_class == kind)
            return;
        items->last_class = kind;
    } else if (!is_worth_sampling(sampler, items, value)) {
        return;
    }
    items->type = type_join(&profiler->table, items->type, describe(sampler, value));
}

// One, to look at every item. Otherwise it is odd, so that pairs show both halves.
static uint32_t choose_step(Sampler *sampler, const Object *container, uint32_t count)
{
    if (count > SPREAD_COUNT && container != sampler->whole && !sampler_can_afford(sampler, count / ITEMS_PER_WORK))
        return (count / SPREAD_COUNT + 1) | 1;
    sampler_charge(sampler, count / ITEMS_PER_WORK);
    return 1;
}

void add_rare_item(Sampler *sampler, Items *items, const Object *container)
{
    Value value = way_value(container, rare_way(sampler->profiler, container));
    if (value != VALUE_EMPTY)
        add_item(sampler, items, value);
}

// Asks for what lies `depth` levels inside a value. The levels above have been asked for.
static void prefetch_inside(Value value, int depth)
{
    if (value == VALUE_EMPTY || !value_is_object(value))
        return;
    const Object *object = value_as_object(value);
    bool is_array = value_is_array(value);
    const Value *parts = is_array ? object->elements : object->slots;
    uint32_t count = is_array ? object_element_capacity(object) : shape_slot_count(object->shape);
    for (uint32_t index = 0; index < MINIMUM(count, PREFETCH_WIDTH); index++) {
        if (depth > 1)
            prefetch_inside(parts[index], depth - 1);
        else
            prefetch_value(parts[index]);
    }
}

// The item with news in it comes first, then the last, while there is allowance for them.
static void add_items(Sampler *sampler, Items *items, const Object *container, const Value *values, uint32_t count)
{
    uint32_t step = choose_step(sampler, container, count);
    items->truncated |= step > 1;
    add_rare_item(sampler, items, container);
    if (count && values[count - 1] != VALUE_EMPTY)
        add_item(sampler, items, values[count - 1]);
    uint32_t settled[SETTLED_KINDS] = {0}; // Kinds of which a further item would add nothing, by their last bits.
    for (size_t index = 0; index + 1 < count; index += step) {
        bool looks_ahead = count > PREFETCH_LEAST_COUNT && index + PREFETCH_DISTANCE < count && step == 1;
        if (looks_ahead)
            prefetch_value(values[index + PREFETCH_DISTANCE]);
        Value value = values[index];
        uint32_t kind = value == VALUE_EMPTY ? 0 : field_kind_of(value);
        if (value == VALUE_EMPTY || (kind && settled[kind % SETTLED_KINDS] == kind))
            continue;
        if (looks_ahead) {
            prefetch_inside(values[index + PREFETCH_DISTANCE / 8], 1);
            prefetch_inside(values[index + PREFETCH_DISTANCE / 16], 2);
        }
        add_item(sampler, items, value);
        bool is_whole = kind && family_of(sampler->profiler, kind)->type;
        if (is_whole || !sampler_can_afford(sampler, 1)) {
            items->truncated |= !is_whole;
            settled[kind % SETTLED_KINDS] = kind;
        }
    }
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
    Items items = {0};
    add_items(sampler, &items, &array->object, elements, count);
    // A frozen or a sparse array keeps its items among its properties.
    const Shape *shape = array->object.shape;
    uint32_t slot_count = shape_has(shape, SHAPE_HAS_INDEX_KEYS) ? shape_slot_count(shape) : 0;
    uint32_t step = choose_step(sampler, &array->object, slot_count);
    items.truncated |= step > 1;
    for (uint32_t slot = 0; slot < slot_count; slot += step) {
        if (key_is_index(shape_key_at(shape, slot)) && !(shape_attributes_at(shape, slot) & ATTRIBUTE_ACCESSOR))
            add_item(sampler, &items, array->object.slots[slot]);
    }
    sampler->unfinished |= !items.type;
    return intern(sampler, (Type){.kind = TYPE_ARRAY, .element = items.type, .truncated = items.truncated});
}

static void add_entry(Sampler *sampler, const OrderedTable *table, uint32_t index, Items *keys, Items *values)
{
    if (index >= table->end || table->entries[index].key == VALUE_EMPTY)
        return;
    if (keys)
        add_item(sampler, keys, table->entries[index].key);
    add_item(sampler, values, table->entries[index].value);
}

const Type *describe_collection(Sampler *sampler, const Collection *collection, TypeKind kind)
{
    const OrderedTable *table = collection->table;
    Items keys = {0};
    Items values = {0};
    uint32_t step = table ? choose_step(sampler, &collection->object, table->end - table->first) : 1;
    if (table && step > 1) { // What was added last, and what holds news.
        add_entry(sampler, table, table->end - 1, kind == TYPE_MAP ? &keys : NULL, &values);
        add_rare_item(sampler, &values, &collection->object);
    }
    for (uint32_t index = table ? table->first : 0; table && index < table->end; index += step)
        add_entry(sampler, table, index, kind == TYPE_MAP ? &keys : NULL, &values);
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

// What it holds depends on the collector, so the work is not charged: that would change other samples too.
static void add_weak_entries(Sampler *outer, Type *type, const WeakCollection *collection)
{
    Sampler own = *outer;
    Sampler *sampler = &own;
    uint64_t work_spent = own.profiler->work_spent;
    own.allowance = MINIMUM(own.allowance, own.work + WORK_OF_ITEM);
    Items keys = {0};
    Items values = {0};
    uint32_t count = 0;
    bool is_map = object_class(&collection->object) == &weak_map_class;
    HASH_MAP_FOR_EACH (entry, &collection->entries) {
        if (++count > SPREAD_COUNT)
            break;
        if (is_map)
            add_item(sampler, &keys, entry->key);
        add_item(sampler, &values, is_map ? entry->number : entry->key);
    }
    outer->unfinished |= own.unfinished || !count;
    own.profiler->work_spent = work_spent;
    type->key = keys.type;
    type->element = values.type;
    type->truncated = count > SPREAD_COUNT || keys.truncated || values.truncated;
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

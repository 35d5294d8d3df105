#include "runtime/feedback/cache.h"

#include "runtime/object/error.h"
#include "runtime/object/wrapper.h"

void lookup_cache_clear(LookupCache *cache)
{
    for (size_t index = 0; index < LOOKUP_CACHE_SIZE; index++) {
        if (cache->lines[index].tag)
            cache->lines[index].tag = 0;
    }
}

static bool needs_validity(const CacheEntry *entry)
{
    return entry->handler != HANDLER_OWN && entry->handler != HANDLER_GENERIC;
}

static bool entry_is_alive(Vm *vm, const CacheEntry *entry)
{
    return cell_is_alive(vm, entry->shape) && (!needs_validity(entry) || cell_is_alive(vm, entry->validity)) &&
           (entry->handler != HANDLER_ADD || cell_is_alive(vm, entry->next_shape));
}

void property_slot_sweep(Vm *vm, PropertySlot *slot)
{
    if (slot->key.bits && !cell_is_alive(vm, value_as_cell(slot->key.bits))) {
        slot->key.bits = 0;
        slot->count = 0;
    }
    uint8_t kept = 0;
    for (uint32_t index = 0; index < slot->count; index++) {
        if (entry_is_alive(vm, property_slot_entry(slot, index)))
            *property_slot_entry(slot, kept++) = *property_slot_entry(slot, index);
    }
    slot->count = kept;
    if (!kept)
        slot->first.shape = NO_SHAPE;
}

// Makes the shape one that an entry may hold, and that changes when the entry would be misled.
static void rely_on_shape(Vm *vm, Shape *shape, uint8_t reliance)
{
    if (!shape_has(shape, SHAPE_OWNED))
        return;
    shape->cell.flags |= reliance;
    heap_tenure(vm_heap(vm), shape);
}

// What an access to `key` comes to for all objects of this one's shape. A lazy function may change
// its shape on the way, so the entry has the shape that it ends with.
static CacheEntry resolve(Vm *vm, Object *object, PropertyKey key, CacheUse use)
{
    if (use != USE_LOAD)
        function_materialize(vm, object);
    bool is_private = key_is_private(key);
    bool is_exotic = false;
    int32_t slot = -1;
    Object *holder = object;
    for (; holder; holder = use == USE_DEFINE || is_private ? NULL : holder->shape->prototype) {
        is_exotic = object_intercepts(vm, holder, key);
        slot = is_exotic ? -1 : shape_find(holder->shape, key);
        if (is_exotic || slot >= 0)
            break;
    }
    Shape *shape = object->shape;
    Attributes attributes = slot >= 0 ? shape_attributes_at(holder->shape, (uint32_t)slot) : ATTRIBUTES_DEFAULT;
    CacheEntry entry = {shape, (uint32_t)slot, HANDLER_GENERIC, .holder = holder == object ? NULL : holder};
    if (is_exotic || (is_private && (slot >= 0) == (use == USE_DEFINE)) ||
        (use == USE_DEFINE && attributes != ATTRIBUTES_DEFAULT)) {
        entry.handler = HANDLER_GENERIC;
    } else if (attributes & ATTRIBUTE_ACCESSOR) {
        entry.handler = HANDLER_ACCESSOR;
    } else if (use == USE_LOAD) {
        entry.handler = holder == object ? HANDLER_OWN : holder ? HANDLER_INHERITED : HANDLER_ABSENT;
    } else if (holder == object && (attributes & ATTRIBUTE_WRITABLE)) {
        entry.handler = HANDLER_OWN;
    } else if ((attributes & ATTRIBUTE_WRITABLE) && !shape_has(shape, SHAPE_OWNED | SHAPE_NOT_EXTENSIBLE) &&
               shape_slot_count(shape) < SHARED_SHAPE_MAX_SLOTS) {
        entry.handler = HANDLER_ADD;
        entry.slot = shape_slot_count(shape);
        entry.next_shape = shape_with_property(vm, shape, key, is_private ? ATTRIBUTE_WRITABLE : ATTRIBUTES_DEFAULT);
        shape_note_instance_size(entry.next_shape);
    }
    if (needs_validity(&entry))
        entry.validity = prototype_validity(vm, holder == object || use == USE_DEFINE ? NULL : shape->prototype);
    uint8_t reliance = holder == object ? SHAPE_PRESENCE_CACHED : SHAPE_ABSENCE_CACHED;
    rely_on_shape(vm, shape, entry.handler == HANDLER_GENERIC ? 0 : reliance);
    return entry;
}

// Where the slot keeps a new shape's entry, or NULL if it has just become megamorphic.
static CacheEntry *add_entry(PropertySlot *slot)
{
    if (slot->count == POLYMORPHIC_LIMIT) {
        slot->state = STATE_MEGAMORPHIC;
        return NULL;
    }
    if (slot->count && !slot->others)
        slot->others = NEW_ARRAY(CacheEntry, POLYMORPHIC_LIMIT - 1);
    SlotState state = slot->count ? STATE_POLYMORPHIC : STATE_MONOMORPHIC;
    slot->state = MAXIMUM(slot->state, (uint8_t)state);
    return property_slot_entry(slot, slot->count++);
}

ALWAYS_INLINE CacheEntry *find_in_slot(PropertySlot *slot, const Shape *shape)
{
    if (slot->first.shape == shape)
        return &slot->first;
    for (uint32_t index = 1; index < slot->count; index++) {
        if (slot->others[index - 1].shape == shape)
            return &slot->others[index - 1];
    }
    return NULL;
}

ALWAYS_INLINE bool is_megamorphic(const PropertySlot *slot)
{
    return !slot || slot->state == STATE_MEGAMORPHIC;
}

// The entry for a shape, which may no longer be valid; or NULL.
ALWAYS_INLINE const CacheEntry *find_entry(Vm *vm, PropertySlot *slot, const Shape *shape, Value tag)
{
    if (!is_megamorphic(slot))
        return find_in_slot(slot, shape);
    const LookupLine *line = lookup_cache_line(vm->lookup_cache, shape, tag);
    return line->entry.shape == shape && line->tag == tag ? &line->entry : NULL;
}

// A valid entry for the object, as a copy, since running an accessor may change the caches.
static CacheEntry obtain_entry(Vm *vm, PropertySlot *slot, Object *object, PropertyKey key, CacheUse use)
{
    Value tag = key.bits + use;
    const CacheEntry *known = find_entry(vm, slot, object->shape, tag);
    if (known && (!needs_validity(known) || validity_holds(known->validity)))
        return *known;
    // Relying on the shape of a hash table would cost it a new shape at each change.
    if (is_megamorphic(slot) && (object->shape->cell.flags & (SHAPE_OWNED | SHAPE_OF_PROTOTYPE)) == SHAPE_OWNED)
        return (CacheEntry){.handler = HANDLER_GENERIC};
    CacheEntry entry = resolve(vm, object, key, use);
    CacheEntry *place = is_megamorphic(slot) ? NULL : find_in_slot(slot, entry.shape);
    if (!place && !is_megamorphic(slot))
        place = add_entry(slot);
    if (place)
        *place = entry;
    else
        *lookup_cache_line(vm->lookup_cache, entry.shape, tag) = (LookupLine){entry, tag};
    return entry;
}

void cache_note_shape(Vm *vm, PropertySlot *slot, Shape *shape)
{
    if (is_megamorphic(slot) || find_in_slot(slot, shape))
        return;
    CacheEntry *place = add_entry(slot);
    rely_on_shape(vm, shape, 0);
    if (place)
        *place = (CacheEntry){shape, .handler = HANDLER_GENERIC};
}

static const Accessor *accessor_of(const CacheEntry *entry, const Object *object)
{
    return value_as_cell((entry->holder ? entry->holder : object)->slots[entry->slot]);
}

NEVER_INLINE static Value load_slowly(Vm *vm, PropertySlot *slot, Value base, PropertyKey key)
{
    if (value_is_nullish(base))
        return value_get(vm, base, key);
    Object *object = value_is_object(base) ? value_as_object(base) : primitive_prototype(vm, base);
    CacheEntry entry = obtain_entry(vm, slot, object, key, USE_LOAD);
    if (entry.handler == HANDLER_GENERIC)
        return value_get(vm, base, key);
    if (entry.handler != HANDLER_ACCESSOR)
        return cache_entry_load(&entry, object);
    Value getter = accessor_of(&entry, object)->getter;
    return value_is_undefined(getter) ? getter : vm_call(vm, getter, base, NO_ARGUMENTS);
}

Value cache_load(Vm *vm, PropertySlot *slot, Value base, PropertyKey key)
{
    if (LIKELY(value_is_object(base))) {
        const Object *object = value_as_object(base);
        const CacheEntry *entry = find_entry(vm, slot, object->shape, key.bits + USE_LOAD);
        Value value = LIKELY(entry) ? cache_entry_load(entry, object) : VALUE_EMPTY;
        if (LIKELY(value != VALUE_EMPTY))
            return value;
    }
    return load_slowly(vm, slot, base, key);
}

Value cache_peek(Vm *vm, PropertySlot *slot, Object *object, PropertyKey key)
{
    const CacheEntry *known = find_entry(vm, slot, object->shape, key.bits + USE_LOAD);
    Value value = LIKELY(known) ? cache_entry_load(known, object) : VALUE_EMPTY;
    if (UNLIKELY(value == VALUE_EMPTY)) {
        CacheEntry entry = obtain_entry(vm, slot, object, key, USE_LOAD);
        value = cache_entry_load(&entry, object);
    }
    return value != VALUE_EMPTY ? value : VALUE_NULL;
}

// False if the entry is not one for a plain store.
static bool store_making_room(Vm *vm, const CacheEntry *entry, Object *object, Value value)
{
    if (entry->handler == HANDLER_ADD)
        object_reserve_slots(vm, object, entry->slot + 1);
    return cache_entry_store(vm, entry, object, value);
}

ALWAYS_INLINE bool store_if_cached(Vm *vm, PropertySlot *slot, Object *object, Value tag, Value value)
{
    const CacheEntry *entry = find_entry(vm, slot, object->shape, tag);
    return entry && cache_entry_store(vm, entry, object, value);
}

NEVER_INLINE static Value store_slowly(Vm *vm, PropertySlot *slot, Value base, PropertyKey key, Value value,
                                       bool strict)
{
    if (!value_is_object(base))
        return value_set(vm, base, key, value, strict);
    Object *object = value_as_object(base);
    CacheEntry entry = obtain_entry(vm, slot, object, key, USE_STORE);
    if (store_making_room(vm, &entry, object, value))
        return VALUE_TRUE;
    if (entry.handler != HANDLER_ACCESSOR || value_is_undefined(accessor_of(&entry, object)->setter))
        return value_set(vm, base, key, value, strict);
    TRY(vm_call(vm, accessor_of(&entry, object)->setter, base, 1, &value));
    return VALUE_TRUE;
}

Value cache_store(Vm *vm, PropertySlot *slot, Value base, PropertyKey key, Value value, bool strict)
{
    if (LIKELY(value_is_object(base) && store_if_cached(vm, slot, value_as_object(base), key.bits + USE_STORE, value)))
        return VALUE_TRUE;
    return store_slowly(vm, slot, base, key, value, strict);
}

static bool store_through(Vm *vm, PropertySlot *slot, Object *object, PropertyKey key, Value value, CacheUse use)
{
    if (LIKELY(store_if_cached(vm, slot, object, key.bits + use, value)))
        return true;
    CacheEntry entry = obtain_entry(vm, slot, object, key, use);
    return store_making_room(vm, &entry, object, value);
}

Value cache_define(Vm *vm, PropertySlot *slot, Object *object, PropertyKey key, Value value)
{
    return store_through(vm, slot, object, key, value, USE_DEFINE)
               ? VALUE_TRUE
               : object_create_data_property(vm, object, key, value);
}

// Each evaluation of a class makes new names. A site that has met two uses the LookupCache.
static PropertySlot *slot_for_name(PropertySlot *slot, PropertyKey name)
{
    if (!slot->key.bits && !slot->count)
        slot->key = name;
    if (!key_equals(slot->key, name))
        slot->state = STATE_MEGAMORPHIC;
    return slot;
}

Value cache_load_private(Vm *vm, PropertySlot *slot, Value base, PropertyKey name)
{
    if (value_is_object(base)) {
        CacheEntry entry = obtain_entry(vm, slot_for_name(slot, name), value_as_object(base), name, USE_LOAD);
        if (entry.handler == HANDLER_OWN)
            return value_as_object(base)->slots[entry.slot];
    }
    return private_get(vm, base, name);
}

Value cache_store_private(Vm *vm, PropertySlot *slot, Value base, PropertyKey name, Value value)
{
    if (value_is_object(base) &&
        store_through(vm, slot_for_name(slot, name), value_as_object(base), name, value, USE_STORE))
        return VALUE_TRUE;
    return private_set(vm, base, name, value);
}

Value cache_define_private(Vm *vm, PropertySlot *slot, Object *object, PropertyKey name, Value value)
{
    if (store_through(vm, slot_for_name(slot, name), object, name, value, USE_DEFINE))
        return VALUE_TRUE;
    return private_define(vm, object, name, value);
}

// Caches an own data property that has all of the `needed` attributes, and gives its place; or NULL.
static Value *cache_global(Vm *vm, PropertySlot *slot, Object *holder, PropertyKey name, Attributes needed)
{
    int32_t index = object_intercepts(vm, holder, name) ? -1 : shape_find(holder->shape, name);
    if (index < 0 || holder->slots[index] == VALUE_EMPTY ||
        (shape_attributes_at(holder->shape, (uint32_t)index) & (needed | ATTRIBUTE_ACCESSOR)) != needed)
        return NULL;
    rely_on_shape(vm, holder->shape, SHAPE_PRESENCE_CACHED);
    slot->first = (CacheEntry){holder->shape, (uint32_t)index, HANDLER_OWN, .holder = holder};
    slot->count = 1;
    slot->state = STATE_MONOMORPHIC;
    return &holder->slots[index];
}

static Object *holder_of_global(Vm *vm, PropertyKey name)
{
    Object *lexicals = vm->realm->global_lexicals;
    return shape_find(lexicals->shape, name) >= 0 ? lexicals : vm->realm->global;
}

static Value throw_not_defined(Vm *vm, PropertyKey name)
{
    return throw_reference_error(vm, "%s is not defined", key_to_utf8(vm, name));
}

Value cache_load_global(Vm *vm, PropertySlot *slot, PropertyKey name, bool may_be_absent)
{
    Object *holder = holder_of_global(vm, name);
    const Value *place = cache_global(vm, slot, holder, name, ATTRIBUTES_NONE);
    if (place)
        return *place;
    if (holder != vm->realm->global)
        return throw_uninitialized(vm, string_flat_text(value_as_string(name.bits)));
    if (TRY(object_has(vm, holder, name)) == VALUE_TRUE)
        return object_get(vm, holder, name);
    // In a context of node:vm, a name finds what the sandbox inherits, which `in` does not see.
    Value inherited = object_class(holder)->get ? TRY(object_get(vm, holder, name)) : VALUE_UNDEFINED;
    if (!value_is_undefined(inherited))
        return inherited;
    return may_be_absent ? VALUE_UNDEFINED : throw_not_defined(vm, name);
}

Value cache_store_global(Vm *vm, PropertySlot *slot, PropertyKey name, Value value, bool strict)
{
    Object *holder = holder_of_global(vm, name);
    Value *place = cache_global(vm, slot, holder, name, ATTRIBUTE_WRITABLE);
    if (place) {
        cell_store(vm, holder, place, value);
        return VALUE_TRUE;
    }
    if (holder != vm->realm->global && object_peek_own(holder, name) == VALUE_EMPTY)
        return throw_uninitialized(vm, string_flat_text(value_as_string(name.bits)));
    if (holder != vm->realm->global)
        return throw_type_error(vm, "Assignment to constant variable.");
    if (strict && TRY(object_has(vm, holder, name)) == VALUE_FALSE)
        return throw_not_defined(vm, name);
    return value_set(vm, value_from_cell(holder), name, value, strict);
}

#include "runtime/profiler/layout.h"

#include "runtime/object/array.h"

enum { SCAN_LIMIT = 2048 }; // Of the elements that are looked at, and of the slots that are passed over.

static bool is_chosen(TypeProfiler *profiler, PropertyKey key, Attributes attributes, PropertyChoice choice)
{
    if (!key.bits || choice == PROPERTIES_OF_SHAPE)
        return key.bits;
    if (key_is_index(key) && choice != PROPERTIES_ENUMERABLE)
        return false;
    if (choice == PROPERTIES_ENUMERABLE || choice == PROPERTIES_OF_INSTANCE)
        return (attributes & ATTRIBUTE_ENUMERABLE) && !key_is_symbol(key);
    if (choice == PROPERTIES_OF_PROTOTYPE)
        return !key_equals(key, profiler->constructor_key);
    // A function's own `name` and `length` are read-only data, and a static method is neither.
    bool is_its_own = !(attributes & (ATTRIBUTE_ENUMERABLE | ATTRIBUTE_WRITABLE | ATTRIBUTE_ACCESSOR)) &&
                      (key_equals(key, profiler->name_key) || strcmp(key_name(profiler, key) ?: "", "length") == 0);
    return !is_its_own && !key_equals(key, profiler->prototype_key);
}

// False once the layout is full.
static bool add_field(TypeProfiler *profiler, Layout *layout, uint32_t limit, PropertyKey key, LayoutField field)
{
    field.name = key_name(profiler, key);
    if (!field.name)
        return true;
    if (layout->count == limit) {
        layout->truncated = true;
        return false;
    }
    field.position = layout->count;
    layout->fields[layout->count++] = field;
    layout->has_names |= !key_is_index(key);
    return true;
}

static int compare_fields(const void *a, const void *b)
{
    return type_name_compare(((const LayoutField *)a)->name, ((const LayoutField *)b)->name);
}

// Keys can be spelt alike, such as a well-known symbol and a string. One is then dropped, and so is the program's
// order.
static void sort_fields(Layout *layout)
{
    qsort(layout->fields, layout->count, sizeof(LayoutField), compare_fields);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < layout->count; index++) {
        if (!kept || layout->fields[kept - 1].name != layout->fields[index].name)
            layout->fields[kept++] = layout->fields[index];
    }
    for (uint32_t index = 0; kept < layout->count && index < kept; index++)
        layout->fields[index].position = index;
    layout->count = kept;
}

static Layout *build_layout(TypeProfiler *profiler, const Shape *shape, const Object *with_elements,
                            PropertyChoice choice, uint32_t limit)
{
    uint32_t capacity = with_elements ? object_element_capacity(with_elements) : 0;
    uint32_t element_count = MINIMUM(capacity, SCAN_LIMIT);
    uint32_t slot_count = MINIMUM(shape_slot_count(shape), limit + SCAN_LIMIT);
    Layout *layout = memory_allocate(sizeof(Layout) + MINIMUM(element_count + slot_count, limit) * sizeof(LayoutField));
    layout->truncated = capacity > element_count;
    bool has_room = true;
    for (uint32_t index = 0; has_room && index < element_count; index++) {
        if (with_elements->elements[index] != VALUE_EMPTY)
            has_room = add_field(profiler, layout, limit, key_from_index(index),
                                 (LayoutField){.index = index, .is_element = true});
    }
    for (uint32_t slot = 0; has_room && slot < slot_count; slot++) {
        Attributes attributes = shape_attributes_at(shape, slot);
        if (is_chosen(profiler, shape_key_at(shape, slot), attributes, choice))
            has_room = add_field(profiler, layout, limit, shape_key_at(shape, slot),
                                 (LayoutField){.index = slot, .is_accessor = attributes & ATTRIBUTE_ACCESSOR});
    }
    sort_fields(layout);
    return layout;
}

const Layout *layout_of(TypeProfiler *profiler, const Shape *shape, const Object *object, PropertyChoice choice,
                        uint32_t limit)
{
    const Object *with_elements = choice == PROPERTIES_ENUMERABLE && object_element_capacity(object) ? object : NULL;
    bool may_change = shape_has(shape, SHAPE_OWNED);
    if (with_elements || (may_change && !profiler->is_revisiting))
        return build_layout(profiler, shape, with_elements, choice, limit);
    limit = MINIMUM(limit, shape_slot_count(shape));
    HashMap *layouts = may_change ? &profiler->passing_layouts : &profiler->layouts;
    HashEntry *entry = hash_map_insert(layouts, ((uintptr_t)shape | choice) << 16 | limit);
    if (!entry->pointer) {
        Layout *layout = build_layout(profiler, shape, NULL, choice, limit);
        layout->is_kept = true;
        entry->pointer = layout;
    }
    return entry->pointer;
}

void layout_release(const Layout **layout)
{
    if (!(*layout)->is_kept)
        free((void *)*layout);
}

void layouts_forget(HashMap *layouts)
{
    HASH_MAP_FOR_EACH (entry, layouts)
        free(entry->pointer);
    hash_map_free(layouts);
}

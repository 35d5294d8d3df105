// layout.h: the properties of an object that a sample shows, sorted by name as a Type wants them.
//
// Naming and sorting are most of the work of a sample, so the layout of a shared shape is kept until the next
// full collection, which is the first that can free the shape.
#pragma once

#include "runtime/profiler/profiler.h"

typedef enum {
    PROPERTIES_ENUMERABLE,
    PROPERTIES_OF_INSTANCE, // The same without indices.
    PROPERTIES_OF_PROTOTYPE,
    PROPERTIES_OF_FUNCTION,
    PROPERTIES_OF_SHAPE, // All that have a slot and a name.
} PropertyChoice;

typedef struct {
    const char *name;
    uint32_t index;    // Of its slot or its element.
    uint32_t position; // In the program's order.
    bool is_element;
    bool is_accessor;
} LayoutField;

typedef struct {
    uint32_t count;
    bool has_names; // Some key is no index.
    bool truncated;
    bool is_kept;
    LayoutField fields[];
} Layout;

// At most `limit` properties, which is below 65,536. `object` has that shape; it is read only for
// PROPERTIES_ENUMERABLE.
const Layout *layout_of(TypeProfiler *profiler, const Shape *shape, const Object *object, PropertyChoice choice,
                        uint32_t limit);
// For `CLEANUP(layout_release) const Layout *layout = ...`.
void layout_release(const Layout **layout);
void layouts_forget(HashMap *layouts);

// An Accessor cell if the field is one.
static inline Value layout_field_value(const LayoutField *field, const Object *object)
{
    return value_or_undefined(field->is_element ? object->elements[field->index] : object->slots[field->index]);
}

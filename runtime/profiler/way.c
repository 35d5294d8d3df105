// way.c: follows the way to an object's news through the object and through a Type, side by side.
#include "runtime/profiler/layout.h"
#include "runtime/profiler/rare.h"
#include "runtime/profiler/sampler.h"

enum { LONGEST_WAY = 8 };

Value way_value(const Object *object, Way way)
{
    if (way.is_slot) {
        bool is_data = way.index < shape_slot_count(object->shape) && shape_key_at(object->shape, way.index).bits &&
                       !(shape_attributes_at(object->shape, way.index) & ATTRIBUTE_ACCESSOR);
        return is_data ? object->slots[way.index] : VALUE_EMPTY;
    }
    if (object_class(object) != &map_class && object_class(object) != &set_class)
        return object_element(object, way.index);
    const OrderedTable *table = ((const Collection *)object)->table;
    return table && way.index < table->end ? table->entries[way.index].value : VALUE_EMPTY;
}

// The keys of a hash table are too costly to compare.
static bool has_layout(TypeProfiler *profiler, const Type *type, const Object *object)
{
    if (shape_has(object->shape, SHAPE_OWNED) || object_element_capacity(object))
        return true;
    CLEANUP(layout_release)
    const Layout *layout = layout_of(profiler, object->shape, object, PROPERTIES_ENUMERABLE, SHARED_SHAPE_MAX_SLOTS);
    bool is_same = layout->count == type->part_count;
    for (uint32_t index = 0; is_same && index < layout->count; index++)
        is_same = layout->fields[index].name == type->parts[index].name;
    return is_same;
}

static const Family *family_of_object(TypeProfiler *profiler, const Object *object)
{
    return family_of(profiler, object->shape->type_id ?: type_id_of_object(profiler, (Object *)object));
}

// Whether a type that is no union stands for such a value.
static bool stands_for(TypeProfiler *profiler, const Type *type, Value value)
{
    if (!value_is_object(value))
        return type == family_of(profiler, field_kind_of(value))->type;
    const Object *object = value_as_object(value);
    const Family *family = family_of_object(profiler, object);
    if (family->type)
        return type == family->type;
    if (family->kind != TYPE_OBJECT)
        return type->kind == family->kind && type->class == family->class;
    return type->kind == TYPE_RECORD || (type->kind == TYPE_OBJECT && has_layout(profiler, type, object));
}

// The type at the first step of the way, or NULL.
static const Type *type_at(TypeProfiler *profiler, const Type *type, const Object *object, Way way)
{
    if (type->kind == TYPE_ARRAY && type->part_count)
        return way.index < type->part_count ? type->parts[way.index].type : NULL;
    if (type->kind != TYPE_OBJECT)
        return type->element;
    const char *name =
        key_name(profiler, way.is_slot ? shape_key_at(object->shape, way.index) : key_from_index(way.index));
    const TypePart *field = name ? type_find_field(type, name) : NULL;
    return field ? field->type : NULL;
}

// A way in progress. `outer` has the types of the objects that it has passed.
typedef struct {
    TypeProfiler *profiler;
    bool is_all;
    const Type *outer[LONGEST_WAY];
    size_t steps;
} Walk;

static const Type *resolve_recursion(const Walk *walk, const Type *type)
{
    for (size_t step = walk->steps; type->kind == TYPE_RECURSIVE && step-- > 0;) {
        if (walk->outer[step]->kind == TYPE_OBJECT && type_has_same_keys(walk->outer[step], type))
            return walk->outer[step];
    }
    return type;
}

static bool has_kind_of(const Walk *walk, const Type *type, Value value)
{
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (stands_for(walk->profiler, resolve_recursion(walk, type_member(type, index)), value))
            return true;
    }
    return false;
}

static bool covers(Walk *walk, const Type *type, const Object *object, Way way)
{
    TypeProfiler *profiler = walk->profiler;
    Value value = way_value(object, way);
    if (value == VALUE_EMPTY || (walk->is_all && way.has_others) || walk->steps == LONGEST_WAY ||
        (value_is_cell(value) && ((const Cell *)value_as_cell(value))->kind < CELL_STRING))
        return false;
    bool is_instance = family_of_object(profiler, object)->type;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = resolve_recursion(walk, type_member(type, index));
        if (!is_instance && !stands_for(profiler, member, value_from_cell(object)))
            continue;
        const Type *inner = type_at(profiler, member, object, way);
        walk->outer[walk->steps++] = member;
        if (value_is_rare(value))
            return covers(walk, inner, value_as_object(value), rare_way(profiler, value_as_object(value)));
        if (has_kind_of(walk, inner, value))
            return true;
        walk->steps--;
    }
    return false;
}

bool way_is_covered(TypeProfiler *profiler, const Type *type, const Object *object, Way way, bool is_all)
{
    return covers(&(Walk){profiler, is_all}, type, object, way);
}

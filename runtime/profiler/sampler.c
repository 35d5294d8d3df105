// sampler.c: the Type of one value, to a bounded depth and width.
//
// It reads slots and elements directly, so no getter and no proxy trap can notice.
#include "runtime/profiler/sampler.h"

#include "runtime/interpreter/modules/module_record.h"
#include "runtime/object/array.h"
#include "runtime/profiler/layout.h"

enum {
    RECORD_KEY_COUNT = 20,     // With so many keys and one kind of value, an object is a map.
    BARE_RECORD_KEY_COUNT = 4, // The same without a prototype, or with only indices for keys.
    NESTED_TWIN_LIMIT = 4,
};

// A plain object whose fields are being sampled. Inside it, an object with the same keys is a recursive reference,
// and adds its own fields to this one's.
typedef struct OpenObject {
    struct OpenObject *outer;
    uint32_t type_id;
    Object *twins[NESTED_TWIN_LIMIT];
    uint32_t twin_count;
} OpenObject;

static const Type *name_function(TypeProfiler *profiler, Value function)
{
    if (value_is_function(function))
        return type_of_code(profiler, value_as_function(function)->code);
    bool is_native = value_has_kind(function, CELL_NATIVE_FUNCTION);
    return type_of_builtin(profiler, is_native ? ((NativeFunction *)value_as_cell(function))->builtin : NULL);
}

static const Type *describe_field(Sampler *sampler, const LayoutField *field, const Object *object)
{
    Value value = layout_field_value(field, object);
    if (value_has_kind(value, CELL_RECORD)) { // An export: see module_namespace_bindings.
        const ImportBinding *binding = value_as_cell(value);
        value = value_or_undefined(binding->context->slots[binding->slot]);
    }
    if (!field->is_accessor)
        return describe(sampler, value);
    const Accessor *accessor = value_as_cell(value);
    Type type = {.kind = TYPE_ACCESSOR};
    type.getter = value_is_callable(accessor->getter) ? name_function(sampler->profiler, accessor->getter) : NULL;
    type.setter = value_is_callable(accessor->setter) ? name_function(sampler->profiler, accessor->setter) : NULL;
    return intern(sampler, type);
}

// `head` with the layout's fields, which have no types if `object` is NULL. Only an object keeps their order.
static const Type *describe_fields(Sampler *sampler, Type head, const Layout *layout, const Object *object)
{
    enum { FEW = 32 };
    TypePart few[FEW];
    CLEANUP(memory_release) TypePart *many = layout->count > FEW ? NEW_ARRAY(TypePart, layout->count) : NULL;
    TypePart *parts = many ?: few;
    for (uint32_t index = 0; index < layout->count; index++) {
        const LayoutField *field = &layout->fields[index];
        parts[index] = (TypePart){field->name, object ? describe_field(sampler, field, object) : NULL,
                                  head.kind == TYPE_OBJECT ? field->position : index};
    }
    head.parts = parts;
    head.part_count = layout->count;
    head.truncated = layout->truncated;
    return intern(sampler, head);
}

static const Layout *layout_for(Sampler *sampler, const Object *object, PropertyChoice choice)
{
    return layout_of(sampler->profiler, object->shape, object, choice, sampler_field_limit(sampler, object));
}

static bool is_used_as_map(const Sampler *sampler, const Object *object, const Layout *layout)
{
    size_t least_count = object->shape->prototype ? RECORD_KEY_COUNT : BARE_RECORD_KEY_COUNT;
    bool has_only_indices = !layout->has_names && (layout->count || layout->truncated);
    if (!has_only_indices && layout->count < least_count)
        return false;
    uint32_t categories = 0;
    for (const LayoutField *field = layout->fields; field < layout->fields + layout->count; field++)
        categories |= field->is_accessor ? 1U << CATEGORY_FUNCTION : category_bit(layout_field_value(field, object));
    bool has_functions = categories & 1U << CATEGORY_FUNCTION;
    bool is_uniform = !(categories & (categories - 1));
    if (sampler->for_declarations && (!sampler->open || has_functions))
        return false;
    if (has_only_indices)
        return is_uniform || layout->count >= BARE_RECORD_KEY_COUNT;
    return !has_functions && (is_uniform || shape_slot_count(object->shape) > SHARED_SHAPE_MAX_SLOTS);
}

static const Type *describe_record(Sampler *sampler, const Layout *layout, const Object *object)
{
    Items values = {.truncated = layout->truncated};
    if (layout->truncated)
        add_rare_item(sampler, &values, object);
    for (const LayoutField *field = layout->fields; field < layout->fields + layout->count; field++) {
        if (!field->is_accessor)
            add_item(sampler, &values, layout_field_value(field, object));
    }
    return intern(sampler, (Type){.kind = TYPE_RECORD, .element = values.type, .truncated = values.truncated});
}

// An open object with the same keys, or NULL.
static OpenObject *find_twin(const Sampler *sampler, const Object *object)
{
    uint32_t type_id = object->shape->type_id;
    if (type_id <= TYPE_ID_PLAIN || !shape_slot_count(object->shape) || object_element_capacity(object))
        return NULL;
    OpenObject *open = sampler->open;
    while (open && open->type_id != type_id)
        open = open->outer;
    return open;
}

static const Type *describe_twin(Sampler *sampler, OpenObject *open, Object *object)
{
    if (open->twin_count < NESTED_TWIN_LIMIT)
        open->twins[open->twin_count++] = object;
    else if (object->cell.flags & OBJECT_RARE)
        open->twins[NESTED_TWIN_LIMIT - 1] = object;
    CLEANUP(layout_release) const Layout *layout = layout_for(sampler, object, PROPERTIES_ENUMERABLE);
    return describe_fields(sampler, (Type){.kind = TYPE_RECURSIVE}, layout, NULL);
}

static const Type *describe_plain(Sampler *sampler, Object *object)
{
    const Object *bindings = module_namespace_bindings(object);
    if (bindings) {
        CLEANUP(layout_release) const Layout *exports = layout_for(sampler, bindings, PROPERTIES_ENUMERABLE);
        return describe_fields(sampler, (Type){.kind = TYPE_OBJECT}, exports, bindings);
    }
    if (object_class(object)->own_keys || object_class(object)->get_own_property)
        return intern(sampler, (Type){.kind = TYPE_OBJECT, .truncated = true});
    CLEANUP(layout_release) const Layout *layout = layout_for(sampler, object, PROPERTIES_ENUMERABLE);
    if (is_used_as_map(sampler, object, layout))
        return describe_record(sampler, layout, object);
    sampler->unfinished |= !layout->count;
    OpenObject open = {sampler->open, object_element_capacity(object) ? 0 : object->shape->type_id};
    sampler->open = &open;
    const Type *type = describe_fields(sampler, (Type){.kind = TYPE_OBJECT}, layout, object);
    for (uint32_t index = 0; index < open.twin_count; index++) {
        const Object *twin = open.twins[index];
        CLEANUP(layout_release) const Layout *twin_layout = layout_for(sampler, twin, PROPERTIES_ENUMERABLE);
        type = type_join(&sampler->profiler->table, type,
                         describe_fields(sampler, (Type){.kind = TYPE_OBJECT}, twin_layout, twin));
    }
    sampler->open = open.outer;
    return type;
}

// A plain function counts as a class once it has made an instance, or its prototype has members.
static bool acts_as_class(const TypeProfiler *profiler, const Function *function)
{
    if (function->instance_shape)
        return true;
    Value prototype = object_peek_own(&function->object, profiler->prototype_key);
    if (!function->code->is_constructor || prototype == VALUE_EMPTY || !value_is_object(prototype))
        return false;
    const Object *object = value_as_object(prototype);
    return shape_slot_count(object->shape) > (object_peek_own(object, profiler->constructor_key) != VALUE_EMPTY);
}

static const Type *describe_function(Sampler *sampler, Object *object)
{
    TypeProfiler *profiler = sampler->profiler;
    const Function *function = object->cell.kind == CELL_FUNCTION ? (const Function *)object : NULL;
    if (function &&
        (function->code->is_class_constructor || (sampler->for_declarations && acts_as_class(profiler, function))))
        return intern(sampler, (Type){.kind = TYPE_CONSTRUCTOR, .class = class_of_constructor(profiler, object)});
    const Type *type = name_function(profiler, value_from_cell(object));
    if (!function || !sampler->for_declarations || sampler->depth <= 0 || sampler->budget <= 0 ||
        shape_has(object->shape, SHAPE_LAZY_FUNCTION))
        return type;
    CLEANUP(layout_release) const Layout *layout = layout_for(sampler, object, PROPERTIES_OF_FUNCTION);
    OpenObject open = {sampler->open};
    int depth = sampler->depth;
    sampler->open = &open;
    sampler->budget--;
    // A function often has itself among its properties.
    sampler->depth = MINIMUM(depth - 1, open.outer ? 1 : 3);
    type = describe_fields(sampler, *type, layout, object);
    sampler->depth = depth;
    sampler->open = open.outer;
    return type;
}

static const Type *describe_inside(Sampler *sampler, Object *object, TypeKind kind)
{
    switch (kind) {
    case TYPE_ARRAY:
        return describe_array(sampler, (const Array *)object);
    case TYPE_MAP:
    case TYPE_SET:
        return describe_collection(sampler, (const Collection *)object, kind);
    case TYPE_PROMISE:
        return describe_promise(sampler, (const Promise *)object);
    case TYPE_INSTANCE:
        return describe_generic(sampler, object);
    default:
        return describe_plain(sampler, object);
    }
}

const Type *describe(Sampler *sampler, Value value)
{
    TypeProfiler *profiler = sampler->profiler;
    if (!value_is_object(value))
        return family_of(profiler, primitive_of(value) + 1)->type;
    Object *object = value_as_object(value);
    const Family *family = family_of(profiler, type_id_of_object(profiler, object));
    TypeKind kind = family->kind;
    TypeClass *class = family->class;
    if (family->type)
        return family->type;
    if (kind == TYPE_FUNCTION)
        return describe_function(sampler, object);
    OpenObject *twin = find_twin(sampler, object);
    if (twin)
        return describe_twin(sampler, twin, object);
    if (!sampler_may_enter(sampler, object))
        return intern(sampler, (Type){.kind = kind, .class = class, .truncated = true});
    sampler->budget--;
    sampler->depth--;
    const Type *type = describe_inside(sampler, object, kind);
    sampler->depth++;
    return type;
}

const Type *sample_value(TypeProfiler *profiler, Value value, bool *unfinished)
{
    Sampler sampler = value_sampler(profiler);
    const Type *type = describe(&sampler, value);
    if (unfinished)
        *unfinished |= sampler.unfinished;
    return type;
}

const Type *sample_exports(TypeProfiler *profiler, Value exports)
{
    Sampler sampler = declaration_sampler(profiler, 5);
    return describe(&sampler, exports);
}

static void add_members(Sampler *sampler, const Type **members, const Object *object, PropertyChoice choice)
{
    CLEANUP(layout_release) const Layout *layout = layout_for(sampler, object, choice);
    OpenObject open = {0};
    sampler->open = &open;
    const Type *fields = describe_fields(sampler, (Type){.kind = TYPE_OBJECT}, layout, object);
    sampler->open = NULL;
    if (fields->part_count)
        *members = type_join_fields(&sampler->profiler->table, *members, fields);
}

void sample_instance_fields(TypeProfiler *profiler, TypeClass *class, Object *instance)
{
    // As after `Dog.prototype = Object.create(Animal.prototype)`: its methods are no fields of an Animal.
    if (shape_has(instance->shape, SHAPE_OF_PROTOTYPE) ||
        (class->fields && class->fields->part_count >= CLASS_FIELD_LIMIT))
        return;
    Sampler sampler = instance_sampler(profiler);
    add_members(&sampler, &class->fields, instance, PROPERTIES_OF_INSTANCE);
}

void sample_class_members(TypeProfiler *profiler, TypeClass *class, Object *constructor)
{
    Sampler sampler = declaration_sampler(profiler, 3);
    add_members(&sampler, &class->statics, constructor, PROPERTIES_OF_FUNCTION);
    Value prototype = object_peek_own(constructor, profiler->prototype_key);
    const Object *holder = prototype != VALUE_EMPTY && value_is_object(prototype) ? value_as_object(prototype) : NULL;
    for (int step = 0; holder && step < TYPE_CLASS_DEPTH_LIMIT; step++) {
        add_members(&sampler, &class->members, holder, PROPERTIES_OF_PROTOTYPE);
        // What it inherits from an object that belongs to no class would otherwise be listed nowhere.
        holder = base_that_made(profiler, holder) ? NULL : holder->shape->prototype;
        holder = holder && object_peek_own(holder, profiler->constructor_key) == VALUE_EMPTY ? holder : NULL;
    }
}

const Type *sample_shape_keys(TypeProfiler *profiler, const Shape *shape)
{
    enum { KEY_LIMIT = 24 };
    CLEANUP(layout_release) const Layout *layout = layout_of(profiler, shape, NULL, PROPERTIES_OF_SHAPE, KEY_LIMIT);
    return describe_fields(&(Sampler){profiler}, (Type){.kind = TYPE_OBJECT}, layout, NULL);
}

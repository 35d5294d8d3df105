#include "clients/typings/inference/fit.h"

#include "clients/typings/evidence/builtin_members.h"
#include "clients/typings/evidence/class_origin.h"
#include "clients/typings/evidence/evidence.h"
#include "runtime/types/type_text.h"

enum { REASON_TEXT_LIMIT = 60 };

static bool fits(Inference *inference, const Form *form, const Type *type)
{
    return !fit_find_misfits(inference, form, type);
}

// What an object had under a field's name, that the field's form must allow.
static const Type *seen_in_field(Inference *inference, const Structure *structure, const Field *field,
                                 const Type *object)
{
    TypeTable *table = inference_types(inference);
    const TypePart *part = type_find_field(object, field->name);
    // A key that only a comment spells may be among those of the index signature.
    const Type *seen = part ? part->type : (type_is_open(object) ? NULL : type_of_kind(table, TYPE_UNDEFINED));
    return type_without(table, seen, field_is_optional(structure, field) ? KIND_BIT(TYPE_UNDEFINED) : 0);
}

static const Field *misfit_field(Inference *inference, const Structure *structure, const Type *object)
{
    VECTOR_FOR_EACH (field, &structure->fields) {
        if (!fits(inference, (*field)->form, seen_in_field(inference, structure, *field, object)))
            return *field;
    }
    return NULL;
}

// As an array or a string is a `{ length: number }`.
static bool fits_by_builtin_members(const Form *form, TypeKind kind)
{
    static const char *const classes[TYPE_KIND_COUNT] = {
        [TYPE_STRING] = "String", [TYPE_NUMBER] = "Number", [TYPE_BOOLEAN] = "Boolean", [TYPE_ARRAY] = "Array",
        [TYPE_MAP] = "Map",       [TYPE_SET] = "Set",       [TYPE_PROMISE] = "Promise"};
    VECTOR_FOR_EACH (structure, &form->structures) {
        size_t found = 0;
        size_t missing = 0;
        VECTOR_FOR_EACH (field, &(*structure)->fields) {
            bool has_it = classes[kind] && builtin_has_member(classes[kind], (*field)->name, false);
            found += has_it;
            missing += !has_it && !field_is_optional(*structure, *field);
        }
        if (!missing && (found || !(*structure)->fields.count))
            return true;
    }
    return false;
}

static bool fits_object(Inference *inference, const Form *form, const Type *object)
{
    VECTOR_FOR_EACH (structure, &form->structures) {
        if (!misfit_field(inference, *structure, object))
            return true;
    }
    bool is_map = form->elements[BOX_RECORD];
    for (uint32_t index = 0; is_map && index < object->part_count; index++)
        is_map = fits(inference, form->elements[BOX_RECORD], object->parts[index].type);
    return is_map && fits(inference, form->elements[BOX_RECORD], object->element);
}

static bool fits_container(Inference *inference, const Form *form, const Type *container)
{
    Box box = box_of_kind(container->kind);
    if (!form->elements[box])
        return false;
    for (uint32_t index = 0; box == BOX_ARRAY && index < MINIMUM(form->tuple.count, container->part_count); index++) {
        if (!fits(inference, form->tuple.items[index], container->parts[index].type))
            return false;
    }
    return fits(inference, form->elements[box], container->element) &&
           (box != BOX_MAP || fits(inference, form->key, container->key));
}

static bool has_method(const TypeClass *class, const char *name)
{
    while (class && !(class->members && type_find_field(class->members, name)))
        class = class->base;
    return class;
}

// TypeScript goes by members. So must this, since a prototype that is an object literal does not name its class.
static bool has_methods_of(const TypeClass *class, const TypeClass *other)
{
    for (uint32_t index = 0; other->members && index < other->members->part_count; index++) {
        if (!has_method(class, other->members->parts[index].name))
            return false;
    }
    return other->members;
}

static bool is_one_of(const Classes *classes, TypeClass *class)
{
    VECTOR_FOR_EACH (base, classes) {
        if (type_class_common_base(*base, class) == *base || has_methods_of(class, *base))
            return true;
    }
    return false;
}

static bool fits_word(Inference *inference, const Word *word, const Type *member)
{
    if (word->kinds != KIND_BIT(TYPE_INSTANCE))
        return word->kinds & KIND_BIT(member->kind);
    for (const TypeClass *class = member->kind == TYPE_INSTANCE ? member->class : NULL; class; class = class->base) {
        Origin origin = class_origin(inference, class);
        if (strcmp(origin.kind == ORIGIN_GLOBAL ? origin.name : class->name, word->text) == 0)
            return true;
    }
    return false;
}

// A subclass of Array, Map, Set or Promise is one, though its contents are not sampled.
static bool fits_instance(const Form *form, TypeClass *class)
{
    static const char *const containers[BOX_COUNT] = {"", "Array", "Map", "Set", "Promise"};
    const TypeClass *root = class_root(class);
    for (Box box = BOX_ARRAY; box < BOX_COUNT; box++) {
        if (form->elements[box] && strcmp(root->name, containers[box]) == 0)
            return true;
    }
    return form->structures.count || form->elements[BOX_RECORD] || is_one_of(&form->instances, class);
}

// What was not sampled is given the benefit of the doubt.
static bool fits_member(Inference *inference, const Form *form, const Type *member)
{
    VECTOR_FOR_EACH (word, &form->words) {
        if (fits_word(inference, word, member))
            return true;
    }
    if (KIND_BIT(member->kind) & NULLISH_KINDS)
        return form->kinds & KIND_BIT(member->kind);
    if (member->kind != TYPE_OBJECT && fits_by_builtin_members(form, member->kind))
        return true;
    if (KIND_BIT(member->kind) & PRIMITIVE_KINDS)
        return form->kinds & KIND_BIT(member->kind) || (form->allows_primitives && !form->structures.count);
    if (member->kind == TYPE_ACCESSOR || (form->kinds & KIND_BIT(TYPE_OBJECT) && !form->structures.count))
        return true;
    switch (member->kind) {
    case TYPE_OBJECT:
        return fits_object(inference, form, member);
    case TYPE_INSTANCE:
        return fits_instance(form, member->class);
    case TYPE_FUNCTION:
    case TYPE_CONSTRUCTOR:
        // A function's properties are not sampled, so it may be any structure.
        return form->signature || form->constructors.count || form->kinds & KIND_BIT(TYPE_FUNCTION) ||
               form->structures.count;
    case TYPE_RECURSIVE:
        return form->structures.count || form->elements[BOX_RECORD];
    default:
        return fits_container(inference, form, member) || (member->kind == TYPE_RECORD && form->structures.count);
    }
}

const Type *fit_find_misfits(Inference *inference, const Form *form, const Type *type)
{
    const Type *misfits = NULL;
    for (uint32_t index = 0; !form_is_unknown(form) && index < type_member_count(type); index++) {
        if (!fits_member(inference, form, type_member(type, index)))
            misfits = type_join(inference_types(inference), misfits, type_member(type, index));
    }
    return misfits;
}

// The part of a container that does not fit, with its form.
static const Type *misfit_item(Inference *inference, const Form **form, const Type *container)
{
    Box box = box_of_kind(container->kind);
    *form = box == BOX_COUNT ? NULL : (*form)->elements[box];
    return *form ? fit_find_misfits(inference, *form, container->element) : NULL;
}

void fit_append_reason(Buffer *out, Inference *inference, const Form *form, const Type *misfits)
{
    CLEANUP(buffer_free) Buffer path = {0};
    while (misfits) {
        const Type *member = type_member(misfits, 0);
        const Structure *structure =
            member->kind == TYPE_OBJECT && form->structures.count == 1 ? form->structures.items[0] : NULL;
        const Field *field = structure ? misfit_field(inference, structure, member) : NULL;
        if (field) {
            buffer_append_string(&path, path.size ? "." : "");
            type_text_append_key(&path, field->name);
            form = field->form;
            misfits = fit_find_misfits(inference, form, seen_in_field(inference, structure, field, member));
            misfits = type_find_field(member, field->name) ? misfits : NULL;
            continue;
        }
        const Type *item = misfit_item(inference, &form, member);
        if (!item)
            break;
        buffer_append_string(&path, path.size ? "[]" : "");
        misfits = item;
    }
    if (!path.size)
        return;
    buffer_format(out, " (%s was %s", buffer_string(&path), misfits ? "" : "missing");
    if (misfits)
        type_text_append(out, inference->project->profile, misfits, REASON_TEXT_LIMIT);
    buffer_append_string(out, ")");
}

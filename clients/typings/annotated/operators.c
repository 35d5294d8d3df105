// operators.c: `keyof`, indexed and mapped types, and the utility types that TypeScript builds from them.
#include "clients/typings/annotated/stated.h"

#define KEY_KINDS (KIND_BIT(TYPE_STRING) | KIND_BIT(TYPE_NUMBER) | KIND_BIT(TYPE_SYMBOL))

// Whether `literals` has all that it may be.
static bool is_listed(const Stated *keys)
{
    return !keys->allows_anything && !keys->whole_kinds && !keys->objects.count;
}

static bool lists(const Stated *keys, const char *key)
{
    VECTOR_FOR_EACH (literal, &keys->literals) {
        if (*literal == key)
            return true;
    }
    return false;
}

static const StatedObject *only_object(const Stated *stated)
{
    return !stated->allows_anything && !stated->kinds && stated->objects.count == 1 ? stated->objects.items[0] : NULL;
}

const Stated *stated_keys(Resolver *resolver, const Stated *stated)
{
    const StatedObject *object = only_object(stated);
    // An empty interface is there for other files to add to.
    if (!object || stated->is_bound || object->has_more_keys || !object->fields.count)
        return stated_as_bound(resolver, stated_of_kinds(resolver, KEY_KINDS));
    Stated *keys = stated_copy(resolver, &(Stated){KIND_BIT(TYPE_STRING)});
    VECTOR_FOR_EACH (field, &object->fields) {
        LIST_PUSH(RESOLVER_ARENA(resolver), &keys->literals, field->key);
        keys->kinds |= *field->key >= '0' && *field->key <= '9' ? KIND_BIT(TYPE_NUMBER) : 0;
    }
    return keys;
}

static const Stated *under_whole_kinds(Resolver *resolver, const StatedObject *object, uint32_t kinds)
{
    if (kinds == KIND_BIT(TYPE_NUMBER) && object->containers & KIND_BIT(TYPE_ARRAY))
        return stated_at_index(resolver, object, UINT32_MAX);
    LazyType *indexed = kinds == KIND_BIT(TYPE_NUMBER) && object->by_number ? object->by_number : object->by_string;
    return indexed && !object->fields.count ? lazy_force(resolver, indexed) : NULL;
}

const Stated *stated_indexed(Resolver *resolver, const Stated *owner, const Stated *keys)
{
    if (owner->is_any && !owner->is_unresolved)
        return &stated_any;
    if (owner->allows_anything || keys->allows_anything || owner->kinds & ~NULLISH_KINDS || !owner->objects.count ||
        !keys->kinds)
        return &stated_unresolved;
    Stated *all = stated_copy(resolver, &(Stated){.is_bound = owner->is_bound || keys->is_bound});
    VECTOR_FOR_EACH (object, &owner->objects) {
        if (keys->whole_kinds)
            stated_add(resolver, all, under_whole_kinds(resolver, *object, keys->whole_kinds) ?: &stated_unresolved);
        VECTOR_FOR_EACH (key, &keys->literals)
            stated_add(resolver, all, stated_under_key(resolver, *object, *key) ?: &stated_unresolved);
    }
    return all;
}

// How a mapped type, or Record, finds the type under a key.
typedef struct {
    LazyType *value;
    const Name *variable; // That `value` has for the key, or NULL.
    bool is_optional;
} Mapping;

static LazyType *map_key(Resolver *resolver, Mapping mapping, const Stated *key)
{
    if (!mapping.variable)
        return mapping.value;
    return lazy_type(resolver, scope_with(resolver, mapping.value->scope, mapping.variable, lazy_of(resolver, key)),
                     mapping.value->node);
}

static void map_field(Resolver *resolver, StatedObject *into, Mapping mapping, const char *key, bool is_optional)
{
    if (!stated_field(into, key))
        LIST_PUSH(RESOLVER_ARENA(resolver), &into->fields,
                  (StatedField){key, map_key(resolver, mapping, stated_literal(resolver, TYPE_STRING, key)),
                                is_optional || mapping.is_optional});
}

static const Stated *map_keys(Resolver *resolver, const Stated *keys, Mapping mapping)
{
    StatedObject object = {.has_more_keys = keys->is_bound || !is_listed(keys)};
    bool is_exact = !keys->is_bound && !keys->allows_anything;
    // Of a bound, any key may be absent, and an object may then have that key for another purpose.
    for (size_t index = 0; is_exact && index < keys->literals.count; index++)
        map_field(resolver, &object, mapping, keys->literals.items[index], false);
    LazyType *indexed = is_exact && keys->whole_kinds ? map_key(resolver, mapping, keys) : NULL;
    if (indexed && mapping.is_optional)
        indexed = lazy_of(resolver, stated_or_undefined(resolver, lazy_force(resolver, indexed), true));
    object.by_string = keys->whole_kinds & KIND_BIT(TYPE_STRING) ? indexed : NULL;
    object.by_number = keys->whole_kinds & KIND_BIT(TYPE_NUMBER) ? indexed : NULL;
    object.refuses_primitives = object.by_string != NULL;
    Stated *stated = stated_copy(resolver, stated_of_object(resolver, &object));
    stated->is_unresolved = keys->is_unresolved;
    stated->is_bound = !is_exact;
    return stated;
}

typedef StatedObject ObjectChange(Resolver *resolver, const StatedObject *object, const void *context);

// Changes each object of a union. Primitives stay as they are.
static const Stated *change_objects(Resolver *resolver, const Stated *stated, ObjectChange *change, const void *context)
{
    Stated *changed = stated_copy(resolver, stated);
    changed->is_any = false;
    memset(&changed->objects, 0, sizeof changed->objects);
    VECTOR_FOR_EACH (object, &stated->objects) {
        if ((*object)->is_builtin)
            return &stated_unresolved;
        StatedObject made = change(resolver, *object, context);
        LIST_PUSH(RESOLVER_ARENA(resolver), &changed->objects,
                  arena_copy(RESOLVER_ARENA(resolver), &made, sizeof made));
    }
    return changed;
}

static StatedObject map_own_keys(Resolver *resolver, const StatedObject *object, const void *mapping)
{
    StatedObject mapped = {.has_more_keys = object->has_more_keys};
    // A class's private members are among its fields here, but not among its keys.
    for (size_t index = 0; !object->class_name && index < object->fields.count; index++) {
        const StatedField *field = &object->fields.items[index];
        map_field(resolver, &mapped, *(const Mapping *)mapping, field->key, field->is_optional);
    }
    return mapped;
}

const Stated *stated_mapped(Resolver *resolver, TypeScope scope, const TypeNode *mapped)
{
    Mapping mapping = {lazy_type(resolver, scope, mapped->type), mapped->name, mapped->is_optional};
    if (mapped->items.count) // Its keys are renamed.
        return &stated_unresolved;
    if (mapped->key->kind == TYPE_NODE_KEYOF)
        return change_objects(resolver, stated_resolve(resolver, scope, mapped->key->type), map_own_keys, &mapping);
    // Keys that a type parameter gives may keep their `?`, as those of Pick do.
    mapping.is_optional |= scope.substitutions != NULL;
    return map_keys(resolver, stated_resolve(resolver, scope, mapped->key), mapping);
}

typedef struct {
    enum { KEEP_MARKS, ALL_OPTIONAL, ALL_REQUIRED } marks;
    const Stated *keys; // Or NULL for all.
    bool omits_keys;
} Selection;

static StatedObject select_fields(Resolver *resolver, const StatedObject *object, const void *context)
{
    const Selection *selection = context;
    StatedObject selected = {.has_more_keys = object->has_more_keys};
    if (!selection->keys && object->by_string)
        selected.by_string = lazy_of(resolver, stated_or_undefined(resolver, lazy_force(resolver, object->by_string),
                                                                   selection->marks == ALL_OPTIONAL));
    VECTOR_FOR_EACH (field, &object->fields) {
        if (selection->keys && lists(selection->keys, field->key) == selection->omits_keys)
            continue;
        StatedField kept = *field;
        kept.is_optional = selection->marks == KEEP_MARKS ? field->is_optional : selection->marks == ALL_OPTIONAL;
        // A class's private members are dropped, and so is every named key when an index signature is there to omit.
        kept.is_optional |= (object->class_name && (!selection->keys || selection->omits_keys)) ||
                            (object->by_string && selection->omits_keys);
        LIST_PUSH(RESOLVER_ARENA(resolver), &selected.fields, kept);
    }
    return selected;
}

static const Stated *pick(Resolver *resolver, const Stated *owner, const Stated *keys, bool omits_keys)
{
    if (!only_object(owner) || !is_listed(keys) || (keys->is_bound && !omits_keys))
        return &stated_unresolved;
    const Stated *picked = change_objects(resolver, owner, select_fields, &(Selection){KEEP_MARKS, keys, omits_keys});
    return keys->is_bound ? stated_as_bound(resolver, picked) : picked;
}

static const Stated *exclude(Resolver *resolver, const Stated *all, const Stated *unwanted)
{
    if (all->allows_anything || unwanted->is_bound || unwanted->allows_anything)
        return stated_as_bound(resolver, all);
    Stated *rest = stated_copy(resolver, all);
    rest->kinds &= ~unwanted->whole_kinds;
    rest->whole_kinds &= ~unwanted->whole_kinds;
    rest->is_bound |= unwanted->objects.count || (unwanted->whole_kinds & ~NULLISH_KINDS && all->literals.count);
    memset(&rest->literals, 0, sizeof rest->literals);
    VECTOR_FOR_EACH (literal, &all->literals) {
        if (!lists(unwanted, *literal))
            LIST_PUSH(RESOLVER_ARENA(resolver), &rest->literals, *literal);
    }
    return rest;
}

static const Stated *result_of(Resolver *resolver, const Stated *function)
{
    const StatedObject *object = only_object(function);
    if (!object || object->signatures.count != 1)
        return &stated_unresolved;
    LazyType signature = object->signatures.items[0];
    TypeScope scope = scope_with_constraints(resolver, signature.scope, signature.node);
    return stated_as_bound(resolver, stated_resolve(resolver, scope, signature.node->type));
}

static bool is(const char *name, const char *other)
{
    return strcmp(name, other) == 0;
}

const Stated *stated_utility(Resolver *resolver, const char *name, LazyType *const *arguments)
{
    if (!arguments[0])
        return NULL;
    const Stated *first = lazy_force(resolver, arguments[0]);
    if (is(name, "Record"))
        return map_keys(resolver, first, (Mapping){arguments[1]});
    if (is(name, "Partial") || is(name, "Required"))
        return change_objects(resolver, first, select_fields, &(Selection){*name == 'P' ? ALL_OPTIONAL : ALL_REQUIRED});
    if (is(name, "Readonly") && only_object(first) && !only_object(first)->is_builtin)
        return change_objects(resolver, first, select_fields, &(Selection){KEEP_MARKS});
    if (is(name, "Readonly") || is(name, "NoInfer"))
        return first;
    if (is(name, "Pick") || is(name, "Omit"))
        return pick(resolver, first, lazy_force(resolver, arguments[1]), *name == 'O');
    if (is(name, "Exclude"))
        return exclude(resolver, first, lazy_force(resolver, arguments[1]));
    if (is(name, "Extract"))
        return stated_as_bound(resolver, first->allows_anything ? lazy_force(resolver, arguments[1]) : first);
    if (is(name, "NonNullable") && first->allows_anything && !first->is_any && !first->is_unresolved)
        return stated_as_bound(resolver, stated_of_object(resolver, &(StatedObject){.has_more_keys = true}));
    if (is(name, "NonNullable"))
        return exclude(resolver, first, stated_of_kinds(resolver, NULLISH_KINDS));
    if (is(name, "Awaited"))
        return stated_awaited(resolver, first);
    if (is(name, "ReturnType"))
        return result_of(resolver, first);
    if (is(name, "Parameters") || is(name, "ConstructorParameters"))
        return stated_global(resolver, "Array", (LazyType *[2]){lazy_of(resolver, &stated_unresolved)});
    if (is(name, "Uppercase") || is(name, "Lowercase") || is(name, "Capitalize") || is(name, "Uncapitalize"))
        return stated_as_bound(resolver, stated_of_kinds(resolver, KIND_BIT(TYPE_STRING)));
    return NULL;
}

// judge.c: finds what was seen that a type does not allow.
//
// A sampled type is the join of many values, so `{ a: string | number }` may stand for values that each fit another
// member of a union. The judge therefore keeps every member that is of the right sort, and holds each part of the
// sample against the union of what those members say of it.
#include "clients/typings/annotated/claim.h"

#include "clients/typings/evidence/builtin_members.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/source/doc_comment.h"
#include "clients/typings/source/uses.h"
#include "runtime/types/type_text.h"

enum { STEP_LIMIT = 50000 };

typedef struct {
    Checker *checker;
    Resolver *resolver;
    Judgement result;
    bool forgives_missing; // At the top.
    unsigned depth;
    unsigned fields_deep;
    unsigned steps;
    Buffer path;
} Judge;

typedef ARENA_LIST(const StatedObject *) Objects;

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys;
}

// Those of Object.prototype, and brands, which exist for the compiler alone.
static bool is_taken_for_granted(const char *key)
{
    static const char *const inherited[] = {"constructor",    "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable",
                                            "toLocaleString", "toString",       "valueOf",       NULL};
    return is_among(key, inherited) || strncmp(key, "__", 2) == 0 || strcmp(key, "_brand") == 0;
}

static const char *builtin_class_of(TypeKind kind)
{
    static const char *const classes[TYPE_KIND_COUNT] = {
        [TYPE_STRING] = "String", [TYPE_NUMBER] = "Number", [TYPE_BOOLEAN] = "Boolean", [TYPE_ARRAY] = "Array",
        [TYPE_MAP] = "Map",       [TYPE_SET] = "Set",       [TYPE_PROMISE] = "Promise"};
    return classes[kind] ?: "";
}

static bool may_list(const Type *object, const char *key)
{
    return object && (type_is_open(object) || type_find_field(object, key));
}

// An instance that was only ever inside another value has no sample, so the source is asked too.
static bool is_written_in(const Judge *judge, const TypeClass *class, const char *key)
{
    Callee constructor = project_callee(judge->checker->project, class->place);
    // A plain function may make objects of many kinds, and give each its own prototype.
    if (!constructor.source || !constructor.source->class_node)
        return true;
    const Name *name = source_name(constructor.module->source, key);
    VECTOR_FOR_EACH (field, &constructor.source->fields) {
        if (field->name == name)
            return true;
    }
    NODE_LIST_FOR_EACH (parameter, constructor.source->tree->parameters) {
        if (node_is_named(parameter_target(parameter), key)) // It may be a parameter property.
            return true;
    }
    return false;
}

static bool instance_may_have(const Judge *judge, const TypeClass *class, const char *key)
{
    static const char *const fully_known[] = {"Date", "RegExp", "Map", "Set", "WeakMap", "WeakSet", "Promise", NULL};
    for (; class; class = class->base) {
        bool is_known = class->place.script
                            ? module_is_recorded(project_module_at(judge->checker->project, class->place))
                            : is_among(class->name, fully_known);
        if (!is_known || may_list(class->fields, key) || may_list(class->members, key) ||
            (class->place.script ? is_written_in(judge, class, key) : builtin_has_member(class->name, key, false)))
            return true;
    }
    return false;
}

static bool may_have(const Judge *judge, const Type *member, const StatedField *field)
{
    static const char *const of_matches[] = {"index", "input", "groups", "indices", "raw", NULL};
    const char *key = field->key;
    unsigned uses = field->is_builtin ? 0 : KEY_HIDDEN | KEY_ASSIGNED;
    switch (member->kind) {
    case TYPE_OBJECT:
    case TYPE_RECURSIVE:
        return may_list(member, key) || *key == '[' || key_is_used(judge->checker, key, KEY_HIDDEN);
    case TYPE_RECORD:
        return true;
    case TYPE_FUNCTION: // Its properties are not sampled.
    case TYPE_CONSTRUCTOR:
        return !field->is_builtin || builtin_has_member("Function", key, false);
    case TYPE_INSTANCE:
        return instance_may_have(judge, member->class, key) || key_is_used(judge->checker, key, uses);
    default:
        break;
    }
    bool is_index = *key >= '0' && *key <= '9';
    if (builtin_has_member(builtin_class_of(member->kind), key, false) ||
        (member->kind == TYPE_ARRAY && (is_index || is_among(key, of_matches))))
        return true;
    if (KIND_BIT(member->kind) & PRIMITIVE_KINDS)
        return member->kind == TYPE_SYMBOL && strcmp(key, "description") == 0;
    return key_is_used(judge->checker, key, uses);
}

// Reading a key that is not there gives undefined, which such a type has warned of.
static bool may_be_undefined(const Judge *judge, const StatedField *field)
{
    const Stated *stated = field->type && field->type->node ? lazy_force(judge->resolver, field->type) : &stated_never;
    return stated->allows_anything || stated->is_void || stated->kinds & KIND_BIT(TYPE_UNDEFINED);
}

static const StatedField *missing_field(const Judge *judge, const StatedObject *object, const Type *member)
{
    bool is_forgiven = judge->forgives_missing && !judge->depth && member->kind == TYPE_OBJECT;
    VECTOR_FOR_EACH (field, &object->fields) {
        if (!field->is_optional && (!is_forgiven || field->is_builtin) && !is_taken_for_granted(field->key) &&
            !may_have(judge, member, field) && (member->kind != TYPE_OBJECT || !may_be_undefined(judge, field)))
            return field;
    }
    return NULL;
}

static bool derives_from(const TypeClass *class, const char *name)
{
    while (class && class->name != name)
        class = class->base;
    return class;
}

// As TypeScript has it, a type whose keys are all optional takes no primitive that has none of them.
static bool shares_a_key(const Judge *judge, const StatedObject *object, const Type *primitive)
{
    VECTOR_FOR_EACH (field, &object->fields) {
        if (is_taken_for_granted(field->key) || may_have(judge, primitive, field))
            return true;
    }
    return !object->fields.count;
}

static bool has_length_of(const StatedObject *tuple, uint32_t length)
{
    bool is_short = length < tuple->items.count && !tuple->items.items[length].is_optional;
    return !is_short && (tuple->has_rest || length <= tuple->items.count);
}

// Whether `member` is of the object's sort, and lacks none of its keys.
static bool admits(const Judge *judge, const StatedObject *object, const Type *member)
{
    uint32_t kind = KIND_BIT(member->kind);
    if (kind & NULLISH_KINDS)
        return false;
    if (object->is_callable)
        return member->kind == TYPE_FUNCTION || member->kind == TYPE_CONSTRUCTOR;
    if (kind & PRIMITIVE_KINDS && (object->refuses_primitives || !shares_a_key(judge, object, member)))
        return false;
    if (kind & object->containers)
        return !object->is_tuple || !member->part_count || has_length_of(object, member->part_count);
    if (member->kind == TYPE_INSTANCE && object->class_name) {
        if (derives_from(member->class, object->class_name))
            return true;
        // Node's own classes are scripts, so a built-in is told by its name.
        bool is_global = !module_is_recorded(project_module_at(judge->checker->project, member->class->place)) &&
                         class_name_is_global(member->class->name);
        if (is_global && object->is_builtin && class_name_is_global(object->class_name))
            return false;
    }
    return !missing_field(judge, object, member);
}

// The sampler joins an inner object that has the same keys into the outer one, whose fields then speak of both.
static bool holds_twin_of(Judge *judge, const Type *type, const Type *object)
{
    if (!type || ++judge->steps > STEP_LIMIT)
        return type;
    if (type->kind == TYPE_RECURSIVE)
        return type_has_same_keys(type, object);
    for (uint32_t index = 0; index < type->part_count; index++) {
        if (holds_twin_of(judge, type->parts[index].type, object))
            return true;
    }
    return holds_twin_of(judge, type->key, object) || holds_twin_of(judge, type->element, object);
}

static void note_reason(Judge *judge, const Type *misfits, const char *missing)
{
    if (judge->result.reason || judge->result.misfits)
        return;
    const char *path = buffer_string(&judge->path);
    judge->result.reason =
        missing ? checker_format(judge->checker, "%s%s%s was missing", path, *path ? "." : "", missing)
                : checker_format(judge->checker, "%s was %s", path, checker_type_text(judge->checker, misfits));
}

static const Type *find_misfits(Judge *judge, const Stated *stated, const Type *seen);

// A part of a sample: a field, an item of a tuple, or what a container holds.
typedef struct {
    enum { PART_FIELD, PART_ITEM, PART_ELEMENT, PART_KEY, PART_INDEXED } kind;
    const Type *type;
    const char *key;
    uint32_t index;
} Part;

static const Stated *stated_for_part(Resolver *resolver, const StatedObject *object, TypeKind kind, Part part)
{
    if (part.kind == PART_FIELD)
        return stated_under_key(resolver, object, part.key);
    if (part.kind == PART_INDEXED)
        return object->by_string && !object->fields.count ? lazy_force(resolver, object->by_string) : NULL;
    if (!(object->containers & KIND_BIT(kind)))
        return NULL;
    if (kind == TYPE_ARRAY)
        return stated_at_index(resolver, object, part.kind == PART_ITEM ? part.index : UINT32_MAX);
    return lazy_force(resolver, part.kind == PART_KEY ? object->key : object->element);
}

static void append_step(Buffer *path, TypeKind kind, Part part)
{
    if (part.kind == PART_FIELD) {
        buffer_append_string(path, path->size ? "." : "");
        type_text_append_key(path, part.key);
    } else if (part.kind == PART_ITEM) {
        buffer_format(path, "[%u]", part.index);
    } else if (path->size) {
        buffer_append_string(path, part.kind == PART_KEY ? "[key]" : "[]");
    } else {
        bool is_item = kind == TYPE_ARRAY || kind == TYPE_SET;
        buffer_append_string(path, part.kind == PART_KEY ? "a key" : is_item ? "an item" : "a value");
    }
}

static bool part_fits(Judge *judge, const Objects *objects, TypeKind kind, Part part)
{
    if (!part.type)
        return true;
    Stated either = {0};
    const Stated *stated = NULL;
    VECTOR_FOR_EACH (object, objects) {
        stated = stated_for_part(judge->resolver, *object, kind, part);
        if (!stated) {
            judge->result.says_more |= !judge->fields_deep && !(*object)->fields.count;
            return true;
        }
        if (objects->count > 1)
            stated_add(judge->resolver, &either, stated);
    }
    // An `any` far inside an interface is no reason to spell out the whole object.
    bool is_declared_field = part.kind == PART_FIELD && stated_field(objects->items[0], part.key);
    size_t size = judge->path.size;
    append_step(&judge->path, kind, part);
    judge->depth++;
    judge->fields_deep += is_declared_field;
    bool fits = !find_misfits(judge, objects->count > 1 ? &either : stated, part.type);
    judge->fields_deep -= is_declared_field;
    judge->depth--;
    judge->path.size = size;
    return fits;
}

static bool contents_fit(Judge *judge, const Objects *objects, const Type *member)
{
    TypeKind kind = member->kind;
    bool is_object = kind == TYPE_OBJECT || kind == TYPE_RECORD;
    if (!is_object && kind != TYPE_ARRAY && kind != TYPE_MAP && kind != TYPE_SET && kind != TYPE_PROMISE)
        return true;
    if (kind == TYPE_OBJECT && holds_twin_of(judge, member, member))
        return true;
    for (uint32_t index = 0; index < member->part_count; index++) {
        const TypePart *part = &member->parts[index];
        if (!part_fits(judge, objects, kind, (Part){is_object ? PART_FIELD : PART_ITEM, part->type, part->name, index}))
            return false;
    }
    if (kind == TYPE_ARRAY && member->part_count)
        return true;
    return part_fits(judge, objects, kind, (Part){PART_KEY, member->key}) &&
           part_fits(judge, objects, kind, (Part){is_object ? PART_INDEXED : PART_ELEMENT, member->element});
}

// The key to blame, if just one of the type's objects could have been meant.
static const char *blamed_key(const Judge *judge, const Stated *stated, const Type *member)
{
    const StatedField *blamed = NULL;
    VECTOR_FOR_EACH (object, &stated->objects) {
        const StatedField *field = missing_field(judge, *object, member);
        if (field && field->is_builtin) // That it is no Date says more than that it lacks getTime.
            continue;
        if (field && blamed && field->key != blamed->key)
            return NULL;
        blamed = field ?: blamed;
    }
    return blamed && (member->kind == TYPE_OBJECT || member->kind == TYPE_INSTANCE) ? blamed->key : NULL;
}

static bool is_vaguer_than(const StatedObject *object, const Type *member)
{
    if (member->kind == TYPE_INSTANCE)
        return object->class_name != member->class->name;
    if (object->is_callable)
        return !object->signatures.count;
    return object->is_iterable || (!object->fields.count && !object->by_string) ||
           (member->kind != TYPE_OBJECT && member->kind != TYPE_RECORD &&
            !(object->containers & KIND_BIT(member->kind)));
}

static bool member_fits(Judge *judge, const Stated *stated, const Type *member)
{
    if (stated->kinds & KIND_BIT(member->kind) || member->kind == TYPE_ACCESSOR || ++judge->steps > STEP_LIMIT)
        return true;
    Objects objects = {0};
    VECTOR_FOR_EACH (object, &stated->objects) {
        if (admits(judge, *object, member))
            LIST_PUSH(RESOLVER_ARENA(judge->resolver), &objects, *object);
    }
    if (!objects.count) {
        const char *key = blamed_key(judge, stated, member);
        if (key || judge->depth)
            note_reason(judge, member, key);
        judge->result.is_sampled |= stated->objects.count &&
                                    (member->kind == TYPE_OBJECT || (member->kind == TYPE_ARRAY && member->part_count));
        return false;
    }
    judge->result.says_more |= !judge->fields_deep && is_vaguer_than(objects.items[0], member);
    bool fits = contents_fit(judge, &objects, member);
    judge->result.is_sampled |= !fits;
    judge->result.is_inside |= !fits;
    return fits;
}

static const Type *find_misfits(Judge *judge, const Stated *stated, const Type *seen)
{
    judge->result.met_unresolved |= stated->is_unresolved;
    if (stated->allows_anything || stated->is_void) {
        judge->result.says_more |= !judge->fields_deep && (!stated->is_void || seen->kind != TYPE_UNDEFINED);
        return NULL;
    }
    const Type *misfits = NULL;
    for (uint32_t index = 0; index < type_member_count(seen); index++) {
        if (member_fits(judge, stated, type_member(seen, index)))
            continue;
        misfits = type_join(CHECKER_TYPES(judge->checker), misfits, type_member(seen, index));
        if (judge->depth)
            break;
        judge->result.misfits = misfits;
    }
    return misfits;
}

static bool admits_some(const Judge *judge, const StatedObject *object, const Type *seen)
{
    for (uint32_t index = 0; index < type_member_count(seen); index++) {
        if (admits(judge, object, type_member(seen, index)))
            return true;
    }
    return false;
}

Judgement judge(Checker *checker, const Stated *stated, const Type *seen, bool forgives_missing)
{
    Judge state = {checker, &checker->resolver, .forgives_missing = forgives_missing};
    if (seen)
        find_misfits(&state, stated, seen);
    // That a member of a union never came is news too.
    state.result.says_more |= stated->is_bound || stated->kinds & ~kinds_of(seen);
    VECTOR_FOR_EACH (object, &stated->objects)
        state.result.says_more |= !admits_some(&state, *object, seen);
    buffer_free(&state.path);
    return state.result;
}

bool judge_may_fit(Checker *checker, const Stated *stated, const Type *seen)
{
    Judge state = {checker, &checker->resolver};
    bool may_fit = !seen || stated->allows_anything || stated->is_void || stated->kinds & kinds_of(seen);
    VECTOR_FOR_EACH (object, &stated->objects)
        may_fit = may_fit || admits_some(&state, *object, seen);
    return may_fit;
}

// option_keys.c: the keys that a library reads from an options parameter, though no caller may have passed them.
//
// The search follows the object into variables, fields of `this` and other functions. A key has the type that one of
// those saw, or that of its default; one that only ever decides a branch is a boolean; any other is unknown.
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/evidence/parameter_flow.h"
#include "clients/typings/source/doc_comment.h"

enum { STEP_LIMIT = 1024, HOP_LIMIT = 16 };

// What one read does with the key's value.
typedef enum { KEY_TESTED = 1, KEY_COERCED = 2, KEY_PASSED = 4, KEY_USED = 8, KEY_DEFAULTED = 16 } KeyUsage;

typedef struct {
    const char *name;
    KeyUsage usage;
    const Type *written; // Of its defaults, and of what it is compared with.
} Key;

typedef struct {
    Inference *inference;
    ARENA_LIST(Key) keys;
    const Type *seen; // By the parameters that the object reaches.
    HashMap visited;  // Uses.
    unsigned steps;
} Search;

// How the search got to a variable or a field.
typedef struct {
    Module *module;
    unsigned hops;
    bool reads_options; // And not those of any object, as a helper like `extend(target, source)` does.
} Trail;

static void follow_variable(Search *search, Trail trail, const Variable *variable);
static void follow_uses(Search *search, Trail trail, const Uses *uses);

static Key *find_key(Search *search, const Name *name)
{
    Inference *inference = search->inference;
    const char *text = type_table_name(inference_types(inference), name_to_string(&inference->arena, name));
    VECTOR_FOR_EACH (key, &search->keys) {
        if (key->name == text)
            return key;
    }
    LIST_PUSH(&inference->arena, &search->keys, (Key){text});
    return &VECTOR_LAST(&search->keys);
}

// Whether only the truth of its value matters.
static bool is_condition(const Use *use)
{
    const Node *outer = use->outer ? use->outer->node : NULL;
    switch (use_outer_kind(use)) {
    case NODE_IF:
    case NODE_CONDITIONAL:
        return outer->branch.test == use->node;
    case NODE_LOGICAL:
        return (outer->operation == OPERATOR_AND && outer->binary.left == use->node) || is_condition(use->outer);
    case NODE_UNARY:
        return outer->operation == OPERATOR_NOT;
    default:
        return false;
    }
}

static bool is_coerced(const Use *use)
{
    if (use_argument(use) == 0)
        return node_is_named(use->outer->node->call.callee, "Boolean");
    return use_outer_kind(use) == NODE_UNARY && is_condition(use) && use_outer_kind(use->outer) == NODE_UNARY &&
           is_condition(use->outer);
}

static void note_written(Search *search, Key *key, Callee within, const Node *node)
{
    const Type *type = deduce_value(search->inference, within, node).type;
    TypeTable *table = inference_types(search->inference);
    key->written = type_join(table, key->written, type_without(table, type, NULLISH_KINDS));
}

static void note_read(Search *search, Trail trail, Key *key, const Use *read)
{
    while (use_outer_kind(read) == NODE_OPTIONAL_CHAIN)
        read = read->outer;
    NodeKind kind = use_outer_kind(read);
    const Node *outer = read->outer->node;
    Callee within = callee_of(trail.module, read->function);
    if (is_coerced(read)) {
        key->usage |= KEY_COERCED;
    } else if (is_condition(read)) {
        key->usage |= KEY_TESTED;
    } else if (kind == NODE_LOGICAL && outer->binary.left == read->node) {
        key->usage |= KEY_DEFAULTED;
        note_written(search, key, within, outer->binary.right);
    } else if (kind == NODE_BINARY && outer->operation >= OPERATOR_EQUAL &&
               outer->operation <= OPERATOR_STRICT_NOT_EQUAL) {
        key->usage |= KEY_PASSED;
        note_written(search, key, within, outer->binary.left == read->node ? outer->binary.right : outer->binary.left);
    } else {
        key->usage |= use_argument(read) >= 0 || kind == NODE_DECLARATOR ? KEY_PASSED : KEY_USED;
    }
}

static void note_member(Search *search, Trail trail, const Use *member)
{
    const Node *outer = member->outer ? member->outer->node : NULL;
    bool is_store = outer && outer->kind == NODE_ASSIGN && outer->assignment.target == member->node;
    const char *name = name_to_string(&search->inference->arena, member->node->member.name);
    bool is_method = outer && outer->kind == NODE_CALL && outer->call.callee == member->node &&
                     is_among(name, "hasOwnProperty toString valueOf");
    if (outer && trail.reads_options && !is_store && !is_method && !is_among(name, "constructor __proto__ length"))
        note_read(search, trail, find_key(search, member->node->member.name), member);
}

static void note_pattern(Search *search, Trail trail, Callee within, const Node *pattern)
{
    NODE_LIST_FOR_EACH (property, pattern->list) {
        if (property->kind != NODE_PROPERTY || property->property.is_computed || ++search->steps > STEP_LIMIT)
            continue;
        Key *key = find_key(search, property->property.key->string);
        const Node *element = property->property.value;
        if (element->kind == NODE_DEFAULT) {
            key->usage |= KEY_DEFAULTED;
            note_written(search, key, within, element->assignment.value);
        }
        const Uses *reads = uses_of_variable(trail.module->source, variable_of(parameter_target(element)));
        for (size_t index = 0; index < reads->all.count && ++search->steps <= STEP_LIMIT; index++)
            note_read(search, trail, key, reads->all.items[index]);
    }
}

// The expression around a use that has the same keys, as `use || {}` or `{ ...defaults, ...use }`. Or NULL.
static const Use *carrier_of(const Use *use)
{
    const Node *outer = use->outer ? use->outer->node : NULL;
    switch (use_outer_kind(use)) {
    case NODE_LOGICAL:
    case NODE_CONDITIONAL:
        return is_condition(use) ? NULL : use->outer;
    case NODE_SPREAD:
        return use_outer_kind(use->outer) == NODE_OBJECT ? use->outer->outer : NULL;
    case NODE_CALL: {
        const Node *called = outer->call.callee;
        bool is_assign = called->kind == NODE_MEMBER && node_is_named(called->member.object, "Object") &&
                         name_is(called->member.name, "assign");
        return is_assign ? use->outer : NULL;
    }
    default:
        return NULL;
    }
}

// What a call makes of the object counts as the object only if it goes by such a name.
static void follow_store(Search *search, Trail trail, const Use *value, bool needs_name)
{
    NodeKind kind = use_outer_kind(value);
    if ((kind != NODE_DECLARATOR && kind != NODE_ASSIGN) || value->outer->node->assignment.value != value->node)
        return;
    const Node *target = value->outer->node->assignment.target;
    const Name *name = node_is_own_field(target) ? member_name(target) : NULL;
    name = variable_of(target) ? target->reference.name : name;
    if (needs_name && !is_options_name(name_to_string(&search->inference->arena, name)))
        return;
    if (variable_of(target))
        follow_variable(search, trail, variable_of(target));
    else if (name)
        follow_uses(search, trail, uses_of_field(trail.module->source, &(Use){target, value->outer}));
    else if (target->kind == NODE_OBJECT_PATTERN && trail.reads_options)
        note_pattern(search, trail, callee_of(trail.module, value->function), target);
}

static void follow_use(Search *search, Trail trail, const Use *use)
{
    while (carrier_of(use) && ++search->steps <= STEP_LIMIT)
        use = carrier_of(use);
    if (use_outer_kind(use) == NODE_MEMBER) {
        note_member(search, trail, use->outer);
        return;
    }
    follow_store(search, trail, use_argument(use) >= 0 ? use->outer : use, use_argument(use) >= 0);
    const Variable *parameter = deduce_receiving_parameter(search->inference, &trail.module, use);
    if (parameter) {
        trail.reads_options = is_options_name(name_to_string(&search->inference->arena, parameter->name));
        follow_variable(search, trail, parameter);
    }
}

static void follow_uses(Search *search, Trail trail, const Uses *uses)
{
    if (trail.hops++ == HOP_LIMIT || hash_map_insert(&search->visited, (uintptr_t)uses)->number++)
        return;
    for (size_t index = 0; index < uses->all.count && ++search->steps <= STEP_LIMIT; index++)
        follow_use(search, trail, uses->all.items[index]);
}

static void follow_variable(Search *search, Trail trail, const Variable *variable)
{
    const SourceFile *file = trail.module->source;
    Profile *profile = search->inference->project->profile;
    int index = variable_argument(file, variable);
    if (index >= 0 && trail.reads_options)
        search->seen = type_join(&profile->types, search->seen,
                                 evidence_of_argument(profile, variable_owner(file, variable)->recorded, index));
    follow_uses(search, trail, uses_of_variable(file, variable));
}

static bool is_flag(const Key *key)
{
    return key->usage == KEY_TESTED || (key->usage & KEY_COERCED && key->usage < KEY_USED);
}

// What the key held, which is undefined where an object lacked it.
static const Type *seen_under(const Search *search, const Key *key)
{
    TypeTable *table = inference_types(search->inference);
    const Type *seen = NULL;
    for (uint32_t index = 0; index < type_member_count(search->seen); index++) {
        const Type *object = type_member(search->seen, index);
        const TypePart *field = object->kind == TYPE_OBJECT ? type_find_field(object, key->name) : NULL;
        seen = type_join(table, seen, field ? field->type : type_of_kind(table, TYPE_UNDEFINED));
    }
    return seen;
}

static const Type *type_of_key(const Search *search, const Key *key)
{
    TypeTable *table = inference_types(search->inference);
    const Type *seen = seen_under(search, key);
    if (kinds_of(seen) & ~NULLISH_KINDS)
        return type_without(table, seen, KIND_BIT(TYPE_UNDEFINED));
    return key->written ?: (is_flag(key) ? type_of_kind(table, TYPE_BOOLEAN) : NULL);
}

static void add_keys(Search *search, Form *form)
{
    Structure *structure = form->structures.items[0];
    VECTOR_FOR_EACH (key, &search->keys) {
        Field *field = structure_field(search->inference, structure, key->name, form->level);
        if (!field->count && form_is_unknown(field->form))
            field->form = form_of(search->inference, type_of_key(search, key), form->level, READ_AS_INPUT);
        bool has_constant_default = key->usage & KEY_DEFAULTED && !(kinds_of(key->written) & KIND_BIT(TYPE_INSTANCE));
        if (has_constant_default || (is_flag(key) && kinds_of(seen_under(search, key)) & KIND_BIT(TYPE_UNDEFINED)))
            structure_make_optional(structure, field);
    }
}

static bool can_gain_keys(const Form *form)
{
    return form->structures.count == 1 && !form->structures.items[0]->is_closed &&
           !form->structures.items[0]->is_recursive;
}

void option_keys_add(Inference *inference, Form *form, Module *module, const Variable *parameter)
{
    if (!can_gain_keys(form) || !parameter_is_options(inference, module, parameter))
        return;
    Search search = {inference};
    follow_variable(&search, (Trail){module, .reads_options = true}, parameter);
    hash_map_free(&search.visited);
    add_keys(&search, form);
}

void option_keys_add_pattern(Inference *inference, Form *form, Callee callee, const Node *pattern)
{
    if (!can_gain_keys(form))
        return;
    Search search = {inference};
    note_pattern(&search, (Trail){callee.module}, callee, pattern);
    add_keys(&search, form);
}

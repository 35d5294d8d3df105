// declared.c: a JavaScript module against its .d.ts. The module's exports tell which function a declaration means.
#include "clients/typings/annotated/claim.h"

#include "clients/typings/evidence/evidence.h"
#include "runtime/base/lossless.h"
#include "runtime/base/pairing.h"

enum { NESTING_LIMIT = 4 };

typedef ARENA_LIST(LazyType) Signatures;

typedef struct {
    Checker *checker;
    Resolver *resolver;
    HashMap done; // Each declaration with the value that it was held against, since one may be exported twice.
    unsigned depth;
    bool is_projected; // Its exports were read from its syntax, which may not show them all.
} Pairing;

static bool is_first_time(Pairing *pairing, const TypeNode *node, uint64_t value)
{
    return !hash_map_insert(&pairing->done, key_mix((uintptr_t)node, value))->number++;
}

// The closures of one function share its sites, so those of a factory cannot be told apart.
static bool is_one_closure(Callee callee)
{
    const FunctionRecord *maker = callee.source->tree->record->parent;
    if (!maker || function_is_top_level(maker))
        return true;
    const ProfileFunction *recorded = callee.module->source->functions[maker->index].recorded;
    return recorded && recorded->invocations <= callee.module->script->functions.items[0].invocations;
}

static void check_callable(Pairing *pairing, const LazyType *signatures, size_t count, const Type *value,
                           const char *name)
{
    if (!count || !value || (value->kind != TYPE_FUNCTION && value->kind != TYPE_CONSTRUCTOR))
        return;
    Callee callee =
        project_callee(pairing->checker->project, value->kind == TYPE_FUNCTION ? value->place : value->class->place);
    if (!callee.source || !callee.recorded || !is_one_closure(callee) ||
        !is_first_time(pairing, signatures->node, (uintptr_t)callee.recorded))
        return;
    Arena *arena = RESOLVER_ARENA(pairing->resolver);
    LazyType *own = arena_copy(arena, signatures, count * sizeof *signatures);
    // What `new` gives is not what the function returns.
    for (size_t index = 0; value->kind == TYPE_CONSTRUCTOR && index < count; index++) {
        TypeNode *construction = arena_copy(arena, own[index].node, sizeof *construction);
        construction->is_constructor = true;
        own[index].node = construction;
    }
    check_signatures(pairing->checker, own, count, callee, name);
}

static const Type *member_of(const Pairing *pairing, const Type *owner, const char *key)
{
    const TypeClass *class = owner && owner->kind == TYPE_INSTANCE ? owner->class : NULL;
    const Type *holder = owner && owner->kind == TYPE_CONSTRUCTOR ? owner->class->statics
                         : class                                  ? class->members
                                                                  : owner;
    const TypePart *part =
        holder && (holder->kind == TYPE_OBJECT || holder->kind == TYPE_FUNCTION) ? type_find_field(holder, key) : NULL;
    return part ? evidence_through_getters(pairing->checker->project, part->type) : NULL;
}

// The functions that a value is, or has as members.
static void check_functions_in(Pairing *pairing, const Stated *stated, const Type *value, const char *name)
{
    if (!value || stated->allows_anything || stated->objects.count != 1 || pairing->depth >= NESTING_LIMIT)
        return;
    const StatedObject *object = stated->objects.items[0];
    check_callable(pairing, object->signatures.items, object->signatures.count, value, name);
    pairing->depth++;
    VECTOR_FOR_EACH (field, &object->fields) {
        const Type *member = member_of(pairing, value, field->key);
        if (member)
            check_functions_in(pairing, lazy_force(pairing->resolver, field->type), member,
                               checker_format(pairing->checker, "%s.%s", name, field->key));
    }
    pairing->depth--;
}

static void check_value(Pairing *pairing, TypeScope scope, const TypeNode *node, const Type *value, const char *subject)
{
    if (!node->type)
        return;
    const char *written = checker_quote(pairing->checker, scope.file, node->type->start, node->type->end);
    Claim claim = {pairing->checker,
                   scope.file,
                   node->start,
                   checker_format(pairing->checker, "%s is declared as %s", subject, written),
                   stated_resolve(pairing->resolver, scope, node->type),
                   .allows_undefined = node->is_optional};
    claim.forgives_missing = pairing->is_projected;
    claim_see(&claim, value);
    claim_close(&claim);
}

static bool is_like(const TypeNode *a, const TypeNode *b)
{
    return a->kind == b->kind && a->is_static == b->is_static && a->name == b->name;
}

static void check_method(Pairing *pairing, TypeScope scope, TypeNodeList members, const TypeNode *first,
                         const Type *value, const char *name)
{
    Signatures signatures = {0};
    for (uint32_t index = 0; index < members.count; index++) {
        if (is_like(members.items[index], first))
            LIST_PUSH(RESOLVER_ARENA(pairing->resolver), &signatures, (LazyType){members.items[index]->type, scope});
    }
    check_callable(pairing, signatures.items, signatures.count, value, name);
}

static void check_class(Pairing *pairing, TypeFile *file, const TypeNode *node, const Type *value, const char *name)
{
    Checker *checker = pairing->checker;
    TypeScope scope = {file};
    TypeNodeList members = node->type->items;
    const Type *instance = evidence_of_instance(CHECKER_TYPES(checker), value);
    for (uint32_t index = 0; index < members.count; index++) {
        const TypeNode *member = members.items[index];
        const char *key = resolver_key(pairing->resolver, member->name);
        const Type *seen = member_of(pairing, member->is_static ? value : instance, key);
        if (member->kind == TYPE_NODE_METHOD && strcmp(key, "constructor") == 0) {
            check_method(pairing, scope, members, member, value, name);
        } else if (member->kind == TYPE_NODE_METHOD && member->name) {
            check_method(pairing, scope, members, member, seen, checker_format(checker, "%s.%s", name, key));
        } else if (member->kind == TYPE_NODE_GETTER && member->type->type) {
            TypeNode property = {.start = member->start, .type = member->type->type};
            check_value(pairing, scope, &property, seen, checker_format(checker, "field %s of %s", key, name));
        } else if (member->kind == TYPE_NODE_PROPERTY && member->name) {
            // An instance may be sampled while it is being built.
            const Type *own = instance && !member->is_static ? member_of(pairing, instance->class->fields, key) : NULL;
            own = type_without(CHECKER_TYPES(checker), own, NULLISH_KINDS);
            check_value(pairing, scope, member, own ?: seen, checker_format(checker, "field %s of %s", key, name));
        }
    }
}

static void check_members(Pairing *pairing, Symbol owner, const Type *value, const char *prefix);

static int compare_starts(const void *a, const void *b)
{
    return COMPARE_NUMBERS((*(const TypeNode *const *)a)->start, (*(const TypeNode *const *)b)->start);
}

static void check_symbol(Pairing *pairing, Symbol symbol, const Type *value, const char *name)
{
    Signatures signatures = {0};
    TypeScope scope = {symbol.file};
    if (!value || !symbol.nodes.count || !is_first_time(pairing, symbol.nodes.items[0], (uintptr_t)value))
        return;
    LIST_SORT(&symbol.nodes, compare_starts);
    for (size_t index = 0; index < symbol.nodes.count; index++) {
        const TypeNode *node = symbol.nodes.items[index];
        if (node->kind == TYPE_NODE_OVERLOAD) {
            LIST_PUSH(RESOLVER_ARENA(pairing->resolver), &signatures, (LazyType){node->type, scope});
        } else if (node->kind == TYPE_NODE_CLASS && node->type) {
            check_class(pairing, symbol.file, node, value, name);
        } else if (node->kind == TYPE_NODE_VARIABLE) {
            check_value(pairing, scope, node, value, checker_format(pairing->checker, "variable %s", name));
            check_functions_in(pairing, stated_resolve(pairing->resolver, scope, node->type), value, name);
        }
    }
    check_callable(pairing, signatures.items, signatures.count, value, name);
    check_members(pairing, symbol, value, checker_format(pairing->checker, "%s.", name));
}

static Symbol find_member(const Pairing *pairing, Symbol owner, const char *key)
{
    CLEANUP(text_free) Text text = lossless_decode(key);
    const Name *name = name_intern_copy(&owner.file->parsed->types.syntax->names, text);
    return symbol_member(&pairing->resolver->files, owner, name);
}

static const char *name_of(const Pairing *pairing, Symbol symbol, const char *otherwise)
{
    const Name *name = symbol.nodes.count ? symbol.nodes.items[0]->name : NULL;
    return name ? resolver_key(pairing->resolver, name) : otherwise;
}

static void check_members(Pairing *pairing, Symbol owner, const Type *value, const char *prefix)
{
    const Type *holder = value->kind == TYPE_CONSTRUCTOR ? value->class->statics : value;
    if (!holder || (holder->kind != TYPE_OBJECT && holder->kind != TYPE_FUNCTION) || pairing->depth >= NESTING_LIMIT)
        return;
    pairing->depth++;
    for (uint32_t index = 0; index < holder->part_count; index++) {
        const char *key = holder->parts[index].name;
        Symbol symbol = find_member(pairing, owner, key);
        const char *name = strcmp(key, "default") == 0 ? name_of(pairing, symbol, key) : key;
        check_symbol(pairing, symbol, member_of(pairing, value, key),
                     checker_format(pairing->checker, "%s%s", prefix, name));
    }
    pairing->depth--;
}

void check_declared(Checker *checker, Module *module, TypeFile *file)
{
    const Type *exports = module->script->exports;
    if (!exports)
        return;
    Pairing pairing = {checker, &checker->resolver, .is_projected = module->script->ran_as != NULL};
    Symbol whole = find_member(&pairing, (Symbol){file}, "=");
    // Many a .d.ts gives `module.exports = function` a default export.
    if (!whole.file && exports->kind != TYPE_OBJECT)
        whole = find_member(&pairing, (Symbol){file}, "default");
    check_symbol(&pairing, whole, exports, name_of(&pairing, whole, "the module"));
    check_members(&pairing, (Symbol){file}, exports, "");
    hash_map_free(&pairing.done);
}

// casts.c: `as` and `!`. They have no site of their own, so each is held against a site that sees the same values.
#include "clients/typings/annotated/code.h"

#include "clients/typings/evidence/evidence.h"
#include "clients/typings/source/uses.h"

typedef struct Cast {
    const Annotation *annotation;
    bool is_judged;
    struct Cast *next; // With the same start.
} Cast;

typedef ARENA_LIST(const Annotation *) Casts;

// These silence the compiler, and say nothing of the value.
static bool says_nothing(const TypeNode *type)
{
    return type && type->kind == TYPE_NODE_REFERENCE && !type->key &&
           (name_is(type->name, "any") || name_is(type->name, "unknown") || name_is(type->name, "never") ||
            name_is(type->name, "const"));
}

void casts_index(CodeCheck *check)
{
    VECTOR_FOR_EACH (annotation, &check->file->parsed->types.annotations) {
        if ((annotation->kind != ANNOTATION_CAST && annotation->kind != ANNOTATION_NON_NULL) ||
            says_nothing(annotation->type))
            continue;
        HashEntry *entry = hash_map_insert(&check->casts, annotation->subject_start + 1ULL);
        entry->pointer =
            arena_copy(CHECKER_ARENA(check->checker), &(Cast){annotation, .next = entry->pointer}, sizeof(Cast));
    }
}

static bool only_closes(Text outline, uint32_t start, uint32_t end)
{
    while (start < end && (text_at(outline, start) <= ' ' || text_at(outline, start) == ')'))
        start++;
    return start == end;
}

// Those not yet judged whose subject is the node, give or take parentheses and other casts.
static Casts take_casts(CodeCheck *check, const Node *node)
{
    Text outline = check->file->parsed->syntax->source;
    Casts found = {0};
    for (uint32_t start = node->start; check->casts.count; start--) {
        const HashEntry *entry = hash_map_find(&check->casts, start + 1ULL);
        for (Cast *cast = entry ? entry->pointer : NULL; cast; cast = cast->next) {
            if (cast->is_judged || !only_closes(outline, node->end, cast->annotation->subject_end))
                continue;
            cast->is_judged = true;
            LIST_PUSH(CHECKER_ARENA(check->checker), &found, cast->annotation);
        }
        if (!start || (text_at(outline, start - 1) > ' ' && text_at(outline, start - 1) != '('))
            break;
    }
    return found;
}

static Claim claim_of(const CodeCheck *check, const Annotation *cast, const Node *value)
{
    Checker *checker = check->checker;
    const char *subject = checker_quote(checker, check->file, value->start, value->end);
    Claim claim = {checker, check->file, cast->subject_end, .is_assertion = true};
    if (!cast->type) {
        claim.statement = checker_format(checker, "%s is asserted to be non-null", subject);
        claim.stated = stated_global(&checker->resolver, "Object", NULL);
        return claim;
    }
    Text keyword = text_slice(check->file->text, cast->subject_end, MAXIMUM(cast->subject_end, cast->type->start));
    bool is_satisfies = text_find(keyword, text_from_ascii("satisfies"), 0) >= 0;
    claim.position = cast->type->start;
    claim.statement = checker_format(checker, "%s is %s %s", subject, is_satisfies ? "said to satisfy" : "cast to",
                                     checker_quote(checker, check->file, cast->type->start, cast->type->end));
    claim.stated = stated_resolve(&checker->resolver, (TypeScope){check->file}, cast->type);
    return claim;
}

void casts_check_at(CodeCheck *check, const Node *value, Recorded recorded)
{
    Casts casts = value && recorded.site ? take_casts(check, value) : (Casts){0};
    VECTOR_FOR_EACH (cast, &casts) {
        Claim claim = claim_of(check, *cast, value);
        claim.forgives_missing = code_fills_in(check, claim.stated, value, recorded);
        claim_see_site(&claim, recorded.function, recorded.site);
        claim_close(&claim);
    }
}

static void check_as_argument(CodeCheck *check, const Node *value, const ProfileFunction *function, uint32_t index,
                              Claim manner)
{
    Casts casts = take_casts(check, value);
    VECTOR_FOR_EACH (cast, &casts) {
        Claim claim = claim_of(check, *cast, value);
        claim.leaves_hints = true;
        claim.forgives_missing = manner.forgives_missing;
        claim.ignores_contents = manner.ignores_contents;
        claim.allows_undefined = manner.allows_undefined;
        claim_see_argument(&claim, function, index, false, !manner.allows_undefined);
        claim_close(&claim);
    }
}

// The function that this call alone called, and that it alone called.
static const ProfileFunction *sole_callee(const CodeCheck *check, const SourceFunction *caller, const Node *call)
{
    const Node *callee = call->call.callee;
    bool shifts =
        callee->kind == NODE_MEMBER && (name_is(callee->member.name, "call") || name_is(callee->member.name, "apply"));
    const ProfileFunction *recorded = caller->recorded;
    if (caller == check->module->source->functions)
        recorded = check->module->script->functions.items;
    if (!recorded || shifts || call->has_spread || check->module->source->has_changed)
        return NULL;
    VECTOR_FOR_EACH (made, &recorded->calls) {
        const Type *target = made->targets;
        if (made->offset != call->position || made->state != PROFILE_MONOMORPHIC || !target ||
            target->kind == TYPE_UNION)
            continue;
        const ProfileFunction *function =
            profile_function_at(check->checker->project->profile, target->class ? target->class->place : target->place);
        return function && function->invocations == made->count ? function : NULL;
    }
    return NULL;
}

static bool may_be_cast(const CodeCheck *check, const Node *node)
{
    return node->is_parenthesized || hash_map_find(&check->casts, node->start + 1ULL);
}

void casts_check_arguments(CodeCheck *check, const SourceFunction *caller, const Node *call)
{
    for (uint32_t index = 0; index < call->call.arguments.count; index++) {
        const Node *argument = call->call.arguments.items[index];
        const ProfileFunction *callee = may_be_cast(check, argument) ? sole_callee(check, caller, call) : NULL;
        if (callee)
            check_as_argument(check, argument, callee, index, (Claim){0});
    }
}

// Whether the child runs whenever its parent does.
static bool always_runs(const Node *parent, const Node *child)
{
    switch (parent->kind) {
    case NODE_IF:
    case NODE_CONDITIONAL:
        return child == parent->branch.test;
    case NODE_LOGICAL:
        return child == parent->binary.left;
    case NODE_SWITCH:
        return child == parent->switch_statement.discriminant;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
        return child == parent->for_each.subject;
    case NODE_ASSIGN:
        return parent->operation == OPERATOR_NONE || child == parent->assignment.target;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO_WHILE:
    case NODE_TRY:
    case NODE_LABELLED:
    case NODE_DEFAULT:
    case NODE_OPTIONAL_CHAIN:
    case NODE_CLASS:
    case NODE_FUNCTION:
    case NODE_FUNCTION_DECLARATION:
        return false;
    default:
        return true;
    }
}

// A `throw` before it does not matter, since the calls that threw are left out.
static bool is_reached_by_every_call(const SourceFunction *function, const Use *use)
{
    const FunctionRecord *record = function->tree->record;
    if (use->function != function ||
        record->text_end - record->text_start != function->recorded->end - function->recorded->start)
        return false;
    uint32_t start = use->node->start; // Or that of the `return` that it is a part of.
    for (const Use *inner = use; inner->outer && inner->outer->function == function; inner = inner->outer) {
        if (!always_runs(inner->outer->node, inner->node))
            return false;
        start = use_outer_kind(inner) == NODE_RETURN ? inner->outer->node->start : start;
    }
    VECTOR_FOR_EACH (site, &function->recorded->sites) {
        uint32_t offset = site->offset - function->recorded->start + record->text_start;
        if (site->kind == PROFILE_SITE_RETURN && offset < start)
            return false;
    }
    return true;
}

void casts_check_parameters(CodeCheck *check, const SourceFunction *function)
{
    const FunctionTree *tree = function->tree;
    for (uint32_t index = 0; !tree->record->is_generator && index < tree->parameters.count; index++) {
        const Node *parameter = tree->parameters.items[index];
        bool has_default = parameter->kind == NODE_DEFAULT;
        const Variable *variable = variable_of(has_default ? parameter->assignment.target : parameter);
        const Uses *uses = uses_of_variable(check->module->source, variable);
        for (size_t at = 0; variable && !variable->is_assigned && !uses->is_reassigned && at < uses->all.count; at++) {
            const Use *use = uses->all.items[at];
            if (!may_be_cast(check, use->node) || !is_reached_by_every_call(function, use))
                continue;
            // Code before the cast may have changed the value, and the cast itself may serve to add a key or test one.
            bool may_lack_keys = at > 0 || use_outer_kind(use) == NODE_MEMBER || use_outer_kind(use) == NODE_INDEX;
            check_as_argument(check, use->node, function->recorded, index,
                              (Claim){.forgives_missing = may_lack_keys,
                                      .ignores_contents = at > 0,
                                      .allows_undefined = has_default});
        }
    }
}

void casts_finish(CodeCheck *check)
{
    HASH_MAP_FOR_EACH (entry, &check->casts) {
        for (const Cast *cast = entry->pointer; cast; cast = cast->next)
            check->checker->annotated.unseen += !cast->is_judged;
    }
    hash_map_free(&check->casts);
}

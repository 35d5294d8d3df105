#include "clients/typings/evidence/evidence.h"

#include "clients/typings/source/uses.h"

const TypeClass *class_root(const TypeClass *class)
{
    while (class && class->base)
        class = class->base;
    return class;
}

static const ProfileSite *parameter_site(const ProfileFunction *function, uint32_t index, bool rest)
{
    VECTOR_FOR_EACH (site, &function->sites) {
        if (site->kind == PROFILE_SITE_PARAMETER && site->argument == index && site->rest == rest &&
            !site->destructured)
            return site;
    }
    return NULL;
}

static const Type *site_type(Profile *profile, const ProfileFunction *function, uint32_t index, bool rest)
{
    const ProfileSite *site = parameter_site(function, index, rest);
    return site ? profile_site_type(profile, site) : NULL;
}

uint64_t evidence_of_null_count(const ProfileFunction *function, uint32_t index)
{
    const ProfileSite *site = function ? parameter_site(function, index, false) : NULL;
    for (size_t at = 0; site && at < site->observed.count; at++) {
        if (kinds_of(site->observed.items[at].type) == 1U << TYPE_NULL)
            return site->observed.items[at].count;
    }
    return 0;
}

// A site is exact but knows no outcome. So of the types that a failed call had, only the samples are believed.
static const Type *reconcile(TypeTable *table, const Type *at_site, const Type *const by_threw[2])
{
    return type_join(table, by_threw[false], type_without_likes(table, at_site, by_threw[true]));
}

const Type *evidence_of_argument(Profile *profile, const ProfileFunction *function, uint32_t index)
{
    if (!function)
        return NULL;
    TypeTable *table = &profile->types;
    const Type *by_threw[2] = {0};
    VECTOR_FOR_EACH (sample, &function->samples)
        by_threw[sample->threw] = type_join(table, by_threw[sample->threw], sample_argument(table, sample, index));
    return reconcile(table, site_type(profile, function, index, false), by_threw);
}

uint32_t evidence_of_refused(Profile *profile, const ProfileFunction *function, uint32_t index)
{
    return kinds_of(site_type(profile, function, index, false)) &
           ~kinds_of(evidence_of_argument(profile, function, index));
}

// Whether its recorded offsets still hold, once they are moved as far as its start was.
static bool keeps_offsets(const SourceFunction *function)
{
    const ProfileFunction *recorded = function->recorded;
    return recorded &&
           recorded->end - recorded->start == function->tree->record->text_end - function->tree->record->text_start;
}

static uint32_t recorded_offset(const SourceFunction *function, uint32_t position)
{
    return position - function->tree->record->text_start + function->recorded->start;
}

static int compare_with_call(const void *offset, const void *call)
{
    return COMPARE_NUMBERS(*(const uint32_t *)offset, ((const ProfileCall *)call)->offset);
}

static int compare_with_site(const void *offset, const void *site)
{
    return COMPARE_NUMBERS(*(const uint32_t *)offset, ((const ProfileSite *)site)->offset);
}

const Type *evidence_of_targets(const SourceFunction *function, const Node *call)
{
    if (!keeps_offsets(function) || !function->recorded->calls.count)
        return NULL;
    const ProfileCall *seen =
        bsearch(&(uint32_t){recorded_offset(function, call->position)}, function->recorded->calls.items,
                function->recorded->calls.count, sizeof *seen, compare_with_call);
    return seen ? seen->targets : NULL;
}

const Node *evidence_call_node(Callee caller, const ProfileCall *call)
{
    if (!keeps_offsets(caller.source))
        return NULL;
    return source_call_at(caller.module->source, call->offset - recorded_offset(caller.source, 0));
}

const Type *evidence_of_variable(Profile *profile, const SourceFunction *function, const Variable *variable)
{
    if (!keeps_offsets(function) || !function->recorded->sites.count)
        return NULL;
    const ProfileSite *site =
        bsearch(&(uint32_t){recorded_offset(function, variable->position)}, function->recorded->sites.items,
                function->recorded->sites.count, sizeof *site, compare_with_site);
    return site ? profile_site_type(profile, site) : NULL;
}

static const Type *follow_parameter(const Project *project, Callee callee, uint32_t index, unsigned steps);

static const Type *follow_call(const Project *project, const Type *target, uint32_t index, unsigned steps)
{
    if (!target || target->kind != TYPE_FUNCTION)
        return NULL;
    Callee callee = project_callee(project, target->place);
    const Type *seen = evidence_of_argument(project->profile, callee.recorded, index);
    seen = type_without(&project->profile->types, seen, 1U << TYPE_UNDEFINED);
    return seen || !steps ? seen : follow_parameter(project, callee, index, steps - 1);
}

static const Type *follow_parameter(const Project *project, Callee callee, uint32_t index, unsigned steps)
{
    const FunctionTree *tree = callee.source ? callee.source->tree : NULL;
    if (!tree || index >= tree->parameters.count || tree->parameters.items[index]->kind != NODE_IDENTIFIER)
        return NULL;
    const Variable *variable = tree->parameters.items[index]->reference.variable;
    const SourceFile *file = callee.module->source;
    const FunctionRecord *const *records = (const FunctionRecord *const *)file->syntax->functions.items;
    for (size_t at = tree->record->index; at < file->syntax->functions.count && records[at]->start < tree->record->end;
         at++) {
        VECTOR_FOR_EACH (call, &file->functions[at].forwarding_calls) {
            for (uint32_t position = 0; position < (*call)->call.arguments.count; position++) {
                const Node *argument = (*call)->call.arguments.items[position];
                const Type *seen =
                    argument->kind == NODE_IDENTIFIER && argument->reference.variable == variable
                        ? follow_call(project, evidence_of_targets(&file->functions[at], *call), position, steps)
                        : NULL;
                if (seen)
                    return seen;
            }
        }
    }
    return NULL;
}

const Type *evidence_by_forwarding(const Project *project, Callee callee, uint32_t index)
{
    enum { STEP_LIMIT = 3 };
    // A null there was some other caller's way to pass nothing.
    return type_without(&project->profile->types, follow_parameter(project, callee, index, STEP_LIMIT),
                        1U << TYPE_NULL);
}

const Type *evidence_of_rest(Profile *profile, const ProfileFunction *function, uint32_t index)
{
    if (!function)
        return NULL;
    TypeTable *table = &profile->types;
    const Type *by_threw[2] = {0};
    VECTOR_FOR_EACH (sample, &function->samples) {
        for (uint32_t at = index; at < sample->arguments->part_count; at++)
            by_threw[sample->threw] = type_join(table, by_threw[sample->threw], sample->arguments->parts[at].type);
    }
    const Type *list = site_type(profile, function, index, true);
    return reconcile(table, list && list->kind == TYPE_ARRAY ? list->element : NULL, by_threw);
}

uint32_t evidence_of_arity(const ProfileFunction *function)
{
    uint32_t arity = 0;
    for (size_t index = 0; function && index < function->samples.count; index++) {
        if (!function->samples.items[index].threw)
            arity = MAXIMUM(arity, function->samples.items[index].arguments->part_count);
    }
    return arity;
}

const Type *evidence_of_output(Profile *profile, const ProfileFunction *function, ProfileSiteKind kind)
{
    if (!function)
        return NULL;
    const Type *type = profile_sites_type(profile, function, kind);
    for (size_t index = 0; kind == PROFILE_SITE_RETURN && index < function->samples.count; index++)
        type = type_join(&profile->types, type, function->samples.items[index].result);
    return function->async ? type_awaited(&profile->types, type) : type;
}

const Type *evidence_of_call(Profile *profile, const ProfileFunction *function, const Type *returned)
{
    if (!function || function->generator)
        return NULL;
    return function->async ? type_intern(&profile->types, &(Type){.kind = TYPE_PROMISE, .element = returned})
                           : returned;
}

const Type *evidence_of_function(const Project *project, Callee callee)
{
    if (!callee.source || !callee.recorded)
        return NULL;
    Place place = project_place(project, callee.module, callee.recorded->start);
    TypeClass *class = project_class_of(project, callee.module, callee.recorded);
    if (class)
        return type_intern(&project->profile->types, &(Type){.kind = TYPE_CONSTRUCTOR, .class = class});
    if (callee.source->class_node)
        return NULL;
    return type_intern(&project->profile->types,
                       &(Type){.kind = TYPE_FUNCTION, .name = callee.recorded->name, .place = place});
}

const Type *evidence_of_instance(TypeTable *table, const Type *constructor)
{
    if (!constructor || constructor->kind != TYPE_CONSTRUCTOR)
        return NULL;
    return type_intern(table, &(Type){.kind = TYPE_INSTANCE, .class = constructor->class});
}

// Bundlers export through getters like `() => parse`, which tell their function even if they never ran.
static const Type *function_behind(const Project *project, Callee getter)
{
    const Node *returned = getter.source && getter.source->returns.count == 1 ? getter.source->returned : NULL;
    if (!returned || returned->kind != NODE_IDENTIFIER)
        return NULL;
    const SourceFunction *target = source_function_bound_to(getter.module->source, returned->reference.variable);
    return target ? evidence_of_function(project, callee_of(getter.module, target)) : NULL;
}

static const Type *value_of_getter(const Project *project, const Type *getter)
{
    Callee callee = project_callee(project, getter->place);
    // One getter like `() => from[key]` serves many keys, so what it returned says nothing of this one.
    const Node *returned = callee.source ? callee.source->returned : NULL;
    if (returned && returned->kind == NODE_INDEX && returned->member.object->kind == NODE_IDENTIFIER &&
        returned->member.key->kind == NODE_IDENTIFIER && callee.source->tree->record->kind != FUNCTION_GETTER)
        return NULL;
    return function_behind(project, callee)
               ?: evidence_of_output(project->profile, callee.recorded, PROFILE_SITE_RETURN);
}

const Type *evidence_through_getters(const Project *project, const Type *type)
{
    TypeTable *table = &project->profile->types;
    const Type *result = type_without(table, type, 1U << TYPE_ACCESSOR);
    for (uint32_t index = 0; result != type && index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        for (uint32_t at = 0; member->kind == TYPE_ACCESSOR && at < type_member_count(member->getter); at++)
            result = type_join(table, result, value_of_getter(project, type_member(member->getter, at)));
    }
    return result;
}

// signatures.c: a function's calls against signatures that stand apart from its code: a .d.ts's, or overloads.
#include "clients/typings/annotated/claim.h"
#include "clients/typings/evidence/parameter_flow.h"

#include "clients/typings/evidence/evidence.h"

// Without `this`.
static TypeNodeList parameters_of(const TypeNode *signature)
{
    TypeNodeList list = signature->items;
    bool has_this = list.count && list.items[0]->name && name_is(list.items[0]->name, "this");
    return has_this ? (TypeNodeList){list.items + 1, list.count - 1} : list;
}

static Claim claim_of(Checker *checker, TypeScope scope, const TypeNode *type, const char *subject)
{
    const char *written = checker_quote(checker, scope.file, type->start, type->end);
    return (Claim){checker,
                   scope.file,
                   type->start,
                   checker_format(checker, "%s is declared as %s", subject, written),
                   stated_resolve(&checker->resolver, scope, type),
                   .leaves_hints = true};
}

static const Stated *stated_or_null(Resolver *resolver, const Stated *stated)
{
    Stated *wider = ARENA_NEW(RESOLVER_ARENA(resolver), Stated);
    stated_add(resolver, wider, stated);
    stated_add(resolver, wider, stated_of_kinds(resolver, KIND_BIT(TYPE_NULL)));
    return wider;
}

static void check_only_signature(Checker *checker, LazyType signature, Callee callee, const char *name)
{
    const ProfileFunction *function = callee.recorded;
    TypeScope scope = scope_with_constraints(&checker->resolver, signature.scope, signature.node);
    TypeNodeList parameters = parameters_of(signature.node);
    for (uint32_t index = 0; index < parameters.count; index++) {
        const TypeNode *parameter = parameters.items[index];
        if (!parameter->type)
            continue;
        const char *label = parameter->name ? resolver_key(&checker->resolver, parameter->name)
                                            : checker_format(checker, "%u", index + 1);
        Claim claim =
            claim_of(checker, scope, parameter->type, checker_format(checker, "parameter %s of %s", label, name));
        claim.position = parameter->start;
        claim.allows_undefined = parameter->is_optional;
        // A .d.ts speaks to other code. The library's own way to skip an argument is no part of it.
        if (parameter->is_optional &&
            parameter_null_is_internal(&(Inference){.project = checker->project}, callee, index))
            claim.stated = stated_or_null(&checker->resolver, claim.stated);
        claim_see_argument(&claim, function, index, parameter->is_rest, true);
        claim_close(&claim);
    }
    if (!signature.node->type || signature.node->is_constructor)
        return;
    Claim claim = claim_of(checker, scope, signature.node->type, checker_format(checker, "the result of %s", name));
    claim_see_result(&claim, function);
    claim_close(&claim);
}

// Arguments past the parameters do no harm, and callbacks get them all the time.
static bool may_take(Checker *checker, TypeScope scope, const TypeNode *signature, const ProfileSample *sample)
{
    TypeNodeList parameters = parameters_of(signature);
    for (uint32_t index = 0; index < parameters.count && !parameters.items[index]->is_rest; index++) {
        const TypeNode *parameter = parameters.items[index];
        const Stated *stated = stated_or_undefined(
            &checker->resolver, stated_resolve(&checker->resolver, scope, parameter->type), parameter->is_optional);
        if (!judge_may_fit(checker, stated, sample_argument(CHECKER_TYPES(checker), sample, index)))
            return false;
    }
    return true;
}

static const char *arguments_text(Checker *checker, const ProfileSample *sample)
{
    const char *text = "";
    for (uint32_t index = 0; index < sample->arguments->part_count; index++)
        text = checker_format(checker, "%s%s%s", text, index ? ", " : "",
                              checker_type_text(checker, sample->arguments->parts[index].type));
    return text;
}

// NULL if the call fits.
static const char *fault_of_call(Checker *checker, const LazyType *signatures, size_t count,
                                 const ProfileFunction *function, const ProfileSample *sample)
{
    Stated results = {0};
    bool is_taken = false;
    for (const LazyType *signature = signatures; signature < signatures + count; signature++) {
        TypeScope scope = scope_with_constraints(&checker->resolver, signature->scope, signature->node);
        if (!may_take(checker, scope, signature->node, sample))
            continue;
        is_taken = true;
        const TypeNode *result = signature->node->is_constructor ? NULL : signature->node->type;
        stated_add(&checker->resolver, &results, stated_resolve(&checker->resolver, scope, result));
    }
    if (!is_taken)
        return checker_format(checker, "takes (%s)", arguments_text(checker, sample));
    const Stated *allowed = function->async ? stated_awaited(&checker->resolver, &results) : &results;
    const Type *misfits = judge(checker, allowed, sample->result, false).misfits;
    return misfits ? checker_format(checker, "gives %s for (%s)", checker_type_text(checker, misfits),
                                    arguments_text(checker, sample))
                   : NULL;
}

void check_overloads(Checker *checker, const LazyType *signatures, size_t count, const ProfileFunction *function,
                     const char *name)
{
    const char *first_fault = NULL;
    size_t faults = 0;
    size_t calls = 0;
    VECTOR_FOR_EACH (sample, &function->samples) {
        const char *fault = sample->threw ? NULL : fault_of_call(checker, signatures, count, function, sample);
        first_fault = first_fault ?: fault;
        faults += fault != NULL;
        calls += !sample->threw;
    }
    checker->annotated.judged += calls > 0;
    checker->annotated.unseen += calls == 0;
    if (!faults)
        return;
    checker->annotated.disagreeing++;
    const TypeFile *file = signatures->scope.file;
    checker_report(checker, file->name, &file->lines, file->text, signatures->node->start,
                   checker_format(checker, "no overload of %s %s (%zu of %zu sampled kinds of call)", name, first_fault,
                                  faults, calls));
}

void check_signatures(Checker *checker, const LazyType *signatures, size_t count, Callee callee, const char *name)
{
    if (count == 1)
        check_only_signature(checker, *signatures, callee, name);
    else if (count)
        check_overloads(checker, signatures, count, callee.recorded, name);
}

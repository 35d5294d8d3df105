// overloads.c: splits a function's whole calls by their result, if one argument tells which it will be.
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/inference/signature.h"

enum { OVERLOAD_LIMIT = 4 };

// The calls with one family of result, as a function of their own.
typedef struct {
    uint64_t family;
    ProfileFunction function;
} Branch;

typedef struct {
    Inference *inference;
    const ProfileFunction *function;
    Branch branches[OVERLOAD_LIMIT];
    size_t count;
} Split;

static bool split_by_result(Split *split)
{
    VECTOR_FOR_EACH (sample, &split->function->samples) {
        if (sample->threw || !sample->result)
            continue;
        Branch *branch = split->branches;
        while (branch < split->branches + split->count && branch->family != type_family(sample->result))
            branch++;
        if (branch == split->branches + OVERLOAD_LIMIT)
            return false;
        if (branch == split->branches + split->count)
            split->branches[split->count++] = (Branch){type_family(sample->result), {.async = split->function->async}};
        LIST_PUSH(&split->inference->arena, &branch->function.samples, *sample);
    }
    return split->count >= 2;
}

// The sites are exact, and the overloads must cover all that they saw.
static bool samples_tell_all(const Split *split, uint32_t arity)
{
    Profile *profile = split->inference->project->profile;
    ProfileFunction sampled = *split->function;
    sampled.sites.count = 0;
    for (uint32_t index = 0; index < arity; index++) {
        if (type_family(evidence_of_argument(profile, &sampled, index)) &&
            type_family(evidence_of_argument(profile, &sampled, index)) !=
                type_family(evidence_of_argument(profile, split->function, index)))
            return false;
    }
    return kinds_of(evidence_of_output(profile, &sampled, PROFILE_SITE_RETURN)) ==
           kinds_of(evidence_of_output(profile, split->function, PROFILE_SITE_RETURN));
}

static bool argument_decides(const Split *split, uint32_t index)
{
    uint32_t seen = 0;
    bool has_nullish_result = false;
    bool has_absence = false;
    for (const Branch *branch = split->branches; branch < split->branches + split->count; branch++) {
        uint32_t kinds = kinds_of(evidence_of_argument(split->inference->project->profile, &branch->function, index));
        has_absence |= branch->family && evidence_of_arity(&branch->function) <= index;
        has_nullish_result |= !branch->family;
        // TypeScript compares objects by structure, so it may not tell a class from a literal.
        if (kinds & (KIND_BIT(TYPE_INSTANCE) | KIND_BIT(TYPE_RECORD)))
            kinds |= KIND_BIT(TYPE_OBJECT);
        if (kinds & seen)
            return false;
        seen |= kinds;
    }
    // A lookup that happened to miss is no overload. A setter that returns nothing, beside its getter, is one.
    return !has_nullish_result ||
           (has_absence && split->branches[0].function.samples.items->result->kind != TYPE_NULL &&
            split->branches[1].function.samples.items->result->kind != TYPE_NULL && split->count == 2);
}

static int compare_branches(const void *a, const void *b)
{
    const ProfileSample *left = ((const Branch *)a)->function.samples.items;
    const ProfileSample *right = ((const Branch *)b)->function.samples.items;
    return COMPARE_NUMBERS(left->arguments->part_count, right->arguments->part_count)
               ?: type_compare(left->arguments, right->arguments);
}

static Signature *infer_branch(const Split *split, const Branch *branch, Callee callee, SignatureOptions options)
{
    callee.recorded = &branch->function;
    options.is_plain = true;
    Signature *signature = signature_infer(split->inference, &callee, 1, options);
    // What only other overloads pass is not this one's.
    Form *result = signature->result;
    result->is_result = true;
    if (options.is_member && callee.source->this_return_count && result->instances.count == 1 && !result->kinds)
        signature->result = form_of_word(split->inference, (Word){"this"});
    uint32_t arity = evidence_of_arity(&branch->function);
    if (arity < evidence_of_arity(split->function))
        signature->parameters.count = MINIMUM(signature->parameters.count, arity);
    return signature;
}

Signature *signature_overloads(Inference *inference, Callee callee, SignatureOptions options)
{
    Split split = {inference, callee.recorded};
    uint32_t arity = evidence_of_arity(callee.recorded);
    if (!callee.source->tree->arguments_variable && !callee.source->tree->record->has_rest_parameter)
        arity = MINIMUM(arity, callee.source->tree->record->parameter_count);
    if (!split_by_result(&split) || !samples_tell_all(&split, arity))
        return NULL;
    uint32_t decisive = 0;
    while (decisive < arity && !argument_decides(&split, decisive))
        decisive++;
    if (decisive == arity)
        return NULL;
    qsort(split.branches, split.count, sizeof(Branch), compare_branches);
    Signature *first = NULL;
    for (size_t index = split.count; index-- > 0;) {
        Signature *signature = infer_branch(&split, &split.branches[index], callee, options);
        signature->next = first;
        first = signature;
    }
    return first;
}

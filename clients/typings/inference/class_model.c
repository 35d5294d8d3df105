#include "clients/typings/inference/class_model.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/builtin_members.h"
#include "clients/typings/evidence/class_origin.h"
#include "clients/typings/evidence/class_traits.h"
#include "clients/typings/evidence/doc_signature.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/evidence/untaken_paths.h"

// `own` comes first, since the first function gives the names and the JSDoc.
static Callees list_callees(Inference *inference, const Type *functions, const Type *own)
{
    Callees callees = {0};
    for (uint32_t index = 0; index < type_member_count(functions); index++) {
        const Type *function = type_member(functions, index);
        Callee callee = project_callee(inference->project, function->place);
        if (!callee.source && !callee.recorded)
            continue;
        LIST_PUSH(&inference->arena, &callees, callee);
        if (type_has_like(own, function)) {
            VECTOR_LAST(&callees) = callees.items[0];
            callees.items[0] = callee;
        }
    }
    return callees;
}

static Signature *infer_member(Inference *inference, ClassMember *member, const Type *functions, const Type *own)
{
    Callees callees = list_callees(inference, functions, own);
    if (callees.count && !member->callee.module)
        member->callee = callees.items[0];
    return signature_infer(
        inference, callees.items, callees.count,
        (SignatureOptions){.is_member = !member->is_static, .is_plain = member->kind == CLASS_ACCESSOR});
}

static void infer_accessor(Inference *inference, ClassMember *member, const Type *accessor, const Type *own)
{
    if (accessor->getter)
        member->form = infer_member(inference, member, accessor->getter, own->getter)->result;
    if (accessor->setter) {
        const Signature *setter = infer_member(inference, member, accessor->setter, own->setter);
        member->setter = setter->parameters.count ? setter->parameters.items[0].form : form_new(inference, 0);
    }
    if (member->form && member->setter && form_is_unknown(member->setter))
        member->setter = member->form;
    if (member->form && member->setter && form_is_unknown(member->form))
        member->form = member->setter;
}

static ClassMember describe_trait(const Traits *traits, const Trait *trait)
{
    Inference *inference = traits->inference;
    const Type *type = class_field_type(inference, traits->class, trait->name, trait->is_static);
    ClassMember member = {trait->name, .is_static = trait->is_static, .is_optional = !trait->is_always_set};
    if (!trait->is_field && kinds_of(type) == KIND_BIT(TYPE_FUNCTION)) {
        member.kind = CLASS_METHOD;
        member.signature = infer_member(inference, &member, type, trait->type);
        if (trait->is_static)
            member.signature =
                doc_signature_of_variable(inference, traits->module, member.callee, trait->name) ?: member.signature;
    } else if (!trait->is_field && kinds_of(type) == KIND_BIT(TYPE_ACCESSOR) && trait->type &&
               (type->getter || type->setter)) {
        member.kind = CLASS_ACCESSOR;
        infer_accessor(inference, &member, type, trait->type);
    } else {
        member.form = traits->module->source ? doc_form_at(inference, traits->module, trait->anchor) : NULL;
        member.form = member.form ?: class_member_form(inference, traits->class, trait->name, trait->is_static);
    }
    member.anchor = member.kind == CLASS_FIELD ? trait->anchor : NO_ANCHOR;
    uint32_t position = member.callee.source ? member.callee.source->tree->record->start : trait->anchor;
    member.order = (uint64_t)(member.kind != CLASS_FIELD) << 33 |
                   (uint64_t)(member.kind == CLASS_FIELD && !member.is_static) << 32 | position;
    return member;
}

// Whether it is certain to be assignable to any union that was made from it and more.
static bool is_simple(const Form *form)
{
    return !form_is_unknown(form) && form->kinds != KIND_BIT(TYPE_UNDEFINED) && !form->structures.count &&
           !form->callees.count && !form->words.count && !form->signature && !form->constructors.count && !form->key &&
           !form->tuple.count && !form->elements[BOX_RECORD] && !form->elements[BOX_SET] &&
           !form->elements[BOX_PROMISE] && (!form->elements[BOX_ARRAY] || is_simple(form->elements[BOX_ARRAY]));
}

static bool is_narrower(Inference *inference, Form *form, Form *inherited)
{
    return is_simple(form) &&
           (form_is_unknown(inherited) || (is_simple(inherited) && !(form->kinds & ~inherited->kinds))) &&
           form_hash(inference, form) != form_hash(inference, inherited);
}

// Makes an override fit the member that it inherits. False if it would then add nothing.
static bool narrow(Inference *inference, ClassMember *member, const ClassMember *inherited)
{
    if (!inherited || member->kind != inherited->kind || member->kind == CLASS_ACCESSOR)
        return false;
    member->is_optional &= inherited->is_optional;
    if (member->kind == CLASS_FIELD)
        return is_narrower(inference, member->form, inherited->form);
    const Signature *base = inherited->signature;
    if (base->next || base->variables.count || base->is_written || member->signature->is_written ||
        member->signature->next || !is_narrower(inference, member->signature->result, base->result))
        return false;
    member->signature->parameters = base->parameters;
    member->signature->variables.count = 0;
    return true;
}

// The nearest ancestor's trait of that name, with the member that is declared for it. Or NULL.
static const Trait *find_inherited(Inference *inference, TypeClass *base, const Trait *trait)
{
    for (; base; base = base->base) {
        const Trait *inherited = class_trait(inference, base, trait->name, trait->is_static);
        if (inherited) {
            class_model(inference, base);
            return inherited;
        }
    }
    return NULL;
}

static bool is_declarable(const Trait *trait)
{
    return !trait->is_private &&
           !is_among(trait->name, trait->is_static ? "prototype super_ __super__ __esModule" : "constructor");
}

static int compare_members(const void *a, const void *b)
{
    const ClassMember *left = a;
    const ClassMember *right = b;
    return COMPARE_NUMBERS(left->order, right->order) ?: strcmp(left->name, right->name) ?: left->is_static - right->is_static;
}

static void add_members(ClassModel *model, const Traits *traits)
{
    Inference *inference = traits->inference;
    VECTOR_FOR_EACH (listed, &traits->list) {
        Trait *trait = *listed;
        if (!is_declarable(trait))
            continue;
        const Trait *inherited = find_inherited(inference, model->base, trait);
        ClassMember member = describe_trait(traits, trait);
        if (member_is_left_to_builtin(inference->project, traits->class, &member))
            continue;
        trait->member = inherited ? inherited->member : NULL;
        if (inherited && !narrow(inference, &member, inherited->member))
            continue;
        trait->member = arena_copy(&inference->arena, &member, sizeof member);
        LIST_PUSH(&inference->arena, &model->members, member);
    }
    LIST_SORT(&model->members, compare_members);
}

const ClassModel *class_model(Inference *inference, TypeClass *class)
{
    const HashEntry *known = hash_map_find(&inference->class_models, (uintptr_t) class);
    if (known)
        return known->pointer;
    ClassModel *model = ARENA_NEW(&inference->arena, ClassModel);
    hash_map_insert(&inference->class_models, (uintptr_t) class)->pointer = model;
    model->base = class_nearest_named(inference, class->base);
    model->callee = project_callee(inference->project, class->place);
    const FunctionRecord *record = model->callee.source ? model->callee.source->tree->record : NULL;
    if (!record || !record->is_default_constructor)
        model->constructor = signature_infer(inference, &model->callee, 1, (SignatureOptions){.is_plain = true});
    const Type *returned = evidence_of_output(inference->project->profile, model->callee.recorded, PROFILE_SITE_RETURN);
    if (record && record->kind == FUNCTION_NORMAL && !model->callee.source->this_return_count &&
        (model->callee.source->returns_value || kinds_of(returned) & ~KIND_BIT(TYPE_UNDEFINED))) {
        returned = result_with_untaken_paths(inference, model->callee, returned);
        model->call = arena_copy(&inference->arena, model->constructor, sizeof(Signature));
        if (!model->call->is_written)
            model->call->result =
                form_of(inference, type_without(inference_types(inference), returned, KIND_BIT(TYPE_UNDEFINED)), 1,
                        READ_AS_OUTPUT);
    }
    add_members(model, class_traits(inference, class));
    return model;
}

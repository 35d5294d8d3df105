#include "clients/cli/typings/class_model.h"

#include "clients/cli/source/pairing.h"
#include "clients/cli/typings/builtin_members.h"
#include "clients/cli/typings/class_origin.h"
#include "clients/cli/typings/doc_signature.h"
#include "clients/cli/typings/evidence.h"
#include "clients/cli/typings/parameter_flow.h"
#include "clients/cli/typings/spelling.h"
#include "clients/cli/typings/untaken_paths.h"

enum { SETUP_DEPTH = 2 }; // How far calls from a constructor are followed, for the fields that they always set.

typedef struct {
    Callee within;
    const Node *value;
} Store;

// What one class alone is known to have under a name.
typedef struct {
    const char *name;
    const Type *type;
    bool is_static;
    bool is_field;      // On instances, not on the prototype.
    bool is_always_set; // By the time the constructor returns.
    bool is_assigned;   // By the constructor, so that a field without an initializer does not stay undefined.
    uint32_t anchor;    // Of the statement that introduces it, for its place in the list and its comment.
    bool is_private;
    uint64_t setup_count;     // How often the constructor set it.
    ARENA_LIST(Store) stores; // In the constructor and the methods, whether they ran or not.
    const ClassMember *member;
} Trait;

typedef struct {
    Inference *inference;
    const TypeClass *class;
    Module *module;
    ARENA_LIST(Trait *) list;
} Traits;

static uint64_t trait_key(const TypeClass *class, const char *name, bool is_static)
{
    return key_mix(key_mix(is_static, (uintptr_t) class), (uintptr_t)name);
}

static Trait *add_trait(Traits *traits, const char *name, bool is_static, const Type *type)
{
    Inference *inference = traits->inference;
    name = type_table_name(inference_types(inference), name);
    HashEntry *entry = hash_map_insert(&inference->traits, trait_key(traits->class, name, is_static));
    if (!entry->pointer) {
        entry->pointer =
            arena_copy(&inference->arena, &(Trait){name, .is_static = is_static, .is_field = true, .anchor = NO_ANCHOR},
                       sizeof(Trait));
        LIST_PUSH(&inference->arena, &traits->list, entry->pointer);
    }
    Trait *trait = entry->pointer;
    // `this.f = this.f.bind(this)` leaves a method a method, and a setter takes what is assigned to it.
    bool is_code = !trait->is_field && kinds_of(trait->type) & (KIND_BIT(TYPE_FUNCTION) | KIND_BIT(TYPE_ACCESSOR));
    if (!is_code)
        trait->type = type_join(inference_types(inference), trait->type, type);
    return trait;
}

static void add_parts(Traits *traits, const Type *object, bool is_static, bool is_field)
{
    for (uint32_t index = 0; object && index < object->part_count; index++) {
        Trait *trait = add_trait(traits, object->parts[index].name, is_static, object->parts[index].type);
        trait->is_field &= is_field;
        trait->is_always_set |= !is_field;
    }
}

static void add_assignments(Traits *traits, const ProfileFunction *function, bool is_setup)
{
    for (size_t index = 0; function && index < function->sites.count; index++) {
        const ProfileSite *site = &function->sites.items[index];
        if (site->kind != PROFILE_SITE_ASSIGNMENT || !site->name ||
            strncmp(site->name, "this.", strlen("this.")) != 0 || !is_identifier(site->name + strlen("this.")))
            continue;
        Trait *trait = add_trait(traits, site->name + strlen("this."), false,
                                 profile_site_type(traits->inference->project->profile, site));
        trait->setup_count += is_setup ? profile_site_count(site) : 0;
    }
}

// No sample of an instance shows its private fields, but each store to one is a site within the class's text.
static void add_private_fields(Traits *traits, Callee constructor)
{
    const ProfileFunction *first = constructor.recorded;
    const ProfileFunction *end = first ? &VECTOR_LAST(&constructor.module->script->functions) + 1 : NULL;
    for (const ProfileFunction *function = first; function != end && function->start < first->end; function++) {
        VECTOR_FOR_EACH (site, &function->sites) {
            const char *name = site->kind == PROFILE_SITE_ASSIGNMENT && site->name ? strrchr(site->name, '#') : NULL;
            if (name && is_identifier(name + 1))
                add_trait(traits, name, false, profile_site_type(traits->inference->project->profile, site))
                    ->is_private = true;
        }
    }
}

static Trait *known_trait(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    name = type_table_name(inference_types(inference), name);
    const HashEntry *entry = hash_map_find(&inference->traits, trait_key(class, name, is_static && *name != '#'));
    return entry ? entry->pointer : NULL;
}

static void add_stores(Traits *traits, Callee callee)
{
    Inference *inference = traits->inference;
    for (size_t index = 0; callee.source && index < callee.source->fields.count; index++) {
        const SourceField *field = &callee.source->fields.items[index];
        Trait *trait =
            known_trait(inference, traits->class, name_to_string(&inference->arena, field->name), field->is_static);
        if (trait && field->value)
            LIST_PUSH(&inference->arena, &trait->stores, (Store){callee, field->value});
    }
}

static void visit_methods(Traits *traits, void (*visit)(Traits *, Callee))
{
    const Type *members = traits->class->members;
    for (uint32_t index = 0; members && index < members->part_count; index++) {
        const Type *member = members->parts[index].type;
        member = member && member->kind == TYPE_ACCESSOR ? member->setter : member;
        if (member && member->kind == TYPE_FUNCTION)
            visit(traits, project_callee(traits->inference->project, member->place));
    }
}

static void add_later_assignments(Traits *traits, Callee method)
{
    add_assignments(traits, method.recorded, false);
}

// How often the constructor ran to its end, which is its last return site.
static uint64_t count_completions(Callee constructor)
{
    uint64_t count = 0;
    VECTOR_FOR_EACH (site, &constructor.recorded->sites) {
        if (site->kind == PROFILE_SITE_RETURN)
            count = profile_site_count(site);
    }
    return count;
}

static bool is_method(const Traits *traits, const Type *function)
{
    for (uint32_t index = 0; traits->class->members && index < traits->class->members->part_count; index++) {
        const Type *member = traits->class->members->parts[index].type;
        if (member && member->kind == TYPE_FUNCTION && place_compare(member->place, function->place) == 0)
            return true;
    }
    return false;
}

static void add_setup(Traits *traits, Callee callee, unsigned depth)
{
    uint64_t completions = callee.recorded ? count_completions(callee) : 0;
    for (size_t index = 0; callee.source && index < callee.source->fields.count; index++) {
        const SourceField *field = &callee.source->fields.items[index];
        const char *name = name_to_string(&traits->inference->arena, field->name);
        if (*name == '#')
            continue;
        Trait *trait = add_trait(traits, name, field->is_static, NULL);
        trait->is_always_set |= !field->is_conditional || depth || trait->setup_count >= completions;
        trait->is_assigned |= field->value && callee.recorded && callee.source->class_node;
        trait->anchor = callee.module == traits->module && trait->anchor == NO_ANCHOR ? field->anchor : trait->anchor;
    }
    for (size_t index = 0; callee.recorded && depth < SETUP_DEPTH && index < callee.recorded->calls.count; index++) {
        const ProfileCall *call = &callee.recorded->calls.items[index];
        if (call->targets && call->targets->kind == TYPE_FUNCTION && is_method(traits, call->targets))
            add_setup(traits, project_callee(traits->inference->project, call->targets->place), depth + 1);
    }
}

// A constructor may store its argument before it throws over it. No caller gets that instance.
static void drop_refused(Traits *traits, Callee constructor)
{
    Inference *inference = traits->inference;
    for (size_t index = 0; constructor.recorded && constructor.source && index < constructor.source->fields.count;
         index++) {
        const SourceField *field = &constructor.source->fields.items[index];
        const Variable *variable =
            field->value && field->value->kind == NODE_IDENTIFIER ? field->value->reference.variable : NULL;
        const char *name = name_to_string(&inference->arena, field->name);
        if (!variable || variable->parameter_index < 0 || variable->scope != constructor.source->tree->scope ||
            *name == '#')
            continue;
        Trait *trait = add_trait(traits, name, false, NULL);
        uint32_t refused =
            evidence_of_refused(inference->project->profile, constructor.recorded, (uint32_t)variable->parameter_index);
        trait->type = type_without(inference_types(inference), trait->type, refused);
    }
}

// Whether it derives from a class whose members only TypeScript knows.
static bool has_foreign_base(const Inference *inference, const TypeClass *class)
{
    return !module_is_recorded(project_module_at(inference->project, class_root(class)->place));
}

static const Traits *traits_of(Inference *inference, const TypeClass *class)
{
    const HashEntry *known = hash_map_find(&inference->traits, (uintptr_t) class);
    if (known)
        return known->pointer;
    Traits *traits = ARENA_NEW(&inference->arena, Traits);
    Callee constructor = project_callee(inference->project, class->place);
    *traits = (Traits){inference, class, constructor.module};
    hash_map_insert(&inference->traits, (uintptr_t) class)->pointer = traits;
    add_parts(traits, class->members, false, false);
    add_parts(traits, class->statics, true, false);
    add_assignments(traits, constructor.recorded, true);
    add_setup(traits, constructor, 0);
    visit_methods(traits, add_later_assignments);
    add_private_fields(traits, constructor);
    bool is_foreign = has_foreign_base(inference, class);
    for (uint32_t index = 0; class->fields && index < class->fields->part_count; index++) {
        const TypePart *field = &class->fields->parts[index];
        const HashEntry *own = hash_map_find(&inference->traits, trait_key(class, field->name, false));
        const Trait *trait = own ? own->pointer : NULL;
        uint32_t too_early = trait && trait->is_assigned && trait->type ? KIND_BIT(TYPE_UNDEFINED) : 0;
        if (!is_foreign || own)
            add_trait(traits, field->name, false, type_without(inference_types(inference), field->type, too_early));
    }
    drop_refused(traits, constructor);
    add_stores(traits, constructor);
    visit_methods(traits, add_stores);
    return traits;
}

static Trait *find_trait(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    if (!module_is_recorded(project_module_at(inference->project, class->place)))
        return NULL;
    traits_of(inference, class);
    return known_trait(inference, class, name, is_static);
}

const Type *class_member_seen(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    const Trait *trait = find_trait(inference, class, name, is_static);
    return trait ? trait->type : NULL;
}

const Type *class_field_type(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    const Trait *own = find_trait(inference, class, name, is_static);
    const Type *type = own ? own->type : NULL;
    Classes subclasses = own && own->is_private ? (Classes){0} : project_subclasses(inference->project, class);
    VECTOR_FOR_EACH (subclass, &subclasses)
        type = type_join(inference_types(inference), type, class_field_type(inference, *subclass, name, is_static));
    return type;
}

Form *class_field_form(Inference *inference, const Module *module, const char *name, const Type *type)
{
    SourceFile *file = module->source;
    bool is_map = file && source_uses_as_map(file, source_name(file, name));
    return form_of(inference, kinds_of(type) == KIND_BIT(TYPE_UNDEFINED) ? NULL : type, 0,
                   is_map ? READ_AS_MAP : READ_AS_OUTPUT);
}

Form *class_member_form(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    const Type *type = class_field_type(inference, class, name, is_static);
    const Trait *trait = find_trait(inference, class, name, is_static);
    size_t store_count = trait ? trait->stores.count : 0;
    Deduced stored = {0};
    for (size_t index = 0; type_is_hollow(type) && index < store_count; index++) {
        Deduced more = deduce_value(inference, trait->stores.items[index].within, trait->stores.items[index].value);
        stored = (Deduced){type_join(inference_types(inference), stored.type, more.type),
                           stored.is_partial || more.is_partial};
    }
    Form *form = class_field_form(inference, project_module_at(inference->project, class->place), name,
                                  type_fill_hollow(inference_types(inference), type, stored));
    const Store *first = store_count ? trait->stores.items : NULL;
    if (first && variable_argument(first->within.module->source, variable_of(first->value)) >= 0)
        option_keys_add(inference, form, first->within.module, variable_of(first->value));
    return form;
}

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
        const Trait *inherited = find_trait(inference, base, trait->name, trait->is_static);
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
    add_members(model, traits_of(inference, class));
    return model;
}

#include "clients/typings/evidence/class_traits.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/evidence/parameter_flow.h"
#include "clients/typings/evidence/untaken_paths.h"
#include "runtime/base/pairing.h"

enum { SETUP_DEPTH = 2 }; // How far calls from a constructor are followed, for the fields that they always set.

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

const Traits *class_traits(Inference *inference, const TypeClass *class)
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

Trait *class_trait(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    if (!module_is_recorded(project_module_at(inference->project, class->place)))
        return NULL;
    class_traits(inference, class);
    return known_trait(inference, class, name, is_static);
}

const Type *class_member_seen(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    const Trait *trait = class_trait(inference, class, name, is_static);
    return trait ? trait->type : NULL;
}

const Type *class_field_type(Inference *inference, const TypeClass *class, const char *name, bool is_static)
{
    const Trait *own = class_trait(inference, class, name, is_static);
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
    const Trait *trait = class_trait(inference, class, name, is_static);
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
